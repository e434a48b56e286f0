import { setMaxListeners } from 'node:events';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import { connect } from '../src/client/index.js';
import { startDevServer } from '../src/dev/dev-server.js';
import { searchAttributes } from '../src/protocol/wire.js';
import { startPostgres } from '../test/support/postgres.js';
import { check } from './checker.js';
import { gather, readLog, replayAll } from './evidence.js';
import { faultNames, injectFaults } from './faults.js';
import { startFleet } from './fleet.js';
import { startProvider } from './provider.js';
import { decideApprovals, playRun } from './users.js';

const AT_ONCE = 40;
/** With no result for this long, a run is stuck. */
const STUCK_MS = 120_000;
/** What the sweeper and notifications still owe when the last run has ended. */
const AFTERMATH_MS = 90_000;
const EVENTUAL = new Set(['no job is left open', 'every cleanup runs', 'each run has exactly one result']);

/**
 * Plays runs under faults, at least `runs` of them and until each fault of `deck` has struck, and checks the outcome.
 * The seed fixes every run's plan and the order of the faults, but not how they interleave.
 */
export async function runCampaign({
  seed,
  runs,
  folder,
  deck = faultNames,
  sabotage = undefined,
  onProgress = undefined,
}) {
  const releases = [];
  const own = (thing, release) => releases.push(() => release(thing)) && thing;
  try {
    const temporal = own(await startDevServer({ searchAttributes: Object.values(searchAttributes) }), (it) =>
      it.stop(),
    );
    const postgres = own(await startPostgres(), (it) => it.stop());
    const provider = own(await startProvider(seed), (it) => it.close());
    const where = { address: temporal.address, store: postgres.url, taskQueue: 'chaos' };
    const reins = own(await connect(where), (it) => it.close());
    const channelArgs = { 'grpc.max_reconnect_backoff_ms': 1000 };
    const connection = own(await Connection.connect({ address: where.address, channelArgs }), (it) => it.close());
    await sabotage?.(postgres.url);

    const logFile = join(folder, 'tools.log');
    writeFileSync(logFile, '');
    const output = own(openSync(join(folder, 'workers.log'), 'w'), closeSync);
    const fleet = own(startFleet(3, { ...where, modelUrl: provider.url, logFile }, output), (it) => it.stop());
    await fleet.untilReady();

    const world = { reins, client: new Client({ connection }), temporal, postgres, fleet, logFile };
    const { plays, stuck, dealt, approved } = await play(world, { seed, runs, deck, onProgress });
    const evidence = { ...(await gather(reins, plays)), plays, approved, provider, workerProblems: fleet.problems };
    const judge = () => check({ ...evidence, log: readLog(logFile) });
    const giveUpAt = Date.now() + AFTERMATH_MS;
    while (Date.now() < giveUpAt && judge().some(({ promise }) => EVENTUAL.has(promise))) await sleep(1000);
    await fleet.stop();

    const { replayed, failures } = await replayAll(world.client);
    const tally = (names) =>
      Object.fromEntries([...new Set(names)].sort().map((name) => [name, names.filter((it) => it === name).length]));
    return {
      seed,
      runs: plays.length,
      outcomes: tally(plays.map(({ result }) => result.error?.code ?? result.status)),
      faults: { ...dealt, 'broken provider answer': provider.faults, ...tally(plays.flatMap(({ did }) => did)) },
      effects: tally(readLog(logFile).map(({ what }) => what)),
      children: evidence.events.filter(({ type, parentId }) => type === 'run_start' && parentId).length,
      summaries: provider.summaries,
      unknownOutcomes: evidence.events.filter(({ type, outcome }) => type === 'tool_end' && outcome === 'unknown')
        .length,
      possibleOrphans: evidence.events.filter(({ code }) => code === 'possible_orphan').length,
      replayed,
      violations: [...stuck, ...judge(), ...failures],
    };
  } finally {
    for (const release of releases.reverse()) await release();
  }
}

async function play(world, { seed, runs, deck, onProgress }) {
  const [plays, stuck, dealt, approved] = [[], [], {}, new Map()];
  const giveUp = new AbortController();
  setMaxListeners(0, giveUp.signal);
  const watchdog = setTimeout(() => giveUp.abort(), STUCK_MS);
  let started = 0;
  let isOver = false;
  const hasEnough = () => giveUp.signal.aborted || (started >= runs && deck.every((fault) => dealt[fault]));

  const user = async () => {
    while (!hasEnough()) {
      const index = started++;
      try {
        plays.push(await playRun({ ...world, signal: giveUp.signal }, seed, index));
        watchdog.refresh();
        onProgress?.(plays.length);
      } catch (error) {
        const { items } = await world.reins.runs.list({ labels: { plan: `p${index}` } });
        stuck.push({ promise: 'every run ends', finding: `p${index}: ${error.message} ${JSON.stringify(items[0])}` });
      }
    }
  };
  const deciding = decideApprovals(world, seed, approved, () => isOver);
  // Restarts take most of a small machine, so a long campaign spreads its faults more thinly.
  const pauseMs = Math.min(1000 + runs * 8, 9000);
  const faults = injectFaults({ ...world, signal: giveUp.signal }, { seed, deck, pauseMs, dealt, isOver: hasEnough });
  try {
    await Promise.all(Array.from({ length: Math.min(runs, AT_ONCE) }, user));
  } finally {
    isOver = true;
    giveUp.abort();
    clearTimeout(watchdog);
    await Promise.all([deciding, faults]);
  }
  return { plays, stuck, dealt, approved };
}
