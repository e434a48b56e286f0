import { z } from 'zod';
import type { Model } from '../protocol/model.js';
import type { Budget } from '../protocol/request.js';
import { budgetSchema } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import type { OfRun, Registered } from './agent-options.js';
import { checkModel } from './check-agent.js';
import type { RunIdentity } from './context.js';
import type { Awaitable } from './tool-options.js';

// `model`, `fallbacks`, `compaction.model` and `budget` may each be a function of the run.

export async function valueFor<Value>(given: OfRun<Value, unknown>, identity: RunIdentity): Promise<Value> {
  if (typeof given !== 'function') return given;
  const { context, tenant, runId, thread } = identity;
  return (given as (context: unknown, run: object) => Awaitable<Value>)(context, { tenant, runId, thread });
}

export async function modelOf({ model, name }: Registered, identity: RunIdentity): Promise<Model> {
  return checkModel(await valueFor(model, identity), `The model of agent ${quote(name)}`);
}

export async function fallbacksOf({ fallbacks = [], name }: Registered, identity: RunIdentity): Promise<Model[]> {
  const given = await valueFor(fallbacks, identity);
  if (!Array.isArray(given)) throw new Error('It has to return an array of models.');
  const check = async (it: OfRun<Model, unknown>) =>
    checkModel(await valueFor(it, identity), `A fallback of agent ${quote(name)}`);
  return Promise.all(given.map(check));
}

export async function summaryModelOf({ compaction, name }: Registered, identity: RunIdentity) {
  if (!compaction?.model) return undefined;
  return checkModel(await valueFor(compaction.model, identity), `The compaction model of agent ${quote(name)}`);
}

export async function budgetOf({ budget }: Registered, identity: RunIdentity): Promise<Budget | undefined> {
  const given = await valueFor(budget, identity);
  // A forgotten `return` must not lift the budget.
  if (given === null) return undefined;
  const { data, error } = budgetSchema.safeParse(given);
  if (error) throw new Error(`It has to return a budget, or null for none. ${z.prettifyError(error)}`);
  return data;
}

/** The models that are known without a run, by their place among the agent's model and fallbacks. */
export function fixedModelsOf({ model, fallbacks }: Pick<Registered, 'model' | 'fallbacks'>): (Model | undefined)[] {
  return [model, ...(Array.isArray(fallbacks) ? fallbacks : [])].map(ifFixed);
}

export const ifFixed = (model: OfRun<Model, unknown> | undefined): Model | undefined =>
  typeof model === 'function' ? undefined : model;
