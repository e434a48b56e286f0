import type { UIMessageChunk } from 'ai';
import { ChatError } from './errors.js';

export interface ResponseListeners {
  /** May put another chunk in its place. */
  onChunk(chunk: UIMessageChunk): UIMessageChunk;
  /** @param isWhole The server ended it, and not the connection or the page. */
  onEnd(isWhole: boolean, error?: unknown): void;
}

const LAST_CHUNKS = new Set(['finish', 'abort', 'error']);

/** A streamed answer that has begun. */
export class AnswerResponse {
  readonly stream: ReadableStream<UIMessageChunk>;
  readonly messageId: string;
  readonly runId: string;
  /** The run that the request's message went to, which may be queued behind this one. */
  readonly sentTo?: string;
  #hasOutcome = false;
  #hasEnded = false;

  private constructor(
    private readonly reader: ReadableStreamDefaultReader<UIMessageChunk>,
    start: Extract<UIMessageChunk, { type: 'start' }> & { sentTo?: string },
    private readonly listeners: ResponseListeners,
  ) {
    this.messageId = start.messageId ?? '';
    this.sentTo = start.sentTo;
    this.runId = (start.messageMetadata as { run?: string } | undefined)?.run ?? this.messageId;
    this.stream = new ReadableStream(
      {
        start: (controller) => controller.enqueue(start),
        pull: (controller) => this.#pull(controller),
        cancel: () => this.close(),
      },
      { highWaterMark: 0 },
    );
  }

  /** Waits for the first chunk, which names the run. */
  static async of(stream: ReadableStream<UIMessageChunk>, listeners: ResponseListeners): Promise<AnswerResponse> {
    const reader = stream.getReader();
    const { value } = await reader.read();
    if (value?.type === 'start') return new AnswerResponse(reader, value, listeners);
    await reader.cancel();
    throw new ChatError('server_error', value?.type === 'error' ? value.errorText : 'The response has no answer.');
  }

  async #pull(controller: ReadableStreamDefaultController<UIMessageChunk>): Promise<void> {
    try {
      const { done, value } = await this.reader.read();
      if (!done) controller.enqueue(this.listeners.onChunk(value));
      // The error of a run follows its outcome. One of the server's own does not.
      const isWhole = !done && (value.type !== 'error' || this.#hasOutcome);
      this.#hasOutcome =
        value?.type === 'message-metadata' && /^(failed|orphaned)$/.test(Object(value.messageMetadata).status);
      if (!done && !LAST_CHUNKS.has(value.type)) return;
      this.#end(isWhole);
      controller.close();
    } catch (error) {
      this.#end(false, error);
      // The AI SDK tells `onFinish` of a disconnect by this type and word.
      const isCut = error instanceof ChatError && error.code === 'offline';
      throw isCut ? new TypeError('The network connection was lost.', { cause: error }) : error;
    }
  }

  /** The chat takes this for the response's end. */
  close(): void {
    this.#end(false);
  }

  #end(isWhole: boolean, error?: unknown): void {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.reader.cancel().catch(() => {});
    this.listeners.onEnd(isWhole, error);
  }
}
