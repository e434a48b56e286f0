// With SCREENSHOTS set to a folder, it leaves a picture of each page there. The README's is run-1200-light.png.
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { hasBrowser } from '../../support/browser.js';
import { eventOf } from '../../support/world.js';
import { call, DESKTOP, PHONE, startShop } from './support.js';

describe.runIf(hasBrowser())('every page of the console', async () => {
  const { newTenant, scripts } = await startShop();
  const { start, visit, reins } = newTenant('acme');
  const usage = (input) => ({ usage: { input, output: 180 } });
  const budget = { key: 'acme:december', usd: 0.5 };

  scripts.set('Was this lamp recalled?', [{ text: 'Yes: batch 14 was recalled in November.', ...usage(900) }]);
  const run = await start(
    'My desk lamp from order 4711 arrived broken. I would like my money back.',
    [
      call('findOrder', { order: 4711 }, usage(2100)),
      call('researcher', { input: 'Was this lamp recalled?' }, usage(2600)),
      call(
        'refund',
        { order: 4711, cents: 12_900 },
        { text: 'The lamp is from a recalled batch, so I will refund it in full.', ...usage(3200) },
      ),
    ],
    { labels: { order: '4711' }, locks: ['order:4711'], budget },
  );
  const asking = await start('Send me another one.', [
    call('askUser', { question: 'Which colour?', choices: ['Red', 'Blue'] }),
  ]);
  const table = '| Carrier | Days |\n| - | - |\n| Post | 3 |\n\n1. Pack it\n2. Ship it, with `express`';
  const done = await start('Compare the carriers.', [{ text: table, ...usage(40_000) }], { agent: 'writer', budget });
  const failed = await start('Where is my parcel?', [call('track'), { status: 401 }]);
  await Promise.all([
    eventOf(run, 'approval_requested'),
    eventOf(asking, 'question_asked'),
    done.result(),
    failed.result(),
  ]);
  await reins.pause({ tool: 'charge', reason: 'The bank is down' });

  const PAGES = [
    ['runs', '/runs', 'awaiting approval'],
    ['run', `/runs/${run.id}`, 'Approve'],
    ['request', `/runs/${run.id}`, 'Messages (3)', 'Request of turn 2'],
    ['abort', `/runs/${run.id}`, 'Abort the run', 'Abort'],
    ['timeline', `/runs/${run.id}/timeline`, 'Waiting for a person'],
    ['tree', `/runs/${run.id}/sub-agents`, 'researcher'],
    ['done', `/runs/${done.id}`, 'Pack it'],
    ['failed', `/runs/${failed.id}`, 'track'],
    ['inbox', '/inbox', 'askUser'],
    ['approval', `/inbox/${run.id}/a1`, 'Edited arguments', 'Edit'],
    ['question', `/inbox/${asking.id}/q1`, 'Decline'],
    ['usage', '/usage', 'acme:december'],
    ['in-force', '/in-force', 'order:4711'],
    ['try', '/try', 'Say something'],
    ['missing', '/runs/nothing', 'Not found'],
  ];

  test.each([
    [DESKTOP, 'light'],
    [DESKTOP, 'dark'],
    [PHONE, 'light'],
    [PHONE, 'dark'],
  ])('passes an accessibility check, and fits %o in the %s theme', async (viewport, colorScheme) => {
    const { page, go, sees, button } = await visit('/runs', { viewport, colorScheme });
    await page.evaluate(axe.source);
    for (const [name, route, shown, press] of PAGES) {
      await go(route);
      if (press) await button(press).click();
      await sees(shown);
      await expect
        .poll(() => page.locator(process.env.SCREENSHOTS ? '.skeleton, [aria-disabled=true]' : '.skeleton').count())
        .toBe(0);
      if (process.env.SCREENSHOTS)
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${viewport.width}-${colorScheme}.png` });
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      expect
        .soft(
          violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
          name,
        )
        .toEqual([]);
      expect.soft(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(viewport.width);
      await page.keyboard.press('Escape');
    }
  });

  test('keeps the theme that was chosen', async () => {
    const { page, button } = await visit('/runs', { colorScheme: 'light' });
    const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const light = await background();
    await button('Use the dark theme').click();
    await page.reload();
    await button('Use the light theme').waitFor();
    await expect.poll(background).not.toBe(light);
  });
});
