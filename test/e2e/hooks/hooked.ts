import { beforeAll, beforeEach } from 'vitest';
import { z } from 'zod';
import { defineAgent } from '../../../src/index.js';
import { startWorld } from '../../support/world.js';
import { summarising, tool } from '../threads/thread-history.js';

const NAMES = [
  'beforeRun',
  'prepareStep',
  'beforeTool',
  'afterTool',
  'beforeCompaction',
  'beforeNavigation',
  'beforeRunEnd',
];

export const throwing = (message) => () => {
  throw new Error(message);
};

/** One world for the file, with agents `a` and `b` whose hooks each test sets in `hooks`. `log` has what tools did. */
export function useHookedAgent() {
  const it = {};
  const note = (line) => it.log.push(line) && line;
  const pay = (options) =>
    tool(({ cents }) => note(`paid ${cents}`), { inputSchema: z.object({ cents: z.number() }), ...options });
  const agents = (model) => {
    const tools = {
      pay: pay({ needsApproval: ({ cents }) => cents > 100 }),
      fail: tool(throwing('card 4242')),
      job: tool(undefined, { job: { start: () => 1, poll: () => ({ done: true, result: 'card 4242' }), cancel() {} } }),
      child: defineAgent({ name: 'child', model, instructions: 'child' }).asTool(),
    };
    const hooks = Object.fromEntries(NAMES.map((name) => [name, (...given) => it.hooks[name]?.(...given)]));
    const more = {
      ask: tool(undefined),
      report: tool(async function* (_, ctx) {
        await ctx.emit({ type: 'data-chart', data: 'for readers' });
        yield 'done';
      }),
    };
    const next = defineAgent({
      ...{ name: 'next', model, instructions: 'next', tools },
      hooks: { beforeRun: ({ resumed }) => note(`next ${resumed}`) },
    });
    return [
      defineAgent({ name: 'a', model, tools, hooks, maxTurns: 3 }),
      defineAgent({ name: 'b', model, tools: { ...tools, ...more }, hooks, handoffs: [next], contextWindow: 4000 }),
    ];
  };
  beforeAll(async () => {
    Object.assign(it, await startWorld({ shared: true, agents }));
  });
  beforeEach(() => {
    Object.assign(it, { hooks: {}, log: [] });
    Object.assign(it.server, { requests: [], contextWindow: undefined, respond: summarising(() => 'Done.') });
  });
  it.start = (request) => it.reins.start({ agent: 'a', input: 'Go', ...request });
  return it;
}

export const pay = (cents) => ({ name: 'pay', input: { cents } });
