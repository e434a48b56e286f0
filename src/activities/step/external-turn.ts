import type { ToolResultPart } from '../../protocol/ai-types.js';
import type { EntryBody } from '../../protocol/entries.js';
import type { EventBody } from '../../protocol/events.js';
import type { ExternalUpdate } from '../../protocol/external.js';
import { type Json, toJson } from '../../protocol/json.js';
import type { AssistantPart } from '../../protocol/model.js';
import { wellFormed } from '../../protocol/text.js';
import { cancelApprovals, denied } from '../../store/approvals.js';
import { type CallAnswer, failure } from '../../store/calls.js';
import { appendEntries } from '../../store/entries.js';
import { randomId } from '../../store/ids.js';
import type { Run } from '../../store/run-state.js';
import { emitDeltas, endTurn } from '../../store/turns.js';
import type { Tx, Write } from '../../store/tx.js';
import { describe, Interrupted } from '../attempt.js';
import { clipOutput, plainOutput } from '../tool/output.js';
import type { Step } from './step.js';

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
  readonly #due: Write[] = [];
  #text = '';
  #queue: Promise<unknown> = Promise.resolve();
  #isOver = false;

  constructor(private readonly step: Step) {}

  get isOver(): boolean {
    return this.#isOver;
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
    else {
      if (update.kind === 'text') this.#text += update.text;
      this.#later(async (tx, run) => emitDeltas(tx, run, [update]));
    }
  }

  #startCall({ id, tool: title, input }: Extract<ExternalUpdate, { kind: 'tool_start' }>): void {
    if (this.#calls.has(id)) return;
    const tool = title.replace(/[^\w-]+/g, '_').slice(0, 64) || 'tool';
    const call = { id: randomId('call'), tool, text: this.#text, input: this.#json(input) };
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
    this.#emit({ type: 'tool_end', toolCallId: call.id, tool: call.tool, ...call.answer });
  }

  #json(value: Json): Json {
    try {
      return toJson(value, 'The value', this.step.services.settings.limits);
    } catch (error) {
      return describe(error);
    }
  }

  #emit(event: EventBody): void {
    this.#later(async (tx, run) => {
      const { openTurn } = run.state;
      // If the worker is lost, settling ends the calls that are still open.
      if (openTurn && event.type === 'tool_start')
        openTurn.reported = { ...openTurn.reported, [event.toolCallId]: event.tool };
      if (event.type === 'tool_end') delete openTurn?.reported?.[event.toolCallId];
      tx.emit(run, event);
    });
  }

  #later(write: Write): void {
    if (this.#due.push(write) > 1) return;
    this.inOrder(async () => {}).catch((error: unknown) =>
      this.step.attempt.interrupt(error instanceof Interrupted ? error.why : 'superseded'),
    );
  }

  /** Writes after all that has been reported so far. */
  inOrder(work: Write, evenIfStopped?: Write): Promise<void> {
    const written = this.#queue.then(() => {
      const due = this.#due.splice(0);
      return this.step.write(work, async (tx, run) => {
        for (const write of due) await write(tx, run);
        await evenIfStopped?.(tx, run);
      });
    });
    this.#queue = written.catch(() => {});
    return written;
  }

  complete(next: (tx: Tx, run: Run, text: string) => Promise<void>): Promise<void> {
    this.#isOver = true;
    const text = wellFormed(this.#text);
    return this.inOrder(async (tx, run) => {
      run.state.lastAnswer = await appendEntries(tx, run, [
        ...this.#callEntries(run),
        answerEntry(run, text || '(no text)'),
      ]);
      // Nobody would see what the agent did with a permission for a prompt that it has answered.
      await cancelApprovals(tx, run);
      endTurn(tx, run);
      await next(tx, run, text);
    });
  }

  /** The process has ended. Keeps what it was seen to do, and unless it was lost, says that it ended in order. */
  async abandon(isLost: boolean): Promise<void> {
    this.#isOver = true;
    const record: Write = async (tx, run) => {
      if (run.state.openTurn) await appendEntries(tx, run, this.#callEntries(run));
      // Not only with an ending: a cancel request can get here before its marker is in the store.
      run.state.phase = isLost ? { name: 'external', isGone: true } : { name: 'answered' };
    };
    await this.inOrder(async () => {}, record).catch((error: unknown) => {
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

function answerEntry({ agent }: Run, content: string | AssistantPart[]): EntryBody {
  return { kind: 'message', message: { role: 'assistant', content }, origin: { agent, tokens: 0, prompt: '' } };
}
