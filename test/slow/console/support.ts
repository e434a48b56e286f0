import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { askUser, sleep } from '../../../src/agent/tools/index.js';
import { createConsole } from '../../../src/console/index.js';
import { toNodeListener } from '../../../src/http/index.js';
import { defineAgent, defineTool } from '../../../src/index.js';
import { gate } from '../../../src/testing/index.js';
import { afterFile } from '../../support/after-file.js';
import { launchBrowser } from '../../support/browser.js';
import { startNetwork } from '../../support/network.js';
import { vendorModel } from '../../support/vendor-models.js';
import { startWorld } from '../../support/world.js';

export const DESKTOP = { width: 1200, height: 810 };
export const PHONE = { width: 375, height: 720 };
export const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';
export const call = (name, input = {}, more = {}) => ({ calls: [{ name, input }], ...more });

function agentsOf(url, refunds) {
  const tools = {
    findOrder: defineTool({
      inputSchema: z.looseObject({}),
      execute: ({ order, echo }) => echo ?? { order, item: 'Desk lamp', cents: 12_900, status: 'delivered' },
    }),
    refund: defineTool({
      inputSchema: z.object({ memo: z.string().optional(), order: z.number(), cents: z.number().int().positive() }),
      needsApproval: true,
      execute: (input, { tenant }) => refunds.push({ tenant, input }) && `Refunded ${input.cents} cents.`,
    }),
    track: defineTool({
      inputSchema: z.looseObject({}),
      execute: ({ why = 'The carrier does not answer.' }) => Promise.reject(new Error(why)),
    }),
    // The first attempt times out, and nobody knows what it did.
    charge: defineTool({
      inputSchema: z.looseObject({}),
      timeout: 200,
      onUnknown: 'ask',
      execute: (_, ctx) => (ctx.attempt > 1 ? 'Charged.' : gate().wait(ctx.abortSignal)),
    }),
    // It goes on in the background, and asks there.
    survey: defineTool({ inputSchema: z.looseObject({}), outputSchema: z.string(), background: true }),
    locate: defineTool({ inputSchema: z.looseObject({}), outputSchema: z.object({ latitude: z.number() }) }),
    askUser: askUser(),
    sleep: sleep(),
  };
  const [model, other] = [vendorModel(url, 'anthropic'), vendorModel(url, 'google')];
  const checker = defineAgent({ name: 'checker', model, tools });
  const researcher = defineAgent({ name: 'researcher', model: other, tools: { ...tools, checker: checker.asTool() } });
  return [
    defineAgent({
      name: 'support',
      model,
      instructions: 'You help the customers of a shop.',
      tools: { ...tools, researcher: researcher.asTool() },
    }),
    defineAgent({ name: 'writer', model: other, concurrency: { limit: 1, per: 'tenant' } }),
  ];
}

/** Real workers, the console as a team mounts it in their app, and a browser. */
export async function startShop() {
  const [scripts, identities, refunds] = [new Map(), new Map(), []];
  const world = await startWorld({
    shared: true,
    respond({ lastUser }) {
      const said = lastUser.split('\n\n').at(-1);
      const step = scripts.get(said)?.shift() ?? `You said: ${said}`;
      return typeof step === 'function' ? step() : step;
    },
  });
  await world.startWorker({ agents: agentsOf(world.server.url, refunds) });
  const handler = createConsole({
    reins: world.reins,
    basePath: '/admin/agents',
    authorize: ({ headers }) => identities.get(/session=([\w-]+)/.exec(headers.get('cookie'))?.[1]),
    temporalUiUrl: 'https://temporal.example.com',
    agents: () => ['support', 'writer'],
  });
  const server = createServer(toNodeListener(handler));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchBrowser();
  afterFile(async () => {
    await browser.close();
    await new Promise((done) => server.close(done).closeAllConnections());
  });

  /** Whatever a page throws, has refused by its policy or asks of another host fails the test. */
  async function openBrowser(address, options = {}) {
    const context = await browser.newContext({ viewport: DESKTOP, ...options });
    context.setDefaultTimeout(30_000);
    const faults = [];
    context.on('weberror', (error) => faults.push(error.error()));
    context.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    context.on('console', (line) => /Content.Security.Policy|Trusted/i.test(line.text()) && faults.push(line.text()));
    context.on('request', (request) => request.url().startsWith(address) || faults.push(request.url()));
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    const button = (name) => page.getByRole('button', { name, exact: true });
    return {
      ...{ page, context, button },
      link: (name) => page.getByRole('link', { name, exact: true }),
      sees: (text) => page.getByText(text).filter({ visible: true }).first().waitFor(),
      text: () => page.locator('body').innerText(),
      rows: async (table) => {
        const rows = await page.getByRole('table', { name: table }).locator('tbody tr').allInnerTexts();
        return rows.map((row) => row.split('\t').map((cell) => cell.trim()));
      },
      async confirm(action, reason) {
        await button(action).click();
        if (reason) await page.getByLabel('Reason, for the record').fill(reason);
        await button(`${action} the run`).click();
      },
    };
  }

  /** A tenant of the test's own. */
  function newTenant(tenant = `shop-${crypto.randomUUID().slice(0, 8)}`) {
    const reins = world.reins.as({ tenant, actor: 'grace' });
    /** Starts a run whose model answers with these steps. */
    function start(input, steps = [], more = {}) {
      scripts.set(input, steps);
      return reins.start({ agent: 'support', input, ...more });
    }
    async function visit(route, { allow = (_action) => true, ...options } = {}) {
      const [session, net] = [crypto.randomUUID(), await startNetwork(server.address().port, onTestFinished)];
      identities.set(session, { tenant, actor: 'ada', allow });
      const tab = await openBrowser(net.url, options);
      await tab.context.addCookies([{ name: 'session', value: session, url: net.url }]);
      const address = `${net.url}/admin/agents`;
      const go = (to) => tab.page.goto(typeof to === 'function' ? to(address) : `${address}#${to}`);
      await go(route);
      return { ...tab, net, go, signOut: () => identities.delete(session) };
    }
    const refunded = () => refunds.filter((it) => it.tenant === tenant).map(({ input }) => input);
    return { reins, start, visit, refunded };
  }
  return { world, scripts, newTenant, openBrowser };
}

/** A step that says its text, and ends when `open()` is called. */
export function held(answer) {
  const { wait, open, reached } = gate();
  onTestFinished(open);
  return { open, reached, step: () => ({ ...answer, hold: wait() }) };
}
