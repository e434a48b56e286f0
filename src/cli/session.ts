import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { resolve } from 'node:path';
import type { Client, ConnectionOptions } from '@temporalio/client';
import type { DataConverter } from '@temporalio/common';
import type { Reins } from '../client/reins.js';
import type { Connected, Scope } from '../client/scope.js';
import { ReinsError } from '../protocol/errors.js';
import type { SharedOptions } from '../temporal/settings.js';
import { EXIT } from './exit-codes.js';
import { Inputs } from './input.js';
import type { Io } from './io.js';
import { Output } from './output.js';

export interface GlobalOptions extends Pick<SharedOptions, 'address' | 'namespace' | 'taskQueue'> {
  store?: string;
  keyService?: string;
  tenant?: string;
  actor?: string;
  json?: boolean;
}

/** Whether a command may create and migrate its store: `named` only one that the user has named. */
type Creation = 'never' | 'named' | 'always';

/** One invocation: its options, its streams and what it has opened. Libraries load when a command first needs them. */
export class Session {
  readonly out: Output;
  readonly err: Output;
  readonly inputs: Inputs;
  exitCode: number = EXIT.ok;
  readonly #releases: (() => unknown)[] = [];

  constructor(
    readonly io: Io,
    private readonly readOptions: () => GlobalOptions,
  ) {
    this.out = new Output(io.stdout);
    this.err = new Output(io.stderr);
    this.inputs = new Inputs(io);
  }

  get options(): GlobalOptions {
    return this.readOptions();
  }

  /** The options that a client and a worker share, as far as they were given. */
  get shared(): SharedOptions {
    const { tenant, actor, json, keyService, ...shared } = this.options;
    return shared;
  }

  /** A key service is code, so it cannot come from the environment as keys do. */
  async keys(): Promise<Pick<SharedOptions, 'encryptionKeys'>> {
    const file = this.options.keyService ?? process.env.REINS_KEY_SERVICE;
    return file ? { encryptionKeys: await (await import('./agents-file.js')).loadKeysFile(file) } : {};
  }

  get tenant(): string {
    return this.options.tenant ?? (process.env.REINS_TENANT || 'default');
  }

  /** Whether there is somebody to ask. */
  get isInteractive(): boolean {
    return this.err.isTerminal && this.io.stdin.isTTY === true && !this.io.stdin.readableEnded;
  }

  /** Prints a command's answer: the value with `--json`, and otherwise the line, or what the function prints. */
  answer(value: unknown, forPeople: string | (() => void)): void {
    if (this.options.json) this.out.json(value);
    else if (typeof forPeople === 'string') this.out.line(forPeople);
    else forPeople();
  }

  /** Has this done when the command ends, before whatever was deferred earlier. */
  defer(release: () => unknown): void {
    this.#releases.push(release);
  }

  async close(): Promise<void> {
    for (let release = this.#releases.pop(); release; release = this.#releases.pop()) await release();
  }

  async open(creation: Creation = 'never'): Promise<Connected> {
    const { open } = await import('../client/connect.js');
    const { DEFAULT_STORE } = await import('../temporal/settings.js');
    const named = this.options.store ?? (process.env.REINS_STORE || undefined);
    const migrate = creation === 'always' || (creation === 'named' && named !== undefined);
    const store = named ?? DEFAULT_STORE;
    if (!migrate && !store.includes('://') && !existsSync(store)) {
      throw new ReinsError(
        'setup_failed',
        `There is no store at ${resolve(store)}. Run this where \`reins dev\` runs, or name the workers' store with --store or REINS_STORE.`,
      );
    }
    const connected = await open({ ...this.shared, ...(await this.keys()), migrate }).catch((error: unknown) => {
      if (!(error instanceof ReinsError && error.code === 'store_outdated')) throw error;
      // The library's other remedy is an option that only code can set.
      throw new ReinsError(error.code, error.message.replace(/, or leave out `migrate: false`/, ''));
    });
    this.defer(() => connected.close());
    return connected;
  }

  async client(creation?: Creation): Promise<Reins> {
    return (await this.clientAndScope(creation)).reins;
  }

  /** For a command that has to look at more than the client tells. */
  async clientAndScope(creation?: Creation): Promise<{ reins: Reins; scope: Scope }> {
    const [{ Reins }, { Scope }] = await Promise.all([import('../client/reins.js'), import('../client/scope.js')]);
    const scope = new Scope(await this.open(creation), this.tenant);
    return { scope, reins: new Reins(scope).as({ tenant: this.tenant, actor: this.options.actor ?? osUser() }) };
  }

  /** Temporal alone, with no store. It is dialled on first use. */
  async temporal(dataConverter?: DataConverter): Promise<Server> {
    const { Client, Connection } = await import('@temporalio/client');
    const { connectionOptionsOf, namespaceOf, taskQueueOf } = await import('../temporal/settings.js');
    const settings = connectionOptionsOf(this.shared);
    // A history can be larger than gRPC's default of 4 MiB. The SDK means to allow this much, but omits the prefix.
    const channelArgs = { 'grpc.max_receive_message_length': 128 * 2 ** 20 };
    const connection = Connection.lazy({ ...settings, channelArgs });
    this.defer(() => connection.close());
    const client = new Client({ connection, namespace: namespaceOf(this.shared), dataConverter });
    return { client, settings, taskQueue: taskQueueOf(this.shared) };
  }
}

export interface Server {
  client: Client;
  settings: ConnectionOptions;
  taskQueue: string;
}

function osUser(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container's user may have no name.
    return process.env.USER || undefined;
  }
}
