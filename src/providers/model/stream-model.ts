import { ReinsError } from '../../protocol/errors.js';
import { defaultLimits, type Limits } from '../../protocol/limits.js';
import type { Delta, ModelRequest, ModelResponse } from '../../protocol/model.js';
import { MAX_DELAY_MS } from '../../protocol/timers.js';
import { rememberHeaders } from '../redact.js';
import { AnswerSize } from './answer-size.js';
import { toCallOptions } from './call-options.js';
import { rememberCredentials } from './model-config.js';
import { toModelResponse } from './model-response.js';
import { ProviderError, toProviderError } from './provider-error.js';
import { resolveLanguageModel, type StreamPart } from './sdk.js';
import { StreamedAnswer } from './streamed-answer.js';
import { isAnthropicApi } from './translate/dialect.js';

/** How many idle timeouts a provider can bridge with pings that say nothing. */
const PINGED_TIMEOUTS = 3;

export interface StreamModelOptions {
  abortSignal?: AbortSignal;
  /** How long the provider may stay silent, before its answer or in the middle of it. Default: no limit. */
  idleTimeoutMs?: number;
  limits?: Limits;
  /** Called in order and not awaited. It is never called once the request has settled. */
  onDelta?: (delta: Delta) => void;
  /** Called when the provider has begun its response. */
  onBegun?: () => void;
}

/**
 * Makes exactly one streamed request. No tool is executed and no call is validated.
 * On abort it closes the connection and rejects with the signal's reason. It does the same, with `too_large`, as soon
 * as the answer passes `limits.contentBytes`. Any other failure is a `ProviderError`.
 */
export function streamModel(request: ModelRequest, options: StreamModelOptions = {}): Promise<ModelResponse> {
  const { abortSignal, idleTimeoutMs = MAX_DELAY_MS } = options;
  return new Promise((resolve, reject) => {
    abortSignal?.throwIfAborted();
    const connection = new AbortController();
    const release = () => {
      clearTimeout(idle);
      clearTimeout(stalled);
      abortSignal?.removeEventListener('abort', onAbort);
    };
    // This does not wait for the model to notice, since one that ignores its signal must not hold up an abort.
    const fail = (reason: unknown) => {
      release();
      reject(reason);
      connection.abort();
    };
    const onAbort = () => fail(abortSignal?.reason);
    const onIdle = () => fail(new ProviderError('unavailable', `The provider sent nothing for ${idleTimeoutMs} ms.`));
    const idle = setTimeout(onIdle, Math.min(idleTimeoutMs, MAX_DELAY_MS));
    const stalledMs = PINGED_TIMEOUTS * idleTimeoutMs;
    const onStalled = () => fail(new ProviderError('unavailable', `The provider sent only pings for ${stalledMs} ms.`));
    const stalled = setTimeout(onStalled, Math.min(stalledMs, MAX_DELAY_MS));
    const onSignOfLife = (isProgress: boolean) => {
      idle.refresh();
      if (isProgress) stalled.refresh();
    };
    abortSignal?.addEventListener('abort', onAbort);

    readAnswer(request, connection.signal, options, onSignOfLife).then((response) => {
      release();
      resolve(response);
    }, fail);
  });
}

async function readAnswer(
  request: ModelRequest,
  signal: AbortSignal,
  { onDelta, onBegun, limits = defaultLimits }: StreamModelOptions,
  onSignOfLife: (isProgress: boolean) => void,
): Promise<ModelResponse> {
  let answer: StreamedAnswer | undefined;
  try {
    const model = resolveLanguageModel(request.model, ignore);
    const options = await toCallOptions(request, signal);
    signal.throwIfAborted();
    // Only raw chunks have the pings that Claude sends while it thinks, and the tier that Chat Completions served.
    const includeRawChunks = isAnthropicApi(request.model) || model.provider === 'openai.chat';
    const { stream } = await model.doStream({ ...options, includeRawChunks });
    onBegun?.();
    answer = new StreamedAnswer(onDelta);
    const size = new AnswerSize(limits);
    onSignOfLife(true);
    await forEachPart(stream, signal, (part) => {
      onSignOfLife(part.type !== 'raw' && !('delta' in part && !part.delta && !part.providerMetadata));
      size.add(part);
      answer?.add(part);
    });
    return await toModelResponse(answer.end(), request);
  } catch (error) {
    if (signal.aborted || (error instanceof ReinsError && error.code === 'too_large')) throw error;
    rememberHeaders(request.settings.headers);
    await rememberCredentials(request.model);
    throw toProviderError(error, answer ? (answer.hasBegun ? 'answering' : undefined) : 'sending');
  }
}

async function forEachPart(stream: ReadableStream<StreamPart>, signal: AbortSignal, use: (part: StreamPart) => void) {
  const reader = stream.getReader();
  const cancel = () => reader.cancel().catch(ignore);
  if (signal.aborted) cancel();
  else signal.addEventListener('abort', cancel);
  for (;;) {
    const { done, value } = await reader.read();
    signal.throwIfAborted();
    if (done) return;
    use(value);
  }
}

function ignore(): void {}
