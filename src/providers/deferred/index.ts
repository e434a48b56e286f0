export { anthropicBatch } from './anthropic-batch.js';
export { openaiBackground } from './openai-background.js';
export { openaiBatch } from './openai-batch.js';
export type { DeferredOptions } from './vendor-api.js';
