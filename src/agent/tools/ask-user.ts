import { z } from 'zod';
import type { ToolOptions } from '../tool-options.js';
import { builtIn } from './built-in.js';

export type AskUserOptions = Pick<ToolOptions, 'description' | 'timeout'>;

const inputSchema = z.object({
  question: z.string().regex(/\S/).describe('One question, which the user can answer without seeing anything else.'),
  choices: z.array(z.string().min(1)).max(50).optional().describe('The answers to pick from. Leave out for free text.'),
});

export function answerSchemaFor(input: unknown) {
  const { choices = [] } = input as z.output<typeof inputSchema>;
  return choices.length > 0 ? { type: 'string', enum: [...new Set(choices)] } : { type: 'string', pattern: '\\S' };
}

/**
 * Lets the model ask the user a question, with free text or choices. The run waits for `run.answer()`, or for a new message.
 *
 * @example tools: { askUser: askUser({ timeout: '1d' }) }
 */
export function askUser(options: AskUserOptions = {}) {
  const description = 'Ask the user a question, and wait for the answer. Use it when you cannot go on without one.';
  return builtIn({ description, ...options, inputSchema, reins: { builtIn: { name: 'askUser' } } }, 'askUser()');
}
