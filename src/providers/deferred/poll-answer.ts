import { z } from 'zod';
import { messageOf } from '../../protocol/errors.js';
import type { Limits } from '../../protocol/limits.js';
import type { DeferredPoll } from '../../protocol/model.js';
import { parse } from '../../protocol/parse.js';
import { sourceSchema } from '../../protocol/sources.js';
import { noUsage } from '../../protocol/usage.js';

const counters = Object.keys(noUsage).map((name) => [name, z.number().min(0).default(0)] as const);

const responseSchema = z.object({
  content: z.array(z.looseObject({ type: z.string() })),
  calls: z.array(z.object({ part: z.int(), name: z.string(), input: z.unknown(), malformed: z.string().optional() })),
  text: z.string(),
  finishReason: z.enum(['stop', 'length', 'content-filter', 'tool-calls', 'paused', 'other']),
  usage: z.object(Object.fromEntries(counters)),
  billing: z
    .object({ serviceTier: z.string(), cacheWrite1hTokens: z.number().min(0), webSearches: z.number().min(0) })
    .partial()
    .optional(),
  sources: z.array(sourceSchema).optional(),
  container: z.string().optional(),
});

const pollSchema = z.discriminatedUnion('state', [
  z.object({ state: z.literal('pending') }),
  z.object({ state: z.literal('done'), response: responseSchema }),
  z.object({
    state: z.literal('failed'),
    message: z.string(),
    retryable: z.boolean(),
    kind: z.enum(['unavailable', 'auth', 'quota', 'rejected', 'overflow']).optional(),
    mayBlameContent: z.boolean().optional(),
  }),
]);

/** Users write adapters too. An answer that cannot be read is final, since the next poll would give it again. */
export function readPoll(poll: unknown, limits: Limits): DeferredPoll | { state: 'unreadable'; message: string } {
  // The text is there twice, and the answer's own limits are checked when it is stored.
  const roomy = { ...limits, contentBytes: 3 * limits.contentBytes, jsonDepth: 2 * limits.jsonDepth };
  try {
    return parse(pollSchema, poll, "The answer of the deferred adapter's poll", roomy) as DeferredPoll;
  } catch (error) {
    return { state: 'unreadable', message: messageOf(error) };
  }
}
