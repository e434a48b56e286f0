import { once } from 'node:events';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { defineAgent, defineTool } from 'agent-reins';
import { createWorker, ReinsPlugin } from 'agent-reins/worker';
import { z } from 'zod';
import { config, fetchPage, serve } from './shared.js';

const { modelUrl, streamUrl, activitiesOnly, countQueries, limited, ...options } = config;
Runtime.install({ logger: new DefaultLogger('ERROR') });

const modelAt = (baseURL) => createOpenAICompatible({ name: 'test', baseURL, includeUsage: true }).chatModel('test');
const model = modelAt(modelUrl);
const agent = (name, tool, more) =>
  defineAgent({
    name,
    model,
    instructions: 'You read pages.',
    maxTurns: 100_000,
    tools: {
      fetchPage: defineTool({
        description: 'Fetch a page.',
        inputSchema: z.object({ bytes: z.number() }),
        execute: fetchPage,
        ...tool,
      }),
    },
    ...more,
  });
options.agents = [
  agent('default'),
  agent('inline', { inline: true }),
  agent('patient', { inline: true, execute: (_, { abortSignal }) => once(abortSignal, 'abort') }),
  agent('gated', { needsApproval: true }),
  agent('long', { inline: true }, { contextWindow: 16_000 }),
];
if (limited) {
  const { rateLimit, concurrency } = limited;
  options.agents.push(agent('rated', {}, { rateLimit }), agent('placed', {}, { concurrency }));
}
if (streamUrl) {
  const writer = defineAgent({ name: 'writer', model: modelAt(streamUrl), instructions: 'You write.' });
  options.agents.push(writer, agent('editor', {}, { tools: { write: writer.asTool({ description: 'Write.' }) } }));
}

let queries = 0;
if (countQueries) {
  const { default: pg } = await import('pg');
  const { query } = pg.Client.prototype;
  pg.Client.prototype.query = function (...args) {
    queries++;
    return query.apply(this, args);
  };
}

if (activitiesOnly) {
  const connection = await NativeConnection.connect({ address: options.address });
  const { taskQueue, temporal } = options;
  await serve(await Worker.create({ ...temporal, connection, taskQueue, plugins: [new ReinsPlugin(options)] }));
} else {
  const worker = await createWorker(options);
  await serve(worker, () => ({ queries, slots: worker.temporal.getStatus().numInFlightActivities }));
}
