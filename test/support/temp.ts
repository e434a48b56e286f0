import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

/** A new empty folder, removed when the test run ends. */
export const tempFolder = (): string => mkdtempSync(join(inject('tempRoot'), 't-'));
