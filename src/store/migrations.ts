import { randomUUID } from 'node:crypto';
import { type CreateTableBuilder, type Kysely, sql } from 'kysely';
import type { Database } from './database.js';
import type { Tables } from './tables.js';

export type Migration = (db: Kysely<Tables>, database: Database) => Promise<void>;

const TYPES = { text: 'text', int: 'bigint', real: 'double precision' } as const;
type Column = `${keyof typeof TYPES}${'' | '?'}`;

async function createTable(db: Kysely<Tables>, name: string, primaryKey: string[], columns: Record<string, Column>) {
  let table: CreateTableBuilder<string, string> = db.schema.createTable(name);
  for (const [column, spec] of Object.entries(columns)) {
    const type = TYPES[spec.replace('?', '') as keyof typeof TYPES];
    table = table.addColumn(column, type, (it) => (spec.endsWith('?') ? it : it.notNull()));
  }
  await table.addPrimaryKeyConstraint(`${name}_key`, primaryKey).execute();
}

const first: Migration = async (db) => {
  const table = (name: string, primaryKey: string[], columns: Record<string, Column>) =>
    createTable(db, name, primaryKey, { tenant: 'text', ...columns });
  const index = (on: string, name: string, columns: string[], where?: string, unique = false) => {
    let builder = db.schema.createIndex(`${on}_${name}`).on(on).columns(columns);
    if (unique) builder = builder.unique();
    return (where ? builder.where(sql.raw<boolean>(where)) : builder).execute();
  };

  await createTable(db, 'meta', ['name'], { name: 'text', setting: 'text' });
  await db.insertInto('meta').values({ name: 'id', setting: randomUUID() }).execute();

  await table('threads', ['tenant', 'id'], {
    id: 'text',
    mutex: 'int',
    tip: 'text?',
    base: 'text?',
    agent: 'text?',
    owner_thread: 'text?',
    created_at: 'int',
    updated_at: 'int',
  });
  await index('threads', 'by_age', ['tenant', 'created_at', 'id'], 'owner_thread is null');
  await index('threads', 'by_owner', ['tenant', 'owner_thread'], 'owner_thread is not null');
  await index('threads', 'by_base', ['tenant', 'base'], 'base is not null');

  await table('entries', ['id'], {
    id: 'text',
    thread_id: 'text?',
    parent_id: 'text?',
    run_id: 'text',
    depth: 'int',
    floor: 'int',
    created_at: 'int',
    body: 'text',
  });
  await index('entries', 'by_thread', ['tenant', 'thread_id', 'depth', 'id']);

  await table('runs', ['id'], {
    id: 'text',
    kind: 'text',
    thread_id: 'text',
    mutex: 'int',
    root_id: 'text',
    parent_id: 'text?',
    task_queue: 'text',
    agent: 'text',
    status: 'text',
    first_execution: 'text?',
    epoch: 'int',
    revision: 'int',
    cursor: 'int',
    created_at: 'int',
    stopped_at: 'int?',
    closed_at: 'int?',
    ending: 'text?',
    state: 'text',
    spec: 'text',
  });
  await index('runs', 'by_age', ['tenant', 'created_at', 'id']);
  await index('runs', 'by_status', ['tenant', 'status', 'created_at', 'id']);
  await index('runs', 'by_agent', ['tenant', 'agent', 'created_at', 'id']);
  await index('runs', 'by_thread', ['tenant', 'thread_id', 'created_at', 'id']);
  await index('runs', 'by_parent', ['parent_id', 'created_at', 'id'], 'parent_id is not null');
  await index('runs', 'open', ['task_queue', 'id'], 'closed_at is null');
  await index('runs', 'closed', ['task_queue', 'closed_at'], 'closed_at is not null');

  await table('run_contents', ['run_id'], { run_id: 'text', messages: 'text?', answer: 'text?' });

  await table('labels', ['run_id', 'name'], { run_id: 'text', name: 'text', label: 'text', created_at: 'int' });
  await index('labels', 'by_label', ['tenant', 'name', 'label', 'created_at', 'run_id']);

  await table('events', ['root_id', 'cursor'], {
    root_id: 'text',
    cursor: 'int',
    run_id: 'text',
    type: 'text',
    created_at: 'int',
    body: 'text',
  });
  await index('events', 'warnings', ['run_id', 'cursor'], "type = 'warning'");
  await index('events', 'deltas', ['created_at'], "type in ('text_delta', 'reasoning_delta')");

  await table('calls', ['id'], {
    id: 'text',
    run_id: 'text',
    turn: 'int',
    position: 'int',
    tool: 'text',
    stage: 'text',
    epoch: 'int',
    attempts: 'int',
    detail: 'text',
    answer: 'text?',
    value: 'text?',
  });
  await index('calls', 'by_turn', ['run_id', 'turn', 'position'], undefined, true);

  await table('approvals', ['root_id', 'number'], {
    root_id: 'text',
    number: 'int',
    run_id: 'text',
    call_id: 'text',
    agent: 'text',
    tool: 'text',
    status: 'text',
    remember: 'int',
    created_at: 'int',
    expires_at: 'int?',
    closed_at: 'int?',
    detail: 'text',
  });
  await index('approvals', 'by_status', ['tenant', 'status', 'created_at', 'root_id', 'number']);

  await table('inbox', ['id'], {
    id: 'text',
    thread_id: 'text',
    position: 'int',
    kind: 'text',
    run_id: 'text?',
    status: 'text',
    created_at: 'int',
    messages: 'text',
  });
  await index('inbox', 'by_thread', ['tenant', 'thread_id', 'status', 'position']);

  await table('jobs', ['id'], {
    id: 'text',
    run_id: 'text',
    call_id: 'text?',
    token: 'text',
    task_queue: 'text',
    stage: 'text',
    retry_at: 'int?',
    detail: 'text',
    answer: 'text?',
  });
  await index('jobs', 'by_run', ['run_id', 'stage']);
  await index('jobs', 'by_token', ['token'], undefined, true);
  await index('jobs', 'due', ['task_queue', 'retry_at'], 'retry_at is not null');

  await table('cleanups', ['id'], {
    id: 'text',
    run_id: 'text',
    position: 'int',
    task_queue: 'text',
    retry_at: 'int?',
    detail: 'text',
  });
  await index('cleanups', 'by_run', ['run_id', 'position']);
  await index('cleanups', 'due', ['task_queue', 'retry_at'], 'retry_at is not null');

  await table('memos', ['root_id', 'name'], { root_id: 'text', name: 'text', leased_until: 'int', value: 'text?' });

  await table('resources', ['tenant', 'name'], { name: 'text', fence: 'int', closed_as: 'text?', detail: 'text?' });

  await table('locks', ['run_id', 'name'], { run_id: 'text', name: 'text', ticket: 'int', held: 'int' });
  await index('locks', 'queue', ['tenant', 'name', 'ticket']);
  await index('locks', 'one_holder', ['tenant', 'name'], 'held = 1', true);

  await table('budgets', ['tenant', 'name'], { name: 'text', tokens: 'int', usd: 'real' });

  await table('outbox', ['id'], { id: 'text', task_queue: 'text', created_at: 'int', body: 'text' });
  await index('outbox', 'by_queue', ['task_queue', 'created_at']);
};

