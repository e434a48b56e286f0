import { DefaultLogger, Runtime } from '@temporalio/worker';
import { createWorker } from '../src/worker/index.js';
import { agentsOf } from './agents.js';

const { modelUrl, vendor, logFile, version, ...options } = JSON.parse(process.argv[2]);
Runtime.install({ logger: new DefaultLogger('WARN') });
process.on('disconnect', () => process.exit(1)).channel.unref();

const worker = await createWorker({
  ...options,
  agents: agentsOf({ modelUrl, vendor, logFile, version }),
  temporal: { maxConcurrentActivityTaskExecutions: 30 },
  sweepInterval: '3s',
  rolloverEvents: 60,
  timing: {
    heartbeatTimeout: '3s',
    abortGrace: '3s',
    shutdownGrace: '1s',
    retryDelay: 50,
    jobPollInterval: 100,
    maxJobPollInterval: '1s',
    lockCheckInterval: '1s',
  },
});
const running = worker.run();
process.send('ready');
await running;
