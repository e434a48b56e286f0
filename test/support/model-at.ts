import { createOpenAICompatible } from '@ai-sdk/openai-compatible';

/** An AI SDK model for the model server at `url`. */
export function modelAt(url: string, id = 'test') {
  const settings = { name: 'test', baseURL: url, includeUsage: true, supportsStructuredOutputs: true };
  return createOpenAICompatible(settings).chatModel(id);
}
