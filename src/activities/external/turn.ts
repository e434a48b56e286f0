import type { CallAnswer } from '../../domain/call-answers.js';
import { denied, failure } from '../../domain/call-answers.js';
import type { Transition } from '../../domain/draft.js';
import type { ReportedEvent } from '../../domain/external.js';
import { recordExternalAnswer, recordProcessEnd, recordReported } from '../../domain/external.js';
import { randomId } from '../../domain/ids.js';
import type { Run } from '../../domain/run.js';
import { emitDeltas } from '../../domain/turn-events.js';
import type { ToolResultPart } from '../../protocol/ai-types.js';
import type { EntryBody } from '../../protocol/entries.js';
import type { ExternalUpdate } from '../../protocol/external.js';
import { type Json, toJson } from '../../protocol/json.js';
import { tooLarge } from '../../protocol/limits.js';
import type { AssistantPart, TextDelta } from '../../protocol/model.js';
import type { FinishReason } from '../../protocol/run.js';
import { wellFormed } from '../../protocol/text.js';
import { describe, Interrupted } from '../runtime/attempt.js';
import type { Step } from '../step/step.js';
import { clipOutput, plainOutput } from '../tool/output.js';

interface Reported {
  id: string;
  tool: string;
  /** What the agent said before the call. */
  text: string;
  input: Json;
  answer?: CallAnswer;
  isDenied?: true;
}

/** Records what an external agent reports while it answers one prompt: as events at once, as transcript at the end. */
export class ExternalTurn {
  readonly #calls = new Map<string, Reported>();
  readonly #due: Transition[] = [];
  readonly #overflow = new AbortController();
  #bytes = 0;
  #text = '';
  /** The last of what is due, if that is a delta, which more text of its kind can join. */
  #dueDelta?: TextDelta;
  #queue: Promise<unknown> = Promise.resolve();
  #isOver = false;

  constructor(private readonly step: Step) {}

  get isOver(): boolean {
    return this.#isOver;
  }

  /** Fires, with `too_large`, when the answer's text, reasoning, arguments and results pass the limit. */
  get overflow(): AbortSignal {
    return this.#overflow.signal;
  }

  /** Reins's id for a call of the agent's, or a new one for a call that it has not reported. */
  toolCallIdOf(id = ''): string {
    return this.#calls.get(id)?.id ?? randomId('call');
  }

  noteDenial(id = ''): void {
    const call = this.#calls.get(id);
    if (call) call.isDenied = true;
  }

  add(update: ExternalUpdate): void {
    if (this.#isOver) return;
    if (update.kind === 'tool_start') this.#startCall(update);
    else if (update.kind === 'tool_end') this.#endCall(update);
    else if (this.#fits(update.text)) {
      if (update.kind === 'text') this.#text += update.text;
      this.#emitDelta({ ...update });
    }
  }

  #emitDelta(delta: TextDelta): void {
    if (this.#dueDelta?.kind === delta.kind) {
      this.#dueDelta.text += delta.text;
      return;
    }
    this.#later((draft, run) => emitDeltas(draft, run, [delta]));
    this.#dueDelta = delta;
  }

  #fits(more: string): boolean {
    const { contentBytes } = this.step.services.settings.limits;
    this.#bytes += Buffer.byteLength(more);
    if (this.#bytes <= contentBytes) return true;
    this.#overflow.abort(tooLarge("The agent's answer", `${contentBytes} bytes (limits.contentBytes)`));
    return false;
  }

