import { setTimeout as sleep } from 'node:timers/promises';
import { query } from '../../test/support/postgres.js';
import { runOnReins, turnsASecond } from '../contenders.js';
import { startNetwork } from '../network.js';
import { figure, inTurns } from '../stats.js';
import { startStreaming } from '../streaming.js';

const LOAD = { runs: 100, turns: 5 };

export async function workers(rig, { rounds = 2 }) {
  const network = await startNetwork(rig, 2);
  const fleets = [];
  for (const size of [1, 2, 4]) {
    const { reins, links } = await network.startReins({ workers: size });
    const run = (task) => runOnReins(reins, 'default', task);
    // Each worker has its own code to compile.
    await turnsASecond(rig, run, { runs: 8 * size });
    fleets.push({ name: size === 1 ? '1 worker' : `${size} workers`, run, links });
  }

  const figures = [];
  for (const delay of [2, 10]) {
    await network.setDelay(delay);
    const samples = await inTurns(rounds, fleets, ({ run }) => turnsASecond(rig, run, LOAD));
    figures.push(...fleets.map(({ name }, index) => figure(`${delay} ms: ${name}`, 'turns/s', samples[index])));
  }
  for (const { name, links } of fleets) {
    const peak = async (link) => [(await link.counts()).peakConnections];
    figures.push(
      figure(`Peak connections of ${name}`, '', await peak(links.workers)),
      figure(`Peak connections of the client of ${name}`, '', await peak(links.client)),
    );
  }

  await network.setDelay(2);
  return {
    title: `Workers on one store, ${LOAD.runs} runs of ${LOAD.turns} turns at once, and the store's growth`,
    figures: [...figures, ...(await storeGrowth(rig, network, rounds))],
    checks: [],
  };
}

/** As the store lies on disk, with the dead rows that updates leave until a vacuum. */
async function storeGrowth(rig, network, rounds) {
  const { reins, database, openRoots } = await startStreaming(rig, network);
  const sizes = `select sum(pg_table_size(relid)) as tables, sum(pg_indexes_size(relid)) as indexes
    from pg_stat_user_tables`;
  async function growth(name, work) {
    const [before] = await query(database, sizes);
    const count = await work();
    const [after] = await query(database, sizes);
    return ['tables', 'indexes'].map((part) =>
      figure(`Growth of ${part} for ${name}`, 'bytes', [(after[part] - before[part]) / count]),
    );
  }

  const run = (task) => runOnReins(reins, 'default', task);
  // The first row of a table or an index takes a whole page.
  await run(rig.model.newTask({ turns: 2 }));
  const load = { runs: 10 * rounds, turns: 20 };
  const ofTurn = await growth(`a small turn, in runs of ${load.turns}`, async () => {
    await turnsASecond(rig, run, load);
    return load.runs * load.turns;
  });
  const open = await openRoots(40);
  const ofToken = await growth('a token, in 40 streams', async () => {
    await open.begin();
    await sleep(5000 * rounds);
    await open.end();
    return open.tokensRead();
  });
  return [...ofTurn, ...ofToken];
}
