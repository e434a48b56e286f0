import { z } from 'zod';
import { toMessages } from '../protocol/messages.js';
import { keySchema } from '../protocol/parse.js';
import type { PauseReceipt, PauseRequest, PauseScope, Resumption } from '../protocol/pause.js';
import { pauseRequestSchema } from '../protocol/pause.js';
import {
  type ApprovalQuery,
  approvalQuerySchema,
  type PageQuery,
  pageQuerySchema,
  type QuestionQuery,
  questionQuerySchema,
  type RunQuery,
  runQuerySchema,
  type ThreadInfo,
} from '../protocol/queries.js';
import type { Question } from '../protocol/question.js';
import { runRequestSchema } from '../protocol/request.js';
import type { Approval, Page, RunInfo } from '../protocol/run.js';
import type { BudgetTotal, UsageQuery, UsageRow } from '../protocol/usage-query.js';
import { usageQuerySchema } from '../protocol/usage-query.js';
import { listApprovals, listQuestions, listRuns, listThreads } from '../store/lists.js';
import { pauseWork, resumeWork } from '../store/pauses.js';
import { readUsage } from '../store/usage.js';
import type { Erasure } from './erase-tenant.js';
import { eraseTenant } from './erase-tenant.js';
import { Jobs } from './jobs.js';
import type { AgentSet, NameIn, OutputOf, PauseOptions, StartOptions, WithContext } from './options.js';
import { Pauses } from './pauses.js';
import { ResourceHandle } from './resource-handle.js';
import { RunHandle } from './run-handle.js';
import { Scope } from './scope.js';
import { startRun } from './start.js';
import { ThreadHandle } from './thread-handle.js';

const identitySchema = z.strictObject({ tenant: keySchema.optional(), actor: keySchema.optional() });
const startSchema = runRequestSchema.extend({ idempotencyKey: keySchema.optional() });

/** What a backend service calls. A refused call throws a `ReinsError`. */
export class Reins<Agents extends AgentSet = AgentSet> {
  readonly jobs: Jobs;
  readonly pauses: Pauses;

  /** Use `connect()`. */
  constructor(private readonly scope: Scope) {
    this.jobs = new Jobs(scope);
    this.pauses = new Pauses(scope);
  }

  get tenant(): string {
    return this.scope.tenant;
  }

  /** The same connection for another tenant, or with an actor to record in decisions and aborts. It costs nothing. */
  as(identity: { tenant?: string; actor?: string }): Reins<Agents> {
    const { tenant = this.tenant, actor = this.scope.actor } = this.scope.parse(
      identitySchema,
      identity,
      'The identity',
    );
    return new Reins(new Scope(this.scope.connected, tenant, actor));
  }

  /**
   * Resolves once Temporal has durably accepted the run. Otherwise it throws `admission_unconfirmed` within 10 s, and is
   * safe to repeat with the same `idempotencyKey`.
   *
   * @example const run = await reins.start({ agent: 'support', input: 'Refund order 7', idempotencyKey: 'req-1' });
   */
  async start<Name extends NameIn<Agents>>(
    options: StartOptions<Name> & WithContext<Agents, Name>,
  ): Promise<RunHandle<OutputOf<Agents, Name>>> {
    const { idempotencyKey, ...given } = this.scope.parse(startSchema, options, 'The request');
    const { input, thread, ...request } = given;
    const start = { kind: 'agent', thread, idempotencyKey, request, messages: toMessages(input), given } as const;
    return new RunHandle(this.scope, await startRun(this.scope, start));
  }

  /** Name the agent as the type argument to type the result's `output`. */
  run<Name extends NameIn<Agents> = NameIn<Agents>>(id: string): RunHandle<OutputOf<Agents, Name>> {
    return new RunHandle(this.scope, this.scope.key(id, 'The run id'));
  }

  thread(id: string): ThreadHandle {
    return new ThreadHandle(this.scope, this.scope.key(id, 'The thread id'));
  }

  resource(key: string): ResourceHandle {
    return new ResourceHandle(this.scope, this.scope.key(key, 'The resource key'));
  }

  /**
   * The emergency stop, for an agent, a tool or the whole tenant. Once this resolves, no matching call or request is let
   * begin on any worker, in any run. The receipt lists those that had been. Repeating it gives the same pause.
   *
   * @example const { id, inFlight } = await reins.pause({ tool: 'refund', reason: 'It refunds twice.' });
   */
  async pause(options: PauseScope & PauseOptions = {}): Promise<PauseReceipt> {
    return pauseWork(this.scope.store, this.tenant, this.#pauseRequest(options));
  }

  /** Lifts the emergency stop that has just this scope, and no other. The runs go on within their limits. */
  async resume(options: PauseScope & PauseOptions = {}): Promise<Resumption> {
    return resumeWork(this.scope.store, this.tenant, this.#pauseRequest(options));
  }

  #pauseRequest(options: PauseScope & PauseOptions): PauseRequest {
    const request = this.scope.parse(pauseRequestSchema, options, 'The pause');
    return { ...request, by: request.by ?? this.scope.actor };
  }

  readonly runs = {
    /** Newest first. */
    list: async (query: RunQuery = {}): Promise<Page<RunInfo>> =>
      listRuns(this.scope.store.db, this.tenant, this.scope.parse(runQuerySchema, query, 'The query')),
  };

  readonly threads = {
    /** Newest first. */
    list: async (query: PageQuery = {}): Promise<Page<ThreadInfo>> =>
      listThreads(this.scope.store.db, this.tenant, this.scope.parse(pageQuerySchema, query, 'The query')),
  };

  readonly approvals = {
    /** Oldest first, and by default the pending ones. */
    list: async (query: ApprovalQuery = {}): Promise<Page<Approval>> =>
      listApprovals(this.scope.store.db, this.tenant, this.scope.parse(approvalQuerySchema, query, 'The query')),
  };

  readonly questions = {
    /** Oldest first, and by default the pending ones. */
    list: async (query: QuestionQuery = {}): Promise<Page<Question>> =>
      listQuestions(this.scope.store.db, this.tenant, this.scope.parse(questionQuerySchema, query, 'The query')),
  };

  readonly budgets = {
    /** What the tenant's runs have spent under a budget's `key`. */
    get: async (key: string): Promise<BudgetTotal> => {
      const name = this.scope.key(key, 'The budget key');
      const { tokens, usd } = await this.scope.store.read((draft) =>
        draft.snapshot.fact('budgetTotal', this.tenant, name),
      );
      return { tokens, usd };
    },
  };

  /**
   * What the tenant's model requests have used, in whole days. The figures outlast retention and deletion.
   *
   * @example const rows = await reins.usage({ from: '2026-03-01', to: '2026-03-31', groupBy: ['model', 'label:team'] });
   */
  async usage(query: UsageQuery = {}): Promise<UsageRow[]> {
    return readUsage(this.scope.store.db, this.tenant, this.scope.parse(usageQuerySchema, query, 'The query'));
  }

  /**
   * Aborts this tenant's runs, removes them with its threads and destroys its encryption key. Only
   * its usage and budget totals stay. `signal` ends the work part of the way, and calling it again does the rest.
   */
  eraseTenant({ signal }: { signal?: AbortSignal } = {}): Promise<Erasure> {
    return eraseTenant(this.scope, signal);
  }

  /** Closes what `connect()` opened, for every view of it. Runs go on; whatever waits for them here rejects. */
  close(): Promise<void> {
    return this.scope.connected.close();
  }
}
