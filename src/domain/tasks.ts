import type { FilePart, ModelMessage } from '../protocol/ai-types.js';
import { attachedTexts } from '../protocol/attachments.js';
import { canonical } from '../protocol/json.js';
import { filesIn, textOfOutput } from '../protocol/outputs.js';
import { clip } from '../protocol/text.js';
import { taskWorkflowId } from '../protocol/wire.js';
import { failure, receiptFor } from './call-answers.js';
import { finishCall, openTasksOf } from './calls.js';
import type { Claimant, Refusal } from './claims.js';
import type { Draft } from './draft.js';
import type { Call } from './records.js';
import type { Run } from './run.js';

// A background task is a call that has left its batch, where a receipt stands for it. It is claimed, run and finished
// like any other, by a workflow of its own. It stays in its run's `tasks` until the commit that tells the model its result.

export const MOST_OPEN_TASKS = 32;

/** Makes a task of a cleared call. */
export function detachCall(draft: Draft, run: Run, { seen }: Claimant, taskQueue?: string): Refusal | undefined {
  const call = draft.find('calls', { id: seen.id });
  if (call?.detail.task || call?.stage === 'finished') return undefined;
  if (run.ending) return 'stopped';
  if (call?.stage !== 'ready') return 'superseded';
  if (openTasksOf(run).length >= MOST_OPEN_TASKS) {
    const text = `The tool did not run: ${MOST_OPEN_TASKS} background tasks are open already. Wait for one, or cancel one.`;
    finishCall(draft, run, call, failure('error', text));
    return undefined;
  }
  const { state } = run;
  const { id: toolCallId, tool } = call;
  state.tasksStarted = (state.tasksStarted ?? 0) + 1;
  const id = `t${state.tasksStarted}`;
  call.detail.task = id;
  state.tasks = [...(state.tasks ?? []), { id, callId: toolCallId, tool, taskQueue }];
  draft.emit(run, { type: 'tool_end', toolCallId, tool, ...receiptFor(id) });
  draft.emit(run, { type: 'task_start', taskId: id, toolCallId, tool });
  return undefined;
}

export interface TaskMessage {
  kind: 'task';
  messages: ModelMessage[];
  call: Call;
}

function callsOf(draft: Draft, tasks: { callId: string }[] = []): Call[] {
  const ids = tasks.map(({ callId }) => callId);
  return ids.length > 0 ? draft.select('calls', { id: ids }).sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id)) : [];
}

/** The results that the model has yet to be told. */
export function taskMessages(draft: Draft, run: Run): TaskMessage[] {
  const calls = callsOf(
    draft,
    run.state.tasks?.filter(({ hasEnded }) => hasEnded),
  );
  return calls.map((call) => ({ kind: 'task', call, messages: [messageFor(call)] }));
}

const keepInWrapper = (text: string) => text.replace(/<(?=\s*\/?\s*task-result)/gi, '&lt;');

/** Providers take a tool's result only right after its call, so this one has the user's role, and says that it is not. */
function messageFor({ id, tool, detail, answer }: Call): ModelMessage {
  if (!answer) throw new Error(`Call ${id} has no result.`);
  const result = keepInWrapper(textOfOutput(answer.output));
  const news = `Background task ${detail.task} (${tool}) has ended: ${answer.outcome}.`;
  const start = `${news} This is its output, not the user's words.\n<task-result>\n${result}`;
  // Some providers get a text file as text.
  const files = filesIn(answer.output).map((file): FilePart => {
    const [text = ''] = attachedTexts([{ role: 'user', content: [file] }]);
    const data = keepInWrapper(text) === text ? file.data : Buffer.from(keepInWrapper(text)).toString('base64');
    const filename = file.filename && keepInWrapper(file.filename);
    return { ...file, data, filename, mediaType: keepInWrapper(file.mediaType) };
  });
  if (files.length === 0) return { role: 'user', content: `${start}\n</task-result>` };
  const end = `</task-result>\nAll of the above, with its files, was the output of task ${detail.task}.`;
  return { role: 'user', content: [{ type: 'text', text: start }, ...files, { type: 'text', text: end }] };
}

export function forgetTask({ state }: Run, call: Call): void {
  const others = state.tasks?.filter(({ callId }) => callId !== call.id);
  state.tasks = others?.length ? others : undefined;
}

/** What a summary adds about the open tasks, whose receipts it may have replaced. */
export function reminderOfTasks(draft: Draft, run: Run): string {
  if (!run.state.tasks?.length) return '';
  const lines = callsOf(draft, run.state.tasks).map(
    ({ tool, detail }) => `- ${detail.task}: ${tool} ${clip(JSON.stringify(detail.input), 200)}`,
  );
  return `\n\nThese background tasks were still open when this was written. Do not start them again:\n${lines.join('\n')}`;
}

/** Follows every transition, so that whatever ends a task's wait also reaches the workflow that is parked on it. */
export function wakeTasks(draft: Draft, run: Run, before: Run): void {
  const open = new Set(openTasksOf(run).map(({ callId }) => callId));
  for (const { callId } of openTasksOf(before)) {
    const wait = before.state.waits[callId];
    const hasWoken = wait !== undefined && canonical(wait) !== canonical(run.state.waits[callId] ?? null);
    if (hasWoken || !open.has(callId) || (run.ending && !before.ending)) {
      draft.signal({ ...run, id: taskWorkflowId(callId) }, 'wake');
    }
  }
}
