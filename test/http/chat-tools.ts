import { z } from 'zod';
import { askUser } from '../../src/agent/tools/index.js';
import { defineTool } from '../../src/index.js';
import { gate } from '../../src/testing/index.js';

const inputSchema = z.looseObject({});

/** More tools for `startHttpWorld`. `chart` and `chartTask` wait half-way at the gate of that name, if there is one. */
export function chatTools(gates) {
  const chart = (name, options) =>
    defineTool({
      inputSchema,
      ...options,
      async execute(_, ctx) {
        await ctx.progress('counting');
        await ctx.emit({ type: 'data-chart', id: 'c', data: 1 });
        await ctx.emit({ type: 'data-note', data: 'a' });
        await gates.get(name)?.wait(ctx.abortSignal);
        void ctx.emit({ type: 'data-chart', id: 'c', data: 2 });
        return { rows: 2 };
      },
      toModelOutput: () => ({ type: 'text', value: 'two rows' }),
    });
  return {
    chart: chart('chart'),
    chartTask: chart('chartTask', { background: true }),
    city: defineTool({ inputSchema, outputSchema: z.string() }),
    gatedCity: defineTool({ inputSchema, needsApproval: true }),
    cityTask: defineTool({ inputSchema, background: true }),
    askUser: askUser(),
    lost: defineTool({ inputSchema, timeout: 50, onUnknown: 'ask', execute: (_, ctx) => gate().wait(ctx.abortSignal) }),
    misemit: defineTool({ inputSchema, execute: (_, ctx) => void ctx.emit({ type: 'tool-pay', data: 1 }) }),
    flood: defineTool({
      inputSchema,
      execute(_, ctx) {
        for (let n = 1; n <= 30; n++)
          for (const id of [undefined, 'last']) void ctx.emit({ type: 'data-n', id, data: n });
      },
    }),
  };
}
