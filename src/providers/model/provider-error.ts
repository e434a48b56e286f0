import type { ProviderErrorKind } from '../../protocol/model.js';
import { redact } from '../redact.js';
import { type Failure, readFailure } from './failure.js';

const longestMessage = 1000;

/** A failed model request. It is safe to store and log: it has no cause, and its message is redacted and clipped. */
export class ProviderError extends Error {
  override readonly name = 'ProviderError';
  /** Only `unavailable` can be cured by sending the same request again. */
  readonly kind: ProviderErrorKind;
  /** How long the provider asked to be left alone. */
  readonly retryAfterMs?: number;
  /** The provider cannot have acted on the request: it said so, or was never reached. */
  readonly isRefusal: boolean;

  constructor(kind: ProviderErrorKind, message: string, options: { retryAfterMs?: number; isRefusal?: boolean } = {}) {
    super(presentable(message));
    this.kind = kind;
    this.retryAfterMs = options.retryAfterMs;
    this.isRefusal = options.isRefusal ?? kind !== 'unavailable';
  }
}

function presentable(message: string): string {
  // Redacting comes before the last cut, which could otherwise leave half a key that nothing recognises.
  const text = redact(message.slice(0, 64 * longestMessage)).replace(/[\p{Cc}\s]+/gu, ' ');
  const clipped = text.length > longestMessage ? `${text.slice(0, longestMessage - 1)}…` : text;
  return clipped.replace(/\p{Cs}/gu, '').trim() || 'The provider failed without saying why.';
}

const anyOf = (...patterns: RegExp[]) => new RegExp(patterns.map(({ source }) => source).join('|'), 'i');

// "You exceeded your current quota" is absent on purpose: Google says it of a per-minute limit.
const quota = anyOf(
  /insufficient[_ ](?:quota|balance|credits?|funds)/,
  /billing_(?:error|hard_limit_reached|not_active)/,
  /credit balance is too low|reached your specified (?:workspace )?API usage limits/,
  /used all available credits|spend(?:ing)?[_ ]limit/,
);

const throttling = /rate[_ -]?limit|throttl|too many requests|tokens per (?:min|day)|please wait before/i;

const overflow = anyOf(
  /context[_ ](?:length|window|size)[_ ](?:has been )?exceeded/, // OpenAI, Anthropic, Groq, llama.cpp
  /maximum (?:context|prompt) length|max context length/, // OpenAI Chat, vLLM, Mistral, OpenRouter, xAI, Ollama
  /exceeds? (?:the )?(?:model's |available )?context (?:window|length|size|limit)/, // OpenAI Responses, llama.cpp
  /(?:prompt|input) (?:is )?too long|request_too_large/, // Anthropic, Bedrock
  /input token count.{0,40}exceeds the maximum/, // Google
  /input tokens exceed the configured limit/, // OpenAI
  /reduce the length of the messages/, // Groq, Cerebras
  /(?:greater|longer) than the (?:model's context length|context length|maximum model length)/, // LM Studio, vLLM
  /when context (?:the )?overflows/, // LM Studio
  /context window exceeds limit|exceeded model token limit/, // MiniMax, Kimi
);

const badCredentials = /authentication_error|permission_error|invalid_api_key|API key not valid|incorrect API key/i;

/** Errors that are raised before anything is sent, and would be raised again. */
const unsendable = anyOf(
  /^AI_(?:Invalid(?:Prompt|Argument|DataContent|MessageRole)|Unsupported\w+|NoSuch\w+|MissingToolResults)Error$/,
  /^AI_(?:LoadSetting|MessageConversion)Error$/,
);

/**
 * Classifies whatever a provider threw or put in its stream. The AI SDK's `isRetryable` is not consulted: it can be
 * true for exhausted credit and false for a server's fault in mid-stream.
 */
export function toProviderError(error: unknown): ProviderError {
  if (error instanceof ProviderError) return error;
  const failure = readFailure(error);
  const kind = kindOf(failure);
  const message = kind === 'auth' ? withoutTokens(failure.message) : failure.message;
  return new ProviderError(kind, failure.status ? `HTTP ${failure.status}: ${message}` : message, {
    retryAfterMs: kind === 'unavailable' ? failure.retryAfterMs : undefined,
    isRefusal: kind !== 'unavailable' || wasTurnedAway(failure),
  });
}

function kindOf({ name, status, codes, message }: Failure): ProviderErrorKind {
  const words = `${codes.join(' ')} ${message}`;
  if (name === 'AI_DownloadError') {
    const transient = status ? isTransient(status) : /\b(?:E[A-Z_]{4,}|UND_ERR_\w+)\b/.test(codes.join(' '));
    return transient ? 'unavailable' : 'rejected';
  }
  if (name === 'AI_LoadAPIKeyError' || status === 401) return 'auth';
  if (unsendable.test(name) || /ERR_INVALID_URL|is an invalid header value/.test(words)) return 'rejected';
  if (status === 402 || quota.test(words)) return 'quota';
  if (status === 429 || throttling.test(words)) return 'unavailable';
  if (status === 413 || overflow.test(words)) return 'overflow';
  if (status === 400 && /too many tokens/i.test(words)) return 'overflow';
  if (status === 403 || badCredentials.test(words)) return 'auth';
  if (status) return isTransient(status) ? 'unavailable' : 'rejected';
  return codes.some((code) => /^(?:invalid_|not_found|bad_?request)/i.test(code)) ? 'rejected' : 'unavailable';
}

/** Any other 5xx, a timeout or a cut connection can come after the provider has acted. */
function wasTurnedAway({ status, codes }: Failure): boolean {
  if (status) return [425, 429, 503, 529].includes(status);
  return codes.some((code) => /^(?:ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/.test(code));
}

function isTransient(status: number): boolean {
  return status >= 500 || [408, 409, 425, 429].includes(status);
}

/** A complaint about a key often quotes it, and the key may be one that `redact` has no way to know. */
function withoutTokens(message: string): string {
  return redact(message).replace(/[\w+=*-]{16,}/g, (word) => (/\d/.test(word) ? '[redacted]' : word));
}
