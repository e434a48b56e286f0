import { cancelApprovals, expireApprovals, findApproval } from '../../domain/approvals.js';
import { requestPermission } from '../../domain/external.js';
import { stopRun } from '../../domain/stop.js';
import { toMs } from '../../protocol/duration.js';
import type { ExternalHost, PermissionRequest } from '../../protocol/external.js';
import { toJson } from '../../protocol/json.js';
import type { ApprovalStatus } from '../../protocol/run.js';
import { clip, wellFormed } from '../../protocol/text.js';
import { describe, Interrupted } from '../runtime/attempt.js';
import { approvalListeners, checkResume, endingOf } from '../runtime/hooks.js';
import type { Step } from '../step/step.js';
import { claimUnlessPaused } from './pause.js';
import type { ExternalTurn } from './turn.js';

type Permission = Awaited<ReturnType<ExternalHost['requestPermission']>>;

const CHECK_EXPIRY_MS = 1000;

/** Puts an external agent's request before a person. Whatever goes wrong, the answer is not `approved`. */
export async function askPermission(step: Step, turn: ExternalTurn, request: PermissionRequest): Promise<Permission> {
  const { attempt } = step;
  try {
    const status = await decisionOn(step, turn, request);
    if (status === 'cancelled' || turn.isOver) return 'cancelled';
    if (status !== 'approved') {
      turn.noteDenial(request.id);
      return 'denied';
    }
    const call = { id: turn.toolCallIdOf(request.id), tool: request.tool, agent: step.run.agent };
    const claim = () => claimUnlessPaused(step, turn, call);
    await checkResume(attempt, await attempt.readRun(), await step.context(), claim);
    if (turn.isOver) return 'cancelled';
    await claim();
    return turn.isOver ? 'cancelled' : 'approved';
  } catch (error) {
    const ending = endingOf(error);
    const report = (cause: unknown) => {
      if (!(cause instanceof Interrupted)) attempt.log.warn(`A permission request was cancelled: ${describe(cause)}`);
    };
    if (ending) await turn.inOrder((draft, run) => stopRun(draft, run, ending)).catch(report);
    else report(error);
    return 'cancelled';
  }
}

async function decisionOn(step: Step, turn: ExternalTurn, request: PermissionRequest): Promise<ApprovalStatus> {
  if (turn.isOver) return 'cancelled';
  const { attempt, agent, services } = step;
  const tool = clip(wellFormed(request.tool).replace(/\p{Cc}/gu, ' '), 200);
  const input = toJson(request.input, 'The permission request', services.settings.limits);
  const expiresInMs = agent.approvalTimeout === undefined ? undefined : toMs(agent.approvalTimeout, 'approvalTimeout');
  const callId = turn.toolCallIdOf(request.id);
  const notify = approvalListeners(attempt, step.lineage);
  const asked = { callId, tool, input, expiresInMs, notify };
  const id = await turn.inOrder((draft, run) => requestPermission(draft, run, asked));
  return id === undefined ? 'approved' : awaitDecision(step, id, request.abortSignal, expiresInMs);
}

async function awaitDecision(step: Step, id: string, withdrawn?: AbortSignal, expiresInMs?: number) {
  const { attempt, services } = step;
  const { store } = services;
  const { changes } = store;
  const decided = async () => {
    const row = await store.read((draft) => findApproval(draft, step.run, id));
    if (row?.status !== 'pending') return row?.status ?? 'cancelled';
    if (withdrawn?.aborted) await attempt.write((draft, run) => cancelApprovals(draft, run, id));
    else if (row.expiresAt !== null && row.expiresAt <= Date.now()) await attempt.write(expireApprovals);
    return undefined;
  };
  const lookAgain = () => changes.fire(`tree:${step.run.rootId}`);
  withdrawn?.addEventListener('abort', lookAgain);
  const everyMs = expiresInMs && Math.min(expiresInMs, CHECK_EXPIRY_MS);
  return changes
    .until(step.run.rootId, decided, { signal: attempt.signal, everyMs })
    .finally(() => withdrawn?.removeEventListener('abort', lookAgain));
}
