import { join } from 'node:path';
import { atMost, figure, inTurns } from '../stats.js';

export async function workerStart(rig, { rounds = 5 }) {
  const codePath = join(rig.folder, 'alternative-bundle.js');
  const reins = { store: await rig.newStore(), taskQueue: 'reins' };
  await (await rig.startWorker('alternative', { writeBundleTo: codePath })).stop();
  await (await rig.startWorker('reins', reins)).stop();

  const contenders = [
    { name: '@temporalio/ai-sdk, as in its guide', kind: 'alternative' },
    { name: '@temporalio/ai-sdk, with a bundle built beforehand', kind: 'alternative', options: { codePath } },
    { name: 'Reins, bundle cached', kind: 'reins', options: reins },
  ];
  const samples = await inTurns(rounds, contenders, async ({ kind, options }) => {
    const began = performance.now();
    const worker = await rig.startWorker(kind, options);
    const ms = performance.now() - began;
    await worker.stop();
    return ms;
  });
  const figures = contenders.map(({ name }, index) => figure(name, 'ms', samples[index]));
  return {
    title: 'Worker start, from spawning the process to polling',
    figures,
    checks: [atMost('Reins ÷ alternative as in its guide', figures[2].value / figures[0].value, 0.5)],
  };
}
