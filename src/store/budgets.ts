import { sql } from 'kysely';
import type { Budget } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import { addUsage, type Usage } from '../protocol/usage.js';
import type { Run } from './run-state.js';
import { stopRun } from './stop.js';
import type { Tx } from './tx.js';

/** Every budget that a request of this run counts against, outermost first. */
export function budgetsOver(lineage: Run[]): { owner: Run; budget: Budget }[] {
  return lineage
    .toReversed()
    .flatMap((owner) =>
      [owner.spec.budget, owner.state.agentBudget].flatMap((budget) => (budget ? { owner, budget } : [])),
    );
}

/** Adds what a request used to the run, its ancestors and the shared budgets that they name. */
export async function spend(tx: Tx, run: Run, usage: Usage): Promise<void> {
  const lineage = tx.lineage(run);
  for (const { state } of lineage) state.usage = addUsage(state.usage, usage);
  const turn = run.state.openTurn;
  if (turn) turn.usage = addUsage(turn.usage, usage);
  const keys = new Set(budgetsOver(lineage).flatMap(({ budget }) => budget.key ?? []));
  // Sorted, so that two transactions take these rows' locks in the same order.
  for (const name of [...keys].sort()) {
    await tx.db
      .insertInto('budgets')
      .values({ tenant: run.tenant, name, tokens: usage.totalTokens, usd: usage.costUsd })
      .onConflict((conflict) =>
        conflict.columns(['tenant', 'name']).doUpdateSet({
          tokens: sql`budgets.tokens + excluded.tokens`,
          usd: sql`budgets.usd + excluded.usd`,
        }),
      )
      .execute();
  }
}

/** Fails the outermost run whose budget is used up, and so stops all below it. */
export async function enforceBudgets(tx: Tx, run: Run): Promise<void> {
  for (const { owner, budget } of budgetsOver(tx.lineage(run))) {
    const { tokens, usd } = await spentOf(tx, owner, budget);
    const over =
      (tokens >= (budget.tokens ?? Infinity) && `${tokens} of ${budget.tokens} tokens`) ||
      (usd >= (budget.usd ?? Infinity) && `$${usd.toFixed(4)} of $${budget.usd}`);
    if (!over) continue;
    const message = `${budget.key ? `Budget ${quote(budget.key)}` : 'The budget'} is used up: ${over}.`;
    return stopRun(tx, owner, { status: 'failed', error: { code: 'budget_exceeded', message } });
  }
}

async function spentOf(tx: Tx, { tenant, state }: Run, { key }: Budget): Promise<{ tokens: number; usd: number }> {
  if (key === undefined) return { tokens: state.usage.totalTokens, usd: state.usage.costUsd };
  const query = tx.db.selectFrom('budgets').selectAll().where('tenant', '=', tenant).where('name', '=', key);
  return (await query.executeTakeFirst()) ?? { tokens: 0, usd: 0 };
}
