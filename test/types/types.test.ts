import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

test('the compiler accepts right uses of the public types, and refuses each wrong one', () => {
  const tsc = at('../../node_modules/.bin/tsc');
  const { stdout, stderr, status } = spawnSync(tsc, ['--project', at('.')], { encoding: 'utf8' });
  expect({ output: stdout + stderr, status }).toEqual({ output: '', status: 0 });
});
