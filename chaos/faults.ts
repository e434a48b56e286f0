import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { rekey } from '../src/client/index.js';
import { readLog } from './log.js';
import { HOGS } from './provider.js';
import { randomOf } from './random.js';
import { freezerOf, trapOf } from './tools.js';
import { persist, startPlay } from './users.js';

const USUAL_LATENCY_MS = 1;
const SLOTS_FULL_AFTER_MS = 2000;
/** For a run to clean up, while nothing frees a slot. */
const STOP_WITHIN_MS = 45_000;
/** Three times what is promised, as the machine is busy. */
const GO_ON_WITHIN_MS = 90_000;

async function outage(server, ms) {
  await server.kill();
  await sleep(ms);
  await server.start();
}

const endsWithin = (run, ms) =>
  persist(() => run.result({ signal: AbortSignal.timeout(ms) }), AbortSignal.timeout(ms)).then(
    () => true,
    () => false,
  );

async function until({ signal }, condition, everyMs = 50) {
  while (!signal.aborted && !(await condition())) await sleep(everyMs);
}

/** Any run may spring the trap. This one does if no other comes first. */
async function killInside(world, kind, plan) {
  writeFileSync(trapOf(world.logFile, kind), '');
  const { finish } = await startPlay(world, { plan, agent: 'lead' });
  await finish();
}

const FAULTS = {
  kill: ({ fleet }, random) => fleet.pick(random)?.kill('SIGKILL'),
  'kill inside a tool': (world, _random, number) => killInside(world, 'unsafe', `charge${number}`),
  'kill inside a transfer': (world, _random, number) => killInside(world, 'transfer', `transferKilled${number}`),
  stop: ({ fleet }, random) => fleet.pick(random)?.kill('SIGTERM'),
  // For less than the heartbeat timeout, or for more.
  async freeze({ fleet }, random) {
    const worker = fleet.pick(random);
    worker?.kill('SIGSTOP');
    await sleep(random.between(1000, 6000));
    worker?.kill('SIGCONT');
  },
  /** For long enough that another worker has mostly reconciled the call by the time this one goes on with it. */
  async 'freeze inside a transfer'(world, random, number) {
    const pidFile = `${freezerOf(world.logFile)}.pid`;
    writeFileSync(freezerOf(world.logFile), '');
    const { finish } = await startPlay(world, { plan: `transfer${number}`, agent: 'lead' });
    await until(world, () => existsSync(pidFile));
    await sleep(random.between(6000, 12_000));
    process.kill(Number(readFileSync(pidFile, 'utf8')), 'SIGCONT');
    rmSync(pidFile);
    await finish();
  },
  async 'emergency stop'({ reins, signal, stops }, random) {
    const scope = random.pick([{}, { tool: 'charge' }, { tool: 'transfer' }]);
    const receipt = await persist(() => reins.pause(scope), signal);
    const from = Date.now();
    await sleep(random.between(2000, 5000));
    stops.push({ ...receipt, from, to: Date.now() });
    await persist(() => reins.resume(scope), signal);
  },
  /** The run is paused in the middle of its last turn, and has to take the result into that turn. */
  async 'refuse requests until a task has ended'(world, _, number) {
    await (await startPlay(world, { plan: `refused${number}`, agent: 'limited' })).finish();
  },
  'restart the store': ({ postgres }, random) => outage(postgres, random.between(0, 1500)),
  'restart Temporal': ({ temporal }, random) => outage(temporal, random.between(0, 3500)),
  async 'slow the store'({ link }, random) {
    link.latencyMs = random.between(5, 25);
    await sleep(random.between(2000, 6000));
    link.latencyMs = USUAL_LATENCY_MS;
  },
  /** The next fault waits, since a restart would clear a hang. */
  async 'silence connections'(world, _, number) {
    const { run, play, finish } = await startPlay(world, { plan: `probe${number}`, agent: 'lead' });
    world.link.silence();
    play.hung = !(await endsWithin(run, GO_ON_WITHIN_MS));
    await finish();
  },
  async 'lose commit replies'(world, random) {
    for (let lost = 0; lost < 20; lost++) {
      world.link.loseReply(random.between(1, 20));
      await until(world, () => world.link.hasLost || world.isOver());
    }
    world.link.loseReply(0);
  },

  /** One run takes every slot, and another is aborted that has a job and a sandbox. */
  async 'fill the slots'(world, _, number) {
    const parked = await startPlay(world, { plan: `parked${number}`, agent: 'lead' });
    const isParked = async () => (await persist(() => parked.run.status(), world.signal)).status === 'awaiting_job';
    await until(world, isParked, 200);
    const hog = await startPlay(world, { plan: `hog${number}`, agent: 'lead' });
    const hogs = () => readLog(world.logFile).filter(({ plan }) => plan === hog.play.plan);
    await until(world, () => hogs().at(-1)?.at < Date.now() - SLOTS_FULL_AFTER_MS, 500);

    const abort = async ({ run, play }) => {
      play.did.push('abort');
      await persist(() => run.abort(), world.signal);
    };
    await abort(parked);
    parked.play.wasStarved = !(await endsWithin(parked.run, STOP_WITHIN_MS));
    parked.play.wereSlotsFree = hogs().length === HOGS;
    await abort(hog);
    await Promise.all([parked.finish(), hog.finish()]);
  },

  /** Only where the store is encrypted, which it is for even seeds. */
  'rotate the keys': ({ where, signal }) => where.encryptionKeys && rekey({ ...where, rotateDataKeys: true, signal }),

  async 'start a poison run'(world, _, number) {
    await (await startPlay(world, { plan: `poison${number}`, agent: 'poison' })).finish();
  },
};

export const faultNames = Object.keys(FAULTS);

/** Deals faults from a shuffled deck, one after another, until `world.isOver()`. Counts them in `dealt`. */
export async function injectFaults(world, { seed, deck, pauseMs, dealt }) {
  const random = randomOf(seed, 'faults');
  world.link.latencyMs = USUAL_LATENCY_MS;
  for (let hand = []; !world.isOver(); ) {
    if (hand.length === 0) hand = random.shuffle(deck);
    await world.fleet.untilReady(2);
    await sleep(random.between(pauseMs / 2, pauseMs * 1.5));
    const fault = hand.pop();
    const number = (dealt[fault] ?? 0) + 1;
    await FAULTS[fault](world, random, number);
    dealt[fault] = number;
  }
}
