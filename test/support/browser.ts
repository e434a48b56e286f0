import { type Browser, chromium } from 'playwright-core';
import { findOnPath, isExecutable } from '../../src/dev/programs.js';
import { skipLoudly } from './skip.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The path of Chromium: `CHROMIUM_PATH`, else from `PATH`. */
export function findChromium(env = process.env): string | undefined {
  if (!env.CHROMIUM_PATH) return NAMES.map((name) => findOnPath(name, env)).find(Boolean);
  if (isExecutable(env.CHROMIUM_PATH)) return env.CHROMIUM_PATH;
  throw new Error(`CHROMIUM_PATH is "${env.CHROMIUM_PATH}", which is not an executable file.`);
}

/** For `test.runIf(hasBrowser())`. Without a browser it says so loudly, and in CI it throws. */
export function hasBrowser(env = process.env): boolean {
  if (findChromium(env)) return true;
  skipLoudly('The browser tests', 'Chromium is not on PATH. Install it, or set CHROMIUM_PATH.', env);
  return false;
}

/** Starts a headless Chromium that can reach only this machine. The caller closes it. */
export async function launchBrowser(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error('Chromium is not available. Guard this test with test.runIf(hasBrowser()).');
  return chromium.launch({
    executablePath,
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--no-proxy-server',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
    ],
  });
}
