const WORDS: Record<string, string> = {
  offline: 'There is no connection.',
  not_delivered: 'The answer ended without taking this message.',
  thread_busy: 'The last answer is not finished. Wait for it or stop it, and try again.',
  unauthenticated: 'You are not signed in.',
  forbidden: 'You are not allowed to do that.',
  too_large: 'That is too large to send.',
  invalid_input: 'That could not be accepted.',
  entry_not_found: 'The chat has changed in the meantime.',
  retry_refused: 'This answer cannot be tried again. Send a new message.',
};

/** Why a request of the chat failed. Its `message` is fit to show to a user. */
export class ChatError extends Error {
  override readonly name = 'ChatError';

  /**
   * @param code The server's error code, or `offline`, `not_delivered` or `server_error`.
   * @param detail The server's own words, which are for developers.
   */
  constructor(
    readonly code: string,
    readonly detail?: string,
    readonly status?: number,
  ) {
    super(Object.hasOwn(WORDS, code) ? WORDS[code] : 'Something went wrong. Try again.');
  }

  /** The same request may well succeed later. */
  get mayPass(): boolean {
    return this.status === undefined || this.status >= 500 || this.status === 408 || this.status === 429;
  }

  static async of(response: Response): Promise<ChatError> {
    const { code, detail } = Object(await response.json().catch(() => undefined));
    return new ChatError(typeof code === 'string' ? code : 'server_error', detail, response.status);
  }

  static from(error: unknown): ChatError {
    return error instanceof ChatError ? error : new ChatError('server_error', String(error));
  }
}
