import { createHash, randomBytes } from 'node:crypto';
import { canonical } from '../protocol/json.js';

export function randomId(prefix: string): string {
  return `${prefix}_${randomBytes(12).toString('hex')}`;
}

/** Equal parts give an equal hash, whatever the order of their keys. */
export function hashOf(...parts: unknown[]): string {
  return createHash('sha256').update(canonical(parts)).digest('hex').slice(0, 24);
}

export function derivedId(prefix: string, ...parts: unknown[]): string {
  return `${prefix}_${hashOf(...parts)}`;
}
