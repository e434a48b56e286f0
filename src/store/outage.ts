import { messageOf } from '../protocol/errors.js';

/** Makes the error that a store throws while its database is away. */
export type OutageError = (message: string, options: ErrorOptions) => Error;

/** Not a `ReinsError`, which in a worker would end the run. */
export const plainOutageError: OutageError = (message, options) => new Error(message, options);

/**
 * Tells outages from other errors by where they were raised. An error's code alone cannot: a model's provider resets
 * connections too, and a failure to connect can be any error at all.
 */
export class Outages {
  readonly #raised = new WeakSet<object>();

  constructor(private readonly toError: OutageError) {}

  /** The error to throw in place of the driver's. */
  raise(cause: unknown): Error {
    const error = this.toError(`The store is unavailable (${messageOf(cause)}).`, { cause });
    this.#raised.add(error);
    return error;
  }

  includes(error: unknown): boolean {
    return error instanceof Error && this.#raised.has(error);
  }
}
