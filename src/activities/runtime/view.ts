import { fixedModelsOf, ifFixed } from '../../agent/models.js';
import { hearsOfAllAsking } from '../../domain/asking.js';
import { openTasksOf } from '../../domain/calls.js';
import { deriveRunFields } from '../../domain/decide.js';
import type { Draft } from '../../domain/draft.js';
import { undeliveredItems } from '../../domain/inbox.js';
import type { InboxRecord } from '../../domain/records.js';
import type { Run } from '../../domain/run.js';
import { describeRun, infoOf } from '../../domain/status.js';
import { parkedOf } from '../../domain/waits/parking.js';
import { code } from '../../protocol/markdown.js';
import { textOf } from '../../protocol/messages.js';
import { previewOf, roomForNames } from '../../protocol/preview.js';
import type { Question } from '../../protocol/question.js';
import type { Approval, RunError, RunResult } from '../../protocol/run.js';
import { clip } from '../../protocol/text.js';
import {
  APPROVALS_SHOWN,
  type CallResult,
  LONGEST_ARGUMENTS,
  type RunFacts,
  type RunSummary,
  type View,
} from '../../protocol/wire.js';
import { modelName } from '../../providers/model/model-table.js';
import { type Redactor, redactor, redactStart } from '../../providers/redact.js';
import type { Services } from './services.js';

// Everything that this file returns enters Temporal's history, so it is bounded, and with `previews: false` it holds
// no text of the conversation: only ids, names, labels and counters.

const PREVIEW_LENGTH = 300;
const SUMMARY_LENGTH = 2000;
const CONTEXT_LENGTH = 200;
const MESSAGE_LENGTH = 100;
const APPROVALS_IN_VIEW = 10;
const WITHHELD = 'Previews are off. The store has the message.';

export function factsOf(run: Run): RunFacts {
  const { id, kind, thread, tenant, parentId, labels, createdAt } = infoOf(run);
  return { id, kind, thread, tenant, parentId, labels, createdAt };
}

/** The view with the draft's changes so far, so a transition makes it last. */
export function viewOf(services: Services, draft: Draft, run: Run): View {
  const { previews, withholds } = services.settings;
  deriveRunFields(draft);
  const { id, kind, thread, tenant, parentId, labels, createdAt, tasks, ...status } = describeRun(draft, run);
  const { retry, error, pause, lastRefusedSignal: refused } = status;
  const undelivered = undeliveredItems(draft, run);
  const clean = redactor();
  const hidesApprovals = !hearsOfAllAsking(run) || undefined;
  const isFollowed = ({ askedBy }: Approval | Question) =>
    !hidesApprovals || (askedBy === run.id && run.state.phase.name !== 'external');
  const [approvals, questions] = [status.approvals.filter(isFollowed), status.questions.filter(isFollowed)];
  if (status.status === 'awaiting_approval' && approvals.length === 0) status.status = 'running';
  if (status.status === 'awaiting_answer' && questions.length === 0) status.status = 'running';
  return {
    revision: draft.root(run).revision,
    status: {
      ...status,
      approvals: previewsOf(approvals, services, clean),
      questions: questions.length > 0 ? previewsOf(questions.map(withoutSchema), services, clean) : undefined,
      retry: retry && { ...retry, message: previews ? clip(retry.message, PREVIEW_LENGTH) : WITHHELD },
      error: errorOf(error, previews),
      pause: pause && {
        ...pause,
        reason: pause.reason && (previews ? clip(pause.reason, PREVIEW_LENGTH) : WITHHELD),
        error: errorOf(pause.error, previews),
        by: withholds.payloads ? undefined : pause.by,
      },
      // It can quote a call's arguments.
      lastRefusedSignal: refused && withholds.payloads ? { ...refused, message: WITHHELD } : refused,
    },
    label: labelOf(services, run),
    waits: parkedOf(run),
    tasks:
      tasks && openTasksOf(run).map(({ id: task, callId, tool, taskQueue }) => ({ id: callId, tool, taskQueue, task })),
    hidesApprovals,
    undelivered:
      undelivered.length > 0 ? undelivered.map((item) => previewOfItem(services, run, item, clean)) : undefined,
  };
}

const withoutSchema = ({ schema, ...question }: Question) => question;

function previewOfItem(
  { settings, agents }: Services,
  run: Run,
  { status, messages }: InboxRecord,
  clean: Redactor,
): string {
  if (status === 'withdrawn' && messages.length > 0) return 'An input guardrail refused this message.';
  if (!settings.previews) return WITHHELD;
  const isGuarded = [run.agent, run.spec.agent].some((name) => agents.find(name)?.guardrails?.input?.length);
  if (isGuarded) return 'A message that the input guardrails have not judged.';
  return redactStart(textOf(messages), MESSAGE_LENGTH, clean);
}

