import { toolModelMessageSchema } from 'ai';
import type { ToolOutput } from '../../protocol/events.js';
import { type Json, toJson } from '../../protocol/json.js';
import type { Limits } from '../../protocol/limits.js';
import { textOfOutput } from '../../protocol/outputs.js';
import { clipText } from '../../protocol/text.js';
import { fileOf, textOfFile } from '../../providers/model/translate/files.js';

/** Blank text goes as JSON, in quotes, because strict providers refuse an empty result. */
export function plainOutput(result: Json): ToolOutput {
  return typeof result === 'string' && result.trim()
    ? { type: 'text', value: result }
    : { type: 'json', value: result };
}

/** Checks what `toModelOutput` returned. An output that no provider takes would fail every later request of the thread. */
export function customOutput(returned: unknown, limits: Limits): ToolOutput {
  const given = returned as ToolOutput | undefined;
  const json = toJson(given, "The tool's result", limits) as ToolOutput;
  const output =
    given?.type === 'json' || given?.type === 'error-json'
      ? ({ value: null, ...(json as object) } as ToolOutput)
      : json;
  // Files are checked as they were given, since JSON has made text of their URLs.
  const part = {
    type: 'tool-result',
    toolCallId: '',
    toolName: '',
    output: given?.type === 'content' ? given : output,
  };
  if (!toolModelMessageSchema.safeParse({ role: 'tool', content: [part] }).success) {
    throw new Error('toModelOutput did not return an AI SDK tool output.');
  }
  if (output.type === 'content') {
    const value = output.value.filter((item) => item.type !== 'text' || item.text.trim());
    return value.length > 0 ? { ...output, value } : plainOutput('');
  }
  if (output.type === 'execution-denied' || textOfOutput(output).trim()) return output;
  return withText(output, JSON.stringify(output.value));
}

/** Returns the same object if it fits. Only text counts: a clipped image would be no image. */
export function clipOutput(output: ToolOutput, bytes: number, advice?: string): ToolOutput {
  if (output.type === 'execution-denied') {
    const reason = output.reason && clipText(output.reason, bytes);
    return reason === output.reason ? output : { ...output, reason };
  }
  if (output.type === 'content') {
    const text = textOfOutput(output);
    const clipped = clipText(text, bytes, advice);
    if (clipped === text) return output;
    return {
      ...output,
      value: [{ type: 'text', text: clipped }, ...output.value.filter(({ type }) => type !== 'text')],
    };
  }
  const text = textOfOutput(output);
  const clipped = clipText(text, bytes, advice);
  return clipped === text ? output : withText(output, clipped);
}

/** A request clips the text files of a tool's result. It cannot tell those of a task's from a user's, which it sends whole. */
export function clipTextFiles(output: ToolOutput, bytes: number): ToolOutput {
  if (output.type !== 'content') return output;
  const value = output.value.map((item) => {
    const file = fileOf(item);
    const text = file && textOfFile(file);
    if (!file || text === undefined || Buffer.byteLength(text) <= bytes) return item;
    const data = Buffer.from(clipText(text, bytes)).toString('base64');
    return { type: 'file-data', mediaType: file.mediaType, filename: file.filename, data } as const;
  });
  return { ...output, value };
}

export function prefixOutput(prefix: string, output: ToolOutput): ToolOutput {
  if (output.type === 'execution-denied') return output;
  if (output.type === 'content') return { ...output, value: [{ type: 'text', text: prefix }, ...output.value] };
  return withText(output, `${prefix}\n${textOfOutput(output)}`);
}

type Simple = Exclude<ToolOutput, { type: 'content' | 'execution-denied' }>;

function withText(output: Simple, value: string): ToolOutput {
  return { ...output, type: output.type.startsWith('error') ? 'error-text' : 'text', value };
}