const second: Migration = async (db, database) => {
  // Each batch of tokens updates its run's row.
  await database.leaveRoomForUpdates(db, 'runs');
  await db.schema.alterTable('threads').addColumn('parent_thread', 'text').execute();
  await db.schema
    .createIndex('threads_by_parent')
    .on('threads')
    .columns(['tenant', 'parent_thread'])
    .where(sql.raw<boolean>('parent_thread is not null'))
    .execute();
  await createTable(db, 'chores', ['task_queue', 'name'], {
    task_queue: 'text',
    name: 'text',
    every: 'int',
    due_at: 'int',
  });
  const waiting = db.schema.createIndex('locks_waiting').on('locks').columns(['tenant', 'name']);
  await waiting.where(sql.raw<boolean>('held = 0')).execute();

  const index = (on: string, name: string, columns: string[]) =>
    db.schema.createIndex(`${on}_${name}`).on(on).columns(columns);
  await createTable(db, 'tickets', ['id'], {
    tenant: 'text',
    id: 'text',
    run_id: 'text',
    task_queue: 'text',
    wait_key: 'text',
    lane: 'text',
    priority: 'int',
    arrived_at: 'int',
    stage: 'text',
    granted_at: 'int?',
    woken_at: 'int?',
    detail: 'text',
  });
  await index('tickets', 'by_run', ['run_id']).execute();
  await index('tickets', 'in_order', ['stage', 'lane', 'priority', 'arrived_at', 'id']).execute();
  await createTable(db, 'tenant_turns', ['tenant', 'name'], { tenant: 'text', name: 'text', served: 'int' });
  await createTable(db, 'rate_use', ['name', 'expires_at'], {
    name: 'text',
    expires_at: 'int',
    requests: 'int',
    tokens: 'int',
  });
  await index('rate_use', 'by_expiry', ['expires_at']).execute();
  await createTable(db, 'throttles', ['name'], {
    name: 'text',
    since: 'int',
    until: 'int',
    step_ms: 'int',
    released: 'int',
    ends_at: 'int',
  });
  await index('throttles', 'by_end', ['ends_at']).execute();

  await createTable(db, 'usage', ['tenant', 'label_name', 'day', 'label', 'agent', 'model', 'shard'], {
    tenant: 'text',
    label_name: 'text',
    day: 'int',
    label: 'text',
    agent: 'text',
    model: 'text',
    shard: 'int',
    requests: 'int',
    unpriced_requests: 'int',
    input_tokens: 'int',
    output_tokens: 'int',
    total_tokens: 'int',
    cache_read_tokens: 'int',
    cache_write_tokens: 'int',
    reasoning_tokens: 'int',
    cost_usd: 'real',
  });

  await db.schema.alterTable('calls').addColumn('unclipped', 'text').execute();
  await createTable(db, 'questions', ['root_id', 'number'], {
    tenant: 'text',
    root_id: 'text',
    number: 'int',
    run_id: 'text',
    call_id: 'text',
    agent: 'text',
    tool: 'text',
    status: 'text',
    created_at: 'int',
    expires_at: 'int?',
    closed_at: 'int?',
    detail: 'text',
  });
  await index('questions', 'by_status', ['tenant', 'status', 'created_at', 'root_id', 'number']).execute();

  await createTable(db, 'pauses', ['id'], {
    tenant: 'text',
    id: 'text',
    agent: 'text?',
    tool_name: 'text?',
    created_at: 'int',
    lifted_at: 'int?',
    detail: 'text',
  });
  await index('pauses', 'in_force', ['tenant', 'lifted_at']).execute();

  await createTable(db, 'requests', ['run_id', 'turn'], { tenant: 'text', run_id: 'text', turn: 'int', body: 'text' });
  await createTable(db, 'pieces', ['id'], { tenant: 'text', id: 'text', body: 'text' });
  await createTable(db, 'piece_uses', ['run_id', 'piece_id'], { tenant: 'text', run_id: 'text', piece_id: 'text' });
  await index('piece_uses', 'by_piece', ['piece_id']).execute();

  await createTable(db, 'data_keys', ['id'], {
    id: 'text',
    tenant: 'text',
    wrapped_by: 'text',
    wrapped: 'text',
    created_at: 'int',
    retired_at: 'int?',
  });
  await index('data_keys', 'current', ['tenant']).unique().where(sql.raw<boolean>('retired_at is null')).execute();
};

/**
 * Migration `n` is at index `n - 1`. A released migration never changes: add another. Older releases go on using the
 * store, so a migration only adds: a table, an index that refuses nothing they write, or a column that may be null or
 * has a default. For data that they would misread, see `excludeOlderReleases`.
 */
export const migrations: Migration[] = [first, second];
