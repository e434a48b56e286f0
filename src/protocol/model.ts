import type {
  AssistantModelMessage,
  CallSettings,
  FlexibleSchema,
  Instructions,
  LanguageModel,
  ModelMessage,
  ToolChoice,
  ToolSet,
} from './ai-types.js';
import type { AnswerPart } from './events.js';
import type { Json } from './json.js';
import type { Source } from './sources.js';
import type { Usage } from './usage.js';

/** An AI SDK model object. Strings are left out: the AI SDK would send them to a gateway. */
export type Model = Exclude<LanguageModel, string>;

export type AssistantPart = Exclude<AssistantModelMessage['content'], string>[number];

export interface ModelSettings extends Omit<CallSettings, 'maxRetries' | 'abortSignal' | 'timeout'> {
  providerOptions?: ModelMessage['providerOptions'];
  toolChoice?: ToolChoice<ToolSet>;
}

/** One request to a model. Only the declarations of `tools` are used: nothing is executed or validated. */
export interface ModelRequest {
  model: Model;
  instructions?: Instructions;
  messages: ModelMessage[];
  tools: ToolSet;
  settings: ModelSettings;
  /** Asks the provider for JSON of this shape. The caller parses and validates the text. */
  output?: FlexibleSchema<unknown>;
}

/** A call that Reins has to answer. Calls that the provider executed are not among them. */
export interface RequestedCall {
  /** The position of its `tool-call` part in `ModelResponse.content`. */
  part: number;
  name: string;
  input: Json;
  /** Why the arguments could not be read as a JSON object, for instance because they were cut off. */
  malformed?: string;
}

/** A complete answer. It survives a round trip through JSON. */
export interface ModelResponse {
  /** The assistant's message, with the provider's metadata unchanged and in order. */
  content: AssistantPart[];
  calls: RequestedCall[];
  text: string;
  /** `paused` means that the provider wants the same conversation sent again in order to go on. */
  finishReason: 'stop' | 'length' | 'content-filter' | 'tool-calls' | 'paused' | 'other';
  /** With `costUsd` at zero: prices are applied later. */
  usage: Usage;
  billing?: Billing;
  sources?: Source[];
  /** For each source, how many parts of `content` came before it. */
  sourcesAt?: number[];
  /** The container at Anthropic that the answer's code runs in. */
  container?: string;
}

/** What a request's price depends on, beyond its `Usage`. */
export interface Billing {
  /** Such as `priority` or `flex`. */
  serviceTier?: string;
  /** How many of the `cacheWriteTokens` are kept for an hour. */
  cacheWrite1hTokens?: number;
  webSearches?: number;
}

export interface TextDelta {
  kind: 'text' | 'reasoning';
  text: string;
  isNewPart?: true;
}

export type Delta = TextDelta | { kind: 'part'; part: AnswerPart };

/** Dollars per million tokens. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** For Anthropic's one-hour cache. Default: twice `input`. */
  cacheWrite1h?: number;
}

export type ProviderErrorKind = 'unavailable' | 'auth' | 'quota' | 'rejected' | 'overflow';

export type DeferredPoll =
  | { state: 'pending' }
  | { state: 'done'; response: ModelResponse }
  /** The job ended without an answer. A retryable end, such as expiry, makes Reins submit the request again. */
  | {
      state: 'failed';
      message: string;
      retryable: boolean;
      kind?: ProviderErrorKind;
      /** The provider refused the request, perhaps for a part of its messages. Reins then submits it without some. */
      mayBlameContent?: boolean;
    };

/** Runs model requests as jobs at the provider, instead of streaming them. */
export interface DeferredAdapter<Handle extends Json = Json> {
  /** Resolves with a complete handle, or throws. `jobId` is Reins's own, for the provider's metadata. */
  submit(request: ModelRequest, options: { jobId: string }): Promise<Handle>;
  /** A throw counts as transient, and the poll is repeated later. */
  poll(handle: Handle, options: { request: ModelRequest; abortSignal: AbortSignal }): Promise<DeferredPoll>;
  /** Must succeed for a job that has already ended. */
  cancel(handle: Handle, options: { abortSignal: AbortSignal }): Promise<void>;
  /** The share of the list price that the provider charges for such jobs. Default 1. */
  priceFactor?: number;
}
