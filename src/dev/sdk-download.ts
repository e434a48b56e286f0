import { readdirSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { type Env, runProgram } from './programs.js';

const FIRST_BYTE_TIMEOUT_MS = 15_000;

// The SDK downloads only as part of starting a server. That happens in a process of its own, because it cannot be
// cancelled and because it creates the Temporal runtime, which the user could then no longer configure.
const PROGRAM = `
const [sdk, downloadDir] = process.argv.slice(1);
require(sdk).TestWorkflowEnvironment
  .createLocal({ server: { executable: { type: 'cached-download', downloadDir }, startupTimeout: '60s' } })
  .then((environment) => environment.teardown())
  .then(() => process.exit(0), (error) => { console.error(error.message); process.exit(1); });`;

/** Has the Temporal SDK download the CLI that suits it, to the path `file` in a new folder. */
export async function downloadWithSdk(file: string, env: Env): Promise<void> {
  const folder = dirname(file);
  await mkdir(folder, { recursive: true });
  const sdk = createRequire(import.meta.url).resolve('@temporalio/testing');
  // The SDK has no timeout of its own for a network that drops packets.
  const silence = new AbortController();
  const timer = setTimeout(() => readdirSync(folder).length === 0 && silence.abort(), FIRST_BYTE_TIMEOUT_MS);
  try {
    await runProgram(process.execPath, ['-e', PROGRAM, '--', sdk, folder], {
      env: { ...env, NODE_OPTIONS: '' },
      timeout: 600_000,
      signal: silence.signal,
    });
  } catch (error) {
    throw silence.signal.aborted ? new Error(`no answer in ${FIRST_BYTE_TIMEOUT_MS / 1000} s`) : error;
  } finally {
    clearTimeout(timer);
  }
  const [downloaded] = readdirSync(folder);
  if (downloaded) await rename(join(folder, downloaded), file);
}
