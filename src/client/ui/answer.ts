import { answerInBatch } from '../../domain/calls.js';
import type { Entry } from '../../protocol/entries.js';
import type { ToolOutput } from '../../protocol/events.js';
import type { Question } from '../../protocol/question.js';
import type { Approval } from '../../protocol/run.js';
import { mergeData } from '../../protocol/ui.js';
import type { readCallsOfRuns } from '../../store/calls.js';
import type { ContentPart, Part, UiOptions } from './parts.js';
import {
  fileParts,
  fileUrl,
  isForThePage,
  partsOf,
  taskQuestionId,
  uiApprovalId,
  uiDecision,
  uiOutcome,
  uiSource,
  userParts,
} from './parts.js';

/** What the transcript does not say about an exchange. It is gone for runs that were pruned. */
export type CallRecords = Awaited<ReturnType<typeof readCallsOfRuns>>;
type CallRecord = CallRecords['calls'][number];

interface ShownCall {
  id: string;
  tool: string;
  input: unknown;
  output?: ToolOutput;
  /** Left out where the output is a task's receipt. */
  record?: CallRecord;
}

/** An external agent's calls have no rows of their own. */
const ELSEWHERE: ToolOutput = { type: 'text', value: "The result is in the sub-agent's thread." };

/** Makes the parts of assistant messages from the entries of one exchange, in their order. */
export class AnswerParts {
  readonly #results = new Map<string, ToolOutput[]>();
  readonly #unshownCalls = new Map<string, CallRecord[]>();
  readonly #calls: Map<string, CallRecord>;
  /** These two by the id of their part. */
  readonly #approvals: Map<string, Approval>;
  readonly #questions: Map<string, Question>;
  readonly #shown = new Set<string>();

