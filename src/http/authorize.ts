import { z } from 'zod';
import type { Reins } from '../client/reins.js';
import type { Scope } from '../client/scope.js';
import { ReinsError } from '../protocol/errors.js';
import { keySchema } from '../protocol/parse.js';
import type { PauseScope } from '../protocol/pause.js';
import type { ApprovalQuery, PageQuery, QuestionQuery, RunQuery } from '../protocol/queries.js';
import type { Question } from '../protocol/question.js';
import type { Budget, RunRequest, WhenBusy, WhenClosed } from '../protocol/request.js';
import type { Approval } from '../protocol/run.js';
import type { UsageQuery } from '../protocol/usage-query.js';

/** What an existing run was started with. For a sub-agent's run, all but `run` are its root's. */
export interface RunFacts {
  run: string;
  agent: string;
  thread: string;
  locks: string[];
  labels: Record<string, string>;
  context: unknown;
}

export interface StartFacts extends Omit<RunFacts, 'run' | 'thread'> {
  /** Absent for a run on a new thread of its own. */
  thread?: string;
  input: RunRequest['input'];
  whenBusy?: WhenBusy | 'steer';
  whenClosed?: WhenClosed;
  /** For a retry or a resume, whose `input` is empty. */
  maxTurns?: number;
  deadline?: number | string;
  budget?: Budget;
  /** A run with a lower number goes before those of other tenants too. */
  priority?: number;
  startAt?: number | string;
}

/** What a request is about to do. Every action has a `thread` field, so that one line can keep users to their own. */
export type Action =
  | ({ type: 'run.start' } & StartFacts)
  | ({ type: 'run.read' | 'run.steer' | 'run.followUp' | 'run.abort' | 'job.complete' | 'job.fail' } & RunFacts)
  | ({ type: 'run.pause' | 'run.resume' | 'run.retry' | 'run.request' } & RunFacts)
  | ({ type: 'tenant.pause' | 'tenant.resume'; thread?: undefined } & PauseScope)
  | { type: 'pauses.read' | 'locks.list' | 'limits.list' | 'budgets.list'; thread?: undefined }
  | ({ type: 'approval.approve'; approval: Approval; input?: Record<string, unknown>; remember?: boolean } & RunFacts)
  | ({ type: 'approval.deny'; approval: Approval } & RunFacts)
  | ({ type: 'question.answer'; question: Question; value?: unknown; error?: string } & RunFacts)
  | { type: 'questions.list'; query: QuestionQuery; thread?: undefined }
  | { type: 'thread.read' | 'thread.navigate' | 'thread.import'; thread: string }
  | { type: 'runs.list'; query: RunQuery; thread?: string }
  | { type: 'approvals.list'; query: ApprovalQuery; thread?: undefined }
  | { type: 'threads.list'; query: PageQuery; thread?: undefined }
  | { type: 'usage.read'; query: UsageQuery; thread?: undefined }
  | { type: 'budget.read'; key: string; thread?: undefined }
  | { type: 'tenant.erase'; thread?: undefined };

export interface Identity {
  tenant: string;
  /** Recorded in decisions and aborts. */
  actor: string;
  /** Asked before each action. Anything but `true` is a 403. It is never shown another tenant's run. */
  allow(action: Action): boolean | Promise<boolean>;
}

/** Says who is asking, before the body is read. Nothing is a 401. It may throw a `ReinsError` to word a refusal. */
export type Authorize<Who extends Identity = Identity> = (
  request: Request,
) => Who | null | undefined | Promise<Who | null | undefined>;

// A missing tenant must not fall back to the default one.
const identitySchema = z.object({ tenant: keySchema, actor: keySchema, allow: z.function() });

export function scopeOf(reins: Reins): Scope {
  // biome-ignore lint/complexity/useLiteralKeys: the scope is private to the package's users, not to the package.
  return reins['scope'];
}

/** Whether a permit is given, for a page that offers only what is. */
export async function passes(permit: Promise<void>): Promise<boolean> {
  try {
    await permit;
    return true;
  } catch (error) {
    if (error instanceof ReinsError && error.code === 'forbidden') return false;
    throw error;
  }
}

/** One request's view of Reins. */
export class Caller {
  readonly reins: Reins;
  readonly scope: Scope;

  constructor(
    reins: Reins,
    readonly identity: Identity,
  ) {
    const problems = identitySchema.safeParse(identity).error;
    if (problems) throw new TypeError(`authorize must return { tenant, actor, allow }.\n${z.prettifyError(problems)}`);
    this.reins = reins.as({ tenant: identity.tenant, actor: identity.actor });
    this.scope = scopeOf(this.reins);
  }

  async permit(action: Action): Promise<void> {
    if ((await this.identity.allow(action)) === true) return;
    throw new ReinsError('forbidden', `This identity is not allowed the action "${action.type}" here.`);
  }

  /** Throws `run_not_found` for another tenant's run. */
  async factsOf(id: string): Promise<RunFacts> {
    const run = await this.scope.getRun(id);
    const { threadId, spec } = run.parentId ? await this.scope.getRun(run.rootId) : run;
    const { agent, locks, labels, context } = spec;
    return { run: id, agent, thread: threadId, locks, labels, context };
  }

  /** The handle of a run, once the action on it is permitted. */
  async run(type: Extract<Action, { type: `run.${string}` | `job.${string}`; run: string }>['type'], id: string) {
    await this.permit({ type, ...(await this.factsOf(id)) });
    return this.reins.run(id);
  }

  async thread(id: string) {
    await this.permit({ type: 'thread.read', thread: id });
    return this.reins.thread(id);
  }

  permitStart({ locks = [], labels = {}, context, ...rest }: Omit<StartFacts, keyof Defaults> & Defaults) {
    return this.permit({ ...rest, type: 'run.start', locks, labels, context });
  }
}

type Defaults = Partial<Pick<StartFacts, 'locks' | 'labels' | 'context'>>;
