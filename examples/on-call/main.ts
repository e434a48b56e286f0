import { createInterface } from 'node:readline';
import { ReinsError } from 'agent-reins';
import { connect } from 'agent-reins/client';
import { createWorker } from 'agent-reins/worker';
import { modelFromEnv } from '../model.js';
import { onCall } from './agent.js';
import { Fleet } from './fleet.js';

const model = modelFromEnv();
if (!model) throw new Error('Set OPENAI_API_KEY, ANTHROPIC_API_KEY, or OPENAI_BASE_URL and REINS_MODEL.');

// In production the worker and the client are separate services.
const worker = await createWorker({ agents: [onCall(model, new Fleet())] });
const working = worker.run();
const reins = await connect();

// With this key, a second start within the hour follows the same run.
const input = process.argv[2] ?? 'Checkout is slow.';
const run = await reins.start({
  agent: 'on-call',
  input,
  idempotencyKey: `${new Date().toISOString().slice(0, 13)} ${input}`,
});

const terminal = createInterface({ input: process.stdin });
const lines = terminal[Symbol.asyncIterator]();

/** Asks until an answer fits, or the question has been closed in another way. */
async function answer(id: string): Promise<void> {
  for (;;) {
    const question = (await run.status()).questions.find((it) => it.id === id);
    if (!question) return;
    console.log(`Question: ${JSON.stringify(question.input)}`);
    const { value, done } = await lines.next();
    try {
      await run.answer(id, value, done ? { error: 'Nobody is at the terminal.' } : {});
    } catch (error) {
      if (!(error instanceof ReinsError && ['invalid_input', 'question_closed'].includes(error.code))) throw error;
      console.log(error.message);
    }
  }
}

for await (const event of run.events()) {
  if (event.type === 'question_asked') await answer(event.question.id);
  if (event.type === 'tool_start') console.log(`Calling ${JSON.stringify(event.tool)}`);
  if (event.type === 'task_end') console.log(`Task ${event.taskId} has ended: ${event.outcome}`);
}
terminal.close();

const { status, text, error } = await run.result();
console.log(`${status}: ${error?.message ?? text}`);
await Promise.all([reins.close(), worker.shutdown(), working]);
