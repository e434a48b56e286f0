import type { Registered } from '../../agent/agent-options.js';
import type { CleanupContext, RunContext, RunIdentity } from '../../agent/context.js';
import { addCleanup, recordCleanup } from '../../domain/cleanups.js';
import type { Cleanup } from '../../domain/records.js';
import type { Run } from '../../domain/run.js';
import { ReinsError } from '../../protocol/errors.js';
import { toJson } from '../../protocol/json.js';
import { listOf, quote } from '../../protocol/text.js';
import { within } from '../../protocol/timers.js';
import { type Attempt, describe } from './attempt.js';
import { countingFaults, endsInCrashLoop } from './faults.js';
import { once } from './once.js';
import { validate } from './schemas.js';

/** Throws `invalid_input` if the run's context does not fit the agent's schema. */
export async function identityOf(run: Run, agent: Registered, abortSignal: AbortSignal): Promise<RunIdentity> {
  let context: unknown = run.spec.context;
  if (agent.contextSchema && !run.state.erased) {
    const checked = await validate(agent.contextSchema, context);
    if (checked.problem !== undefined) throw unfitContext(agent, checked.problem);
    context = checked.value;
  }
  return { runId: run.id, tenant: run.tenant, thread: run.threadId, context, abortSignal };
}

const unfitContext = ({ name }: Registered, problem: string) =>
  new ReinsError('invalid_input', `The context does not fit agent ${quote(name)}. ${problem}`);

export async function contextProblem(agent: Registered, context: unknown): Promise<ReinsError | undefined> {
  const { problem } = agent.contextSchema ? await validate(agent.contextSchema, context) : {};
  return problem === undefined ? undefined : unfitContext(agent, problem);
}

/** For code that runs because a run ends, and so also when the run failed for its context. */
export function lenientIdentityOf(run: Run, agent: Registered, abortSignal: AbortSignal): Promise<RunIdentity> {
  return identityOf(run, agent, abortSignal).catch(() =>
    identityOf(run, { ...agent, contextSchema: undefined }, abortSignal),
  );
}

export async function runContextOf(attempt: Attempt, run: Run, agent: Registered): Promise<RunContext> {
  let usesOnce = false;
  const computing = new Set<{ hasCleanup: boolean }>();
  return {
    ...(await identityOf(run, agent, attempt.signal)),
    fence: run.state.fence ?? 0,
    once(key, compute) {
      usesOnce = true;
      const computation = { hasCleanup: false };
      const watched = async () => {
        computing.add(computation);
        try {
          return await compute();
        } finally {
          computing.delete(computation);
        }
      };
      return once(attempt, key, watched, { computation });
    },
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
        isInOnce: computing.size > 0 || undefined,
      };
      for (const computation of computing) computation.hasCleanup = true;
      // What `once` made belongs to the whole tree, so a sub-agent's end must not be what cleans it up.
      const ownerId = usesOnce ? run.rootId : run.id;
      const late = await attempt.write((draft) => {
        const owner = draft.run(ownerId);
        return { owner, cleanup: addCleanup(draft, owner, ownerId === run.id ? detail : { ...detail, by: run.id }) };
      });
      if (late.cleanup) await runCleanup(attempt, late.owner, late.cleanup);
    },
  };
}

/** Runs a cleanup and strikes it off. A failure is reported, and it is not tried again. */
export async function runCleanup(attempt: Attempt, run: Run, cleanup: Cleanup): Promise<void> {
  const { agents, settings } = attempt.services;
  const { name, data } = cleanup.detail;
  const keysRead: string[] = [];
  const cleanUp = async (signal: AbortSignal) => {
    const agent = agents.get(cleanup.detail.agent);
    const clean = agent.cleanups?.[name];
    if (!clean) throw new Error(`Agent ${quote(agent.name)} no longer has it.`);
    const { by } = cleanup.detail;
    const own = (by && (await attempt.retryStoreOutage(() => attempt.services.store.findRun(by)))) || run;
    const ctx: CleanupContext = {
      ...(await lenientIdentityOf(own, agent, signal)),
      fence: run.state.fence ?? 0,
      once(key, compute) {
        keysRead.push(key);
        return once(attempt, key, compute, { isCleanup: true });
      },
      outcome: run.ending?.status ?? 'orphaned',
    };
    await clean(data as never, ctx);
    return undefined;
  };
  const failed = (error: unknown) => `Cleanup ${quote(name)} failed: ${describe(error)}`;
  const work = () => within(settings.cleanupTimeout, cleanUp).catch(failed);
  const problem = await countingFaults(attempt, cleanup.id, work).catch((error: unknown) => {
    if (!endsInCrashLoop(error)) throw error;
    return failed(error);
  });
  if (problem) attempt.log.warn(problem);
  await attempt.write((draft) => recordCleanup(draft, draft.run(run.id), cleanup.id, problem, keysRead));
}
