import { z } from 'zod';

export const lockInfoSchema = z.object({
  key: z.string(),
  holder: z.string().optional(),
  waiters: z.number(),
  /** The reason, if it is blocked. */
  blocked: z.string().optional(),
});
export type LockInfo = z.output<typeof lockInfoSchema>;

export const limitInfoSchema = z.object({
  /** As `waitingFor` shows it. */
  limit: z.string(),
  kind: z.enum(['place', 'rate', 'throttle']),
  most: z.number().optional(),
  requests: z.number().optional(),
  tokens: z.number().optional(),
  windowMs: z.number().optional(),
  /** How much of the tenant's work it has let in, and how much waits for it or for another limit. */
  admitted: z.number(),
  waiting: z.number(),
});
export type LimitInfo = z.output<typeof limitInfoSchema>;

export const budgetInfoSchema = z.object({
  key: z.string(),
  spent: z.object({ tokens: z.number(), usd: z.number() }),
  /** As the latest run under the key has it. */
  allowed: z.object({ tokens: z.number().optional(), usd: z.number().optional() }),
});
export type BudgetInfo = z.output<typeof budgetInfoSchema>;
