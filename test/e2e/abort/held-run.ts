import { randomUUID } from 'node:crypto';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { askUser, sleep } from '../../../src/agent/tools/index.js';
import { defineAgent, defineTool, RetryableError } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { modelAt } from '../../support/model-at.js';
import { eventOf, eventsOf, expectWellFormed, startWorld } from '../../support/world.js';

// One set of agents serves every test of stopping. Each piece of their code passes a named point of its held run,
// which logs it and, if the test says so, holds it there or replaces it.

const heldRuns = new Map();
const pass = (point, ctx, ...args) => heldRuns.get(ctx.context.heldRun).pass(point, ctx, ...args);
const inputSchema = z.object({});
const INPUTS = {
  ...{ child: { input: 'Help.' }, childTask: { input: 'Help.' } },
  ...{ askUser: { question: 'Which?' }, sleep: { seconds: 3600 } },
};

function agentsAt(url) {
  const plain = (point, options) => defineTool({ inputSchema, execute: (_, ctx) => pass(point, ctx), ...options });
  const job = {
    start: async (_, ctx) => (await pass('submit', ctx)) ?? { job: 1 },
    cancel: (handle, ctx) => pass('cancel', ctx, handle),
  };
  const poll = async (_, ctx) => (await pass('poll', ctx)) ?? { done: false };
  const hook = (name) => (event, ctx) => pass(name, ctx, event);
  const shared = {
    model: ({ heldRun }) => modelAt(url, heldRun),
    cleanups: { drop: (data, ctx) => pass(`drop ${data}`, ctx) },
  };
  const per = ({ heldRun }) => heldRun;
  const batch = defineAgent({
    ...shared,
    name: 'batch',
    deferred: {
      async submit({ model }) {
        const handle = { context: { heldRun: model.modelId } };
        await pass('submit', handle);
        return handle;
      },
      poll: async (handle, { abortSignal }) => (await pass('poll', { ...handle, abortSignal })) ?? { state: 'pending' },
      cancel: (handle, { abortSignal }) => pass('cancel', { ...handle, abortSignal }, handle),
    },
  });
  const main = defineAgent({
    ...shared,
    name: 'main',
    handoffs: [batch],
    compaction: { keepTokens: 1 },
    tools: () => ({
      ...Object.fromEntries(
        ['default', 'inline'].flatMap((mode) => {
          const inline = mode === 'inline';
          const busy = async (_, ctx) => {
            await pass('busy', ctx);
            throw new RetryableError('Busy.');
          };
          return [
            [`look_${mode}`, plain('look', { inline })],
            [`work_${mode}`, plain('work', { inline })],
            [`pay_${mode}`, plain('pay', { inline, needsApproval: true })],
            [`busy_${mode}`, defineTool({ inputSchema, inline, idempotent: true, execute: busy })],
          ];
        }),
      ),
      single: plain('work', { concurrency: { limit: 1, per } }),
      doubtful: defineTool({ inputSchema, onUnknown: 'ask', timeout: 1, execute: () => never }),
      polledJob: defineTool({ inputSchema, job: { ...job, poll } }),
      outsideJob: defineTool({ inputSchema, job }),
      child: main.asTool(),
      ...{ askUser: askUser(), sleep: sleep(), question: defineTool({ inputSchema }) },
      task: plain('work', { background: true }),
      jobTask: defineTool({ inputSchema, background: true, job }),
      childTask: main.asTool({ background: true }),
    }),
    hooks: {
      async beforeRun(event, ctx) {
        if (!event.resumed) await ctx.onCleanup('drop', 'sandbox');
        await pass('beforeRun', ctx, event);
      },
      ...Object.fromEntries(
        ['prepareStep', 'beforeTool', 'afterTool', 'beforeCompaction', 'beforeNavigation', 'beforeRunEnd'].map(
          (name) => [name, hook(name)],
        ),
      ),
    },
  });
  const inOrder = defineAgent({ ...main.spec, name: 'inOrder', toolExecution: 'sequential' });
  const stopWhen = async () => {
    await [...heldRuns.values()].at(-1).pass('stopWhen', {});
    return false;
  };
  const variants = [
    { name: 'pausing', stopWhen },
    { name: 'patient', pauseOn: ['provider_auth'] },
    { name: 'single', concurrency: { limit: 1, per } },
    { name: 'metered', rateLimit: { requests: 1, window: '1h', per } },
  ];
  return [main, inOrder, ...variants.map((variant) => defineAgent({ ...main.spec, ...variant }))];
}

