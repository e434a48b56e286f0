import type { RunError } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import type { Draft } from './draft.js';
import type { LockTicket, Resource } from './records.js';
import type { Run } from './run.js';

// A run draws one ticket for all its locks, higher than any other in their queues, and takes them together once it is
// first in each. Tickets order runs the same way in every queue, so nobody can wait in a circle.

export const threadLock = (id: string) => `thread:${id}`;
export const resourceLock = (key: string) => `resource:${key}`;
export const quoteResource = (lock: string) => quote(lock.slice(resourceLock('').length));

export function locksOf(run: Run): string[] {
  return [threadLock(run.threadId), ...run.spec.locks.map(resourceLock)];
}

/** A thread's own lock is under the thread's mutex already. */
export function lockResourcesOf(draft: Draft, run: Run): void {
  if (run.spec.locks.length > 0) draft.snapshot.lockResources(run.tenant);
}

/** Everyone who holds or waits for a lock, in ticket order. */
export function queueOf(draft: Draft, tenant: string, name: string): LockTicket[] {
  return draft.select('locks', { tenant, name }, { by: 'ticket' });
}

/** The runs that hold or wait for a thread, in ticket order. */
export function runsQueuedOn(draft: Draft, tenant: string, threadId: string): Run[] {
  const ids = queueOf(draft, tenant, threadLock(threadId)).map(({ runId }) => runId);
  draft.select('runs', { id: ids });
  return ids.map((id) => draft.run(id));
}

/** A queue can be long. Two are loaded, because the first may be leaving it. */
export function firstInQueue(draft: Draft, tenant: string, name: string): LockTicket | undefined {
  return draft.select('locks', { tenant, name }, { by: 'ticket', limit: 2 })[0];
}

export function firstInQueues(draft: Draft, run: Run): LockTicket[] {
  return locksOf(run).flatMap((name) => firstInQueue(draft, run.tenant, name) ?? []);
}

/** The first in each of the run's queues, where that is another run. */
export function blockersOf(draft: Draft, run: Run): LockTicket[] {
  return firstInQueues(draft, run).filter(({ runId }) => runId !== run.id);
}

export function drawTickets(draft: Draft, run: Run): void {
  const { tenant, id: runId } = run;
  const names = locksOf(run);
  const [last] = draft.select('locks', { tenant, name: names }, { by: 'ticket', descending: true, limit: 1 });
  const ticket = (last?.ticket ?? 0) + 1;
  for (const name of names) draft.records('locks').add({ tenant, name, runId, ticket, held: 0 });
}

export function wakeWaiters(draft: Draft, tickets: LockTicket[]): void {
  const ids = tickets.filter(({ held }) => !held).map(({ runId }) => runId);
  if (ids.length > 0) for (const waiter of draft.snapshot.fact('addresses', ids)) draft.signal(waiter, 'wake');
}

export function resourcesOf(draft: Draft, run: Run): Resource[] {
  return draft.select('resources', { tenant: run.tenant, name: locksOf(run) });
}

/** The resource of this name among those that exist, or a new one: a resource has no record until it is first used. */
export function resourceOf(draft: Draft, tenant: string, name: string, existing: Resource[]): Resource {
  const found = existing.find((resource) => resource.name === name);
  if (found) return found;
  const resource = { tenant, name, fence: 0, closedAs: null, detail: null };
  draft.records('resources').add(resource);
  return resource;
}

export const isClosedTo = ({ spec }: Run, { closedAs }: Resource) =>
  closedAs === 'cancelled' || (closedAs === 'done' && spec.whenClosed !== 'continue');

export function closedError(run: Run, resources: Resource[]): RunError | undefined {
  const closed = resources.find((resource) => isClosedTo(run, resource));
  if (!closed) return undefined;
  const key = quoteResource(closed.name);
  return { code: 'resource_closed', message: `Resource ${key} is closed as ${closed.closedAs}. Reopen it first.` };
}
