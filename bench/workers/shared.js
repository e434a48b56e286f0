// This file has no imports, because workers on two versions of the Temporal SDK load it.

export const config = JSON.parse(process.argv[2]);

export const fetchPage = async ({ bytes }) => 'All work and no play. '.repeat(Math.ceil(bytes / 22)).slice(0, bytes);

/** Runs a worker, and answers each message from the benchmark with its memory and `stats()`. */
export async function serve(worker, stats = () => ({})) {
  process.on('disconnect', () => process.exit());
  process.on('message', () => {
    globalThis.gc();
    process.send({ ...process.memoryUsage(), ...stats() });
  });
  const running = worker.run();
  process.send('ready');
  await running;
  process.exit();
}
