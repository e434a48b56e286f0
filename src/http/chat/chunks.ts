import { fileUrl, isForThePage, taskQuestionId, type UserPart, uiSource } from '../../client/ui/parts.js';
import type { UIMessageChunk } from '../../protocol/ai-types.js';
import type { AnswerPart, RunEvent } from '../../protocol/events.js';
import type { Json } from '../../protocol/json.js';
import type { Question } from '../../protocol/question.js';
import { ToolParts } from './tool-parts.js';

/** An event, with what the page is to have of it beyond its fields. */
export type ChatEvent = RunEvent & { raw?: Json; steer?: { id?: string; parts: UserPart[] } };

const OF_TASKS = new Set<RunEvent['type']>(['tool_data', 'question_asked', 'question_closed', 'task_end']);

/** Turns the events of a run, its descendants and its retries into the parts of one assistant message. */
export class ChunkWriter {
  readonly tools = new ToolParts();
  readonly #parents = new Map<string, string | undefined>();
  /** The calls that have become background tasks, each with the part of its question. */
  readonly #tasks = new Map<string, string | undefined>();
  #runId = '';
  #text?: { kind: 'text' | 'reasoning'; id: string };
  #step?: 'turn' | 'requests' | 'empty';
  #steps = 0;
  #hasAnswered = false;
  /** Set if the last turn had no whole answer: the data that came during it, which outlasts its step. */
  #cutShort?: UIMessageChunk[];
  /** Set while the run's own model is answering. What background work does meanwhile waits, since a step may be reset. */
  #held?: ChatEvent[];
  finishReason: 'stop' | 'length' = 'stop';

  constructor(private readonly options: { progress?: boolean }) {}

  get hasBegun(): boolean {
    return this.#steps > 0;
  }

