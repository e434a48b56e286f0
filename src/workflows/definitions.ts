// Every export of this file is a workflow type.
export { agentRun, compactThread, navigateThread } from './agent-run.js';
export { reinsNotify, reinsRecover, reinsSweep } from './housekeeping.js';
export { reinsTask } from './task.js';
