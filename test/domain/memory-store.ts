import { decide } from '../../src/domain/decide.js';
import { recordFields } from '../../src/domain/records.js';
import { matches } from '../../src/domain/snapshot.js';
import { textOf } from '../../src/protocol/messages.js';

const TABLES = [
  ...Object.keys(recordFields),
  'threads',
  'entries',
  'runContents',
  'labels',
  'events',
  'budgets',
  'usage',
  'outbox',
  'requests',
  'pieces',
];

/** Frozen, so that a transition which changes its snapshot throws. */
function freeze(value) {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value;
  for (const key in value) freeze(value[key]);
  return Object.freeze(value);
}

/** A snapshot in memory that commits what a transition returns, with the keys that a database would enforce. */
export class MemoryStore {
  now = 1000;
  tables = Object.fromEntries(TABLES.map((name) => [name, []]));
  #ids = 0;
  #hasResourcesMutex = false;

  select({ table, where, order }) {
    const rows = this.tables[table].filter((row) => matches(row, where));
    return order?.limit
      ? rows.sort((a, b) => (a[order.by] - b[order.by]) * (order.descending ? -1 : 1)).slice(0, order.limit)
      : rows;
  }

  fact(name, ...args) {
    const { threads, entries, inbox, budgets, events } = this.tables;
    const sum = (rows, field) => rows.reduce((total, row) => total + row[field], 0);
    const facts = {
      tip(_tenant, id) {
        const tip = threads.find((thread) => thread.id === id)?.tip;
        return entries.findLast((entry) => entry.id === tip);
      },
      inboxSize(_tenant, threadId) {
        const queued = inbox.filter((item) => item.threadId === threadId && item.status === 'queued');
        return { count: queued.length, lastPosition: Math.max(0, ...queued.map(({ position }) => position)) };
      },
      pauses: () =>
        this.tables.pauses
          .filter(({ liftedAt }) => liftedAt === null)
          .map(({ id, agent, toolName }) => ({ id, agent: agent ?? undefined, tool: toolName ?? undefined })),
      input: (runId) => this.tables.runContents.find((it) => it.runId === runId).messages ?? [],
      addresses: (ids) => ids.map((id) => this.run(id)),
      budgetTotal(_tenant, key) {
        const amounts = budgets.filter((amount) => amount.name === key);
        return { tokens: sum(amounts, 'tokens'), usd: sum(amounts, 'usd') };
      },
      streamedText: (_root, runId, after) =>
        events
          .filter((event) => event.runId === runId && event.cursor > after && event.type === 'text_delta')
          .map(({ body }) => body.text)
          .join(''),
      messageText: (_tenant, id) => textOf([entries.find((entry) => entry.id === id).body.message]),
    };
    return facts[name](...args);
  }

  lockResources() {
    this.#hasResourcesMutex = true;
  }

  newId = (prefix) => `${prefix}_${++this.#ids}`;

  run(id) {
    return this.tables.runs.find((run) => run.id === id);
  }

  /** Returns what `decide` does. */
  apply(transition) {
    this.#hasResourcesMutex = false;
    const decided = decide(this, { now: this.now, newId: this.newId }, transition);
    const { removed, added, updated } = decided.changes;
    const written = [
      ...[...removed, ...updated].map(({ key }) => key),
      ...(added.locks ?? []),
      ...(added.resources ?? []),
    ];
    if (!this.#hasResourcesMutex && written.some(({ name }) => name?.startsWith('resource:'))) {
      throw new Error('A shared resource is written without its mutex.');
    }
    for (const { table, key } of removed) this.tables[table].splice(this.#indexOf(table, key), 1);
    for (const [table, rows] of Object.entries(added)) for (const row of rows) this.#add(table, row);
    for (const { table, key, fields } of updated) {
      const index = this.#indexOf(table, key);
      this.tables[table][index] = freeze({ ...this.tables[table][index], ...fields });
    }
    return decided;
  }

  #add(table, row) {
    const key = recordFields[table]?.key ?? (table === 'threads' ? ['id'] : undefined);
    const exists = key && this.tables[table].some((other) => key.every((field) => other[field] === row[field]));
    if (exists && table !== 'threads') throw new Error(`${table} has ${JSON.stringify(row)} already.`);
    if (!exists) this.tables[table].push(freeze(row));
  }

  #indexOf(table, key) {
    const index = this.tables[table].findIndex((row) => matches(row, key));
    if (index < 0) throw new Error(`${table} has no ${JSON.stringify(key)}.`);
    return index;
  }
}
