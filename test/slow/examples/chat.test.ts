import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { reply, support } from '../../../examples/chat/agents.js';
import { freePort } from '../../../src/dev/ports.js';
import { gate } from '../../../src/testing/index.js';
import { inTurn, REFUSED, said } from '../../http/chat-support.js';
import { hasBrowser, launchBrowser } from '../../support/browser.js';
import { startNetwork } from '../../support/network.js';
import { vendorModel } from '../../support/vendor-models.js';
import { startWorld } from '../../support/world.js';
import { buildChatApp, startIn, startNext } from './chat-app.js';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
const ASKING = ['A refund needs your approval.', 'Refund $42.00 on order 7'];
const REFUNDED = [...ASKING, 'Refunded $42.00 on order 7.', 'Done.'];

describe.runIf(hasBrowser())('the chat example, built against the packed library', () => {
  const scripts = new Map();
  let [world, folder, port, browser] = [];

  beforeAll(async () => {
    folder = await buildChatApp();
    world = await startWorld({
      shared: true,
      respond(request) {
        const lastUser = request.lastUser
          .split(/\n\n|<\/effects-of-other-branches>/)
          .at(-1)
          .trim();
        if (scripts.has(lastUser)) return scripts.get(lastUser)(request);
        if (request.toolResults.length > 0) return 'Done.';
        const answer = reply({ lastUser, toolResults: [] });
        return answer.calls ? answer : `You said: ${lastUser}`;
      },
    });
    await world.startWorker({ agents: [support(vendorModel(world.server.url, 'google'))] });
    const { address, taskQueue, store } = world.options;
    port = await startNext(folder, { TEMPORAL_ADDRESS: address, REINS_TASK_QUEUE: taskQueue, REINS_STORE: store });
    browser = await launchBrowser();
  });
  afterAll(() => browser?.close());

  /** A new visitor's first tab. `another()` opens their chat in one more. */
  async function visit({ at = port, viewport = { width: 720, height: 640 } } = {}) {
    const context = await browser.newContext({ viewport, timezoneId: 'Europe/Oslo' });
    const errors = [];
    context.on('weberror', (error) => errors.push(error.error()));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    async function openTab(path) {
      const [page, net] = [await context.newPage(), await startNetwork(at, onTestFinished)];
      await page.goto(`${net.url}${path}`);
      await page.locator('main[aria-busy=false]').waitFor();
      const button = (name) => page.getByRole('button', { name, exact: true }).last();
      const lines = () => page.locator('article p').allTextContents();
      return {
        ...{ page, net, button, lines },
        until: (expected) => expect.poll(lines).toEqual(expected),
        sees: (text) => page.getByText(text).last().waitFor(),
        untilIdle: () => button('Stop').waitFor({ state: 'detached' }),
        async say(text, how = 'Send') {
          await page.getByLabel('Message', { exact: true }).fill(text);
          await button(how).click();
        },
      };
    }
    const tab = await openTab('/');
    const { pathname } = new URL(tab.page.url());
    const [{ value: tenant }] = await context.cookies();
    const reins = world.reins.as({ tenant });
    const runs = async () => (await reins.runs.list()).items.filter(({ kind }) => kind === 'agent').reverse();
    return { ...tab, reins, runs, thread: reins.thread(pathname.split('/').at(-1)), another: () => openTab(pathname) };
  }

  /** The model says "Half", and waits. */
  function holdAfterHalf(text) {
    const held = gate();
    scripts.set(text, () => ({ text: 'Half', hold: held.wait() }));
    onTestFinished(held.open);
    return held;
  }

  test('shows something before the first word, keeps an answer through a reload, stops it, and shows text as text', async () => {
    const markup = '<img src=x onerror="throw 1">';
    const [first, rest] = [gate(), gate()];
    scripts.set(markup, () => first.wait().then(() => ({ text: markup, hold: rest.wait() })));
    const { page, say, sees, until, button, runs } = await visit();
    await say(markup);
    await sees('Thinking…');
    first.open();
    await until([markup, markup]);
    await page.reload();
    await until([markup, markup]);
    await button('Stop').click();
    await sees('Stopped.');
    expect(await runs()).toMatchObject([{ status: 'aborted' }]);
    expect([await page.locator('img').count(), await page.locator('time').count()]).toEqual([0, 1]);
  });

  test('never says that a call is running when it was denied, or when its approval did not arrive', async () => {
    const { page, net, say, sees, until, button, runs, untilIdle } = await visit();
    await page.evaluate(() => {
      const look = () => (window.hasRun ||= document.body.textContent.includes('Running…'));
      window.watchForRunning = () =>
        new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
    });
    await say('Refund order 7');
    await button('Approve').waitFor();
    await page.evaluate(() => void window.watchForRunning());
    net.cut();
    // Until the page has seen its stream end, it would take the approval back without trying to send it.
    await sees('The connection is lost.');
    const failed = page.waitForEvent('requestfailed', (request) => request.method() === 'POST');
    await button('Approve').click();
    await failed;
    await button('Approve').waitFor();
    net.mend();
    await sees('There is no connection.');
    expect(await runs()).toMatchObject([{ status: 'awaiting_approval' }]);
    await button('Deny').click();
    await until(['Refund order 7', ...ASKING, 'Did not run', 'Done.']);
    await untilIdle();
    expect(await page.evaluate(() => window.hasRun)).toBe(false);
  });

  test('takes a reply that is cut after its headers for a lost connection', async () => {
    const { page } = await visit();
    await page.evaluate(() => {
      window.fetch = async () => new Response(new ReadableStream({ pull: (body) => body.error(new TypeError('cut')) }));
    });
    const alert = page.locator('p[role=alert]', { hasText: /./ });
    expect(await alert.first().textContent()).toBe('The connection is lost. Reconnecting…');
  });

  test('marks a message that was sent offline or refused, keeps it through a reload, and loses no approval to it', async () => {
    const { page, net, say, sees, until, button, untilIdle, another } = await visit();
    net.cut();
    await say('Hello');
    await sees('Not sent. There is no connection.');
    net.mend();
    await page.reload();
    await button('Send again').click();
    await until(['Hello', 'You said: Hello']);
    await untilIdle();

    // An edit is refused while a run is open, which another tab begins.
    await button('Edit').click();
    await page.getByLabel('Edited message').fill('Good day');
    await (await another()).say('Refund order 7');
    await button('Approve').waitFor();
    await button('Save').click();
    await sees('Your edit “Good day” was not sent. The last answer is not finished.');
    await page.reload();
    await sees('Your edit “Good day” was not sent.');
    expect(await page.locator('body').innerText()).not.toMatch(/whenBusy|run_|[\da-f]{8}-/);
    await button('Approve').click();
    await until(['Hello', 'You said: Hello', 'Refund order 7', ...REFUNDED]);
  });

  test('an approval arrives after a message has been refused with a 409', async () => {
    const { page, say, sees, until, button, another } = await visit();
    await page.route('**/page?*', (route) => route.abort());
    const other = await another();
    await other.say('Refund order 7');
    await other.button('Approve').waitFor();
    await say('And this');
    await sees('Not sent. The last answer is not finished.');
    await page.unrouteAll();
    await button('Approve').click();
    await until(['Refund order 7', ...REFUNDED, 'And this']);
    await other.until(['Refund order 7', ...REFUNDED]);
  });

  test('a second tab follows, and when it is out of date its Approve and Stop do no harm', async () => {
    const { say, until, button, runs, another, untilIdle, reins } = await visit();
    const [second, stale] = [await another(), await another()];
    await say('Refund order 7');
    for (const tab of [second, stale]) await tab.button('Approve').waitFor();
    await stale.page.route('**/page?*', (route) => route.abort());
    await button('Approve').click();
    await second.until(['Refund order 7', ...REFUNDED]);
    await untilIdle();

    holdAfterHalf('Newer');
    await say('Newer');
    await second.until(['Refund order 7', ...REFUNDED, 'Newer', 'Half']);
    await Promise.all([stale.page.waitForResponse('**/stop?*'), stale.button('Stop').click()]);
    await stale.button('Approve').click();
    await stale.until(['Refund order 7', ...REFUNDED]);
    const [refund, newer] = await runs();
    expect([newer.status, await reins.run(refund.id).effects()]).toMatchObject(['running', [{ attempts: 1 }]]);

    await reins.run(newer.id).abort('An operator says so.');
    await second.sees('Stopped.');
    await until(['Refund order 7', ...REFUNDED, 'Newer', 'Half']);
  });

  test('resumes by itself after a cut connection', async () => {
    const held = gate();
    scripts.set('Cut', inTurn({ text: 'Half', hold: held.wait(), calls: [{ name: 'timeZone' }] }, 'Whole'));
    const { page, net, say, sees, until } = await visit();
    await say('Cut');
    await until(['Cut', 'Half']);
    net.cut();
    await sees('The connection is lost.');
    held.open();
    net.mend();
    const whole = ['Cut', 'Half', 'Your time zone', 'Europe/Oslo', 'Whole'];
    await until(whole);
    await say('Again');
    await until([...whole, 'Again', 'You said: Again']);
    expect(await page.locator('p[role=alert]').first().textContent()).toBe('');
  });

  test('marks a failed answer also when no stream replays it, and retries it without a second refund', async () => {
    scripts.set('Fail', inTurn(reply({ lastUser: 'Refund 7', toolResults: [] }), REFUSED, 'Done.'));
    const { page, say, sees, until, button, runs, reins } = await visit();
    await say('Fail');
    await button('Approve').click();
    await sees('This answer failed.');
    // After the handler's `resumeWindow`, the stream has nothing to say.
    await page.route('**/stream?*', (route) => route.fulfill({ status: 204 }));
    await page.reload();
    await sees('This answer failed.');
    await button('Retry').click();
    await until(['Fail', ...REFUNDED]);
    const effects = await Promise.all((await runs()).map(({ id }) => reins.run(id).effects()));
    expect([effects.map(({ length }) => length), await page.locator('.assistant').count()]).toEqual([[1, 0], 1]);
  });

  test('edits the first message, regenerates, tells the model of the refund, and switches back', async () => {
    const { page, say, until, button, untilIdle } = await visit();
    await say('Refund order 7');
    await button('Approve').click();
    await untilIdle();
    await button('Edit').click();
    await page.getByLabel('Edited message').fill('Never mind');
    await button('Save').click();
    await until(['Never mind', 'You said: Never mind']);
    expect(JSON.stringify(world.server.requests.at(-1).messages)).toContain('Refunded $42.00 on order 7.');
    await button('Regenerate').click();
    const options = () => page.getByLabel('Version').locator('option').allTextContents();
    await expect.poll(options).toEqual(['1/3: Refund order 7', '2/3: Never mind', '3/3: Never mind']);
    await page.getByLabel('Version').selectOption({ index: 0 });
    await until(['Refund order 7', ...REFUNDED]);
    await page.reload();
    await until(['Refund order 7', ...REFUNDED]);
  });

  test('shows progress, a table, a chart, a question, a source, a file and a tool of the provider, also after a reload', async () => {
    scripts.set('Draw', () => ({ searched: 'https://example.com/tea', text: 'Here.', drawn: PIXEL }));
    const { page, say, sees, button, untilIdle, lines } = await visit({ viewport: { width: 390, height: 1100 } });
    await say('My orders');
    await sees('Looking up your orders…');
    await untilIdle();
    await say('Draw');
    await sees('A page');
    await say('A gift');
    await button('Red').waitFor();
    const look = async () => ({
      rows: await page.locator('tr').allTextContents(),
      bars: await page.locator('meter').count(),
      link: await page.getByRole('link', { name: 'A page' }).getAttribute('href'),
      image: await page.locator('img').getAttribute('src'),
      lines: await lines(),
    });
    const before = await look();
    expect(before).toMatchObject({
      rows: ['Order 7Teapot$42.00', 'Order 8Six cups$27.00', 'Order 9Green tea$9.00'],
      ...{ bars: 3, link: 'https://example.com/tea', image: `data:image/png;base64,${PIXEL}` },
      lines: expect.arrayContaining(['code_execution', 'Which paper?']),
    });
    await page.reload();
    await expect.poll(look).toEqual(before);
    await button('Green').click();
    await expect.poll(async () => (await lines()).slice(-3)).toEqual(['Which paper?', 'Green', 'Done.']);
  });

  test('steers an open answer, and queues a message behind it', async () => {
    const held = holdAfterHalf('Busy');
    const { page, say, sees, until } = await visit();
    await say('Busy');
    await until(['Busy', 'Half']);
    await say('Later', 'Queue');
    await sees('Waiting its turn…');
    await say('Shorter', 'Steer');
    await page.waitForResponse('**/page?*');
    await until(['Busy', 'Half', 'Later', 'Shorter']);
    held.open();
    const whole = ['Busy', 'Half', 'Shorter', 'You said: Shorter', 'Later', 'You said: Later'];
    await until(whole);
    await page.reload();
    await until(whole);
  });

  test('follows the end of a long answer, unless the reader has scrolled up', async () => {
    scripts.set('Long', () => ({ chunks: Array.from({ length: 160 }, (_, line) => `Line ${line}.\n`), gapMs: 30 }));
    const { page, say, sees, untilIdle } = await visit();
    const position = () =>
      page
        .locator('main')
        .evaluate((it) => ({ top: it.scrollTop, left: it.scrollHeight - it.scrollTop - it.clientHeight }));
    await say('Long');
    await sees('Line 60.');
    expect(await position()).toSatisfy(({ top, left }) => top > 500 && left < 2);
    await page.locator('main').evaluate((it) => it.scrollTo(0, 200));
    await untilIdle();
    expect((await position()).top).toBe(200);
  });

  test('loads an imported chat in pages, and shows the chat whose id is in the address', async () => {
    const { page, say, sees, until, button, reins, lines } = await visit();
    const all = Array.from({ length: 30 }, (_, n) => [`Question ${n}`, `Answer ${n}`]).flat();
    await reins.thread('old').import(all.map((text, n) => said(text, n % 2 ? 'assistant' : 'user')));
    await say('First chat');
    await until(['First chat', 'You said: First chat']);
    await page.getByRole('link', { name: 'New chat' }).click();
    await sees('How can we help?');
    expect(await lines()).toEqual([]);
    await page.goBack();
    await until(['First chat', 'You said: First chat']);

    await page.goto(new URL('/chat/old', page.url()).href);
    await until(all.slice(10));
    await button('Earlier messages').click();
    await until(all);
    expect(await page.locator('main').evaluate((it) => it.scrollTop)).toBeGreaterThan(100);
  });

  test("runs as its README says, with the reins command and no provider's key", async () => {
    const temporal = await freePort();
    const variables = { TEMPORAL_CLI: inject('temporalCli'), OPENAI_API_KEY: '' };
    const output = startIn(folder, variables, 'reins', 'dev', 'agents.ts', '--port', `${temporal}`, '--ui-port', '0');
    await expect.poll(output, { timeout: 120_000 }).toContain('support');
    const { say, until } = await visit({ at: await startNext(folder, { TEMPORAL_ADDRESS: `127.0.0.1:${temporal}` }) });
    await say('When?');
    await until(['When?', 'Your time zone', 'Europe/Oslo', 'Europe/Oslo']);
  });
});
