import type { Readable, Writable } from 'node:stream';

export type InputStream = Readable & { isTTY?: boolean; setRawMode?(raw: boolean): unknown };
export type OutputStream = Writable & { isTTY?: boolean };

/** All that a command uses of its process. */
export interface Io {
  stdin: InputStream;
  stdout: OutputStream;
  stderr: OutputStream;
  /** Takes these signals over until the returned function is called. */
  onSignal(signals: NodeJS.Signals[], handle: () => void): () => void;
}

/** A launcher such as npm passes on a Ctrl-C that the terminal has sent to its child as well. */
const SAME_SIGNAL_MS = 500;

export function processIo(): Io {
  return {
    get stdin() {
      return process.stdin;
    },
    stdout: process.stdout,
    stderr: process.stderr,
    onSignal(signals, handle) {
      let last = 0;
      const listener = () => {
        if (Date.now() - last < SAME_SIGNAL_MS) return;
        last = Date.now();
        handle();
      };
      for (const signal of signals) process.on(signal, listener);
      return () => {
        for (const signal of signals) process.off(signal, listener);
      };
    },
  };
}

/** An agents file may hold a pool or a timer that would keep the process alive. */
export async function exitWhenFlushed(code: number): Promise<never> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  process.exit(code);
}
