import type { AgentTypes } from '../protocol/agent-types.js';
import type { Duration } from '../protocol/duration.js';
import type { Json } from '../protocol/json.js';
import type { Input } from '../protocol/messages.js';
import type { Budget, WhenBusy, WhenClosed } from '../protocol/request.js';

/** The type of a worker's `agents`. */
export type AgentSet = readonly AgentTypes[] | Record<string, AgentTypes>;

type Each<Agents extends AgentSet> = Agents extends readonly AgentTypes[] ? Agents[number] : Agents[keyof Agents];
export type NameIn<Agents extends AgentSet> = Extract<Each<Agents>, AgentTypes>['name'];
type TypesOf<Agents extends AgentSet, Name> =
  string extends NameIn<Agents>
    ? { context: unknown; output: Json }
    : NonNullable<Extract<Each<Agents>, AgentTypes & { name: Name }>['types']>;
export type OutputOf<Agents extends AgentSet, Name> = TypesOf<Agents, Name>['output'];

/** An agent with a `contextSchema` needs its context. */
export type WithContext<Agents extends AgentSet, Name> = undefined extends TypesOf<Agents, Name>['context']
  ? { context?: TypesOf<Agents, Name>['context'] }
  : { context: TypesOf<Agents, Name>['context'] };

export interface OperationOptions {
  /** The same key gives the same run, for as long as the store keeps it. */
  idempotencyKey?: string;
  /** For filtering lists: up to 32. */
  labels?: Record<string, string>;
  /** What to do if the thread has an operation already. Default `queue`. `interrupt` aborts that and all that wait. */
  whenBusy?: WhenBusy;
  /** When to stop and fail `deadline_exceeded`: a duration from the start, a date or an ISO time. Waiting counts too. */
  deadline?: Duration | Date | (string & {});
  budget?: Budget;
  /** From 1, which is first, to 5. Default 3. It orders the waits for limits, and the tasks in Temporal's queues. */
  priority?: number;
  /** When to begin: a duration from now, a date or an ISO time. Until then the run is `queued`, and blocks nothing. */
  startAt?: Duration | Date | (string & {});
}

export interface StartOptions<Name extends string = string> extends OperationOptions {
  agent: Name;
  input: Input;
  /** The conversation to continue or to begin. Default: a new one, with the run's id. */
  thread?: string;
  /** Resources that no other run of the tenant may hold at the same time. */
  locks?: string[];
  /** With `continue`, a resource that is closed as `done` neither stops nor refuses the run. Default `stop`. */
  whenClosed?: WhenClosed;
}

/** Without `agent`, the agent and the context are those that the thread's latest run started with. */
export interface ThreadOperationOptions extends OperationOptions {
  agent?: string;
  context?: unknown;
}

export interface SendOptions extends Omit<ThreadOperationOptions, 'whenBusy'> {
  /** `steer` gives the message to the active run, and starts a run only if there is none. */
  whenBusy?: WhenBusy | 'steer';
  whenClosed?: WhenClosed;
  locks?: string[];
}

export interface CompactOptions extends ThreadOperationOptions {
  /** What the summary should keep. */
  instructions?: string;
}

export interface NavigateOptions extends CompactOptions {
  /** Adds a summary of the branch that is left. */
  summarize?: boolean;
  /** Adds a notice to the model of the calls that ran on the branch that is left, if the new one does not know of them. */
  tellEffects?: boolean;
}

export interface MessageOptions {
  /** The same key queues the message once for this run, so that it can be sent again after a lost reply. */
  idempotencyKey?: string;
}

export interface PauseOptions {
  /** For the record. */
  reason?: string;
  /** Default: the client's actor. */
  by?: string;
}

export interface NewTerms {
  /** Replaces the budget that the run was started with, and keeps its `key`. The agent's own budget still holds. */
  budget?: Budget;
  /** Replaces the agent's `maxTurns` for this run. */
  maxTurns?: number;
}

export interface ResumeOptions extends PauseOptions, NewTerms {}

/** The earlier run's deadline is not kept. */
export interface RetryOptions extends NewTerms, Pick<OperationOptions, 'deadline'> {}
