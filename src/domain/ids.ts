import { createHash, randomUUID } from 'node:crypto';
import { ReinsError } from '../protocol/errors.js';
import { canonical } from '../protocol/json.js';
import { quote } from '../protocol/text.js';

export function randomId(prefix: string): string {
  // Node makes these from a pool, which is many times faster. The digits that are left out are not all random.
  const [first, second, , , last] = randomUUID().split('-');
  return `${prefix}_${first}${second}${last}`;
}

/** Equal parts give an equal hash, whatever the order of their keys. */
export function hashOf(...parts: unknown[]): string {
  return createHash('sha256').update(canonical(parts)).digest('hex').slice(0, 24);
}

export function derivedId(prefix: string, ...parts: unknown[]): string {
  return `${prefix}_${hashOf(...parts)}`;
}

/** @param id What the key gave the first time. */
export function idempotencyConflict(id: string): ReinsError {
  return new ReinsError(
    'idempotency_conflict',
    `This idempotency key was used for a different request (${quote(id)}). Repeat that request exactly, or use a new key.`,
  );
}
