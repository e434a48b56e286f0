import {
  addPause,
  ENDS,
  findPause,
  liftPause,
  outcomeIn,
  outcomeOfCall,
  pausesInForce,
  runsInScope,
  toPause,
  workInFlight,
} from '../domain/emergency-stop.js';
import type { Caught, PauseRecord } from '../domain/records.js';
import type { Run } from '../domain/run.js';
import type { InFlight, Pause, PauseReceipt, PauseRequest, PauseScope, Resumption } from '../protocol/pause.js';
import type { StatusName } from '../protocol/run.js';
import { inChunks } from './chunks.js';
import { isUnreadable } from './codec.js';
import { OPEN_STATUSES } from './erase.js';
import { excludeOlderReleases, RECOVERY } from './migrate.js';
import { pausesMutex } from './mutexes.js';
import type { Store } from './store.js';
import type { Db } from './tables.js';

async function idsOfRuns(db: Db, tenant: string, statuses: StatusName[]): Promise<string[]> {
  const runs = db.selectFrom('runs').select('id').where('tenant', '=', tenant).where('status', 'in', statuses);
  return (await runs.execute()).map(({ id }) => id);
}

/** Asks about many runs, some at a time. One that cannot be read must not keep an operator from stopping the others. */
async function askAbout<Item>(ids: string[], ask: (ids: string[]) => Promise<Item[]>): Promise<Item[]> {
  const askOrSplit = (some: string[]): Promise<Item[]> =>
    ask(some).catch(async (error: unknown) => {
      if (!isUnreadable(error) || error.code === 'key_unavailable') throw error;
      const half = some.length >> 1;
      return half === 0 ? [] : [...(await askOrSplit(some.slice(0, half))), ...(await askOrSplit(some.slice(half)))];
    });
  const items: Item[][] = [];
  for (const some of inChunks(ids)) items.push(await askOrSplit(some));
  return items.flat();
}

/**
 * The emergency stop. Whatever lets a call or a request begin holds a share of the tenant's mutex until it has committed.
 * So each such commit comes either before this transaction, which then finds its work in flight, or after, and finds the pause.
 */
export async function pauseWork(store: Store, tenant: string, request: PauseRequest): Promise<PauseReceipt> {
  await excludeOlderReleases(store.database, RECOVERY);
  const { record, isNew } = await store.transaction(async (work) => {
    await work.lock(pausesMutex(tenant));
    const earlier = await work.apply((draft) => findPause(draft, tenant, request));
    if (earlier) return { record: earlier, isNew: false };
    const begun = await idsOfRuns(
      work.db,
      tenant,
      OPEN_STATUSES.filter((status) => status !== 'queued'),
    );
    const caught = await askAbout(begun, (ids) => work.apply((draft) => workInFlight(draft, ids, request)));
    return { record: await work.apply((draft) => addPause(draft, tenant, request, caught)), isNew: true };
  });
  return isNew ? toReceipt(record, () => undefined) : receiptOf(store, record);
}

export function resumeWork(store: Store, tenant: string, request: PauseRequest): Promise<Resumption> {
  return store.transaction(async (work) => {
    // Every run that has found the pause has then been parked, and no other will be.
    await work.lock(pausesMutex(tenant));
    const held = await idsOfRuns(work.db, tenant, ['paused']);
    return work.apply((draft) => {
      const lifted = liftPause(draft, tenant, request, held);
      return { lifted: lifted && toPause(lifted), inForce: pausesInForce(draft, tenant).map(toPause) };
    });
  });
}

/** Oldest first. Without a tenant, those of all. */
export async function listPauses(db: Db, tenant?: string): Promise<(Pause & { tenant: string })[]> {
  const inForce = db.selectFrom('pauses').selectAll().where('liftedAt', 'is', null).orderBy('createdAt');
  const records = await (tenant === undefined ? inForce : inForce.where('tenant', '=', tenant)).execute();
  return records.map((record) => ({ ...toPause(record), tenant: record.tenant }));
}

export async function readReceipt(store: Store, tenant: string, id: string): Promise<PauseReceipt | undefined> {
  const record = await store.read((draft) => draft.find('pauses', { id }));
  return record?.tenant === tenant ? receiptOf(store, record) : undefined;
}

function toReceipt(record: PauseRecord, outcomeOf: (caught: Caught) => InFlight['outcome']): PauseReceipt {
  const inFlight = record.detail.caught.map((caught) => {
    const { rootId, cursor, ...work } = caught;
    return { ...work, outcome: outcomeOf(caught) };
  });
  return { ...toPause(record), inFlight };
}

async function receiptOf(store: Store, record: PauseRecord): Promise<PauseReceipt> {
  const outcomes = new Map<Caught, InFlight['outcome']>();
  for (const some of inChunks(record.detail.caught)) {
    const { runs, calls } = await store.read((draft) => ({
      runs: new Map(draft.select('runs', { id: some.map(({ runId }) => runId) }).map((run) => [run.id, run])),
      calls: draft.select('calls', { id: some.flatMap(({ toolCallId }) => toolCallId ?? []) }),
    }));
    for (const caught of some) {
      const run = runs.get(caught.runId);
      const call = calls.find(({ id }) => id === caught.toolCallId);
      outcomes.set(caught, call ? outcomeOfCall(call, run) : await outcomeFromEvents(store.db, caught, run));
    }
  }
  return toReceipt(record, (caught) => outcomes.get(caught));
}

async function outcomeFromEvents(db: Db, caught: Caught, run?: Run): Promise<InFlight['outcome']> {
  const { kind, rootId, runId, cursor } = caught;
  if (!run || run.state.erased) return 'erased';
  const own = db
    .selectFrom('events')
    .select(['rootId', 'cursor', 'body'])
    .where('rootId', '=', rootId)
    .where('runId', '=', runId);
  const ends = own.where('type', 'in', ENDS[kind]).orderBy('cursor');
  for (let after = cursor; ; ) {
    const event = await ends.where('cursor', '>', after).limit(1).executeTakeFirst();
    if (!event) return undefined;
    const outcome = outcomeIn(event.body, caught, run);
    if (outcome) return outcome;
    after = event.cursor;
  }
}

/** The runs, sub-agents' included, that `pauseOn` has paused for this error, unless resuming one would lift a pause by hand. */
export async function findRunsPausedFor(store: Store, tenant: string, code: string): Promise<string[]> {
  const paused = await idsOfRuns(store.db, tenant, ['paused']);
  const runs = await askAbout(paused, (id) => store.read((draft) => draft.select('runs', { id })));
  const byHand = new Set(runs.filter(({ state }) => state.isPausedByHand).map(({ id }) => id));
  return runs
    .filter(({ state }) => state.pause?.error?.code === code)
    .filter(({ id, state }) => ![id, ...(state.pausedBelow ?? [])].some((each) => byHand.has(each)))
    .map(({ id }) => id);
}

/** The tenant's open runs that a pause of this scope would hold, without those that are below another of them. */
export async function findRunsInScope(store: Store, tenant: string, scope: PauseScope): Promise<Run[]> {
  const open = await idsOfRuns(store.db, tenant, OPEN_STATUSES);
  const runs = await askAbout(open, (ids) => store.read((draft) => runsInScope(draft, ids, scope)));
  const found = new Set(runs.map(({ id }) => id));
  return runs.filter(({ parentId }) => !parentId || !found.has(parentId)).sort((a, b) => b.createdAt - a.createdAt);
}
