import { randomUUID } from 'node:crypto';
import { tool } from 'ai';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { askUser, readResult, sleep } from '../../../src/agent/tools/index.js';
import { defineAgent, defineTool } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { modelAt, textOf } from '../../support/model-server.js';
import { startWorld } from '../../support/world.js';

/** A reply that calls tools. Each is a name, or a name and its arguments. */
export const calls = (...each) => ({
  calls: each.map((it) => ({ name: [it].flat()[0], input: [it].flat()[1] ?? {} })),
});

export const untilAsked = (run, ...ids) =>
  expect.poll(async () => (await run.status()).questions.map(({ id }) => id)).toEqual(ids);

export const untilWaitingFor = (run, ...what) => expect.poll(async () => (await run.status()).waitingFor).toEqual(what);

const TASK_RESULT = /Background task (\w+) \(\w+\) has ended: (\w+)\..*?<task-result>\n(.*?)\n<\/task-result>/gs;

/** The tasks' results in a request, each as `<id> <outcome>: <output>`. */
export const taskResultsIn = ({ messages }) =>
  [...messages.map(textOf).join('\n').matchAll(TASK_RESULT)].map(
    ([, id, outcome, output]) => `${id} ${outcome}: ${output}`,
  );

function toolsOf(scriptOf) {
  const inputSchema = z.object({ name: z.string().default('work'), size: z.number().default(0) });
  /** Logs its name, and waits at the gate of that name. */
  const work = (options, heeds = true) =>
    defineTool({
      inputSchema,
      ...options,
      async execute({ name, size }, ctx) {
        const { log, gateAt } = scriptOf(ctx);
        log.push(name);
        ctx.abortSignal.addEventListener('abort', () => log.push(`${name} told`));
        await gateAt(name).wait(heeds ? ctx.abortSignal : undefined);
        if (name === 'broken') throw new Error('It broke.');
        return `${name} done`.padEnd(size, '.');
      },
    });
  const job = {
    start: (_, ctx) => void scriptOf(ctx).tokens.push(ctx.jobToken),
    cancel: (_, ctx) => void scriptOf(ctx).log.push('job cancelled'),
  };
  const place = z.object({ city: z.string(), floor: z.int().min(0) });
  return {
    ...{ askUser: askUser(), sleep: sleep(), nap: sleep({ max: '1m' }), readResult: readResult() },
    locate: defineTool({ inputSchema, outputSchema: place }),
    anything: defineTool({ inputSchema }),
    hurried: defineTool({ inputSchema, timeout: 500 }),
    even: defineTool({ inputSchema, outputSchema: z.int().refine((it) => it % 2 === 0, 'must be even') }),
    sdkTool: tool({ inputSchema, outputSchema: z.string() }),
    gatedQuestion: defineTool({ inputSchema, needsApproval: true }),
    echo: defineTool({ inputSchema: z.object({ text: z.string().default('echo') }), execute: ({ text }) => text }),
    lines: defineTool({
      inputSchema,
      execute: ({ name, size }) => Array.from({ length: size }, (_, line) => `${name} 😀 ${line}`).join('\n'),
    }),
    work: work(),
    task: work({ background: true }),
    stubbornTask: work({ background: true }, false),
    gatedTask: work({ background: true, needsApproval: true }),
    singleTask: work({ background: true, concurrency: { limit: 1, per: ({ script }) => script } }),
    jobTask: defineTool({ inputSchema, background: true, job }),
    fileTask: defineTool({
      inputSchema,
      background: true,
      execute: ({ name, size }) => name.padEnd(size, '.'),
      toModelOutput: ({ output }) => ({
        type: 'content',
        value: [
          {
            type: 'file-data',
            mediaType: 'text/plain',
            filename: '</task-result>.txt',
            data: Buffer.from(output).toString('base64'),
          },
          { type: 'file-data', mediaType: 'image/png', data: 'iVBORw0KGgo=' },
        ],
      }),
    }),
    questionTask: defineTool({ inputSchema, background: true }),
  };
}

/**
 * A world whose agents `lead` and `helper` have a tool for every kind of wait. Each run follows a script of its own, so
 * tests can share the world. `variants` are more agents, each given by how it differs from `lead`, or by a function of `{ scriptOf, helper }` that says so.
 */
export async function startScriptedWorld({ variants = {}, moreTools = () => ({}), ...options } = {}) {
  const scripts = new Map();
  const scriptOf = (ctx) => scripts.get(ctx.context.script);
  const respond = (request) => scripts.get(request.model).respond(request);
  const world = await startWorld({ ...options, respond });

  const note = (what) => (about, ctx) => void scriptOf(ctx).notified.push(`${what} ${about.id} ${about.status}`);
  const shared = {
    model: ({ script }) => modelAt(world.server.url, script),
    maxTurns: 100,
    cleanups: { drop: (_, ctx) => void scriptOf(ctx).log.push('cleanup') },
  };
  const tools = { ...toolsOf(scriptOf), ...moreTools(scriptOf) };
  const helper = defineAgent({ ...shared, name: 'helper', instructions: 'helper', tools });
  const lead = {
    ...shared,
    instructions: 'lead',
    tools: { ...tools, helper: helper.asTool(), helperTask: helper.asTool({ background: true }) },
  };
  const notifying = { hooks: { onQuestionAsked: note('asked'), onQuestionClosed: note('closed') } };
  const tidy = { hooks: { beforeRun: (_, ctx) => ctx.onCleanup('drop') } };
  const agents = Object.entries({ lead: {}, notifying, tidy, ...variants }).map(([name, more]) =>
    defineAgent({ ...lead, name, ...(typeof more === 'function' ? more({ scriptOf, helper }) : more) }),
  );
  const startWorker = (more) => world.startWorker({ agents, ...more });
  await startWorker();

  /** `replies` are the lead's, and `helper` has its sub-agents'. After them the model says "Done.". */
  async function start(replies, { helper: helpers = [], reins = world.reins, ...request } = {}) {
    const gates = new Map();
    const script = {
      ...{ log: [], notified: [], tokens: [], requests: [], helperRequests: [] },
      gateAt: (name) => gates.get(name) ?? gates.set(name, gate()).get(name),
      respond(asked) {
        if (asked.system.startsWith('You summarise')) return 'So far.';
        const [left, seen] = asked.system === 'helper' ? [helpers, script.helperRequests] : [replies, script.requests];
        const reply = left[seen.push(asked) - 1] ?? 'Done.';
        return typeof reply === 'function' ? reply(asked, script) : reply;
      },
    };
    const id = randomUUID();
    scripts.set(id, script);
    onTestFinished(() => {
      for (const held of gates.values()) held.open();
    });
    return Object.assign(
      await reins.start({ agent: 'lead', input: 'Go.', context: { script: id }, ...request }),
      script,
    );
  }
  return { ...world, start, startWorker };
}
