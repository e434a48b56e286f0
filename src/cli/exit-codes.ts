import type { ErrorCode } from '../protocol/errors.js';
import type { Outcome } from '../protocol/run.js';

export const EXIT = {
  ok: 0,
  failed: 1,
  usage: 2,
  notFound: 3,
  conflict: 4,
  unavailable: 5,
  aborted: 6,
  interrupted: 130,
  pipeClosed: 141,
} as const;

const REFUSALS: Partial<Record<ErrorCode, number>> = {
  invalid_config: EXIT.usage,
  invalid_input: EXIT.usage,
  too_large: EXIT.usage,
  approval_not_found: EXIT.notFound,
  entry_not_found: EXIT.notFound,
  pause_not_found: EXIT.notFound,
  question_not_found: EXIT.notFound,
  request_not_found: EXIT.notFound,
  run_not_found: EXIT.notFound,
  thread_not_found: EXIT.notFound,
  approval_closed: EXIT.conflict,
  idempotency_conflict: EXIT.conflict,
  question_closed: EXIT.conflict,
  resource_closed: EXIT.conflict,
  retry_refused: EXIT.conflict,
  run_closed: EXIT.conflict,
  run_id_reused: EXIT.conflict,
  thread_busy: EXIT.conflict,
  thread_exists: EXIT.conflict,
  admission_unconfirmed: EXIT.unavailable,
  key_unavailable: EXIT.unavailable,
  setup_failed: EXIT.unavailable,
  store_mismatch: EXIT.unavailable,
  store_outdated: EXIT.unavailable,
  store_unavailable: EXIT.unavailable,
};

export const exitOfRefusal = (code: ErrorCode): number => REFUSALS[code] ?? EXIT.failed;

export const exitOfOutcome = (outcome: Outcome): number =>
  ({ completed: EXIT.ok, aborted: EXIT.aborted, failed: EXIT.failed, orphaned: EXIT.failed })[outcome];
