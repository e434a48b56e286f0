import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { getDefaultEnvironment } from '@modelcontextprotocol/client/stdio';
import { ProcessGroup } from '../acp/process-group.js';
import type { StdioServer } from './options.js';

const HANG_UP_MS = 500;
const KILL_AFTER_MS = 2_000;

/**
 * Runs the server as a supervised process group. The MCP client's own transport signals only its direct child, which
 * is often a wrapper such as `npx`, and misses a death while any descendant holds the pipes.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onerror?: Transport['onerror'];
  onclose?: Transport['onclose'];
  /** How the process ended, once it has. */
  ending?: string;
  /** The client recognises a stdio transport by these two properties when it negotiates a version. */
  readonly pid = null;
  readonly stderr = null;
  private group?: Promise<ProcessGroup>;
  private fault = '';

  constructor(private readonly server: StdioServer) {}

  async start(): Promise<void> {
    const { command, args = [], cwd = '.' } = this.server;
    const env = { ...getDefaultEnvironment(), ...this.server.env };
    this.group = ProcessGroup.start({ command, args, cwd, env, killAfterMs: KILL_AFTER_MS });
    const group = await this.group;
    const buffer = new ReadBuffer();
    group.output.on('data', (chunk: Buffer) => {
      try {
        buffer.append(chunk);
      } catch (error) {
        this.fault = `Its answer was too large: ${(error as Error).message}. `;
        group.output.destroy();
      }
      this.deliver(buffer);
    });
    group.output.once('close', () => void this.close());
    void group.exit.then((how) => {
      this.ending = group.withStderr(`${this.fault}Its process ${how}.`);
      this.onclose?.();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const group = await this.group;
    // Closing fails every open request, and by then the exit code is known.
    await group?.write(serializeMessage(message)).catch(() => this.close());
  }

  async close(): Promise<void> {
    const group = await this.group?.catch(() => undefined);
    await group?.hangUp(HANG_UP_MS);
    await group?.end();
  }

  private deliver(buffer: ReadBuffer): void {
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        // Some servers log JSON to stdout.
        this.onerror?.(error as Error);
      }
    }
  }
}
