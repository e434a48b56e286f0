import { sql } from 'kysely';
import { toItem } from '../domain/inbox.js';
import type { Run } from '../domain/run.js';
import type { EventBody, RunEvent } from '../protocol/events.js';
import type { RunResult } from '../protocol/run.js';
import type { Db } from './tables.js';

const MOST_WARNINGS = 100;

/** Undefined until the run has closed. */
export async function readResult(db: Db, run: Run): Promise<RunResult | undefined> {
  if (!run.ending || run.closedAt === null) return undefined;
  const { status, error, reason } = run.ending;
  const contents = await db
    .selectFrom('runContents')
    .select(['answer', 'messages'])
    .where('runId', '=', run.id)
    .executeTakeFirst();
  const returned = db
    .selectFrom('inbox')
    .selectAll()
    .where('tenant', '=', run.tenant)
    .where('threadId', '=', run.threadId)
    .where('status', '=', 'returned')
    .where('runId', '=', run.id);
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
    finishReason: run.state.finishReason,
    model: run.state.model,
    sources: contents?.answer?.sources,
    usage: run.state.usage,
    returned: status === 'aborted' ? (await returned.orderBy('position').execute()).map(toItem) : [],
    undeliveredInput: (error?.code !== 'guardrail_tripped' && contents?.messages) || undefined,
    warnings: warnings.flatMap(({ body }) =>
      body.type === 'warning' ? { code: body.code, message: body.message } : [],
    ),
  };
}

/** One run's events of these types after a cursor, in order. */
export function readEventsOfTypes(db: Db, run: Run, types: EventBody['type'][], after: number) {
  const own = db
    .selectFrom('events')
    .select(['cursor', 'body'])
    .where('rootId', '=', run.rootId)
    .where('runId', '=', run.id);
  return own.where('cursor', '>', after).where('type', 'in', types).orderBy('cursor').execute();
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
