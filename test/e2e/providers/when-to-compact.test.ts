import { beforeEach, expect, test } from 'vitest';
import { entriesOf, isSummary, padded } from '../threads/thread-history.js';
import { ofType } from '../turn/harness.js';
import { refusal, sentIn, startVendorWorld, withFiles } from './vendor-world.js';

const world = await startVendorWorld((modelOf, tools) => {
  const model = modelOf('compatible');
  const regional = {
    inferenceGeo: 'us',
    effort: 'low',
    mcpServers: [{ type: 'url', name: 'x', url: 'https://example.com/mcp' }],
  };
  const settings = {
    model: modelOf('anthropic'),
    providerOptions: { anthropic: regional },
    headers: { 'x-region': 'us' },
  };
  return {
    wordy: { model, contextWindow: 32_000, instructions: padded('RULES', 25_000) },
    sized: { model, contextWindow: 8000 },
    choosy: {
      model,
      contextWindow: 8000,
      hooks: { beforeCompaction: ({ reason }) => (reason === 'threshold' ? { decline: true } : undefined) },
    },
    narrowed: {
      model,
      contextWindow: 32_000,
      tools: { ...tools, manual: { ...tools.pay, description: padded('MANUAL', 40_000) } },
      prepareStep: () => ({ activeTools: ['pay'] }),
    },
    terse: { model: modelOf('openai'), providerOptions: { openai: { maxCompletionTokens: 100, user: 'u' } } },
    regional: settings,
    elsewhere: { ...settings, compaction: { model } },
    delegating: { ...settings, compaction: { model: modelOf('anthropic') } },
  };
});
beforeEach(() => {
  world.server.contextWindow = undefined;
});

const compactions = ({ events }) => ofType(events, 'compaction_start').map(({ reason }) => reason);
const summarising =
  (summary, answer = () => 'Done.') =>
  (request) =>
    isSummary(request) ? summary : answer(request);
const picturesIn = (request) => sentIn(request).split('"image_url":').length - 1;
const sixPictures = withFiles('Which is best?', ...Array(6).fill('png'));

/** Eleven turns, whose results have so many tokens each. */
function elevenTurns(tokens, more = () => ({})) {
  let turns = 0;
  return summarising('So far.', (request) => ({
    ...(++turns < 11 ? { calls: [{ name: 'pay', input: { say: padded('RESULT', tokens / 2) } }] } : { text: 'Done.' }),
    ...more(request),
  }));
}

test.each([
  [10, 0],
  [500, 1],
])(
  'with instructions that fill most of the window, results of %i tokens are compacted %i times',
  async (tokens, times) => {
    world.server.contextWindow = 32_000;
    const result = await world.newThread('wordy')('Go.', elevenTurns(tokens));
    expect([result.text, compactions(result)]).toEqual(['Done.', Array(times).fill('threshold')]);
  },
);

test('a compaction that did not help is not made again', async () => {
  // The provider counts far more than the instructions seem to have.
  const usage = ({ messages }) => ({ usage: { input: 6500 + 10 * messages.length, output: 10 } });
  expect(compactions(await world.newThread('sized')('Go.', elevenTurns(10, usage)))).toHaveLength(1);
});

test('tools that a hook keeps out of requests do not count', async () => {
  expect(compactions(await world.newThread('narrowed')('Go.', elevenTurns(500)))).toEqual([]);
});

test('a question is spared also when the compaction at the threshold was declined', async () => {
  const send = world.newThread('choosy');
  world.server.contextWindow = 8000;
  await send(padded('OLD', 4000));
  const result = await send(padded('NEW', 4500), summarising('So far.'));
  expect([compactions(result), result.requests.at(-1).lastUser]).toEqual([
    ['threshold', 'overflow'],
    expect.stringContaining('NEW'),
  ]);
});

test('a summary that fails is not asked for again in the next turn', async () => {
  const turns = elevenTurns(1500);
  const result = await world.newThread('sized')('Go.', (request) =>
    isSummary(request) ? refusal('No.') : turns(request),
  );
  expect([result.requests.filter(isSummary).length, result.warnings.map(({ code }) => code)]).toEqual([
    2,
    ['compaction_failed'],
  ]);
});

test('no size starts a compaction when the window is unknown', async () => {
  const send = world.newThread('compatible');
  await send(padded('OLD', 100), () => ({ text: 'Done.', usage: { input: 50_000_000, output: 1 } }));
  expect(compactions(await send('More.'))).toEqual([]);
});

test('reasoning that is not sent back does not count', async () => {
  const send = world.newThread('sized');
  const own = { usage: { completion_tokens_details: { reasoning_tokens: 7000 } } };
  await send('Go.', () => ({ text: 'Done.', usage: { input: 10, output: 7010 }, own }));
  expect(compactions(await send('More.'))).toEqual([]);
});

test.each([
  ['sized', ['threshold']],
  ['compatible', ['overflow']],
])('agent %s sees a question with six images, and a summary of what came before', async (agent, reasons) => {
  const send = world.newThread(agent);
  world.server.contextWindow = 8000;
  await send(padded('OLD', 4000));
  const result = await send(sixPictures, summarising('So far.'));
  expect([result.text, compactions(result), picturesIn(result.requests.at(-1))]).toEqual(['Done.', reasons, 6]);
});

test('images that cannot fit fail their run rather than go unseen, and the next message is answered', async () => {
  const send = world.newThread('compatible');
  world.server.contextWindow = 3000;
  await send(padded('OLD', 2000));
  expect((await send(sixPictures, summarising('So far.'))).error.code).toBe('context_overflow');
  expect((await send('Never mind.', summarising('So far.'))).text).toBe('Done.');
});

