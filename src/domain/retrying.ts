import type { Entry } from '../protocol/entries.js';
import { ReinsError } from '../protocol/errors.js';
import type { RetryRequest } from '../protocol/request.js';
import { quote } from '../protocol/text.js';
import { admitRun } from './admission.js';
import { handoffIn } from './calls.js';
import type { Draft } from './draft.js';
import { derivedId } from './ids.js';
import { carryMemos } from './memos.js';
import { enterPhase } from './phases.js';
import type { Run } from './run.js';
import { failRun } from './stop.js';
import { hasMovedOn, movedOnError, tipOf } from './transcript.js';
import { beginNextTurn, type TurnRules } from './turns.js';

const EXTERNAL = "an external agent's process cannot go on from where another one stopped";

/** A run has one retry at most, so any number of tries at it find the same. */
export const retryIdOf = ({ tenant, id }: Pick<Run, 'tenant' | 'id'>) => derivedId('run', 'retry of', tenant, id);

const refusal = (id: string, why: string) =>
  new ReinsError('retry_refused', `Run ${quote(id)} cannot be retried: ${why}.`);

function obstacleIn({ kind, parentId, rootId, ending, closedAt, state }: Run): string | undefined {
  if (parentId) return `it is a sub-agent's. Retry its root, ${quote(rootId)}`;
  if (kind !== 'agent') return `it is a ${kind}. Start another`;
  if (closedAt === null) return ending ? 'it is still cleaning up. Wait for its result' : 'it has not ended';
  if (ending?.status === 'completed') return 'it has completed';
  if (state.erased) return 'its thread was deleted';
  if (state.wasRolledBack)
    return 'the store has lost some of what it did, which a retry might repeat. Check, and start a new run';
  return state.hadProcess ? `${EXTERNAL}. Start a new run` : undefined;
}

/** Finds the retry of a closed run, or records one. Throws `retry_refused`, `thread_busy` and `resource_closed`. */
export function admitRetry(draft: Draft, old: Run, { deadline, budget, maxTurns }: RetryRequest): Run {
  const id = retryIdOf(old);
  const earlier = draft.find('runs', { id });
  if (earlier) return earlier;
  const obstacle = obstacleIn(old);
  if (obstacle) throw refusal(old.id, obstacle);
  if (hasMovedOn(draft, old)) throw movedOnError(old.id, old.threadId);

  const { tenant, threadId: thread, taskQueue, spec, state } = old;
  const { agent, context, labels, locks, whenClosed, priority } = spec;
  const oldBudget = state.budget ?? spec.budget;
  const startAt = spec.startAt && spec.startAt > draft.now ? new Date(spec.startAt).toISOString() : undefined;
  const terms = { startAt, deadline, budget: budget ? { ...budget, key: budget.key ?? oldBudget?.key } : oldBudget };
  const request = { agent, context, labels, locks, whenClosed, priority, whenBusy: 'reject', ...terms } as const;
  const input = draft.snapshot.fact('input', old.id);
  // A run without a turn of its own has stopped where the one before it did.
  const isAnswered = state.turn === 0 ? spec.retry?.isAnswered : state.stoppedAfterTurn === state.turn || undefined;
  const returners = [...((state.turn === 0 && spec.retry?.returners) || []), old.id];
  const retry = { of: old.id, tip: tipOf(draft, old)?.id ?? null, isAnswered, returners };
  const messages = input.length > 0 ? input : undefined;
  const run = admitRun(draft, old.mutex, {
    id,
    kind: 'agent',
    tenant,
    thread,
    taskQueue,
    request,
    messages,
    extra: { retry },
  });

  // A stop closes a batch without acting on its handoff, though the transcript says that it was made.
  run.agent = handoffIn(draft.select('calls', { runId: old.id, turn: state.turn })) ?? old.agent;
  const { input: inputDepths, inputEntry, foundTools, tasksStarted } = state;
  Object.assign(run.state, {
    input: inputDepths,
    inputEntry,
    foundTools,
    tasksStarted,
    maxTurns: maxTurns ?? state.maxTurns,
  });
  carryMemos(draft, old, run);
  return run;
}

/** The id of the answer that a retried run had got as far as, if nothing has been said to the model since. */
export function finalAnswerIn(context: Entry[], { spec }: Run): string | undefined {
  const said = context.filter((entry) => entry.kind === 'message');
  const isAfterLastBatch = spec.retry?.isAnswered && said.at(-1)?.message.role === 'tool';
  const last = said.at(isAfterLastBatch ? -2 : -1);
  return last?.origin && !last.origin.paused ? last.id : undefined;
}

/**
 * Begins a retry whose input is in the transcript already.
 *
 * @param answer The entry of an answer that has only to be concluded. Without one, the model is asked.
 */
export function pickUpTranscript(draft: Draft, run: Run, rules: TurnRules, answer: string | undefined): void {
  if (rules.isExternal) {
    failRun(draft, run, refusal(run.spec.retry?.of ?? '', EXTERNAL));
  } else if (answer === undefined) {
    beginNextTurn(draft, run, rules);
  } else {
    if (rules.guardsOutput) run.state.guardsOutput = true;
    run.state.lastAnswer = answer;
    enterPhase(run, { name: 'answered' });
  }
}
