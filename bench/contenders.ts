import { randomUUID } from 'node:crypto';
import { assertDone } from './model.js';
import { timed } from './stats.js';

/** Takes a task through one of Reins's agents, from a client's start to its result. */
export async function runOnReins(reins, agent, task) {
  const run = await reins.start({ agent, input: task.prompt });
  task.workflowId = run.id;
  assertDone(task, (await run.result()).text);
}

/**
 * Each contender's `run(task)` takes a task from a client's start to its result, and notes its `workflowId`. With a
 * `network`, Reins stores behind it and not in SQLite, DBOS joins, and each of them has the `links` that it uses.
 */
export async function startContenders(rig, { floors = false, network = undefined } = {}) {
  const { reins, links } = await (network ? network.startReins() : rig.startReins('sqlite'));
  const execute = (workflow, { taskQueue }, task, argument) => {
    task.workflowId = randomUUID();
    return rig.temporal.workflow.execute(workflow, { taskQueue, workflowId: task.workflowId, args: [argument] });
  };
  const ofReins = (agent) => ({
    name: `Reins, ${agent}`,
    run: (task) => runOnReins(reins, agent, task),
    reins,
    links,
  });

  const alternative = await rig.startWorker('alternative');
  const contenders = [
    {
      name: '@temporalio/ai-sdk',
      run: async (task) => assertDone(task, await execute('agent', alternative, task, task.prompt)),
    },
    ofReins('default'),
    ofReins('inline'),
  ];
  if (network) {
    const link = await network.linkTo(await network.newDatabase());
    const dbos = await rig.startWorker('dbos', { store: link.url });
    const run = async (task) => assertDone(task, await dbos.ask('run', task.prompt));
    contenders.push({ name: 'DBOS', run, links: { workers: link } });
  }
  if (floors) {
    const floor = await rig.startWorker('floor');
    contenders.push(
      { name: 'Floor, two activities a turn', run: (task) => execute('floor', floor, task, task.turns * 2 - 1) },
      { name: 'Floor, one activity a turn', run: (task) => execute('floor', floor, task, task.turns) },
    );
  }
  // Workers serve for days, so the figures are those of compiled code.
  for (const { run } of contenders) await turnsASecond(rig, run, { runs: 8 });
  return contenders;
}

/** Milliseconds a turn, in a run of 10 small turns. */
export const timeATurn = async (rig, run) => (await timed(() => run(rig.model.newTask({ turns: 10 })))) / 10;

/** Starts all the runs at once, and waits for the last. */
export async function turnsASecond(rig, run, { runs, turns = 10 }) {
  const all = () => Promise.all(Array.from({ length: runs }, () => run(rig.model.newTask({ turns }))));
  return (runs * turns) / ((await timed(all)) / 1000);
}
