import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { userTexts } from '../../support/model-server.js';
import { startWorld } from '../../support/world.js';

/** A world for a whole file. `script()` begins a test: it gives a new thread, and what the model will answer. */
export async function startInboxWorld(kind) {
  const holds = {};
  const work = defineTool({ inputSchema: z.object({}), execute: (_, ctx) => holds.tool.wait(ctx.abortSignal) });
  const agents = (model) => [
    defineAgent({ name: 'all', model, tools: { work } }),
    defineAgent({
      name: 'single',
      model,
      tools: { work },
      inbox: { steer: 'one-at-a-time', followUp: 'one-at-a-time' },
    }),
    defineAgent({ name: 'brief', model, maxTurns: 1 }),
    defineAgent({ name: 'ending', model, hooks: { beforeRunEnd: () => holds.end.wait() } }),
    defineAgent({
      name: 'persistent',
      model,
      hooks: {
        beforeRunEnd: ({ turn }) => (turn > 1 ? undefined : holds.end.wait().then(() => ({ followUp: 'more' }))),
      },
    }),
    defineAgent({
      name: 'tidy',
      model,
      cleanups: { tidy: () => holds.end.wait() },
      hooks: { beforeRun: (_, ctx) => ctx.onCleanup('tidy') },
    }),
  ];
  // No heartbeat is to find a terminated run before its test has sent it a message.
  const world = await startWorld({ kind, agents, shared: true, timing: { heartbeatTimeout: '1h' } });

  const script = (...replies) => {
    Object.assign(holds, { tool: gate(), end: gate() });
    /** For each request, what was said to the model since its last answer. */
    const heard = [];
    world.server.respond = ({ messages }) => {
      const since = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
      heard.push(userTexts({ messages: since }));
      const reply = replies.shift() ?? 'Done.';
      return typeof reply === 'function' ? reply() : reply;
    };
    return { thread: world.reins.thread(randomUUID()), heard, ...holds };
  };
  return { ...world, script };
}

export const WORK = { calls: [{ name: 'work' }] };
export const texts = (items) => items.map(({ text }) => text);
export const inboxOf = async (thread) => texts(await thread.inbox());

export async function enqueueAll(thread, ...kinds) {
  for (const kind of kinds) await thread.enqueue(kind.replace(/\d$/, ''), kind);
}
