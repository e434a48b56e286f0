import { z } from 'zod';
import { builtIn } from './built-in.js';

const inputSchema = z.object({
  id: z.string().nullish().describe("The result's id. Leave out to list this conversation's results, newest first."),
  search: z.string().max(500).nullish().describe('Plain text to look for, in any case.'),
  offset: z.int().min(0).nullish().describe('Where to go on: the `next` of your last call.'),
});
export type ResultQuery = z.output<typeof inputSchema>;

/**
 * Lets the model page through or search the results of its thread, whole, after they were clipped or summarised.
 *
 * @example tools: { readResult: readResult() }
 */
export function readResult(options: { description?: string } = {}) {
  const description = 'Read or search an earlier tool result that was clipped, or that you can no longer see.';
  const reins = { builtIn: { name: 'readResult' } } as const;
  return builtIn({ description, ...options, inputSchema, idempotent: true, reins }, 'readResult()');
}
