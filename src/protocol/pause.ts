import { z } from 'zod';
import { callOutcomeSchema } from './effects.js';
import type { ErrorCode } from './errors.js';
import { abortSchema } from './request.js';

/** The errors after which a run can go on from where it is, once their cause has been put right. */
export const pausableCodes = [
  'agent_error',
  'budget_exceeded',
  'context_overflow',
  'hook_failed',
  'max_turns',
  'price_unknown',
  'provider_auth',
  'provider_quota',
  'provider_rejected',
  'provider_unavailable',
] as const satisfies ErrorCode[];
export type PausableCode = (typeof pausableCodes)[number];

// Nobody can check a name against the workers' agents, so at least it has to be one that could exist.
const name = z.string().regex(/^[\w-]{1,64}$/, 'must be one name, of letters, digits, "_" and "-"');

export const pauseScopeSchema = z.strictObject({ agent: name.optional(), tool: name.optional() });
/** What an emergency stop holds. With neither field it is the whole tenant, and with both, that agent's calls of that tool. */
export type PauseScope = z.output<typeof pauseScopeSchema>;

export const pauseRequestSchema = pauseScopeSchema.extend(abortSchema.shape);
export type PauseRequest = z.output<typeof pauseRequestSchema>;

export const pauseSchema = z.object({
  id: z.string(),
  ...pauseScopeSchema.shape,
  pausedAt: z.iso.datetime(),
  by: z.string().optional(),
  reason: z.string().optional(),
  resumedAt: z.iso.datetime().optional(),
  resumedBy: z.string().optional(),
  resumeReason: z.string().optional(),
});
/** An emergency stop. */
export type Pause = z.output<typeof pauseSchema>;

const inFlightSchema = z.object({
  kind: z.enum(['call', 'request']),
  runId: z.string(),
  agent: z.string(),
  tool: z.string().optional(),
  toolCallId: z.string().optional(),
  /** Absent while it goes on. `held`: the pause has kept it from being sent, or from being repeated. */
  outcome: z.enum([...callOutcomeSchema.options, 'held', 'erased']).optional(),
});
/** A tool call or a model request that had been let begin when an emergency stop came. */
export type InFlight = z.output<typeof inFlightSchema>;

export const pauseReceiptSchema = pauseSchema.extend({ inFlight: z.array(inFlightSchema) });
export type PauseReceipt = z.output<typeof pauseReceiptSchema>;

export const resumptionSchema = z.object({
  /** Absent if no pause had just this scope. */
  lifted: pauseSchema.optional(),
  /** The tenant's other pauses, which may still hold the same runs. */
  inForce: z.array(pauseSchema),
});
export type Resumption = z.output<typeof resumptionSchema>;
