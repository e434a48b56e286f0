import { isoTime } from '../protocol/duration.js';
import { ReinsError } from '../protocol/errors.js';
import type { Json } from '../protocol/json.js';
import { compileJsonSchema, describeIssues } from '../protocol/json-schema.js';
import type { Decision } from '../protocol/request.js';
import type { Approval } from '../protocol/run.js';
import { listOf, quote } from '../protocol/text.js';
import type { ApprovalRequest } from './approvals.js';
import {
  approvalId,
  closeApproval,
  expireApprovals,
  findApproval,
  pendingApprovals,
  rememberedApproval,
  requestApproval,
  toApproval,
} from './approvals.js';
import { closeEach } from './asking.js';
import type { CallAnswer } from './call-answers.js';
import { batchOf, finishCall, moveCall } from './calls.js';
import type { Draft } from './draft.js';
import type { ApprovalRecord, Call, CallDetail } from './records.js';
import type { Run } from './run.js';

/**
 * A person approves or denies a request. A refusal is returned and not thrown, because an expiry that the attempt
 * brings to light has to be committed.
 */
export function decideApproval(
  draft: Draft,
  run: Run,
  verdict: 'approved' | 'denied',
  { id, input, reason, remember, by }: Decision,
  signal?: string,
): Approval | ReinsError {
  const root = draft.root(run);
  expireApprovals(draft, root);
  const record = findApproval(draft, run, id);
  if (!record) {
    const pending = listOf(pendingApprovals(draft, run).map(approvalId));
    return new ReinsError(
      'approval_not_found',
      `Run ${quote(run.id)} has no approval ${quote(id)}. Pending: ${pending}.`,
    );
  }
  if (record.status !== 'pending') {
    if (signal !== undefined && record.detail.signal === signal) return toApproval(record);
    const who = record.detail.by ? ` by ${quote(record.detail.by)}` : '';
    const when = isoTime(record.closedAt);
    return new ReinsError('approval_closed', `Approval ${id} was closed as ${record.status}${who} at ${when}.`);
  }
  if (verdict === 'denied' && (input !== undefined || remember)) {
    return new ReinsError('invalid_input', 'A denial takes neither "input" nor "remember".');
  }
  if (input !== undefined && !draft.find('calls', { id: record.callId })) {
    return new ReinsError(
      'invalid_input',
      "An external agent's request cannot be edited. Approve or deny it as it is.",
    );
  }
  closeApproval(draft, record, verdict, { editedInput: input as Json, reason, remember, by, signal });
  const covered = (remember ? pendingApprovals(draft, root) : []).filter(
    ({ agent, tool }) => agent === record.agent && tool === record.tool,
  );
  closeEach(draft, covered, (other) => closeApproval(draft, other, 'approved', { by, reason: `Covered by ${id}.` }));
  return toApproval(record);
}

/** What is wrong with edited arguments, as far as JSON Schema can say. Nothing if the request has no schema to ask. */
export function checkEdit({ detail: { schema } }: ApprovalRecord, input: unknown): { problem?: string } | undefined {
  const issues = schema && compileJsonSchema(schema)(input);
  return issues && (issues.length > 0 ? { problem: describeIssues(issues) } : {});
}

/** What the agent's code said about a proposed call, and the call's details as its hooks left them. */
export type Verdict = { detail: CallDetail } & (
  | { answer: CallAnswer }
  | { answer?: undefined; approval?: Pick<ApprovalRequest, 'note' | 'schema' | 'expiresInMs' | 'notify'> }
);

/** Lets each proposed call run, puts it before a person, or answers it without running it. Returns the batch. */
export function recordVerdicts(draft: Draft, run: Run, verdicts: Map<string, Verdict>): Call[] {
  const calls = batchOf(draft, run);
  for (const call of calls) {
    const verdict = verdicts.get(call.id);
    if (!verdict || call.stage !== 'proposed') continue;
    call.detail = verdict.detail;
    const covering = !verdict.answer && verdict.approval ? rememberedApproval(draft, run, call.tool) : undefined;
    if (covering) call.detail = { ...call.detail, coveredBy: covering.callId };
    if (verdict.answer) {
      finishCall(draft, run, call, verdict.answer);
    } else if (verdict.approval && !covering) {
      moveCall(call, 'gated');
      requestApproval(draft, run, { callId: call.id, tool: call.tool, input: call.detail.input, ...verdict.approval });
    } else {
      moveCall(call, 'ready');
    }
  }
  return calls;
}
