// `npx tsx examples/chat/start.ts`: a Temporal server, a worker and the page, in one process that keeps nothing.
import { once } from 'node:events';
import { serve } from '@hono/node-server';
import { DefaultLogger, Runtime } from '@temporalio/worker';
import { createTestEnvironment } from 'agent-reins/testing';
import { modelFromEnv } from '../model.js';
import { offlineModel, support } from './agents.js';
import { createApp } from './app.js';

Runtime.install({ logger: new DefaultLogger('ERROR'), shutdownSignals: [] });

const env = await createTestEnvironment({ agents: [support(modelFromEnv() ?? offlineModel)] });
try {
  const { fetch } = await createApp(env.reins);
  const server = serve({ fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
    console.log(`Open http://127.0.0.1:${port}`),
  );
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM'), once(server, 'close')]);
  server.close();
} finally {
  await env.close();
}
