import { setTimeout as sleep } from 'node:timers/promises';
import { assertDone } from '../model.js';
import { atLeast, atMost, figure, forEach, median, timed } from '../stats.js';

const MB = 2 ** 20;

export async function longRun(rig, { rounds: turns = 10_000 }) {
  const { reins, worker } = await rig.startReins('sqlite');
  const tenth = turns / 10;
  const memory = [];
  const onTurn = async (turn) => void (turn % (tenth / 5) === 0 && memory.push(await worker.stats()));
  const task = rig.model.newTask({ turns, bytes: 1024, onTurn });
  const run = await reins.start({ agent: 'long', input: task.prompt });
  const { text, usage } = await run.result();
  assertDone(task, text);

  const seconds = (from) => (task.times[from + tenth - 1] - task.times[from]) / 1000;
  // The second tenth and not the first, in which the heap is still growing to its working size.
  const [early, late] = [memory.slice(5, 10), memory.slice(-5)];
  const megabytes = (samples, field) => samples.map((sample) => sample[field] / MB);
  const growth = (field) => median(megabytes(late, field)) / median(megabytes(early, field));
  return {
    title: `One run of ${turns} inline turns, with 1 KB results and a window of 16,000 tokens`,
    figures: [
      figure('First tenth', 's', [seconds(0)]),
      figure('Last tenth', 's', [seconds(turns - tenth)]),
      figure('Compactions', '', [usage.requests - turns]),
      figure('Heap, second tenth', 'MB', megabytes(early, 'heapUsed')),
      figure('Heap, last tenth', 'MB', megabytes(late, 'heapUsed')),
      figure('Resident, second tenth', 'MB', megabytes(early, 'rss')),
      figure('Resident, last tenth', 'MB', megabytes(late, 'rss')),
    ],
    checks: [
      atMost('Time: last ÷ first', seconds(turns - tenth) / seconds(0), 1.2),
      atMost('Heap: last ÷ second', growth('heapUsed'), 1.2),
      atMost('Resident: last ÷ second', growth('rss'), 1.2),
    ],
  };
}

export async function parkedRuns(rig, { rounds: count = 2000 }) {
  // The sweeper reads the open runs once a minute. It is measured by itself below.
  const { reins, worker } = await rig.startReins('postgres', { countQueries: true, sweepInterval: false });
  async function idle() {
    await sleep(3000);
    const before = await worker.stats();
    await sleep(20_000);
    const after = await worker.stats();
    return { ...after, queries: after.queries - before.queries };
  }
  // A worker begins to listen with its first run, and checks that connection from then on.
  const first = await reins.start({ agent: 'default', input: rig.model.newTask({ turns: 1 }).prompt });
  await first.result();
  const empty = await idle();
  const runs = [];
  await forEach(count, 20, async () => {
    const task = rig.model.newTask({ turns: 2 });
    const run = await reins.start({ agent: 'gated', input: task.prompt });
    for await (const { type } of run.events()) if (type === 'approval_requested') break;
    runs.push({ run, task });
  });
  const parked = await idle();
  const sweepMs = await timed(() =>
    rig.temporal.workflow.execute('reinsSweep', { taskQueue: worker.taskQueue, workflowId: 'sweep' }),
  );

  let finished = 0;
  const finish = async (index) => {
    const { run, task } = runs[index];
    await run.approve('a1');
    assertDone(task, (await run.result()).text);
    finished++;
  };
  const finishMs = await timed(() => forEach(count, 20, finish));
  return {
    title: `${count} runs awaiting approval, on PostgreSQL`,
    figures: [
      figure('One sweep over them', 's', [sweepMs / 1000]),
      figure('Approving and finishing all', 's', [finishMs / 1000]),
    ],
    checks: [
      atMost('Activity slots held', parked.slots, 0),
      // Its looks at locks and at the sweeper's time fall differently into the two periods.
      atMost('Queries by the worker in 20 s, beyond those with no run', parked.queries - empty.queries, 3),
      atMost('Resident memory of the worker, MB', parked.rss / MB, 1000),
      atLeast('Runs finished', finished, count),
    ],
  };
}
