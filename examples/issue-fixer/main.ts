import { resolve } from 'node:path';
import { connect } from 'agent-reins/client';
import { createWorker } from 'agent-reins/worker';
import { modelFromEnv } from '../model.js';
import { issueFixer } from './agent.js';

const [folder, issue, input] = process.argv.slice(2);
if (!folder || !issue || !input) throw new Error('Give a Git repository, an issue number and the text of the issue.');
const model = modelFromEnv();
if (!model) throw new Error('Set OPENAI_API_KEY, ANTHROPIC_API_KEY, or OPENAI_BASE_URL and REINS_MODEL.');
const agents = [issueFixer(model)];

// In production the worker and the client are separate services.
const worker = await createWorker({ agents });
const working = worker.run();
const reins = await connect<typeof agents>();

const run = await reins.start({
  agent: 'fixer',
  input,
  context: { repository: resolve(folder), issue: Number(issue) },
  // A second run for this issue waits until the first has cleaned up.
  locks: [`issue:${issue}`],
  deadline: '30m',
});
for await (const event of run.events()) {
  if (event.type === 'tool_end') console.log(`${event.tool}: ${event.outcome}`);
}

const { status, text, error } = await run.result();
console.log(`${status}: ${error?.message ?? text}`);
await Promise.all([reins.close(), worker.shutdown(), working]);
