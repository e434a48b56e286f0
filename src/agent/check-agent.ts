import { toMs } from '../protocol/duration.js';
import { ReinsError } from '../protocol/errors.js';
import { defaultLimits } from '../protocol/limits.js';
import type { Model } from '../protocol/model.js';
import { parse } from '../protocol/parse.js';
import { budgetSchema } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import type { AgentSpec } from './define-agent.js';

export function checkModel(model: unknown, which: string): Model {
  if (typeof model === 'object' && model !== null && 'doStream' in model) return model as Model;
  const given = typeof model === 'string' ? `the string ${quote(model)}` : 'not a model';
  throw new ReinsError('invalid_config', `${which} is ${given}. Give an AI SDK model object, such as openai('gpt-5').`);
}

/** Finds the mistakes that would otherwise show only in the middle of a run. */
export function checkAgent(spec: AgentSpec): void {
  const { name, model, driver } = spec;
  // `transfer_to_<name>` has to be a tool name that every provider accepts.
  if (typeof name !== 'string' || !/^[\w-]{1,52}$/.test(name)) {
    throw new ReinsError(
      'invalid_config',
      `The agent name ${quote(String(name))} is not valid. Use up to 52 letters, digits, "_" and "-".`,
    );
  }
  const of = `of agent ${quote(name)}`;
  if (!driver && typeof model !== 'function') checkModel(model, `The model ${of}`);
  for (const fallback of spec.fallbacks ?? []) checkModel(fallback, `A fallback ${of}`);
  if (spec.compaction?.model) checkModel(spec.compaction.model, `The compaction model ${of}`);
  for (const setting of ['maxTurns', 'contextWindow'] as const) {
    const value = spec[setting];
    if (value === undefined || value >= 1) continue;
    throw new ReinsError('invalid_config', `${setting} ${of} is ${value}. Give a number of at least 1.`);
  }
  if (spec.approvalTimeout !== undefined) toMs(spec.approvalTimeout, `approvalTimeout ${of}`);
  if (spec.budget) parse(budgetSchema, spec.budget, `The budget ${of}`, defaultLimits);
}
