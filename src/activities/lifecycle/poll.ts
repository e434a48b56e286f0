import { ApplicationFailure } from '@temporalio/common';
import { runningJobFor } from '../../domain/jobs.js';
import { blockersOf } from '../../domain/locks.js';
import type { Run } from '../../domain/run.js';
import { failRun } from '../../domain/stop.js';
import type { RunResult } from '../../protocol/run.js';
import { clip, quote } from '../../protocol/text.js';
import type { View } from '../../protocol/wire.js';
import { readResult } from '../../store/reads.js';
import { recoverIfDead } from '../../temporal/recover.js';
import { pollJob } from '../jobs/poll.js';
import { type Attempt, describe, Interrupted } from '../runtime/attempt.js';
import { countingFaults, endsInCrashLoop } from '../runtime/faults.js';
import { isQueueShared, passOnDuringDeploy } from '../runtime/pass-on.js';
import { refresh } from './signals.js';

/** Temporal bills for each look. A run that waits for a lock is woken, and its workers watch the holder meanwhile. */
const LOCK_POLL_MS = 15 * 60_000;
/** Leaves room under Temporal's limit of 2 MB for a payload. */
const RESULT_BYTES = 1_500_000;

/** Looks once at what a wait is for. Temporal's retry of the failure is the next look, and costs no history. */
export async function poll(attempt: Attempt, key: string): Promise<View> {
  const { settings } = attempt.services;
  attempt.watchForStop();
  const run = await attempt.readRun();
  const kind = run.ending ? undefined : run.state.waits[key]?.poll;
  let pause = kind === 'locks' ? LOCK_POLL_MS : settings.lockCheckInterval;
  if (kind === 'job') {
    pause = Math.min(settings.jobPollInterval * 1.5 ** (attempt.info.attempt - 1), settings.maxJobPollInterval);
  }
  try {
    if (kind === 'job') await lookAtJob(attempt, run, key);
    if (kind === 'child') await lookAtChild(attempt, key);
    if (kind === 'locks') await lookAtHolders(attempt, run);
  } catch (error) {
    logFailedPoll(attempt, error);
  }
  const view = await refresh(attempt);
  if (!view.waits[key] || view.status.status === 'stopping') return view;
  throw notYet(pause);
}

function notYet(ms: number): ApplicationFailure {
  const nextRetryDelay = Math.ceil(ms);
  return ApplicationFailure.create({ type: 'Waiting', message: 'Still waiting.', category: 'BENIGN', nextRetryDelay });
}

async function lookAtJob(attempt: Attempt, run: Run, key: string): Promise<void> {
  const job = await attempt.services.store.read((draft) => runningJobFor(draft, run, key));
  if (!job) return;
  const ask = () => pollJob(attempt, run, job).catch((error: unknown) => logFailedPoll(attempt, error));
  await countingFaults(attempt, `poll ${job.id}`, ask).catch(async (error: unknown) => {
    if (!endsInCrashLoop(error)) throw error;
    await attempt.write((draft, current) => failRun(draft, current, error));
  });
}

function logFailedPoll(attempt: Attempt, error: unknown): void {
  if (!(error instanceof Interrupted)) attempt.log.warn(`A poll failed: ${describe(error)}`);
}

async function lookAtChild({ services }: Attempt, callId: string): Promise<void> {
  const call = await services.store.read((draft) => draft.find('calls', { id: callId }));
  const child = await services.store.findRun(call?.detail.childId ?? '');
  if (child) await recoverIfDead(services, child);
}

/** A dead holder would not wake anybody. */
async function lookAtHolders({ services }: Attempt, run: Run): Promise<void> {
  const blockers = await services.store.read((draft) =>
    draft.select('runs', { id: blockersOf(draft, run).map(({ runId }) => runId) }),
  );
  for (const blocker of blockers) await recoverIfDead(services, blocker);
}

/** For a team's own workflow, whose child has closed. If it was terminated, the run has yet to be settled. */
export async function awaitResult(attempt: Attempt): Promise<RunResult | null> {
  const { store, settings } = attempt.services;
  const run = await store.findRun(attempt.runId);
  if (!run && (await isQueueShared(attempt.services))) passOnDuringDeploy(attempt, 'the run');
  if (!run) return null;
  const result = await readResult(store, run);
  if (!result) {
    await recoverIfDead(attempt.services, run);
    throw notYet(Math.min(250 * attempt.info.attempt, settings.lockCheckInterval));
  }
  if (settings.withholds.payloads) {
    const message = `Run ${quote(run.id)} has ended as ${result.status}. The store is encrypted, and its result would be readable in this workflow's history. Give the workers a payload codec, or read the result with a client.`;
    throw ApplicationFailure.nonRetryable(message, 'invalid_config');
  }
  if (Buffer.byteLength(JSON.stringify(result)) <= RESULT_BYTES) return result;
  return {
    ...result,
    text: clip(result.text, 100_000),
    output: undefined,
    undeliveredInput: undefined,
    returned: [],
    warnings: [],
  };
}
