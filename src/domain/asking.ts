import { clip } from '../protocol/text.js';
import type { Draft } from './draft.js';
import type { Asked, Records } from './records.js';
import type { Run } from './run.js';

// What approvals and questions share. Each is numbered in its tree, shown by every ancestor, and closed once.

export type AskedTable = 'approvals' | 'questions';

/** The pending ones of a run and its descendants. */
export function pendingIn<Table extends AskedTable>(draft: Draft, run: Run, table: Table): Records[Table][] {
  if (!run.state[table]) return [];
  const pending = draft.select<AskedTable>(table, { rootId: run.rootId, status: 'pending' }, { by: 'number' });
  return pending.filter(({ detail }) => detail.lineage.includes(run.id)) as Records[Table][];
}

/** Finds one by an id such as `a1` or `q1`. */
export function findAsked<Table extends AskedTable>(draft: Draft, run: Run, table: Table, id: string) {
  const number = Number((id[0] === table[0] && /^[1-9]\d{0,8}$/.exec(id.slice(1))?.[0]) || 0);
  const record = draft.find<AskedTable>(table, { rootId: run.rootId, number });
  return record?.detail.lineage.includes(run.id) ? (record as Records[Table]) : undefined;
}

/** The call that asked, as users see it. */
export const askerOf = ({ rootId, runId, agent, tool, callId, detail }: Asked) => ({
  runId: rootId,
  askedBy: runId,
  agent,
  tool,
  toolCallId: callId,
  input: detail.input,
  request: detail.request,
  said: detail.said,
});

const CONTEXT_LENGTH = 1000;

/** What a person needs beside the call in order to judge it. Words that an output guardrail has not passed are left out. */
function contextOf(draft: Draft, run: Run, callId: string) {
  const startOf = (entry: string | undefined) =>
    (entry && clip(draft.snapshot.fact('messageText', run.tenant, entry)?.trim() ?? '', CONTEXT_LENGTH)) || undefined;
  // A background task can ask many turns after the answer that began it.
  const isTask = run.state.tasks?.some((task) => task.callId === callId);
  const isInBatch = run.state.phase.name === 'tools' && !isTask;
  return {
    request: startOf(draft.root(run).state.inputEntry),
    said: isInBatch && !run.state.guardsOutput ? startOf(run.state.lastAnswer) : undefined,
  };
}

export interface Asking {
  callId: string;
  tool: string;
  input: Asked['detail']['input'];
  expiresInMs?: number;
  /** The agents whose hooks are due. */
  notify: { requested?: string; closed?: string };
}

/** The fields of a new one, which is counted as pending. */
export function beginAsking(draft: Draft, run: Run, table: AskedTable, asking: Asking) {
  const { callId, tool, input, expiresInMs, notify } = asking;
  const { state: root } = draft.root(run);
  const number = (root[`${table}Asked`] ?? 0) + 1;
  root[`${table}Asked`] = number;
  countPending(draft, run, table, 1);
  return {
    ...{ tenant: run.tenant, rootId: run.rootId, number, runId: run.id, callId, agent: run.agent, tool },
    status: 'pending',
    detail: {
      input,
      ...contextOf(draft, run, callId),
      lineage: draft.lineage(run).map(({ id }) => id),
      notify: notify.closed,
    },
    createdAt: draft.now,
    expiresAt: expiresInMs === undefined ? null : draft.now + expiresInMs,
    closedAt: null,
  } as const satisfies Asked & { status: string };
}

/** Every ancestor shows it, so each has to look again. */
export function countPending(draft: Draft, run: Run, table: AskedTable, change: 1 | -1): void {
  for (const each of draft.lineage(run)) {
    each.state[table] = (each.state[table] ?? 0) + change;
    if (each.ending) continue;
    if (each !== run || run.state.phase.name === 'external') wakeBusyRun(draft, each);
    else draft.signal(each, 'wake');
  }
}

/**
 * A workflow cannot continue as new while its child or its external agent works, and each wake-up adds five events to its
 * history. These wake-ups only keep the Temporal UI current, so after this many they stop until its next step.
 */
const MOST_BUSY_WAKES = 200;

const busyWakesOf = ({ state, epoch }: Run) => (state.busyWakes?.epoch === epoch ? state.busyWakes.count : 0);

export const hearsOfAllAsking = (run: Run) => busyWakesOf(run) < MOST_BUSY_WAKES;

export function wakeBusyRun(draft: Draft, run: Run): void {
  if (!hearsOfAllAsking(run)) return;
  run.state.busyWakes = { epoch: run.epoch, count: busyWakesOf(run) + 1 };
  draft.signal(run, 'wake');
}

/** Asks for all that these records touch at once. One by one, the store would need a round of loading for each run. */
export function closeEach<Row extends Asked>(draft: Draft, records: Row[], close: (record: Row) => void): void {
  draft.select('runs', { id: [...new Set(records.flatMap(({ detail }) => detail.lineage))] });
  for (const record of records) close(record);
}

export const isOverdue = (draft: Draft, { expiresAt }: Asked) => expiresAt !== null && expiresAt <= draft.now;
