import { setAgentBudget } from '../../domain/budgets.js';
import { takeUpAfterPause } from '../../domain/turns.js';
import { writeWithInbox } from './guardrails.js';
import { agentBudgetOf } from './spending.js';
import type { Step } from './step.js';

/** A run that was held catches up on its messages, and on budgets that may have been raised so that it can go on. */
export async function catchUpAfterPause(step: Step): Promise<void> {
  const { lineage, attempt } = step;
  const isForBudgets = lineage.some(({ state }) => state.pauseOn?.codes.includes('budget_exceeded'));
  const owners = isForBudgets ? lineage.filter(({ spec }) => step.services.agents.find(spec.agent)) : [];
  const budgets = await Promise.all(
    owners.map(async (run) => ({ id: run.id, budget: await agentBudgetOf(attempt, run) })),
  );
  const rules = step.turnRules();
  await writeWithInbox(step, (draft, run) => {
    for (const { id, budget } of budgets) setAgentBudget(draft.run(id), budget);
    takeUpAfterPause(draft, run, rules);
  });
}
