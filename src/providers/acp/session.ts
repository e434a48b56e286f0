import {
  type ClientConnection,
  client,
  methods,
  ndJsonStream,
  type PermissionOptionKind,
  PROTOCOL_VERSION,
  RequestError,
  type RequestPermissionOutcome,
  type RequestPermissionRequest,
  type Stream,
} from '@agentclientprotocol/sdk';
import { ReinsError } from '../../protocol/errors.js';
import type { ExternalHost, ExternalSession } from '../../protocol/external.js';
import { untilAborted, waitAtMost } from '../../protocol/timers.js';
import type { ProcessGroup, ProcessOptions } from './process-group.js';
import { UpdateTranslator } from './updates.js';

/** A dying process closes its output just before it exits. The wait keeps our SIGTERM from hiding its exit code. */
const EXIT_WAIT_MS = 250;
const CANCELLED = { outcome: 'cancelled' } as const;

/** One ACP session with one process. */
export class AcpSession implements ExternalSession {
  private readonly connection: ClientConnection;
  private readonly updates: UpdateTranslator;
  private readonly stopping = new AbortController();
  /** Resolves when the connection has ended and the process has gone, with a sentence that says how. */
  private readonly lost: Promise<string>;
  private sessionId = '';
  private running?: Promise<unknown>;
  private closing?: Promise<void>;

  constructor(
    private readonly group: ProcessGroup,
    private readonly host: ExternalHost,
    private readonly options: ProcessOptions,
  ) {
    this.updates = new UpdateTranslator((update) => host.onUpdate(update));
    this.connection = client({ name: 'reins' })
      .onNotification(methods.client.session.update, ({ params }) => this.updates.accept(params.update))
      .onRequest(methods.client.session.requestPermission, async ({ params, signal }) => ({
        outcome: await untilAborted(signal, this.decide(params, signal)),
      }))
      .connect(streamOf(group));
    this.lost = this.connection.closed.then(async () => {
      const exited = await waitAtMost(EXIT_WAIT_MS, group.exit);
      const broke = exited ? '' : `broke its connection (${this.connection.signal.reason?.message}) and `;
      void group.end();
      return `Its process ${broke}${await group.exit}.`;
    });
  }

  async handshake(): Promise<void> {
    const { agent } = this.connection;
    try {
      const { protocolVersion } = await agent.request(methods.agent.initialize, {
        protocolVersion: PROTOCOL_VERSION,
        clientCapabilities: { fs: { readTextFile: false, writeTextFile: false }, terminal: false },
      });
      if (protocolVersion !== PROTOCOL_VERSION) {
        throw new Error(`It speaks version ${protocolVersion} of ACP, and Reins speaks version ${PROTOCOL_VERSION}`);
      }
      const session = await agent.request(methods.agent.session.new, { cwd: this.options.cwd, mcpServers: [] });
      this.sessionId = session.sessionId;
    } catch (cause) {
      throw new Error(await this.explain(cause), { cause });
    }
  }

  async prompt(text: string): Promise<{ stopReason: string }> {
    if (this.closing) return { stopReason: 'cancelled' };
    if (this.running) throw new Error('The external agent is still answering a prompt. Wait for it to finish.');
    const answer = this.connection.agent.request(methods.agent.session.prompt, {
      sessionId: this.sessionId,
      prompt: [{ type: 'text', text }],
    });
    this.running = answer;
    try {
      return { stopReason: (await answer).stopReason };
    } catch (cause) {
      if (this.closing) return { stopReason: 'cancelled' };
      const name = JSON.stringify(this.options.command);
      const message = `The external agent ${name} failed. ${await this.explain(cause)}`;
      throw cause instanceof RequestError
        ? new ReinsError('provider_rejected', message)
        : new Error(message, { cause });
    } finally {
      this.running = undefined;
      this.updates.finish();
    }
  }

  close(): Promise<void> {
    this.closing ??= this.stop();
    return this.closing;
  }

  private async stop(): Promise<void> {
    if (this.running) {
      // Not awaited: a process that has stopped reading would block the write.
      this.connection.agent.notify(methods.agent.session.cancel, { sessionId: this.sessionId }).catch(() => {});
    }
    this.stopping.abort();
    if (this.running) await waitAtMost(this.options.killAfterMs, this.running);
    await this.group.end();
    this.connection.close();
  }

  private async decide(
    { toolCall, options }: RequestPermissionRequest,
    abortSignal: AbortSignal,
  ): Promise<RequestPermissionOutcome> {
    const choose = (kind: PermissionOptionKind) => {
      const option = options.find((offered) => offered.kind === kind);
      return option && ({ outcome: 'selected', optionId: option.optionId } as const);
    };
    const allow = choose('allow_once');
    const reject = choose('reject_once') ?? choose('reject_always') ?? CANCELLED;
    const { signal } = this.stopping;
    if (signal.aborted) return CANCELLED;
    if (!allow) {
      this.updates.fail(toolCall, 'Refused: the agent offered no way to allow this call only once.');
      return reject;
    }
    const asked = this.host.requestPermission({ ...this.updates.describe(toolCall), abortSignal });
    const decision = await untilAborted(signal, asked).catch(() => 'cancelled' as const);
    return { approved: allow, denied: reject, cancelled: CANCELLED }[decision];
  }

  private async explain(cause: unknown): Promise<string> {
    if (cause instanceof RequestError) {
      const detail = cause.data === undefined ? '' : ` ${JSON.stringify(cause.data).slice(0, 1_000)}`;
      return this.group.withStderr(`It answered with an error: ${cause.message}${detail}.`);
    }
    return this.group.withStderr(this.connection.signal.aborted ? await this.lost : `${(cause as Error).message}.`);
  }
}

function streamOf(group: ProcessGroup): Stream {
  const chunks: AsyncIterator<Uint8Array> = group.output[Symbol.asyncIterator]();
  return ndJsonStream(
    new WritableStream({ write: (chunk) => group.write(chunk) }),
    new ReadableStream({
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    }),
  );
}
