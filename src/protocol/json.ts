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
    // The length first, because escaping can make a text six times as long.
    count(raw.length);
    const whole = wellFormed(raw);
    count(Buffer.byteLength(JSON.stringify(whole)) - raw.length);
    return whole;
  };
  const literal = (item: number | boolean | null) => {
    count(String(item).length);
    return item;
  };
  const orNull = (item: Json | undefined) => (item === undefined ? literal(null) : item);
  /** The brackets, and the commas between them. */
  const enclose = (length: number) => count(1 + Math.max(length, 1));
  const convertObject = (object: object): Json | undefined => {
    if (object instanceof ArrayBuffer) return text(Buffer.from(object).toString('base64'));
    if (object instanceof Uint8Array) return text(Buffer.from(object).toString('base64'));
    if ('toJSON' in object && typeof object.toJSON === 'function') {
      const own: unknown = object.toJSON();
      if (own !== object) return convert(own);
    }
    if (Array.isArray(object) || object instanceof Set || isTypedArray(object)) {
      enclose(object instanceof Set ? object.size : object.length);
      return Array.from(object, (item) => orNull(convert(item)));
    }
    const fields = object instanceof Map ? [...object] : Object.entries(object);
    if (object instanceof Error) fields.unshift(['name', object.name], ['message', object.message]);
    enclose(fields.length);
    count(fields.length); // The colons.
    const converted = fields.map(([key, field]) => [keyOf(key), convert(field)] as const);
    return Object.fromEntries(converted.filter(([, field]) => field !== undefined));
  };
  /** A Map's keys may be objects, which as plain text would all be the same. */
  const keyOf = (key: unknown) => (typeof key === 'object' ? JSON.stringify(orNull(convert(key))) : text(String(key)));
  const convert = (item: unknown): Json | undefined => {
    if (typeof item === 'string') return text(item);
    if (typeof item === 'bigint') return text(item.toString());
    if (typeof item === 'number') return Number.isFinite(item) ? literal(item) : text(String(item));
    if (typeof item === 'boolean' || item === null) return literal(item);
    if (typeof item !== 'object') return undefined;
    if (enclosing.has(item)) return text('[Circular]');
    if (enclosing.size >= limits.jsonDepth) throw tooLarge(what, `${limits.jsonDepth} levels (limits.jsonDepth)`);
    enclosing.add(item);
    const result = convertObject(item);
    enclosing.delete(item);
    return result;
  };
  return orNull(convert(value));
}

const isTypedArray = (object: object): object is Float64Array => ArrayBuffer.isView(object) && 'length' in object;

/** JSON text with sorted keys: equal values give equal text. */
export function canonical(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'object' && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}
