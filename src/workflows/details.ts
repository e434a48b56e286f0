import { consoleLink } from '../protocol/links.js';
import { code } from '../protocol/markdown.js';
import type { Question } from '../protocol/question.js';
import type { Approval, RunPause, RunStatus } from '../protocol/run.js';
import { DEFAULT_TENANT } from '../protocol/tenant.js';
import { shellWord } from '../protocol/text.js';
import { describeCost } from '../protocol/usage.js';
import { APPROVALS_SHOWN, LONGEST_ARGUMENTS, type View } from '../protocol/wire.js';

/** The run's current details, as Markdown. Whatever a model or a user wrote goes through `code`. */
export function detailsOf(
  status: RunStatus,
  { hidesApprovals, undelivered = [] }: Partial<View> = {},
  consoleUrl?: string,
): string {
  const { usage, approvals, questions, tasks, retry, pause, waitingFor, error, lastRefusedSignal: refused } = status;
  const cost = describeCost(usage);
  return [
    `**${status.status.replace('_', ' ')}**: agent ${code(status.agent)}, turn ${status.turn}, thread ${code(status.thread, 60)}`,
    `${usage.inputTokens} tokens in, ${usage.outputTokens} out${cost ? `, ${cost}` : ''}`,
    whereToRead(status, consoleUrl),
    error && `**Error** ${code(error.code)}: ${code(error.message)}`,
    pause && describePause(pause),
    waitingFor?.length && `Waiting for ${waitingFor.slice(0, 5).map((name) => code(name, 60))}`,
    retry && `Retry ${retry.attempt} at ${retry.at}: ${code(retry.message)}`,
    ...approvals.slice(0, APPROVALS_SHOWN).map(describeApproval),
    approvals.length > APPROVALS_SHOWN && 'More approvals are pending. `reins show` lists them all.',
    ...questions.slice(0, APPROVALS_SHOWN).map(describeQuestion),
    questions.length > APPROVALS_SHOWN && 'More questions are pending. `reins show` lists them all.',
    hidesApprovals &&
      'This turn has had too many approvals and questions to follow them here. `reins show` lists the pending ones.',
    tasks &&
      `In the background: ${tasks
        .slice(0, APPROVALS_SHOWN)
        .map(({ id, tool }) => `${id} ${code(tool, 64)}`)
        .join(', ')}${tasks.length > APPROVALS_SHOWN ? ` and ${tasks.length - APPROVALS_SHOWN} more` : ''}`,
    undelivered.length > 0 &&
      `**${status.closedAt || status.status === 'stopping' ? 'Never delivered' : 'Queued for the model'}**: ${undelivered.map((text) => code(text)).join(', ')}`,
    refused && `**Refused signal** ${code(refused.signal)} at ${refused.at}: ${code(refused.message, 300)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function whereToRead({ id, tenant }: RunStatus, consoleUrl: string | undefined): string {
  if (consoleUrl) return `[Open in the console](${consoleLink(consoleUrl, { runId: id })})`;
  const words = [
    'reins',
    'show',
    ...(tenant === DEFAULT_TENANT ? [] : [`--tenant=${tenant}`]),
    ...(id.startsWith('-') ? ['--'] : []),
    id,
  ];
  return `To read it: ${code(words.map(shellWord).join(' '), 2000)}`;
}

function describePause({ at, by, reason, error }: RunPause): string {
  const why = error ? ` for ${code(error.code)}: ${code(error.message)}` : reason ? `: ${code(reason)}` : '';
  return `**Paused** at ${at}${by ? ` by ${code(by, 60)}` : ''}${why}. Send the signal \`resume\` to go on.`;
}

function describeApproval(approval: Approval): string {
  const { id } = approval;
  return `**Approval ${id}**: ${describeCall(approval)}. Send the signal \`approve\` or \`deny\` with \`"${id}"\`.${expiryOf(approval)}${contextOf(approval)}`;
}

function describeQuestion(question: Question): string {
  const { id } = question;
  return `**Question ${id}**: ${describeCall(question)}. Send the signal \`answer\` with \`{"id": "${id}", "value": …}\`.${expiryOf(question)}${contextOf(question)}`;
}

function contextOf({ note, request, said }: Approval | Question): string {
  const lines = Object.entries({ Note: note, 'The request': request, 'The model said': said });
  return lines.map(([name, text]) => (text ? `\n- ${name}: ${code(text, 300)}` : '')).join('');
}

function describeCall({ tool, input }: Approval | Question): string {
  if (input === null) return code(tool);
  return `${code(tool)} with ${code(typeof input === 'string' ? input : JSON.stringify(input), LONGEST_ARGUMENTS)}`;
}

const expiryOf = ({ expiresAt }: Approval | Question) => (expiresAt ? ` It expires at ${expiresAt}.` : '');
