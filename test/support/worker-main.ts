import { gate } from '../../src/testing/gate.js';
import { createWorker } from '../../src/worker/index.js';
import { modelAt } from './model-at.js';

/** The program of a process that `startWorkerProcess` starts. */
export async function runWorker(agentsOf) {
  const { data, options } = JSON.parse(process.argv[2]);
  const gates = new Map();
  const gateOf = (name) => gates.get(name) ?? gates.set(name, gate()).get(name);
  const report = (name, value) => new Promise((sent) => process.send({ name, value }, sent));
  const held = async (name, signal) => {
    await report(name);
    await gateOf(name).wait(signal);
  };
  process.on('message', (name) => gateOf(name).open());
  process.on('disconnect', () => process.exit(1));
  // The channel must not be what keeps a worker alive that should have exited.
  process.channel.unref();

  const agents = await agentsOf({ model: modelAt(data.modelUrl), report, held, ...data });
  const worker = await createWorker({ ...options, agents });
  const running = worker.run();
  await report('ready');
  await running;
}