/** Tells the workflow that a call has its result, or what it waits for. */
export function callResultOf(services: Services, draft: Draft, run: Run, id: string): CallResult {
  const isFinished = draft.find('calls', { id })?.stage === 'finished';
  return { next: isFinished ? 'finished' : 'wait', view: viewOf(services, draft, run) };
}

function withoutText<Asked extends Approval | Question>(whole: Asked, { settings, agents }: Services): Asked {
  const { note, request, said, ...asked } = whole;
  // An external agent words the name itself.
  const isOwnName = agents.find(asked.agent)?.tools.has(asked.tool);
  const isPlain = settings.withholds.payloads ? isOwnName : /^[\w-]+$/.test(asked.tool);
  // Reins words a question's note, and a team's code an approval's.
  const ownNote = 'askedAt' in whole ? note : undefined;
  return { ...asked, note: ownNote, input: null, tool: isPlain ? asked.tool : 'a tool' } as Asked;
}

/** Only the first has the request, and none repeats the model's words from the one before it. */
function previewsOf<Asked extends Approval | Question>(all: Asked[], services: Services, clean: Redactor): Asked[] {
  const inView = all.slice(0, APPROVALS_IN_VIEW);
  if (!services.settings.previews) return inView.map((asked) => withoutText(asked, services));
  // All share the room for more names, so that ten calls with many arguments take little more history than one.
  let spare = LONGEST_ARGUMENTS - PREVIEW_LENGTH;
  const needs = all.slice(0, APPROVALS_SHOWN).map(({ input }) => Math.max(roomForNames(input) - PREVIEW_LENGTH, 0));
  return inView.map(({ note, request, said, ...asked }, place) => {
    const before = all[place - 1];
    const shown = (text: string | undefined, length: number) =>
      text && place < APPROVALS_SHOWN ? redactStart(text, length, clean) : undefined;
    // The names of the later ones come before this one's longer values.
    const later = needs.slice(place + 1).reduce((sum, need) => sum + need, 0);
    const room = Math.max(spare - later, Math.min(needs[place] ?? 0, spare));
    const preview = JSON.stringify(previewOf(asked.input, { length: PREVIEW_LENGTH, most: PREVIEW_LENGTH + room }));
    spare -= Math.max(preview.length - PREVIEW_LENGTH, 0);
    return {
      ...asked,
      // Clipped arguments are text, so that no program takes them for the real ones and sends them back as an edit.
      input: preview === JSON.stringify(asked.input) ? asked.input : preview,
      note: shown(note, PREVIEW_LENGTH),
      request: before ? undefined : shown(request, CONTEXT_LENGTH),
      said: said === before?.said ? undefined : shown(said, CONTEXT_LENGTH),
    } as Asked;
  });
}

function errorOf(error: RunError | undefined, previews: boolean): RunError | undefined {
  return error && { code: error.code, message: previews ? clip(error.message, SUMMARY_LENGTH) : WITHHELD };
}

function labelOf({ agents }: Services, { agent: name, kind, state }: Run): string {
  const agent = agents.find(name);
  if (agent?.driver) return `External agent ${code(name)}`;
  const isSummary = kind !== 'agent' || state.phase.name === 'summarising';
  const place = state.attempt?.model ?? 0;
  const isByOwn = isSummary && place === 0 && agent?.compaction?.model;
  const model = isByOwn ? ifFixed(agent.compaction?.model) : agent && fixedModelsOf(agent)[place];
  const named = model ? modelName(model) : !isByOwn && (state.openTurn?.model ?? state.model);
  return `${isSummary ? 'Summary by' : 'Model'} ${named ? code(named, 100) : `of agent ${code(name, 60)}`}`;
}

export function summaryOf({ settings }: Services, result: RunResult, { undelivered }: View): RunSummary {
  const { id, status, text, output, error, reason, usage } = result;
  // The workflow fails with this message, and no payload codec sees a failure's.
  const summary = {
    id,
    status,
    text: '',
    error: errorOf(error, settings.previews && !settings.withholds.failures),
    neverDelivered: undelivered,
    usage,
  };
  if (!settings.previews) return summary;
  return {
    ...summary,
    text: clip(text, SUMMARY_LENGTH),
    output: output !== undefined && JSON.stringify(output).length <= SUMMARY_LENGTH ? output : undefined,
    reason: reason && clip(reason, PREVIEW_LENGTH),
  };
}
