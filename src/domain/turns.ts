import type { ModelMessage } from '../protocol/ai-types.js';
import type { EntryBody } from '../protocol/entries.js';
import { textOf } from '../protocol/messages.js';
import type { InboxModes } from '../protocol/request.js';
import { clip, quote } from '../protocol/text.js';
import type { SentMessage } from '../protocol/ui.js';
import { enforceBudgets, mayRequest } from './budgets.js';
import { closeBatch, handoffIn } from './calls.js';
import type { FinalAnswer } from './changes.js';
import type { Draft } from './draft.js';
import type { InboxVerdicts } from './inbox.js';
import { asksForAnswer, consumeItem, dueItems } from './inbox.js';
import { quoteResource, resourcesOf } from './locks.js';
import type { LoopRules } from './loops.js';
import { checkForLoop } from './loops.js';
import { failOrHold } from './pausing.js';
import { enterPhase } from './phases.js';
import type { Call, InboxRecord } from './records.js';
import type { PauseOn, Run } from './run.js';
import { enforceDeadline, failRun, stopRun } from './stop.js';
import type { TaskMessage } from './tasks.js';
import { forgetTask, taskMessages } from './tasks.js';
import { appendEntries, saveAnswer } from './transcript.js';
import { startTurn } from './turn-events.js';
import { holdIfPaused } from './waits/pause.js';
import { parkForTasks } from './waits/task.js';

/** An event repeats only the start of a long message. The transcript has all of it. */
const EVENT_TEXT_LENGTH = 100_000;

/** What the agents' definitions say about a run's next turn. */
export interface TurnRules {
  maxTurns: number;
  inbox: InboxModes;
  /** The name of the agent's model, unless a function chooses it. */
  model?: string;
  isExternal: boolean;
  guardsOutput: boolean;
  /** Set if the run has input guardrails. */
  verdicts?: InboxVerdicts;
  loopGuard?: LoopRules;
  pauseOn?: PauseOn;
}

/** Something to say to the model: an inbox item, a task's result, or what Reins or a hook adds. */
export type PendingMessage =
  InboxRecord | TaskMessage | { kind: 'input' | 'repair' | 'followUp' | 'notice'; messages: ModelMessage[] };

/** Puts a run's input into the transcript, in its place among what the inbox held, and begins its first turn. */
export function beginFirstTurn(draft: Draft, run: Run, rules: TurnRules, messages: ModelMessage[]): void {
  if (!mayBeginTurn(draft, run, rules)) return;
  const items = dueItems(draft, run, 'start', rules);
  const firstLater = items.findIndex((item) => item.runId === run.id || item.createdAt > run.createdAt);
  const pending: PendingMessage[] = [...items];
  pending.splice(firstLater < 0 ? items.length : firstLater, 0, { kind: 'input', messages });
  beginTurn(draft, run, rules, pending);
  draft.update({ table: 'runContents', tenant: run.tenant, key: { runId: run.id }, fields: { messages: null } });
}

/** Begins a later turn with what the inbox has for it, and then `more`. */
export function beginNextTurn(
  draft: Draft,
  run: Run,
  rules: TurnRules,
  more: PendingMessage[] = [],
  batch: Call[] = [],
): void {
  const mayBegin = mayBeginTurn(draft, run, rules);
  if (run.ending) return;
  if (more.some(({ kind }) => kind === 'repair')) run.state.repairs = (run.state.repairs ?? 0) + 1;
  const results = mayBegin ? taskMessages(draft, run) : [];
  const own = [...more, ...checkForLoop(draft, run, { batch, results }, rules.loopGuard)];
  if (mayBegin) {
    beginTurn(draft, run, rules, [...results, ...dueItems(draft, run, 'boundary', rules), ...own]);
  } else if (own.length > 0 && !run.ending) {
    // These are stored nowhere else, and a hook that has asked for more may not ask twice.
    deliverMessages(draft, run, own);
    if (run.state.turn === 0) run.state.hasAskedForMore = true;
    enterPhase(run, { name: 'answered', goesOn: true });
  }
}

/**
 * The model has answered. Begins a turn if a queued message or a task's result asks for another answer, and parks the run
 * if a task is still open. Returns false if it may complete.
 */
export function goOnIfUnfinished(draft: Draft, run: Run, rules: TurnRules): boolean {
  const results = taskMessages(draft, run);
  const items = dueItems(draft, run, results.length > 0 ? 'boundary' : 'finish', rules);
  if (results.length > 0 || items.some(asksForAnswer)) {
    if (!mayBeginTurn(draft, run, rules)) return true;
    const notices = checkForLoop(draft, run, { batch: [], results }, rules.loopGuard);
    beginTurn(draft, run, rules, [...results, ...items, ...notices]);
  } else if (run.state.tasks) parkForTasks(run);
  else return false;
  return true;
}

