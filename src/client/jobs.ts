import { z } from 'zod';
import { dropQuestionAboutJob } from '../domain/doubts.js';
import { answerJob } from '../domain/jobs.js';
import type { JobAnswer } from '../domain/records.js';
import { toJson } from '../protocol/json.js';
import { jobWithToken } from '../store/calls.js';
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
    return store.withRun(runId, (draft, run) => {
      dropQuestionAboutJob(draft, run, id);
      return { runId, duplicate: !answerJob(draft, run, id, answer) };
    });
  }
}
