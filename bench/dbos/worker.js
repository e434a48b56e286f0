import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { DBOS } from '@dbos-inc/dbos-sdk';
import { durableCalls } from '@dbos-inc/vercel-ai';
import { stepCountIs, streamText, tool, wrapLanguageModel } from 'ai';
import { z } from 'zod';
import { answer, config, fetchPage } from '../workers/shared.js';

const model = wrapLanguageModel({
  model: createOpenAICompatible({ name: 'test', baseURL: config.modelUrl, includeUsage: true }).chatModel('test'),
  middleware: durableCalls(),
});
const tools = {
  fetchPage: tool({
    description: 'Fetch a page.',
    inputSchema: z.object({ bytes: z.number() }),
    execute: (input) => DBOS.runStep(() => fetchPage(input), { name: 'fetchPage' }),
  }),
};

/** The pattern of the integration's README: `streamText` in a workflow, each tool a step, and retries left to DBOS. */
async function agent(prompt) {
  const stopWhen = stepCountIs(100_000);
  const result = streamText({ model, instructions: 'You read pages.', prompt, tools, stopWhen, maxRetries: 0 });
  await result.consumeStream();
  return await result.text;
}
const workflow = DBOS.registerWorkflow(agent, { name: 'agent' });

DBOS.setConfig({ name: 'bench', systemDatabaseUrl: config.store, logLevel: 'error' });
await DBOS.launch();
// A workflow is called in the process that runs it, as in the README. A queue and a client would add their polling.
answer({ run: (prompt) => workflow(prompt) });
