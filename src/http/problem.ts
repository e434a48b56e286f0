import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { type ErrorCode, errorCodes, ReinsError } from '../protocol/errors.js';

/** The status of a request that is refused with each code. A failed run is no refusal: its result is a 200. */
export const httpStatusOf: Readonly<Record<ErrorCode, number>> = {
  invalid_input: 400,
  unauthenticated: 401,
  forbidden: 403,

  approval_not_found: 404,
  entry_not_found: 404,
  job_not_found: 404,
  pause_not_found: 404,
  question_not_found: 404,
  request_not_found: 404,
  run_not_found: 404,
  thread_not_found: 404,
  tool_call_not_found: 404,

  approval_closed: 409,
  idempotency_conflict: 409,
  job_closed: 409,
  question_closed: 409,
  resource_closed: 409,
  retry_refused: 409,
  run_closed: 409,
  run_id_reused: 409,
  thread_busy: 409,
  thread_exists: 409,

  too_large: 413,

  budget_exceeded: 422,
  context_overflow: 422,
  content_filtered: 422,
  guardrail_tripped: 422,
  loop_detected: 422,
  max_turns: 422,
  price_unknown: 422,
  unknown_agent: 422,

  agent_error: 500,
  hook_failed: 500,
  invalid_config: 500,
  setup_failed: 500,
  store_mismatch: 500,
  store_outdated: 500,

  output_invalid: 502,
  provider_auth: 502,
  provider_lost: 502,
  crash_loop: 500,
  internal_error: 500,
  provider_quota: 502,
  provider_rejected: 502,

  admission_unconfirmed: 503,
  key_unavailable: 503,
  provider_unavailable: 503,
  store_unavailable: 503,

  deadline_exceeded: 504,
};

export const problemSchema = z.object({
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  /** Absent only for an unknown route or method, and for an unexpected error. */
  code: z.enum(errorCodes).optional(),
});
/** An error response, as in RFC 9457. */
export type Problem = z.output<typeof problemSchema>;

/** Invalid input, for which HTTP has a status of its own. */
export class UnsupportedMediaType extends ReinsError {
  constructor(message: string) {
    super('invalid_input', message);
  }
}

export function problemOf(status: number, detail: string, code?: ErrorCode): Problem {
  return { title: STATUS_CODES[status] ?? 'Error', status, detail, code };
}

/** Only Reins's own messages are passed on: any other may hold a query or an address. */
export function toProblem(error: unknown): Problem {
  if (!(error instanceof ReinsError)) return problemOf(500, "The request failed. The server's log has the cause.");
  if (error.code === 'store_unavailable') {
    return problemOf(503, "The store is unavailable. Try again. The server's log has the cause.", error.code);
  }
  if (error.code === 'key_unavailable') {
    return problemOf(503, "An encryption key is unavailable. The server's log has the cause.", error.code);
  }
  return problemOf(error instanceof UnsupportedMediaType ? 415 : httpStatusOf[error.code], error.message, error.code);
}

export function problemResponse(problem: Problem, more: Record<string, string> = {}): Response {
  const headers = {
    'content-type': 'application/problem+json',
    ...(problem.status === 401 && { 'www-authenticate': 'Bearer' }),
    ...(problem.status === 503 && { 'retry-after': '1' }),
    ...more,
  };
  return new Response(JSON.stringify(problem), { status: problem.status, headers });
}
