import type { ResourceStatus } from '../protocol/run.js';
import type { Draft } from './draft.js';
import {
  isClosedTo,
  lockResourcesOf,
  queueOf,
  quoteResource,
  resourceLock,
  resourceOf,
  resourcesOf,
  wakeWaiters,
} from './locks.js';
import type { Resource } from './records.js';
import type { Run } from './run.js';
import { recheckWaits, stopRun } from './stop.js';

export type ResourceChange = { closedAs: Resource['closedAs'] } | { blocked: Resource['detail'] };

export function describeResource(draft: Draft, tenant: string, key: string): ResourceStatus {
  const name = resourceLock(key);
  const resource = draft.find('resources', { tenant, name });
  const queue = queueOf(draft, tenant, name);
  return {
    key,
    fence: resource?.fence ?? 0,
    holder: queue.find(({ held }) => held)?.runId,
    waiters: queue.filter(({ held }) => !held).map(({ runId }) => runId),
    closed: resource?.closedAs ?? undefined,
    blocked: resource?.detail ?? undefined,
  };
}

/** Closes, reopens, blocks or unblocks a resource, and wakes the waiters whom that concerns. Returns its queue. */
export function changeResource(draft: Draft, tenant: string, key: string, change: ResourceChange): string[] {
  draft.snapshot.lockResources(tenant);
  const name = resourceLock(key);
  const resource = resourceOf(draft, tenant, name, draft.select('resources', { tenant, name }));
  if ('closedAs' in change) resource.closedAs = change.closedAs;
  else resource.detail = change.blocked;
  const queue = queueOf(draft, tenant, name);
  wakeWaiters(draft, 'closedAs' in change && change.closedAs ? queue : queue.slice(0, 1));
  return queue.map(({ runId }) => runId);
}

/** The run's closed resources, unless it may go on with all of those. */
export function closedResourcesOf(draft: Draft, run: Run): Resource[] {
  const closed = run.spec.locks.length === 0 ? [] : resourcesOf(draft, run).filter((resource) => resource.closedAs);
  return closed.some((resource) => isClosedTo(run, resource)) ? closed : [];
}

/**
 * Refuses a waiter for a closed resource, and stops a holder whose resources are all closed. One that still has work on
 * an open resource is left running.
 */
export function stopIfResourcesClosed(draft: Draft, run: Run): void {
  if (run.ending) return;
  lockResourcesOf(draft, run);
  const closed = closedResourcesOf(draft, run);
  if (closed.length === 0) return;
  if (run.state.fence === undefined) recheckWaits(draft, run);
  else if (closed.length === run.spec.locks.length) {
    const reasons = closed.map(({ name, closedAs }) => `Resource ${quoteResource(name)} was closed as ${closedAs}.`);
    const isDone = closed.every((resource) => resource.closedAs === 'done');
    stopRun(draft, run, { status: isDone ? 'completed' : 'aborted', reason: reasons.join(' ') });
  }
}