/** Nothing but the store can carry a stop in time, and a run that waits for a retry or a poll goes on waiting. */
const STANDSTILL = {
  heartbeatTimeout: '1h',
  retryDelay: '1h',
  maxRetryDelay: '1h',
  jobPollInterval: '1h',
  maxJobPollInterval: '1h',
};

/** A world for held runs. `worker` has the options of its first worker, and with `false` there is none yet. */
export async function startStoppingWorld({ worker = {}, timing, ...options } = {}) {
  const respond = (request) => heldRuns.get(request.model).respond(request);
  const world = await startWorld({ ...options, respond, timing: { ...STANDSTILL, ...timing } });
  const startWorker = (more) => world.startWorker({ agents: agentsAt(world.server.url), ...more });
  if (worker) await startWorker(worker);
  return { ...world, startWorker };
}

export const never = new Promise(() => {});

export function createHeldRun(world, mode = 'default') {
  const id = randomUUID();
  const behaviours = new Map();
  const gates = new Map();
  const heldRun = {
    id,
    world,
    thread: world.reins.thread(id),
    /** The points that have been passed, in order. */
    log: [],
    requests: [],
    /** What the model says next. After these it says "Done.". */
    replies: [],

    count: (point) => heldRun.log.filter((passed) => passed === point).length,
    /** A reply that calls tools, in the held run's mode where they have one. */
    calls: (...names) => ({
      calls: names.map((name) => ({
        name: /^(look|work|pay|busy)$/.test(name) ? `${name}_${mode}` : name,
        input: INPUTS[name] ?? {},
      })),
    }),
    on: (point, behaviour) => void behaviours.set(point, behaviour),
    /** Holds a point until it is opened, after which it gives `result`. With `heeds`, its abort signal ends it too. */
    hold(point, { heeds = false, result, when = () => true } = {}) {
      const held = gate();
      gates.set(held, point);
      heldRun.on(point, async (ctx, event) => {
        if (!when(event)) return undefined;
        held.ctx = ctx;
        await held.wait(heeds ? ctx.abortSignal : undefined);
        return result;
      });
      return held;
    },
    /** Makes every point ordinary again, and opens the gates of all but these. */
    release(except = []) {
      behaviours.clear();
      for (const [held, point] of gates) if (!except.includes(point)) held.open();
    },
    async pass(point, ...args) {
      heldRun.log.push(point);
      return behaviours.get(point)?.(...args);
    },
    respond(request) {
      heldRun.log.push('request');
      heldRun.requests.push(request);
      const reply = heldRun.replies.shift() ?? 'Done.';
      return typeof reply === 'function' ? reply(request) : reply;
    },
    start(replies = [], options = {}) {
      heldRun.replies.push(...replies);
      const request = { agent: 'main', input: 'Refund order 7. '.repeat(50), thread: id, context: { heldRun: id } };
      return world.reins.start({ ...request, locks: [id], ...options });
    },
  };
  heldRuns.set(id, heldRun);
  onTestFinished(() => heldRun.release());
  return heldRun;
}

export const STOPS = {
  'the signal': (world, run) => world.workflow(run).signal('abort', 'Enough.'),
  'a cancel request': (world, run) => world.workflow(run).cancel(),
  'run.abort()': (_world, run) => run.abort('Enough.'),
};

/** Resolves when the run's own abort marker has committed. */
export const marked = (run) => eventOf(run, (event) => event.type === 'abort' && event.runId === run.id);

/** The result and the well-formed events of a run's tree. */
export async function ended(run) {
  const result = await run.result();
  const events = await eventsOf(run, { children: true });
  expectWellFormed(events);
  const ofType = (type) => events.filter((event) => event.type === type);
  return { result, events, ofType };
}

/** How a run's workflow closes, in Temporal's words. */
export async function closedAs(world, run) {
  const workflow = world.workflow(run);
  await workflow.result().catch(() => {});
  return (await workflow.describe()).status.name;
}
