import { expect, test } from 'vitest';
import { supportTeam } from '../../../examples/support-team/agents.js';
import { Shop } from '../../../examples/support-team/shop.js';
import { eventOf, startWorld } from '../../support/world.js';
import { runEntry } from './run-entry.js';

function respond({ tools, toolResults }) {
  if (!tools.includes('refund')) return { calls: [{ name: 'transfer_to_billing' }] };
  if (toolResults[0].includes('taken over')) return { calls: [{ name: 'listOrders' }] };
  if (!toolResults[0].startsWith('[')) return toolResults[0];
  const [{ id, cents }] = JSON.parse(toolResults[0]);
  return { calls: [{ name: 'refund', input: { order: id, cents } }] };
}

test('the entry hands over to billing, asks on the terminal and refunds', async () => {
  const printed = await runEntry(await startWorld({ respond }), 'support-team', { input: 'y\n' });
  expect(printed).toContain('triage hands over to billing\nAllow refund {"order":"7","cents":6400}? (y/n)\n');
  expect(printed).toMatch(/completed: .*"refundedCents":6400/);
});

test("nothing is paid without approval, or for another customer's order", async () => {
  const shop = new Shop();
  const world = await startWorld({ respond, agents: (model) => supportTeam(model, shop) });
  const decide = async (decision) => {
    const run = await world.reins.start({ agent: 'triage', input: 'Refund it.', context: { customer: 'ada' } });
    await eventOf(run, 'approval_requested');
    await decision(run);
    return (await run.result()).text;
  };
  expect(await decide((run) => run.deny('a1', { reason: 'Too old.' }))).toContain('Too old.');
  expect(await decide((run) => run.approve('a1', { input: { order: '8', cents: 1 } }))).toContain('no order 8');
  expect([...shop.ordersOf('ada'), ...shop.ordersOf('grace')].map((order) => order.refundedCents)).toEqual([0, 0]);
});
