import { z } from 'zod';
import { toMs } from '../protocol/duration.js';
import { ReinsError } from '../protocol/errors.js';
import type { Model } from '../protocol/model.js';
import { pausableCodes } from '../protocol/pause.js';
import { budgetSchema } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import type { AgentSpec } from './agent-options.js';
import { checkOptions } from './check-options.js';
import { AGENT_OPTIONS, EXTERNAL_AGENT_OPTIONS } from './known-options.js';
import type { LimitOptions } from './limits.js';
import { concurrencySchema, rateLimitSchema } from './limits.js';

const dollars = z.number().min(0);
/** A price that is not a number would make the cost NaN, which exceeds no budget. */
const pricesSchema = z.record(
  z.string(),
  z.strictObject({
    input: dollars,
    output: dollars,
    cacheRead: dollars.optional(),
    cacheWrite: dollars.optional(),
    cacheWrite1h: dollars.optional(),
  }),
);

const loopGuardSchema = z.union([
  z.boolean(),
  z.strictObject({ repeats: z.int().min(2).optional(), fail: z.boolean().optional() }),
]);

export const toolNamesSchema = z.array(z.string());

function checkSetting(schema: z.ZodType, value: unknown, which: string): void {
  const { error } = schema.optional().safeParse(value);
  if (error) throw new ReinsError('invalid_config', `${which} is not valid:\n${z.prettifyError(error)}`);
}

export function checkLimits({ concurrency, rateLimit }: LimitOptions, of: string): void {
  checkSetting(concurrencySchema, concurrency, `concurrency ${of}`);
  checkSetting(rateLimitSchema, rateLimit, `rateLimit ${of}`);
}

export function checkModel(model: unknown, which: string): Model {
  if (typeof model === 'object' && model !== null && 'doStream' in model) return model as Model;
  const given = typeof model === 'string' ? `the string ${quote(model)}` : 'not a model';
  throw new ReinsError('invalid_config', `${which} is ${given}. Give an AI SDK model object, such as openai('gpt-5').`);
}

/** Finds the mistakes that would otherwise show only in the middle of a run. Returns the options to warn of. */
export function checkAgent(spec: AgentSpec): string[] {
  const { name, model, driver } = spec;
  // `transfer_to_<name>` has to be a tool name that every provider accepts.
  if (typeof name !== 'string' || !/^[\w-]{1,52}$/.test(name)) {
    throw new ReinsError(
      'invalid_config',
      `The agent name ${quote(String(name))} is not valid. Use up to 52 letters, digits, "_" and "-".`,
    );
  }
  const warnings = checkOptions(spec, driver ? EXTERNAL_AGENT_OPTIONS : AGENT_OPTIONS, `Agent ${quote(name)}`);
  const of = `of agent ${quote(name)}`;
  const checkUnlessFunction = (it: unknown, which: string) => typeof it === 'function' || checkModel(it, which);
  if (!driver) checkUnlessFunction(model, `The model ${of}`);
  for (const it of typeof spec.fallbacks === 'function' ? [] : (spec.fallbacks ?? []))
    checkUnlessFunction(it, `A fallback ${of}`);
  if (spec.compaction?.model) checkUnlessFunction(spec.compaction.model, `The compaction model ${of}`);
  checkLimits(spec, of);
  if (driver && spec.rateLimit) {
    throw new ReinsError(
      'invalid_config',
      `External agent ${quote(name)} makes its own requests, so it takes no rateLimit.`,
    );
  }
  for (const setting of ['maxTurns', 'contextWindow'] as const) {
    const value = spec[setting];
    if (value === undefined || value >= 1) continue;
    throw new ReinsError('invalid_config', `${setting} ${of} is ${value}. Give a number of at least 1.`);
  }
  if (spec.approvalTimeout !== undefined) toMs(spec.approvalTimeout, `approvalTimeout ${of}`);
  checkSetting(z.boolean(), spec.promptCache, `promptCache ${of}`);
  if (typeof spec.budget !== 'function') checkSetting(budgetSchema.nullable(), spec.budget, `The budget ${of}`);
  checkSetting(loopGuardSchema, spec.loopGuard, `loopGuard ${of}`);
  checkSetting(z.array(z.enum(pausableCodes)), spec.pauseOn, `pauseOn ${of}`);
  checkSetting(pricesSchema, spec.prices, `A price ${of}`);
  if (typeof spec.activeTools !== 'function')
    checkSetting(toolNamesSchema.nullable(), spec.activeTools, `activeTools ${of}`);
  checkSetting(toolNamesSchema.nullable(), spec.toolOrder, `toolOrder ${of}`);
  return warnings;
}
