import type { Admission } from '../../domain/admission.js';
import { createRun } from '../../domain/admission.js';
import type { Draft } from '../../domain/draft.js';
import type { Opening } from '../../domain/opening.js';
import { openExecution } from '../../domain/opening.js';
import type { Run, TraceParent } from '../../domain/run.js';
import { decodePayload } from '../../domain/signals.js';
import { failRun } from '../../domain/stop.js';
import { ReinsError } from '../../protocol/errors.js';
import { toMessages } from '../../protocol/messages.js';
import { keySchema, parse } from '../../protocol/parse.js';
import { temporalPriorityOf } from '../../protocol/priority.js';
import { storedRequestSchema, workflowRequestSchema } from '../../protocol/request.js';
import type { RunError, RunKind } from '../../protocol/run.js';
import { DEFAULT_TENANT } from '../../protocol/tenant.js';
import { quote } from '../../protocol/text.js';
import type { Activities, OpenResult, RawPayload } from '../../protocol/wire.js';
import { excludeReleasesThatMisread } from '../../store/migrate.js';
import { inAdmissionSpan } from '../../temporal/tracing.js';
import type { Attempt } from '../runtime/attempt.js';
import { contextProblem } from '../runtime/contexts.js';
import { refusingOnErrors } from '../runtime/faults.js';
import { pauseOnOf } from '../runtime/hooks.js';
import { isQueueShared, passOnDuringDeploy, passOnFromUnusedStore } from '../runtime/pass-on.js';
import type { Services } from '../runtime/services.js';
import { factsOf, viewOf } from '../runtime/view.js';

type Request = Parameters<Activities['reinsOpen']>[0];

/** Ties a workflow execution to its run, and first records the run if no client has. */
export function openRun(attempt: Attempt, request: Request): Promise<OpenResult> {
  return refusingOnErrors(
    attempt,
    () => open(attempt, request),
    (refused) => ({ refused }),
  );
}

async function open(attempt: Attempt, { kind, payload, execution }: Request): Promise<OpenResult> {
  const { services, runId } = attempt;
  const { store } = services;
  const options = { skipSignalFor: runId };
  const stored = storedRequestOf(payload);
  if (!keySchema.safeParse(runId).success) {
    return refusal('too_large', 'A workflow id is a run id: at most 200 characters, and no control characters.');
  }

  if (stored && stored.store !== store.id) {
    passOnDuringDeploy(attempt, `the client's store (it has ${store.database.location})`);
    return refusal(
      'store_mismatch',
      `The client that started this run uses another store than the worker on task queue ${quote(services.taskQueue)}, which uses ${store.database.location}. Give both the same REINS_STORE.`,
    );
  }

  const seen = await attempt.retryStoreOutage(() => store.findRun(runId));
  if (seen) {
    const isNew = seen.state.execution === undefined;
    // Another worker has had the agent of these.
    if (isNew && (seen.parentId || seen.spec.retry) && !seen.ending && !services.agents.find(seen.agent))
      passOnDuringDeploy(attempt, seen.parentId ? 'a sub-agent' : 'an agent');
    const trace = isNew && !seen.state.trace ? await newTrace({ ...seen, thread: seen.threadId }) : undefined;
    const unfit = isNew ? await unfitToInterrupt(services, seen.spec) : undefined;
    const opened = await attempt.write((draft, run) => {
      const isMine = run.firstExecution === null ? stored?.store === store.id : run.firstExecution === execution;
      if (isMine && unfit) failRun(draft, run, unfit);
      if (isMine && run.kind === kind) return attach(attempt, draft, run, execution, trace);
      return refusal('run_id_reused', `The id ${quote(runId)} belongs to an earlier run. Give this workflow a new id.`);
    }, options);
    return isNew ? logOpened(attempt, opened) : opened;
  }
  if (stored) return refusal('run_not_found', `Run ${quote(runId)} is no longer in the store.`);
  // A run is recorded by its first execution. A later one that finds none follows a Reset of a run that was pruned.
  if (attempt.info.workflowExecution?.runId !== execution) {
    if (attempt.seen.store === undefined && (await isQueueShared(services))) passOnDuringDeploy(attempt, 'the run');
    return refusal(
      'run_not_found',
      `Run ${quote(runId)} is not in the store, and may have run before. Start a new run.`,
    );
  }

  await passOnFromUnusedStore(attempt);
  const { admission, error: malformed } = admissionOf(attempt, kind, payload);
  const error = malformed ?? (await unfitToInterrupt(services, admission.request));
  const trace = await newTrace({ ...admission, agent: admission.request.agent });
  await excludeReleasesThatMisread(store.database, admission.request);
  const create = (draft: Draft, mutex: number) => {
    const run = createRun(draft, mutex, admission);
    if (error) failRun(draft, run, error);
    return attach(attempt, draft, run, execution, trace);
  };
  return logOpened(attempt, await store.withThread(admission.tenant, admission.thread, create, options));
}

