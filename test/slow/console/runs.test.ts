import { describe, expect, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { hasBrowser } from '../../support/browser.js';
import { untilStatus } from '../../support/world.js';
import { call, held, PIXEL, startShop } from './support.js';

describe.runIf(hasBrowser())('runs in the console', async () => {
  const { newTenant, scripts, world } = await startShop();
  const REFUND = call('refund', { order: 7, cents: 900 });

  test('are listed as they start and end, and found by status, agent, id and label', async () => {
    const { start, visit } = newTenant();
    const { page, sees, rows, link } = await visit('/runs');
    await sees('No runs yet');
    const usage = { input: 100_000, output: 1000 };
    const first = await start('List one', [{ text: 'One.', usage }], { labels: { order: '7' }, thread: 'first' });
    await first.result();
    const second = await start('List two', [REFUND]);
    const listed = async () => (await rows('Runs')).map(([id, status]) => [id, status]);
    const [done, waiting] = [
      [first.id, 'completed'],
      [second.id, 'awaiting approval'],
    ];
    await expect.poll(listed).toEqual([waiting, done]);
    expect((await rows('Runs'))[1].slice(2, 8)).toEqual([
      'support',
      'order=7',
      '1',
      expect.stringMatching(/^[\d.]+ m?s$/),
      '101K',
      '$0.315',
    ]);

    async function search(label, text) {
      await page.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Enter');
    }
    await search('Search', 'first');
    await expect.poll(listed).toEqual([done]);
    await search('Search', second.id);
    await expect.poll(listed).toEqual([waiting]);
    await search('Search', 'order=7');
    await expect.poll(listed).toEqual([done]);
    await search('Agent', 'writer');
    await sees('No run matches');
    await link('Clear the filters').click();
    await expect.poll(listed).toEqual([waiting, done]);
    await page.getByLabel('Status').selectOption('awaiting_approval');
    await expect.poll(listed).toEqual([waiting]);
    await page.getByLabel('Started on or after').pressSequentially('12302020');
    await expect.poll(() => page.url()).toContain('from=2020-12-30');
    await second.abort();
    await sees('No run matches');
  });

  test("show the answer as it streams, with reasoning, files, each call and each turn's request", async () => {
    const { reins, visit } = newTenant();
    const last = held({ chunks: ['It was ', '**delivered**'] });
    const calls = [
      { name: 'findOrder', input: { order: 7 } },
      { name: 'track', input: {} },
    ];
    const first = held({ reasoning: 'I should look it up.', text: 'Let me look.', calls });
    scripts.set('Where is it?', [first.step, last.step]);
    const content = [
      { type: 'file', mediaType: 'image/png', filename: 'lamp.png', data: PIXEL },
      { type: 'text', text: 'Where is it?' },
    ];
    const run = await reins.start({ agent: 'support', input: [{ role: 'user', content }] });
    const { page, sees, button, link } = await visit(`/runs/${run.id}`);
    await sees('Let me look.');
    first.open();
    await page.locator('.prose strong', { hasText: 'delivered' }).waitFor();
    expect(await page.locator('.prose p').allInnerTexts()).toContain('It was delivered');
    expect((await run.status()).status).toBe('running');
    last.open();
    await page.getByRole('heading', { name: 'support completed' }).waitFor();

    expect(await page.getByAltText('lamp.png').evaluate((image) => image.naturalWidth)).toBe(1);
    await page.getByText('Reasoning').click();
    await sees('I should look it up.');
    for (const summary of await page.locator('.call summary').all()) await summary.click();
    await expect
      .poll(() => page.locator('.call').allInnerTexts())
      .toEqual([
        expect.stringMatching(/^findOrder.*ok.*Arguments\s+order\s+7\s+Attempts\s+1\s+Result.*Desk lamp/s),
        expect.stringMatching(/^track.*error.*The carrier does not answer/s),
      ]);
    expect(await link('Open in Temporal').getAttribute('href')).toBe(
      `https://temporal.example.com/namespaces/default/workflows/${run.id}`,
    );

    await button('Request of turn 2').click();
    await expect
      .poll(() => page.getByRole('dialog').innerText())
      .toMatch(/claude-sonnet-4-5.*You help the customers.*findOrder.*Messages \(\d\).*Where is it\?.*Desk lamp/s);
  });

  test('show their sub-agents as a tree, and where the time and the money went', async () => {
    const { start, visit } = newTenant();
    scripts.set('Research it', [call('checker', { input: 'Check it' })]);
    const steps = [
      call('researcher', { input: 'Research it' }, { usage: { input: 1000, output: 100 } }),
      { ...REFUND, usage: { input: 100_000, output: 0 } },
    ];
    const run = await start('Delegate', steps);
    await untilStatus(run, 'awaiting_approval');
    const { page, link, rows, sees } = await visit(`/runs/${run.id}`);
    await link('Timeline').click();
    await expect
      .poll(async () => (await rows('Time and cost by turn')).map((row) => [row[0], row[1], row[5]]))
      .toEqual([
        ['1', 'researcher', '$0.0045'],
        ['2', 'refund', '$0.30'],
      ]);
    const bars = page.locator('.bars [role=img]');
    expect(await bars.first().getAttribute('aria-label')).toMatch(/person 0 ms, Tools and sub-agents [1-9]/);
    expect(await bars.last().getAttribute('aria-label')).toMatch(/person [1-9]/);

    await link('Sub-agents').click();
    await page.locator('.tree .tree').getByRole('link', { name: 'checker' }).click();
    await sees('You said: Check it');
    await run.abort();
  });

  test('show a background task while it is open, and then its result', async () => {
    const { start, visit } = newTenant();
    const run = await start('Survey', [call('survey'), 'Meanwhile.']);
    const { page, sees } = await visit(`/runs/${run.id}`);
    await sees('Meanwhile.');
    await sees('In the background: t1 survey');
    await page.locator('.call summary').click();
    const shown = () => page.locator('.call').innerText();
    await expect.poll(shown).toMatch(/^survey.*awaiting answer.*In the background\s+t1/s);
    // Its receipt has come, but it has no duration yet.
    expect(await shown()).not.toMatch(/\d m?s/);
    await run.answer('q1', 'Five stars');
    await page.getByRole('heading', { name: 'support completed' }).waitFor();
    await expect.poll(shown).toMatch(/^survey.*ok.*Result\s+Five stars/s);
    await expect.poll(() => page.locator('.told').last().innerText()).toMatch(/^Result of a task.*Five stars/s);
  });

  test("of a fork show their own turns, and the source's messages in their requests", async () => {
    const { start, visit, reins } = newTenant();
    await (await start('Before the fork', [], { thread: 'source' })).result();
    const run = await (await reins.thread('source').fork({ id: 'side' })).send('After the fork');
    await run.result();
    const { page, sees, button, link, rows, text } = await visit('/runs?q=side');
    await expect.poll(async () => (await rows('Runs')).map(([id]) => id)).toEqual([run.id]);
    await link(run.id).click();
    await sees('You said: After the fork');
    expect(await text()).not.toContain('Before the fork');
    await button('Request of turn 1').click();
    await expect
      .poll(() => page.getByRole('dialog').innerText())
      .toMatch(/Messages \(3\).*You said: Before the fork.*After the fork/s);
  });

  test("count a sub-agent's wait for a person as its call's time", async () => {
    const { start, visit } = newTenant();
    scripts.set('Ask first', [REFUND]);
    const run = await start('Pass it on', [call('researcher', { input: 'Ask first' })]);
    await untilStatus(run, 'awaiting_approval');
    const { page } = await visit(`/runs/${run.id}/timeline`);
    expect(await page.locator('.bars [role=img]').getAttribute('aria-label')).toMatch(
      /person 0 ms, Tools and sub-agents [1-9]/,
    );
    await run.abort();
  });

  test('load their earlier turns on request', async () => {
    const { start, visit } = newTenant();
    const run = await start(
      'Go on and on',
      Array.from({ length: 22 }, (_, order) => call('findOrder', { order })),
    );
    await run.result();
    const { page, button, link, rows } = await visit(`/runs/${run.id}`);
    const orders = async () =>
      (await page.locator('.call .arguments').allInnerTexts()).map((it) => JSON.parse(it).order);
    await expect.poll(orders).toEqual([...Array(22).keys()].slice(3));
    await link('Timeline').click();
    await expect.poll(() => rows('Time and cost by turn')).toHaveLength(20);
    await link('Conversation').click();
    await button('Earlier turns').click();
    await expect.poll(orders).toEqual([...Array(22).keys()]);
    expect(await button('Earlier turns').count()).toBe(0);
    await link('Timeline').click();
    await expect.poll(() => rows('Time and cost by turn')).toHaveLength(23);
    await page.keyboard.press('?');
    await page.getByRole('dialog', { name: 'Keys' }).getByText('The next row').waitFor();
  });

  test('are steered, paused, resumed, aborted and retried', async () => {
    const { start, visit, reins } = newTenant();
    const [first, second] = [held({ text: 'Working.', ...call('findOrder') }), held({ text: 'Still working.' })];
    scripts.set('Be brief', [second.step, 'Finished.']);
    const run = await start('Take your time', [first.step]);
    const { page, sees, button, confirm } = await visit(`/runs/${run.id}`);
    await sees('Working.');
    await page.getByLabel(/^Steer/).fill('Be brief');
    await button('Steer').click();
    await sees('waiting for the model');
    await confirm('Pause', 'Looks odd');
    await sees('Paused by ada: Looks odd');
    first.open();
    await untilStatus(run, 'paused');
    await confirm('Resume');
    await sees('Still working.');
    await confirm('Abort', 'Enough');
    await sees('Aborted by ada: Enough');
    await confirm('Retry');
    await sees('Finished.');
    const [retry] = (await reins.runs.list()).items;
    expect(retry.retryOf).toBe(run.id);
    expect(page.url()).toContain(retry.id);
  });

  test('say why they wait or have failed', async () => {
    const { start, visit } = newTenant();
    const sleeping = await start('Sleep', [call('sleep', { seconds: 3600 })], { locks: ['order:7'] });
    await untilStatus(sleeping, 'sleeping');
    const queued = await start('Queue', [], { locks: ['order:7'], whenBusy: 'queue' });
    const failed = await start('Fail', [{ status: 401, body: { error: { message: 'The key is revoked.' } } }]);
    const { sees, go } = await visit(`/runs/${queued.id}`);
    await sees(/Waiting for .*order:7/);
    await go(`/runs/${sleeping.id}`);
    await sees(/^Sleeping until/);
    await go(`/runs/${failed.id}`);
    await sees(/provider auth:.*The key is revoked/);
    await Promise.all([queued.abort(), sleeping.abort()]);
  });

  test('tell an operator that another was first', async () => {
    const { start, visit, reins } = newTenant();
    const run = await start('Race', [REFUND]);
    const { page, button, sees } = await visit(`/runs/${run.id}`);
    await page.getByLabel(/^Steer/).fill('Too late');
    await button('Pause').click();
    await run.abort({ reason: 'Mine' });
    await sees('Aborted by grace: Mine');
    expect(await button('Pause the run').count()).toBe(0);
    // What was being written is not lost.
    expect(await page.getByLabel(/^Steer/).inputValue()).toBe('Too late');
    await button('Steer').click();
    await expect.poll(() => page.getByRole('alert').innerText()).toMatch(/has ended|closed|aborted/);

    const retry = await run.retry();
    await button('Retry').click();
    await button('Retry the run').click();
    await expect.poll(() => page.url()).toContain(retry.id);
    expect((await reins.runs.list()).items).toHaveLength(2);
  });

  test('say that the connection is lost, keep what was typed, and catch up', async () => {
    const { start, visit, reins } = newTenant();
    const first = held({ text: 'Before the cut.', ...call('findOrder') });
    const second = held({ text: 'During the cut.' });
    const run = await start('Cut', [first.step, second.step]);
    const { page, sees, button, net } = await visit(`/runs/${run.id}`);
    await sees('Before the cut.');
    net.cut();
    await sees('The connection is lost');
    await page.getByLabel(/^Steer/).fill('Said offline');
    await button('Steer').click();
    await sees('It may not have been done');
    first.open();
    await second.reached;
    net.mend();
    await sees('During the cut.');
    await page.getByText('The connection is lost').waitFor({ state: 'detached' });
    expect(await reins.thread(run.id).inbox()).toEqual([]);
    // This time the steer arrives and its reply is lost, so that the operator sends it a third time.
    await page.route('**/steer', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await button('Steer').click();
    await sees('waiting for the model');
    await sees('It may not have been done');
    for (const text of ['Said offline!', 'Said offline']) await page.getByLabel(/^Steer/).fill(text);
    await button('Steer').click();
    await expect.poll(() => page.getByLabel(/^Steer/).inputValue()).toBe('');
    expect(await reins.thread(run.id).inbox()).toMatchObject([{ text: 'Said offline' }]);
    second.open();
    await page.getByRole('heading', { name: 'support completed' }).waitFor();
    await expect
      .poll(() => page.locator('.prose').allInnerTexts())
      .toEqual(['Before the cut.', 'During the cut.', 'You said: Said offline']);
  });

  test('add up to a chart by agent and model, beside budgets, locks, limits and pauses', async () => {
    const { start, visit, reins } = newTenant();
    const budget = { key: 'december', usd: 10 };
    await (await start('Spend', [{ text: 'Done.', usage: { input: 100_000, output: 0 } }], { budget })).result();
    const writing = held({ text: 'Writing.' });
    const holder = await start('Write', [writing.step], { agent: 'writer', locks: ['draft:1'] });
    await writing.reached;
    const next = await start('Write more', [], { agent: 'writer' });
    await reins.pause({ tool: 'refund', reason: 'Fraud' });

    const { page, rows, link } = await visit('/usage');
    await expect.poll(() => rows('Totals')).toEqual([['support', '1', '100K', '$0.30']]);
    expect(await page.locator('.chart [role=img]').getAttribute('aria-label')).toMatch(/^[\d-]{10}: \$0.30$/);
    await expect.poll(() => rows('Budgets')).toEqual([['december', '', '$0.30 of $10.00']]);
    for (const [measure, total] of [
      ['Tokens', /: 100K$/],
      ['Requests', /: 1$/],
    ]) {
      await page.getByLabel('Measure').selectOption(measure);
      await expect.poll(() => page.locator('.chart [role=img]').getAttribute('aria-label')).toMatch(total);
    }
    await page.getByLabel('Group').selectOption('model');
    await expect.poll(async () => (await rows('Totals'))[0]?.[0]).toContain('claude-sonnet-4-5');

    await link('In force').click();
    await expect.poll(() => rows('Emergency stops')).toEqual([['tool refund', 'grace', 'Fraud', expect.any(String)]]);
    await expect.poll(() => rows('Locks')).toEqual([['draft:1', holder.id, '0']]);
    await expect.poll(() => rows('Limits')).toEqual([[expect.stringContaining('writer'), '1 at once', '1', '1']]);
    writing.open();
    await next.result();
  });

  test('are started and talked to on a page of their own', async () => {
    const { visit, refunded, reins } = newTenant();
    scripts.set('Refund me', [REFUND, 'It is refunded.']);
    const { page, sees, button } = await visit('/try');
    async function say(text) {
      await page.getByLabel('Message').fill(text);
      await page.keyboard.press('Enter');
    }
    await say('Refund me');
    await button('Approve').click();
    await sees('It is refunded.');
    await sees('completed');
    await page.route('**/messages', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await say('Thank you');
    await sees('It may not have been done');
    await sees('You said: Thank you');
    await say('Thank you');
    await expect.poll(() => page.getByLabel('Message').inputValue()).toBe('');
    expect([(await reins.runs.list()).items.length, await page.getByText('waiting for the model').count()]).toEqual([
      2, 0,
    ]);

    const slow = gate();
    await page.route('**/api/runs?*', (route) => slow.wait().then(() => route.continue()));
    await page.reload();
    await page.getByRole('status', { name: 'Loading' }).waitFor();
    slow.open();
    await sees('It is refunded.');
    expect(refunded()).toHaveLength(1);
    expect((await reins.threads.list()).items).toHaveLength(1);
    expect(JSON.stringify(world.server.requests.at(-1).messages)).toContain('It is refunded.');
  });

  test('get a message once, and by the agent that the page shows, if it is sent again after a handoff', async () => {
    const { visit, start, reins } = newTenant();
    const { page, sees, button } = await visit('/try/handed');
    const [box, agent] = [page.getByLabel('Message'), page.getByLabel('Agent')];
    await page.route('**/messages', (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await box.fill('Once');
    await button('Send').click();
    await sees('It may not have been done');
    await (await start('Take over', [], { agent: 'writer', thread: 'handed' })).result();
    await sees('You said: Take over');
    await page.route('**/messages', (route) => route.fulfill({ status: 403 }), { times: 1 });
    await button('Send').click();
    await page.getByRole('alert').filter({ hasNotText: 'It may not have been done' }).waitFor();
    expect(await agent.inputValue()).toBe('support');
    await button('Send').click();
    await expect.poll(() => box.inputValue()).toBe('');
    await expect.poll(() => agent.inputValue()).toBe('writer');
    expect((await reins.runs.list()).items.map((run) => run.agent)).toEqual(['writer', 'support']);
  });
});
