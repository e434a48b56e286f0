import { randomUUID } from 'node:crypto';
import { Client } from '@temporalio/client';
import { modelFromEnv } from '../model.js';
import { reviewWorker } from './worker.js';
import type { reviewListings } from './workflows.js';

const model = modelFromEnv();
if (!model) throw new Error('Set OPENAI_API_KEY, ANTHROPIC_API_KEY, or OPENAI_BASE_URL and REINS_MODEL.');

const taskQueue = 'reviews';
const listings = ['A blue teapot', 'A "Rolax" watch, just like the real one', 'A bicycle', 'Leftover antibiotics'];
const worker = await reviewWorker(model, { taskQueue });
const reviews = await worker.runUntil(
  new Client().workflow.execute<typeof reviewListings>('reviewListings', {
    taskQueue,
    workflowId: `reviews-${randomUUID()}`,
    args: [{ listings, concurrency: 2, tokens: 20_000 }],
  }),
);
console.table(reviews.map((review, index) => ({ listing: listings[index], ...review })));
