import { setTimeout as sleep } from 'node:timers/promises';
import { openai } from '@ai-sdk/openai';
import { defineAgent, defineTool, type Model } from 'agent-reins';
import { type ScriptedAnswer, type ScriptedRequest, scriptedModel } from 'agent-reins/testing';
import { askUser } from 'agent-reins/tools';
import { z } from 'zod';

const ORDERS = [
  { id: '7', item: 'Teapot', cents: 4200 },
  { id: '8', item: 'Six cups', cents: 2700 },
  { id: '9', item: 'Green tea', cents: 900 },
];

const orders = defineTool({
  description: "List the customer's orders. They are shown to the customer as a table and a chart.",
  inputSchema: z.object({}),
  async execute(_, ctx) {
    await ctx.progress('Looking up your orders…');
    await sleep(700, undefined, { signal: ctx.abortSignal });
    const data = ORDERS.map(({ item, cents }) => ({ label: item, value: cents }));
    await ctx.emit({ type: 'data-chart', id: ctx.toolCallId, data });
    return ORDERS;
  },
  // The page gets the rows, and the model a line.
  toModelOutput: ({ output }) => ({
    type: 'text',
    value: `You have ${output.length} orders: ${output.map(({ id }) => id).join(', ')}.`,
  }),
});

const refund = defineTool({
  description: 'Refund an order. This shop is a demonstration, so no money moves.',
  inputSchema: z.object({ orderId: z.string(), cents: z.int().positive() }),
  needsApproval: true,
  execute: ({ orderId, cents }) => `Refunded $${(cents / 100).toFixed(2)} on order ${orderId}.`,
});

/** It has no `execute`: the browser runs it. */
const timeZone = defineTool({
  description: "Get the customer's time zone, to tell them when a parcel arrives.",
  inputSchema: z.object({}),
  outputSchema: z.string(),
});

export const support = (model: Model | (() => Model)) =>
  defineAgent({
    name: 'support',
    model,
    instructions: 'You answer for a small shop. Be brief.',
    tools: { orders, refund, timeZone, ask: askUser() },
  });

/** Stands in for a model when none is set. */
export function reply({ lastUser, toolResults }: Pick<ScriptedRequest, 'lastUser' | 'toolResults'>): ScriptedAnswer {
  if (toolResults.length > 0) return { text: toolResults.join(' ') };
  if (/refund/i.test(lastUser)) {
    const input = { orderId: /\d+/.exec(lastUser)?.[0] ?? '7', cents: 4200 };
    return { text: 'A refund needs your approval.', calls: [{ name: 'refund', input }] };
  }
  if (/orders/i.test(lastUser)) return { calls: [{ name: 'orders' }] };
  if (/when/i.test(lastUser)) return { calls: [{ name: 'timeZone' }] };
  if (/gift/i.test(lastUser))
    return { calls: [{ name: 'ask', input: { question: 'Which paper?', choices: ['Red', 'Green'] } }] };
  if (/think/i.test(lastUser)) {
    const gate = { wait: (signal?: AbortSignal) => sleep(60_000, undefined, { signal }) };
    return { text: 'I will think for a minute: reload the page, open it twice, or press Stop.', gate };
  }
  return {
    text: 'No provider is set, so I follow a script. Say "Refund order 7", "My orders", "When?", "A gift" or "Think".',
  };
}

// A script has one step, so each request needs a new one.
export default [
  support(process.env.OPENAI_API_KEY ? openai(process.env.REINS_MODEL || 'gpt-5-mini') : () => scriptedModel([reply])),
];
