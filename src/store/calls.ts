import type { Selectable } from 'kysely';
import type { ToolResultPart } from '../protocol/ai-types.js';
import type { CallOutcome, ToolOutput } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import { clip } from '../protocol/text.js';
import { appendEntries } from './entries.js';
import type { Run } from './run-state.js';
import type { CallDetail, Tables } from './tables.js';
import type { Db, Tx } from './tx.js';

/** A call without its whole result, which may be large. */
export type Call = Omit<Selectable<Tables['calls']>, 'value'>;

export interface CallAnswer {
  outcome: CallOutcome;
  output: ToolOutput;
  /** The whole result, where `output` does not hold it. */
  value?: Json;
}

const selectCalls = (db: Db) =>
  db
    .selectFrom('calls')
    .select(['tenant', 'id', 'runId', 'turn', 'position', 'tool', 'stage', 'epoch', 'attempts', 'detail', 'answer']);

export function findCall(db: Db, id: string): Promise<Call | undefined> {
  return selectCalls(db).where('id', '=', id).executeTakeFirst();
}

/** The calls of the open batch, in the model's order. */
export async function batchOf(db: Db, run: Run): Promise<Call[]> {
  if (run.state.phase.name !== 'tools') return [];
  return selectCalls(db).where('runId', '=', run.id).where('turn', '=', run.state.turn).orderBy('position').execute();
}

export async function openBatch(
  tx: Tx,
  run: Run,
  proposed: { id: string; tool: string; detail: CallDetail }[],
  stage: 'proposed' | 'ready',
): Promise<Call[]> {
  const { tenant, id: runId, state } = run;
  const fresh = { tenant, runId, turn: state.turn, stage, epoch: 0, attempts: 0, answer: null } as const;
  const calls = proposed.map((call, position) => ({ ...call, ...fresh, position }));
  await tx.db
    .insertInto('calls')
    .values(calls.map((call) => ({ ...call, detail: JSON.stringify(call.detail) })))
    .execute();
  for (const { id, tool, detail } of calls)
    tx.emit(run, { type: 'tool_start', toolCallId: id, tool, input: detail.input });
  state.phase = { name: 'tools' };
  return calls;
}

export async function saveCall(tx: Tx, call: Call, stage: Call['stage']): Promise<void> {
  call.stage = stage;
  await tx.db
    .updateTable('calls')
    .set({ stage, epoch: call.epoch, attempts: call.attempts, detail: JSON.stringify(call.detail) })
    .where('id', '=', call.id)
    .execute();
}

export async function finishCall(tx: Tx, run: Run, call: Call, { outcome, output, value }: CallAnswer): Promise<void> {
  call.stage = 'finished';
  call.answer = { outcome, output };
  await tx.db
    .updateTable('calls')
    .set({ stage: call.stage, answer: JSON.stringify(call.answer), value: JSON.stringify(value) ?? null })
    .where('id', '=', call.id)
    .execute();
  delete run.state.waits[call.id];
  tx.emit(run, { type: 'tool_end', toolCallId: call.id, tool: call.tool, outcome, output });
}

export function failure(outcome: Exclude<CallOutcome, 'ok'>, text: string): CallAnswer {
  return { outcome, output: { type: 'error-text', value: text } };
}

export function outcomeUnknown({ detail }: Call, what: string): CallAnswer {
  const progress =
    detail.progress === undefined ? '' : ` Its last progress: ${clip(JSON.stringify(detail.progress), 4000)}`;
  return failure(
    'unknown',
    `${what} Its outcome is unknown: it may or may not have taken effect, so check before you repeat it.${progress}`,
  );
}

/** Puts the results of a finished batch into the transcript, in call order. */
export async function closeBatch(tx: Tx, run: Run, calls: Call[]): Promise<void> {
  const content = calls.map(({ id, tool, detail, answer }): ToolResultPart => {
    if (!answer) throw new Error(`Call ${id} has no result.`);
    return { type: 'tool-result', toolCallId: detail.transcriptId, toolName: tool, output: answer.output };
  });
  await appendEntries(tx, run, [{ kind: 'message', message: { role: 'tool', content } }]);
  run.state.phase = { name: 'answered' };
}
