import { type Limits, tooLarge } from './limits.js';
import { wellFormed } from './text.js';

export type Json = null | boolean | number | string | Json[] | { [key: string]: Json | undefined };

/**
 * Turns any value into JSON that both stores and every provider accept. Bytes become base64, a Map an object, a Set an
 * array, a BigInt its digits, and a reference to an enclosing object the text `[Circular]`.
 *
 * @param what Names the value in a `too_large` error.
 */
export function toJson(value: unknown, what: string, limits: Pick<Limits, 'contentBytes' | 'jsonDepth'>): Json {
  const enclosing = new Set<object>();
  let bytes = 0;

  // Counting while walking ends the walk early for a value whose shared parts would expand without bound.
  const count = (more: number) => {
    bytes += more;
    if (bytes > limits.contentBytes) throw tooLarge(what, `${limits.contentBytes} bytes (limits.contentBytes)`);
  };
  const text = (raw: string) => {
    count(Buffer.byteLength(raw));
    return wellFormed(raw);
  };
  const convertObject = (object: object): Json | undefined => {
    if (object instanceof ArrayBuffer) return text(Buffer.from(object).toString('base64'));
    if (object instanceof Uint8Array) return text(Buffer.from(object).toString('base64'));
    if ('toJSON' in object && typeof object.toJSON === 'function') {
      const own: unknown = object.toJSON();
      if (own !== object) return convert(own);
    }
    if (Array.isArray(object) || object instanceof Set) return Array.from(object, (item) => convert(item) ?? null);
    const fields = object instanceof Map ? [...object] : Object.entries(object);
    if (object instanceof Error) fields.unshift(['name', object.name], ['message', object.message]);
    const converted = fields.map(([key, field]) => [text(String(key)), convert(field)] as const);
    return Object.fromEntries(converted.filter(([, field]) => field !== undefined));
  };
  const convert = (item: unknown): Json | undefined => {
    count(2);
    if (typeof item === 'string') return text(item);
    if (typeof item === 'bigint') return text(item.toString());
    if (typeof item === 'number') return Number.isFinite(item) ? item : String(item);
    if (typeof item === 'boolean' || item === null) return item;
    if (typeof item !== 'object') return undefined;
    if (enclosing.has(item)) return '[Circular]';
    if (enclosing.size >= limits.jsonDepth) throw tooLarge(what, `${limits.jsonDepth} levels (limits.jsonDepth)`);
    enclosing.add(item);
    const result = convertObject(item);
    enclosing.delete(item);
    return result;
  };
  return convert(value) ?? null;
}

/** JSON text with sorted keys: equal values give equal text. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'object' && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
