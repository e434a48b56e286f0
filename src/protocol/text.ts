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

/** Quotes a name or an id for a message, so that it stays short and on one line. */
export function quote(text: string): string {
  return JSON.stringify(clip(text, 80));
}

export function listOf(names: Iterable<string>): string {
  return [...names].sort().join(', ') || 'none';
}
