import { asSchema } from 'ai';
import type { ModelRequest } from '../../protocol/model.js';
import { ProviderError, toProviderError } from './provider-error.js';
import { providerOptionsOf } from './provider-options.js';
import {
  type CallOptions,
  convertToLanguageModelPrompt,
  prepareLanguageModelCallOptions,
  prepareToolChoice,
  prepareTools,
} from './sdk.js';
import { toAcceptedSchema } from './translate/tool-schema.js';

/** Puts a request in the form that providers take. It downloads the files whose URLs the provider cannot fetch. */
export async function toCallOptions(request: ModelRequest, abortSignal?: AbortSignal): Promise<CallOptions> {
  const prompt = await toPrompt(request, abortSignal);
  return { ...(await toCallSettings(request)), prompt, abortSignal };
}

/** All of a request's options but its instructions and messages. */
export async function toCallSettings(request: ModelRequest): Promise<Omit<CallOptions, 'prompt'>> {
  const { settings, output } = request;
  try {
    const tools = (await prepareTools({ tools: request.tools }))?.map((tool) => {
      if (tool.type !== 'function') return tool;
      const inputSchema = toAcceptedSchema(tool.inputSchema);
      // A provider cannot hold the model to a schema that has had to be loosened.
      return inputSchema === tool.inputSchema ? tool : { ...tool, inputSchema, strict: tool.strict && false };
    });
    return {
      ...prepareLanguageModelCallOptions(settings),
      tools,
      toolChoice: tools && prepareToolChoice({ toolChoice: settings.toolChoice }),
      responseFormat: output && { type: 'json', schema: await asSchema(output).jsonSchema },
      providerOptions: providerOptionsOf(request),
      headers: settings.headers,
    };
  } catch (error) {
    throw unbuilt(error, false);
  }
}

async function toPrompt({ model, instructions, messages }: ModelRequest, abortSignal?: AbortSignal) {
  try {
    return await convertToLanguageModelPrompt({
      prompt: { instructions, messages },
      supportedUrls: await model.supportedUrls,
      download: undefined,
      abortSignal,
      provider: model.provider.split('.')[0],
      // Without a list to collect them, warnings are printed.
      warnings: [],
    });
  } catch (error) {
    if (!(error instanceof Error) || error.name !== 'AI_DownloadError') throw unbuilt(error, true);
    const { kind, message, retryAfterMs } = toProviderError(error);
    const { url = '' } = error as { url?: string };
    const named = error.message.includes(url) ? message : `Failed to download ${url}: ${message}`;
    throw new ProviderError(kind, named, { retryAfterMs, isRefusal: true, mayBlameContent: true });
  }
}

function unbuilt(error: unknown, mayBlameContent: boolean): ProviderError {
  return new ProviderError('rejected', `The request could not be built: ${toProviderError(error).message}`, {
    mayBlameContent,
  });
}
