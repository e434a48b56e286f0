import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { askUser } from '../../../src/agent/tools/index.js';
import { defineTool } from '../../../src/index.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { eventOf, eventsOf, untilStatus } from '../../support/world.js';
import { finish, ofType } from '../teams/script.js';
import { calls, startScriptedWorld, untilAsked } from './scripted-runs.js';

const PLACE = { city: 'Oslo', floor: 3 };
const refusal = (code, text = '') => ({ code, message: expect.stringContaining(text) });
/** With the `u` flag, which JSON Schema has, this is no regular expression. */
const LENIENT = String.raw`^\d+\-\d+$`;
const phone = defineTool({ inputSchema: z.object({}), outputSchema: z.string().regex(new RegExp(LENIENT)) });
const asking = (more) => defineTool({ inputSchema: z.object({}), ...more });
const variants = {
  timed: {
    approvalTimeout: '3h',
    tools: {
      own: askUser({ description: 'Ask Ada.', timeout: '1h' }),
      both: asking({ timeout: '1h', approvalTimeout: '2h' }),
      gate: asking({ approvalTimeout: '2h' }),
      plain: asking(),
    },
  },
  shaping: {
    hooks: { beforeTool: ({ tool }) => (tool === 'blocked' ? { block: 'Not now.' } : undefined) },
    tools: {
      blocked: asking(),
      code: asking({
        outputSchema: z
          .string()
          .regex(/^[a-z]+$/i)
          .transform((text) => text.toUpperCase()),
        toModelOutput: ({ output }) => ({ type: 'text', value: `Code ${output}` }),
      }),
    },
  },
  phoning: { tools: { phone } },
  guarded: { guardrails: { input: [({ text }) => (text.includes('FORBIDDEN') ? { tripped: 'No.' } : undefined)] } },
  redacting: { hooks: { afterTool: ({ result }) => ({ result: `${result}`.replace('SECRET', '…') }) } },
};

