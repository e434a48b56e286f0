import { ReinsError } from '../../protocol/errors.js';
import type { ExternalDriver, ExternalHost, ExternalSession } from '../../protocol/external.js';
import { textOf } from '../../protocol/messages.js';
import type { Ending } from '../../protocol/run.js';
import { quote } from '../../protocol/text.js';
import { readContext } from '../../store/entries.js';
import { stopRun } from '../../store/stop.js';
import { describe, Interrupted } from '../attempt.js';
import { endingOf } from '../hooks.js';
import { untilAborted } from '../racing.js';
import { recoverIfDead } from '../recover.js';
import { finishUnlessAsked } from './conclude.js';
import { askPermission } from './external-permission.js';
import { ExternalTurn } from './external-turn.js';
import { assertUnpricedAllowed } from './spending.js';
import type { Step } from './step.js';

/**
 * Holds an external agent's process from the run's first turn to its last. Its phase ends only when the process is
 * known to have ended in order, so settling a run that is still in it blocks the run's resources.
 */
export async function driveExternalAgent(step: Step): Promise<void> {
  const { attempt, agent } = step;
  if (!agent.driver) return reportLost(step);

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
      const prompt = await attempt.patiently(() => nextPrompt(step));
      await untilAborted(attempt.signal, () => opened.prompt(prompt));
      await turn.complete((tx, run, text) => finishUnlessAsked(step, tx, run, { text }));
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
  await step.attempt.write((tx, run) => stopRun(tx, run, known ?? lost(step, describe(error))));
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

function lost({ run }: Step, why: string): Ending {
  const message = `External agent ${quote(run.agent)} was lost. ${why}`;
  return { status: 'failed', error: { code: 'provider_lost', message } };
}

/** For a step that finds the run in this phase: the attempt that held the process is gone, and the process with it. */
export function reportLost(step: Step): Promise<void> {
  return step.write(async (tx, run) => {
    run.state.phase = { name: 'external', isGone: true };
    await stopRun(tx, run, lost(step, 'The worker that held its process is gone.'));
  });
}

/** What has been said since the agent last answered. A new process knows nothing of the thread's earlier runs. */
async function nextPrompt({ services, run }: Step): Promise<string> {
  const own = (await readContext(services.store.db, run)).filter(({ runId }) => runId === run.id);
  const answered = own.findLastIndex((entry) => entry.kind === 'message' && entry.origin);
  const said = own.slice(answered + 1).flatMap((entry) => (entry.kind === 'message' ? entry.message : []));
  return textOf(said.filter(({ role }) => role !== 'tool'));
}
