import type { Json } from '../protocol/json.js';
import { textOf } from '../protocol/messages.js';
import { batchOf, type Call, type CallAnswer, closeBatch, failure, finishCall, outcomeUnknown } from './calls.js';
import { appendEntries, findEntry } from './entries.js';
import { passOnItems } from './inbox.js';
import { endJob, jobsOf } from './jobs.js';
import { releaseLocks } from './locks.js';
import { changeResource } from './resources.js';
import type { Run } from './run-state.js';
import { endSummary, endTurn, streamedText } from './turns.js';
import type { Tx } from './tx.js';

/** No attempt has an epoch this high, so a sealed run takes no more steps. */
const SEALED = Number.MAX_SAFE_INTEGER;

export const isSealed = (run: Run) => run.epoch === SEALED;

export async function saveAnswer(tx: Tx, run: Run, answer: { text: string; output?: Json }): Promise<void> {
  run.state.lastAnswer = undefined;
  const contents = tx.db.updateTable('runContents').set({ answer: JSON.stringify(answer) });
  await contents.where('runId', '=', run.id).execute();
}

/** Stops waiting for anything in flight, and leaves a transcript that the next run can go on from. */
export async function seal(tx: Tx, run: Run): Promise<void> {
  if (isSealed(run)) return;
  run.epoch = SEALED;
  const { state } = run;
  if (state.phase.name === 'external') await blockResources(tx, run);

  for (const job of await jobsOf(tx.db, run, ['intended', 'running'])) {
    await endJob(tx, run, job, job.stage === 'running' ? 'cancelled' : 'unknown');
  }
  const calls = await batchOf(tx.db, run);
  for (const call of calls) if (call.stage !== 'finished') await finishCall(tx, run, call, answerAtStop(call));
  if (calls.length > 0) await closeBatch(tx, run, calls);

  const partial = await streamedText(tx.db, run);
  if (partial) await appendEntries(tx, run, [{ kind: 'partial', text: partial, aborted: true }]);
  const isWithheld = run.ending?.error?.code === 'guardrail_tripped';
  const last =
    !partial && !isWithheld && state.lastAnswer ? await findEntry(tx.db, run.tenant, state.lastAnswer) : undefined;
  if (partial || last) await saveAnswer(tx, run, { text: last?.kind === 'message' ? textOf([last.message]) : partial });

  endSummary(tx, run, 'stopped');
  endTurn(tx, run);
  state.waits = {};
}

function answerAtStop(call: Call): CallAnswer {
  if (call.stage === 'waiting') {
    return failure('cancelled', 'The run stopped, and this work was cancelled. Part of it may have been done.');
  }
  if (call.attempts > 0) return outcomeUnknown(call, 'The run stopped before the tool finished.');
  return failure('cancelled', 'The call was cancelled: the run stopped before it started.');
}

/** Nobody saw the external agent's process end in order, so nobody knows what state it left its resources in. */
async function blockResources(tx: Tx, run: Run): Promise<void> {
  const blocked = { reason: `The external agent of run ${run.id} was lost.` };
  for (const key of tx.root(run).spec.locks) await changeResource(tx, run.tenant, key, { blocked });
}

/** Records the result and releases the locks, together. `notify` names the agent whose `onRunEnd` hook is due. */
export async function closeRun(tx: Tx, run: Run, notify?: string): Promise<void> {
  if (run.closedAt !== null || !run.ending) return;
  const { status, error, reason } = run.ending;
  await passOnItems(tx, run);
  await releaseLocks(tx, run);
  tx.emit(run, { type: 'run_end', status, error, reason, usage: run.state.usage });
  run.closedAt = tx.now;
  if (notify) tx.notify(run, { agent: notify, hook: 'onRunEnd' });
  const [, parent] = tx.lineage(run);
  if (!parent || !run.spec.callId) return;
  delete parent.state.waits[run.spec.callId];
  parent.state.resumes++;
}
