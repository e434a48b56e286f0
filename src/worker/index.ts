export type { Agents } from '../agent/registry.js';
export { workflowBundle, workflowsPath } from './bundle.js';
export { createWorker, type ReinsWorker, type WorkerOptions } from './create-worker.js';
export type { ReinsOptions, Timing } from './options.js';
export { ReinsPlugin } from './plugin.js';
