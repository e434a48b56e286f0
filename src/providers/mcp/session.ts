import type { ToolSet } from '../../protocol/ai-types.js';
import { Connection } from './connection.js';
import type { McpServerOptions } from './options.js';
import { checkNames, toToolSet } from './tools.js';

/** A server's tools as one caller sees them. It outlives its connections, and keeps the tools while the server is down. */
export class Session {
  readonly #unclosed = new Set<Connection>();
  #current?: Connection;
  #cached?: ToolSet;
  #listing?: Promise<ToolSet>;
  #usedAt = Date.now();
  #isClosed = false;

  constructor(private readonly options: McpServerOptions) {}

  get idleMs(): number {
    return [...this.#unclosed].some(({ isBusy }) => isBusy) ? 0 : Date.now() - this.#usedAt;
  }

  async tools(): Promise<ToolSet> {
    this.#usedAt = Date.now();
    this.#isClosed = false;
    const hasChanged = this.#current?.state === 'open' && this.#current.toolsChanged;
    if (!this.#listing && this.#cached && !hasChanged) return this.#cached;
    this.#listing ??= this.#list().finally(() => {
      this.#listing = undefined;
    });
    return this.#listing;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled([this.#listing, ...[...this.#unclosed].map((each) => each.close())]);
    this.#cached = undefined;
  }

  #connection(): Connection {
    if (this.#current && this.#current.state !== 'retired') return this.#current;
    const fresh: Connection = new Connection(this.options, () => this.#unclosed.delete(fresh));
    this.#unclosed.add(fresh);
    this.#current = fresh;
    return fresh;
  }

  async #list(): Promise<ToolSet> {
    const { options } = this;
    try {
      const offered = await this.#connection().listTools();
      if (!this.#cached) checkNames(offered, options);
      this.#cached = toToolSet(offered, options, (tool, input, signal) =>
        this.#connection()
          .callTool(tool, input, signal)
          // Somebody still had its tools when the session was closed, and nobody else will close it again.
          .finally(() => this.#isClosed && this.idleMs > 0 && this.close()),
      );
    } catch (error) {
      if (!this.#cached) throw error;
    }
    return this.#cached;
  }
}
