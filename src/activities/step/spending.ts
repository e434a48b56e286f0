import { budgetOf } from '../../agent/models.js';
import { budgetsOver, setAgentBudget } from '../../domain/budgets.js';
import type { Transition } from '../../domain/draft.js';
import type { Run } from '../../domain/run.js';
import { ReinsError } from '../../protocol/errors.js';
import type { Billing, Model, ModelResponse } from '../../protocol/model.js';
import type { Budget } from '../../protocol/request.js';
import { quote } from '../../protocol/text.js';
import { noUsage, type Usage } from '../../protocol/usage.js';
import { costOf, modelName } from '../../providers/model/model-table.js';
import type { Attempt } from '../runtime/attempt.js';
import { identityOf } from '../runtime/contexts.js';
import { callUser } from '../runtime/hooks.js';
import type { Step } from './step.js';

function priceOf({ agent }: Step, model: Model, usage: Usage, billing?: Billing): number | undefined {
  const given = agent.prices && Object.hasOwn(agent.prices, model.modelId) ? agent.prices[model.modelId] : undefined;
  return costOf(model, usage, given, billing);
}

const hasDollarBudget = (step: Step) => budgetsOver(step.lineage).some(({ budget }) => budget.usd !== undefined);

/** A dollar budget that cannot be measured would be no budget. */
export function assertPriced(step: Step, model: Model): void {
  if (!hasDollarBudget(step) || priceOf(step, model, noUsage) !== undefined) return;
  throw new ReinsError(
    'price_unknown',
    `The run has a budget in dollars, and the price of ${modelName(model)} is not known. Add ${quote(model.modelId)} to the prices of agent ${quote(step.agent.name)}, or budget in tokens.`,
  );
}

export function assertUnpricedAllowed(step: Step): void {
  if (!hasDollarBudget(step)) return;
  throw new ReinsError(
    'price_unknown',
    `The run has a budget in dollars, and what external agent ${quote(step.agent.name)} spends is not known. Limit it with a deadline.`,
  );
}

export function priced(
  step: Step,
  model: Model,
  { usage, billing }: Pick<ModelResponse, 'usage' | 'billing'>,
  factor = 1,
): Usage {
  // A batch reports a tier of its own, whose discount the factor has already.
  const price = priceOf(step, model, usage, factor === 1 ? billing : { ...billing, serviceTier: undefined });
  return { ...usage, requests: 1, costUsd: (price ?? 0) * factor, ...(price === undefined && { unpricedRequests: 1 }) };
}

/** Asks an agent's `budget` function as its run begins, which may be long after it was started. */
export async function budgetForRun({ attempt, firstAgent, run }: Step): Promise<Transition> {
  if (typeof firstAgent.budget !== 'function') return () => {};
  const budget = await agentBudgetOf(attempt, run);
  return (_draft, current) => setAgentBudget(current, budget);
}

/** The budget of the agent that a run started with, as it is deployed now. */
export async function agentBudgetOf(attempt: Attempt, run: Run): Promise<Budget | undefined> {
  const agent = attempt.services.agents.get(run.spec.agent);
  if (typeof agent.budget !== 'function') return agent.budget ?? undefined;
  const identity = await identityOf(run, agent, attempt.signal);
  const what = `The budget function of agent ${quote(agent.name)}`;
  return callUser(attempt, 'agent_error', what, () => budgetOf(agent, identity));
}
