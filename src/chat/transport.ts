import type { ChatTransport, UIMessage, UIMessageChunk } from 'ai';
import { ChatError } from './errors.js';
import { AnswerResponse } from './response.js';
import type { ChatServer } from './server.js';
import type { ChatView } from './view.js';

type Chunks = ReadableStream<UIMessageChunk>;
type Asked<Method extends 'sendMessages' | 'reconnectToStream', Message extends UIMessage> = Parameters<
  ChatTransport<Message>[Method]
>[0];

/** Makes a chat client's requests. It reads one response at a time, and takes back what the server has not accepted. */
export class LinkTransport<Message extends UIMessage> implements ChatTransport<Message> {
  readonly resumeStreamIsReplay = true;
  response?: AnswerResponse;
  /** The requests that have no response yet. */
  readonly opening = new Set<Promise<unknown>>();
  /** Rises with each request and each end of a response, which make whatever is being read out of date. */
  changes = 0;
  /** The version of the chat that the last whole stream was resumed at. Another would end in the same place. */
  streamedAt?: string;
  /** Set while a user's message or a retry is on its way. It resolves when that has an outcome, and with a response if it was accepted. */
  sending?: Promise<AnswerResponse | undefined>;

  /** @param onChange The page may no longer show what was last read. With `isUrgent`, that cannot wait for the next poll. */
  constructor(
    private readonly server: ChatServer<Message>,
    private readonly view: ChatView<Message>,

    private readonly onChange: (isUrgent: boolean) => void,
  ) {}

  async sendMessages(asked: Asked<'sendMessages', Message>): Promise<Chunks> {
    const { view } = this;
    const { requests } = view;
    const { messages, messageId, trigger, body } = asked;
    const named = trigger === 'submit-message' ? messages.find(({ id }) => id === messageId) : undefined;
    const decided = named && requests.undeliveredIn(messages);
    // After a failed approval, the AI SDK goes on naming that answer, whatever has followed it.
    const message = decided ?? messages.at(-1);
    if (!message) throw new ChatError('invalid_input', 'There is no message to send.');
    // The chat goes on with its copy of an answer only if that is the message which it has named.
    const http = this.server.transport({ replay: message.role === 'user' || message.id !== named?.id });
    if (message.role === 'user') view.outbox.sending(message, body, view.known);
    view.set({ error: undefined });

    const onOutcome = (error?: ChatError) => {
      const isInOutbox = view.outbox.settle(message.id, error);
      if (!error) return requests.delivered(message);
      if (!isInOutbox) view.set({ error });
      if (decided) view.update((all) => requests.undo(all, error.mayPass));
      // An edit or a regeneration has taken messages off the page.
      else if (message.role === 'user' && view.known.some(({ id }) => id === message.id)) view.showKnown();
    };
    const request = () => http.sendMessages({ ...asked, messages: [message], messageId: named && message.id });
    // A result that cannot be sent is tried again, and that must wait for the next poll.
    const opening = this.#open(request, onOutcome, { isPatient: decided !== undefined });
    if (!decided) {
      const sending = opening
        .catch(() => undefined)
        .finally(() => {
          if (this.sending === sending) this.sending = undefined;
        });
      this.sending = sending;
    }
    const response = (await opening) as AnswerResponse;
    if (named?.role !== 'assistant' || named.id === message.id) return response.stream;
    // The chat would add this answer's parts to those of the one that it has named. It is resumed instead.
    response.close();
    return new ReadableStream({ start: (controller) => controller.close() });
  }

  async reconnectToStream(asked: Asked<'reconnectToStream', Message>): Promise<Chunks | null> {
    const http = this.server.transport({ run: this.view.state.run?.id });
    const terms = { version: this.view.page?.version, isPatient: true };
    return (await this.#open(() => http.reconnectToStream(asked), undefined, terms))?.stream ?? null;
  }

  /** With `isPatient`, a failure waits for the next poll. `version` is the chat's, for a stream that is resumed. */
  #open(
    request: () => Promise<Chunks | null>,
    onOutcome: ((error?: ChatError) => void) | undefined,
    { version, isPatient }: { version?: string; isPatient: boolean },
  ) {
    this.changes++;
    let isUrgent = !isPatient;
    const noting = (error?: ChatError) => {
      // What the page has said is about to be replaced by a replay.
      const hasMore = !error && this.view.requests.undeliveredIn(this.view.update()) !== undefined;
      isUrgent ||= hasMore;
      onOutcome?.(error);
    };
    const opening = this.#respond(request, noting, version).finally(() => {
      this.opening.delete(opening);
      this.#noteChange(isUrgent);
    });
    this.opening.add(opening);
    return opening;
  }

  async #respond(request: () => Promise<Chunks | null>, onOutcome?: (error?: ChatError) => void, version?: string) {
    const { view } = this;
    const onChunk = (chunk: UIMessageChunk) => {
      // The message that has become this part is no longer one of its own.
      if (chunk.type === 'steering-message') view.update((messages) => messages.filter(({ id }) => id !== chunk.id));
      const read = view.requests.read(chunk);
      if (chunk.type.startsWith('tool-')) view.set();
      return read;
    };
    const onEnd = (isWhole: boolean, error: unknown) => {
      this.response = undefined;
      this.streamedAt = isWhole ? version : undefined;
      if (error instanceof ChatError) view.goOffline();
      this.#noteChange(isWhole || version === undefined);
    };
    try {
      const stream = await request();
      const response = stream ? await AnswerResponse.of(stream, { onChunk, onEnd }) : undefined;
      await this.#endResponse();
      this.response = response;
      onOutcome?.();
      view.set({ isOnline: true, ...(response && { run: { id: response.runId, messageId: response.messageId } }) });
      return response;
    } catch (thrown) {
      const isAbort = thrown instanceof Error && thrown.name === 'AbortError';
      const error = isAbort ? new ChatError('offline') : ChatError.from(thrown);
      await this.#endResponse();
      onOutcome?.(error);
      view.set({ isOnline: isAbort || error.code !== 'offline' });
      throw isAbort ? thrown : error;
    }
  }

  /** The chat has to have dealt with the end, or that would set its status after the next response has. */
  async #endResponse(): Promise<void> {
    while (this.response) {
      this.response.close();
      await new Promise((done) => setTimeout(done));
    }
  }

  #noteChange(isUrgent: boolean): void {
    this.changes++;
    this.onChange(isUrgent);
  }
}
