import { randomBytes } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Connection } from '@temporalio/client';
import { connect } from '../src/client/index.js';
import { startDevServer } from '../src/dev/dev-server.js';
import { searchAttributes } from '../src/protocol/wire.js';
import { startPostgres } from '../test/support/postgres.js';
import { startPostgresProxy } from '../test/support/postgres-proxy.js';
import { check } from './checker.js';
import { gather, look, replayAll } from './evidence.js';
import { faultNames, injectFaults } from './faults.js';
import { startFleet } from './fleet.js';
import { startProvider } from './provider.js';
import { actAsPeople, playRun } from './users.js';
import { startVendor } from './vendor.js';

const AT_ONCE = 40;
/** When no run has ended for this long, those that are left never will. A run's own age says little: it may be in a queue. */
const STUCK_MS = 5 * 60_000;
/** What the sweeper and notifications still owe when the last run has ended. */
const AFTERMATH_MS = 90_000;
const EVENTUAL = new Set([
  'every run ends',
  'no process is left',
  'no job is left open',
  'every cleanup runs',
  'each run has exactly one result',
]);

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
    const vendor = own(await startVendor(seed, provider.notice), (it) => it.close());
    const link = own(await startPostgresProxy(postgres.url), (it) => it.close());
    // Previews are off with encryption, so only the other seeds show what could leak through them.
    const encryptionKeys = seed % 2 === 0 ? randomBytes(32).toString('base64') : undefined;
    const where = { address: temporal.address, store: link.url, taskQueue: 'chaos', encryptionKeys };
    const reins = own(await connect(where), (it) => it.close());
    const channelArgs = { 'grpc.max_reconnect_backoff_ms': 1000 };
    const connection = own(await Connection.connect({ address: where.address, channelArgs }), (it) => it.close());
    await sabotage?.(postgres.url);

    const logFile = join(folder, 'tools.log');
    writeFileSync(logFile, '');
    const output = own(openSync(join(folder, 'workers.log'), 'w'), closeSync);
    const config = { ...where, modelUrl: provider.url, vendor: vendor.options, logFile };
    const fleet = own(startFleet([1, 2, 2], config, output), (it) => it.stop());
    await fleet.untilReady();

    const world = {
      where,
      reins,
      client: new Client({ connection }),
      temporal,
      postgres,
      link,
      vendor,
      fleet,
      logFile,
      stops: [],
    };
    const { plays, unended, dealt, approved } = await play(world, { seed, runs, deck, onProgress });
    const evidence = {
      ...(await gather(reins, plays)),
      plays,
      unended,
      approved,
      provider,
      crashes: fleet.crashes,
      stops: world.stops,
    };
    const giveUpAt = Date.now() + (unended.length > 0 ? 0 : AFTERMATH_MS);
    let [outside, violations] = [];
    do {
      await sleep(1000);
      outside = await look(world);
      violations = check({ ...evidence, ...outside });
    } while (Date.now() < giveUpAt && violations.some(({ promise }) => EVENTUAL.has(promise)));
    await fleet.stop();

    const { replayed, failures } = await replayAll(world.client);
    const tally = (names) =>
      Object.fromEntries([...new Set(names)].sort().map((name) => [name, names.filter((it) => it === name).length]));
    return {
      seed,
      runs: plays.length,
      agents: tally(plays.map(({ agent }) => agent)),
      outcomes: tally(plays.map(({ result }) => result.error?.code ?? result.status)),
      faults: { ...dealt, 'broken provider answer': provider.faults, ...tally(plays.flatMap(({ did }) => did)) },
      effects: tally(outside.log.map(({ what }) => what)),
      deferredRequests: outside.deferredJobs.length,
      handoffs: evidence.events.filter(({ type }) => type === 'handoff').length,
      messagesLeftOut: evidence.events.filter(({ code }) => code === 'guardrail_tripped').length,
      children: evidence.events.filter(({ type, parentId }) => type === 'run_start' && parentId).length,
      questions: tally(
        evidence.events.flatMap(({ type, question }) => (type === 'question_closed' ? question.status : [])),
      ),
      tasks: tally(evidence.events.flatMap(({ type, outcome }) => (type === 'task_end' ? outcome : []))),
      ledger: tally(outside.ledger.map(({ word }) => word)),
      findings: tally(evidence.effects.flatMap(({ findings }) => findings.map(({ verdict }) => verdict))),
      pauses: evidence.events.filter(({ type }) => type === 'paused').length,
      summaries: provider.summaries,
      limitedRequests: provider.limited.length,
      unknownOutcomes: evidence.events.filter(({ type, outcome }) => type === 'tool_end' && outcome === 'unknown')
        .length,
      possibleOrphans: evidence.events.filter(({ code }) => code === 'possible_orphan').length,
      replayed,
      violations: [...violations, ...failures],
    };
  } finally {
    for (const release of releases.reverse()) await release();
  }
}

async function play(servers, { seed, runs, deck, onProgress }) {
  const [plays, dealt, approved] = [[], {}, new Map()];
  const giveUp = new AbortController();
  setMaxListeners(0, giveUp.signal);
  const watchdog = setTimeout(() => giveUp.abort(), STUCK_MS);
  let [started, ended, isDecided] = [0, 0, false];
  const isOver = () => giveUp.signal.aborted || (started >= runs && deck.every((fault) => dealt[fault]));
  const world = { ...servers, plays, isOver, signal: giveUp.signal };
  const unlessGivenUp = (error) => {
    if (!giveUp.signal.aborted) throw error;
  };

  const noteEnd = () => {
    watchdog.refresh();
    onProgress?.(++ended);
  };
  const user = async () => {
    while (!isOver()) await playRun(world, seed, started++).then(noteEnd, unlessGivenUp);
  };
  const deciding = actAsPeople(world, seed, approved, () => isDecided);
  // Restarts take most of a small machine, so a long campaign spreads its faults more thinly.
  const pauseMs = Math.min(1000 + runs * 8, 9000);
  const faults = injectFaults(world, { seed, deck, pauseMs, dealt }).catch(unlessGivenUp);
  try {
    await Promise.all([faults, ...Array.from({ length: Math.min(runs, AT_ONCE) }, user)]);
  } finally {
    isDecided = true;
    giveUp.abort();
    clearTimeout(watchdog);
    await deciding;
  }
  const unended = plays.filter(({ result }) => !result);
  for (const play of unended)
    play.status = await world.reins
      .run(play.id ?? '?')
      .status()
      .catch(String);
  return { plays: plays.filter(({ result }) => result), unended, dealt, approved };
}
