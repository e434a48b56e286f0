import { fileURLToPath } from 'node:url';
import { Worker, type WorkerOptions } from '@temporalio/worker';
import type { Model } from 'agent-reins';
import { type ReinsOptions, ReinsPlugin } from 'agent-reins/worker';
import { reviewer } from './agent.js';

/** A worker of your own, to which Reins is only a plugin. */
export function reviewWorker(model: Model, options: WorkerOptions, reins?: Partial<ReinsOptions>): Promise<Worker> {
  return Worker.create({
    ...options,
    workflowsPath: fileURLToPath(new URL('./workflows.ts', import.meta.url)),
    plugins: [new ReinsPlugin({ ...reins, agents: [reviewer(model)] })],
  });
}
