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

export interface StreamModelOptions {
  abortSignal?: AbortSignal;
  /** How long the provider may stay silent, before its answer or in the middle of it. Default: no limit. */
  idleTimeoutMs?: number;
  limits?: Limits;
  /** Called in order and not awaited. It is never called once the request has settled. */
  onDelta?: (delta: Delta) => void;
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
    abortSignal?.addEventListener('abort', onAbort);

    readAnswer(request, connection.signal, options, () => idle.refresh()).then((response) => {
      release();
      resolve(response);
    }, fail);
  });
}

async function readAnswer(
  request: ModelRequest,
  signal: AbortSignal,
  { onDelta, limits = defaultLimits }: StreamModelOptions,
  onSignOfLife: () => void,
): Promise<ModelResponse> {
  try {
    const model = resolveLanguageModel(request.model, ignore);
    const options = await toCallOptions(request, signal);
    signal.throwIfAborted();
    // While Claude thinks it may send only pings, which show up as raw chunks alone.
    const { stream } = await model.doStream({ ...options, includeRawChunks: model.provider.includes('anthropic') });
    const answer = new StreamedAnswer(onDelta);
    const size = new AnswerSize(limits);
    onSignOfLife();
    await forEachPart(stream, signal, (part) => {
      onSignOfLife();
      size.add(part);
      answer.add(part);
    });
    return await toModelResponse(answer.end(), request.tools);
  } catch (error) {
    if (signal.aborted || (error instanceof ReinsError && error.code === 'too_large')) throw error;
    rememberHeaders(request.settings.headers);
    await rememberCredentials(request.model);
    throw toProviderError(error);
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