describe.each(storeKindsOfPass)('questions on %s', async (kind) => {
  const world = await startScriptedWorld({ kind, shared: true, variants });
  const asked = async (replies, request) => {
    const run = await world.start(replies, request);
    await eventOf(run, 'question_asked');
    return run;
  };
  const resultsOf = async (run) => (await finish(run)) && run.requests[1].toolResults;

  test('a call parks, holds no slot, and the model goes on only when the whole batch is answered, in any order', async () => {
    const run = await world.start([calls('locate', 'echo', 'sdkTool', 'anything')]);
    await untilAsked(run, 'q1', 'q2', 'q3');
    const { status, questions } = await run.status();
    const idOf = (tool) => questions.find((it) => it.tool === tool).id;
    expect(status).toBe('awaiting_answer');
    expect(questions.flatMap(({ expiresAt }) => expiresAt ?? [])).toEqual([]);
    expect(questions.find(({ tool }) => tool === 'locate')).toMatchObject({
      ...{ runId: run.id, askedBy: run.id, agent: 'lead', status: 'pending', toolCallId: expect.any(String) },
      schema: { required: ['city', 'floor'] },
    });
    await expect.poll(async () => (await world.workflow(run).describe()).raw.pendingActivities).toEqual([]);

    await run.answer(idOf('anything'), null);
    await world.workflow(run).signal('answer', { id: idOf('sdkTool'), error: 'No camera.', by: 'grace' });
    await untilAsked(run, idOf('locate'));
    expect(run.requests).toHaveLength(1);
    expect(await run.answer(idOf('locate'), PLACE, { by: 'ada' })).toMatchObject({
      ...{ status: 'answered', value: PLACE, by: 'ada' },
      closedAt: expect.any(String),
    });
    expect(await resultsOf(run)).toEqual([JSON.stringify(PLACE), 'echo', 'No camera.', 'null']);
  });

  test('a wrong value is refused with its cause, and leaves the question open', async () => {
    const run = await asked([calls('locate')]);
    await expect(run.answer('q1', { city: 'Oslo', floor: -1 })).rejects.toMatchObject(
      refusal('invalid_input', 'floor'),
    );
    await expect(run.answer('q1', undefined)).rejects.toMatchObject(refusal('invalid_input', 'either'));
    await expect(run.answer('q1', PLACE, { error: 'Both.' })).rejects.toMatchObject(refusal('invalid_input', 'either'));
    for (const id of ['q2', 'a1', 'q01']) {
      await expect(run.answer(id, PLACE)).rejects.toMatchObject(refusal('question_not_found', 'Pending: q1'));
    }
    await world.workflow(run).signal('answer', { id: 'q1', value: 7 });
    await expect.poll(async () => (await run.status()).lastRefusedSignal).toMatchObject({ signal: 'answer' });
    await run.answer('q1', PLACE);
    expect(await resultsOf(run)).toEqual([JSON.stringify(PLACE)]);
  });

  test("what only the tool's own schema can refuse reaches the model as an error", async () => {
    const run = await asked([calls('even')]);
    await run.answer('q1', 3);
    expect(await resultsOf(run)).toEqual([expect.stringMatching(/does not fit.*must be even/s)]);
  });

  test('a pattern that JSON Schema cannot have is left to the worker', async () => {
    const run = await asked([calls('phone')], { agent: 'phoning' });
    await run.answer('q1', '555-1234');
    expect(await resultsOf(run)).toEqual(['555-1234']);
  });

  test("a sub-agent's question is shown, listed, notified and answered at the root", async () => {
    const reins = world.reins.as({ tenant: 'asking' });
    const run = await asked([calls(['helper', { input: 'Help.' }])], {
      ...{ reins, agent: 'notifying' },
      helper: [calls('locate')],
    });
    const { status, questions } = await run.status();
    expect([status, questions]).toMatchObject(['awaiting_answer', [{ id: 'q1', runId: run.id, agent: 'helper' }]]);
    await expect.poll(async () => (await world.workflow(run).query('status')).questions).toMatchObject([{ id: 'q1' }]);
    expect((await reins.questions.list()).items).toEqual(questions);
    expect((await reins.questions.list({ tool: 'askUser' })).items).toEqual([]);
    expect((await world.reins.questions.list({ agent: 'helper' })).items).toEqual([]);
    await expect(world.reins.run(run.id).answer('q1', PLACE)).rejects.toMatchObject({ code: 'run_not_found' });

    await run.answer('q1', PLACE);
    await finish(run);
    expect(run.helperRequests[1].toolResults).toEqual([JSON.stringify(PLACE)]);
    expect((await reins.questions.list({ status: 'answered' })).items).toMatchObject([{ id: 'q1', value: PLACE }]);
    await expect.poll(() => run.notified.map((it) => it.slice(0, 6)).sort()).toEqual(['asked ', 'closed']);
  });

  test('an approval comes before the question, and afterTool sees the answer', async () => {
    const run = await world.start([calls('gatedQuestion')], { agent: 'redacting' });
    await untilStatus(run, 'awaiting_approval');
    expect((await run.status()).questions).toEqual([]);
    await run.approve('a1');
    await untilAsked(run, 'q1');
    await run.answer('q1', 'It is SECRET.');
    expect(await resultsOf(run)).toEqual(['It is ….']);
  });

  test('beforeTool comes before the question, a transform and toModelOutput after it, and a flag is lost', async () => {
    const run = await asked([calls('blocked', 'code')], { agent: 'shaping' });
    await expect(run.answer('q1', 'ABC')).rejects.toMatchObject({ code: 'invalid_input' });
    await run.answer('q1', 'abc');
    expect(await resultsOf(run)).toEqual([expect.stringContaining('Not now.'), 'Code ABC']);
    const { items } = await world.reins.questions.list({ runId: run.id, status: 'answered' });
    expect(items).toMatchObject([{ tool: 'code', value: 'abc' }]);
  });

  test("the expiry is the tool's timeout, or else its approvalTimeout, or else the agent's", async () => {
    const run = await asked([calls(['own', { question: 'Who?' }], 'both', 'gate', 'plain')], { agent: 'timed' });
    await untilAsked(run, 'q1', 'q2', 'q3', 'q4');
    const hours = (it) => [it.tool, (Date.parse(it.expiresAt) - Date.parse(it.askedAt)) / 3_600_000];
    expect(Object.fromEntries((await run.status()).questions.map(hours))).toEqual({
      own: 1,
      both: 1,
      gate: 2,
      plain: 3,
    });
    expect(JSON.stringify(run.requests[0].body.tools)).toContain('Ask Ada.');
    await run.abort();
  });

  test('a question expires, and the model is told', async () => {
    const run = await world.start([calls('hurried')]);
    expect(await resultsOf(run)).toEqual(['Nobody answered in time.']);
    await expect(run.answer('q1', 1)).rejects.toMatchObject(refusal('question_closed', 'expired'));
  });

  test('of many answers at once exactly one counts, and the others learn who was first', async () => {
    const run = await asked([calls('anything')]);
    const tries = await Promise.allSettled([...'abcdef'].map((by) => run.answer('q1', by, { by })));
    const [first, ...more] = tries.flatMap(({ value }) => value ?? []);
    expect(more).toEqual([]);
    const late = refusal('question_closed', `answered by "${first.by}" at ${first.closedAt}`);
    expect(tries.flatMap(({ reason }) => reason ?? [])).toMatchObject(Array(5).fill(late));
    expect(await resultsOf(run)).toEqual([first.value]);
  });

  describe('askUser()', () => {
    const ask = (choices) => calls(['askUser', { question: 'Which region?', choices }]);

    test('takes one of its choices, or any text that is not empty', async () => {
      const run = await asked([ask(['eu', 'us']), ask()]);
      await expect(run.answer('q1', 'asia')).rejects.toMatchObject(refusal('invalid_input', 'eu'));
      await run.answer('q1', 'eu');
      await untilAsked(run, 'q2');
      for (const value of [' ', 7])
        await expect(run.answer('q2', value)).rejects.toMatchObject({ code: 'invalid_input' });
      await run.answer('q2', 'Frankfurt');
      await finish(run);
      expect(run.requests.flatMap(({ toolResults }) => toolResults)).toEqual(['eu', 'Frankfurt']);
    });

    test.each([
      ['a steer', (run) => run.steer('Never mind.')],
      ['a steer by signal', (run) => world.workflow(run).signal('steer', 'Never mind.')],
      ['a follow-up', (run) => run.followUp('Never mind.')],
      ['a steer for its thread', (run) => world.reins.thread(run.id).enqueue('steer', 'Never mind.')],
    ])('is withdrawn by %s, and the model is told', async (_, send) => {
      const run = await asked([ask()]);
      await send(run);
      const { events } = await finish(run);
      expect(ofType(events, 'question_closed')).toMatchObject([{ question: { status: 'withdrawn' } }]);
      expect(JSON.stringify(run.requests[1].messages)).toContain('The question was withdrawn');
      expect(run.requests.at(-1).lastUser).toBe('Never mind.');
    });

    test('is withdrawn by a run that queues behind it on the thread', async () => {
      const run = await asked([ask()]);
      const next = await world.start([], { thread: run.id, input: 'Never mind.' });
      expect(await resultsOf(run)).toEqual([expect.stringContaining('withdrawn')]);
      expect((await next.result()).status).toBe('completed');
    });

    test("is withdrawn in a sub-agent by a message to the root, while a browser's question stays", async () => {
      const run = await world.start([calls(['helper', { input: 'Help.' }], 'locate')], { helper: [ask()] });
      await untilAsked(run, 'q1', 'q2');
      await run.steer('Never mind.');
      const [left] = (await run.status()).questions;
      expect((await run.status()).questions).toMatchObject([{ tool: 'locate' }]);
      await run.answer(left.id, PLACE);
      await finish(run);
      expect(run.helperRequests[1].toolResults).toEqual([expect.stringMatching(/withdrawn.*agent that called you/)]);
    });

    test('is not withdrawn in a sub-agent in the background', async () => {
      const run = await asked([calls(['helperTask', { input: 'Help.' }])], { helper: [ask()] });
      await run.steer('How is it going?');
      expect((await run.status()).questions).toMatchObject([{ tool: 'askUser' }]);
      await run.abort();
    });

    test('is not asked if a steer came while the model wrote it', async () => {
      const run = await world.start([(_, { gateAt }) => ({ ...ask(), hold: gateAt('model').wait() })]);
      await run.gateAt('model').reached;
      await run.steer('Never mind.');
      run.gateAt('model').open();
      expect(ofType((await finish(run)).events, 'question_asked')).toEqual([]);
      expect(run.requests[1].lastUser).toBe('Never mind.');
    });

    test('an answer has to pass the input guardrails', async () => {
      const run = await asked([ask()], { agent: 'guarded' });
      await run.answer('q1', 'FORBIDDEN');
      expect(await resultsOf(run)).toEqual([expect.stringContaining('withheld')]);
      expect((await run.result()).warnings).toMatchObject([{ code: 'guardrail_tripped' }]);
      expect(JSON.stringify(await world.reins.thread(run.id).messages())).not.toContain('FORBIDDEN');
    });
  });
});

