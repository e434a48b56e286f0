import { sql } from 'kysely';
import { toItem } from '../domain/inbox.js';
import { type Run, runNotFound } from '../domain/run.js';
import type { EventBody } from '../protocol/events.js';
import type { RunPause, RunResult } from '../protocol/run.js';
import { withoutUi } from '../protocol/ui.js';
import type { Database } from './database.js';
import { loadAll, loadOf } from './load.js';
import type { Db } from './tables.js';

const MOST_WARNINGS = 100;

/** Undefined until the run has closed. It is read again, before the rest, so `known` may be out of date. */
export async function readResult(
  { database, db }: { database: Database; db: Db },
  known: Pick<Run, 'id' | 'tenant' | 'threadId'>,
): Promise<RunResult | undefined> {
  const { id, tenant, threadId } = known;
  const items = db.selectFrom('inbox').selectAll().where('tenant', '=', tenant).where('threadId', '=', threadId);
  const events = db.selectFrom('events').select(['rootId', 'cursor', 'body']).where('runId', '=', id);
  const ifClosed = db.selectFrom('runs').select('id').where('id', '=', id).where('closedAt', 'is not', null);
  const [run, contents, returned, warnings] = await loadAll(database, db, [
    loadOf(db.selectFrom('runs').selectAll().where('id', '=', id), ([row]) => row),
    loadOf(
      db.selectFrom('runContents').select(['runId', 'answer', 'messages']).where('runId', 'in', ifClosed),
      ([row]) => row,
    ),
    loadOf(items.where('status', '=', 'returned').where('runId', '=', id).orderBy('position'), (rows) => rows),
    loadOf(
      events
        .where('type', '=', sql.lit('warning' as const))
        .orderBy('cursor')
        .limit(MOST_WARNINGS),
      (rows) => rows,
    ),
  ]);
  if (!run) throw runNotFound(id);
  if (!run.ending || run.closedAt === null) return undefined;
  const { status, error, reason } = run.ending;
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
    returned: status === 'aborted' ? returned.map(toItem) : [],
    undeliveredInput:
      error?.code !== 'guardrail_tripped' && contents?.messages ? withoutUi(contents.messages) : undefined,
    warnings: warnings.flatMap(({ body }) =>
      body.type === 'warning' ? { code: body.code, message: body.message } : [],
    ),
  };
}

/** One run's events of these types after a cursor, in order. */
export function readEventsOfTypes(db: Db, run: Run, types: EventBody['type'][], after: number) {
  const own = db
    .selectFrom('events')
    .select(['rootId', 'cursor', 'body'])
    .where('rootId', '=', run.rootId)
    .where('runId', '=', run.id);
  return own.where('cursor', '>', after).where('type', 'in', types).orderBy('cursor').execute();
}

/** The pause that a run's event with this cursor tells of. */
export async function readPauseAt(db: Db, { rootId }: Run, cursor: number): Promise<RunPause | undefined> {
  const events = db.selectFrom('events').selectAll().where('rootId', '=', rootId);
  const event = await events.where('cursor', '=', cursor).executeTakeFirst();
  return event?.body.type === 'paused'
    ? { at: new Date(event.createdAt).toISOString(), error: event.body.error }
    : undefined;
}
