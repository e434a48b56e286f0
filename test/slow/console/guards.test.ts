import { describe, expect, onTestFinished, test } from 'vitest';
import { serveConsole } from '../../../src/console/index.js';
import { hasBrowser } from '../../support/browser.js';
import { untilStatus } from '../../support/world.js';
import { call, PHONE, startShop } from './support.js';

describe.runIf(hasBrowser())('the console', async () => {
  const { newTenant, scripts, openBrowser } = await startShop();
  const REFUND = call('refund', { order: 7, cents: 900 });

  test('shows what anybody wrote as text, and loads nothing that it names', async () => {
    const markup = '<img src=x onerror=alert(1)><script>alert(2)</script>';
    const markdown = `![chart](https://images.example.com/a.png) [click](javascript:alert(3)) [docs](https://docs.example.com)\n\n<iframe src="https://example.com"></iframe>\n\n${markup}`;
    const { reins, visit } = newTenant();
    const calls = [
      { name: 'findOrder', input: { [markup]: 'w'.repeat(3000), echo: markup } },
      { name: 'track', input: { why: markup } },
      { name: 'refund', input: { memo: `1️⃣ 👩‍💻 a\u200D\u00AD\u3164\u202E${markup}`, order: 7, cents: 1 } },
    ];
    scripts.set(markup, [{ reasoning: markdown, text: markdown, calls }]);
    const content = [
      { type: 'file', mediaType: 'image/png', filename: markup, data: 'https://images.example.com/b.png' },
      { type: 'text', text: markup },
    ];
    const terms = {
      thread: `${markup}/?#`,
      labels: { note: markup },
      locks: [markup],
      budget: { key: markup, usd: 1 },
    };
    const run = await reins.start({ agent: 'support', input: [{ role: 'user', content }], ...terms });
    await untilStatus(run, 'awaiting_approval');
    await reins.pause({ agent: 'writer', reason: markup });

    const { page, go, sees, text } = await visit(`/runs/${run.id}`, { viewport: PHONE });
    async function expectHarmless() {
      await sees(markup);
      expect(await page.locator('body :is(img, script, iframe, a:not([href^="#/"], [href^="https://"]))').count()).toBe(
        0,
      );
      expect(await page.evaluate(() => document.documentElement.scrollWidth), page.url()).toBe(PHONE.width);
    }
    await expect.poll(() => page.locator('summary').count()).toBe(4);
    for (const summary of await page.locator('summary').all()) await summary.click();
    await expectHarmless();
    expect(await text()).toContain(`1️⃣ 👩‍💻 a\\u200d\\u00ad\\u3164\\u202e${markup}`);
    expect(await text()).toContain('click (javascript:alert(3))');
    const link = page.getByRole('link', { name: 'docs (docs.example.com)' }).first();
    expect(await link.getAttribute('href')).toBe('https://docs.example.com/');
    expect(await link.getAttribute('rel')).toContain('noreferrer');
    await page.getByRole('button', { name: 'Request of turn 1' }).click();
    await sees('Messages (1)');
    await expectHarmless();
    for (const route of [
      '/inbox',
      `/inbox/${run.id}/a1`,
      '/usage',
      '/in-force',
      `/runs/${encodeURIComponent(markup)}`,
    ]) {
      await go(route);
      await page.reload();
      await expectHarmless();
    }
    await run.abort();
  });

  test("shows only a model's text as Markdown, and only up to 8,000 characters", async () => {
    const { start, visit } = newTenant();
    const [fits, over] = ['**Fits** '.padEnd(8000, 'x'), '**Over** '.padEnd(8001, 'x')];
    const run = await start('**Mine**', [call('findOrder', {}, { text: fits }), over]);
    await run.result();
    const { page, sees } = await visit(`/runs/${run.id}`);
    await sees('**Over**');
    expect(await page.locator('.conversation strong').allInnerTexts()).toEqual(['Fits']);
    expect(await page.locator('.conversation .plain').allInnerTexts()).toEqual(['**Mine**', over]);
  });

  test('has each page for the actions that it needs', async () => {
    let permitted = [];
    const { page } = await newTenant().visit('/runs', { allow: ({ type }) => permitted.includes(type) });
    const pages = page.getByRole('navigation', { name: 'Pages' }).getByRole('link');
    for (const [types, titles] of [
      [
        ['runs.list', 'approvals.list', 'pauses.read'],
        ['Runs', 'Inbox', 'In force'],
      ],
      [
        ['questions.list', 'usage.read', 'run.start'],
        ['Inbox', 'Usage', 'Try'],
      ],
      [
        ['budgets.list', 'locks.list'],
        ['Usage', 'In force'],
      ],
      [['limits.list'], ['In force']],
    ]) {
      permitted = types;
      await page.reload();
      await expect.poll(() => pages.allInnerTexts()).toEqual(titles);
    }
  });

  test('is not hung by a short text that makes a huge table', async () => {
    const { start, visit } = newTenant();
    const run = await start('Tabulate', [`${'|'.repeat(1001)}\n|${'-|'.repeat(1000)}\n${'a\n'.repeat(2400)}`]);
    await run.result();
    const { page, sees } = await visit(`/runs/${run.id}`);
    await sees('|-|-|');
    expect(await page.locator('td').count()).toBe(0);
  });

  test("gives nothing for another tenant's ids", async () => {
    const theirs = newTenant();
    const run = await theirs.start('A secret', [REFUND], {
      thread: 'theirs',
      labels: { order: '7' },
      locks: ['secret'],
    });
    await untilStatus(run, 'awaiting_approval');
    const { page, go, sees, text } = await newTenant().visit('/runs');
    const pages = {
      '/runs': 'No runs yet',
      [`/runs?q=${run.id}`]: 'No run matches',
      '/runs?q=order%3D7': 'No run matches',
      [`/runs/${run.id}`]: 'Not found',
      [`/runs/${run.id}/timeline`]: 'Not found',
      '/inbox': 'Nothing is waiting',
      [`/inbox/${run.id}/a1`]: 'Not found',
      '/usage': 'No usage in this period',
      '/in-force': 'No resource is held',
    };
    for (const [route, shown] of Object.entries(pages)) {
      await go(route);
      await page.reload();
      await sees(shown);
      expect(await text()).not.toMatch(/secret|refund/);
    }
    await run.abort();
  });

  test('offers only what allow permits, and hides all once the session has ended', async () => {
    const { start, visit } = newTenant();
    const [run, hidden] = [await start('Mine', [REFUND], { thread: 'mine' }), await start('Not mine')];
    const allow = ({ type, thread }) => thread === 'mine' && ['run.read', 'run.retry', 'approval.deny'].includes(type);
    const { page, go, sees, button, text, signOut } = await visit(`/runs/${hidden.id}`, { allow });
    await sees('You are not allowed to see this');
    await go('/usage');
    await sees('There is nothing here for you');
    await go(`/runs/${run.id}`);
    await button('Deny').waitFor();
    expect(await page.locator('main button').allInnerTexts()).toEqual(['Deny']);
    expect(await page.getByRole('navigation', { name: 'Pages' }).innerText()).toBe('');
    await run.abort();
    await run.result();
    // A retry is a start too.
    const answered = page.waitForResponse(/runs\/.*\/permissions/);
    await page.reload();
    expect((await (await answered).json()).allowed).toEqual([]);
    signOut();
    await sees('Sign in to your application again');
    expect(await text()).not.toContain('refund');
  });

  test("asks for its server's token, when it is served alone", async () => {
    const { reins, start, refunded } = newTenant();
    const run = await start('Alone', [REFUND]);
    const { url, close } = await serveConsole({ reins, port: 0, token: 'sesame' });
    const { page, sees, button } = await openBrowser(url);
    onTestFinished(close);
    await page.goto(`${url}/#/runs/${run.id}`);
    await page.getByLabel('The token').fill('wrong');
    await button('Sign in').click();
    await sees('has not accepted that token');
    await page.getByLabel('The token').fill('sesame');
    await button('Sign in').click();
    await button('Approve').click();
    await sees('You said: Alone');
    expect(refunded()).toHaveLength(1);
  });
});
