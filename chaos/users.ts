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

/** Starts a run, and adds to `plays` the record of what its user did and was told. `finish` awaits its result. */
export async function startPlay({ reins, plays, signal }, { plan, ...more }) {
  const request = { input: `task:${plan}`, context: { plan }, idempotencyKey: plan, thread: plan, locks: [], ...more };
  const play = { ...request, plan, did: [], accepted: [] };
  plays.push(play);
  const run = await persist(() => reins.start(request), signal);
  play.id = run.id;
  const finish = async () => {
    play.result = await persist(() => run.result({ signal }), signal);
  };
  return { run, play, finish };
}

function requestOf(random, index) {
  const plan = `p${index}`;
  const deadline = random.chance(0.05) ? random.between(500, 5000) : undefined;
  // A lost external agent blocks its resources until somebody looks, so it has none. Each agent keeps to its threads.
  if (random.chance(0.04)) return { plan, deadline, agent: 'external', input: `write ${plan}.written` };
  const locks = Array.from({ length: random.pick([0, 0, 0, 0, 0, 1, 2]) }, () => `r${random.between(1, RESOURCES)}`);
  if (random.chance(0.08)) return { plan, deadline, locks, agent: 'deferred' };
  const startAt = random.chance(0.05) ? new Date(Date.now() + random.between(500, 6000)) : undefined;
  if (random.chance(0.15)) return { plan, deadline, locks, startAt, agent: 'limited', priority: random.between(2, 4) };
  if (!random.chance(0.2)) return { plan, deadline, locks, startAt, agent: 'lead' };
  const whenBusy = random.chance(0.2) ? 'interrupt' : 'queue';
  return { plan, deadline, locks, startAt, agent: 'lead', thread: `shared-${Math.floor(index / 10)}`, whenBusy };
}

/** Starts one run, meddles with it, and awaits its result. */
export async function playRun(world, seed, index) {
  const random = randomOf(seed, `p${index}`, 'user');
  const { run, play, finish } = await startPlay(world, requestOf(random, index));
  const workflow = world.client.workflow.getHandle(run.id);

  const steer = (send) => async (text) => {
    await send(text);
    play.accepted.push(text);
  };
  const attached = (text) => [
    { role: 'user', content: [{ type: 'file', mediaType: 'text/plain', data: { type: 'text', text } }] },
  ];
  const forbidden = random.pick([
    (text) => run.followUp(attached(text)),
    (text) => run.steer(text),
    (text) => workflow.signal('followUp', text),
  ]);
  const actions = {
    steer: steer((text) => run.steer(text)),
    'follow up': steer((text) => run.followUp(text)),
    'steer by signal': (text) => workflow.signal('steer', text),
    pause: () => (random.chance(0.5) ? run.pause() : workflow.signal('pause')),
    // External agents have no guardrails.
    'say what is forbidden': async () => play.agent !== 'external' && forbidden(`FORBIDDEN-${play.plan}`),
    async abort() {
      await run.abort();
      play.isAborted = true;
    },
    'abort by signal': () => workflow.signal('abort'),
    cancel: () => workflow.cancel(),
    terminate: () => workflow.terminate(),
  };
  const chosen = Object.keys(actions).filter((_, position) => random.chance(position < 5 ? 0.25 : 0.05));
  const meddle = async (name, position) => {
    await sleep(random.between(0, 8000));
    play.did.push(name);
    // It is refused once the run has ended, and may fail in an outage. The user is then promised nothing.
    await actions[name](`steer-${play.plan}_${position}`).catch(() => {});
  };
  await Promise.all([finish(), ...chosen.map(meddle)]);
  if (play.result.status !== 'completed' && random.chance(0.6)) await playRetry(world, run, play);
}

/** Retries a run twice at once. That is refused if its thread has moved on, or if an external agent had begun. */
async function playRetry({ plays, signal }, run, earlier) {
  const refused = (error) => {
    if (!['retry_refused', 'thread_busy'].includes(error.code)) throw error;
  };
  const retries = (await Promise.all([1, 2].map(() => persist(() => run.retry(), signal).catch(refused)))).filter(
    Boolean,
  );
  if (retries.length === 0) return;
  const ids = retries.map(({ id }) => id);
  const play = {
    ...earlier,
    id: ids[0],
    ids,
    did: ['retry'],
    accepted: [],
    isAborted: false,
    startAt: undefined,
    result: undefined,
    earlier,
  };
  earlier.isRetried = true;
  plays.push(play);
  play.result = await persist(() => retries[0].result({ signal }), signal);
}

/**
 * Approves some requests, denies some and lets some expire, and likewise with questions, which it answers twice at once.
 * Resumes runs that are paused. Notes in `approved` when it first said yes to a call.
 */
export async function actAsPeople({ reins, client }, seed, approved, isOver) {
  const decide = ({ id, runId, input }) => {
    const key = input.key ?? input.path;
    const random = randomOf(seed, key, 'decision');
    const verdict = random.pick(['approve', 'approve', 'approve', 'approve', 'deny', 'deny', 'wait']);
    if (verdict === 'wait') return;
    if (verdict === 'approve' && !approved.has(key)) approved.set(key, Date.now());
    return random.chance(0.5) ? reins.run(runId)[verdict](id) : client.workflow.getHandle(runId).signal(verdict, id);
  };
  const answer = ({ id, runId, toolCallId, input }) =>
    randomOf(seed, input.key ?? input.question, 'answer').chance(0.8) &&
    Promise.allSettled([
      reins.run(runId).answer(id, `first for ${toolCallId}`),
      client.workflow.getHandle(runId).signal('answer', { id, value: `second for ${toolCallId}` }),
    ]);
  const sooner = randomOf(seed, 'resumes');
  const resume = ({ id }) =>
    sooner.chance(0.3) &&
    (sooner.chance(0.5) ? reins.run(id).resume() : client.workflow.getHandle(id).signal('resume'));
  const pending = async (list, query) => (await list.list(query).catch(() => ({ items: [] }))).items;
  while (!isOver()) {
    // Read first: an action that fails while a list is still awaited would be an unhandled rejection.
    const [approvals, questions, paused] = await Promise.all([
      pending(reins.approvals),
      pending(reins.questions),
      pending(reins.runs, { status: 'paused' }),
    ]);
    await Promise.allSettled([...approvals.map(decide), ...questions.map(answer), ...paused.map(resume)]);
    await sleep(400);
  }
}
