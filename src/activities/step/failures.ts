import type { ErrorCode } from '../../protocol/errors.js';
import type { ProviderErrorKind } from '../../protocol/model.js';
import { STEP } from '../../protocol/wire.js';
import { modelName } from '../../providers/model-table.js';
import type { Run } from '../../store/run-state.js';
import { stopRun } from '../../store/stop.js';
import { withdrawDeltas } from '../../store/turns.js';
import type { Tx } from '../../store/tx.js';
import { backoff } from '../backoff.js';
import type { Step } from './step.js';

/** A provider that asks for more than this is asked again after this. */
const LONGEST_RETRY_AFTER_MS = 60 * 60_000;

const CODES: Record<ProviderErrorKind, ErrorCode> = {
  unavailable: 'provider_unavailable',
  auth: 'provider_auth',
  quota: 'provider_quota',
  rejected: 'provider_rejected',
  overflow: 'context_overflow',
};

export interface Failure {
  kind: ProviderErrorKind;
  message: string;
  retryAfterMs?: number;
}

/**
 * Schedules a retry, moves to the next fallback or fails the run. Failures are counted in the store and not by
 * Temporal, so that a lost worker costs no retry.
 */
export async function recordFailure(step: Step, tx: Tx, run: Run, { kind, message, retryAfterMs }: Failure) {
  const { settings } = step.services;
  const { state } = run;
  withdrawDeltas(tx, run);
  const { model = 0, failures = 0 } = state.attempt ?? {};
  const fallback = step.agent.fallbacks?.[model];

  if (kind === 'unavailable' && failures < settings.providerRetries) {
    state.attempt = { model, failures: failures + 1 };
    const asked = Math.min(retryAfterMs ?? 0, LONGEST_RETRY_AFTER_MS);
    const until = tx.now + Math.ceil(Math.max(asked, backoff(failures + 1, settings)));
    state.retry = { attempt: failures + 1, at: new Date(until).toISOString(), message };
    state.waits[STEP] = { until };
    tx.emit(run, { type: 'retry', ...state.retry });
  } else if (kind === 'unavailable' && fallback) {
    state.attempt = { model: model + 1, failures: 0 };
    tx.emit(run, {
      type: 'retry',
      attempt: 0,
      at: new Date(tx.now).toISOString(),
      message,
      fallback: modelName(fallback),
    });
  } else {
    await stopRun(tx, run, { status: 'failed', error: { code: CODES[kind], message } });
  }
}
