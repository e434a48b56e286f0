import { lostError, recordWorkerLost } from '../../domain/external.js';
import { stopRun } from '../../domain/stop.js';
import { ReinsError } from '../../protocol/errors.js';
import type { ExternalDriver, ExternalHost, ExternalSession } from '../../protocol/external.js';
import { textOf } from '../../protocol/messages.js';
import { quote } from '../../protocol/text.js';
import { untilAborted } from '../../protocol/timers.js';
import { readContext } from '../../store/entries.js';
import { recoverIfDead } from '../../temporal/recover.js';
import { describe, Interrupted } from '../runtime/attempt.js';
import { endingOf } from '../runtime/hooks.js';
import { assertUnpricedAllowed } from '../step/spending.js';
import type { Step } from '../step/step.js';
import { claimUnlessPaused } from './pause.js';
import { askPermission } from './permission.js';
import { ExternalTurn } from './turn.js';

/**
 * Holds an external agent's process from the run's first turn to its last. Its phase ends only when the process is
 * known to have ended in order, so settling a run that is still in it blocks the run's resources.
 */
export async function driveExternalAgent(step: Step): Promise<void> {
  const { attempt, agent } = step;
  if (!agent.driver) return step.write(recordWorkerLost);

  let turn = new ExternalTurn(step);
  let session: ExternalSession | undefined;
  let isLost = true;
  try {
    assertUnpricedAllowed(step);
    const opened = await open(step, agent.driver, {
      runId: step.run.id,
      context: (await step.context()).context,
      onUpdate: (update) => turn.add(update),
      requestPermission: (request) => askPermission(step, turn, request),
    });
    session = opened;
    for (; ; turn = new ExternalTurn(step)) {
      await claimUnlessPaused(step, turn);
      const prompt = await attempt.retryStoreOutage(() => nextPrompt(step));
      const ended = await untilAborted(attempt.signal, () => untilAborted(turn.overflow, () => opened.prompt(prompt)));
      await turn.complete(ended?.stopReason);
    }
  } catch (error) {
    // The ending comes first: it closes the pending approvals while the process is still being ended.
    isLost = await stopFor(step, error);
    throw new Interrupted('stopped');
  } finally {
    await session?.close();
    await turn.abandon(isLost);
  }
}

async function open({ attempt, agent }: Step, driver: ExternalDriver, host: ExternalHost): Promise<ExternalSession> {
  try {
    return await driver.open(host, attempt.signal);
  } catch (error) {
    attempt.signal.throwIfAborted();
    const message = `External agent ${quote(agent.name)} did not start: ${describe(error)}`;
    throw new ReinsError('provider_unavailable', message);
  }
}

/** Gives the run the ending that `error` calls for. Returns whether the agent counts as lost. */
async function stopFor(step: Step, error: unknown): Promise<boolean> {
  const why = error instanceof Interrupted ? error.why : undefined;
  if (why === 'stopped' || (why === 'superseded' && (await isOrphaned(step)))) return false;
  const known = endingOf(error);
  await step.attempt.write((draft, run) =>
    stopRun(draft, run, known ?? { status: 'failed', error: lostError(run, describe(error)) }),
  );
  return !known;
}

/** A terminate usually reaches this worker before the sweeper. It loses nothing: the process is ended in order. */
async function isOrphaned({ attempt, services }: Step): Promise<boolean> {
  for (;;) {
    const run = await attempt.readRun();
    if (run.ending) return run.ending.status === 'orphaned';
    const checked = await recoverIfDead(services, run).catch(() => undefined);
    if (!checked?.workflow.isClosed) return false;
  }
}

/** What has been said since the agent last answered. A new process knows nothing of the thread's earlier runs. */
async function nextPrompt({ services, run }: Step): Promise<string> {
  const own = (await readContext(services.store.db, run)).filter(({ runId }) => runId === run.id);
  const answered = own.findLastIndex((entry) => entry.kind === 'message' && entry.origin);
  const said = own.slice(answered + 1).flatMap((entry) => (entry.kind === 'message' ? entry.message : []));
  return textOf(said.filter(({ role }) => role !== 'tool'));
}
