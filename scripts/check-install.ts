// Installs the last commit from a git URL, and completes a run with it from both module systems and on Node 24.
import assert from 'node:assert';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { installApp } from '../test/support/install-app.js';
import { findNode24 } from '../test/support/node-24.js';

const folder = mkdtempSync(join(tmpdir(), 'reins-app-'));
try {
  const run = await installApp(folder, `git+${pathToFileURL('.')}`);
  for (const node of new Set([process.execPath, await findNode24()])) {
    for (const app of ['module.mjs', 'commonjs.cjs']) {
      assert.equal(await run(node, app), 'completed: Refunded.');
      console.log(`From a git URL, ${app} completes a run on Node ${await run(node, '--version')}.`);
    }
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
