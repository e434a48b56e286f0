import { ApplicationFailure, workflowInfo } from '@temporalio/workflow';
import type { RunKind, RunStatus } from '../protocol/run.js';
import type { Continuation, OpenResult, RawPayload, Seen, View } from '../protocol/wire.js';
import { localActivity } from './activities.js';
import { Driver, isEnding } from './driver.js';
import { present } from './present.js';

type Opened = Exclude<OpenResult, { refused: object }>;

/** What was seen crosses a rollover in the memo, because the first release takes no more fields in a continuation. */
const MEMO_KEY = 'reins';

/** What one execution knows of its run. The store has the rest, so a new execution needs next to nothing from it. */
export class Execution extends Driver {
  view: View;
  readonly signals: Continuation['continued'];

  private constructor(
    readonly opened: Opened,
    payload: RawPayload,
  ) {
    super(opened.settings);
    this.view = opened.view;
    this.signals = signalsBefore(payload);
    present(this, undefined);
  }

  static async open(kind: RunKind, payload: RawPayload): Promise<Execution> {
    const { firstExecutionRunId: execution, continuedFromExecutionRunId, memo } = workflowInfo();
    const seen = continuedFromExecutionRunId ? (memo?.[MEMO_KEY] as Seen | undefined) : undefined;
    const opened = await localActivity('reinsOpen', { kind, payload, execution }, seen);
    if (opened.refused) throw ApplicationFailure.nonRetryable(opened.refused.message, opened.refused.code);
    const run = new Execution(opened, payload);
    for (const claim of seen?.claims ?? []) run.noteClaim(claim);
    return run;
  }

  get status(): RunStatus {
    const { status, tasks } = this.view;
    const open = tasks?.map(({ task, id, tool }) => ({ id: task, toolCallId: id, tool }));
    return { ...this.opened.facts, ...status, questions: status.questions ?? [], tasks: open };
  }

  override get seen(): Seen {
    return { ...super.seen, turn: this.view.status.turn || undefined };
  }

  get nextMemo(): Record<string, unknown> {
    return { ...workflowInfo().memo, [MEMO_KEY]: this.seenWithClaims() };
  }

  get isEnding(): boolean {
    return isEnding(this.view);
  }

  get isHistoryFull(): boolean {
    const { historyLength, continueAsNewSuggested } = workflowInfo();
    return continueAsNewSuggested || historyLength >= this.opened.settings.rolloverEvents;
  }

  see(view: View): void {
    if (view.revision < this.view.revision) return;
    const before = this.status;
    this.view = view;
    present(this, before);
    if (this.isEnding) this.scope.cancel();
  }
}

function signalsBefore(payload: RawPayload): Continuation['continued'] {
  // A first execution, or one that a retry policy started, has a request here instead, which may be anything.
  try {
    const { continued, ...others } = JSON.parse(payload && payload !== 'none' ? payload.json : '') as Continuation;
    const areCounts = Object.values(continued).every((count) => Number.isInteger(count) && count > 0);
    return areCounts && continued.constructor === Object && Object.keys(others).length === 0 ? continued : {};
  } catch {
    return {};
  }
}
