import {
  type CallToolResult,
  Client,
  type Tool as McpTool,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
} from '@modelcontextprotocol/client';
import { ReinsError } from '../../protocol/errors.js';
import { MAX_DELAY_MS, untilAborted } from '../../protocol/timers.js';
import { redact, rememberHeaders } from '../redact.js';
import { HttpTransport, STREAM_LOST } from './http-transport.js';
import { labelOf, type McpServerOptions } from './options.js';
import { StdioTransport } from './stdio-transport.js';

/** One session with a server. Once it has failed it takes no more requests, and closes after those it has. */
export class Connection {
  state: 'connecting' | 'open' | 'retired' = 'connecting';
  /** Whether the server may offer other tools than `listTools` last returned. */
  toolsChanged = true;
  private readonly client: Client;
  private readonly transport: HttpTransport | StdioTransport;
  private readonly label: string;
  private readonly ready: Promise<void>;
  private requests = 0;
  private checking = false;
  private closing?: Promise<void>;

  constructor(
    private readonly options: McpServerOptions,
    private readonly onClosed: () => void,
  ) {
    this.label = labelOf(options);
    this.transport = 'url' in options ? new HttpTransport(options) : new StdioTransport(options);
    const onChanged = () => {
      this.toolsChanged = true;
    };
    this.client = new Client(
      { name: 'reins', version: '1' },
      {
        versionNegotiation: options.versionNegotiation,
        listChanged: { tools: { autoRefresh: false, debounceMs: 0, onChanged } },
      },
    );
    this.client.onclose = () => this.retire();
    if ('url' in options) this.client.onerror = () => void this.check();
    this.ready = this.connect();
  }

  get isBusy(): boolean {
    return this.state === 'connecting' || this.requests > 0;
  }

  listTools(): Promise<McpTool[]> {
    return this.request('the listing of its tools', undefined, async () => {
      // Cleared first, so that a change during the listing is not missed.
      this.toolsChanged = false;
      try {
        return (await this.client.listTools(undefined, { cacheMode: 'bypass' })).tools;
      } catch (error) {
        this.toolsChanged = true;
        throw error;
      }
    });
  }

  callTool(tool: McpTool, input: Record<string, unknown>, signal?: AbortSignal): Promise<CallToolResult> {
    return this.request(`the call to ${JSON.stringify(tool.name)}`, signal, () =>
      this.client.callTool(
        { name: tool.name, arguments: input },
        {
          signal,
          timeout: this.options.timeout ?? MAX_DELAY_MS,
          // With the definition at hand, the client never sends a call a second time.
          toolDefinition: tool,
          // Asks for progress reports, which keep a long call's HTTP stream from being cut as idle.
          onprogress: () => {},
        },
      ),
    );
  }

  close(): Promise<void> {
    this.state = 'retired';
    this.closing ??= this.transport.close().finally(this.onClosed);
    return this.closing;
  }

  private async connect(): Promise<void> {
    try {
      await this.client.connect(this.transport);
      if (this.state === 'connecting') this.state = 'open';
    } catch (cause) {
      const why = this.explain(cause);
      await this.close();
      throw this.refusalOfCredentials(cause) ?? new Error(`Could not connect to the ${this.label}. ${why}`, { cause });
    }
  }

  private async request<T>(what: string, signal: AbortSignal | undefined, send: () => Promise<T>): Promise<T> {
    await untilAborted(signal, this.ready);
    this.requests++;
    try {
      return await send();
    } catch (cause) {
      signal?.throwIfAborted();
      const why = this.explain(cause);
      if (!isLoss(cause))
        throw this.refusalOfCredentials(cause) ?? new Error(`The ${this.label} failed ${what}. ${why}`, { cause });
      this.state = 'retired';
      const outcome = cause instanceof SdkHttpError ? 'It was refused' : 'Its outcome is unknown';
      throw new Error(
        `The connection to the ${this.label} was lost during ${what}. ${outcome}, and it was not sent again. ${why}`,
        { cause },
      );
    } finally {
      this.requests--;
      if (this.state === 'retired') this.retire();
    }
  }

  /** After trouble on an idle HTTP connection, finds a dead session before a tool call does. */
  private async check(): Promise<void> {
    if (this.checking || this.state !== 'open' || this.requests > 0) return;
    this.checking = true;
    await this.client.ping().catch((error) => isLoss(error) && this.retire());
    this.checking = false;
  }

  private retire(): void {
    this.state = 'retired';
    if (this.requests === 0) void this.close();
  }

  /** Waiting does not cure this, and nor does another model. */
  private refusalOfCredentials(error: unknown): ReinsError | undefined {
    const isRefused =
      error instanceof SdkHttpError
        ? [401, 403].includes(error.status ?? 0)
        : /^(Unauthorized|InsufficientScope)Error$/.test((error as Error)?.name);
    if (!isRefused || !('url' in this.options)) return undefined;
    if (typeof this.options.headers === 'object') rememberHeaders(this.options.headers);
    return new ReinsError(
      'provider_auth',
      `The ${this.label} refused its credentials. Check its "headers". ${redact(this.explain(error))}`,
    );
  }

  private explain(error: unknown): string {
    if (this.transport instanceof StdioTransport && this.transport.ending) return this.transport.ending;
    const { message, cause } = error as Error;
    const status = error instanceof SdkHttpError ? `HTTP ${error.status}: ` : '';
    const detail = cause instanceof Error && cause.message ? ` (${cause.message})` : '';
    return `${status}${message}${detail}`.slice(0, 2_000);
  }
}

function isLoss(error: unknown): boolean {
  if (error instanceof ProtocolError) return error.data === STREAM_LOST;
  // The specification answers an unknown session with 404. Many servers use 400.
  if (error instanceof SdkHttpError) return error.status === 404 || error.status === 400;
  if (error instanceof SdkError) return [SdkErrorCode.ConnectionClosed, SdkErrorCode.NotConnected].includes(error.code);
  // fetch() reports a network failure as a TypeError.
  return error instanceof TypeError;
}
