import { setTimeout as sleep } from 'node:timers/promises';
import { randomOf } from './random.js';

const RESOURCES = 12;
const OUTAGES = ['admission_unconfirmed', 'store_unavailable'];

/** Repeats a call that an outage has failed. */
export async function persist(call, signal) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      if (error.name === 'ReinsError' && !OUTAGES.includes(error.code)) throw error;
      await sleep(200, undefined, { signal });
    }
  }
}

/** Starts one run, meddles with it, and returns what its user did and was told. */
export async function playRun({ reins, client, signal }, seed, index) {
  const plan = `p${index}`;
  const random = randomOf(seed, plan, 'user');
  const request = {
    agent: 'lead',
    input: `task:${plan}`,
    context: { plan },
    labels: { plan },
    idempotencyKey: plan,
    thread: random.chance(0.2) ? `shared-${Math.floor(index / 10)}` : plan,
    locks: Array.from({ length: random.pick([0, 0, 0, 0, 0, 1, 2]) }, () => `r${random.between(1, RESOURCES)}`),
    deadline: random.chance(0.05) ? random.between(500, 5000) : undefined,
  };
  const run = await persist(() => reins.start(request), signal);
  const workflow = client.workflow.getHandle(run.id);
  const play = { ...request, plan, id: run.id, did: [], accepted: [] };

  const steer = (send) => async (text) => {
    await send(text);
    play.accepted.push(text);
  };
  const actions = {
    steer: steer((text) => run.steer(text)),
    'follow up': steer((text) => run.followUp(text)),
    'steer by signal': (text) => workflow.signal('steer', text),
    async abort() {
      await run.abort();
      play.isAborted = true;
    },
    'abort by signal': () => workflow.signal('abort'),
    cancel: () => workflow.cancel(),
    terminate: () => workflow.terminate(),
  };
  const names = Object.keys(actions);
  const chosen = names.filter((_, position) => random.chance(position < 3 ? 0.25 : 0.05));
  const meddle = async (name, position) => {
    await sleep(random.between(0, 3000));
    play.did.push(name);
    // It is refused once the run has ended, and may fail in an outage. The user is then promised nothing.
    await actions[name](`steer-${plan}_${position}`).catch(() => {});
  };
  const [result] = await Promise.all([persist(() => run.result({ signal }), signal), ...chosen.map(meddle)]);
  return { ...play, result };
}

/** Approves some requests, denies some and lets some expire. Notes in `approved` when it first said yes to a call. */
export async function decideApprovals({ reins, client }, seed, approved, isOver) {
  const decide = ({ id, runId, input }) => {
    const random = randomOf(seed, input.key, 'decision');
    const verdict = random.pick(['approve', 'approve', 'approve', 'approve', 'deny', 'deny', 'wait']);
    if (verdict === 'wait') return;
    if (verdict === 'approve' && !approved.has(input.key)) approved.set(input.key, Date.now());
    return random.chance(0.5) ? reins.run(runId)[verdict](id) : client.workflow.getHandle(runId).signal(verdict, id);
  };
  while (!isOver()) {
    const { items } = await reins.approvals.list().catch(() => ({ items: [] }));
    await Promise.allSettled(items.map(decide));
    await sleep(400);
  }
}
