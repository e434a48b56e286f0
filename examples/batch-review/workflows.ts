import { workflowInfo } from '@temporalio/workflow';
import { runAgent } from 'agent-reins/workflows';
import type { Verdict } from './agent.js';

// Reins's own workflow types, so that this worker can run the children.
export * from 'agent-reins/workflows/definitions';

export interface Batch {
  listings: string[];
  /** How many reviews may run at once. */
  concurrency: number;
  /** For the whole batch. */
  tokens: number;
}

export type Review = Verdict | { notReviewed: string };

/** Reviews each listing in a run of its own. Cancelling this workflow aborts the runs that are under way. */
export async function reviewListings({ listings, concurrency, tokens }: Batch): Promise<Review[]> {
  const budget = { tokens, key: workflowInfo().firstExecutionRunId };
  const reviews: Review[] = listings.map(() => ({ notReviewed: 'budget_exceeded' }));
  const waiting = [...listings.entries()];

  async function reviewInTurn() {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, input] = next;
      const { output, error, status } = await runAgent<Verdict>({ agent: 'reviewer', input, budget });
      reviews[index] = output ?? { notReviewed: error?.code ?? status };
      if (error?.code === 'budget_exceeded') return;
    }
  }
  await Promise.all(Array.from({ length: concurrency }, reviewInTurn));
  return reviews;
}
