import type { ToolSet } from '../../protocol/ai-types.js';
import type { Json } from '../../protocol/json.js';
import type { AssistantPart, ModelResponse, RequestedCall } from '../../protocol/model.js';
import type { Usage } from '../../protocol/usage.js';
import { ProviderError } from './provider-error.js';
import { createToolModelOutput, type Generated, type GeneratedPart } from './sdk.js';

export type Answer = Pick<Generated, 'content' | 'finishReason' | 'usage'>;

type PartOf<Type> = Extract<GeneratedPart, { type: Type }>;

/** Turns a provider's answer, streamed or not, into what Reins stores. Throws if the answer is not a whole one. */
export async function toModelResponse(answer: Answer, tools: ToolSet): Promise<ModelResponse> {
  const finishReason = finishReasonOf(answer.finishReason);
  const written = answer.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  // Anthropic refuses a message whose text is blank, and other models often put a blank line before their calls.
  const text = written.trim() === '' ? '' : written;
  const content: AssistantPart[] = [];
  const calls: RequestedCall[] = [];

  for (const part of answer.content) {
    const metadata = part.providerMetadata && { providerOptions: part.providerMetadata };
    switch (part.type) {
      case 'text':
        if (text && part.text) content.push({ type: 'text', text: part.text, ...metadata });
        break;
      case 'reasoning':
        if (part.text || metadata) content.push({ type: 'reasoning', text: part.text, ...metadata });
        break;
      case 'file':
      case 'reasoning-file':
        content.push({ type: part.type, data: fileAsText(part.data), mediaType: part.mediaType, ...metadata });
        break;
      case 'custom':
        // That part only reports usage, and would make an empty answer look like a message.
        if (part.kind !== 'anthropic.message_start') content.push({ type: 'custom', kind: part.kind, ...metadata });
        break;
      case 'tool-call': {
        const { toolCallId, toolName, providerExecuted } = part;
        const read = readInput(part, tools, finishReason === 'length' && part === answer.content.at(-1));
        if (!providerExecuted) calls.push({ part: content.length, name: toolName, ...read });
        const executed = providerExecuted ? { providerExecuted } : undefined;
        content.push({ type: 'tool-call', toolCallId, toolName, input: read.input, ...executed, ...metadata });
        break;
      }
      case 'tool-result':
        if (!part.preliminary) content.push({ ...(await providerResult(part, content, tools)), ...metadata });
        break;
      case 'tool-approval-request':
        throw new ProviderError(
          'rejected',
          'The provider asked for approval of a tool that it runs itself, which Reins cannot give. ' +
            'Turn approval off for that tool, or let Reins run it.',
        );
      case 'source':
        // Messages have no such part: no provider takes sources back.
        break;
    }
  }
  return { content, calls, text, finishReason, usage: usageOf(answer.usage) };
}

function finishReasonOf({ unified, raw }: Answer['finishReason']): ModelResponse['finishReason'] {
  if (raw === 'pause_turn') return 'paused';
  if (raw === 'model_context_window_exceeded') {
    throw new ProviderError('overflow', `The context window filled up during the answer (${raw}).`);
  }
  if (unified === 'interrupted' || unified === 'error') {
    throw new ProviderError('unavailable', `The answer ended before it was complete (${raw ?? unified}).`);
  }
  return unified;
}

function readInput(call: PartOf<'tool-call'>, tools: ToolSet, cutOff: boolean): { input: Json; malformed?: string } {
  const malformed = (why: string) => ({ input: {}, malformed: why });
  const cutOffReason = 'The arguments were cut off by the limit on output tokens.';
  if (call.input.trim() === '') return cutOff ? malformed(cutOffReason) : { input: {} };
  let input: Json;
  try {
    input = JSON.parse(call.input);
  } catch (error) {
    return malformed(cutOff ? cutOffReason : `The arguments are not valid JSON: ${(error as Error).message}`);
  }
  const isObject = typeof input === 'object' && input !== null && !Array.isArray(input);
  // A tool that the provider defines may take free text.
  if (isObject || tools[call.toolName]?.type === 'provider') return { input };
  return malformed('The arguments are not a JSON object.');
}

async function providerResult(part: PartOf<'tool-result'>, earlier: AssistantPart[], tools: ToolSet) {
  const { toolCallId, toolName } = part;
  const call = earlier.findLast((other) => other.type === 'tool-call' && other.toolCallId === toolCallId);
  const output = await createToolModelOutput({
    toolCallId,
    input: call?.type === 'tool-call' ? call.input : undefined,
    output: part.result,
    tool: tools[toolName],
    errorMode: part.isError ? 'json' : 'none',
  });
  return { type: 'tool-result' as const, toolCallId, toolName, output };
}

function fileAsText(file: PartOf<'file'>['data']): string {
  if (file.type === 'url') return file.url.toString();
  return typeof file.data === 'string' ? file.data : Buffer.from(file.data).toString('base64');
}

function usageOf({ inputTokens: input, outputTokens: output }: Answer['usage']): Usage {
  const count = (tokens = 0) => (Number.isFinite(tokens) && tokens > 0 ? Math.round(tokens) : 0);
  return {
    requests: 1,
    inputTokens: count(input.total),
    outputTokens: count(output.total),
    totalTokens: count(input.total) + count(output.total),
    cacheReadTokens: count(input.cacheRead),
    cacheWriteTokens: count(input.cacheWrite),
    reasoningTokens: count(output.reasoning),
    costUsd: 0,
  };
}
