import { loadavg } from 'node:os';
import { serveConsole } from '../../src/console/index.js';
import { launchBrowser } from '../../test/support/browser.js';
import { lengthen } from '../lengthen.js';
import { assertDone } from '../model.js';
import { atMost, figure, inTurns, timed } from '../stats.js';
import { fill } from './stored-runs.js';

const KINDS = ['sqlite', 'postgres'];
/** Runs or turns: enough to fill the first page, so that both sizes draw the same. */
const SMALL = 100;
const [RUNS_A_PAGE, TURNS_A_PAGE] = [50, 20];
/** Requests are quick, and so need more samples than pages to rise above the noise. */
const REQUESTS_A_ROUND = 5;

/** Runs in the page. `shown` is the time from the start of navigation until the address's elements are all there. */
const STOPWATCH = `window.shown = new Promise((resolve) => {
  const wanted = new URLSearchParams(location.search);
  new MutationObserver(() => {
    if (document.querySelectorAll(wanted.get('selector')).length === Number(wanted.get('count'))) resolve(performance.now());
  }).observe(document, { childList: true, subtree: true });
});`;

async function startStopwatch(rig) {
  const page = await rig.own(await launchBrowser(), (it) => it.close()).newPage();
  await page.addInitScript(STOPWATCH);
  return async ({ url, hash, selector, count }) => {
    await page.goto(`${url}/?${new URLSearchParams({ selector, count })}#${hash}`);
    await page
      .locator(selector)
      .nth(count - 1)
      .waitFor({ state: 'attached' });
    const ms = await page.evaluate('shown');
    // An open page asks again every few seconds, which would slow the next sample.
    await page.goto('about:blank');
    return ms;
  };
}

async function timeRequests({ url, routes, count }) {
  const read = async (route) => (await fetch(`${url}/api${route}`)).json();
  let answers = [];
  const ms = await timed(async () => {
    answers = await Promise.all(routes.map(read));
  });
  const found = answers[0].items?.length ?? Number('id' in answers[0]);
  if (found !== count) throw new Error(`${routes[0]} gave ${found} items, not ${count}.`);
  return ms;
}

/** Each store has the same `views`. The first store of a pair is the small one. */
async function compare(rig, title, pairs, rounds) {
  const timePage = await startStopwatch(rig);
  const [figures, checks, loads] = [[], [], []];
  for (const [index, stores] of pairs.entries()) {
    for (const view of Object.keys(stores[0].views)) {
      for (const [how, time, times] of [
        ['requests', timeRequests, rounds * REQUESTS_A_ROUND],
        ['page', timePage, rounds],
      ]) {
        const measure = ({ url, views }) => time({ url, ...views[view] });
        await inTurns(1, stores, measure);
        const samples = await inTurns(times, stores, measure);
        const name = `${KINDS[index]}, ${view}, ${how}`;
        const [small, large] = stores.map(({ size }, at) => figure(`${name}, ${size}`, 'ms', samples[at]));
        figures.push(small, large);
        checks.push(atMost(`${name}: large ÷ small`, large.value / small.value, 2));
        loads.push(loadavg()[0]);
      }
    }
  }
  return { title, figures: [...figures, figure('Load average', '', loads)], checks };
}

async function startStore(rig, kind) {
  const { reins, worker, store } = await rig.startReins(kind, { sweepInterval: false });
  const { url } = rig.own(await serveConsole({ reins, port: 0 }), (it) => it.close());
  async function finish(agent, turns, labels = {}) {
    const task = rig.model.newTask({ turns, bytes: 1024 });
    const run = await reins.start({ agent, input: task.prompt, labels });
    assertDone(task, (await run.result()).text);
    return run;
  }
  return { reins, worker, store, url, finish };
}

