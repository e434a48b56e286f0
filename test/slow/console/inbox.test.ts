import { describe, expect, test } from 'vitest';
import { consoleLink } from '../../../src/console/index.js';
import { hasBrowser } from '../../support/browser.js';
import { untilStatus } from '../../support/world.js';
import { call, PHONE, startShop } from './support.js';

describe.runIf(hasBrowser())("the console's inbox", async () => {
  const { newTenant, scripts } = await startShop();
  const REFUND = call('refund', { order: 7, cents: 900 }, { text: 'The lamp is broken, so I will refund it.' });

  /** A run that waits for a person, and a page that a notification's link has opened. */
  async function follow(step, id, options = {}) {
    const tenant = newTenant();
    const run = await tenant.start(`Help me with ${crypto.randomUUID()}`, [step]);
    await untilStatus(run, id === 'a1' ? 'awaiting_approval' : 'awaiting_answer');
    return { run, ...tenant, ...(await tenant.visit((url) => consoleLink(url, { runId: run.id, id }), options)) };
  }
  const resultOf = async (run) => {
    await run.result();
    return (await run.toolResult((await run.effects())[0].toolCallId)).value;
  };

  test('shows on a phone what it takes to decide, and approves', async () => {
    const input = { memo: 'm'.repeat(420), order: 7, cents: 990_000 };
    const phone = { viewport: PHONE, hasTouch: true, isMobile: true };
    const { run, page, button, sees, refunded } = await follow({ ...REFUND, ...call('refund', input) }, 'a1', phone);
    await button('Approve').waitFor();
    expect(await page.getByRole('region', { name: 'Approval a1' }).innerText()).toMatch(
      /support asks to run refund.*Help me with.*The lamp is broken.*memo.*Show all 422 characters.*cents\s+990000/s,
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
    await button('Approve').tap();
    await sees('by ada');
    await run.result();
    expect(refunded()).toEqual([input]);
  });

  test('checks edited arguments first, so that a slip does not use the approval up', async () => {
    const { run, page, button, sees, refunded } = await follow(REFUND, 'a1');
    await button('Edit').click();
    const slips = [
      ['{"order": 7, "cents": ', 'That is not JSON'],
      ['{"order": 7, "cents": "450"}', /do not fit, so nothing was sent.*cents/s],
      ['{"order": 12345678901234567890, "cents": 450}', 'too large to keep exactly'],
    ];
    for (const [text, problem] of slips) {
      await page.getByLabel('Edited arguments').fill(text);
      await button('Approve').click();
      await sees(problem);
    }
    expect((await run.status()).approvals).toHaveLength(1);
    await page.getByLabel('Edited arguments').fill('{"order": 7, "cents": 450}');
    await button('Approve').click();
    await sees('edited to');
    await run.result();
    expect(refunded()).toEqual([{ order: 7, cents: 450 }]);
  });

  test("lists what comes, a sub-agent's too, and is worked by keyboard", async () => {
    const { start, visit, refunded } = newTenant();
    const { page, sees, button } = await visit('/runs');
    await sees('No runs yet');
    await page.keyboard.press('2');
    await sees('Nothing is waiting');
    scripts.set('Look into it', [REFUND]);
    const run = await start('Hand it on', [call('researcher', { input: 'Look into it' })]);
    await sees('Approval · researcher');
    await expect.poll(() => page.title()).toBe('(1) Inbox · Reins');
    await page.keyboard.press('j');
    await page.keyboard.press('Enter');
    await button('Deny').waitFor();
    await page.getByLabel('Reason').fill('Out of warranty');
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await sees('by ada: Out of warranty');
    await sees('Nothing is waiting');
    await run.result();
    expect(refunded()).toEqual([]);
  });

  test('answers with text, with a choice and with JSON that has to fit', async () => {
    const text = await follow(call('askUser', { question: 'Which lamp?' }), 'q1');
    await text.sees('Which lamp?');
    await text.page.getByLabel('Your answer').fill('The "red" one');
    await text.button('Answer').click();
    expect(await resultOf(text.run)).toBe('The "red" one');

    const choice = await follow(call('askUser', { question: 'Which?', choices: ['Red', 'Blue'] }), 'q1');
    await choice.button('Blue').click();
    expect(await resultOf(choice.run)).toBe('Blue');

    const { run, page, button } = await follow(call('locate'), 'q1');
    await page.getByLabel('Your answer').fill('{"latitude": "north"}');
    await button('Answer').click();
    await expect.poll(() => page.getByRole('alert').innerText()).toContain('latitude');
    await page.getByLabel('Your answer').fill('{"latitude": 60}');
    await button('Answer').click();
    expect(await resultOf(run)).toEqual({ latitude: 60 });
  });

  test('settles an unknown outcome, and the call then shows both attempts', async () => {
    const { run, page, button, sees, link } = await follow(call('charge'), 'q1');
    await sees('needs to know the outcome of');
    await button('It had no effect: run it again').click();
    expect(await resultOf(run)).toBe('Charged.');
    await link(run.id).click();
    await page.locator('.call summary').click();
    await sees(/^2; attempt 1: run again by ada/);
  });

  test.each([
    ['an approval', REFUND, 'a1', 'Approve', (run) => run.deny('a1', { reason: 'Fraud' }), /denied by grace: Fraud/],
    [
      'a question',
      call('askUser', { question: 'Which?', choices: ['Red', 'Blue'] }),
      'q1',
      'Blue',
      (run) => run.answer('q1', 'Red'),
      /answered by grace.*Red/s,
    ],
  ])('says who was first to close %s', async (_, step, id, name, close, shown) => {
    const { run, page, button, refunded } = await follow(step, id);
    // The other operator acts while this one's request is on its way.
    await page.route(/\/(approve|answer)$/, (route) => close(run).then(() => route.continue()));
    await button(name).click();
    await expect.poll(() => page.getByRole('alert').innerText()).toMatch(/already|denied|answered/);
    await expect.poll(() => page.locator('.decision [role=status]').innerText()).toMatch(shown);
    await run.result();
    expect(refunded()).toEqual([]);
  });

  test("puts no other request's button where a closed one's was, on the page of a run", async () => {
    const { start, visit } = newTenant();
    const calls = [900, 990_000].map((cents) => ({ name: 'refund', input: { order: 7, cents } }));
    const run = await start('Refund twice', [{ calls }]);
    const { page, button } = await visit(`/runs/${run.id}`, { viewport: { width: 1200, height: 1400 } });
    await expect.poll(() => button('Approve').count()).toBe(2);
    const { x, y } = await button('Approve').first().boundingBox();
    await run.deny('a1');
    await expect.poll(() => button('Approve').count()).toBe(1);
    await page.getByRole('region', { name: 'Approval a1' }).getByText('by grace').waitFor();
    expect(
      await page.evaluate(
        ([x, y]) => document.elementFromPoint(x + 5, y + 5).closest('[aria-label="Approval a2"]'),
        [x, y],
      ),
    ).toBeNull();
    await run.abort();
  });

  test('takes no click for a request that has only just come under the pointer', async () => {
    const { start, visit, refunded } = newTenant();
    const long = { ...REFUND, text: 'A line.\n\n'.repeat(40) };
    const run = await start('Swap', [long, call('refund', { order: 7, cents: 990_000 })]);
    const { page, button } = await visit(`/runs/${run.id}`);
    await button('Approve').hover();
    await page.evaluate(() => {
      new MutationObserver((_, observer) => {
        const next = document.querySelector('[aria-label="Approval a2"] .primary');
        if (next?.dispatchEvent(new MouseEvent('click', { bubbles: true, detail: 1 }))) observer.disconnect();
      }).observe(document.body, { childList: true, subtree: true });
    });
    await run.deny('a1');
    await page.getByRole('region', { name: 'Approval a2' }).getByRole('button', { name: 'Deny' }).click();
    await run.result();
    expect(refunded()).toEqual([]);
  });

  test("keeps an edit through a server's error", async () => {
    const { run, page, button, sees, refunded } = await follow(REFUND, 'a1');
    await button('Edit').click();
    await page.getByLabel('Edited arguments').fill('{"order": 7, "cents": 1}');
    await page.route(/approvals\/a1$/, (route) => route.fulfill({ status: 500 }), { times: 1 });
    await sees('the server is failing');
    await page.getByText('the server is failing').waitFor({ state: 'detached' });
    await button('Approve').click();
    await run.result();
    expect(refunded()).toEqual([{ order: 7, cents: 1 }]);
  });

  test('does not pass off as made a decision that never arrived', async () => {
    const { run, button, sees, net, refunded } = await follow(REFUND, 'a1');
    await button('Approve').waitFor();
    net.cut();
    await button('Approve').click();
    await sees('It may not have been done');
    expect((await run.status()).approvals).toHaveLength(1);
    net.mend();
    await button('Approve').click();
    await sees('by ada');
    await run.result();
    expect(refunded()).toHaveLength(1);
  });
});
