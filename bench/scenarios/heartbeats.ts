import { setTimeout as sleep } from 'node:timers/promises';
import { defaultPayloadConverter } from '@temporalio/common';
import { atMost, figure } from '../stats.js';

/** Two heartbeats, with the default `heartbeatTimeout`. */
const SPREAD_MS = 5000;
const POLL_MS = 50;
const GIVE_UP_MS = 30_000;

/**
 * For how long only the store knows that a tool has begun. The tools are inline, so that each can begin at another moment
 * between its activity's heartbeats.
 */
export async function heartbeatLag(rig, { rounds = 50 }) {
  const { reins } = await rig.startReins('postgres');

  async function hasClaim(id) {
    const { pendingActivities } = (await rig.temporal.workflow.getHandle(id).describe()).raw;
    const payloads = pendingActivities.flatMap(({ heartbeatDetails }) => heartbeatDetails?.payloads ?? []);
    return payloads.some((payload) => defaultPayloadConverter.fromPayload(payload).claim);
  }

  async function sample(index) {
    let answeredAt = Number.POSITIVE_INFINITY;
    const onTurn = async () => {
      await sleep((index / rounds) * SPREAD_MS);
      answeredAt = performance.now();
    };
    // One after another, so that they do not wait for each other's CPU time.
    await sleep(index * 500);
    const run = await reins.start({ agent: 'patient', input: rig.model.newTask({ turns: 2, onTurn }).prompt });
    for (const giveUpAt = Date.now() + GIVE_UP_MS; !(await hasClaim(run.id)); await sleep(POLL_MS)) {
      if (Date.now() > giveUpAt) throw new Error(`Temporal never heard of the call of ${run.id}.`);
    }
    const seconds = (performance.now() - answeredAt) / 1000;
    await run.abort();
    await run.result();
    return seconds;
  }

  const samples = await Promise.all(Array.from({ length: rounds }, (_, index) => sample(index)));
  const lag = figure("From the model's answer until Temporal has the call's claim", 's', samples);
  return {
    title: 'Heartbeats',
    figures: [lag],
    checks: [atMost('The longest ÷ the heartbeat timeout', lag.max / 10, 0.5)],
  };
}