/** A run that may not have another turn is failed or parked here, and keeps its inbox. */
export function mayBeginTurn(draft: Draft, run: Run, rules: TurnRules): boolean {
  const { state } = run;
  if (rules.guardsOutput) state.guardsOutput = true;
  state.pauseOn = rules.pauseOn;
  // A process cannot be parked. It is held before its prompt instead.
  const hasProcess = state.phase.name === 'external';
  if (run.ending || (!hasProcess && holdIfPaused(draft, run))) return false;
  const maxTurns = state.maxTurns ?? rules.maxTurns;
  if (state.turn >= maxTurns) {
    const message = `Agent ${quote(run.spec.agent)} has had its ${maxTurns} turns. Raise maxTurns, or start another run on the thread.`;
    failOrHold(draft, run, { code: 'max_turns', message });
  }
  if (rules.isExternal) refuseBlockedResources(draft, run);
  enforceDeadline(draft, run);
  if (!hasProcess) return mayRequest(draft, run);
  enforceBudgets(draft, run);
  return !run.ending;
}

/** Only after `mayBeginTurn`. */
export function beginTurn(draft: Draft, run: Run, rules: TurnRules, pending: PendingMessage[]): void {
  // The loop guard may have failed it since.
  if (run.ending) return;
  deliverForRequest(draft, run, pending);
  if (rules.isExternal) run.state.hadProcess = true;
  enterPhase(run, { name: rules.isExternal ? 'external' : 'requesting' });
  startTurn(draft, run, rules.model);
}

/** A provider refuses a request that ends with an assistant message, or continues it. Such a write waits its turn. */
function deliverForRequest(draft: Draft, run: Run, pending: PendingMessage[]): void {
  const last = pending.findLastIndex(({ messages }) => messages.at(-1)?.role !== 'assistant');
  deliverMessages(draft, run, pending.slice(0, last + 1));
}

/** A turn that was held before its request takes the messages that have come since, as a new turn would. */
export function takeUpAfterPause(draft: Draft, run: Run, rules: TurnRules): void {
  const { phase } = run.state;
  run.state.isBackFromPause = undefined;
  if (phase.name !== 'requesting' || phase.job || !mayRequest(draft, run)) return;
  deliverForRequest(draft, run, [...taskMessages(draft, run), ...dueItems(draft, run, 'boundary', rules)]);
}

/** A sub-agent takes no locks of its own, so they would not keep it from what a lost external agent left behind. */
function refuseBlockedResources(draft: Draft, run: Run): void {
  const root = draft.root(run);
  const blocked = root.state.hasLostAgent && resourcesOf(draft, root).find((resource) => resource.detail);
  if (!blocked) return;
  const message = `Resource ${quoteResource(blocked.name)} is blocked, since an external agent was lost on it. Somebody has to check and unblock it.`;
  failRun(draft, run, { code: 'provider_lost', message });
}

/** Closes a finished batch. Without `next`, a stop condition holds, and the run concludes as after any answer. */
export function endBatch(draft: Draft, run: Run, calls: Call[], next?: TurnRules): void {
  closeBatch(draft, run, calls);
  const handoff = handoffIn(calls);
  if (handoff) {
    draft.emit(run, { type: 'handoff', from: run.agent, to: handoff });
    run.agent = handoff;
  }
  if (next) {
    enterPhase(run, { name: 'answered', goesOn: true });
    beginNextTurn(draft, run, next, [], calls);
  } else {
    run.state.stoppedAfterTurn = run.state.turn;
  }
}

/** The look at the inbox and the ending are one transition: a message is either answered or refused `run_closed`. */
export function completeUnlessAsked(draft: Draft, run: Run, rules: TurnRules, answer: FinalAnswer) {
  if (goOnIfUnfinished(draft, run, rules)) return;
  deliverMessages(draft, run, dueItems(draft, run, 'finish', rules));
  saveAnswer(draft, run, answer);
  stopRun(draft, run, { status: 'completed' });
}

/** An item leaves the inbox as it enters the transcript, and a task its run, so that each is delivered exactly once. */
export function deliverMessages(draft: Draft, run: Run, pending: PendingMessage[]): void {
  const entries = pending.flatMap((each) =>
    each.messages.map(
      ({ ui, ...message }: SentMessage): EntryBody => ({ kind: 'message', message, ui, ...marksOf(each) }),
    ),
  );
  appendEntries(draft, run, entries);
  let depth = (draft.tips.get(run.threadId)?.depth ?? 0) - entries.length;
  const ids =
    entries.length > 0
      ? draft
          .added('entries')
          .slice(-entries.length)
          .map(({ id }) => id)
      : [];
  for (const each of pending) {
    const own = ids.splice(0, each.messages.length);
    if (each.kind === 'input') run.state.inputEntry = own.at(-1);
    if (each.kind === 'input') run.state.input = [depth + 1, depth + each.messages.length];
    depth += each.messages.length;
    const item = 'id' in each ? each : undefined;
    if (item) consumeItem(run, item, 'delivered');
    // The user may well ask for the same thing again.
    if (item) run.state.recentCalls = undefined;
    if (each.kind === 'task') forgetTask(run, each.call);
    const text = clip(textOf(each.messages), EVENT_TEXT_LENGTH);
    draft.emit(run, { type: 'message', kind: each.kind, text, itemId: item?.id, entries: own });
  }
}

function marksOf(pending: PendingMessage) {
  if (pending.kind !== 'task') return pending.kind === 'notice' ? ({ isNotice: true } as const) : {};
  const { id, tool, detail } = pending.call;
  return { task: { id: detail.task ?? '', toolCallId: id, tool }, clipped: detail.isClipped && { 0: id } };
}
