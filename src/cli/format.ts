import type { ToolOutput } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { Pause, PauseScope } from '../protocol/pause.js';
import type { Question } from '../protocol/question.js';
import type { Approval } from '../protocol/run.js';
import { clip } from '../protocol/text.js';
import { describeCost, type Usage } from '../protocol/usage.js';
import { safeJson, safeLine } from './escape.js';

const PREVIEW_LENGTH = 100;

export const count = (n: number, noun: string, plural = `${noun}s`) =>
  `${n.toLocaleString('en-US')} ${n === 1 ? noun : plural}`;

/** The start of a text or a value, on one line. */
export function preview(value: unknown, length = PREVIEW_LENGTH): string {
  const text = typeof value === 'string' ? value.replace(/[ \t\r\n]+/g, ' ').trim() : safeJson(value);
  return safeLine(clip(text, length));
}

export function previewOutput(output: ToolOutput): string {
  return preview(output.type === 'execution-denied' ? (output.reason ?? '') : output.value);
}

export function describeUsage(usage: Usage): string {
  return [count(usage.requests, 'request'), count(usage.totalTokens, 'token'), describeCost(usage) ?? []]
    .flat()
    .join(', ');
}

export function ago(time: string): string {
  const seconds = Math.max(0, (Date.now() - Date.parse(time)) / 1000);
  const units = [
    ['d', 86_400],
    ['h', 3600],
    ['m', 60],
  ] as const;
  const [unit, size] = units.find(([, each]) => seconds >= each) ?? ['s', 1];
  return `${Math.floor(seconds / size)}${unit} ago`;
}

export const indent = (text: string) => text.replace(/^(?=.)/gm, '  ');

export const byAndWhy = ({ by, reason }: { by?: string; reason?: string }) =>
  `${by ? ` by ${by}` : ''}${reason ? `: ${reason}` : ''}`;

/** A request with the whole of the arguments that approving it would run. */
export function describeRequest({ id, agent, tool, input, note, expiresAt }: Approval): string {
  const why = note ? `\n${indent(safeLine(`Note: ${note}`))}` : '';
  const expiry = expiresAt ? ` (expires ${expiresAt})` : '';
  return `${safeLine(`Approval ${id}: ${agent} asks to run ${tool}${expiry}`)}${why}\n${indent(safeJson(input, 2))}`;
}

export function choicesOf({ schema }: Pick<Question, 'schema'>): Json[] {
  return Array.isArray(schema?.enum) ? schema.enum : [];
}

/** A question with all that it takes to answer it. One that has only words and choices is shown as those. */
export function describeQuestion(question: Question): string {
  const { id, agent, tool, input, schema, expiresAt } = question;
  const { question: words, choices, ...others } = Object(input);
  const isPlain = typeof words === 'string' && Object.keys(others).length === 0;
  const numbered = choicesOf(question).map(
    (it, index) => `${index + 1}. ${typeof it === 'string' ? safeLine(it) : safeJson(it)}`,
  );
  const shape =
    schema && schema.type !== 'string' && numbered.length === 0 ? [`Answer in JSON that fits ${safeJson(schema)}`] : [];
  const lines = question.note
    ? [safeJson(input, 2), safeLine(question.note)]
    : [...(isPlain ? words.split(/\r?\n/).map(safeLine) : [safeJson(input, 2)]), ...numbered, ...shape];
  const expiry = expiresAt ? ` (expires ${expiresAt})` : '';
  return `${safeLine(`Question ${id}: ${agent} asks with ${tool}${expiry}`)}\n${indent(lines.join('\n'))}`;
}

export function describeAnswer({ id, tool, status, by, value, error }: Question): string {
  return safeLine(
    `${id} (${tool}) ${status}${byAndWhy({ by, reason: error ?? (value === undefined ? undefined : preview(value)) })}`,
  );
}

export function describeDecision(approval: Approval): string {
  const { id, tool, status, editedInput, remember } = approval;
  const edited = editedInput === undefined ? '' : ` with the arguments ${safeJson(editedInput)}`;
  return safeLine(
    `${id} (${tool}) ${status}${remember ? ' for the rest of the run' : ''}${edited}${byAndWhy(approval)}`,
  );
}

export function describeScope({ agent, tool }: PauseScope): string {
  return [tool && `tool ${tool}`, agent && `agent ${agent}`].filter(Boolean).join(' of ') || 'everything';
}

export const describePause = (pause: Pause) =>
  safeLine(`${describeScope(pause)}, ${pause.id}, paused ${ago(pause.pausedAt)}${byAndWhy(pause)}`);