// With no worker up, the order of the commits is the test's to choose.
describe.each(storeKindsOfPass)('with no worker, on %s', (kind) => {
  test('an answer is checked, and counts if it is before the abort and the expiry', async () => {
    const world = await startScriptedWorld({ kind, variants: { expiring: { approvalTimeout: '1h' } } });
    const runs = await Promise.all([1, 2, 3, 4].map(() => world.start([calls('locate')], { agent: 'expiring' })));
    const [answerFirst, abortFirst, inTime, tooLate] = runs;
    for (const run of runs) await untilAsked(run, 'q1');
    await world.workers[0].shutdown();
    const expire = ({ id }) =>
      world.store.transaction(({ db }) =>
        db.updateTable('questions').set({ expiresAt: Date.now() }).where('rootId', '=', id).execute(),
      );

    await expect(answerFirst.answer('q1', {})).rejects.toMatchObject({ code: 'invalid_input' });
    await answerFirst.answer('q1', PLACE);
    await answerFirst.abort();
    await abortFirst.abort();
    await expect(abortFirst.answer('q1', PLACE)).rejects.toMatchObject(refusal('question_closed', 'cancelled'));
    await inTime.answer('q1', PLACE);
    await Promise.all([expire(inTime), expire(tooLate)]);
    await expect(tooLate.answer('q1', PLACE)).rejects.toMatchObject(refusal('question_closed', 'expired'));

    await world.startWorker();
    const ends = await Promise.all(runs.map(async (run) => ofType(await eventsOf(run), 'tool_end')));
    expect(ends).toMatchObject([
      [{ outcome: 'ok', output: { value: PLACE } }],
      [{ outcome: 'cancelled' }],
      [{ outcome: 'ok', output: { value: PLACE } }],
      [{ outcome: 'error', output: { value: 'Nobody answered in time.' } }],
    ]);
    expect(runs.map(({ requests }) => requests.length)).toEqual([1, 1, 2, 2]);
  });
});
