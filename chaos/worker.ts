import { DefaultLogger, Runtime } from '@temporalio/worker';
import { createWorker } from '../src/worker/index.js';
import { agentsOf } from './agents.js';

const { modelUrl, vendor, logFile, version, ...options } = JSON.parse(process.argv[2]);
Runtime.install({ logger: new DefaultLogger('WARN') });
process.on('disconnect', () => process.exit(1)).channel.unref();

const worker = await createWorker({
  ...options,
  agents: agentsOf({ modelUrl, vendor, logFile, version }),
  // Temporal allows workflow code 5 s by the clock. A freeze in the middle of it uses them up, and Node then exits
  // ("async hook stack has become corrupted"). With more time, every crash is a finding.
  temporal: { maxConcurrentActivityTaskExecutions: 30, isolateExecutionTimeout: '1m' },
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