  /** @param own The ids of the exchange's runs, oldest first. */
  constructor(
    entries: Entry[],
    { approvals, questions, calls }: CallRecords,
    private readonly own: string[],
    private readonly options: UiOptions,
  ) {
    for (const part of entries.flatMap((entry) => (entry.kind === 'message' ? partsOf(entry.message.content) : []))) {
      if (part.type === 'tool-result') addTo(this.#results, part.toolCallId, part.output);
    }
    // A provider may use one id again in a later turn.
    for (const call of own.flatMap((id) => calls.filter(({ runId }) => runId === id))) {
      addTo(this.#unshownCalls, `${call.runId} ${call.detail.transcriptId}`, call);
    }
    this.#calls = new Map(calls.map((call) => [call.id, call]));
    this.#approvals = new Map(approvals.map((approval) => [approval.toolCallId, approval]));
    const idOf = (it: Question) => (this.#calls.get(it.toolCallId)?.detail.task ? taskQuestionId(it) : it.toolCallId);
    this.#questions = new Map(questions.filter(isForThePage).map((question) => [idOf(question), question]));
  }

  /** @param isOpen A run is still at work on the answer. */
  ofAnswer(entries: Entry[], unfiled: Part[], isOpen: boolean): Part[] {
    const parts = entries.flatMap((entry) => [...(entry.data ?? []), ...this.#ofEntry(entry)]);
    return mergeData([...parts, ...unfiled, ...this.#requestsUntil(undefined, isOpen)] as (Part & { id?: string })[]);
  }

  #ofEntry(entry: Entry): Part[] {
    if (entry.kind === 'partial') {
      if (this.own.slice(0, -1).includes(entry.runId)) return [];
      const text: Part[] = entry.text ? [{ type: 'text', text: entry.text, state: 'done' }] : [];
      return [{ type: 'step-start' }, ...text];
    }
    if (entry.kind !== 'message' || entry.task || entry.isNotice) return [];
    const { role, content } = entry.message;
    if (role === 'tool') return this.#requestsUntil(entry.createdAt);
    if (role === 'assistant') return this.ofStep(entry);
    return [{ type: 'steering-message', id: entry.ui?.id ?? entry.id, parts: userParts(content) }];
  }

  /** As in a stream, the calls to the agent's own tools come last. */
  ofStep({ message, origin, runId, sources = [], sourcesAt = [] }: Extract<Entry, { kind: 'message' }>): Part[] {
    const content = partsOf(message.content);
    const sourcesBefore = (place: number) =>
      sources.filter((_, n) => (sourcesAt[n] ?? content.length) === place).map(uiSource);
    const parts: Part[] = [{ type: 'step-start' }];
    const calls: Part[] = [];
    for (const [place, part] of content.entries()) {
      parts.push(...sourcesBefore(place));
      if (part.type !== 'tool-call') parts.push(...plainParts(part));
      else if (origin && !part.providerExecuted) calls.push(this.#ofCall(part, runId));
      else parts.push(this.#ofCall(part));
    }
    return [...parts, ...sourcesBefore(content.length), ...calls];
  }

  #ofCall({ toolCallId, toolName: tool, input }: Extract<ContentPart, { type: 'tool-call' }>, runId?: string): Part {
    const call = this.#unshownCalls.get(`${runId} ${toolCallId}`)?.shift();
    const output = this.#results.get(toolCallId)?.shift() ?? (call && answerInBatch(call)?.output);
    return this.#toolPart({
      id: call?.id ?? toolCallId,
      tool,
      input,
      output,
      record: call?.detail.task ? undefined : call,
    });
  }

  /** The requests of sub-agents and tasks get a step of their own, after the step whose call is waiting for them. */
  #requestsUntil(time: string | undefined, isOpen = false): Part[] {
    const requests = [...this.#approvals, ...this.#questions].sort(([, a], [, b]) =>
      timeOf(a).localeCompare(timeOf(b)),
    );
    const parts: Part[] = [];
    for (const [id, request] of requests) {
      const { toolCallId, tool, input, askedBy, runId } = request;
      // The run's own call is in its step, unless that is on another branch or is an external agent's.
      const isOwn = askedBy === runId && id === toolCallId;
      if (this.#shown.has(id) || (time && timeOf(request) > time) || (isOwn && !isOpen)) continue;
      const call = this.#calls.get(toolCallId);
      const isReceipt = call?.detail.task !== undefined && id === toolCallId;
      const output = call ? (isReceipt ? answerInBatch(call) : call.answer)?.output : isOpen ? undefined : ELSEWHERE;
      parts.push(this.#toolPart({ id, tool, input, output, record: isReceipt ? undefined : call }));
    }
    return parts.length > 0 ? [{ type: 'step-start' }, ...parts] : [];
  }

  #toolPart({ id, tool, input, output, record }: ShownCall): Part {
    this.#shown.add(id);
    const approval = this.#approvals.get(id);
    const question = this.#questions.get(id);
    const call = {
      type: `tool-${tool}`,
      toolCallId: id,
      // A hook or a schema may have changed the model's arguments, and people must see what they approve or answer.
      input: (question ?? approval ?? { input }).input,
      // It keeps a chat client from trying to run the tool itself.
      providerExecuted: true,
    };
    if (question?.status === 'pending') return { ...call, providerExecuted: false, state: 'input-available' } as Part;
    if (approval?.status === 'pending') {
      return { ...call, approval: { id: uiApprovalId(approval) }, state: 'approval-requested' } as Part;
    }
    const progress = this.options.progress === false ? undefined : record?.detail.progress;
    const unfinished =
      progress === undefined
        ? { state: approval ? 'approval-responded' : 'input-available' }
        : { state: 'output-available', output: progress, preliminary: true };
    return {
      ...call,
      ...(approval && { approval: { id: uiApprovalId(approval), ...uiDecision(approval) } }),
      ...(output ? uiOutcome(output, approval, record?.value) : unfinished),
    } as Part;
  }
}

const timeOf = (request: Approval | Question) => ('askedAt' in request ? request.askedAt : request.requestedAt);

function addTo<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

function plainParts(part: ContentPart): Part[] {
  if (part.type === 'text' || part.type === 'reasoning') {
    return part.text ? [{ type: part.type, text: part.text, state: 'done' }] : [];
  }
  if (part.type !== 'reasoning-file') return fileParts(part);
  const { type, data, mediaType } = part;
  return typeof data === 'string' ? [{ type, mediaType, url: fileUrl(data, mediaType) }] : [];
}
