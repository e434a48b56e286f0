import { z } from 'zod';
import { ReinsError } from '../protocol/errors.js';
import { toJson } from '../protocol/json.js';
import { endJob, getJob, isAnswered, isOpen, jobWithToken } from '../store/jobs.js';
import type { JobAnswer } from '../store/tables.js';
import type { Scope } from './scope.js';

export interface JobReceipt {
  runId: string;
  /** The job had its answer already, and that one stands. */
  duplicate: boolean;
}

/** Finishes job tools from outside, such as from a webhook, by the `ctx.jobToken` that their `start` was given. */
export class Jobs {
  constructor(private readonly scope: Scope) {}

  /** It may come twice, or before `start` has returned. Throws `job_closed` for a job that was cancelled or given up. */
  async complete(token: string, result: unknown): Promise<JobReceipt> {
    return this.#answer(token, { result: toJson(result, "The job's result", this.scope.connected.limits) });
  }

  /** Gives the model an error result. */
  async fail(token: string, message: string): Promise<JobReceipt> {
    return this.#answer(token, { error: this.scope.parse(z.string().min(1), message, 'The message') });
  }

  async #answer(token: string, answer: JobAnswer): Promise<JobReceipt> {
    const { store, tenant } = this.scope;
    const { id, runId } = await jobWithToken(store.db, tenant, this.scope.key(token, 'The token'));
    return store.withRun(runId, async (tx, run) => {
      const job = await getJob(tx.db, id);
      if (isAnswered(job)) return { runId, duplicate: true };
      if (!isOpen(job)) throw new ReinsError('job_closed', `Job ${id} was cancelled or given up, and takes no result.`);
      await endJob(tx, run, job, 'error' in answer ? 'failed' : 'done', answer);
      return { runId, duplicate: false };
    });
  }
}