  #startCall({ id, tool: title, input }: Extract<ExternalUpdate, { kind: 'tool_start' }>): void {
    if (this.#calls.has(id)) return;
    const tool = title.replace(/[^\w-]+/g, '_').slice(0, 64) || 'tool';
    const call = { id: randomId('call'), tool, text: this.#text, input: this.#json(input) };
    // The call is recorded all the same, since the agent may be making it.
    if (!this.#fits(JSON.stringify(call.input))) call.input = {};
    this.#calls.set(id, call);
    this.#text = '';
    this.#emit({ type: 'tool_start', toolCallId: call.id, tool, input: call.input });
  }

  #endCall({ id, isError, output }: Extract<ExternalUpdate, { kind: 'tool_end' }>): void {
    const call = this.#calls.get(id);
    if (!call || call.answer) return;
    const value = this.#json(output);
    const text = (typeof value === 'string' ? value : JSON.stringify(value)) || 'The tool failed.';
    const failed = call.isDenied ? denied(undefined) : failure('error', text);
    const answer: CallAnswer = isError ? failed : { outcome: 'ok', output: plainOutput(value) };
    call.answer = { ...answer, output: clipOutput(answer.output, this.step.services.settings.limits.modelResultBytes) };
    this.#fits(JSON.stringify(call.answer.output));
    this.#emit({ type: 'tool_end', toolCallId: call.id, tool: call.tool, ...call.answer });
  }

  #json(value: Json): Json {
    try {
      return toJson(value, 'The value', this.step.services.settings.limits);
    } catch (error) {
      return describe(error);
    }
  }

  #emit(event: ReportedEvent): void {
    this.#later((draft, run) => recordReported(draft, run, event));
  }

  #later(transition: Transition): void {
    this.#dueDelta = undefined;
    if (this.#due.push(transition) > 1) return;
    const { attempt } = this.step;
    this.inOrder(() => {}).catch((error: unknown) => {
      if (!(error instanceof Interrupted))
        attempt.log.error(`An agent's report could not be stored: ${describe(error)}`);
      attempt.interrupt(error instanceof Interrupted ? error.why : 'superseded');
    });
  }

  /** Writes after all that has been reported so far. */
  inOrder<T>(transition: Transition<T>, evenIfStopped?: Transition): Promise<T> {
    const written = this.#queue.then(() => {
      const due = this.#due.splice(0);
      this.#dueDelta = undefined;
      return this.step.write(transition, (draft, run) => {
        for (const earlier of due) earlier(draft, run);
        evenIfStopped?.(draft, run);
      });
    });
    this.#queue = written.catch(() => {});
    return written;
  }

  complete(stopReason: string | undefined): Promise<void> {
    this.#isOver = true;
    const { step } = this;
    const text = wellFormed(this.#text);
    const entries = [...this.#callEntries(step.run), answerEntry(step.run, text || '(no text)')];
    const answer = { entries, text, finishReason: FINISH_REASONS.get(stopReason) ?? 'other' };
    return this.inOrder((draft, run) => recordExternalAnswer(draft, run, step.turnRules(), answer));
  }

  /** The process has ended. Keeps what it was seen to do, and unless it was lost, says that it ended in order. */
  async abandon(isLost: boolean): Promise<void> {
    this.#isOver = true;
    // Not only with an ending: a cancel request can get here before its marker is in the store.
    const record: Transition = (draft, run) => recordProcessEnd(draft, run, this.#callEntries(run), isLost);
    await this.inOrder(() => {}, record).catch((error: unknown) => {
      if (!(error instanceof Interrupted)) throw error;
    });
  }

  #callEntries(run: Run): EntryBody[] {
    return [...this.#calls.values()].flatMap(({ id: toolCallId, tool: toolName, text, input, answer }) => {
      const isObject = typeof input === 'object' && input !== null && !Array.isArray(input);
      const parts: AssistantPart[] = text.trim() ? [{ type: 'text', text: wellFormed(text) }] : [];
      parts.push({ type: 'tool-call', toolCallId, toolName, input: isObject ? input : { input } });
      const { output } = answer ?? failure('unknown', 'The agent reported no result. Its outcome is unknown.');
      const result: ToolResultPart = { type: 'tool-result', toolCallId, toolName, output };
      return [answerEntry(run, parts), { kind: 'message', message: { role: 'tool', content: [result] } }];
    });
  }
}

const FINISH_REASONS = new Map<string | undefined, FinishReason>([
  ['end_turn', 'stop'],
  ['max_tokens', 'length'],
  ['refusal', 'content-filter'],
]);

function answerEntry({ agent }: Run, content: string | AssistantPart[]): EntryBody {
  return { kind: 'message', message: { role: 'assistant', content }, origin: { agent, tokens: 0, prompt: '' } };
}
