import { ReinsError } from './errors.js';

export interface Limits {
  /** An input, a context, an inbox item, a model's answer or a stored tool result, as JSON. */
  contentBytes: number;
  /** How much of a tool's result the model sees. */
  modelResultBytes: number;
  callsPerBatch: number;
  queuedItems: number;
  jsonDepth: number;
  /** How deep sub-agents may nest. */
  childDepth: number;
}

export const defaultLimits: Limits = {
  contentBytes: 20 * 1024 * 1024,
  modelResultBytes: 100 * 1024,
  callsPerBatch: 128,
  queuedItems: 1000,
  jsonDepth: 200,
  childDepth: 16,
};

/** Fixed, because ids and keys are indexed and travel through Temporal. */
export const MAX_KEY_LENGTH = 200;

export function tooLarge(what: string, limit: string): ReinsError {
  return new ReinsError('too_large', `${what} is over the limit of ${limit}.`);
}
