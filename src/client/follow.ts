import { setTimeout as sleep } from 'node:timers/promises';
import { ApplicationFailure, WorkflowFailedError, WorkflowNotFoundError } from '@temporalio/client';
import { isUnopened } from '../domain/opening.js';
import { closeUnopenedRun } from '../domain/recovery.js';
import { type Run, runNotFound } from '../domain/run.js';
import { type ErrorCode, errorCodes } from '../protocol/errors.js';
import type { RunEvent } from '../protocol/events.js';
import { isForAPerson } from '../protocol/events.js';
import type { RunResult } from '../protocol/run.js';
import { workflowTypes } from '../protocol/wire.js';
import { readEnd, readEvents } from '../store/event-reader.js';
import { readResult } from '../store/reads.js';
import { hasStopped } from '../store/runs.js';
import { recoverOnSuspicion } from '../temporal/recover.js';
import { withRpcDeadline, workflowStatus } from '../temporal/workflow-status.js';
import type { Scope } from './scope.js';

const CHECK_OPENING_MS = 1000;
const LONGEST_CHECK_MS = 15_000;

export interface EventOptions {
  /** Starts after the event with this cursor. Default: from the beginning. */
  after?: number;
  /** Includes every event of the run's descendants. Those of their approvals and questions come in any case. */
  children?: boolean;
  signal?: AbortSignal;
}

export async function awaitResult(scope: Scope, id: string, given?: AbortSignal): Promise<RunResult> {
  const { store } = scope;
  const { run, signal, end } = await follow(scope, id, given);
  // Until the run has an ending, nothing that it does is of interest.
  const changes = store.changes.follow([`stop:${id}`, `gone:${id}`], signal);
  let looks = 0;
  const read = async () => {
    if (looks++ === 0 && !run.ending && !(await hasStopped(store.db, id))) return undefined;
    changes.watch([`tree:${run.rootId}`]);
    return readResult(store, run);
  };
  try {
    return await changes.until(read);
  } finally {
    changes.close();
    end();
  }
}

export async function* followEvents(scope: Scope, id: string, options: EventOptions): AsyncGenerator<RunEvent> {
  const { store } = scope;
  const { run, signal, end } = await follow(scope, id, options.signal);
  const isBelow = descendantTest(scope, run, signal);
  const changes = store.changes.follow([`tree:${run.rootId}`], signal);
  let after = options.after ?? 0;
  const read = async () => {
    const page = await readEvents(store.events, { runId: id, rootId: run.rootId, after });
    if (!page || page.run === 'gone') throw runNotFound(id);
    if (page.run === 'closed' || page.hasMore) changes.touch();
    if (page.events.length > 0) return page.events;
    if (page.run === 'open') return undefined;
    // An empty list ends the stream. If the store has gone back in time, the run's end lies behind the reader's cursor.
    return run.closedAt === null ? readEnd(store.db, run) : [];
  };
  try {
    for (;;) {
      const events = await changes.until(read);
      if (events.length === 0) return;
      for (const event of events) {
        after = event.cursor;
        const isWanted = options.children || isForAPerson(event);
        if (event.runId === id || (isWanted && (await isBelow(event.runId)))) yield event;
        if (event.runId === id && event.type === 'run_end') return;
      }
    }
  } finally {
    changes.close();
    end();
  }
}

function descendantTest({ store }: Scope, run: Run, signal: AbortSignal): (id: string) => Promise<boolean> {
  const known = new Map([[run.id, true]]);
  // Through `until`, which waits out an outage.
  const parentOf = (id: string) =>
    store.changes.until(run.rootId, async () => (await store.findRun(id))?.parentId ?? null, { signal });
  return async function isBelow(id): Promise<boolean> {
    if (run.parentId === null) return true;
    const parentId = known.has(id) ? undefined : await parentOf(id);
    if (!known.has(id)) known.set(id, parentId ? await isBelow(parentId) : false);
    return known.get(id) ?? false;
  };
}

/** Finds a run in order to wait on it, and sees to it that the wait is not in vain. Call `end` afterwards. */
async function follow(scope: Scope, id: string, given?: AbortSignal) {
  const { closed } = scope.connected;
  const controller = new AbortController();
  const sources = given ? [closed, given] : [closed];
  const onAbort = () => controller.abort(sources.find(({ aborted }) => aborted)?.reason);
  const end = () => {
    for (const source of sources) source.removeEventListener('abort', onAbort);
    controller.abort();
  };
  for (const source of sources) source.addEventListener('abort', onAbort);
  const { signal } = controller;
  try {
    for (const source of sources) source.throwIfAborted();
    const run = await locate(scope, id, signal);
    watchOpening(scope, run, signal).catch(() => {});
    return { run, signal, end };
  } catch (error) {
    end();
    throw error;
  }
}

/** A run that was started through Temporal alone is in the store only once a worker has opened it. */
async function locate(scope: Scope, id: string, signal: AbortSignal): Promise<Run> {
  const look = async () => {
    const run = await scope.store.findRun(id);
    if (run && (run.tenant !== scope.tenant || run.status !== 'unconfirmed')) return scope.getRun(id);
    const workflow = await workflowStatus(scope.connected.temporal, id).catch(() => undefined);
    return workflow?.type !== workflowTypes.agent || workflow.isClosed ? scope.getRun(id) : undefined;
  };
  for (let pause = 25; ; pause = Math.min(pause * 2, CHECK_OPENING_MS)) {
    const run = await look().catch((error: unknown) => {
      if (!scope.store.database.isTransient(error)) throw error;
    });
    if (run) return run;
    await sleep(pause);
    signal.throwIfAborted();
  }
}

/** A worker on another store refuses the run, and can say so only to Temporal. This carries its word into our store. */
async function watchOpening(scope: Scope, first: Run, signal: AbortSignal): Promise<void> {
  const { store, temporal } = scope.connected;
  for (let pause = CHECK_OPENING_MS; isUnopened(first); pause = Math.min(pause * 1.5, LONGEST_CHECK_MS)) {
    await sleep(pause, undefined, { signal });
    if (!isUnopened(await store.findRun(first.id).catch(() => first))) return;
    if (!(await workflowStatus(temporal, first.id).catch(() => undefined))?.isClosed) continue;
    const failed: unknown = await withRpcDeadline(temporal, () => temporal.workflow.result(first.id)).catch(
      (error: unknown) => error,
    );
    const failure = failed instanceof WorkflowFailedError ? failed.cause : undefined;
    if (!(failure instanceof ApplicationFailure) || !errorCodes.includes(failure.type as ErrorCode)) {
      // It was terminated, timed out or is gone. Any other error is one of asking, and is no word on a refusal.
      const isKnown = failed instanceof WorkflowFailedError || failed instanceof WorkflowNotFoundError;
      if (isKnown) await recoverOnSuspicion(scope.connected, first.id).catch(() => {});
      continue;
    }
    const error = { code: failure.type as ErrorCode, message: failure.message };
    return store.withRun(first.id, (draft, run) => closeUnopenedRun(draft, run, error));
  }
}