  /** Whether anybody is asked for a decision or a result, and if so whether every unfinished call is waiting for one. */
  get waiting(): 'no' | 'partly' | 'wholly' {
    const { calls } = this.tools;
    const pending = calls.flatMap(
      ({ approval, question }) => [approval, question].find((it) => it?.status === 'pending') ?? [],
    );
    const isCollecting = calls.some(({ question }) => question && question.status !== 'pending');
    const isOwn = pending.some(({ askedBy, toolCallId }) => askedBy === this.#runId && !this.#tasks.has(toolCallId));
    if (pending.length === 0 || isCollecting || (this.#held && !isOwn)) return 'no';
    const subAgents = new Set(
      pending.flatMap(({ askedBy }) => (askedBy === this.#runId ? [] : this.#childOver(askedBy))),
    );
    return pending.length + subAgents.size >= calls.length ? 'wholly' : 'partly';
  }

  #childOver(id: string): string {
    const parent = this.#parents.get(id);
    return parent === undefined || parent === this.#runId ? id : this.#childOver(parent);
  }

  write(event: ChatEvent): UIMessageChunk[] {
    if (event.type === 'run_start') return this.#begin(event);
    if (this.#held && (event.runId !== this.#runId || OF_TASKS.has(event.type))) {
      if (!event.type.endsWith('_delta')) this.#held.push(event);
      return [];
    }
    return this.#ofAnyRun(event) ?? (event.runId === this.#runId ? this.#ofOwnRun(event) : []);
  }

  /** A retry asks again for the answer that was cut short, in the same step. */
  #begin({ runId, parentId }: Extract<RunEvent, { type: 'run_start' }>): UIMessageChunk[] {
    this.#parents.set(runId, parentId);
    if (this.#runId && parentId) return [];
    this.#runId = runId;
    const data = this.#cutShort;
    if (!data) return [];
    this.#cutShort = undefined;
    // A later reset of the step must not take the data with it.
    this.#step = data.length > 0 ? 'turn' : 'empty';
    return [{ type: 'reset-step' }, ...data];
  }

  /** Of a sub-agent, only its data and the calls that ask a person are shown. */
  #ofAnyRun(event: ChatEvent): UIMessageChunk[] | undefined {
    switch (event.type) {
      case 'approval_requested': {
        const { approval } = event;
        const place = this.#placeFor(approval.toolCallId, approval.askedBy === this.#runId);
        return [...place, ...this.tools.request(approval, this.#steps)];
      }
      case 'approval_closed':
        return this.tools.decision(event.approval);
      case 'question_asked':
        return isForThePage(event.question) ? this.#ask(event.question) : [];
      case 'question_closed':
        if (isForThePage(event.question)) this.tools.note(this.#partOf(event.question), { question: event.question });
        return [];
      case 'task_start':
        this.#tasks.set(event.toolCallId, undefined);
        return [];
      case 'task_end':
        return this.tools.end(this.#tasks.get(event.toolCallId) ?? '', event.output, event.raw);
      case 'tool_progress':
        return this.options.progress === false ? [] : this.tools.progress(event.toolCallId, event.progress);
      case 'tool_data':
        if (!event.part.transient) this.#cutShort?.push(event.part);
        return [event.part];
      case 'tool_end':
        return this.tools.end(event.toolCallId, event.output, event.raw);
      default:
        return undefined;
    }
  }

  #ofOwnRun(event: ChatEvent): UIMessageChunk[] {
    switch (event.type) {
      case 'turn_start':
        this.#held = [];
        return this.#startStep('turn');
      case 'text_delta':
        return this.#delta('text', event);
      case 'reasoning_delta':
        return this.#delta('reasoning', event);
      case 'part_delta':
        return this.#part(event.part);
      case 'reset':
        this.#text = undefined;
        this.tools.forget(this.#steps);
        return [{ type: 'reset-step' }];
      case 'turn_end': {
        const held = this.#held ?? [];
        this.#held = undefined;
        this.finishReason = event.finishReason === 'length' ? 'length' : 'stop';
        this.#cutShort = ['aborted', 'error', 'content-filter'].includes(event.finishReason ?? '') ? [] : undefined;
        this.#hasAnswered ||= !this.#cutShort;
        return [...this.#endText(), ...held.flatMap((it) => this.write(it))];
      }
      case 'tool_start':
        return [...this.#endText(), ...this.tools.start(event, this.#steps)];
      case 'message': {
        // What comes before the first answer is the user's message, which the page has.
        if (event.kind === 'task' || event.kind === 'notice' || !(this.#hasAnswered || this.#text)) return [];
        // After a reload it has its entry's id. The first release's events name no entry.
        const entry = event.entries?.[0] ?? `${event.cursor}`;
        const { id = entry, parts = [{ type: 'text', text: event.text } as const] } = event.steer ?? {};
        return [...this.#endText(), { type: 'steering-message', id, parts }];
      }
      case 'paused':
      case 'resumed':
        return [
          { type: 'message-metadata', messageMetadata: { status: event.type === 'paused' ? 'paused' : 'running' } },
        ];
      case 'run_end':
        return this.tools.endAll();
      default:
        return [];
    }
  }

  #part(part: AnswerPart): UIMessageChunk[] {
    // A text can go on after a part, unless its next delta says otherwise.
    const ended = this.#text?.kind === 'reasoning' && part.type !== 'source' ? this.#endText() : [];
    return [...ended, ...this.#chunksOf(part)];
  }

  #chunksOf(part: AnswerPart): UIMessageChunk[] {
    switch (part.type) {
      case 'source':
        return [uiSource(part.source)];
      case 'file':
      case 'reasoning-file':
        return [{ type: part.type, mediaType: part.mediaType, url: fileUrl(part.data, part.mediaType) }];
      case 'provider-call':
        return this.tools.start(part, this.#steps, { isProviders: true });
      case 'provider-result':
        return this.tools.end(part.toolCallId, {
          type: part.isError ? 'error-json' : 'json',
          value: part.result ?? null,
        });
    }
  }

  #partOf(question: Question): string {
    return this.#tasks.has(question.toolCallId) ? taskQuestionId(question) : question.toolCallId;
  }

  #ask(question: Question): UIMessageChunk[] {
    const toolCallId = this.#partOf(question);
    if (toolCallId !== question.toolCallId) this.#tasks.set(question.toolCallId, toolCallId);
    const place = this.#placeFor(toolCallId, false);
    return [...place, ...this.tools.start({ ...question, toolCallId }, this.#steps, { question })];
  }

  /** The AI SDK sends decisions once the last step has no unfinished call, and a sub-agent is one. */
  #placeFor(id: string, isOwn: boolean): UIMessageChunk[] {
    return this.tools.has(id) || isOwn || this.#step === 'requests' ? this.#endText() : this.#startStep('requests');
  }

  #startStep(step: 'turn' | 'requests'): UIMessageChunk[] {
    const chunks: UIMessageChunk[] = this.#step === 'empty' ? [] : [...this.endStep(), { type: 'start-step' }];
    this.#step = step;
    this.#steps++;
    return chunks;
  }

  endStep(): UIMessageChunk[] {
    return this.#step ? [...this.#endText(), { type: 'finish-step' }] : [];
  }

  #delta(
    kind: 'text' | 'reasoning',
    { cursor, text, isNewPart }: RunEvent & { text: string; isNewPart?: true },
  ): UIMessageChunk[] {
    if (this.#text?.kind === kind && !isNewPart) return [{ type: `${kind}-delta`, id: this.#text.id, delta: text }];
    const ended = this.#endText();
    const id = `${this.#steps}-${cursor}`;
    this.#text = { kind, id };
    return [...ended, { type: `${kind}-start`, id }, { type: `${kind}-delta`, id, delta: text }];
  }

  #endText(): UIMessageChunk[] {
    const text = this.#text;
    this.#text = undefined;
    return text ? [{ type: `${text.kind}-end`, id: text.id }] : [];
  }
}
