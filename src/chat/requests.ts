import { isToolUIPart, type UIMessage, type UIMessageChunk } from 'ai';

type Part = UIMessage['parts'][number];

/** The approvals and questions that the server waits for, and what the page has said to them that it has yet to hear. */
export class OpenRequests {
  /** Both by the id of their call. */
  readonly #approvals = new Set<string>();
  readonly #questions = new Set<string>();
  readonly #callsByApproval = new Map<string, string>();
  /** The calls that `onToolCall` has had. */
  readonly #handed = new Set<string>();

  /** Returns the chunk as the chat is to get it. A replay does not have the page run a tool for a second time. */
  read(chunk: UIMessageChunk): UIMessageChunk {
    if (chunk.type === 'tool-approval-response')
      this.#approvals.delete(this.#callsByApproval.get(chunk.approvalId) ?? '');
    if (chunk.type === 'tool-approval-request') this.#awaitDecision(chunk.toolCallId, chunk.approvalId);
    if (chunk.type.startsWith('tool-output') && 'toolCallId' in chunk) this.#forget(chunk.toolCallId);
    if (chunk.type !== 'tool-input-available' || chunk.providerExecuted) return chunk;
    this.#questions.add(chunk.toolCallId);
    if (this.#handed.has(chunk.toolCallId)) return { ...chunk, providerExecuted: true };
    this.#handed.add(chunk.toolCallId);
    return chunk;
  }

  /** @param open The stored answer of the run that has the chat. */
  readStored(open: UIMessage | undefined): void {
    this.#approvals.clear();
    this.#questions.clear();
    for (const part of (open?.parts ?? []).filter(isToolUIPart)) {
      if (part.state === 'approval-requested') this.#awaitDecision(part.toolCallId, part.approval.id);
      if (part.state === 'input-available' && !part.providerExecuted) this.#questions.add(part.toolCallId);
    }
  }

  get calls(): string[] {
    return [...this.#approvals, ...this.#questions];
  }

  /** Only a stream calls `onToolCall`. */
  get needsStream(): boolean {
    return [...this.#questions].some((id) => !this.#handed.has(id));
  }

  /** The message that has decisions or results to send, as it is to be sent. */
  undeliveredIn<Message extends UIMessage>(messages: Message[]): Message | undefined {
    const message = messages.findLast(({ parts }) =>
      parts.some((part) => this.#isDecided(part) || this.#isAnswered(part)),
    );
    const isOwn = (part: Part) => isToolUIPart(part) && this.#questions.has(part.toolCallId);
    return (
      message && {
        ...message,
        parts: message.parts.map((part) => (isOwn(part) ? { ...part, providerExecuted: false } : part)),
      }
    );
  }

  delivered({ parts }: UIMessage): void {
    for (const part of parts.filter(isToolUIPart)) {
      if (this.#isDecided(part) || this.#isAnswered(part)) this.#forget(part.toolCallId);
    }
  }

  /** Takes back what did not reach the server. A result can be sent later, but an approval might no longer be meant. */
  undone<Message extends UIMessage>(message: Message, keepsResults: boolean): Message {
    const parts = message.parts.map((part) => {
      if (this.#isDecided(part) && 'approval' in part)
        return { ...part, state: 'approval-requested', approval: { id: part.approval?.id } };
      return this.#isAnswered(part) && !keepsResults
        ? { ...part, state: 'input-available', output: undefined, errorText: undefined }
        : part;
    });
    return { ...message, parts };
  }

  #awaitDecision(toolCallId: string, approvalId: string): void {
    this.#approvals.add(toolCallId);
    this.#callsByApproval.set(approvalId, toolCallId);
  }

  #forget(toolCallId: string): void {
    this.#approvals.delete(toolCallId);
    this.#questions.delete(toolCallId);
  }

  #isDecided(part: Part): boolean {
    return isToolUIPart(part) && part.state === 'approval-responded' && this.#approvals.has(part.toolCallId);
  }

  #isAnswered(part: Part): boolean {
    return isToolUIPart(part) && part.state.startsWith('output-') && this.#questions.has(part.toolCallId);
  }
}
