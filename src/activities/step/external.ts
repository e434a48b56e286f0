import { toMs } from '../../protocol/duration.js';
import { ReinsError } from '../../protocol/errors.js';
import type { ExternalHost, ExternalSession } from '../../protocol/external.js';
import { toJson } from '../../protocol/json.js';
import { textOf } from '../../protocol/messages.js';
import { clip, quote, wellFormed } from '../../protocol/text.js';
import { expireApprovals, findApproval, isRemembered, requestApproval } from '../../store/approvals.js';
import { readContext } from '../../store/entries.js';
import { randomId } from '../../store/ids.js';
import { stopRun } from '../../store/stop.js';
import { describe, Interrupted } from '../attempt.js';
import { approvalListeners, checkResume, endingOf } from '../hooks.js';
import { untilAborted } from '../racing.js';
import { finishUnlessAsked } from './conclude.js';
import { ExternalTurn } from './external-turn.js';
import type { Step } from './step.js';

/**
 * Holds an external agent's process from the run's first turn to its last. Its phase ends only when the process is
 * known to have ended in order, so settling a run that is still in it blocks the run's resources.
 */
export async function driveExternalAgent(step: Step): Promise<void> {
  const { attempt, agent } = step;
  const { driver } = agent;
  if (!driver) return reportLost(step);

  let turn = new ExternalTurn(step);
  const host: ExternalHost = {
    runId: step.run.id,
    context: (await step.context()).context,
    onUpdate: (update) => turn.add(update),
    requestPermission: (request) => askPermission(step, turn, request).catch(() => 'cancelled'),
  };
  let session: ExternalSession | undefined;
  let isLost = false;
  try {
    session = await driver.open(host, attempt.signal).catch((error: unknown) => {
      attempt.signal.throwIfAborted();
      throw new ReinsError(
        'provider_unavailable',
        `External agent ${quote(agent.name)} did not start: ${describe(error)}`,
      );
    });
    for (; ; turn = new ExternalTurn(step)) {
      const prompt = await nextPrompt(step);
      await untilAborted(attempt.signal, () => session?.prompt(prompt)).catch((error: unknown) => {
        if (attempt.interruption === 'stopped') attempt.signal.throwIfAborted();
        isLost = true;
        throw lost(step, describe(error));
      });
      await turn.complete((tx, run, text) => finishUnlessAsked(step, tx, run, { text }));
    }
  } catch (error) {
    // The ending comes first: it closes the pending approvals while the process is still being ended.
    const ending = endingOf(error);
    if (ending) await attempt.write((tx, run) => stopRun(tx, run, ending));
    isLost ||= !ending && !(error instanceof Interrupted && error.why === 'stopped');
    throw ending ? new Interrupted('stopped') : error;
  } finally {
    await session?.close();
    await turn.abandon(isLost);
  }
}

const lost = ({ run }: Step, why: string) =>
  new ReinsError('provider_lost', `External agent ${quote(run.agent)} was lost: ${why}`);

/** For a step that finds the run in this phase: the attempt that held the process is gone, and the process with it. */
export function reportLost(step: Step): Promise<void> {
  const { code, message } = lost(step, 'the worker that held its process is gone.');
  return step.write(async (tx, run) => {
    run.state.phase = { name: 'external', isGone: true };
    await stopRun(tx, run, { status: 'failed', error: { code, message } });
  });
}

/** What has been said since the agent last answered. A new process knows nothing of the thread's earlier runs. */
async function nextPrompt({ services, run }: Step): Promise<string> {
  const own = (await readContext(services.store.db, run)).filter(({ runId }) => runId === run.id);
  const answered = own.findLastIndex((entry) => entry.kind === 'message' && entry.origin);
  const said = own.slice(answered + 1).flatMap((entry) => (entry.kind === 'message' ? entry.message : []));
  return textOf(said.filter(({ role }) => role !== 'tool'));
}

async function askPermission(
  step: Step,
  turn: ExternalTurn,
  request: Parameters<ExternalHost['requestPermission']>[0],
) {
  const { attempt, agent, services } = step;
  const tool = clip(wellFormed(request.tool).replace(/\p{Cc}/gu, ' '), 200);
  const input = toJson(request.input, 'The request', services.settings.limits);
  const expiresInMs = agent.approvalTimeout === undefined ? undefined : toMs(agent.approvalTimeout, 'approvalTimeout');
  let id: string | undefined;
  await turn.inOrder(async (tx, run) => {
    if (await isRemembered(tx.db, run, tool)) return;
    const notify = approvalListeners(attempt, tx.lineage(run));
    ({ id } = await requestApproval(tx, run, { callId: randomId('call'), tool, input, expiresInMs, notify }));
  });
  if (id === undefined) return 'approved';

  const decided = async () => {
    const row = await findApproval(services.store.db, step.run, id ?? '');
    if (row?.status !== 'pending') return row?.status ?? 'cancelled';
    if (row.expiresAt !== null && row.expiresAt <= Date.now()) await attempt.write(expireApprovals);
    return undefined;
  };
  const everyMs = expiresInMs && Math.min(expiresInMs, 1000);
  const status = await services.store.changes.until(step.run.rootId, decided, { signal: attempt.signal, everyMs });
  if (status !== 'approved') return status === 'cancelled' ? status : 'denied';
  try {
    await checkResume(attempt, await attempt.readRun(), await step.context());
  } catch (error) {
    const ending = endingOf(error);
    if (ending) await attempt.write((tx, run) => stopRun(tx, run, ending));
    throw error;
  }
  // The claim: the action goes ahead only if the run is still this step's and has not stopped.
  await turn.inOrder(async () => {});
  return status;
}
