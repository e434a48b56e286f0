import { sql } from 'kysely';
import { isDormant } from '../domain/limits/records.js';
import { resourceLock } from '../domain/locks.js';
import type { BudgetInfo, LimitInfo, LockInfo } from '../protocol/in-force.js';
import type { Db } from './tables.js';

// What holds a tenant's runs back at this moment, for people to look at. Each list is bounded.

const MOST_LISTED = 200;
const RECENT_RUNS = 500;

/** The resources that are held, waited for or blocked. */
export async function listLocks(db: Db, tenant: string): Promise<LockInfo[]> {
  const prefix = resourceLock('');
  const queues = await db
    .selectFrom('locks')
    .select(['name', sql<string | null>`max(case when held = 1 then run_id end)`.as('holder')])
    .select(sql<number>`cast(count(*) - sum(held) as integer)`.as('waiters'))
    .where('tenant', '=', tenant)
    .where('name', 'like', `${prefix}%`)
    .groupBy('name')
    .orderBy('waiters', 'desc')
    .limit(MOST_LISTED)
    .execute();
  const resources = db.selectFrom('resources').selectAll().where('tenant', '=', tenant).where('detail', 'is not', null);
  const blocked = new Map(
    (await resources.limit(MOST_LISTED).execute()).map(({ name, detail }) => [name, detail?.reason]),
  );
  return [...new Set([...blocked.keys(), ...queues.map(({ name }) => name)])].map((name) => {
    const { holder, waiters = 0 } = queues.find((it) => it.name === name) ?? {};
    return { key: name.replace(prefix, ''), holder: holder ?? undefined, waiters, blocked: blocked.get(name) };
  });
}

/** The limits that the tenant's work holds or waits for. The tickets of a lane need the same, so one stands for all. */
export async function listLimits(db: Db, tenant: string): Promise<LimitInfo[]> {
  const lanes = await db
    .selectFrom('tickets')
    .select(({ fn }) => ['stage', fn.min('id').as('sample'), fn.countAll<number>().as('count')])
    .where('tenant', '=', tenant)
    .groupBy(['stage', 'lane'])
    .orderBy('count', 'desc')
    .limit(MOST_LISTED)
    .execute();
  if (lanes.length === 0) return [];
  const samples = await db
    .selectFrom('tickets')
    .selectAll()
    .where(
      'id',
      'in',
      lanes.map(({ sample }) => sample),
    )
    .execute();
  const limits = new Map<string, LimitInfo>();
  for (const { stage, sample, count } of lanes) {
    for (const need of samples.find(({ id }) => id === sample)?.detail.needs.filter((it) => !isDormant(it)) ?? []) {
      const terms =
        need.kind === 'rate'
          ? { requests: need.mostRequests, tokens: need.mostTokens, windowMs: need.windowMs }
          : { most: need.kind === 'place' ? need.most : undefined };
      const limit = limits.get(need.limit) ?? { limit: need.limit, kind: need.kind, ...terms, admitted: 0, waiting: 0 };
      limit[stage === 'waiting' ? 'waiting' : 'admitted'] += count;
      limits.set(need.limit, limit);
    }
  }
  return [...limits.values()];
}

/** The shared budgets that the tenant's latest runs name. What one allows is known only from those. */
export async function listBudgets(db: Db, tenant: string): Promise<BudgetInfo[]> {
  const runs = db.selectFrom('runs').select(['id', 'spec', 'state']).where('tenant', '=', tenant);
  const allowed = new Map<string, BudgetInfo['allowed']>();
  for (const { spec, state } of await runs.orderBy('createdAt', 'desc').limit(RECENT_RUNS).execute()) {
    for (const { key, tokens, usd } of [state.budget ?? spec.budget, state.agentBudget].flatMap((it) => it ?? [])) {
      if (key !== undefined && !allowed.has(key)) allowed.set(key, { tokens, usd });
    }
  }
  const keys = [...allowed.keys()].slice(0, MOST_LISTED);
  const totals =
    keys.length > 0
      ? await db.selectFrom('budgets').selectAll().where('tenant', '=', tenant).where('name', 'in', keys).execute()
      : [];
  return keys.map((key) => {
    const { tokens = 0, usd = 0 } = totals.find(({ name }) => name === key) ?? {};
    return { key, spent: { tokens, usd }, allowed: allowed.get(key) ?? {} };
  });
}
