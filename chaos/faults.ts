import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { trapOf } from './agents.js';
import { randomOf } from './random.js';

async function outage(server, ms) {
  await server.kill();
  await sleep(ms);
  await server.start();
}

const FAULTS = {
  kill: ({ fleet }, random) => fleet.pick(random)?.kill('SIGKILL'),
  async 'kill inside a tool'({ logFile, signal }) {
    writeFileSync(trapOf(logFile), '');
    while (existsSync(trapOf(logFile)) && !signal.aborted) await sleep(50);
  },
  stop: ({ fleet }, random) => fleet.pick(random)?.kill('SIGTERM'),
  // For less than the heartbeat timeout, or for more.
  async freeze({ fleet }, random) {
    const worker = fleet.pick(random);
    worker?.kill('SIGSTOP');
    await sleep(random.between(1000, 6000));
    worker?.kill('SIGCONT');
  },
  'restart the store': ({ postgres }, random) => outage(postgres, random.between(0, 1500)),
  'restart Temporal': ({ temporal }, random) => outage(temporal, random.between(0, 3500)),
};

export const faultNames = Object.keys(FAULTS);

/** Deals faults from a shuffled deck, one after another, until `isOver()`. Counts them in `dealt`. */
export async function injectFaults(world, { seed, deck, pauseMs, dealt, isOver }) {
  const random = randomOf(seed, 'faults');
  for (let hand = []; !isOver(); ) {
    if (hand.length === 0) hand = random.shuffle(deck);
    await world.fleet.untilReady(2);
    await sleep(random.between(pauseMs / 2, pauseMs * 1.5));
    const fault = hand.pop();
    await FAULTS[fault](world, random);
    dealt[fault] = (dealt[fault] ?? 0) + 1;
  }
}
