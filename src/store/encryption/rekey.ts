import { setTimeout as sleep } from 'node:timers/promises';
import { sql } from 'kysely';
import { ReinsError } from '../../protocol/errors.js';
import type { EncryptedTable } from '../codec.js';
import { ENCRYPTED, HEADER_LENGTH, isSealed, isUnreadable, keyIdOf } from '../codec.js';
import { paced } from '../pacing.js';
import type { Store } from '../store.js';
import type { AnyTable } from '../tables.js';
import type { UnitOfWork } from '../unit-of-work.js';
import { update } from '../writing.js';
import { CHECK, keysMutex, loadCurrentKey } from './data-keys.js';
import type { DataKeyRow } from './keyring.js';
import { isOwnKey } from './wrappers.js';

const ROWS_PER_PAGE = 200;
const BYTES_PER_TRANSACTION = 4 * 1024 * 1024;
const LOCKED_PAUSE_MS = 50;

export interface RekeyProgress {
  /** `keys`, and then each table that holds content. */
  table: string;
  /** The rows of that table so far, and how many it had when its turn came. */
  checked: number;
  total: number;
  /** Of all tables. */
  rewritten: number;
}

export interface RekeyOptions {
  /** Also gives each tenant a new data key, and so rewrites all content. Leave it out to finish an interrupted rekey. */
  rotateDataKeys?: boolean;
  onProgress?(progress: RekeyProgress): void;
  /** Ends the work after the transaction that is under way. What has been done stays done. */
  signal?: AbortSignal;
}

export interface RekeyReport {
  keysRewrapped: number;
  rowsRewritten: number;
}

type Row = Record<string, unknown>;

/** Wraps every data key with the current key, and encrypts whatever is plain or under a retired data key. */
export async function rekeyStore(store: Store, options: RekeyOptions): Promise<RekeyReport> {
  if (!store.database.keyring.encrypts) {
    const remedy = 'Set REINS_ENCRYPTION_KEYS, without "none".';
    throw new ReinsError('invalid_config', `There is no key to encrypt with. ${remedy}`);
  }
  return new Rekey(store, options).run();
}

class Rekey {
  readonly #report: RekeyReport = { keysRewrapped: 0, rowsRewritten: 0 };
  readonly #retired = new Set<string>();
  readonly #keys = new Map<string, DataKeyRow>();
  /** One tenant's key, or one damaged row, must not keep the rest from being done. */
  readonly #problems: ReinsError[] = [];

  constructor(
    private readonly store: Store,
    private readonly options: RekeyOptions,
  ) {}

  async run(): Promise<RekeyReport> {
    const { database, db } = this.store;
    await loadCurrentKey(database, CHECK);
    const all = db.selectFrom('dataKeys').selectAll();
    // First, so that no key that is made from now on has the old wrapper.
    await this.#renew(await all.where('tenant', '=', CHECK).executeTakeFirstOrThrow());
    const keys = await all.where('tenant', '!=', CHECK).execute();
    for (const [index, key] of keys.entries()) {
      this.options.signal?.throwIfAborted();

      await paced(database, () => this.#renew(key)).catch((error: unknown) => this.#note(error));
      this.#tell('keys', index + 1, keys.length);
    }
    for (const table of Object.keys(ENCRYPTED) as EncryptedTable[]) await this.#rewriteTable(table);
    await database.dropOldPages();

    const [first] = this.#problems;
    if (!first) return this.#report;
    const left = `${this.#problems.length} keys or rows are as they were, and the rest is done. The first:`;
    throw new ReinsError(first.code, `${left} ${first.message}`);
  }

  #note(error: unknown): void {
    if (!isUnreadable(error)) throw error;
    this.#problems.push(error);
  }

