import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { eventsOf, expectWellFormed, type startWorld } from '../../support/world.js';

export type World = Awaited<ReturnType<typeof startWorld>>;

/** An agent whose instructions are its name, which tells the model's script who is asking. */
export const named = (name, model, more = {}) => defineAgent({ name, model, instructions: name, ...more });

export const toolThat = (execute, more = {}) => defineTool({ inputSchema: z.object({}), execute, ...more });

/** A script for each agent, by name. */
export const byAgent = (scripts) => (request) => {
  const script = scripts[request.system];
  return typeof script === 'function' ? script(request) : script;
};

/** A call to a sub-agent. */
export const task = (name, input = 'Do your part.') => ({ name, input: { input } });

export const ofType = (events, type) => events.filter((event) => event.type === type);

/** A run's result, with the events of its whole tree, which have to be well formed. */
export async function finish(run) {
  const result = await run.result();
  const events = await eventsOf(run, { children: true });
  expectWellFormed(events);
  return { ...result, events };
}

/** Runs an agent to its end, with the model following `respond`. `requests` are the model's, for this run. */
export async function play(world, agent, respond, request = {}) {
  const before = world.server.requests.length;
  world.server.respond = respond;
  const result = await finish(await world.reins.start({ agent, input: 'Go.', ...request }));
  return { ...result, requests: world.server.requests.slice(before) };
}
