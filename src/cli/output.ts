import { safeJson, safeLine, safeText } from './escape.js';
import type { OutputStream } from './io.js';

const STYLES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 } as const;
export type Style = keyof typeof STYLES;

/** The only way to a stream: whatever passes is escaped first, and styled after. */
export class Output {
  readonly isTerminal: boolean;
  /** Fires when the reader has gone, as `head` does. Later writes are dropped. */
  readonly closed: AbortSignal;
  readonly #hasColour: boolean;
  #isMidLine = false;

  constructor(private readonly stream: OutputStream) {
    this.isTerminal = stream.isTTY === true;
    this.#hasColour = this.isTerminal && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
    const closing = new AbortController();
    this.closed = closing.signal;
    stream.on('error', (error) => closing.abort(error));
  }

  write(text: string, style?: Style): void {
    if (text === '' || this.closed.aborted) return;
    const safe = safeText(text);
    this.stream.write(style && this.#hasColour ? `\x1b[${STYLES[style]}m${safe}\x1b[0m` : safe);
    this.#isMidLine = !safe.endsWith('\n');
  }

  endLine(): void {
    if (this.#isMidLine) this.write('\n');
  }

  line(text = '', style?: Style): void {
    this.endLine();
    this.write(text, style);
    this.write('\n');
  }

  json(value: unknown): void {
    this.line(safeJson(value));
  }

  /** Aligned columns. Rows whose last cell is undefined are left out. */
  table(all: (string | undefined)[][], header?: string[]): void {
    const shown = all.filter((row) => row.at(-1) !== undefined);
    const rows = (header ? [header, ...shown] : shown).map((row) => row.map((cell) => safeLine(cell ?? '')));
    const widths = rows[0]?.map((_, column) => rows.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
    for (const [index, row] of rows.entries()) {
      const text = row.map((cell, column) => cell.padEnd(widths?.[column] ?? 0)).join('  ');
      this.line(text.trimEnd(), header && index === 0 ? 'dim' : undefined);
    }
  }

  /** Resolves when all that was written has left, or never will. */
  flushed(): Promise<void> {
    return new Promise((done) => (this.closed.aborted ? done() : this.stream.write('', () => setImmediate(done))));
  }
}
