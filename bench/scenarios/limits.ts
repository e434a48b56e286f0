import { setTimeout as sleep } from 'node:timers/promises';
import { gate } from '../../src/testing/index.js';
import { runOnReins, timeATurn, turnsASecond } from '../contenders.js';
import { assertDone } from '../model.js';
import { startNetwork } from '../network.js';
import { atLeast, atMost, figure, forEach, inTurns, median } from '../stats.js';

/** Within what a small machine can serve while it also restarts workers. */
const RATE = { requests: 100, window: 30_000 };
const PLACES = { limit: 12, answerMs: 4000 };
const KILL_EVERY_MS = 60_000;
const GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

/** Runs queue behind a limit, on three workers of which one is killed now and then. The model keeps the log. */
export async function limits(rig, { rounds: count = 1000 }) {
  const network = await startNetwork(rig, 2);
  const store = (await network.linkTo(await network.newDatabase())).url;
  const options = {
    store,
    limited: { rateLimit: RATE, concurrency: { limit: PLACES.limit } },
    timing: { heartbeatTimeout: '4s' },
  };
  const fleet = [await rig.startWorker('reins', options)];
  const { taskQueue } = fleet[0];
  while (fleet.length < 3) fleet.push(await rig.startWorker('reins', { ...options, taskQueue }));
  const reins = await rig.connect({ store, taskQueue });

  /** Returns each request as the model saw it, once every run has finished. */
  async function drain(agent, answerMs) {
    const log = [];
    // Starting the runs fills a small machine, so the first keep their places until the others are queued.
    const queue = gate();
    const onTurn = async (_, { closed }) => {
      const request = { at: performance.now() };
      log.push(request);

      // Answers are spread evenly around their mean, as a real model's do not all end in the same instant.
      const ms = answerMs * (0.5 + ((log.length * GOLDEN_RATIO) % 1));
      if (answerMs > 0) await Promise.race([queue.wait().then(() => sleep(ms)), closed]);
      request.endedAt = performance.now();
      return 'Done.';
    };
    const runs = [];
    await forEach(count, 4, async (index) => {
      const { prompt: input } = rig.model.newTask({ turns: 1, onTurn });
      runs.push(await reins.as({ tenant: `t${index % 5}` }).start({ agent, input }));
    });
    while (!(await runs.at(-1).status()).waitingFor?.length) await sleep(200);
    const queuedAt = performance.now();
    queue.open();
    const results = Promise.all(runs.map((run) => run.result()));
    let kills = 0;
    const pause = () => sleep(KILL_EVERY_MS * (0.5 + Math.random()), false, { ref: false });
    for (; !(await Promise.race([results, pause()])); kills++) {
      fleet.splice(Math.floor(Math.random() * 3), 1)[0].signal('SIGKILL');
      fleet.push(await rig.startWorker('reins', { ...options, taskQueue }));
    }
    return { log, queuedAt, kills, completed: (await results).filter(({ text }) => text === 'Done.').length };
  }

  const rated = await drain('rated', 0);
  const inWindow = Math.max(
    ...rated.log.map(({ at: from }) => rated.log.filter(({ at }) => at >= from && at < from + RATE.window).length),
  );
  // The first window's requests need no wait, so each later one is compared with the one that it had to outwait.
  const spans = rated.log.slice(RATE.requests).map(({ at }, index) => at - rated.log[index].at);
  const ofRate = (RATE.window * spans.length) / spans.reduce((sum, span) => sum + span, 0);

  const placed = await drain('placed', PLACES.answerMs);
  const atOnce = Math.max(
    ...placed.log.map(({ at }) => placed.log.filter((it) => it.at <= at && at < it.endedAt).length),
  );
  const tookMs = Math.max(...placed.log.map(({ endedAt }) => endedAt)) - placed.queuedAt;
  const ofPlaces = (count * PLACES.answerMs) / PLACES.limit / tookMs;
  return {
    title: `${count} runs behind a limit, on three workers that are killed at random`,
    figures: [
      figure('Kills under the rate limit', '', [rated.kills]),
      figure('Kills under the concurrency', '', [placed.kills]),
    ],
    checks: [
      atMost('Requests in any window', inWindow, RATE.requests),
      atLeast('Share of the rate limit that was used', ofRate, 0.9),
      atMost('Requests at once', atOnce, PLACES.limit),
      atLeast('Share of the concurrency that was used', ofPlaces, 0.9),
      atLeast('Runs completed', rated.completed + placed.completed, 2 * count),
    ],
  };
}

/** What runs cost while they wait for a limit, with the sweeper passing three times as often as usual. */
export async function backlog(rig, { rounds: count = 10_000 }) {
  const network = await startNetwork(rig, 0);
  const limited = { rateLimit: { requests: 1, window: '1d' } };
  const { reins, links } = await network.startReins({ limited, sweepInterval: '20s' });
  const task = rig.model.newTask({ turns: 1 });
  await runOnReins(reins, 'rated', task);
  const totalActions = async () => [...(await rig.actions()).values()].reduce((sum, it) => sum + it, 0);

  let waiting = 0;
  async function idleWith(size) {
    await forEach(size - waiting, 20, async () => {
      const run = await reins.as({ tenant: `t${waiting++ % 10}` }).start({ agent: 'rated', input: task.prompt });
      while (!(await run.status()).waitingFor?.length) await sleep(400);
    });
    await sleep(5000);
    const read = async () => [await totalActions(), await links.workers.trips()];
    const before = await read();
    await sleep(40_000);
    const [actions, trips] = (await read()).map((now, index) => now - before[index]);
    return { actions, trips: figure(`Round trips with ${size} waiting`, 'a second', [trips / 40]) };
  }
  const [few, many] = [await idleWith(Math.ceil(count / 100)), await idleWith(count)];
  assertDone(task, 'Done.');
  return {
    title: `${count} runs waiting for a rate limit`,
    figures: [few.trips, many.trips],
    checks: [
      atMost('Temporal actions in 40 s', many.actions, 0),
      atMost('Round trips: many ÷ few', many.trips.value / few.trips.value, 1.2),
    ],
  };
}

export async function encryption(rig, { rounds = 25 }) {
  const network = await startNetwork(rig, 2);
  const contenders = [];
  for (const encryptionKeys of [undefined, Buffer.alloc(32, 1).toString('base64')]) {
    const { reins } = await network.startReins({ encryptionKeys });
    for (const agent of ['default', 'inline']) {
      const run = (task) => runOnReins(reins, agent, task);
      await turnsASecond(rig, run, { runs: 8 });
      contenders.push({ name: `${agent}, ${encryptionKeys ? 'encrypted' : 'plain'}`, run });
    }
  }
  const samples = await inTurns(rounds, contenders, ({ run }) => timeATurn(rig, run));
  const ratioOf = (index) => median(samples[index + 2]) / median(samples[index]);
  return {
    title: 'Time per turn with and without encryption, with PostgreSQL 2 ms away',
    figures: contenders.map(({ name }, index) => figure(name, 'ms', samples[index])),
    checks: [
      atMost('Default: encrypted ÷ plain', ratioOf(0), 1.1),
      atMost('Inline: encrypted ÷ plain', ratioOf(1), 1.1),
    ],
  };
}
