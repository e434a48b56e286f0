import { expect } from 'vitest';
import { z } from 'zod';
import { defineTool } from '../../../src/index.js';
import { textOf } from '../../support/model-server.js';
import { eventsOf, expectWellFormed, type startWorld } from '../../support/world.js';

export type World = Awaited<ReturnType<typeof startWorld>>;

export const tool = (execute, options = {}) => defineTool({ inputSchema: z.looseObject({}), execute, ...options });

export const isSummary = (request) => request.system.startsWith('You summarise');

/** All that a request says, apart from its instructions. */
export const textIn = (request) =>
  request.messages
    .filter(({ role }) => role !== 'system')
    .map(textOf)
    .join('\n');

/** A word and then filler, about this many tokens long. */
export const padded = (word, tokens) => `${word} ${'.'.repeat(tokens * 4)}`;

/** Waits for a run, checks that it ended that way with sound events, and returns its result and its events. */
export async function ended(starting, status = 'completed') {
  const run = await starting;
  const result = await run.result();
  expect(result).toMatchObject({ status });
  const events = await eventsOf(run);
  expectWellFormed(events);
  return { ...result, events, ofType: (type) => events.filter((event) => event.type === type) };
}

/** A new thread, with one completed run for each input. */
export async function threadWith({ reins }, agent, ...inputs) {
  const thread = reins.thread(crypto.randomUUID());
  for (const input of inputs) await ended(thread.send(input, { agent }));
  return thread;
}

export const entriesOf = async (thread, query) => (await thread.entries({ limit: 1000, ...query })).items;

/** A model that summarises a text to the `WORD1`s in it, so that a test can see what a summary covers. */
export const wordsIn = (request) => [...new Set(textIn(request).match(/\b[A-Z]+\d+\b/g))].join(' ') || 'Nothing.';

export const summarising = (respond) => (request) => (isSummary(request) ? wordsIn(request) : respond(request));
