import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { ReinsError } from '../protocol/errors.js';
import { isPortFree, LOOPBACK } from './ports.js';
import { isExecutable } from './programs.js';
import { startWatchdog } from './watchdog.js';

const START_TIMEOUT_MS = 60_000;
const STOP_TIMEOUT_MS = 5_000;

/** Controls a local server. Calls take effect in the order they are made, and each is safe to repeat. */
export interface ServerControl {
  /** Shuts the server down for good and removes its temporary files. */
  stop(): Promise<void>;
  /** Ends the server at once, as a crash would, and keeps its data. */
  kill(): Promise<void>;
  /** Brings a killed server back on the same ports and data, and resolves when it is ready. */
  start(): Promise<void>;
  /** Shuts the server down cleanly and brings it back on the same ports and data. */
  restart(): Promise<void>;
}

export interface ServerProcessOptions {
  name: string;
  command: string;
  args: string[];
  spawn?: Pick<SpawnOptions, 'uid' | 'gid' | 'cwd' | 'env'>;
  ports: number[];
  /** Rejects until the server is ready. */
  probe(): Promise<unknown>;
  /** What the server prints if one whose parent has just died still has its files. That takes longer than its ports. */
  heldUp?: RegExp;
  signals: { stop: NodeJS.Signals; kill: NodeJS.Signals };
  /** Removed when the server stops for good. */
  tempFolder?: string;
  log?(message: string): void;
}

interface Running {
  child: ChildProcess;
  /** Resolves with how it ended and the last of its output. */
  ended: Promise<string>;
}

/**
 * Runs a server that never outlives this process. It has a process group of its own, so Ctrl-C in a terminal reaches
 * only the parent, which can drain its work first.
 */
export async function startServerProcess(options: ServerProcessOptions): Promise<ServerControl> {
  const { name, signals, tempFolder } = options;
  const watchdog = startWatchdog(tempFolder, signals.stop);
  let running: Running | undefined;
  let stopped = false;
  let queue = Promise.resolve();

  function inOrder(action: () => Promise<void>): () => Promise<void> {
    return () => {
      const result = queue.then(action);
      queue = result.catch(() => {});
      return result;
    };
  }

  async function start() {
    if (stopped) throw new ReinsError('setup_failed', `${name} was stopped for good. Use kill() before start().`);
    if (running) return;
    if (!isExecutable(options.command)) {
      throw new ReinsError('setup_failed', `${name} cannot start: ${options.command} is not an executable file.`);
    }
    await requireFreePorts(options);
    // By then the other one's watchdog has killed it.
    const giveUpAt = Date.now() + STOP_TIMEOUT_MS + 1000;
    for (let how = await tryToStart(); how !== undefined; how = await tryToStart()) {
      if (!options.heldUp?.test(how) || Date.now() > giveUpAt) {
        throw new ReinsError('setup_failed', `${name} did not start: ${how}`);
      }
      await delay(100);
    }
  }

  /** Returns how the server ended, if it did before it was ready. */
  async function tryToStart(): Promise<string | undefined> {
    const current = launch(options);
    let ready = false;
    running = current;
    watchdog.watch(current.child.pid);
    void current.ended.then((how) => {
      watchdog.watch(undefined);
      if (running !== current) return;
      running = undefined;
      if (ready) options.log?.(`${name} stopped by itself: ${how}`);
    });
    const deadline = Date.now() + START_TIMEOUT_MS;
    while (!ready) {
      try {
        await options.probe();
        ready = true;
      } catch (error) {
        if (Date.now() > deadline) {
          await end(signals.kill);
          throw new ReinsError('setup_failed', `${name} was not ready in time (${error}): ${await current.ended}`);
        }
        await delay(20);
      }
      if (running !== current) return current.ended;
    }
    return undefined;
  }

  async function end(signal: NodeJS.Signals) {
    if (!running) return;
    const { child, ended } = running;
    running = undefined;
    child.kill(signal);
    const force = setTimeout(() => child.kill('SIGKILL'), STOP_TIMEOUT_MS);
    await ended;
    clearTimeout(force);
  }

  async function stop() {
    stopped = true;
    // Data that is about to be removed needs no clean shutdown.
    await end(tempFolder ? signals.kill : signals.stop);
    if (tempFolder) await rm(tempFolder, { recursive: true, force: true, maxRetries: 5 });
    await watchdog.dismiss();
  }

  try {
    await start();
  } catch (error) {
    await stop();
    throw error;
  }
  return {
    stop: inOrder(stop),
    kill: inOrder(() => end(signals.kill)),
    start: inOrder(start),
    restart: inOrder(() => end(signals.stop).then(start)),
  };
}

async function requireFreePorts({ name, ports }: ServerProcessOptions): Promise<void> {
  for (const port of ports) {
    if (await isPortFree(port)) continue;
    throw new ReinsError(
      'setup_failed',
      `${name} cannot start: port ${port} on ${LOOPBACK} is in use. Stop what is listening there, or choose another port.`,
    );
  }
}

function launch({ command, args, spawn: options }: ServerProcessOptions): Running {
  const child = spawn(command, args, { ...options, detached: true, windowsHide: true });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-2_000);
    });
  }
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(error.message));
    child.on('close', (code, signal) => resolve(`it ended with ${signal ?? `code ${code}`}.\n${output}`.trim()));
  });
  return { child, ended };
}
