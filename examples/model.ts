import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { Model } from 'agent-reins';

/**
 * A real provider's model, or undefined if the environment names none. The first that is set wins:
 *
 * - `OPENAI_BASE_URL`: any OpenAI-compatible server, such as Ollama or vLLM. It needs `REINS_MODEL`.
 * - `OPENAI_API_KEY`
 * - `ANTHROPIC_API_KEY`
 *
 * `REINS_MODEL` chooses the model.
 */
export function modelFromEnv(env: NodeJS.ProcessEnv = process.env): Model | undefined {
  const { OPENAI_BASE_URL: baseURL, OPENAI_API_KEY: apiKey, ANTHROPIC_API_KEY, REINS_MODEL: id } = env;
  if (baseURL) {
    if (!id) throw new Error('OPENAI_BASE_URL is set, so set REINS_MODEL to the name of a model on that server.');
    return createOpenAICompatible({ name: 'compatible', baseURL, apiKey, includeUsage: true })(id);
  }
  if (apiKey) return createOpenAI({ apiKey })(id || 'gpt-5-mini');
  if (ANTHROPIC_API_KEY) return createAnthropic({ apiKey: ANTHROPIC_API_KEY })(id || 'claude-haiku-4-5');
  return undefined;
}
