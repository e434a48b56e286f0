import { isoTime } from '../protocol/duration.js';

import type { Approval, ApprovalStatus } from '../protocol/run.js';
import type { Asking } from './asking.js';
import { askerOf, beginAsking, closeEach, countPending, findAsked, isOverdue, pendingIn } from './asking.js';
import { denied } from './call-answers.js';
import { finishCall, moveCall } from './calls.js';
import type { Draft } from './draft.js';
import type { ApprovalRecord } from './records.js';
import type { Run } from './run.js';
import { park, wake } from './waits/parking.js';

export type ApprovalRequest = Asking & { note?: string; schema?: object };

export const approvalId = ({ number }: ApprovalRecord) => `a${number}`;

export function toApproval(record: ApprovalRecord): Approval {
  const { note, by, reason, editedInput } = record.detail;
  return {
    id: approvalId(record),
    ...askerOf(record),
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
export const pendingApprovals = (draft: Draft, run: Run) => pendingIn(draft, run, 'approvals');

export const findApproval = (draft: Draft, run: Run, id: string) => findAsked(draft, run, 'approvals', id);

export function rememberedApproval(draft: Draft, { rootId, agent }: Run, tool: string): ApprovalRecord | undefined {
  // The store cannot look for a tool's name, which may be encrypted.
  return draft.select('approvals', { rootId, remember: 1, agent }).find((approval) => approval.tool === tool);
}

export function requestApproval(draft: Draft, run: Run, request: ApprovalRequest): Approval {
  const { callId, note, schema, notify } = request;
  const asked = beginAsking(draft, run, 'approvals', request);
  const record: ApprovalRecord = { ...asked, detail: { ...asked.detail, note, schema }, remember: 0 };
  draft.records('approvals').add(record);
  park(run, callId, { kind: 'approval', until: record.expiresAt ?? undefined });

  const approval = toApproval(record);
  draft.emit(run, { type: 'approval_requested', approval });
  if (notify.requested)
    draft.notify(run, { agent: notify.requested, hook: 'onApprovalRequested', approval: approval.id });
  return approval;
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
  countPending(draft, run, 'approvals', -1);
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

/** Closes the requests whose time is up. */
export function expireApprovals(draft: Draft, run: Run): void {
  const overdue = pendingApprovals(draft, run).filter((record) => isOverdue(draft, record));
  closeEach(draft, overdue, (record) => closeApproval(draft, record, 'expired'));
}

/** Cancels the run's pending requests, or only the one with this id. */
export function cancelApprovals(draft: Draft, run: Run, id?: string): void {
  const pending = pendingApprovals(draft, run).filter((record) => id === undefined || id === approvalId(record));
  closeEach(draft, pending, (record) =>
    closeApproval(draft, record, isOverdue(draft, record) ? 'expired' : 'cancelled'),
  );
}
