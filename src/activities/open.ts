import { ReinsError } from '../protocol/errors.js';
import { toMessages } from '../protocol/messages.js';
import { keySchema, parse } from '../protocol/parse.js';
import { DEFAULT_TENANT, storedRequestSchema, workflowRequestSchema } from '../protocol/request.js';
import type { RunError, RunKind } from '../protocol/run.js';
import { quote } from '../protocol/text.js';
import type { Activities, OpenResult, RawPayload } from '../protocol/wire.js';
import { type Admission, confirm, insertRun } from '../store/admission.js';
import { takeLocks } from '../store/locks.js';
import type { Run } from '../store/run-state.js';
import { stopRun } from '../store/stop.js';
import type { Tx } from '../store/tx.js';
import { inAdmissionSpan } from '../temporal/tracing.js';
import type { Attempt } from './attempt.js';
import { decodePayload } from './signals.js';
import { factsOf, viewIn } from './view.js';

type Request = Parameters<Activities['reinsOpen']>[0];

/** Ties a workflow execution to its run, and first records the run if no client has. */
export async function openRun(attempt: Attempt, { kind, payload, execution }: Request): Promise<OpenResult> {
  const { services, runId } = attempt;
  const { store } = services;
  const informed = { informed: runId };
  const stored = storedRequestOf(payload);
  if (!keySchema.safeParse(runId).success) {
    return refusal('too_large', 'A workflow id is a run id: at most 200 characters, and no control characters.');
  }

  if (await attempt.patiently(() => store.findRun(runId))) {
    return attempt.write(async (tx, run) => {
      const isMine = run.firstExecution === null ? stored?.store === store.id : run.firstExecution === execution;
      if (isMine && run.kind === kind) return attach(attempt, tx, run, execution);
      return refusal('run_id_reused', `The id ${quote(runId)} belongs to an earlier run. Give this workflow a new id.`);
    }, informed);
  }
  if (stored?.store === store.id) return refusal('run_not_found', `Run ${quote(runId)} is no longer in the store.`);
  if (stored) {
    return refusal(
      'store_mismatch',
      `The client that started this run uses another store than the worker on task queue ${quote(services.taskQueue)}, which uses ${store.database.location}. Give both the same REINS_STORE.`,
    );
  }

  const { admission, error } = admissionOf(attempt, kind, payload);
  return store.withThread(
    admission.tenant,
    admission.thread,
    async (tx, mutex) => {
      const run = await insertRun(tx, mutex, admission);
      if (error) await stopRun(tx, run, { status: 'failed', error });
      return attach(attempt, tx, run, execution);
    },
    informed,
  );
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

async function attach({ services, info, log }: Attempt, tx: Tx, run: Run, execution: string): Promise<OpenResult> {
  const { agents, settings } = services;
  if (run.state.execution === undefined && !run.ending) {
    // Before the run queues, so that a misspelt name interrupts nobody and waits for nothing.
    try {
      run.state.agentBudget = agents.get(run.agent, { listed: run.parentId === null }).budget;
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error;
      await stopRun(tx, run, { status: 'failed', error: { code: error.code, message: error.message } });
    }
  }
  if (run.state.execution === undefined) {
    run.state.trace ??= await inAdmissionSpan({ ...run, thread: run.threadId }, async (parent) => parent);
    tx.afterCommit(() => log.info('Run opened', { agent: run.agent, tenant: run.tenant, thread: run.threadId }));
  }
  await confirm(tx, run, execution);
  await takeLocks(tx, run);
  run.state.execution = info.workflowExecution?.runId ?? execution;
  return {
    facts: factsOf(run),
    view: await viewIn(services, tx, run),
    deadline: run.spec.deadline,
    settings: {
      heartbeatMs: settings.heartbeatTimeout,
      rolloverEvents: settings.rolloverEvents,
      searchAttributes: services.hasSearchAttributes,
    },
  };
}
