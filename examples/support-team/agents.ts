import { defineAgent, defineTool, type Model, type ToolContext } from 'agent-reins';
import { z } from 'zod';
import type { Shop } from './shop.js';

/** Who is asking comes from your backend, as context. The model has no say in it. */
const contextSchema = z.object({ customer: z.string() });
type Context = ToolContext<z.output<typeof contextSchema>>;

export function supportTeam(model: Model, shop: Shop) {
  const listOrders = defineTool({
    description: "List the customer's orders.",
    inputSchema: z.object({}),
    idempotent: true,
    execute: (_, ctx: Context) => shop.ordersOf(ctx.context.customer),
  });

  const refund = defineTool({
    description: 'Refund an order, in whole or in part.',
    inputSchema: z.object({ order: z.string(), cents: z.int().positive() }),
    needsApproval: true,
    approvalTimeout: '3d',
    // Safe to repeat after a crash, because the shop pays once for each key.
    idempotent: true,
    execute: (input, ctx: Context) => shop.refund({ ...input, customer: ctx.context.customer, key: ctx.toolCallId }),
  });

  const billing = defineAgent({
    name: 'billing',
    description: 'Handles charges and refunds.',
    model,
    contextSchema,
    instructions:
      'You handle billing. Look at the orders, refund what is damaged or was charged twice, and say what you did.',
    tools: { listOrders, refund },
  });

  const triage = defineAgent({
    name: 'triage',
    model,
    contextSchema,
    instructions: 'You answer questions about orders. Hand anything about money to billing.',
    tools: { listOrders },
    handoffs: [billing],
    budget: { tokens: 100_000 },
  });

  // Billing is not listed, so a request can reach it only through triage.
  return [triage];
}
