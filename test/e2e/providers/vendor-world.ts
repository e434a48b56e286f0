import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { fileOf } from '../../providers/sample-files.js';
import { vendorModel, vendors } from '../../support/vendor-models.js';
import { startWorld } from '../../support/world.js';
import { play } from '../turn/harness.js';

/**
 * A world for the file with an agent for each vendor, named after it, and those that `more` makes of a function like
 * `vendorModel` and the common tools.
 */
export async function startVendorWorld(more = () => ({}), options = {}) {
  const world = await startWorld({ shared: true, ...options });
  const ran = [];
  const tools = {
    pay: defineTool({
      inputSchema: z.object({ say: z.string().optional() }),
      execute: ({ say }) => ran.push('pay') && (say ?? 'Paid.'),
    }),
    fetch: defineTool({
      inputSchema: z.object({ files: z.array(z.string()) }),
      execute: () => 'Fetched.',
      toModelOutput: ({ input }) => ({
        type: 'content',
        value: [{ type: 'text', text: 'Fetched.' }, ...input.files.map(fileOf)],
      }),
    }),
  };
  const modelOf = (vendor, settings) => vendorModel(world.server.url, vendor, settings);
  const specs = {
    ...Object.fromEntries(vendors.map((vendor) => [vendor, { model: modelOf(vendor) }])),
    ...more(modelOf, tools),
  };
  const agents = Object.entries(specs).map(([name, spec]) => defineAgent({ name, tools, ...spec }));
  await world.startWorker({ agents });

  /** A new thread, as a function that plays one run on it. */
  const newThread = (first) => {
    const thread = crypto.randomUUID();
    const send = (input, respond = () => 'Done.', agent = first) => {
      ran.length = 0;
      return play(world, respond, { agent, input, thread });
    };
    return Object.assign(send, { handle: world.reins.thread(thread) });
  };
  return { ...world, agents, ran, newThread };
}

export const withFiles = (text, ...files) => [
  { role: 'user', content: [{ type: 'text', text }, ...files.map((it) => (it.type ? it : fileOf(it)))] },
];

/** Asks for these calls once, and then answers. */
export function callsOnce(...calls) {
  let isAsked = false;
  return () => {
    const answer = isAsked ? 'Done.' : { reasoning: 'Hm.', calls };
    isAsked = true;
    return answer;
  };
}

export const refusal = (message, status = 400) => ({
  status,
  body: { type: 'error', error: { type: 'invalid_request_error', message } },
});

export const sentIn = (request) => JSON.stringify(request.body);
