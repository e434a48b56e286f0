import { z } from 'zod';
import { defineTool } from '../../../src/index.js';
import { callsThenEchoes, eventsOf, expectWellFormed } from '../../support/world.js';

export const toolOf = (execute, options = {}) => defineTool({ inputSchema: z.object({}), execute, ...options });

export const ofType = (events, type) => events.filter((event) => event.type === type);

/** Runs an agent to its end against a script. `results` are the tool results of the model's last request. */
export async function play(world, respond, request = {}) {
  const first = world.server.requests.length;
  world.server.respond = Array.isArray(respond) ? callsThenEchoes(...respond) : respond;
  const run = await world.reins.start({ agent: 'agent', input: 'Go', ...request });
  const result = await run.result();
  const events = await eventsOf(run);
  expectWellFormed(events);
  const requests = world.server.requests.slice(first);
  return { ...result, run, events, requests, results: requests.at(-1)?.toolResults, ends: ofType(events, 'tool_end') };
}

/** Answers each request with the next reply. */
export const inTurn =
  (...replies) =>
  () =>
    replies.shift();

/** A workflow's history as text, with its payloads decoded. */
export async function historyText(world, run) {
  await world
    .workflow(run)
    .result()
    .catch(() => {});
  const flatten = (value) => {
    if (value instanceof Uint8Array) return Buffer.from(value).toString();
    return typeof value === 'object' && value !== null ? Object.values(value).map(flatten).join('\n') : String(value);
  };
  return flatten(await world.history(run));
}
