import { z } from 'zod';
import { defineAgent, defineTool } from '../../src/index.js';
import { createTestEnvironment } from '../../src/testing/index.js';
import { executionsOf } from './executions.js';
import { type ModelRequest, startModelServer, textOf } from './model-server.js';

const WINDOW = 8000;
const PAGE_BYTES = 4000;
/** An execution finishes the step and the batch that it is in before it continues as new. */
const OVERSHOOT_EVENTS = 40;
const BYTES_PER_EVENT = 1000;

/** The model keeps no count of its own, so a summary or a tail that loses its place makes it read a page twice. */
function lastPageIn({ messages }: ModelRequest): number {
  const pages = messages.flatMap((message) => [...textOf(message).matchAll(/Page (\d+)\./g)]);
  return Math.max(0, ...pages.map(([, page]) => Number(page)));
}

/** Has a model with a small window read one page a turn. Without `address`, it starts a Temporal server. */
export async function longRun({ turns, ...options }: { turns: number; rolloverEvents: number; address?: string }) {
  const respond = (request: ModelRequest) => {
    const page = lastPageIn(request);
    if (request.tools.length === 0) return `Read up to Page ${page}.`;
    return page < turns - 1 ? { calls: [{ name: 'read', input: { page: page + 1 } }] } : 'Finished.';
  };
  const server = await startModelServer(respond, { contextWindow: WINDOW });
  const pages: number[] = [];
  const read = defineTool({
    inputSchema: z.object({ page: z.number() }),
    execute({ page }) {
      pages.push(page);
      return `Page ${page}.`.padEnd(PAGE_BYTES, ' text');
    },
  });
  const model = server.model();
  const agents = [defineAgent({ name: 'reader', model, tools: { read }, contextWindow: WINDOW, maxTurns: turns })];
  let env: Awaited<ReturnType<typeof createTestEnvironment>> | undefined;
  try {
    env = await createTestEnvironment({ ...options, agents });
    const run = await env.reins.start({ agent: 'reader', input: 'Read the book.' });
    let compactions = 0;
    for await (const event of run.events()) {
      if (event.type === 'compaction_end' && event.outcome === 'completed') compactions++;
    }
    const result = await run.result();
    await env.temporal.workflow.result(run.id).catch(() => {});
    const executions = await executionsOf(env.temporal, run.id);
    const figures = {
      turns: result.turns,
      compactions,
      executions: executions.length,
      largestHistoryEvents: Math.max(...executions.map(({ events }) => events)),
      largestHistoryBytes: Math.max(...executions.map(({ bytes }) => bytes)),
    };
    const mostEvents = options.rolloverEvents + OVERSHOOT_EVENTS;
    const messages = await env.reins.thread(result.thread).messages();
    const checks = {
      [`the run completes (${result.error?.message ?? result.status})`]: result.text === 'Finished.',
      [`it takes ${turns} turns`]: figures.turns === turns,
      'each page is read once, in order': pages.length === turns - 1 && pages.every((page, at) => page === at + 1),
      'the transcript keeps every message': messages.length === turns * 2,
      'the provider accepts every transcript': server.violations.length === 0,
      'it compacts at least every ten turns': compactions >= turns / 10,
      'it continues as new at least twice': figures.executions > 2,
      [`no history has over ${mostEvents} events`]: figures.largestHistoryEvents <= mostEvents,
      [`no history has over ${mostEvents * BYTES_PER_EVENT} bytes`]:
        figures.largestHistoryBytes <= mostEvents * BYTES_PER_EVENT,
    };
    return { figures, misses: Object.keys(checks).filter((check) => !checks[check]) };
  } finally {
    await env?.close();
    await server.close();
  }
}
