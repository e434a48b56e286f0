const LONE_SURROGATE = /[\uD800-\uDBFF](?![\uDC00-\uDFFF])|(?<![\uD800-\uDBFF])[\uDC00-\uDFFF]/g;

/** Replaces halves of surrogate pairs, which providers reject. */
export function wellFormed(text: string): string {
  return text.replace(LONE_SURROGATE, '\uFFFD');
}

/** At most `length` characters, never cut inside a surrogate pair. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, '')}…`;
}

const NOTICE_BYTES = 200;

/** For a tool's result: its start, within `bytes`, and a notice that tells the model so. */
export function clipText(text: string, bytes: number, advice = 'Ask for a smaller part if you need more.'): string {
  const size = Buffer.byteLength(text);
  if (size <= bytes) return text;
  // Streaming makes the decoder hold back a character that the cut has split.
  const start = Buffer.from(text.slice(0, bytes)).subarray(0, Math.max(bytes - NOTICE_BYTES, 0));
  const kept = new TextDecoder('utf-8', { ignoreBOM: true }).decode(start, { stream: true });
  return `${kept}\n[Clipped: this is the start of a result of ${size} bytes. ${advice}]`;
}

/** Quotes a name or an id for a message, so that it stays short and on one line. */
export function quote(text: string): string {
  return JSON.stringify(clip(text, 80));
}

export function listOf(names: Iterable<string>): string {
  return [...names].sort().join(', ') || 'none';
}

/** A word as a POSIX shell has to be given it. */
export const shellWord = (word: string) => (/^[\w./:@=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
