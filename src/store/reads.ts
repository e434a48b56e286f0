import { sql } from 'kysely';
import type { RunEvent } from '../protocol/events.js';
import type { RunInfo, RunResult, RunStatus } from '../protocol/run.js';
import { isoTime, pendingApprovals, toApproval } from './approvals.js';
import { inboxOf, toItem } from './inbox.js';
import { blockersOf, resourcesOf } from './locks.js';
import type { Run } from './run-state.js';
import type { Db } from './tx.js';

const MOST_WARNINGS = 100;

export function infoOf(run: Run): RunInfo {
  return {
    id: run.id,
    kind: run.kind,
    status: run.status === 'unconfirmed' ? 'queued' : run.status,
    agent: run.agent,
    thread: run.threadId,
    tenant: run.tenant,
    parentId: run.parentId ?? undefined,
    labels: run.spec.labels,
    turn: run.state.turn,
    usage: run.state.usage,
    createdAt: new Date(run.createdAt).toISOString(),
    closedAt: isoTime(run.closedAt),
    error: run.ending?.error,
  };
}

export async function readStatus(db: Db, run: Run, root: Run): Promise<RunStatus> {
  const { retry, lastRefusedSignal, fence } = run.state;
  return {
    ...infoOf(run),
    approvals: (await pendingApprovals(db, run)).map(toApproval),
    retry,
    waitingFor: fence === undefined && !run.ending ? await awaitedLocks(db, run) : undefined,
    lastRefusedSignal,
    cursor: root.cursor,
  };
}

async function awaitedLocks(db: Db, run: Run): Promise<string[]> {
  const blocked = (await resourcesOf(db, run)).filter((resource) => resource.detail);
  return [...new Set([...(await blockersOf(db, run)), ...blocked].map(({ name }) => name))];
}

/** Undefined until the run has closed. */
export async function readResult(db: Db, run: Run): Promise<RunResult | undefined> {
  if (!run.ending || run.closedAt === null) return undefined;
  const { status, error, reason } = run.ending;
  const contents = await db.selectFrom('runContents').select('answer').where('runId', '=', run.id).executeTakeFirst();
  const returned = inboxOf(db, run.tenant, run.threadId, 'returned').selectAll().where('runId', '=', run.id);
  const warnings = await db
    .selectFrom('events')
    .select('body')
    .where('runId', '=', run.id)
    .where('type', '=', sql.lit('warning' as const))
    .orderBy('cursor')
    .limit(MOST_WARNINGS)
    .execute();
  return {
    id: run.id,
    status,
    text: contents?.answer?.text ?? '',
    output: contents?.answer?.output,
    error,
    reason,
    agent: run.agent,
    thread: run.threadId,
    turns: run.state.turn,
    usage: run.state.usage,
    returned: status === 'aborted' ? (await returned.orderBy('position').execute()).map(toItem) : [],
    warnings: warnings.flatMap(({ body }) =>
      body.type === 'warning' ? { code: body.code, message: body.message } : [],
    ),
  };
}

/** The next events of a whole tree. Cursors are given out under its mutex, so a later commit never has a lower one. */
export async function readEvents(db: Db, rootId: string, after: number, limit: number): Promise<RunEvent[]> {
  const rows = await db
    .selectFrom('events')
    .select(['cursor', 'runId', 'createdAt', 'body'])
    .where('rootId', '=', rootId)
    .where('cursor', '>', after)
    .orderBy('cursor')
    .limit(limit)
    .execute();
  return rows.map(({ cursor, runId, createdAt, body }) => ({
    cursor,
    runId,
    time: new Date(createdAt).toISOString(),
    ...body,
  }));
}
