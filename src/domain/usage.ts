import { MAX_KEY_LENGTH } from '../protocol/limits.js';
import { clip, wellFormed } from '../protocol/text.js';
import type { Usage } from '../protocol/usage.js';
import { addUsage, noUsage } from '../protocol/usage.js';
import { DAY_MS } from '../protocol/usage-query.js';
import type { Draft } from './draft.js';
import type { Run } from './run.js';

/** Runs under different mutexes add to different rows, so that they seldom wait for each other's commits. */
const SHARDS = 8;

/** Counts a request once in the total, and once under each label of its root run. */
export function countUsage(draft: Draft, run: Run, model: string, usage: Usage): void {
  const amount = {
    ...addUsage(noUsage, usage),
    unpricedRequests: usage.unpricedRequests ?? 0,
    ...{ tenant: run.tenant, day: Math.floor(draft.now / DAY_MS), agent: run.agent, shard: run.mutex % SHARDS },
    model: clip(wellFormed(model).replace(/\p{Cc}/gu, ' '), MAX_KEY_LENGTH),
  };
  for (const [labelName, label] of [['', ''] as const, ...Object.entries(draft.root(run).spec.labels)]) {
    draft.added('usage').push({ ...amount, labelName, label });
  }
}
