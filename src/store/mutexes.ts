import { hashOf } from '../domain/ids.js';

/** A key for an advisory lock. Two things that share one by chance merely wait for each other. */
export function mutexOf(...parts: string[]): number {
  return Number.parseInt(hashOf(...parts).slice(0, 12), 16);
}

export const threadMutex = (tenant: string, id: string) => mutexOf('thread', tenant, id);

/** Guards a tenant's named resources. It is always taken after a thread's. */
export const resourcesMutex = (tenant: string) => mutexOf('resources', tenant);

/** Whoever reads a tenant's pauses shares this until the commit. Adding or lifting one takes it alone. */
export const pausesMutex = (tenant: string) => mutexOf('pauses', tenant);

/** A transaction did not get a mutex, and has been rolled back. */
export class MutexBusy extends Error {}
