import type { EntryBody } from '../protocol/entries.js';
import type { EventBody } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { Source } from '../protocol/sources.js';
import type { SentMessage } from '../protocol/ui.js';
import type { Usage } from '../protocol/usage.js';
import type { Notification } from '../protocol/wire.js';
import type { RateUse, Throttle } from './limits/records.js';
import type { Records } from './records.js';
import type { Piece, RequestRecord } from './sent-request.js';

/** What a transition can add without loading anything. */
export interface Additions {
  /** One that exists already is left as it is. */
  threads: Thread;
  entries: EntryRecord;
  runContents: RunContents;
  labels: { tenant: string; name: string; label: string; createdAt: number; runId: string };
  events: EventRecord;
  /** An amount to add to the budget's total. Runs under other mutexes add to it too. */
  budgets: { tenant: string; name: string; tokens: number; usd: number };
  /** These two are amounts to add as well. */
  usage: UsageAmount;
  rateUse: RateUse;
  /** It replaces one that ends sooner. */
  throttles: Throttle;
  outbox: Outgoing;
  /** It replaces the turn's earlier one. */
  requests: RequestRecord;
  /** One that exists already is left as it is. It is kept for as long as any run that has added it. */
  pieces: Piece & { runId: string };
}

/** What a run's result says. */
export interface FinalAnswer {
  text: string;
  output?: Json;
  sources?: Source[];
}

export interface Thread {
  tenant: string;
  id: string;
  /** Serialises all writes to the thread, its runs and their descendants, whose threads inherit it. */
  mutex: number;
  tip: string | null;
  /** The entry that a fork started from. */
  base: string | null;
  agent: string | null;
  /** For a sub-agent's thread, the thread of the root run. */
  ownerThread: string | null;
  /** For the thread of a sub-agent's sub-agent, the thread of its parent. */
  parentThread: string | null;
  createdAt: number;
  updatedAt: number;
}

export interface EntryRecord {
  tenant: string;
  id: string;
  /** Null once its thread is deleted while a fork still shares the entry. */
  threadId: string | null;
  parentId: string | null;
  runId: string;
  depth: number;
  floor: number;
  body: EntryBody;
  createdAt: number;
}

/** What is too large to load with a run. */
export interface RunContents {
  tenant: string;
  runId: string;
  /** The input, until it enters the transcript. */
  messages: SentMessage[] | null;
  answer: FinalAnswer | null;
}

export interface EventRecord {
  tenant: string;
  rootId: string;
  cursor: number;
  runId: string;
  type: EventBody['type'];
  body: EventBody;
  createdAt: number;
}

/** What Temporal has to be told about a committed write. It stays in the store until it has been. */
export interface Outgoing {
  tenant: string;
  id: string;
  taskQueue: string;
  body: { signal: 'wake' | 'abort'; runId: string } | { notify: Notification };
  createdAt: number;
}

export type Rows = Records & Additions;

export interface Update<Table extends keyof Rows = keyof Rows> {
  table: Table;
  /** Whose row it is, which says what its content is encrypted with. */
  tenant: string;
  key: Partial<Rows[Table]>;
  fields: Partial<Rows[Table]>;
}

/** All that a transition comes to. The store commits it whole or not at all, in this order. */
export interface Changes {
  removed: Pick<Update, 'table' | 'key'>[];
  added: { [Table in keyof Rows]?: Rows[Table][] };
  updated: Update[];
  /** The runs that got their ending, and the roots of the trees in which readers have something new to see. */
  stopped: string[];
  changedTrees: string[];
  /** The roots of the trees in which a background task was cancelled. */
  cancelledIn: string[];
}

/** An amount to add to a day's figures. With an empty `labelName` it counts towards the total. */
export interface UsageAmount extends Required<Usage> {
  tenant: string;
  labelName: string;
  /** Since 1970, in UTC. */
  day: number;
  label: string;
  agent: string;
  model: string;
  shard: number;
}
