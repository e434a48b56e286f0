import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { inChunks } from '../../src/store/chunks.js';
import { Store } from '../../src/store/store.js';
import { writesOf } from '../../src/store/writing.js';
import { assertDone } from '../model.js';
import { atMost, figure, inTurns, timed } from '../stats.js';

/** For each table that a finished run leaves rows in, the columns that make a copy a run of its own. */
const OWN_COLUMNS = {
  runs: ['id', 'root_id', 'thread_id'],
  threads: ['id', 'tip'],
  entries: ['id', 'thread_id', 'parent_id', 'run_id'],
  events: ['root_id', 'run_id'],
  calls: ['id', 'run_id'],
  labels: ['run_id'],
  run_contents: ['run_id'],
  requests: ['run_id'],
  piece_uses: ['run_id'],
  resources: ['name'],
};

/** Adds the real run's usage for each copy as a worker would, spread over a month and with a label value of its own. */
async function addUsage(store, copies) {
  const amounts = await store.db.selectFrom('usage').selectAll().execute();
  for (const some of inChunks(Array.from({ length: copies }, (_, n) => n))) {
    const usage = some.flatMap((n) =>
      [...amounts, { ...amounts[0], labelName: 'ticket', label: `${n}` }].map((it) => ({
        ...it,
        day: it.day - (n % 30),
        shard: (n >> 5) % 8,
      })),
    );
    await store.transaction((work) => work.write(writesOf(work, { removed: [], updated: [], added: { usage } })));
  }
}

/**
 * Copies the one real run of a store, with all its rows, back in time.
 *
 * @param changes For a column, named with its table, SQL that gives its value in copy `n`.
 */
export async function fill(location, copies, { withUsage = true, changes = {} } = {}) {
  const store = await Store.open({ store: location }, 'default');
  const schema = store.database.kind === 'postgres' ? 'reins.' : '';
  for (const [table, own] of Object.entries(OWN_COLUMNS)) {
    const { rows } = await sql.raw(`select * from ${schema}${table} limit 1`).execute(store.db);
    const columns = Object.keys(rows[0]).map((name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
    const copy = (column) => {
      if (changes[`${table}.${column}`]) return changes[`${table}.${column}`];
      if (own.includes(column)) return `t.${column} || '-' || n`;
      return column.endsWith('ed_at') ? `t.${column} - n * 1000` : `t."${column}"`;
    };
    const text = `with recursive copies(n) as (select 1 union all select n + 1 from copies where n < ${copies})
      insert into ${schema}${table} (${columns.map((column) => `"${column}"`)})
      select ${columns.map(copy)} from ${schema}${table} t, copies returning 1`;
    await store.transaction((tx) => sql.raw(text).execute(tx.db));
  }
  if (withUsage) await addUsage(store, copies);
  if (schema) await sql`vacuum analyze`.execute(store.db);
  await store.close();
}

async function prepare(rig, kind, size) {
  const { reins, worker, store } = await rig.startReins(kind, { sweepInterval: false });
  const finishOne = async (measure = (start) => start()) => {
    const task = rig.model.newTask({ turns: 2 });
    let run: { result(): Promise<{ text: string }> };
    const ms = await measure(async () => {
      run = await reins.start({ agent: 'default', input: task.prompt, labels: { team: 'support' } });
    });
    assertDone(task, (await run.result()).text);
    return ms;
  };
  await finishOne();
  await fill(store, size - 1);
  const lists = async () => {
    const { next } = await reins.runs.list();
    await reins.runs.list({ after: next });
    await reins.runs.list({ status: 'awaiting_approval' });
    await reins.runs.list({ agent: 'default' });
    await reins.runs.list({ labels: { team: 'support' } });
    await reins.threads.list();
    await reins.approvals.list();
  };
  const usage = () => reins.usage({ groupBy: ['day', 'agent', 'model', 'label:team'] });
  const sweep = () =>
    rig.temporal.workflow.execute('reinsSweep', { taskQueue: worker.taskQueue, workflowId: randomUUID() });
  return {
    size,
    worker,
    'seven lists': () => timed(lists),
    start: () => finishOne(timed),
    sweep: () => timed(sweep),
    usage: () => timed(usage),
  };
}

export async function storedRuns(rig, { rounds = 25 }) {
  const [figures, checks] = [[], []];
  for (const kind of ['sqlite', 'postgres']) {
    const stores = [await prepare(rig, kind, 10_000), await prepare(rig, kind, 100_000)];
    for (const operation of ['seven lists', 'start', 'sweep', 'usage']) {
      const samples = await inTurns(rounds, stores, (store) => store[operation]());
      const [small, large] = stores.map(({ size }, index) =>
        figure(`${kind}, ${operation}, ${size} runs`, 'ms', samples[index]),
      );
      figures.push(small, large);
      checks.push(atMost(`${kind}, ${operation}: 100,000 ÷ 10,000`, large.value / small.value, 1.5));
    }
    await Promise.all(stores.map(({ worker }) => worker.stop()));
  }
  return { title: 'With finished runs in the store', figures, checks };
}
