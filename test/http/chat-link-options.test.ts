import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { linkChat } from '../../src/chat/index.js';
import { chatClient } from './chat-support.js';

const EMPTY = { version: 'v', messages: [], forks: [] };

beforeEach(() => void vi.useFakeTimers());
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** A page whose requests `respond` answers. */
async function openPage(respond, options = {}) {
  const requests = [];
  const fetch = async (url, init) => requests.push({ url, ...init }) && respond(init);
  const link = linkChat({ id: 'c1', fetch, ...options });
  const chat = chatClient(link.options);
  onTestFinished(link.follow(chat));
  await vi.advanceTimersByTimeAsync(10);
  return { link, chat, requests };
}

test('a page asks /api/chat every two seconds, and only while it is visible', async () => {
  const document = Object.assign(new EventTarget(), { visibilityState: 'visible' });
  vi.stubGlobal('document', document);
  const { requests } = await openPage(() => Response.json(EMPTY));
  const countAfter = (ms) => vi.advanceTimersByTimeAsync(ms).then(() => requests.length);
  expect(requests).toMatchObject([{ url: '/api/chat/c1/page?' }]);
  expect([await countAfter(1900), await countAfter(200)]).toEqual([1, 2]);
  document.visibilityState = 'hidden';
  expect(await countAfter(60_000)).toBe(2);
  document.visibilityState = 'visible';
  document.dispatchEvent(new Event('visibilitychange'));
  expect(await countAfter(10)).toBe(3);
});

test('a connection that is silent for 45 s counts as cut', async () => {
  const { link } = await openPage(({ signal }) => new Promise((_, reject) => signal.addEventListener('abort', reject)));
  const isOnlineAfter = (ms) => vi.advanceTimersByTimeAsync(ms).then(() => link.getState().isOnline);
  expect([await isOnlineAfter(44_900), await isOnlineAfter(200)]).toEqual([true, false]);
});

test.each([
  [undefined, 1],
  [null, 0],
])('requests have the headers, body and credentials, and storage %s keeps %i refused', async (storage, count) => {
  const kept = new Map();
  vi.stubGlobal('sessionStorage', {
    getItem: () => null,
    setItem: kept.set.bind(kept),
    removeItem: kept.delete.bind(kept),
  });
  const refused = () => Response.json({ code: 'forbidden', detail: 'No "run.start".' }, { status: 403 });
  const { link, chat, requests } = await openPage(
    ({ method }) => (method === 'POST' ? refused() : Response.json(EMPTY)),
    {
      ...{ headers: { 'x-user': 'ada' }, body: { tone: 'dry' }, credentials: 'include' },
      storage,
    },
  );
  await chat.sendMessage({ text: 'hi' });
  const sent = { headers: { 'x-user': 'ada' }, credentials: 'include' };
  expect(requests.slice(0, 2)).toMatchObject([sent, { ...sent, body: expect.stringContaining('"tone":"dry"') }]);
  expect(link.getState().unsent).toMatchObject([
    { error: { message: 'You are not allowed to do that.', code: 'forbidden', detail: 'No "run.start".' } },
  ]);
  expect(kept.size).toBe(count);
});