/** A run that its first step would fail for its context must not first abort the others on its thread. */
async function unfitToInterrupt(
  { agents }: Services,
  { agent: name, whenBusy, context }: { agent: string; whenBusy?: string; context?: unknown },
): Promise<RunError | undefined> {
  const agent = whenBusy === 'interrupt' ? agents.find(name) : undefined;
  return agent && contextProblem(agent, context);
}

/** For a run that no client has traced. */
const newTrace = (run: Parameters<typeof inAdmissionSpan>[0]) => inAdmissionSpan(run, async (parent) => parent);

function logOpened({ log }: Attempt, opened: OpenResult): OpenResult {
  if (opened.refused) return opened;
  const { tenant, thread } = opened.facts;
  log.info('Run opened', { agent: opened.view.status.agent, tenant, thread });
  return opened;
}

const refusal = (code: RunError['code'], message: string): OpenResult => ({ refused: { code, message } });

function storedRequestOf(payload: RawPayload) {
  try {
    return storedRequestSchema.parse(decodePayload(payload)).stored;
  } catch {
    return undefined;
  }
}

/** A malformed request still becomes a run, so that its failure can be read like any other. */
function admissionOf({ services, runId }: Attempt, kind: RunKind, payload: RawPayload) {
  const base = { id: runId, kind, taskQueue: services.taskQueue, tenant: DEFAULT_TENANT, thread: runId };
  let given: unknown;
  try {
    if (kind !== 'agent') throw new ReinsError('invalid_input', `Start a ${kind} through a Reins client or the CLI.`);
    given = decodePayload(payload);
    const { tenant, thread, input, ...request } = parse(
      workflowRequestSchema,
      given,
      'The request',
      services.settings.limits,
    );
    const where = { tenant: tenant ?? base.tenant, thread: thread ?? base.thread };
    return { admission: { ...base, ...where, request, messages: toMessages(input) } satisfies Admission };
  } catch (error) {
    if (!(error instanceof ReinsError)) throw error;
    const field = (name: string) => keySchema.safeParse((given as Record<string, unknown> | null)?.[name]).data;
    const admission = { ...base, tenant: field('tenant') ?? base.tenant, request: { agent: field('agent') ?? '?' } };
    return { admission, error: { code: error.code, message: error.message } };
  }
}

function agentOf(attempt: Attempt, draft: Draft, run: Run): Opening['agent'] {
  const { agents } = attempt.services;
  try {
    // They differ for a retry that goes on after a handoff.
    const [first, active] = [agents.get(run.spec.agent, { listed: run.parentId === null }), agents.get(run.agent)];
    const pauseOn = pauseOnOf(attempt, draft.lineage(run), [first, active]);
    return { budget: (typeof first.budget === 'object' && first.budget) || undefined, pauseOn };
  } catch (error) {
    if (!(error instanceof ReinsError)) throw error;
    return { error };
  }
}

function attach(attempt: Attempt, draft: Draft, run: Run, firstExecution: string, trace?: TraceParent): OpenResult {
  const { services, info } = attempt;
  const { settings } = services;
  const execution = info.workflowExecution?.runId ?? firstExecution;
  openExecution(draft, run, { firstExecution, execution, agent: agentOf(attempt, draft, run), trace });
  return {
    facts: factsOf(run),
    view: viewOf(services, draft, run),
    deadline: run.spec.deadline,
    settings: {
      heartbeatMs: settings.heartbeatTimeout,
      rolloverEvents: settings.rolloverEvents,
      searchAttributes: services.hasSearchAttributes,
      store: services.store.id,
      consoleUrl: settings.consoleUrl,
      priority: temporalPriorityOf(run.tenant, run.spec.priority),
    },
  };
}
