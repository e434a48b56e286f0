import { isoTime } from '../protocol/duration.js';
import type { Json } from '../protocol/json.js';
import type { Approval, ApprovalStatus } from '../protocol/run.js';
import { denied } from './call-answers.js';
import { finishCall, moveCall } from './calls.js';
import type { Draft } from './draft.js';
import type { ApprovalRecord } from './records.js';
import type { Run } from './run.js';
import { park, wake } from './waits/parking.js';

export interface ApprovalRequest {
  callId: string;
  tool: string;
  input: Json;
  note?: string;
  expiresInMs?: number;
  /** The agents whose hooks are due. */
  notify: { requested?: string; closed?: string };
}

export const approvalId = ({ number }: ApprovalRecord) => `a${number}`;

export function toApproval(record: ApprovalRecord): Approval {
  const { input, note, by, reason, editedInput } = record.detail;
  return {
    id: approvalId(record),
    runId: record.rootId,
    askedBy: record.runId,
    agent: record.agent,
    tool: record.tool,
    toolCallId: record.callId,
    input,
    note,
    status: record.status,
    requestedAt: new Date(record.createdAt).toISOString(),
    expiresAt: isoTime(record.expiresAt),
    closedAt: isoTime(record.closedAt),
    by,
    reason,
    editedInput,
    remember: record.remember ? true : undefined,
  };
}

/** The pending requests of a run and its descendants. */
export function pendingApprovals(draft: Draft, run: Run): ApprovalRecord[] {
  if (run.state.approvals === 0) return [];
  const pending = draft.select('approvals', { rootId: run.rootId, status: 'pending' }, { by: 'number' });
  return pending.filter(({ detail }) => detail.lineage.includes(run.id));
}

export function findApproval(draft: Draft, run: Run, id: string): ApprovalRecord | undefined {
  const number = Number(/^a([1-9]\d{0,8})$/.exec(id)?.[1] ?? 0);
  const record = draft.find('approvals', { rootId: run.rootId, number });
  return record?.detail.lineage.includes(run.id) ? record : undefined;
}

export function isRemembered(draft: Draft, { rootId, agent }: Run, tool: string): boolean {
  // The store cannot look for a tool's name, which may be encrypted.
  return draft.select('approvals', { rootId, remember: 1, agent }).some((approval) => approval.tool === tool);
}

export function requestApproval(draft: Draft, run: Run, request: ApprovalRequest): Approval {
  const { callId, tool, input, note, expiresInMs, notify } = request;
  const { state: root } = draft.root(run);
  root.approvalsAsked = (root.approvalsAsked ?? 0) + 1;
  const lineage = draft.lineage(run).map(({ id }) => id);
  const record: ApprovalRecord = {
    tenant: run.tenant,
    rootId: run.rootId,
    number: root.approvalsAsked,
    runId: run.id,
    callId,
    agent: run.agent,
    tool,
    status: 'pending',
    detail: { input, note, lineage, notify: notify.closed },
    remember: 0,
    createdAt: draft.now,
    expiresAt: expiresInMs === undefined ? null : draft.now + expiresInMs,
    closedAt: null,
  };
  draft.records('approvals').add(record);
  park(run, callId, { kind: 'approval', until: record.expiresAt ?? undefined });
  countPending(draft, run, 1);
  const approval = toApproval(record);
  draft.emit(run, { type: 'approval_requested', approval });
  if (notify.requested)
    draft.notify(run, { agent: notify.requested, hook: 'onApprovalRequested', approval: approval.id });
  return approval;
}

/** Every ancestor shows the request, so each has to look again. */
function countPending(draft: Draft, run: Run, change: 1 | -1): void {
  for (const each of draft.lineage(run)) {
    each.state.approvals += change;
    if (each.ending) continue;
    if (each !== run || run.state.phase.name === 'external') wakeBusyRun(draft, each);
    else draft.signal(each, 'wake');
  }
}

/**
 * A workflow cannot continue as new while its child or its external agent works, and each wake-up adds five events to its
 * history. These wake-ups only keep the Temporal UI current, so after this many they stop until its next step.
 */
const MOST_BUSY_WAKES = 200;

const busyWakesOf = ({ state, epoch }: Run) => (state.busyWakes?.epoch === epoch ? state.busyWakes.count : 0);

export const hearsOfAllApprovals = (run: Run) => busyWakesOf(run) < MOST_BUSY_WAKES;

function wakeBusyRun(draft: Draft, run: Run): void {
  if (!hearsOfAllApprovals(run)) return;
  run.state.busyWakes = { epoch: run.epoch, count: busyWakesOf(run) + 1 };
  draft.signal(run, 'wake');
}

type Closing = Pick<ApprovalRecord['detail'], 'editedInput' | 'reason' | 'by' | 'signal'> & { remember?: boolean };

/** Closes a pending request, and lets its call run or answers it. */
export function closeApproval(
  draft: Draft,
  record: ApprovalRecord,
  status: Exclude<ApprovalStatus, 'pending'>,
  { remember, ...more }: Closing = {},
): void {
  // An external agent's request has no call of ours.
  const call = status === 'cancelled' ? undefined : draft.find('calls', { id: record.callId });
  // An expiry may be noticed long after it happened.
  const closedAt = status === 'expired' ? record.expiresAt : draft.now;
  Object.assign(record, { status, closedAt, remember: remember ? 1 : 0, detail: { ...record.detail, ...more } });
  const run = draft.run(record.runId);
  const approval = toApproval(record);
  countPending(draft, run, -1);
  wake(run, record.callId);
  draft.emit(run, { type: 'approval_closed', approval });
  const agent = record.detail.notify;
  if (agent) draft.notify(run, { agent, hook: 'onApprovalClosed', approval: approval.id });

  if (call && status === 'approved') {
    if (more.editedInput !== undefined) Object.assign(call.detail, { input: more.editedInput, edited: true });
    moveCall(call, 'ready');
  } else if (call) {
    finishCall(draft, run, call, denied(status === 'expired' ? 'Nobody approved it in time.' : more.reason));
  }
}

/** Asks for all that these requests touch at once. One by one, the store would need a round of loading for each run. */
export function closeApprovals(draft: Draft, records: ApprovalRecord[], close: (record: ApprovalRecord) => void): void {
  draft.select('runs', { id: [...new Set(records.flatMap(({ detail }) => detail.lineage))] });
  for (const record of records) close(record);
}

const isOverdue = (draft: Draft, { expiresAt }: ApprovalRecord) => expiresAt !== null && expiresAt <= draft.now;

/** Closes the requests whose time is up. */
export function expireApprovals(draft: Draft, run: Run): void {
  const overdue = pendingApprovals(draft, run).filter((record) => isOverdue(draft, record));
  closeApprovals(draft, overdue, (record) => closeApproval(draft, record, 'expired'));
}

/** Cancels the run's pending requests, or only the one with this id. */
export function cancelApprovals(draft: Draft, run: Run, id?: string): void {
  const pending = pendingApprovals(draft, run).filter((record) => id === undefined || id === approvalId(record));
  closeApprovals(draft, pending, (record) =>
    closeApproval(draft, record, isOverdue(draft, record) ? 'expired' : 'cancelled'),
  );
}
