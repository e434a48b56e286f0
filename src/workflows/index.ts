export type { RunResult } from '../protocol/run.js';
export type { RunSummary } from '../protocol/wire.js';
export { type RunAgentOptions, runAgent } from './run-agent.js';
