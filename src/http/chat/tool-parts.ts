import { uiApprovalId, uiDecision, uiOutcome } from '../../client/ui/parts.js';
import type { UIMessageChunk } from '../../protocol/ai-types.js';
import type { ToolOutput } from '../../protocol/events.js';
import { canonical, type Json } from '../../protocol/json.js';
import type { Question } from '../../protocol/question.js';
import type { Approval } from '../../protocol/run.js';

const NO_RESULT: ToolOutput = { type: 'error-text', value: 'No result was reported.' };
const SUPERSEDED: ToolOutput = { type: 'error-text', value: 'The call is shown again below, as it now stands.' };

export type Shown = Pick<Approval, 'toolCallId' | 'tool' | 'input'>;

interface OpenPart {
  input: unknown;
  /** Which of the message's steps has it. */
  step: number;
  isProviders?: boolean;
  approval?: Approval;
  question?: Question;
}

/** The tool parts of a message that have no result yet, and the chunks that change them. */
export class ToolParts {
  readonly #open = new Map<string, OpenPart>();

  /** Without those that the provider runs. */
  get calls(): OpenPart[] {
    return [...this.#open.values()].filter(({ isProviders }) => !isProviders);
  }

  has(id: string): boolean {
    return this.#open.has(id);
  }

  /** Whether the page is to give this call its result. */
  isAsked(id: string): boolean {
    return this.#open.get(id)?.question?.status === 'pending';
  }

  /** `providerExecuted` keeps a chat client from trying to run the tool itself. */
  start({ toolCallId, tool, input }: Shown, step: number, more: Partial<OpenPart> = {}): UIMessageChunk[] {
    const earlier = this.#open.get(toolCallId);
    // Only a part of the last step can be given other arguments, or handed to the page.
    const ended = earlier && earlier.step !== step ? this.end(toolCallId, SUPERSEDED) : [];
    this.#open.set(toolCallId, { ...(ended.length === 0 && earlier), input, step, ...more });
    return [
      ...ended,
      { type: 'tool-input-available', toolCallId, toolName: tool, input, providerExecuted: !more.question },
    ];
  }

  request(approval: Approval, step: number): UIMessageChunk[] {
    const { toolCallId } = approval;
    const part = this.#open.get(toolCallId);
    // A hook or a schema may have changed the arguments, and people must see what they approve.
    const chunks = part && canonical(part.input) === canonical(approval.input) ? [] : this.start(approval, step);
    this.note(toolCallId, { approval });
    return [...chunks, { type: 'tool-approval-request', approvalId: uiApprovalId(approval), toolCallId }];
  }

  decision(approval: Approval): UIMessageChunk[] {
    if (!this.has(approval.toolCallId)) return [];
    this.note(approval.toolCallId, { approval });
    return [{ type: 'tool-approval-response', approvalId: uiApprovalId(approval), ...uiDecision(approval) }];
  }

  note(id: string, news: Pick<OpenPart, 'approval' | 'question'>): void {
    Object.assign(this.#open.get(id) ?? {}, news);
  }

  progress(toolCallId: string, output: Json): UIMessageChunk[] {
    return this.has(toolCallId) ? [{ type: 'tool-output-available', toolCallId, output, preliminary: true }] : [];
  }

  end(toolCallId: string, output: ToolOutput, raw?: Json): UIMessageChunk[] {
    const part = this.#open.get(toolCallId);
    if (!part) return [];
    this.#open.delete(toolCallId);
    const outcome = uiOutcome(output, part.approval, raw);
    // Or the page would take the result for one of its own, and send it again.
    const call = { toolCallId, ...(part.question && { providerExecuted: true }) };
    switch (outcome.state) {
      case 'output-available':
        return [{ type: 'tool-output-available', ...call, output: outcome.output }];
      case 'output-error':
        return [{ type: 'tool-output-error', ...call, errorText: outcome.errorText }];
      case 'output-denied':
        return [{ type: 'tool-output-denied', toolCallId }];
    }
  }

  endAll(): UIMessageChunk[] {
    return [...this.#open.keys()].flatMap((id) => this.end(id, NO_RESULT));
  }

  /** The step's parts have been withdrawn. */
  forget(step: number): void {
    for (const [id, part] of this.#open) if (part.step === step) this.#open.delete(id);
  }
}
