import { code } from '../protocol/markdown.js';
import type { Approval, RunStatus } from '../protocol/run.js';
import { describeCost } from '../protocol/usage.js';

/** The UI passes the details to a frame in its URL, so they have to be short. */
const APPROVALS_SHOWN = 5;

/** The run's current details, as Markdown. Whatever a model or a user wrote goes through `code`. */
export function detailsOf(status: RunStatus, hidesApprovals = false): string {
  const { usage, approvals, retry, waitingFor, error, lastRefusedSignal: refused } = status;
  const cost = describeCost(usage);
  return [
    `**${status.status.replace('_', ' ')}**: agent ${code(status.agent)}, turn ${status.turn}, thread ${code(status.thread, 60)}`,
    `${usage.inputTokens} tokens in, ${usage.outputTokens} out${cost ? `, ${cost}` : ''}`,
    error && `**Error** ${code(error.code)}: ${code(error.message)}`,
    waitingFor?.length && `Waiting for ${waitingFor.slice(0, 5).map((name) => code(name, 60))}`,
    retry && `Retry ${retry.attempt} at ${retry.at}: ${code(retry.message)}`,
    ...approvals.slice(0, APPROVALS_SHOWN).map(describeApproval),
    approvals.length > APPROVALS_SHOWN && 'More approvals are pending. `reins show` lists them all.',
    hidesApprovals && 'This turn has had too many approvals to follow them here. `reins show` lists the pending ones.',
    refused && `**Refused signal** ${code(refused.signal)} at ${refused.at}: ${code(refused.message, 300)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function describeApproval({ id, tool, input, expiresAt }: Approval): string {
  const shown = input === null ? '' : ` with ${code(typeof input === 'string' ? input : JSON.stringify(input), 300)}`;
  const expiry = expiresAt ? ` It expires at ${expiresAt}.` : '';
  return `**Approval ${id}**: ${code(tool)}${shown}. Send the signal \`approve\` or \`deny\` with \`"${id}"\`.${expiry}`;
}
