/** Every code that Reins reports. A code never changes its meaning. */
export const errorCodes = [
  'admission_unconfirmed',
  'agent_error',
  'approval_closed',
  'approval_not_found',
  'budget_exceeded',
  'content_filtered',
  'context_overflow',
  'crash_loop',
  'deadline_exceeded',
  'entry_not_found',
  'forbidden',
  'guardrail_tripped',
  'hook_failed',
  'idempotency_conflict',
  'internal_error',
  'invalid_config',
  'invalid_input',
  'job_closed',
  'job_not_found',
  'key_unavailable',
  'loop_detected',
  'max_turns',
  'output_invalid',
  'pause_not_found',
  'price_unknown',
  'provider_auth',
  'provider_lost',
  'provider_quota',
  'provider_rejected',
  'provider_unavailable',
  'question_closed',
  'question_not_found',
  'request_not_found',
  'resource_closed',
  'retry_refused',
  'run_closed',
  'run_id_reused',
  'run_not_found',
  'setup_failed',
  'store_mismatch',
  'store_outdated',
  'store_unavailable',
  'thread_busy',
  'thread_exists',
  'thread_not_found',
  'too_large',
  'tool_call_not_found',
  'unauthenticated',
  'unknown_agent',
] as const;

export type ErrorCode = (typeof errorCodes)[number];

/** A refused call or a failed run. Branch on `code`; the message names the cause and the remedy. */
export class ReinsError extends Error {
  override readonly name = 'ReinsError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Throw this from an `idempotent` tool to have it run again after a wait. */
export class RetryableError extends Error {
  override readonly name = 'RetryableError';
  readonly isRetryable = true;
}

recogniseAcrossCopies(ReinsError, Symbol.for('agent-reins.ReinsError'));
recogniseAcrossCopies(RetryableError, Symbol.for('agent-reins.RetryableError'));

/** A process can hold two copies of Reins, as when one is bundled. `instanceof` then goes by a mark that both share. */
function recogniseAcrossCopies(errorClass: { prototype: Error }, mark: symbol): void {
  Object.defineProperty(errorClass.prototype, mark, { value: true });
  Object.defineProperty(errorClass, Symbol.hasInstance, {
    value(this: unknown, value: unknown): boolean {
      // A subclass inherits this method, and must not claim every error of its parent.
      if (this !== errorClass) return Function.prototype[Symbol.hasInstance].call(this, value);
      return typeof value === 'object' && value !== null && mark in value;
    },
  });
}

/** Content cannot be read or written for want of a key. That is nobody's refusal, and passes once the key is there. */
export const isKeyUnavailable = (error: unknown): boolean =>
  error instanceof ReinsError && error.code === 'key_unavailable';

/** Describes anything that can be thrown, without throwing. */
export function messageOf(error: unknown): string {
  try {
    if (error instanceof AggregateError && !error.message) return error.errors.map(messageOf).join('; ');
    if (error instanceof Error) return String(error.message || error.name);
    return typeof error === 'object' && error !== null ? JSON.stringify(error) : String(error);
  } catch {
    return 'an error that cannot be printed';
  }
}
