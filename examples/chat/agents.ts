import { setTimeout as sleep } from 'node:timers/promises';
import { defineAgent, defineTool, type Model } from 'agent-reins';
import { type ScriptedAnswer, type ScriptedRequest, scriptedModel } from 'agent-reins/testing';
import { z } from 'zod';

const refund = defineTool({
  description: 'Refund an order. This shop is a demonstration, so no money moves.',
  inputSchema: z.object({ orderId: z.string(), cents: z.int().positive() }),
  needsApproval: true,
  execute: ({ orderId, cents }) => `Refunded $${(cents / 100).toFixed(2)} on order ${orderId}.`,
});

export const support = (model: Model | (() => Model)) =>
  defineAgent({
    name: 'support',
    model,
    instructions: 'You answer for a small shop. Be brief. Every order cost $42.',
    tools: { refund },
  });

/** Stands in for a model when none is set. Its script has one step, so each request needs a new one. */
export const offlineModel = (): Model => scriptedModel([reply]);

function reply({ lastUser, toolResults }: ScriptedRequest): ScriptedAnswer {
  if (toolResults.length > 0) return { text: toolResults.join(' ') };
  if (/refund/i.test(lastUser)) {
    const input = { orderId: /\d+/.exec(lastUser)?.[0] ?? '7', cents: 4200 };
    return { text: 'A refund needs your approval.', calls: [{ name: 'refund', input }] };
  }
  if (/think/i.test(lastUser)) {
    const gate = { wait: (signal?: AbortSignal) => sleep(60_000, undefined, { signal }) };
    return { text: `You said "${lastUser}". I will think for a minute: reload the page, or press Stop.`, gate };
  }
  return { text: 'No provider is set, so I follow a script. Say "Refund order 7" or "Think".' };
}
