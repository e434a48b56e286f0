import type { UIMessageChunk } from 'ai';
import { uiApprovalId, uiDecision, uiOutcome, uiSource } from '../../client/ui-messages.js';
import type { RunEvent, ToolOutput } from '../../protocol/events.js';
import { canonical } from '../../protocol/json.js';
import type { Approval, RunError } from '../../protocol/run.js';

const NO_RESULT: ToolOutput = { type: 'error-text', value: 'No result was reported.' };
const SUPERSEDED: ToolOutput = {
  type: 'error-text',
  value: 'The arguments were changed. The call is shown again below.',
};

/** Turns the events of a run and its descendants into the chunks of one assistant message. */
export class ChunkWriter {
  /** The tool parts that have no result yet, with the approval that each has asked for. */
  readonly #calls = new Map<string, Approval | undefined>();
  readonly #inputs = new Map<string, unknown>();
  readonly #parents = new Map<string, string | undefined>();
  #text?: { kind: 'text' | 'reasoning'; id: string };
  #step?: 'turn' | 'requests';
  #wasCutOff = false;
  /** A sub-agent in the background can ask for a decision while the run's own model is answering. */
  #isAnswering = false;

  constructor(
    private readonly runId: string,
    private readonly errorText: (error: RunError) => string,
  ) {}

