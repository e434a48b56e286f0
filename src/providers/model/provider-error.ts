import type { ModelResponse, ProviderErrorKind } from '../../protocol/model.js';
import { redact } from '../redact.js';
import { type Failure, readFailure } from './failure.js';
import { isOverflow } from './overflow.js';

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
  /** No answer was begun, and a part of the messages may be why. */
  readonly mayBlameContent: boolean;
  /** It is a source of tools that failed, and not the model. */
  readonly isOfTools: boolean;
  /** What the provider counted for an answer that it broke off. */
  readonly spent?: Pick<ModelResponse, 'usage' | 'billing'>;

  /** The provider refused the request for its rate limit. */
  readonly isThrottling: boolean;
  /** For such a refusal, whoever made the request names the model and the credential here. */
  throttle?: string;

  constructor(kind: ProviderErrorKind, message: string, options: Partial<Pick<ProviderError, Detail>> = {}) {
    super(presentable(message));
    this.kind = kind;
    this.retryAfterMs = options.retryAfterMs;
    this.isRefusal = options.isRefusal ?? kind !== 'unavailable';
    this.mayBlameContent = options.mayBlameContent ?? false;
    this.isOfTools = options.isOfTools ?? false;
    this.spent = options.spent;
    this.isThrottling = options.isThrottling ?? false;
  }
}

type Detail = 'retryAfterMs' | 'isRefusal' | 'mayBlameContent' | 'isOfTools' | 'spent' | 'isThrottling';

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

/** llama.cpp, Ollama and others answer 500 to a request that their model or its template can never take. */
const unfit = anyOf(
  /not supported|unsupported|does not support|missing data required for/,
  /jinja|raise_exception|must alternate|failed to (?:load|decode|process) .{0,20}(?:image|audio)/,
);

/** No message could be the cause of these. */
const aboutSettings = anyOf(
  /model_not_found|no such model|unknown model|invalid model|\bmodel\b\S* (?:\S+ )?(?:is |was )?(?:not found|does not exist)/,
  /temperature|top_?[pk]\b|max_?(?:output_?|completion_?)?tokens|budget_tokens|tool_choice|response_format/,
  /\btools[.[]\d|schema for function|function_declarations|invalid header value|ERR_INVALID_URL|AI_LoadSetting/,
  /(?:unsupported|unknown|unrecognized)[_ ](?:request )?(?:parameter|argument):? ['"`]?(?!input|messages|contents)\w/,
);

function isOfSettings({ name, codes, message, status }: Failure): boolean {
  if (status === 404 || status === 405) return !/\b(?:item|file|container|image|document|endpoints)\b/i.test(message);
  // An error may quote a file's address, or the messages.
  const own = message.replace(/\S*:\/\/\S+|['"]input['"]:.*/gs, '');
  return aboutSettings.test(`${name} ${codes.join(' ')} ${own}`);
}

/** Some providers report a filter in front of the model, or an upload that has expired, as a lack of permission. */
const moderated = /moderation|flagged|content.?(?:policy|filter)|access (?:the |to )?(?:file|item|container) \S/i;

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
export function toProviderError(error: unknown, stage?: 'sending' | 'answering'): ProviderError {
  if (error instanceof ProviderError) return error;
  const failure = readFailure(error);
  const kind = stage === 'sending' && isPackageFault(failure) ? 'rejected' : kindOf(failure);
  const isOfRequest = kind === 'rejected' ? !isOfSettings(failure) : kind === 'unavailable' && failure.status === 500;
  const message = kind === 'auth' ? withoutTokens(failure.message) : failure.message;
  return new ProviderError(kind, failure.status ? `HTTP ${failure.status}: ${message}` : message, {
    retryAfterMs: kind === 'unavailable' ? failure.retryAfterMs : undefined,
    isRefusal: kind !== 'unavailable' || wasTurnedAway(failure),
    mayBlameContent: isOfRequest && stage !== 'answering',
    isThrottling: kind === 'unavailable' && isThrottling(failure),
  });
}

/** OpenAI also answers 429 to a request that is larger than the whole limit, which no wait would cure. */
function isThrottling({ name, status, codes, message }: Failure): boolean {
  if (name === 'AI_DownloadError' || /request too large/i.test(message)) return false;
  return status ? status === 429 : throttling.test(`${codes.join(' ')} ${message}`);
}

/** A provider package has stumbled over a part while it built the request. A fault of the network has a code or a status. */
function isPackageFault({ name, status, codes, message }: Failure): boolean {
  if (
    status ||
    codes.some((code) => /^(?:E[A-Z_]{4,}|UND_ERR_\w+)$/.test(code)) ||
    /fetch|network|terminated/i.test(message)
  )
    return false;
  return (
    /^(?:TypeError|\$?ZodError|InvalidCharacterError|AI_TypeValidationError)$/.test(name) ||
    /^Unsupported /.test(message)
  );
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
  if (status === 413 || (status !== 503 && isOverflow(words))) return 'overflow';
  if ((status === 500 && unfit.test(words)) || (status === 403 && moderated.test(words))) return 'rejected';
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
