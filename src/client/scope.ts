import type { Client } from '@temporalio/client';
import type { z } from 'zod';
import type { Transition } from '../domain/draft.js';
import type { Run } from '../domain/run.js';
import { runNotFound } from '../domain/run.js';
import type { Limits } from '../protocol/limits.js';
import { keySchema, parse } from '../protocol/parse.js';
import type { Store } from '../store/store.js';

/** What all views of one connection share. */
export interface Connected {
  store: Store;
  temporal: Client;
  taskQueue: string;
  limits: Limits;
  /** Fires when the client is closed. */
  closed: AbortSignal;
  close(): Promise<void>;
}

/** A connection as one tenant and actor see it. Another tenant's run is, to them, no run. */
export class Scope {
  constructor(
    readonly connected: Connected,
    readonly tenant: string,
    readonly actor?: string,
  ) {}

  get store(): Store {
    return this.connected.store;
  }

  parse<Schema extends z.ZodType>(schema: Schema, value: unknown, what: string): z.output<Schema> {
    return parse(schema, value, what, this.connected.limits);
  }

  key(value: unknown, what: string): string {
    return this.parse(keySchema, value, what);
  }

  isVisible(run: Run | undefined): run is Run {
    return run?.tenant === this.tenant && run.status !== 'unconfirmed';
  }

  async getRun(id: string): Promise<Run> {
    const run = await this.store.findRun(id);
    if (!this.isVisible(run)) throw runNotFound(id);
    return run;
  }

  withRun<T>(id: string, transition: Transition<T>): Promise<T> {
    return this.store.withRun(id, (draft, run) => {
      if (!this.isVisible(run)) throw runNotFound(id);
      return transition(draft, run);
    });
  }
}