  /** Whether anybody is asked for a decision, and if so whether every unfinished call is waiting for one. */
  get waiting(): 'no' | 'partly' | 'wholly' {
    const pending = [...this.#calls.values()].flatMap((approval) => (approval?.status === 'pending' ? approval : []));
    const isOwn = ({ askedBy }: Approval) => askedBy === this.runId;
    if (pending.length === 0 || (this.#isAnswering && !pending.some(isOwn))) return 'no';
    const subAgents = new Set(
      pending.flatMap(({ askedBy }) => (askedBy === this.runId ? [] : this.#childOver(askedBy))),
    );
    return pending.length + subAgents.size >= this.#calls.size ? 'wholly' : 'partly';
  }

  #childOver(id: string): string {
    const parent = this.#parents.get(id);
    return parent === undefined || parent === this.runId ? id : this.#childOver(parent);
  }

  write(event: RunEvent): UIMessageChunk[] {
    // Of a sub-agent, only the calls that need approval are shown.
    if (event.type === 'run_start') this.#parents.set(event.runId, event.parentId);
    if (event.type === 'approval_requested') return this.#request(event.approval);
    if (event.type === 'approval_closed') return this.#decision(event.approval);
    if (event.type === 'tool_end') return this.#endCall(event.toolCallId, event.output);
    if (event.runId !== this.runId) return [];

    switch (event.type) {
      case 'turn_start':
        this.#isAnswering = true;
        return this.#startStep('turn');
      case 'text_delta':
        return this.#delta('text', event);
      case 'reasoning_delta':
        return this.#delta('reasoning', event);
      case 'reset':
        this.#text = undefined;
        return [{ type: 'reset-step' }];
      case 'turn_end':
        this.#isAnswering = false;
        this.#wasCutOff = event.finishReason === 'length';
        return [...this.#endText(), ...(event.sources ?? []).map(uiSource)];
      case 'tool_start':
        return this.#startCall(event);
      case 'message': {
        if (event.kind === 'task' || event.kind === 'notice') return [];
        // What comes before the first turn is the user's message, which the page has.
        const parts = [{ type: 'text', text: event.text } as const];
        return this.#step ? [...this.#endText(), { type: 'steering-message', id: `${event.cursor}`, parts }] : [];
      }
      case 'run_end':
        return this.#end(event);
      default:
        return [];
    }
  }

  /** Ends a response while the run waits: a chat client sends its decisions only between responses. */
  pause(): UIMessageChunk[] {
    const messageMetadata = { status: 'awaiting_approval' };
    return [...this.#endStep(), { type: 'finish', finishReason: 'tool-calls', messageMetadata }];
  }

  #end({ status, error }: Extract<RunEvent, { type: 'run_end' }>): UIMessageChunk[] {
    const messageMetadata = { status, error: error?.code };
    const closing = [...[...this.#calls.keys()].flatMap((id) => this.#endCall(id, NO_RESULT)), ...this.#endStep()];
    const finishReason = this.#wasCutOff ? 'length' : 'stop';
    if (status === 'completed') return [...closing, { type: 'finish', finishReason, messageMetadata }];
    closing.push({ type: 'message-metadata', messageMetadata });
    if (status === 'aborted') return [...closing, { type: 'abort' }];
    return [...closing, { type: 'error', errorText: error ? this.errorText(error) : `The run ended as ${status}.` }];
  }

  #startStep(step: 'turn' | 'requests'): UIMessageChunk[] {
    const chunks = this.#endStep();
    this.#step = step;
    return [...chunks, { type: 'start-step' }];
  }

  #endStep(): UIMessageChunk[] {
    return this.#step ? [...this.#endText(), { type: 'finish-step' }] : [];
  }

  #delta(kind: 'text' | 'reasoning', { cursor, text }: { cursor: number; text: string }): UIMessageChunk[] {
    if (this.#text?.kind === kind) return [{ type: `${kind}-delta`, id: this.#text.id, delta: text }];
    const ended = this.#endText();
    const id = `${cursor}`;
    this.#text = { kind, id };
    return [...ended, { type: `${kind}-start`, id }, { type: `${kind}-delta`, id, delta: text }];
  }

  #endText(): UIMessageChunk[] {
    const text = this.#text;
    this.#text = undefined;
    return text ? [{ type: `${text.kind}-end`, id: text.id }] : [];
  }

  #startCall({ toolCallId, tool, input }: Pick<Approval, 'toolCallId' | 'tool' | 'input'>): UIMessageChunk[] {
    this.#calls.set(toolCallId, undefined);
    this.#inputs.set(toolCallId, input);
    const call = { toolCallId, toolName: tool, input, providerExecuted: true };
    return [...this.#endText(), { type: 'tool-input-available', ...call }];
  }

  #request(approval: Approval): UIMessageChunk[] {
    const { toolCallId, askedBy } = approval;
    const chunks = this.#endText();
    if (!this.#calls.has(toolCallId)) {
      // The AI SDK sends decisions once the last step has no unfinished call, and the sub-agent itself is one.
      if (askedBy !== this.runId && this.#step !== 'requests') chunks.push(...this.#startStep('requests'));
      chunks.push(...this.#startCall(approval));
    } else if (canonical(approval.input) !== canonical(this.#inputs.get(toolCallId))) {
      // A hook or a schema changed the arguments, and people must see what they approve. Only the last step can be updated.
      if (this.#step === 'requests') chunks.push(...this.#endCall(toolCallId, SUPERSEDED));
      chunks.push(...this.#startCall(approval));
    }
    this.#calls.set(toolCallId, approval);
    return [...chunks, { type: 'tool-approval-request', approvalId: uiApprovalId(approval), toolCallId }];
  }

  #decision(approval: Approval): UIMessageChunk[] {
    if (!this.#calls.has(approval.toolCallId)) return [];
    this.#calls.set(approval.toolCallId, approval);
    return [{ type: 'tool-approval-response', approvalId: uiApprovalId(approval), ...uiDecision(approval) }];
  }

  #endCall(toolCallId: string, output: ToolOutput): UIMessageChunk[] {
    const outcome = uiOutcome(output, this.#calls.get(toolCallId));
    if (!this.#calls.delete(toolCallId)) return [];
    this.#inputs.delete(toolCallId);
    switch (outcome.state) {
      case 'output-available':
        return [{ type: 'tool-output-available', toolCallId, output: outcome.output }];
      case 'output-error':
        return [{ type: 'tool-output-error', toolCallId, errorText: outcome.errorText }];
      case 'output-denied':
        return [{ type: 'tool-output-denied', toolCallId }];
    }
  }
}
