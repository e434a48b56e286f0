import type { Selectable } from 'kysely';
import { ReinsError } from '../protocol/errors.js';
import type { Json } from '../protocol/json.js';
import type { Decision } from '../protocol/request.js';
import type { Approval, ApprovalStatus } from '../protocol/run.js';
import { listOf, quote } from '../protocol/text.js';
import { findCall, finishCall, saveCall } from './calls.js';
import { endWait, type Run } from './run-state.js';
import type { ApprovalDetail, Tables } from './tables.js';
import type { Db, Tx } from './tx.js';

export type ApprovalRow = Selectable<Tables['approvals']>;

export interface ApprovalRequest {
  callId: string;
  tool: string;
  input: Json;
  note?: string;
  expiresInMs?: number;
  /** The agents whose hooks are due. */
  notify: { requested?: string; closed?: string };
}

export const isoTime = (ms: number | null) => (ms === null ? undefined : new Date(ms).toISOString());

export function toApproval(row: ApprovalRow): Approval {
  const { input, note, by, reason, editedInput } = row.detail;
  return {
    id: `a${row.number}`,
    runId: row.rootId,
    askedBy: row.runId,
    agent: row.agent,
    tool: row.tool,
    toolCallId: row.callId,
    input,
    note,
    status: row.status,
    requestedAt: new Date(row.createdAt).toISOString(),
    expiresAt: isoTime(row.expiresAt),
    closedAt: isoTime(row.closedAt),
    by,
    reason,
    editedInput,
    remember: row.remember ? true : undefined,
  };
}

const inTree = (db: Db, run: Run) => db.selectFrom('approvals').selectAll().where('rootId', '=', run.rootId);

/** The pending requests of a run and its descendants. */
export async function pendingApprovals(db: Db, run: Run): Promise<ApprovalRow[]> {
  if (run.state.approvals === 0) return [];
  const rows = await inTree(db, run).where('status', '=', 'pending').orderBy('number').execute();
  return rows.filter((row) => row.detail.lineage.includes(run.id));
}

export async function findApproval(db: Db, run: Run, id: string): Promise<ApprovalRow | undefined> {
  const number = Number(/^a([1-9]\d{0,8})$/.exec(id)?.[1] ?? 0);
  const row = await inTree(db, run).where('number', '=', number).executeTakeFirst();
  return row?.detail.lineage.includes(run.id) ? row : undefined;
}

export async function isRemembered(db: Db, run: Run, tool: string): Promise<boolean> {
  const query = inTree(db, run).where('remember', '=', 1).where('agent', '=', run.agent).where('tool', '=', tool);
  return (await query.limit(1).executeTakeFirst()) !== undefined;
}

export async function requestApproval(tx: Tx, run: Run, request: ApprovalRequest): Promise<Approval> {
  const { state: root } = tx.root(run);
  root.approvalsAsked = (root.approvalsAsked ?? 0) + 1;
  const row: ApprovalRow = {
    tenant: run.tenant,
    rootId: run.rootId,
    number: root.approvalsAsked,
    runId: run.id,
    callId: request.callId,
    agent: run.agent,
    tool: request.tool,
    status: 'pending',
    detail: {
      input: request.input,
      note: request.note,
      lineage: tx.lineage(run).map(({ id }) => id),
      notify: request.notify.closed,
    },
    remember: 0,
    createdAt: tx.now,
    expiresAt: request.expiresInMs === undefined ? null : tx.now + request.expiresInMs,
    closedAt: null,
  };
  await tx.db
    .insertInto('approvals')
    .values({ ...row, detail: JSON.stringify(row.detail) })
    .execute();
  run.state.waits[row.callId] = { until: row.expiresAt ?? undefined };
  const approval = toApproval(row);
  count(tx, run, 1);
  tx.emit(run, { type: 'approval_requested', approval });
  const agent = request.notify.requested;
  if (agent) tx.notify(run, { agent, hook: 'onApprovalRequested', approval: approval.id });
  return approval;
}

/** Every ancestor shows the request, so each has to look again. */
function count(tx: Tx, run: Run, change: 1 | -1): void {
  for (const each of tx.lineage(run)) {
    each.state.approvals += change;
    if (!each.ending) tx.signal(each, 'wake');
  }
}

type Closing = Partial<ApprovalDetail> & { remember?: boolean };

