import { type RawValue, rawValueTypeInfo } from '@temporalio/common';
import type { RawPayload } from '../protocol/wire.js';

/**
 * Hands a workflow or a signal handler its payloads undecoded. The SDK's own decoding fails the workflow task on
 * anything that is not JSON, and the run would be stuck on it for good.
 */
export const rawInput = {
  // The SDK looks each payload's type up by its position, and a sender can give any number of them.
  inputTypes: new Proxy([rawValueTypeInfo], {
    get: (types, key) => (/^\d+$/.test(String(key)) ? rawValueTypeInfo : Reflect.get(types, key)),
  }),
};

// Empty data arrives as a plain array, which the decoder would throw on.
const decode = (bytes: Uint8Array | null | undefined) => (bytes?.length ? new TextDecoder().decode(bytes) : '');

export function toRawPayload(values: RawValue[]): RawPayload {
  const [value, ...more] = values;
  if (!value) return 'none';
  if (more.length > 0) return null;
  const { metadata, data } = value.payload;
  const encoding = decode(metadata?.encoding);
  if (encoding === 'binary/null') return 'none';
  return encoding === 'json/plain' ? { json: decode(data) } : null;
}
