import { setTimeout as sleep } from 'node:timers/promises';
import { assertDone } from '../model.js';
import { atMost, figure } from '../stats.js';

/** The SDK's own numbers of open polls. */
const STOCK = { maxConcurrentActivityTaskPolls: 5, maxConcurrentWorkflowTaskPolls: 5 };
/** As on a server without eager activities. That is the worse case, since every activity can meet a frozen poll. */
const QUEUED = { maxEagerActivityReservationsPerWorkflowTask: 0 };

/** From the loss of a worker in the middle of a model request, to the result of its run of three turns from another. */
export async function takeover(rig, { rounds = 5 }) {
  async function sample(signal, options) {
    const temporal = { ...QUEUED, ...options };
    const { worker, store, reins } = await rig.startReins('postgres', { temporal });
    // Load is what makes a worker open more polls.
    const warmUp = async () =>
      (await reins.start({ agent: 'default', input: rig.model.newTask({ turns: 3 }).prompt })).result();
    await Promise.all(Array.from({ length: 10 }, warmUp));
    const task = rig.model.newTask({ turns: 4, onTurn: (turn) => (turn === 1 ? new Promise(() => {}) : undefined) });
    const run = await reins.start({ agent: 'default', input: task.prompt });
    while (task.times.length === 0) await sleep(20);
    const other = await rig.startWorker('reins', { store, taskQueue: worker.taskQueue, temporal });
    const began = performance.now();
    worker.signal(signal);
    assertDone(task, (await run.result()).text);
    const seconds = (performance.now() - began) / 1000;
    worker.signal('SIGKILL');
    await other.stop();
    return seconds;
  }
  const cases = [
    ['Killed', 'SIGKILL'],
    ['Frozen', 'SIGSTOP'],
    ["Frozen, with Temporal's default pollers", 'SIGSTOP', STOCK],
  ];
  const samples = cases.map(() => []);
  // They spend their time waiting, so the cases run side by side.
  for (let round = 0; round < rounds; round++) {
    await Promise.all(cases.map(async ([, ...how], index) => samples[index].push(await sample(...how))));
  }
  const figures = cases.map(([name], index) => figure(name, 's', samples[index]));
  return {
    title: 'From a lost worker to the result of its run',
    figures,
    checks: [atMost("Frozen ÷ the same with Temporal's default pollers", figures[1].value / figures[2].value, 0.8)],
  };
}
