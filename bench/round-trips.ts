import { setTimeout as sleep } from 'node:timers/promises';
import { assertDone } from './model.js';
import { countTrips } from './network.js';
import { atMost, figure } from './stats.js';

const [SHORT, LONG] = [2, 12];
/** Long enough for what a worker does after a result, which must not count for the next run. */
const QUIET_MS = 200;

/** Counts the store's round trips. The link needs a delay, or an answer can split statements that were sent together. */
export async function roundTrips(rig, { standard, inline, dbos }, rounds) {
  async function ofRun({ run, links }, turns) {
    await sleep(QUIET_MS);
    return countTrips(links, () => run(rig.model.newTask({ turns })));
  }
  async function ofTurn(contender) {
    const [short, long] = [await ofRun(contender, SHORT), await ofRun(contender, LONG)];
    const each = (side) => (long[side] - short[side]) / (LONG - SHORT);
    return { workers: each('workers'), client: each('client') };
  }
  async function ofStart({ reins, links }) {
    await sleep(QUIET_MS);
    const task = rig.model.newTask({ turns: 1 });
    let run: { result(): Promise<{ text: string }> };
    const trips = await countTrips(links, async () => {
      run = await reins.start({ agent: 'default', input: task.prompt });
    });
    assertDone(task, (await run.result()).text);
    return trips;
  }
  async function measure(name, count) {
    const samples = [];
    while (samples.length < rounds) samples.push(await count());
    const of = (who, pick) => figure(`Round trips ${name}, ${who}`, '', samples.map(pick));
    return {
      workers: of('by the worker', (it) => it.workers),
      client: of('by the client', (it) => it.client),
      all: of('in all', (it) => it.workers + it.client),
    };
  }

  const turn = await measure('a default turn', () => ofTurn(standard));
  const inlineTurn = await measure('an inline turn', () => ofTurn(inline));
  const dbosTurn = await measure('a turn of DBOS', () => ofTurn(dbos));
  const run = await measure('for a one-answer run', () => ofRun(standard, 1));
  const start = await measure('for start()', () => ofStart(standard));
  return {
    figures: [...Object.values(turn), ...Object.values(inlineTurn), dbosTurn.all, ...Object.values(run), start.client],
    checks: [
      atMost('Round trips a default turn, by the worker', turn.workers.value, 12),
      atMost('Round trips an inline turn, by the worker', inlineTurn.workers.value, 6),
      atMost('Round trips for a one-answer run, by the worker', run.workers.value, 20),
      atMost('Round trips for a one-answer run, in all', run.all.value, 20),
      atMost('Round trips for start()', start.client.value, 8),
    ],
  };
}
