/**
 * The pieces that `streamText` is made of. Reins calls a model's `doStream` with them directly, because `streamText`
 * validates tool calls, answers unknown ones, and pipes every token through streams that Reins has no use for.
 */
import { resolveLanguageModel } from 'ai/internal';

export {
  convertToLanguageModelPrompt,
  createToolModelOutput,
  prepareLanguageModelCallOptions,
  prepareToolChoice,
  prepareTools,
} from 'ai/internal';
export { resolveLanguageModel };

/** A model in the current version of the AI SDK's provider specification. */
export type SdkModel = ReturnType<typeof resolveLanguageModel>;
export type CallOptions = Parameters<SdkModel['doStream']>[0];
export type Generated = Awaited<ReturnType<SdkModel['doGenerate']>>;
export type GeneratedPart = Generated['content'][number];
export type StreamPart =
  Awaited<ReturnType<SdkModel['doStream']>>['stream'] extends ReadableStream<infer Part> ? Part : never;
