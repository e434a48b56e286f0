import { anthropicBatch, openaiBackground, openaiBatch } from '../../src/providers/deferred/index.js';
import { AnthropicServer, OpenaiServer } from '../support/vendor-servers/index.js';
import { models, requestTo, started } from './fixtures.js';

export const kinds = {
  openaiBackground: { create: openaiBackground, Server: OpenaiServer, model: models.responses },
  openaiBatch: { create: openaiBatch, Server: OpenaiServer, model: models.responses },
  'openaiBatch (chat)': { create: openaiBatch, Server: OpenaiServer, model: models.chat },
  anthropicBatch: { create: anthropicBatch, Server: AnthropicServer, model: models.anthropic },
};

export const reasoningReply = {
  reasoning: { text: 'Think.', signature: 'sig==' },
  text: 'Looking.',
  calls: [{ name: 'weather', input: { city: 'Oslo' } }],
};

export async function setUp(kind, options = {}) {
  const { create, Server, model } = kinds[kind];
  const server = await started(new Server());
  const adapter = create({ ...server.options, ...options });
  const request = requestTo(model(server.baseURL), { instructions: 'Be kind.' });
  const never = new AbortController().signal;
  const submit = (what = request) => adapter.submit(what, { jobId: `run:${'7'.repeat(70)}/job 1` });
  const poll = (handle, abortSignal = never) => adapter.poll(handle, { request, abortSignal });
  const cancel = (handle) => adapter.cancel(handle, { abortSignal: never });
  const endWith = async (outcome) => {
    const handle = await submit();
    server.end(server.jobs.at(-1), outcome);
    return poll(handle);
  };
  return { server, adapter, request, submit, poll, cancel, endWith };
}
