/**
 * The pieces that `streamText` is made of. Reins calls a model's `doStream` with them directly, because `streamText`
 * validates tool calls, answers unknown ones, and pipes every token through streams that Reins has no use for.
 */
import * as internal from 'ai/internal';

// Imported by name, a piece that a later version lacks would be a SyntaxError before `checkAiSdk()` could explain it.
export const convertToLanguageModelPrompt = internal.convertToLanguageModelPrompt;
export const createToolSearchState = internal.createToolSearchState;
export const createToolModelOutput = internal.createToolModelOutput;
export const prepareLanguageModelCallOptions = internal.prepareLanguageModelCallOptions;
export const prepareToolChoice = internal.prepareToolChoice;
export const prepareTools = internal.prepareTools;
export const resolveLanguageModel = internal.resolveLanguageModel;

/** A model in the current version of the AI SDK's provider specification. */
export type SdkModel = ReturnType<typeof resolveLanguageModel>;
export type CallOptions = Parameters<SdkModel['doStream']>[0];
export type Generated = Awaited<ReturnType<SdkModel['doGenerate']>>;
/** A provider's answer, streamed or not. */
export type Answer = Pick<Generated, 'content' | 'finishReason' | 'usage' | 'providerMetadata'> & {
  serviceTier?: unknown;
};
export type GeneratedPart = Generated['content'][number];
export type StreamPart =
  Awaited<ReturnType<SdkModel['doStream']>>['stream'] extends ReadableStream<infer Part> ? Part : never;
