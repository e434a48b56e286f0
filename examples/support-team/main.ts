import { createInterface } from 'node:readline';
import { connect } from 'agent-reins/client';
import { createWorker } from 'agent-reins/worker';
import { modelFromEnv } from '../model.js';
import { supportTeam } from './agents.js';
import { Shop } from './shop.js';

const model = modelFromEnv();
if (!model) throw new Error('Set OPENAI_API_KEY, ANTHROPIC_API_KEY, or OPENAI_BASE_URL and REINS_MODEL.');
const agents = supportTeam(model, new Shop());

// In production the worker and the client are separate services.
const worker = await createWorker({ agents });
const working = worker.run();
const reins = await connect<typeof agents>();

const input = process.argv[2] ?? 'My teapot arrived in pieces. Please refund it.';
const run = await reins.start({ agent: 'triage', input, context: { customer: 'ada' } });

const terminal = createInterface({ input: process.stdin });
const answers = terminal[Symbol.asyncIterator]();
for await (const event of run.events()) {
  if (event.type === 'handoff') console.log(`${event.from} hands over to ${event.to}`);
  if (event.type !== 'approval_requested') continue;
  const { id, tool, input } = event.approval;
  console.log(`Allow ${tool} ${JSON.stringify(input)}? (y/n)`);
  if ((await answers.next()).value === 'y') await run.approve(id);
  else await run.deny(id, { reason: 'A supervisor declined.' });
}
terminal.close();

const { status, text, error } = await run.result();
console.log(`${status}: ${error?.message ?? text}`);
await Promise.all([reins.close(), worker.shutdown(), working]);
