import { setTimeout as sleep } from 'node:timers/promises';
import { runOnReins } from '../contenders.js';
import { assertDone } from '../model.js';
import { startNetwork } from '../network.js';
import { atMost, figure } from '../stats.js';

const DAY_MS = 86_400_000;
/** For the two runs to finish parking. */
const SETTLE_MS = 3000;

export async function actions(rig, { rounds: seconds = 65 }) {
  const { reins } = await (await startNetwork(rig, 2)).startReins();

  /** The actions by type during `work`, and the time between the two readings. */
  async function count(work) {
    const before = await rig.actions();
    const began = performance.now();
    await work();
    const byType = [...(await rig.actions())].map(([type, now]) => [type, now - (before.get(type) ?? 0)]);
    return { byType: byType.filter(([, added]) => added > 0), ms: performance.now() - began };
  }
  const total = ({ byType }) => byType.reduce((sum, [, added]) => sum + added, 0);

  async function ofRun(agent) {
    // The median leaves out what the worker does by the clock.
    const samples = [];
    while (samples.length < Math.min(seconds, 3)) {
      samples.push(total(await count(() => runOnReins(reins, agent, rig.model.newTask({ turns: 50 })))));
    }
    if (samples.includes(0)) throw new Error("A run left no trace in the server's action metric.");
    return figure(`A run of 50 ${agent} turns`, 'actions', samples);
  }
  const [inline, standard] = [await ofRun('inline'), await ofRun('default')];

  const tasks = [rig.model.newTask({ turns: 2 }), rig.model.newTask({ turns: 1 })];
  const holder = await reins.start({ agent: 'gated', input: tasks[0].prompt, locks: ['page'] });
  for await (const { type } of holder.events()) if (type === 'approval_requested') break;
  const waiter = await reins.start({ agent: 'default', input: tasks[1].prompt, locks: ['page'] });
  await sleep(SETTLE_MS);
  const idle = await count(() => sleep(seconds * 1000));
  if (tasks[1].times.length > 0) throw new Error('The second run did not wait for the lock.');
  await holder.approve('a1');
  for (const [index, run] of [holder, waiter].entries()) assertDone(tasks[index], (await run.result()).text);

  const aDay = (added) => (added * DAY_MS) / idle.ms;
  return {
    title: 'Temporal actions, as the dev server counts them',
    figures: [
      inline,
      standard,
      figure(`Idle for ${Math.round(idle.ms / 1000)} s, with a run queued for a lock`, 'actions', [total(idle)]),
      ...idle.byType.map(([type, added]) => figure(`Idle: ${type}`, 'a day', [aDay(added)])),
    ],
    checks: [atMost('50 inline turns', inline.value, 12), atMost('Idle, scaled to a day', aDay(total(idle)), 500)],
  };
}
