import { expect, onTestFinished, test } from 'vitest';
import { offlineModel, support } from '../../../examples/chat/agents.js';
import { createApp } from '../../../examples/chat/app.js';
import { toNodeListener } from '../../../src/http/index.js';
import { listen } from '../../http/support.js';
import { hasBrowser, launchBrowser } from '../../support/browser.js';
import { startWorld } from '../../support/world.js';

test.runIf(hasBrowser())(
  'the chat page gets through a reload, an approval and a stop, and shows text as text',
  { timeout: 180_000 },
  async () => {
    const { reins } = await startWorld({ agents: () => [support(offlineModel)] });
    const { url } = await listen(toNodeListener((await createApp(reins)).fetch));
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ viewport: { width: 720, height: 720 } });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error));
    const click = (name) => page.getByRole('button', { name }).click();
    const say = async (text) => {
      await page.getByLabel('Message').fill(text);
      await click('Send');
    };
    const untilAnswer = (lines) =>
      expect.poll(() => page.locator('.assistant').last().locator('p').allTextContents()).toEqual(lines);

    await page.goto(url);
    await say('Refund order 7');
    await page.getByRole('button', { name: 'Approve' }).waitFor();
    await page.reload();
    await click('Approve');
    await untilAnswer(['A refund needs your approval.', 'Done', 'Refunded $42.00 on order 7.']);

    const markup = '<img src=x onerror="throw 1">';
    const thinking = `You said "Think ${markup}". I will think for a minute: reload the page, or press Stop.`;
    await say(`Think ${markup}`);
    await untilAnswer([thinking]);
    await page.reload();
    await untilAnswer([thinking]);
    await click('Stop');
    await untilAnswer([thinking, 'Stopped']);

    await say('Refund order 8');
    await page.getByRole('button', { name: 'Approve' }).waitFor();
    await click('Stop');
    await untilAnswer(['A refund needs your approval.', 'Did not run', 'Stopped']);

    const [{ value: tenant }] = await page.context().cookies();
    const { items } = await reins.as({ tenant }).runs.list();
    expect(items.map(({ status }) => status)).toEqual(['aborted', 'aborted', 'completed']);
    expect(await page.locator('article').count()).toBe(6);
    expect(await page.locator('img').count()).toBe(0);
    expect(errors).toEqual([]);
  },
);
