import { isToolUIPart, type UIMessage, type UIMessageChunk } from 'ai';

type Part = UIMessage['parts'][number];

/** The approvals and questions that the server waits for, and what the page has said to them that it has yet to hear. */
export class OpenRequests {
  /** These three by the id of their call. */
  readonly #approvals = new Set<string>();
  readonly #questions = new Set<string>();
  /** A replay rebuilds the parts, so they cannot be the only place that has this. */
  readonly #said = new Map<string, Part>();
  readonly #callsByApproval = new Map<string, string>();
  /** The calls that `onToolCall` has had. */
  readonly #handed = new Set<string>();

  /** Returns the chunk as the chat is to get it. A replay does not have the page run a tool for a second time. */
  read(chunk: UIMessageChunk): UIMessageChunk {
    if (chunk.type === 'tool-approval-response') this.#closeApproval(this.#callsByApproval.get(chunk.approvalId) ?? '');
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
    for (const id of this.#said.keys()) if (!this.calls.includes(id)) this.#said.delete(id);
  }

  get calls(): string[] {
    return [...this.#approvals, ...this.#questions];
  }

  /** Only a stream calls `onToolCall`. */
  get needsStream(): boolean {
    return [...this.#questions].some((id) => !this.#handed.has(id));
  }

  /** Notes the decisions and results in these messages. Returns the message that has any to send, as it is to be sent. */
  undeliveredIn<Message extends UIMessage>(messages: Message[]): Message | undefined {
    const message = messages.findLast(({ parts }) => parts.some((part) => this.#isOpen(part)));
    for (const part of message?.parts.filter(isToolUIPart) ?? []) {
      const isDecided = part.state === 'approval-responded' && this.#approvals.has(part.toolCallId);
      if (isDecided || (part.state.startsWith('output-') && this.#questions.has(part.toolCallId)))
        this.#said.set(part.toolCallId, part);
    }
    if (!message || this.#said.size === 0) return undefined;
    const parts = message.parts.map((part) => {
      if (!isToolUIPart(part)) return part;
      const said = this.#said.get(part.toolCallId) ?? part;
      return this.#questions.has(part.toolCallId) ? { ...said, providerExecuted: false } : said;
    });
    return { ...message, parts };
  }

  /** @param message As it was sent. The page may have said more since. */
  delivered({ parts }: UIMessage): void {
    for (const { toolCallId, state } of parts.filter(isToolUIPart)) {
      if (state === 'approval-responded') this.#closeApproval(toolCallId);
      else if (state.startsWith('output-')) this.#forget(toolCallId);
    }
  }

  /** Takes back what did not reach the server. A result can be sent later, but an approval might no longer be meant. */
  undo<Message extends UIMessage>(messages: Message[], keepsResults: boolean): Message[] {
    for (const id of keepsResults ? this.#approvals : this.calls) this.#said.delete(id);
    const undone = (part: Part) => {
      if (!isToolUIPart(part)) return part;
      if (this.#approvals.has(part.toolCallId))
        return { ...part, state: 'approval-requested', approval: { id: part.approval?.id } };
      const isUndone = this.#questions.has(part.toolCallId) && !keepsResults;
      return isUndone ? { ...part, state: 'input-available', output: undefined, errorText: undefined } : part;
    };
    return messages.map((it) =>
      it.parts.some((part) => this.#isOpen(part)) ? { ...it, parts: it.parts.map(undone) } : it,
    );
  }

  #isOpen(part: Part): boolean {
    return isToolUIPart(part) && (this.#approvals.has(part.toolCallId) || this.#questions.has(part.toolCallId));
  }

  #awaitDecision(toolCallId: string, approvalId: string): void {
    this.#approvals.add(toolCallId);
    this.#callsByApproval.set(approvalId, toolCallId);
  }

  /** The call may be a question by now. */
  #closeApproval(toolCallId: string): void {
    if (this.#approvals.delete(toolCallId) && !this.#questions.has(toolCallId)) this.#said.delete(toolCallId);
  }

  #forget(toolCallId: string): void {
    for (const each of [this.#approvals, this.#questions, this.#said]) each.delete(toolCallId);
  }
}
