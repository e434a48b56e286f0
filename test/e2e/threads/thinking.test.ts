import { beforeAll, beforeEach, expect, test } from 'vitest';
import type { ThreadHandle } from '../../../src/client/thread-handle.js';
import { defineAgent, type Hooks } from '../../../src/index.js';
import { vendorModel } from '../../support/vendor-models.js';
import { startWorld } from '../../support/world.js';
import { ended, padded, threadWith, type World } from './thread-history.js';

/** How many thinking blocks each request had. */
let thoughts: number[];
let instructions: string;
let prepareStep: Hooks['prepareStep'];
let world: World;

/** The server refuses a thinking block once anything before it has changed. */
function respond({ body, messages, lastUser }) {
  thoughts.push(body.messages.flatMap(({ content }) => content).filter(({ type }) => type === 'thinking').length);
  const handsOver = lastUser === 'Hand over' && messages.at(-1).role === 'user';
  return { reasoning: 'Hm.', ...(handsOver ? { calls: [{ name: 'transfer_to_other' }] } : { text: 'Done.' }) };
}

beforeAll(async () => {
  world = await startWorld({ shared: true, respond });
  const model = vendorModel(world.server.url, 'anthropic');
  const handoffs = [defineAgent({ name: 'other', model, instructions: 'Be brief.' })];
  const hooks = { prepareStep: (event, ctx) => prepareStep?.(event, ctx) };
  const agent = defineAgent({ name: 'a', model, instructions: () => instructions, handoffs, hooks });
  await world.startWorker({ agents: [agent] });
});

let thread: ThreadHandle;
beforeEach(async () => {
  [thoughts, instructions, prepareStep] = [[], 'Be brief.', undefined];
  thread = await threadWith(world, 'a', padded('First', 200), 'Second');
  expect(thoughts.splice(0)).toEqual([0, 1]);
});

const say = async (...inputs) => {
  for (const input of inputs) await ended(thread.send(input));
};

test('signed thinking is kept while nothing before it changes, in a fork too', async () => {
  prepareStep = ({ messages }) => ({ messages });
  await say('Third');
  thread = await thread.fork();
  await say('Fourth');
  expect(thoughts).toEqual([2, 3]);
});

test('a compaction drops the thinking in its tail, and later thinking is kept', async () => {
  await ended(thread.compact());
  await say('Third', 'Fourth');
  expect(thoughts).toEqual([0, 0, 1]);
});

test('a handoff drops it', async () => {
  await say('Hand over');
  expect(thoughts).toEqual([2, 0]);
});

test('changed instructions drop it', async () => {
  instructions = 'Be thorough.';
  await say('Third', 'Fourth');
  expect(thoughts).toEqual([0, 1]);
});

test.each([
  ['tools', () => ({ activeTools: [] })],
  ['instructions', ({ messages }) => ({ messages, instructions: 'Be thorough.' })],
  ['messages', ({ messages }) => ({ messages: messages.slice(2) })],
])('prepareStep drops it by changing the %s of one request', async (_, change) => {
  prepareStep = change;
  await say('Third');
  prepareStep = undefined;
  await say('Fourth');
  expect(thoughts).toEqual([0, 2]);
});
