import { createInterface } from 'node:readline';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { safeLine } from './escape.js';
import type { Io } from './io.js';

const CTRL_C = '\x03';

export type Reply = { line: string } | 'interrupted' | 'ended' | 'withdrawn';

export interface QuestionOptions {
  /** Withdraws the question. */
  signal?: AbortSignal;
  /** How long keys are ignored for before the question shows. */
  deafMs?: number;
}

/** Reads a line from the terminal. What was typed before the question showed is no answer to it. */
export async function ask(io: Io, question: string, { signal, deafMs = 50 }: QuestionOptions = {}): Promise<Reply> {
  const { stdin, stderr } = io;
  let typedAhead = '';
  const discard = (keys: Buffer) => {
    typedAhead += keys.toString();
  };
  // Raw mode also brings out a line that was begun and not ended.
  stdin.setRawMode?.(true);
  try {
    stdin.on('data', discard).resume();
    await sleep(deafMs);
    await nextTurn();
    stdin.off('data', discard);
    if (typedAhead.includes(CTRL_C)) return 'interrupted';
    if (signal?.aborted) return 'withdrawn';
    if (stdin.readableEnded) return 'ended';

    const lines = createInterface({ input: stdin, output: stderr, terminal: true, prompt: safeLine(question) });
    const reply = await new Promise<Reply>((resolve) => {
      signal?.addEventListener('abort', () => resolve('withdrawn'), { once: true });
      lines.once('line', (line) => resolve({ line: line.trim() }));
      lines.once('SIGINT', () => resolve('interrupted'));
      lines.once('close', () => resolve('ended'));
      lines.prompt();
    });
    lines.close();
    if (typeof reply === 'string') stderr.write('\n');
    return reply;
  } finally {
    stdin.setRawMode?.(false);
    stdin.pause();
  }
}
