import type { Entry } from '../protocol/entries.js';
import type { PauseScope } from '../protocol/pause.js';
import type { DataPart, SentMessage } from '../protocol/ui.js';
import type { Claim } from '../protocol/wire.js';
import type { Throttling } from './limits/records.js';
import type { Records } from './records.js';
import type { Run } from './run.js';

/** Each field has to equal the value, or one of a list. */
export type Where<Row> = { [Field in keyof Row]?: Row[Field] | Row[Field][] };

export interface Order<Row> {
  by: { [Field in keyof Row]-?: Row[Field] extends number ? Field : never }[keyof Row];
  descending?: true;
  /** How many to load. Leave room for those that the transition itself removes. */
  limit?: number;
}

export interface RecordQuery<Table extends keyof Records = keyof Records> {
  table: Table;
  where: Where<Records[Table]>;
  order?: Order<Records[Table]>;
}

export type Tip = Pick<Entry, 'id' | 'depth' | 'floor'>;

/** Answers that would take too many records, or too large ones, to work out in memory. They know nothing of a draft. */
export interface Facts {
  tip(tenant: string, threadId: string): Tip | undefined;
  inboxSize(tenant: string, threadId: string): { count: number; lastPosition: number };
  /** Where to send these runs a signal. */
  addresses(runIds: string[]): Pick<Run, 'id' | 'tenant' | 'taskQueue'>[];
  /** How often these calls have been claimed. */
  claims(callIds: string[]): Claim[] | undefined;
  budgetTotal(tenant: string, name: string): { tokens: number; usd: number };
  /** The models whose requests are held back at this time. */
  throttles(now: number): Throttling[];
  /** The emergency stops in force. Until the transaction ends, none is added or lifted. */
  pauses(tenant: string): (PauseScope & { id: string })[];
  /** When the thread's tip last moved. */
  movedAt(tenant: string, threadId: string): number;
  /** A run's text deltas after a cursor, joined. */
  streamedText(rootId: string, runId: string, after: number): string;
  /** The data parts of a tree after a cursor, without the transient ones. */
  emitted(rootId: string, after: number): DataPart[];
  eventAt(rootId: string, cursor: number): { runId: string; type: string } | undefined;
  /** A run's input, until it has entered the transcript. */
  input(runId: string): SentMessage[];
  messageText(tenant: string, entryId: string): string | undefined;
}

/** The store as it was when a transaction took its mutex. It answers at once, and is never changed. */
export interface Snapshot {
  select<Table extends keyof Records>(query: RecordQuery<Table>): readonly Records[Table][];
  fact<Name extends keyof Facts>(name: Name, ...args: Parameters<Facts[Name]>): ReturnType<Facts[Name]>;
  /** Named resources are shared between threads, so they have a mutex of their own. Call this before reading them. */
  lockResources(tenant: string): void;
}

export function matches<Row>(row: Row, where: Where<Row>): boolean {
  for (const field in where) {
    const wanted: unknown = where[field];
    if (Array.isArray(wanted) ? !wanted.includes(row[field]) : wanted !== row[field]) return false;
  }
  return true;
}
