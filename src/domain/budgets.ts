import type { Budget } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import type { Usage } from '../protocol/usage.js';
import { addUsage } from '../protocol/usage.js';
import type { Draft } from './draft.js';
import { failOrPause } from './pausing.js';
import type { Run } from './run.js';
import { countUsage } from './usage.js';
import { holdIfPaused } from './waits/pause.js';

/** Every budget that a request of this run counts against, outermost first. */
export function budgetsOver(lineage: Run[]): { owner: Run; budget: Budget }[] {
  return lineage
    .toReversed()
    .flatMap((owner) =>
      [owner.state.budget ?? owner.spec.budget, owner.state.agentBudget].flatMap((budget) =>
        budget ? { owner, budget } : [],
      ),
    );
}

export function setAgentBudget(run: Run, budget: Budget | undefined): void {
  run.state.agentBudget = budget;
}

/** Adds what a request used to the run, its ancestors, the shared budgets that they name and its tenant's figures. */
export function spend(draft: Draft, run: Run, usage: Usage, model: string): void {
  countUsage(draft, run, model, usage);
  const lineage = draft.lineage(run);
  for (const { state } of lineage) state.usage = addUsage(state.usage, usage);
  const turn = run.state.openTurn;
  if (turn) turn.usage = addUsage(turn.usage, usage);
  for (const name of new Set(budgetsOver(lineage).flatMap(({ budget }) => budget.key ?? []))) {
    draft.added('budgets').push({ tenant: run.tenant, name, tokens: usage.totalTokens, usd: usage.costUsd });
  }
}

/** Whether the run may make a request now. If not, it has been failed or parked. */
export function mayRequest(draft: Draft, run: Run): boolean {
  // A pause first, because the budget may be raised before it is over.
  if (run.ending || holdIfPaused(draft, run)) return false;
  enforceBudgets(draft, run);
  return !run.ending && !holdIfPaused(draft, run);
}

/** Fails or pauses the outermost run whose budget is used up, and so all below it. */
export function enforceBudgets(draft: Draft, run: Run): void {
  for (const { owner, budget } of budgetsOver(draft.lineage(run))) {
    const { tokens, usd } = spentOf(draft, owner, budget);
    const over =
      (tokens >= (budget.tokens ?? Infinity) && `${tokens} of ${budget.tokens} tokens`) ||
      (usd >= (budget.usd ?? Infinity) && `$${usd.toFixed(4)} of $${budget.usd}`);
    if (!over) continue;
    const message = `${budget.key ? `Budget ${quote(budget.key)}` : 'The budget'} is used up: ${over}.`;
    failOrPause(draft, owner, { code: 'budget_exceeded', message });
    return;
  }
}

function spentOf(draft: Draft, { tenant, state }: Run, { key }: Budget): { tokens: number; usd: number } {
  if (key === undefined) return { tokens: state.usage.totalTokens, usd: state.usage.costUsd };
  const justSpent = draft.added('budgets').filter(({ name }) => name === key);
  return justSpent.reduce(
    (sum, { tokens, usd }) => ({ tokens: sum.tokens + tokens, usd: sum.usd + usd }),
    draft.snapshot.fact('budgetTotal', tenant, key),
  );
}
