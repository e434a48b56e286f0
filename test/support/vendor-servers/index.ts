export { AnthropicServer } from './anthropic-server.js';
export type { Job, Outcome, Reply } from './job-server.js';
export { OpenaiServer } from './openai-server.js';
export { StreamServer } from './stream-server.js';