  #tell(table: string, checked: number, total: number): void {
    const rewritten = this.#report.rowsRewritten;
    this.options.onProgress?.({ table, checked, total: Math.max(total, checked), rewritten });
  }

  /** A retired key stays, for a reader that has just read a row under it. */
  async #renew(key: DataKeyRow): Promise<void> {
    const { keyring } = this.store.database;
    const { id, tenant, wrappedBy } = key;
    this.#keys.set(id, key);
    // A service may have rotated its own key without changing its id.
    if (wrappedBy !== keyring.wrapperId || !isOwnKey(wrappedBy)) {
      const wrapped = await keyring.wrap(tenant, await keyring.unwrap(key));
      await this.store.transaction(async (work) => {
        if (tenant === CHECK) await work.lock(keysMutex(CHECK));
        await work.db.updateTable('dataKeys').set(wrapped).where('id', '=', id).execute();
      });
      this.#report.keysRewrapped++;
    }
    const retires = this.options.rotateDataKeys && key.retiredAt === null && tenant !== CHECK;
    if (retires) {
      await this.store.transaction(async (work) => {
        await work.lock(keysMutex(tenant));
        await work.db.updateTable('dataKeys').set({ retiredAt: Date.now() }).where('id', '=', id).execute();
      });
    }
    if (retires || key.retiredAt !== null) this.#retired.add(id);
  }

  async #rewriteTable(table: EncryptedTable): Promise<void> {
    const { database } = this.store;
    const db = database.db as unknown as AnyTable;
    const counting = db.selectFrom(table).select((row) => row.fn.countAll<number>().as('total'));
    const { total } = await counting.executeTakeFirstOrThrow();
    for (let checked = 0, last: Row | undefined; ; ) {
      this.options.signal?.throwIfAborted();
      const page = await paced(database, () => outlineAfter(db, table, last));
      const stale = page.filter((row) => this.#isStale(table, row));
      while (stale.length > 0) {
        this.options.signal?.throwIfAborted();
        const locked = await paced(database, () => this.#rewrite(table, takeBatch(stale)));
        stale.push(...locked);
        if (locked.length > 0) await sleep(LOCKED_PAUSE_MS);
      }
      checked += page.length;
      this.#tell(table, checked, total);
      if (page.length < ROWS_PER_PAGE) return;
      last = page.at(-1);
    }
  }

  #isStale(table: EncryptedTable, outline: Row): boolean {
    return ENCRYPTED[table].columns.some((column) => {
      const start = outline[`${column}Start`] as string | null;
      return start !== null && (!isSealed(start) || this.#retired.has(keyIdOf(start)));
    });
  }

  /** A transaction would not wait for a slow key service. Each row says for itself if its key cannot be had. */
  async #loadKeysOf(table: EncryptedTable, batch: Row[]): Promise<void> {
    const starts = batch.flatMap((row) => ENCRYPTED[table].columns.map((column) => `${row[`${column}Start`]}`));
    const keys = [...new Set(starts.filter(isSealed).map(keyIdOf))].flatMap((id) => this.#keys.get(id) ?? []);
    await Promise.allSettled(keys.map((key) => this.store.database.keyring.load(key)));
  }

  /** It waits for no row, and so cannot deadlock with a run. Returns those that were locked. */
  async #rewrite(table: EncryptedTable, batch: Row[]): Promise<Row[]> {
    const { key, columns } = ENCRYPTED[table];
    const pick = (row: Row, names: readonly string[]) => Object.fromEntries(names.map((name) => [name, row[name]]));
    const idOf = (row: Row) => JSON.stringify(pick(row, key));
    const { tenant } = batch[0] as { tenant: string };

    const rewrite = async (work: UnitOfWork) => {
      const rows = (work.db as unknown as AnyTable)
        .selectFrom(table)
        .where((row) => row.or(batch.map((it) => row.and(pick(it, key)))));
      const free = await rows
        .selectAll()
        .$if(this.store.database.kind === 'postgres', (query) => query.forUpdate().skipLocked())
        .execute();
      const done = new Set(free.map(idOf));
      const existing = free.length < batch.length ? await rows.select([...key]).execute() : [];
      const locked = new Set(existing.map(idOf).filter((id) => !done.has(id)));
      const problems: unknown[] = [];
      const changes = free.flatMap((row) => {
        try {
          return { table, tenant, key: pick(row, key), fields: pick(row, columns) };
        } catch (error) {
          problems.push(error);
          return [];
        }
      });
      await work.write(changes.map((change) => update(work, change)));
      return { problems, rewritten: changes.length, locked: batch.filter((row) => locked.has(idOf(row))) };
    };
    const outcome = await this.#loadKeysOf(table, batch)
      .then(() => this.store.transaction(rewrite))
      .catch((error: unknown) => this.#note(error));
    for (const problem of outcome?.problems ?? []) this.#note(problem);
    this.#report.rowsRewritten += outcome?.rewritten ?? 0;
    return outcome?.locked ?? [];
  }
}

/** The next rows' keys and sizes, and enough of each value to tell how it is encrypted. */
function outlineAfter(db: AnyTable, table: EncryptedTable, last: Row | undefined): Promise<Row[]> {
  const { key, columns } = ENCRYPTED[table];
  const order = sql.join(key.map((column) => sql.ref(column)));
  const sizes = columns.map((column) => sql`coalesce(octet_length(${sql.ref(column)}), 0)`);
  return db
    .selectFrom(table)
    .select([...new Set(['tenant', ...key])])
    .select(columns.map((column) => sql`substr(${sql.ref(column)}, 1, ${sql.lit(HEADER_LENGTH)})`.as(`${column}Start`)))
    .select(sql.join(sizes, sql` + `).as('bytes'))
    .$if(last !== undefined, (query) =>
      query.where(sql<boolean>`(${order}) > (${sql.join(key.map((it) => last?.[it]))})`),
    )
    .orderBy(order)
    .limit(ROWS_PER_PAGE)
    .execute();
}

/** Takes rows of one tenant out of `stale`, at least one. */
function takeBatch(stale: Row[]): Row[] {
  const all = stale.splice(0);
  const batch: Row[] = [];
  let bytes = 0;
  for (const row of all) {
    const fits = row.tenant === all[0]?.tenant && bytes < BYTES_PER_TRANSACTION;
    (fits ? batch : stale).push(row);
    if (fits) bytes += Number(row.bytes);
  }
  return batch;
}
