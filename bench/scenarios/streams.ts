import { setTimeout as sleep } from 'node:timers/promises';
import { query } from '../../test/support/postgres.js';
import { runOnReins, timeATurn, turnsASecond } from '../contenders.js';
import { countTrips, startNetwork } from '../network.js';
import { now } from '../processes/clock.js';
import { atMost, figure } from '../stats.js';
import { startStreaming } from '../streaming.js';

const [FEW, MORE, SOME, MANY] = [40, 100, 200, 500];
const SUB_AGENTS = 100;
/** The first token of a stream is written at once, and streams that all begin together leave a backlog. */
const SETTLE_MS = 5000;
/** Streams that starve the other run end after this long. Its time is then a lower bound. */
const STARVED_MS = 30_000;

export async function streams(rig, { rounds: seconds = 10 }) {
  const network = await startNetwork(rig, 2);
  const { reins, worker, links, database, openRoots, openSubAgents } = await startStreaming(rig, network);
  const run = (task) => runOnReins(reins, 'default', task);
  const walBytes = async () => Number((await query(database, "select pg_current_wal_lsn() - '0/0' as at"))[0].at);

  async function steadyState(count) {
    const open = await openRoots(count);
    await open.begin();
    await sleep(SETTLE_MS);
    const read = async () => ({
      ...(await worker.ask('eventLoop')),
      wal: await walBytes(),
      tokens: open.tokensRead(),
      ms: now(),
    });
    const before = await read();
    const trips = await countTrips(links, () => sleep(seconds * 1000));
    const after = await read();
    const { delays } = await open.end();
    const grown = (field) => after[field] - before[field];
    const rate = (name, total) => figure(`${count} streams: ${name}`, 'a second', [(total * 1000) / grown('ms')]);
    return {
      worker: rate('round trips by the worker', trips.workers),
      readers: rate('round trips by readers', trips.client),
      // Few round trips mean nothing if the tokens fall behind.
      tokens: rate(`tokens read, of ${count * 50}`, grown('tokens')),
      busy: figure(`${count} streams: the worker's event loop`, 'busy', [
        grown('active') / (grown('active') + grown('idle')),
      ]),
      wal: figure(`${count} streams: WAL for a token`, 'bytes', [grown('wal') / grown('tokens')]),
      delay: figure(`${count} streams: a token to its reader (p95)`, 'ms', delays(before.ms), 0.95),
    };
  }

  async function timeRuns(name, forMs) {
    const samples = [];
    const until = performance.now() + forMs;
    do samples.push((await timeATurn(rig, run)) * 10);
    while (performance.now() < until);
    return figure(`A run of 10 turns, ${name}`, 'ms', samples);
  }

  async function beside(name, openStreams) {
    const alone = await timeRuns(`alone, before ${name}`, seconds * 500);
    const open = await openStreams();
    await open.begin();
    await sleep(SETTLE_MS);
    const timing = timeRuns(`beside ${name}`, seconds * 1000);
    await Promise.race([timing, sleep(seconds * 1000 + STARVED_MS, undefined, { ref: false })]);
    const [slowed] = await Promise.all([timing, open.end()]);
    return { figures: [alone, slowed], ratio: slowed.value / alone.value };
  }

  await turnsASecond(rig, run, { runs: 8 });
  const few = await steadyState(FEW);
  const roots = await beside(`${FEW} streams`, () => openRoots(FEW));
  const tree = await beside(`${SUB_AGENTS} sub-agents of one root`, () => openSubAgents(SUB_AGENTS));
  const more = await steadyState(MORE);
  const some = await steadyState(SOME);
  const many = await steadyState(MANY);
  const limit = ({ name, value }, most) => atMost(name, value, most);
  return {
    title: 'Streams of 50 tokens a second, each with a reader in another process, with PostgreSQL 2 ms away',
    figures: [...[few, more, some, many].flatMap(Object.values), ...roots.figures, ...tree.figures],
    checks: [
      ...[few.worker, few.readers, many.worker, many.readers].map((trips) => limit(trips, 100)),
      atMost(`Another run: beside ${FEW} streams ÷ alone`, roots.ratio, 1.5),
      atMost(`Another run: beside ${SUB_AGENTS} sub-agents ÷ alone`, tree.ratio, 2),
      limit(some.delay, 150),
      limit(few.wal, 150),
    ],
  };
}
