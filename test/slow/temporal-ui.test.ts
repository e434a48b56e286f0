import { expect, inject, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../src/index.js';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { eventOf, startWorld, untilStatus } from '../support/world.js';

const ui = `${inject('temporalUiUrl')}/namespaces/default/workflows`;
const MARKUP = '` [click](http://127.0.0.1:1/) ![](http://127.0.0.1:1/i) <b>bold</b>\n# heading';

async function setUp() {
  const refunds = [];
  const refund = defineTool({
    inputSchema: z.object({ order: z.string(), cents: z.number() }),
    needsApproval: true,
    execute: (input) => refunds.push(input) && 'Refunded.',
  });
  const world = await startWorld({
    agents: (model) => [defineAgent({ name: 'support', model, tools: { refund } })],
    respond: ({ messages, lastUser }) =>
      messages.length > 1
        ? `Done: ${lastUser}`
        : { calls: [{ name: 'refund', input: { order: lastUser, cents: 7500 } }] },
  });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  const park = async (input, thread) => {
    const run = await world.reins.start({ agent: 'support', input, thread });
    await untilStatus(run, 'awaiting_approval');
    return run;
  };
  return { world, page, refunds, park };
}

/** The frame in which the UI renders the current details. */
async function detailsIn(page) {
  await page.getByRole('tab', { name: 'User Metadata' }).click();
  const details = page.locator('iframe').last().contentFrame().locator('body');
  await details.getByText('Approval a1').waitFor();
  return details;
}

async function sendSignal(page, name, payload) {
  await page.getByRole('button', { name: 'More Actions' }).click();
  await page.getByRole('menuitem', { name: 'Send a Signal' }).click();
  const dialog = page.getByRole('dialog').filter({ hasText: 'Send a Signal' });
  await dialog
    .getByRole('button')
    .filter({ has: page.getByRole('textbox') })
    .click();
  await page.getByRole('option', { name }).click();
  await dialog.locator('.cm-content').fill(payload);
  await dialog.getByRole('button', { name: 'Submit' }).click();
}

test.runIf(hasBrowser())(
  'an operator finds, reads, steers, approves and cancels runs in the Temporal UI',
  async () => {
    const { world, page, refunds, park } = await setUp();
    const [run, other] = [await park('order-7', 'ticket-7'), await park(MARKUP, 'ticket-8')];

    const query = `ReinsStatus="awaiting_approval" AND ReinsThread="ticket-7" AND TaskQueue="${world.options.taskQueue}"`;
    await expect.poll(async () => (await world.temporal.workflow.count(query)).count).toBe(1);
    await page.goto(`${ui}?query=${encodeURIComponent(query)}`);
    await page.getByRole('link', { name: run.id }).click();
    expect(await (await detailsIn(page)).innerText()).toContain(
      'Approval a1: refund with {"order":"order-7","cents":7500}. Send the signal approve or deny with "a1".',
    );
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

    await sendSignal(page, 'steer', '"Use store credit"');
    await expect.poll(() => world.reins.thread('ticket-7').inbox()).toMatchObject([{ text: 'Use store credit' }]);
    await page.reload();
    await sendSignal(page, 'approve', '"a1"');
    expect(await run.result()).toMatchObject({ status: 'completed', text: 'Done: Use store credit' });
    expect(refunds).toEqual([{ order: 'order-7', cents: 7500 }]);

    await page.goto(`${ui}/${other.id}/${(await world.workflow(other).describe()).runId}/history`);
    const details = await detailsIn(page);
    expect(await details.innerText()).toContain(JSON.stringify(MARKUP));
    expect(await details.locator('a, img, b, h1').count()).toBe(0);
    await page.getByRole('button', { name: 'Request Cancellation' }).click();
    await page.getByRole('button', { name: 'Confirm' }).click();
    expect(await eventOf(other, 'approval_closed')).toMatchObject({ approval: { status: 'cancelled' } });
    expect(await other.result()).toMatchObject({ status: 'aborted' });
    await expect.poll(async () => (await world.workflow(other).describe()).status.name).toBe('CANCELLED');
    expect(refunds).toHaveLength(1);
  },
  120_000,
);
