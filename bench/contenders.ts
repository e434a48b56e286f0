import { randomUUID } from 'node:crypto';
import { assertDone } from './model.js';

/** Each contender's `run(task)` takes a task from a client's start to its result, and notes its `workflowId`. */
export async function startContenders(rig, { floors = false } = {}) {
  const { reins } = await rig.startReins('sqlite');
  const execute = (workflow, { taskQueue }, task, argument) => {
    task.workflowId = randomUUID();
    return rig.temporal.workflow.execute(workflow, { taskQueue, workflowId: task.workflowId, args: [argument] });
  };
  const ofReins = (agent) => ({
    name: `Reins, ${agent}`,
    async run(task) {
      const run = await reins.start({ agent, input: task.prompt });
      task.workflowId = run.id;
      assertDone(task, (await run.result()).text);
    },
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
  if (floors) {
    const floor = await rig.startWorker('floor');
    contenders.push(
      { name: 'Floor, two activities a turn', run: (task) => execute('floor', floor, task, task.turns * 2 - 1) },
      { name: 'Floor, one activity a turn', run: (task) => execute('floor', floor, task, task.turns) },
    );
  }
  // Workers serve for days, so the figures are those of compiled code.
  for (const contender of contenders) {
    await Promise.all(Array.from({ length: 8 }, () => contender.run(rig.model.newTask({ turns: 10 }))));
  }
  return contenders;
}