async function close(tx: Tx, pending: ApprovalRow, status: ApprovalStatus, closing: Closing = {}): Promise<Approval> {
  const { remember, ...more } = closing;
  // An expiry may be noticed long after it happened.
  const closedAt = status === 'expired' ? pending.expiresAt : tx.now;
  const change = { status, closedAt, remember: remember ? 1 : 0 } as const;
  const row: ApprovalRow = { ...pending, ...change, detail: { ...pending.detail, ...more } };
  await tx.db
    .updateTable('approvals')
    .set({ ...change, detail: JSON.stringify(row.detail) })
    .where('rootId', '=', row.rootId)
    .where('number', '=', row.number)
    .execute();
  const run = await tx.run(row.runId);
  const approval = toApproval(row);
  count(tx, run, -1);
  endWait(run, row.callId);
  tx.emit(run, { type: 'approval_closed', approval });
  if (row.detail.notify) tx.notify(run, { agent: row.detail.notify, hook: 'onApprovalClosed', approval: approval.id });

  // An external agent's request has no call of ours.
  const call = status === 'cancelled' ? undefined : await findCall(tx.db, row.callId);
  if (call && status === 'approved') {
    if (more.editedInput !== undefined) Object.assign(call.detail, { input: more.editedInput, edited: true });
    await saveCall(tx, call, 'ready');
  } else if (call) {
    const why = status === 'expired' ? 'Nobody approved it in time.' : more.reason;
    await finishCall(tx, run, call, denied(why));
  }
  return approval;
}

export function denied(reason: string | undefined) {
  const output = {
    type: 'execution-denied',
    reason: `The call was denied and did not run. ${reason ?? ''}`.trim(),
  } as const;
  return { outcome: 'denied', output } as const;
}

const isOverdue = (tx: Tx, { expiresAt }: ApprovalRow) => expiresAt !== null && expiresAt <= tx.now;

/** Closes the requests whose time is up. */
export async function expireApprovals(tx: Tx, run: Run): Promise<void> {
  for (const row of await pendingApprovals(tx.db, run)) {
    if (isOverdue(tx, row)) await close(tx, row, 'expired');
  }
}

/** Cancels the run's pending requests, or only the one with this id. */
export async function cancelApprovals(tx: Tx, run: Run, id?: string): Promise<void> {
  for (const row of await pendingApprovals(tx.db, run)) {
    if (id !== undefined && id !== `a${row.number}`) continue;
    await close(tx, row, isOverdue(tx, row) ? 'expired' : 'cancelled');
  }
}

/**
 * Closes a request. A refusal is returned and not thrown, because an expiry that the attempt brings to light has to
 * be committed.
 */
export async function decide(
  tx: Tx,
  run: Run,
  verdict: 'approved' | 'denied',
  { id, input, reason, remember, by }: Decision,
  signal?: string,
): Promise<Approval | ReinsError> {
  await expireApprovals(tx, tx.root(run));
  const row = await findApproval(tx.db, run, id);
  if (!row) {
    const pending = listOf((await pendingApprovals(tx.db, run)).map(({ number }) => `a${number}`));
    return new ReinsError(
      'approval_not_found',
      `Run ${quote(run.id)} has no approval ${quote(id)}. Pending: ${pending}.`,
    );
  }
  if (row.status !== 'pending') {
    if (signal !== undefined && row.detail.signal === signal) return toApproval(row);
    const who = row.detail.by ? ` by ${quote(row.detail.by)}` : '';
    return new ReinsError(
      'approval_closed',
      `Approval ${id} was closed as ${row.status}${who} at ${isoTime(row.closedAt)}.`,
    );
  }
  if (verdict === 'denied' && (input !== undefined || remember)) {
    return new ReinsError('invalid_input', 'A denial takes neither "input" nor "remember".');
  }
  if (input !== undefined && !(await findCall(tx.db, row.callId))) {
    return new ReinsError(
      'invalid_input',
      "An external agent's request cannot be edited. Approve or deny it as it is.",
    );
  }
  const approval = await close(tx, row, verdict, { editedInput: input as Json, reason, remember, by, signal });
  if (remember) {
    for (const other of await pendingApprovals(tx.db, tx.root(run))) {
      if (other.agent !== row.agent || other.tool !== row.tool) continue;
      await close(tx, other, 'approved', { by, reason: `Covered by ${id}.` });
    }
  }
  return approval;
}
