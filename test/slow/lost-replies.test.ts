import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, inject, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool, RetryableError } from '../../src/index.js';
import { done } from '../fixtures/job-agents.js';
import { startPostgresProxy } from '../support/postgres-proxy.js';
import { freshStore } from '../support/stores.js';
import { eventOf, eventsOf, expectWellFormed, startWorld } from '../support/world.js';

const inputSchema = z.object({});

/** Agents that add to `effects` whatever they do to the outside world. */
function agentsOf({ server, reins }, effects) {
  const model = server.model();
  const effect = (name, result) => () => {
    effects.push(name);
    return result;
  };
  const cancel = effect('cancel');
  const helper = defineAgent({ name: 'helper', model });
  const tools = {
    pay: defineTool({ inputSchema, execute: effect('pay', 'paid') }),
    note: defineTool({ inputSchema, inline: true, execute: effect('note', 'noted') }),
    refund: defineTool({ inputSchema, needsApproval: true, execute: effect('refund', 'refunded') }),
    build: defineTool({
      inputSchema,
      job: { start: effect('build', 7), poll: () => ({ done: true, result: 'built' }), cancel },
    }),
    boot: defineTool({ inputSchema, execute: (_, ctx) => ctx.progress('booting').then(effect('boot', 'booted')) }),
    ask: helper.asTool(),
    locate: defineTool({ inputSchema }),
    transfer: defineTool({
      ...{ inputSchema, idempotent: true, reconcile: effect('reconcile', { done: true, result: 'found' }) },
      execute: () => Promise.reject(effect('transfer', new RetryableError('No reply.'))()),
    }),
    audit: defineTool({
      inputSchema,
      background: true,
      // It waits for the run to wait, so that the events have one order.
      async execute(_, { runId }) {
        while (!(await reins.run(runId).status()).waitingFor) await sleep(20);
        return effect('audit', 'audited')();
      },
    }),
    rent: defineTool({
      inputSchema,
      async execute(_, ctx) {
        const machine = await ctx.once('machine', effect('rent', 'm1'));
        await ctx.onCleanup('giveBack', machine);
        return machine;
      },
    }),
  };
  return [
    defineAgent({ name: 'clerk', model, tools, cleanups: { giveBack: effect('giveBack') } }),
    defineAgent({
      name: 'batch',
      model,
      deferred: {
        submit: effect('submit', 7),
        poll: () => done('Later.', { inputTokens: 10, outputTokens: 1 }),
        cancel,
      },
    }),
  ];
}

/** Calls the tool that the input names, and then repeats its result. */
function respond({ lastUser, toolResults, tools }) {
  const usage = { input: 10, output: 1 };
  if (toolResults.length > 0) return { text: toolResults[0], usage };
  if (!tools.includes(lastUser)) return { text: 'Helped.', usage };
  return { text: 'One moment.', calls: [{ name: lastUser, input: { input: 'Help.' }, id: 'call_1' }], usage };
}

/** All that a run did and left, without its ids and times. */
async function outcomeOf({ reins, workflow }, run) {
  const { status, text, turns, usage, warnings, thread } = await run.result({ signal: AbortSignal.timeout(30_000) });
  await workflow(run).result();
  const events = await eventsOf(run, { children: true });
  expectWellFormed(events);
  return {
    result: { status, text, turns, usage, warnings },
    events: events.map(({ type, text, outcome }) => [type, text ?? outcome].join(' ').trim()),
    messages: await reins.thread(thread).messages(),
  };
}

/** A test that plays a run undisturbed, and then once for each of its worker's commits, losing the reply to that one. */
const losingEachReply =
  ({ agent = 'clerk', input, act, text, did }) =>
  async ({ expect, onTestFinished }) => {
    const effects = [];
    const store = await freshStore('postgres');
    const proxy = await startPostgresProxy(store);
    onTestFinished(() => proxy.close());
    const world = await startWorld({
      store,
      onTestFinished,
      respond: (request) => effects.push('request') && respond(request),
    });
    await world.startWorker({ store: proxy.url, agents: agentsOf(world, effects) });

    const play = async (lostReply) => {
      proxy.loseReply(lostReply);
      const run = await world.reins.start({ agent, input, locks: [randomUUID()] });
      if (act) await eventOf(run, ({ approval, question }) => approval ?? question).then(() => act(run, world));
      return { ...(await outcomeOf(world, run)), effects: effects.splice(0).join(' ') };
    };
    const undisturbed = await play(0);
    expect(undisturbed).toMatchObject({ result: { status: 'completed', text, warnings: [] }, effects: did });
    let nth = 0;
    do {
      expect(await play(++nth), `with the reply to commit ${nth} lost`).toEqual(undisturbed);
    } while (proxy.hasLost);
    expect(nth).toBeGreaterThan(4);
  };

// Each test is a dozen runs or more, and they share one thread.
const LONG = { timeout: 300_000 };

describe.skipIf(!inject('postgresUrl')).concurrent('whichever commit loses its reply, a run is the same', LONG, () => {
  const refund = { input: 'refund', text: 'refunded', did: 'request refund request' };
  for (const [what, scenario] of Object.entries({
    'a memo and a cleanup': { input: 'rent', text: 'm1', did: 'request rent request giveBack' },
    'a tool': { input: 'pay', text: 'paid', did: 'request pay request' },
    'an inline tool': { input: 'note', text: 'noted', did: 'request note request' },
    'an approval': { ...refund, act: (run) => run.approve('a1') },
    'an approval by signal': { ...refund, act: (run, world) => world.workflow(run).signal('approve', 'a1') },
    'a question': { input: 'locate', text: 'Oslo', did: 'request request', act: (run) => run.answer('q1', 'Oslo') },
    'a background task': { input: 'audit', text: 'Helped.', did: 'request request audit request' },
    'a call that is reconciled': { input: 'transfer', text: 'found', did: 'request transfer reconcile request' },
    'a pause': {
      ...refund,
      async act(run, world) {
        await world.workflow(run).signal('pause');
        await world.workflow(run).signal('approve', 'a1');
        while (!(await run.status()).waitingFor?.length) await sleep(20);
        await world.workflow(run).signal('resume');
      },
    },
    'a job tool': { input: 'build', text: 'built', did: 'request build request' },
    'a sub-agent': { input: 'ask', text: 'Helped.', did: 'request request request' },
  })) {
    test(`with ${what}`, losingEachReply(scenario));
  }

  test('with a deferred request', losingEachReply({ agent: 'batch', input: 'Hello', text: 'Later.', did: 'submit' }));
  test("with a tool's progress", losingEachReply({ input: 'boot', text: 'booted', did: 'request boot request' }));
});
