import { expect, inject, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../src/index.js';
import { detailsOf } from '../e2e/temporal-ui/shown.js';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { eventOf, startWorld, untilStatus } from '../support/world.js';

const ui = `${inject('temporalUiUrl')}/namespaces/default/workflows`;
const MARKUP = '` [click](http://127.0.0.1:1/) ![](http://127.0.0.1:1/i) <b>bold</b>\n# heading';
const CONSOLE = 'https://ops.example.test/agents';
const REQUEST = 'My piano arrived in two pieces. Please refund order 7.';
const SAID = 'The carrier confirms the damage, so I will refund the full price.';
const MEMO = 'Damaged in transit. '.repeat(21);

async function setUp() {
  const refunds = [];
  const refund = defineTool({
    inputSchema: z.object({ order: z.string(), memo: z.string(), cents: z.number() }),
    execute: (input) => refunds.push(input) && 'Refunded.',
  });
  const toolApproval = { refund: { type: 'user-approval', reason: 'Refunds over $50 need a person.' } };
  const world = await startWorld({
    consoleUrl: CONSOLE,
    agents: (model) => [defineAgent({ name: 'support', model, tools: { refund }, toolApproval })],
    respond: ({ messages, lastUser }) =>
      messages.length > 1
        ? `Done: ${lastUser}`
        : {
            text: lastUser === MARKUP ? MARKUP : SAID,
            calls: [
              { name: 'refund', input: { order: lastUser === MARKUP ? MARKUP : 'order-7', memo: MEMO, cents: 990000 } },
            ],
          },
  });
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1280, height: 1100 } });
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
    const [run, other] = [await park(REQUEST, 'ticket-7'), await park(MARKUP, 'ticket-8')];

    const query = `ReinsStatus="awaiting_approval" AND ReinsThread="ticket-7" AND TaskQueue="${world.options.taskQueue}"`;
    await expect.poll(async () => (await world.temporal.workflow.count(query)).count).toBe(1);
    await page.goto(`${ui}?query=${encodeURIComponent(query)}`);
    await page.getByRole('link', { name: run.id }).click();
    const shown = await detailsIn(page);
    expect(await shown.innerText()).toContain(
      `Approval a1: refund with {"order":"order-7","memo":"${MEMO.slice(0, 199)}…","cents":990000}. Send the signal approve or deny with "a1".`,
    );
    expect((await shown.innerText()).split('\n').filter(Boolean).slice(-3)).toEqual([
      '- Note: Refunds over $50 need a person.',
      `- The request: ${REQUEST}`,
      `- The model said: ${SAID}`,
    ]);
    if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
    await page.context().route(`${CONSOLE}/`, (route) => route.fulfill({ body: 'The console' }));
    const [opened] = await Promise.all([
      page.context().waitForEvent('page'),
      shown.getByRole('link', { name: 'Open in the console' }).click(),
    ]);
    await opened.waitForURL(`${CONSOLE}/#/runs/${run.id}`);
    await opened.close();

    await sendSignal(page, 'steer', '"Use store credit"');
    await expect.poll(() => world.reins.thread('ticket-7').inbox()).toMatchObject([{ text: 'Use store credit' }]);
    await expect.poll(() => detailsOf(world, run)).toContain('Queued');
    await page.reload();
    expect(await (await detailsIn(page)).innerText()).toContain('Queued for the model: Use store credit');
    await sendSignal(page, 'approve', '"a1"');
    expect(await run.result()).toMatchObject({ status: 'completed', text: 'Done: Use store credit' });
    expect(refunds).toEqual([{ order: 'order-7', memo: MEMO, cents: 990000 }]);

    await page.goto(`${ui}/${other.id}/${(await world.workflow(other).describe()).runId}/history`);
    const details = await detailsIn(page);
    expect(await details.innerText()).toContain(JSON.stringify(MARKUP));
    expect(await details.innerText()).toContain(`The model said: ${MARKUP.replace('\n', ' ')}`);
    expect(await details.locator('a, img, b, h1').allInnerTexts()).toEqual(['Open in the console']);
    await page.getByRole('button', { name: 'Request Cancellation' }).click();
    await page.getByRole('button', { name: 'Confirm' }).click();
    expect(await eventOf(other, 'approval_closed')).toMatchObject({ approval: { status: 'cancelled' } });
    expect(await other.result()).toMatchObject({ status: 'aborted' });
    await expect.poll(async () => (await world.workflow(other).describe()).status.name).toBe('CANCELLED');
    expect(refunds).toHaveLength(1);
  },
  120_000,
);

test.runIf(hasBrowser())(
  'the ReinsStatus column tells a run that a signal aborted from one that completed',
  async () => {
    const { world, page, park } = await setUp();
    const [aborted, completed] = [await park(REQUEST, 'ticket-1'), await park(REQUEST, 'ticket-2')];
    await world.workflow(aborted).signal('abort');
    await completed.approve('a1');
    const query = `WorkflowType="agentRun" AND ExecutionStatus="Completed" AND TaskQueue="${world.options.taskQueue}"`;
    await expect.poll(async () => (await world.temporal.workflow.count(query)).count).toBe(2);

    await page.goto(`${ui}?query=${encodeURIComponent(query)}`);
    await page.getByTestId('workflows-summary-table-configuration-button').click();
    await page.getByRole('button', { name: /^Add ReinsStatus/ }).click();
    for (const column of ['Run ID', 'Start', 'End'])
      await page.getByRole('button', { name: new RegExp(`^Remove ${column}`) }).click();
    await page.reload();
    const rowOf = (run) => page.getByRole('row').filter({ hasText: run.id }).innerText();
    expect(await rowOf(aborted)).toMatch(/Completed.*aborted/s);
    expect(await rowOf(completed)).toMatch(/Completed.*completed/s);
    if (process.env.SCREENSHOT_OF_LIST)
      await page.screenshot({ path: process.env.SCREENSHOT_OF_LIST, clip: { x: 0, y: 0, width: 1280, height: 400 } });
  },
);
