import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { atLeast, atMost, figure } from '../stats.js';

const STORES = ['sqlite', 'postgres'];

/** A provider whose streams the benchmark writes by hand. It emits each as its prompt. */
async function startStreams() {
  const streams = new EventEmitter().setMaxListeners(0);
  const server = createServer({ noDelay: true }, async (request, response) => {
    const { messages } = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const send = (delta, finish_reason) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    send({ role: 'assistant' });
    streams.emit(messages.at(-1).content, {
      closed: once(response, 'close').then(() => performance.now()),
      say: (content) => send({ content }),
      end: () => send({}, 'stop') | response.end('data: [DONE]\n\n'),
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  let count = 0;
  return {
    modelUrl: `http://127.0.0.1:${server.address().port}/v1`,
    close: () => server.close().closeAllConnections(),
    async open(reins) {
      const input = `stream ${count++}`;
      const [[stream], run] = await Promise.all([once(streams, input), reins.start({ agent: 'default', input })]);
      return { stream, run };
    },
  };
}

export async function abortLatency(rig, { rounds = 40 }) {
  const { modelUrl, open, close } = await startStreams();

  /** One worker has the workflows and another the streams. */
  async function measure(name, kind, { streamer = {}, spreadMs = 50, together = false }) {
    const { worker, store, reins } = await rig.startReins(kind, {
      modelUrl,
      temporal: { enableNonLocalActivities: false },
    });
    const other = await rig.startWorker('reins', {
      modelUrl,
      store,
      taskQueue: worker.taskQueue,
      activitiesOnly: true,
      ...streamer,
    });
    const sample = async (index) => {
      const { stream, run } = await open(reins);
      // Aborts are spread evenly over the period of whatever carries them.
      await sleep(50 + (spreadMs * index) / rounds);
      const began = performance.now();
      await rig.temporal.workflow.getHandle(run.id).signal('abort');
      const ms = (await stream.closed) - began;
      await run.result();
      return ms;
    };
    const samples = [];
    for (let index = 0; index < 5 && !together; index++) await sample(0);
    for (let index = 0; index < rounds; index++) samples.push(together ? sample(index) : await sample(index));
    const measured = figure(name, 'ms', await Promise.all(samples), 0.95);
    await Promise.all([worker.stop(), other.stop()]);
    return measured;
  }

  const fast = [];
  for (const kind of STORES) fast.push(await measure(`On ${kind}`, kind, {}));
  const deaf = { listen: false, pollInterval: '1h' };
  const own = await measure("By heartbeat alone, at Reins's pace", 'sqlite', {
    streamer: deaf,
    spreadMs: 2500,
    together: true,
  });
  const stock = await measure("By heartbeat alone, at the SDK's pace", 'sqlite', {
    streamer: { ...deaf, temporal: { maxHeartbeatThrottleInterval: '60s' } },
    spreadMs: 8000,
    together: true,
  });
  close();
  const slowest = Math.max(...fast.map(({ value }) => value));
  return {
    title: 'Abort signal to closed provider socket, on another worker (p95)',
    figures: [...fast, own, stock],
    checks: [
      atMost('Slower store, ms', slowest, 250),
      atLeast("Heartbeat at Reins's pace ÷ slower store", own.value / slowest, 30),
    ],
  };
}

export async function tokenLatency(rig, { rounds = 500 }) {
  const { modelUrl, open, close } = await startStreams();
  const figures = [];
  for (const kind of STORES) {
    const { reins } = await rig.startReins(kind, { modelUrl });
    const { stream, run } = await open(reins);
    const samples = [];
    const read = async () => {
      for await (const event of run.events()) {
        if (event.type !== 'text_delta') continue;
        for (const sentAt of event.text.trim().split(' ')) samples.push(performance.now() - Number(sentAt));
      }
    };
    const reading = read();
    for (let token = 0; token < rounds; token++) {
      stream.say(`${performance.now()} `);
      await sleep(15);
    }
    stream.end();
    await reading;
    if (samples.length !== rounds) throw new Error(`${samples.length} of ${rounds} tokens arrived.`);
    figures.push(figure(`On ${kind}`, 'ms', samples, 0.95));
  }
  close();
  return {
    title: 'A token from the provider to a reader in another process (p95)',
    figures,
    checks: [atMost('Slower store, ms', Math.max(...figures.map(({ value }) => value)), 100)],
  };
}
