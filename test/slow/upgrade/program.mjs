// A team's program, as it was written for the first release. Both that release and today's code run this very file.
import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { defineAgent, defineTool } from 'agent-reins';
import { connect } from 'agent-reins/client';
import { createWorker } from 'agent-reins/worker';
import { z } from 'zod';

/** Each effect is a line in the folder's `effects`. Polled jobs are done once the folder has a file `done`. */
function agentsOf({ release, folder, modelUrl }) {
  const model = createOpenAICompatible({ name: 'test', baseURL: modelUrl, includeUsage: true }).chatModel('test');
  const did = (what, { runId, jobToken }) => {
    appendFileSync(join(folder, 'effects'), `${JSON.stringify({ release, what, runId, jobToken })}\n`);
    return what;
  };
  const isDone = () => existsSync(join(folder, 'done'));
  const tool = (options) => defineTool({ inputSchema: z.object({}), ...options });
  const job = (what, more) =>
    tool({ job: { start: (_, ctx) => did(what, ctx), cancel: (_, ctx) => did('cancelled', ctx), ...more } });
  const pay = tool({ needsApproval: true, execute: (_, ctx) => did('paid', ctx) });
  const tools = {
    pay,
    note: tool({ execute: (_, ctx) => did('noted', ctx) }),
    rent: tool({ execute: (_, ctx) => ctx.onCleanup('giveBack', 'm1').then(() => did('rented', ctx)) }),
    login: tool({ execute: (_, ctx) => ctx.once('login', () => did('logged in', ctx)) }),
    render: job('rendering'),
    build: job('building', { poll: () => (isDone() ? { done: true, result: 'built' } : { done: false }) }),
    ask: defineAgent({ name: 'helper', model, tools: { pay } }).asTool(),
  };
  const response = {
    content: [{ type: 'text', text: 'Later.' }],
    calls: [],
    text: 'Later.',
    finishReason: 'stop',
    usage: {},
  };
  const deferred = {
    submit: () => did('submitted', {}),
    poll: () => (isDone() ? { state: 'done', response } : { state: 'pending' }),
    cancel: () => did('cancelled', {}),
  };
  return [
    defineAgent({ name: 'clerk', model, tools, cleanups: { giveBack: (_, ctx) => void did('gave back', ctx) } }),
    defineAgent({ name: 'batch', model, deferred }),
    defineAgent({
      ...{ name: 'careful', model, tools, toolExecution: 'sequential' },
      hooks: { beforeTool: ({ tool }, ctx) => void did(`vetted ${tool}`, ctx) },
    }),
  ];
}

/** What the test can have a release do. Arguments and results are JSON, so that it can be in another process. */
export function createProgram({ options, ...setup }) {
  let reins = null;
  let worker = null;
  return {
    async connect(more) {
      await reins?.close();
      reins = await connect({ ...options, ...more });
    },
    async startWorker(more) {
      const timing = { jobPollInterval: 50, maxJobPollInterval: 500, shutdownGrace: '10s' };
      worker = await createWorker({ ...options, agents: agentsOf(setup), timing, sweepInterval: false, ...more });
      // A failure is thrown by `shutdown()`.
      worker.run().catch(() => {});
    },
    stopWorker: async () => worker?.shutdown(),
    start: async (request) => (await reins.start({ agent: 'clerk', ...request })).id,
    run: (id, method, ...args) => reins.run(id)[method](...args),
    completeJob: (token, result) => reins.jobs.complete(token, result),
    messages: (thread) => reins.thread(thread).messages(),
    deleteThread: (thread) => reins.thread(thread).delete(),
    list: async () => (await reins.runs.list()).items,
    holder: async (name) => (await reins.resource(name).status()).holder ?? null,
    async events(id) {
      const events = [];
      for await (const event of reins.run(id).events({ children: true })) events.push(event);
      return events;
    },
    close: () => Promise.all([worker?.shutdown(), reins?.close()]),
  };
}
