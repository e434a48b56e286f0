import { asSchema } from 'ai';
import type { ModelRequest } from '../../protocol/model.js';
import { endpointOf } from './model-config.js';
import { ProviderError, toProviderError } from './provider-error.js';
import {
  type CallOptions,
  convertToLanguageModelPrompt,
  prepareLanguageModelCallOptions,
  prepareToolChoice,
  prepareTools,
} from './sdk.js';

/** Puts a request in the form that providers take. It downloads the files whose URLs the provider cannot fetch. */
export async function toCallOptions(request: ModelRequest, abortSignal?: AbortSignal): Promise<CallOptions> {
  const { model, instructions, messages, settings, output } = request;
  try {
    const tools = await prepareTools({ tools: request.tools });
    return {
      ...prepareLanguageModelCallOptions(settings),
      prompt: await convertToLanguageModelPrompt({
        prompt: { instructions, messages },
        supportedUrls: await model.supportedUrls,
        download: undefined,
        abortSignal,
        provider: model.provider.split('.')[0],
        // Without a list to collect them, warnings are printed.
        warnings: [],
      }),
      tools,
      toolChoice: tools && prepareToolChoice({ toolChoice: settings.toolChoice }),
      responseFormat: output && { type: 'json', schema: await asSchema(output).jsonSchema },
      providerOptions: providerOptionsOf(request),
      headers: settings.headers,
      abortSignal,
    };
  } catch (error) {
    if (error instanceof Error && error.name === 'AI_DownloadError') throw toProviderError(error);
    throw new ProviderError('rejected', `The request could not be built: ${toProviderError(error).message}`);
  }
}

/**
 * With `store: false` the transcript does not refer to items that OpenAI may delete, and the provider package asks
 * for reasoning in encrypted form so that it can be sent back.
 */
function providerOptionsOf({ model, settings: { providerOptions } }: ModelRequest): CallOptions['providerOptions'] {
  // Other servers that speak Chat Completions may refuse a field that they do not know.
  const stores =
    model.provider.endsWith('.responses') ||
    (model.provider === 'openai.chat' && endpointOf(model)?.startsWith('https://api.openai.com/'));
  if (!stores) return providerOptions;
  const key = model.provider.includes('azure') && providerOptions?.azure ? 'azure' : 'openai';
  return { ...providerOptions, [key]: { store: false, ...providerOptions?.[key] } };
}
