import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

export abstract class LoopbackServer {
  baseURL = '';
  private readonly violations: string[] = [];
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly server = createServer((request, response) => {
    buffer(request)
      .then((body) => this.handle(request, body, response))
      .catch((error) => response.writeHead(400).end(`The test server could not handle this request: ${error}`))
      .finally(() => this.changed());
  });

  async start(): Promise<this> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    this.baseURL = `http://127.0.0.1:${(this.server.address() as AddressInfo).port}/v1`;
    return this;
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.server.close(resolve));
    this.server.closeAllConnections();
    await closed;
    if (this.violations.length > 0) throw new Error(`Requests broke a provider's rules: ${this.violations.join('; ')}`);
  }

  /** Fails the request, and later the test, since Reins may well recover from a refusal that it should not have had. */
  protected refuse(problems: string[]): void {
    this.violations.push(...problems);
    if (problems.length > 0) throw new Error(problems.join('; '));
  }

  /** Resolves with the first truthy value of `check`, which is asked again whenever the server's state changes. */
  async until<T>(check: () => T): Promise<NonNullable<T>> {
    for (;;) {
      const value = check();
      if (value) return value;
      await once(this.changes, 'change');
    }
  }

  protected changed(): void {
    this.changes.emit('change');
  }

  protected abstract handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void>;
}
