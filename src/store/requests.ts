import { type Compilable, PostgresAdapter } from 'kysely';
import type { Rows } from '../domain/changes.js';
import type { MessageRef, RequestRecord, Setup } from '../domain/sent-request.js';
import type { Json } from '../protocol/json.js';
import type { TurnRequest } from '../protocol/turns.js';
import { inChunks } from './chunks.js';
import type { Encoder } from './codec.js';
import { readBranch } from './entries.js';
import { shaped } from './shapes.js';
import type { Db } from './tables.js';

const RECORDS_AT_ONCE = 200;

/** SQLite has one writer at a time. */
const canLockRows = (db: Db) => db.getExecutor().adapter instanceof PostgresAdapter;

export function requestWrites(
  db: Db,
  encoder: Encoder,
  requests: RequestRecord[],
  given: Rows['pieces'][],
): Compilable[] {
  const writes = requests.map((record) => {
    const { tenant, runId, turn, body } = encoder.encode('requests', record);
    const build = () =>
      db
        .insertInto('requests')
        .values({ tenant, runId, turn, body })
        .onConflict((conflict) =>
          conflict.columns(['runId', 'turn']).doUpdateSet((row) => ({ body: row.ref('excluded.body') as never })),
        );
    return shaped(db, 'request', [tenant, runId, turn, body], build);
  });
  // Sorted, so that two transactions take these rows in the same order.
  for (const pieces of inChunks(given.toSorted((a, b) => (a.id < b.id ? -1 : 1)))) {
    const ids = pieces.map(({ id }) => id);
    // Keeps the removal of another run from taking a piece that is about to be used.
    if (canLockRows(db))
      writes.push(db.selectFrom('pieces').select('id').where('id', 'in', ids).orderBy('id').forKeyShare());
    const rows = pieces.map(({ runId, ...piece }) => encoder.encode('pieces', piece));
    const uses = pieces.map(({ tenant, runId, id }) => ({ tenant, runId, pieceId: id }));
    writes.push(
      db
        .insertInto('pieces')
        .values(rows)
        .onConflict((conflict) => conflict.doNothing()),
      db
        .insertInto('pieceUses')
        .values(uses)
        .onConflict((conflict) => conflict.doNothing()),
    );
  }
  return writes;
}

/** Removes the runs' requests, and the pieces that no other run has. Call it once in a transaction, and late. */
export async function removeRequests(db: Db, runIds: string[]): Promise<void> {
  const used = new Set<string>();
  for (const ids of inChunks(runIds)) {
    await db.deleteFrom('requests').where('runId', 'in', ids).execute();
    const uses = await db.deleteFrom('pieceUses').where('runId', 'in', ids).returning('pieceId').execute();
    for (const { pieceId } of uses) used.add(pieceId);
  }
  for (const ids of inChunks([...used].sort())) {
    // A statement of its own, so that the next one sees whatever those that it has waited for have done.
    if (canLockRows(db))
      await db.selectFrom('pieces').select('id').where('id', 'in', ids).orderBy('id').forUpdate().execute();
    await db
      .deleteFrom('pieces')
      .where('id', 'in', ids)
      .where(({ not, exists, selectFrom }) =>
        not(exists(selectFrom('pieceUses').select('runId').whereRef('pieceId', '=', 'pieces.id'))),
      )
      .execute();
  }
}

export async function readRequest(db: Db, runId: string, turn: number): Promise<TurnRequest | undefined> {
  const chain: RequestRecord[] = [];
  for (let last = turn; chain.at(-1)?.body.shared !== 0; last = (chain.at(-1)?.turn ?? 0) - 1) {
    const records = db.selectFrom('requests').selectAll().where('runId', '=', runId).where('turn', '<=', last);
    const some = await records.orderBy('turn', 'desc').limit(RECORDS_AT_ONCE).execute();
    const whole = some.findIndex(({ body }) => body.shared === 0);
    chain.push(...(whole < 0 ? some : some.slice(0, whole + 1)));
    if (some.length === 0 || chain[0]?.turn !== turn) return undefined;
  }
  const { setup: setupId, tip } = (chain[0] as RequestRecord).body;
  const refs: (string | number)[] = [];
  for (const { body } of chain.reverse()) {
    refs.length = body.shared;
    for (const ref of body.messages.flatMap(eachIn)) refs.push(ref);
  }
  const pieces = await readPieces(db, [setupId, ...refs.filter((ref) => typeof ref === 'string')]);
  const setup = pieces.get(setupId) as Setup | undefined;
  if (!setup) return undefined;
  const declared = await readPieces(db, [setup.tools, setup.instructions ?? '']);
  const top = refs.reduce<number>((depth, ref) => (typeof ref === 'number' ? Math.min(depth, ref) : depth), Infinity);
  const entries = tip && top < Infinity ? await readBranch(db, tip, top) : [];
  const messageAt = new Map(entries.map((entry) => [entry.depth, entry.kind === 'message' && entry.message]));
  const messages = refs.map((ref) => (typeof ref === 'number' ? messageAt.get(ref) : pieces.get(ref)));
  const tools = declared.get(setup.tools);
  // It was removed while it was being read.
  if (!tools || !messages.every(Boolean)) return undefined;
  const { model, settings, instructions = '' } = setup;
  return { turn, model, instructions: declared.get(instructions), tools, settings, messages } as TurnRequest;
}

const eachIn = (ref: MessageRef): (string | number)[] =>
  typeof ref === 'string' ? [ref] : Array.from({ length: ref[1] - ref[0] + 1 }, (_, place) => ref[0] + place);

async function readPieces(db: Db, ids: string[]): Promise<Map<string, Json>> {
  const pieces = new Map<string, Json>();
  for (const some of inChunks(ids)) {
    for (const { id, body } of await db.selectFrom('pieces').selectAll().where('id', 'in', some).execute())
      pieces.set(id, body);
  }
  return pieces;
}
