import { expect, inject, onTestFinished, test } from 'vitest';
import { findChromium, hasBrowser, launchBrowser } from '../support/browser.js';

test.runIf(hasBrowser())('the browser shows the Temporal UI of the shared server', async () => {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${inject('temporalUiUrl')}/namespaces/default/workflows`);
  await expect.poll(() => page.title()).toContain('Workflows');
});

test('a missing browser fails in CI', () => {
  expect(() => hasBrowser({ CI: 'true' })).toThrow(/browser tests cannot run.*CHROMIUM_PATH/);
});

test('a wrong CHROMIUM_PATH is reported', () => {
  expect(() => findChromium({ CHROMIUM_PATH: inject('tempRoot') })).toThrow('not an executable file');
});
