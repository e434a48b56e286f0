import type { AnswerPart } from '../../protocol/events.js';
import type { Json } from '../../protocol/json.js';
import type { Delta, ModelResponse } from '../../protocol/model.js';
import { sourceSchema } from '../../protocol/sources.js';
import { fileAsText } from './model-response.js';
import type { GeneratedPart } from './sdk.js';

/** What readers are told of a part of a stream, other than of its words. Calls to the agent's tools come later. */
export function answerPartOf(part: GeneratedPart): AnswerPart | undefined {
  switch (part.type) {
    case 'source': {
      const source = sourceSchema.safeParse(part).data;
      return source && { type: 'source', source };
    }
    case 'file':
    case 'reasoning-file':
      return { type: part.type, mediaType: part.mediaType, data: fileAsText(part.data) };
    case 'tool-call': {
      const { toolCallId, toolName: tool, providerExecuted } = part;
      return providerExecuted ? { type: 'provider-call', toolCallId, tool, input: parseInput(part.input) } : undefined;
    }
    case 'tool-result': {
      const { toolCallId, isError, preliminary } = part;
      return preliminary ? undefined : { type: 'provider-result', toolCallId, result: part.result as Json, isError };
    }
    default:
      return undefined;
  }
}

function parseInput(text: string): Json {
  try {
    return JSON.parse(text);
  } catch {
    return {};
  }
}

/** What readers would have been told if a whole answer had been streamed. */
export function deltasOf({ content, sources = [], sourcesAt = [] }: ModelResponse): Delta[] {
  const one = (part: AnswerPart): Delta[] => [{ kind: 'part', part }];
  const sourcesBefore = (place: number) =>
    sources.flatMap((source, n) => ((sourcesAt[n] ?? content.length) === place ? one({ type: 'source', source }) : []));
  const deltas = content.map((part, place): Delta[] => {
    switch (part.type) {
      case 'text':
      case 'reasoning':
        return part.text ? [{ kind: part.type, text: part.text, isNewPart: place > 0 || undefined }] : [];
      case 'file':
      case 'reasoning-file':
        return typeof part.data === 'string'
          ? one({ type: part.type, mediaType: part.mediaType, data: part.data })
          : [];
      case 'tool-call': {
        const { toolCallId, toolName: tool, providerExecuted } = part;
        return providerExecuted ? one({ type: 'provider-call', toolCallId, tool, input: part.input as Json }) : [];
      }
      case 'tool-result': {
        const { toolCallId, output } = part;
        const result = 'value' in output ? (output.value as Json) : null;
        return one({ type: 'provider-result', toolCallId, result, isError: output.type.startsWith('error') });
      }
      default:
        return [];
    }
  });
  return [...deltas, []].flatMap((some, place) => [...sourcesBefore(place), ...some]);
}
