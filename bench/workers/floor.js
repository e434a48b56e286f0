import { fileURLToPath } from 'node:url';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { config, serve } from './shared.js';

Runtime.install({ logger: new DefaultLogger('ERROR') });
const worker = await Worker.create({
  connection: await NativeConnection.connect({ address: config.address }),
  taskQueue: config.taskQueue,
  workflowsPath: fileURLToPath(new URL('./floor-workflows.js', import.meta.url)),
  activities: { nothing: async () => {} },
});
await serve(worker);
