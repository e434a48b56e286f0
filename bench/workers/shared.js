// This file has no imports, because workers on two versions of the Temporal SDK load it.

export const config = JSON.parse(process.argv[2] ?? '{}');

export const fetchPage = async ({ bytes }) => 'All work and no play. '.repeat(Math.ceil(bytes / 22)).slice(0, bytes);

/** Tells the benchmark that this process is ready, and answers what it asks. A handler that throws ends the process. */
export function answer(handlers) {
  process.on('disconnect', () => process.exit());
  process.on('message', async ({ id, name, args }) => process.send({ id, value: await handlers[name](...args) }));
  process.send({ id: 'ready' });
}

/** Runs a worker, and answers the benchmark with its memory, `stats()` and the times of its event loop. */
export async function serve(worker, stats = () => ({})) {
  const running = worker.run();
  answer({
    stats() {
      globalThis.gc();
      return { ...process.memoryUsage(), ...stats() };
    },
    eventLoop: () => performance.eventLoopUtilization(),
  });
  await running;
  process.exit();
}
