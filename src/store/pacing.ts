import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from './database.js';

/**
 * For one of many pieces of work in a row. SQLite has one writer and never yields to the event loop, so the others get
 * as much time as the piece took.
 */
export async function paced<T>({ kind }: Database, work: () => Promise<T>): Promise<T> {
  const began = performance.now();
  const result = await work();
  if (kind === 'sqlite') await sleep(performance.now() - began);
  return result;
}
