import '../temporal/check-client-sdk.js';
import { mkdir, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Connection } from '@temporalio/client';
import { ReinsError } from '../protocol/errors.js';
import { freePort, knock, LOOPBACK } from './ports.js';
import { type ServerControl, startServerProcess } from './server-process.js';
import { findTemporalCli } from './temporal-cli.js';

const NAMESPACE = 'default';
/** Temporal's `INDEXED_VALUE_TYPE_KEYWORD`. */
const KEYWORD = 2;

// Without these, each workflow step waits on the stock server's journal and its task polling.
const TUNING = [
  '--sqlite-pragma=journal_mode=WAL',
  '--dynamic-config-value=system.enableActivityEagerExecution=true',
  '--dynamic-config-value=history.transferProcessorMaxPollRPS=1000',
  // Deleting a closed workflow would otherwise take up to a minute.
  '--dynamic-config-value=history.transferProcessorEnsureCloseBeforeDelete=false',
  // Timers and retries would otherwise fire up to a second late.
  '--dynamic-config-value=history.timerProcessorMaxTimeShift="20ms"',
];

export interface DevServerOptions {
  /** The gRPC port. Default: a free one. */
  port?: number;
  /** Whether to serve the Temporal UI. Default: only when `uiPort` is given. */
  ui?: boolean;
  /** The UI's port. Default: a free one. */
  uiPort?: number;
  /** The SQLite file that holds the server's state. Default: a temporary file, which `stop()` removes. */
  dbFile?: string;
  /** Keyword search attributes to register in the namespace `default`. */
  searchAttributes?: string[];
  /** The path of the Temporal CLI. Default: what {@link findTemporalCli} finds or installs. */
  cli?: string;
  /** Told when the CLI is being installed, and when the server stops by itself. */
  log?(message: string): void;
}

export interface DevServer extends ServerControl {
  /** `host:port`, for a Temporal client or worker. */
  address: string;
  /** The Temporal UI's address, when it is on. */
  uiUrl?: string;
}

/**
 * Starts a Temporal dev server on loopback, and resolves when its namespace `default` is ready. The server ends with
 * `stop()` or with this process. Ctrl-C does not reach it, so a worker can drain before it is stopped.
 *
 * @example
 * const server = await startDevServer({ ui: true });
 * const connection = await Connection.connect({ address: server.address });
 *
 * @throws ReinsError `setup_failed` when a port is busy, the CLI cannot be had or the server does not start.
 */
export async function startDevServer(options: DevServerOptions = {}): Promise<DevServer> {
  const { ui = options.uiPort !== undefined, searchAttributes = [], log } = options;
  const port = options.port ?? (await freePort(options.uiPort));
  const uiPort = ui ? (options.uiPort ?? (await freePort(port))) : undefined;
  const ports = uiPort === undefined ? [port] : [port, uiPort];
  checkPorts(ports);
  const command = options.cli ?? (await findTemporalCli({ log }));
  const { dbFile, tempFolder } = await prepareDbFile(options.dbFile);
  const address = `${LOOPBACK}:${port}`;
  const uiUrl = uiPort === undefined ? undefined : `http://${LOOPBACK}:${uiPort}`;

  const control = await startServerProcess({
    name: 'The Temporal dev server',
    command,
    args: [
      'server',
      'start-dev',
      `--ip=${LOOPBACK}`,
      `--port=${port}`,
      uiPort === undefined ? '--headless' : `--ui-port=${uiPort}`,
      `--db-filename=${dbFile}`,
      '--log-level=error',
      ...TUNING,
      ...(tempFolder ? ['--sqlite-pragma=synchronous=OFF'] : []),
      ...searchAttributes.map((name) => `--search-attribute=${name}=Keyword`),
    ],
    ports,
    async probe() {
      await knock(port);
      if (uiUrl) await probeUi(uiUrl);
      await prepareNamespace(address, searchAttributes);
    },
    heldUp: /database is locked/,
    signals: { stop: 'SIGTERM', kill: 'SIGKILL' },
    tempFolder,
    log,
  });
  return { ...control, address, uiUrl };
}

function checkPorts(ports: number[]): void {
  for (const port of ports) {
    if (Number.isInteger(port) && port >= 1 && port <= 65_535) continue;
    throw new ReinsError('setup_failed', `${port} is not a port. Give a whole number from 1 to 65535, or none.`);
  }
  if (ports[0] === ports[1]) {
    throw new ReinsError('setup_failed', `The server and its UI cannot share port ${ports[0]}. Give each its own.`);
  }
}

async function prepareDbFile(given: string | undefined): Promise<{ dbFile: string; tempFolder?: string }> {
  if (given === undefined) {
    const tempFolder = await mkdtemp(join(tmpdir(), 'reins-temporal-'));
    return { dbFile: join(tempFolder, 'temporal.db'), tempFolder };
  }
  await mkdir(dirname(given), { recursive: true }).catch((error: Error) => {
    throw new ReinsError(
      'setup_failed',
      `Cannot keep Temporal's state in ${given} (${error.message}). Choose another file.`,
    );
  });
  return { dbFile: resolve(given) };
}

/** The UI listens for about a second before it can reach the server. */
async function probeUi(uiUrl: string): Promise<void> {
  const response = await fetch(`${uiUrl}/api/v1/namespaces/${NAMESPACE}`, { signal: AbortSignal.timeout(5_000) });
  const body = await response.text();
  if (!response.ok) throw new Error(`the UI answered ${response.status}: ${body}`);
}

async function prepareNamespace(address: string, attributes: string[]): Promise<void> {
  const connection = Connection.lazy({ address, interceptors: [] });
  try {
    await connection.withDeadline(Date.now() + 5_000, async () => {
      const { customAttributes } = await connection.operatorService.listSearchAttributes({ namespace: NAMESPACE });
      // The command line registers attributes only in a new file.
      const missing = attributes.filter((name) => !Object.hasOwn(customAttributes, name));
      if (missing.length === 0) return;
      const searchAttributes = Object.fromEntries(missing.map((name) => [name, KEYWORD]));
      await connection.operatorService.addSearchAttributes({ namespace: NAMESPACE, searchAttributes });
    });
  } finally {
    await connection.close();
  }
}