test('text that was spared and still does not fit is summarised after all', async () => {
  const send = world.newThread('compatible');
  world.server.contextWindow = 3000;
  await send(padded('OLD', 2000));
  const result = await send(padded('NEW', 4000), summarising('So far.'));
  expect([result.text, compactions(result)]).toEqual(['Done.', ['overflow', 'overflow']]);
});

test.each([
  ['cut off', { text: 'The user wants to', finishReason: 'length' }],
  ['ended for no known reason', { text: 'The user wants to', finishReason: 'unheard_of' }],
  ['filtered', { text: 'The user wants to', finishReason: 'content_filter' }],
  ['refused', refusal('No.')],
])('a summary that is %s replaces nothing, and the turn goes on without it', async (_, summary) => {
  const send = world.newThread('sized');
  await send(padded('OLD', 100), () => ({ text: 'Done.', usage: { input: 7000, output: 1 } }));
  const result = await send(padded('NEW', 20), summarising(summary));
  expect([result.text, result.warnings.at(-1).code]).toEqual(['Done.', 'compaction_failed']);
  expect((await (await send.handle.compact()).result()).status).toBe('failed');
  expect((await entriesOf(send.handle)).map(({ kind }) => kind)).not.toContain('compaction');
});

test('a summary goes round a passage that its provider refuses', async () => {
  const send = world.newThread('compatible');
  await send(`${padded('FIRST', 200)} POISON ${padded('', 200)} LAST`);
  world.server.respond = ({ lastUser }) =>
    lastUser.includes('POISON') ? refusal('No.') : lastUser.match(/FIRST|LAST/g)?.join(' ') || 'None.';
  expect(await (await send.handle.compact()).result()).toMatchObject({
    text: 'FIRST LAST',
    warnings: [{ code: 'part_omitted' }],
  });
});

test('a long passage that is filtered does not keep an overflow from being compacted', async () => {
  const send = world.newThread('compatible');
  await send(`FIRST ${padded('', 300)} ${'POISON '.repeat(1500)}`);
  world.server.contextWindow = 3200;
  const result = await send(padded('NEW', 500), (request) =>
    isSummary(request) && request.lastUser.includes('POISON') ? { finishReason: 'content_filter' } : 'Done.',
  );
  expect(result).toMatchObject({ text: 'Done.', warnings: [{ code: 'part_omitted' }] });
});

async function compactWith(text, respond) {
  const send = world.newThread('compatible');
  await send(text);
  world.server.respond = respond;
  const { warnings, status } = await (await send.handle.compact()).result();
  return { status, skipped: Number(/leaves out (\d+)/.exec(warnings[0]?.message)?.[1] ?? 0) };
}

test('scattered words that are refused cost a summary only a short passage each', async () => {
  const text = `${padded('', 1000)} POISON `.repeat(6);
  const { skipped } = await compactWith(text, ({ lastUser }) => (lastUser.includes('POISON') ? refusal('No.') : 'So.'));
  expect([skipped > 0, skipped <= 6 * 500]).toEqual([true, true]);
});

test('a summary so far that comes to be refused does not take the rest of the transcript with it', async () => {
  const summaries = ['Probed.', 'POISON'];
  const respond = ({ lastUser }) => (lastUser.includes('POISON') ? refusal('No.') : (summaries.shift() ?? 'So.'));
  expect((await compactWith(`${padded('', 200)} POISON ${padded('', 3000)}`, respond)).skipped).toBeLessThan(1000);
});

test('a piece that leaves no room for its summary is shortened', async () => {
  const respond = ({ lastUser }) => ({ text: 'So.', finishReason: lastUser.length > 3000 ? 'length' : 'stop' });
  expect(await compactWith(padded('', 2000), respond)).toEqual({ status: 'completed', skipped: 0 });
});

test('an earlier summary is left out of the next only if it is what the provider refuses', async () => {
  const send = world.newThread('compatible');
  const compact = async (respond) => {
    world.server.respond = respond;
    return (await send.handle.compact()).result();
  };
  await send(padded('OLD', 100));
  await compact(() => 'POISON');
  await send(padded('ACCOUNT', 100));
  expect((await compact(() => refusal('No.'))).error.code).toBe('provider_rejected');
  expect(
    await compact(({ lastUser }) => (lastUser.includes('POISON') ? refusal('No.') : `${lastUser.match(/ACCOUNT/)}`)),
  ).toMatchObject({ text: 'ACCOUNT', warnings: [{ code: 'part_omitted' }] });
});

test("a limit on the agent's answers does not cut its summaries off", async () => {
  const send = world.newThread('terse');
  await send(padded('OLD', 100));
  await (await send.handle.compact()).result();
  const { user, max_completion_tokens } = world.server.requests.at(-1).body;
  expect([user, max_completion_tokens]).toEqual(['u', undefined]);
});

test.each([
  ['regional', { effort: 'low' }],
  ['delegating', undefined],
])("a summary for agent %s keeps the agent's options and headers, but none of its tools", async (agent, config) => {
  const send = world.newThread(agent);
  await send(padded('OLD', 100));
  await (await send.handle.compact()).result();
  const summary = world.server.requests.at(-1);
  expect([isSummary(summary), summary.headers['x-region'], summary.body.inference_geo]).toEqual([true, 'us', 'us']);
  expect([summary.body.mcp_servers, summary.body.output_config]).toEqual([undefined, config]);
});

test("a summary by another service gets none of the agent's headers", async () => {
  const send = world.newThread('elsewhere');
  await send(padded('OLD', 100));
  await (await send.handle.compact()).result();
  const summary = world.server.requests.at(-1);
  expect([isSummary(summary), summary.headers['x-region']]).toEqual([true, undefined]);
});
