import { setTimeout as sleep } from 'node:timers/promises';
import type { CleanupContext, RunContext, RunIdentity } from '../agent/context.js';
import type { Registered } from '../agent/registry.js';
import { ReinsError } from '../protocol/errors.js';
import { toJson } from '../protocol/json.js';
import { keySchema, parse } from '../protocol/parse.js';
import { listOf, quote } from '../protocol/text.js';
import { addCleanup, type Cleanup, removeCleanup } from '../store/cleanups.js';
import { isSealed } from '../store/closing.js';
import { claimMemo, leaseMemo, storeMemo } from '../store/memos.js';
import type { Run } from '../store/run-state.js';
import type { Tx } from '../store/tx.js';
import { type Attempt, describe, Interrupted } from './attempt.js';
import { within } from './racing.js';
import { validate } from './schemas.js';

const MEMO_POLL_MS = 100;

/** Throws `invalid_input` if the run's context does not fit the agent's schema. */
export async function identityOf(run: Run, agent: Registered, abortSignal: AbortSignal): Promise<RunIdentity> {
  let context: unknown = run.spec.context;
  if (agent.contextSchema && !run.state.erased) {
    const checked = await validate(agent.contextSchema, context);
    if (checked.problem !== undefined) {
      throw new ReinsError('invalid_input', `The context does not fit agent ${quote(agent.name)}. ${checked.problem}`);
    }
    context = checked.value;
  }
  return { runId: run.id, tenant: run.tenant, thread: run.threadId, context, abortSignal };
}

/** For code that runs because a run ends, and so also when the run failed for its context. */
export function lenientIdentityOf(run: Run, agent: Registered, abortSignal: AbortSignal): Promise<RunIdentity> {
  return identityOf(run, agent, abortSignal).catch(() =>
    identityOf(run, { ...agent, contextSchema: undefined }, abortSignal),
  );
}

export async function runContextOf(attempt: Attempt, run: Run, agent: Registered): Promise<RunContext> {
  return {
    ...(await identityOf(run, agent, attempt.signal)),
    fence: run.state.fence ?? 0,
    once: (key, compute) => once(attempt, key, compute),
    async onCleanup(name, data) {
      const names = Object.keys(agent.cleanups ?? {});
      if (!names.includes(name)) {
        const message = `Agent ${quote(agent.name)} has no cleanup ${quote(name)}. It has: ${listOf(names)}.`;
        throw new ReinsError('invalid_config', message);
      }
      const detail = {
        agent: agent.name,
        name,
        data: toJson(data, "A cleanup's data", attempt.services.settings.limits),
      };
      const late = await attempt.write(async (tx, current) => ({
        current,
        cleanup: await addCleanup(tx, current, detail),
      }));
      if (late.cleanup) await runCleanup(attempt, late.current, late.cleanup);
    },
  };
}

async function once<Value>(
  attempt: Attempt,
  key: string,
  compute: () => Value | Promise<Value>,
  { isCleanup = false } = {},
): Promise<Value> {
  const { heartbeatTimeout: leaseMs, limits } = attempt.services.settings;
  const name = parse(keySchema, key, 'The key of ctx.once()', limits);
  for (let hasWaited = false; ; hasWaited = true) {
    // When a stop makes one caller give up, another that waited for it must not begin the work again.
    const mayCompute = (run: Run) => isCleanup || !hasWaited || !run.ending;
    const claim = await attempt.write((tx, run) => claimMemo(tx, run, name, mayCompute(run) ? leaseMs : undefined));
    if (claim.state === 'stored') return claim.result as Value;
    if (claim.state === 'free') throw new Interrupted('stopped');
    if (claim.state === 'mine') break;
    await sleep(MEMO_POLL_MS);
  }
  // A computation that hangs must not keep cleanups waiting for it, or this timer going, after its run has given it up.
  const renew = async (tx: Tx, run: Run) =>
    (isCleanup ? run.closedAt !== null : isSealed(run)) ? clearInterval(renewal) : leaseMemo(tx, run, name, leaseMs);
  const renewal = setInterval(() => void attempt.write(renew).catch(() => {}), leaseMs / 4).unref();
  try {
    const value = await compute();
    const result = value === undefined ? undefined : toJson(value, 'The result of ctx.once()', limits);
    return (await attempt.write((tx, run) => storeMemo(tx, run, name, result))) as Value;
  } catch (error) {
    clearInterval(renewal);
    await attempt.write((tx, run) => leaseMemo(tx, run, name, 0)).catch(() => {});
    throw error;
  } finally {
    clearInterval(renewal);
  }
}

/** Runs a cleanup and strikes it off. A failure is reported, and it is not tried again. */
export async function runCleanup(attempt: Attempt, run: Run, cleanup: Cleanup): Promise<void> {
  const { agents, settings } = attempt.services;
  const { name, data } = cleanup.detail;
  const problem = await within(settings.cleanupTimeout, async (signal) => {
    const agent = agents.get(cleanup.detail.agent);
    const clean = agent.cleanups?.[name];
    if (!clean) throw new Error(`Agent ${quote(agent.name)} no longer has it.`);
    const ctx: CleanupContext = {
      ...(await lenientIdentityOf(run, agent, signal)),
      fence: run.state.fence ?? 0,
      once: (key, compute) => once(attempt, key, compute, { isCleanup: true }),
      outcome: run.ending?.status ?? 'orphaned',
    };
    await clean(data as never, ctx);
  }).catch((error: unknown) => `Cleanup ${quote(name)} failed: ${describe(error)}`);
  if (problem) attempt.log.warn(problem);
  await attempt.write(async (tx, current) => {
    const wasOwed = await removeCleanup(tx, cleanup);
    if (wasOwed && problem) tx.emit(current, { type: 'warning', code: 'cleanup_failed', message: problem });
  });
}