/** A filter finds either a whole page or a needle in a haystack. A third of the copies have another agent and team. */
async function storeOfRuns(rig, kind, size) {
  const { reins, worker, store, url, finish } = await startStore(rig, kind);
  const first = await finish('default', 2, { team: 'support' });
  const copies = size - 3;
  const changes = {
    'runs.agent': `case when n % 3 = 0 or n = ${copies} then 'other' else t.agent end`,
    'labels.label': `case when n % 3 = 0 and n < ${copies} then 'billing' else t.label end`,
  };
  await fill(store, copies, { withUsage: false, changes });
  await finish('inline', 2, { team: 'support' });
  const input = rig.model.newTask({ turns: 2 }).prompt;
  const rare = await reins.start({ agent: 'gated', input, labels: { team: 'support', ticket: '7' } });
  for await (const { type } of rare.events()) if (type === 'approval_requested') break;
  await worker.stop();

  const selector = 'a[data-row]';
  const list = (count, { label = undefined, ...filters }) => ({
    hash: `/runs?${new URLSearchParams({ ...filters, ...(label && { q: label.join('=') }) })}`,
    routes: [`/runs?${new URLSearchParams({ ...filters, ...(label && { [`labels[${label[0]}]`]: label[1] }) })}`],
    selector,
    count,
  });
  const [team, ticket] = [{ label: ['team', 'support'] }, { label: ['ticket', '7'] }];
  const oldest = `${first.id}-${copies}`;
  const views = {
    'no filter': list(RUNS_A_PAGE, {}),
    'common status': list(RUNS_A_PAGE, { status: 'completed' }),
    'common agent': list(RUNS_A_PAGE, { agent: 'default' }),
    'common label': list(RUNS_A_PAGE, team),
    'three common filters': list(RUNS_A_PAGE, { ...team, status: 'completed', agent: 'default' }),
    'rare status': list(1, { status: 'awaiting_approval' }),
    'rare agent': list(1, { agent: 'gated' }),
    'rare label': list(1, ticket),
    'common status and rare agent': list(1, { status: 'completed', agent: 'inline' }),
    'common label and rare status': list(1, { ...team, status: 'awaiting_approval' }),
    'common label and rare agent': list(1, { ...team, agent: 'gated' }),
    'two common filters that share one run': list(1, { ...team, agent: 'other' }),
    'three common filters that share one run': list(1, { ...team, agent: 'other', status: 'completed' }),
    id: { hash: `/runs?q=${oldest}`, routes: [`/runs/${oldest}`, `/runs?thread=${oldest}`], selector, count: 1 },
  };
  return { size, url, views };
}

async function storeOfTurns(rig, kind, size) {
  const { worker, store, url, finish } = await startStore(rig, kind);
  const run = `/runs/${(await finish('long', SMALL)).id}`;
  await worker.stop();
  await lengthen(store, size / SMALL);
  const { items } = await (await fetch(`${url}/api${run}/turns`)).json();
  if (items.at(-1).turn !== size || items[0].calls[0].outcome !== 'ok') throw new Error('The copies are not one run.');
  const routes = [`${run}/turns`, run, `${run}/permissions`];
  const views = {
    conversation: { hash: run, routes: [...routes, `${run}/result`], selector: '.turn', count: TURNS_A_PAGE },
    timeline: { hash: `${run}/timeline`, routes, selector: 'td.bars', count: TURNS_A_PAGE },
  };
  return { size, url, views };
}

/** One at a time: filling SQLite blocks this process for longer than PostgreSQL lets a transaction be idle. */
async function pairsOf(prepare, rig, large) {
  const pairs = [];
  for (const kind of KINDS) pairs.push([await prepare(rig, kind, SMALL), await prepare(rig, kind, large)]);
  return pairs;
}

export const consoleList = async (rig, { rounds = 9 }) =>
  compare(rig, "The console's list, of 100 and of 100,000 runs", await pairsOf(storeOfRuns, rig, 100_000), rounds);

export const consoleRun = async (rig, { rounds = 9 }) =>
  compare(
    rig,
    "The console's page of a run, of 100 and of 10,000 turns",
    await pairsOf(storeOfTurns, rig, 10_000),
    rounds,
  );
