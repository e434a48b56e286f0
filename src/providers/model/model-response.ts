import type { ModelMessage, ToolSet } from '../../protocol/ai-types.js';
import type { Json } from '../../protocol/json.js';
import type { AssistantPart, ModelRequest, ModelResponse, RequestedCall } from '../../protocol/model.js';
import { type Source, sourceSchema } from '../../protocol/sources.js';
import { billingOf, usageOf } from './answer-usage.js';
import { ProviderError } from './provider-error.js';
import { type Answer, createToolModelOutput, type GeneratedPart } from './sdk.js';
import { partsOf } from './translate/parts.js';

type PartOf<Type> = Extract<GeneratedPart, { type: Type }>;

/** Turns a provider's answer, streamed or not, into what Reins stores. Throws if the answer is not a whole one. */
export async function toModelResponse(answer: Answer, request: ModelRequest): Promise<ModelResponse> {
  const { tools } = request;
  const spent = { usage: usageOf(answer), billing: billingOf(answer, request) };
  const finishReason = finishReasonOf(answer.finishReason, spent.usage.totalTokens > 0 ? spent : undefined);
  const written = answer.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  // Anthropic refuses a message whose text is blank, and other models often put a blank line before their calls.
  const text = written.trim() === '' ? '' : written;
  const content: AssistantPart[] = [];
  const calls: RequestedCall[] = [];
  const sources: Source[] = [];
  const sourcesAt: number[] = [];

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
      case 'source': {
        // Messages have no such part: no provider takes sources back.
        const source = sourceSchema.safeParse(part).data;
        if (source) sourcesAt[sources.push(source) - 1] = content.length;
        break;
      }
    }
  }
  const { id: container } = (answer.providerMetadata?.anthropic?.container ?? {}) as { id?: string };
  const { usage, billing } = spent;
  const more = {
    ...(sources.length > 0 && { sources, sourcesAt }),
    ...(container && { container }),
    ...(billing && { billing }),
  };
  return { content, calls, text, finishReason, usage, ...more };
}

/** The texts that are the answer proper, without what the model said while it worked. */
export function finalTexts(message: ModelMessage): string[] {
  const parts = partsOf(message);
  const lastTool = parts.findLastIndex((part) => part.type === 'tool-result');
  const texts = parts.slice(lastTool + 1).filter((part) => part.type === 'text');
  const isAside = ({ providerOptions = {} }: (typeof texts)[number]) =>
    Object.values(providerOptions).some((it) => it.phase === 'commentary' || it.type === 'compaction');
  return texts.filter((part) => !isAside(part)).map(({ text }) => text);
}

/** Reasons that a provider package passes on as `other`. */
const FILTERED = /refus|safety|prohibit|content.?filter|sensitive|guardrail|blocklist|recitation/i;
const BROKEN_OFF = /abort|cancel|error|timeout|insufficient/i;
const CUT_OFF = /length|max.?(output.?)?tokens/i;
const FINISHED = /^(eos|eos_token|end|end_turn|stop_sequence|completed?|finished)$/i;

function finishReasonOf(
  { unified, raw }: Answer['finishReason'],
  spent: ProviderError['spent'],
): ModelResponse['finishReason'] {
  if (raw === 'pause_turn') return 'paused';
  if (raw === 'model_context_window_exceeded') {
    throw new ProviderError('overflow', `The context window filled up during the answer (${raw}).`, { spent });
  }
  const other = unified === 'other' ? (raw ?? '') : '';
  if (FILTERED.test(other)) return 'content-filter';
  if (CUT_OFF.test(other)) return 'length';
  if (unified === 'interrupted' || unified === 'error' || BROKEN_OFF.test(other)) {
    throw new ProviderError('unavailable', `The answer ended before it was complete (${raw ?? unified}).`, { spent });
  }
  return FINISHED.test(other) ? 'stop' : unified;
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

export function fileAsText(file: PartOf<'file'>['data']): string {
  if (file.type === 'url') return file.url.toString();
  return typeof file.data === 'string' ? file.data : Buffer.from(file.data).toString('base64');
}
