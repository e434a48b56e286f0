import { contextWindowOf } from '../../providers/model-table.js';
import { ProviderError } from '../../providers/provider-error.js';
import { enforceBudgets } from '../../store/budgets.js';
import { readContext } from '../../store/entries.js';
import type { Phase, Run } from '../../store/run-state.js';
import { startSummary, withdrawDeltas } from '../../store/turns.js';
import type { Tx } from '../../store/tx.js';
import { compactionThreshold, contextTokens } from '../transcript/cut.js';
import { collectDeferred, submitDeferred } from './deferred.js';
import { DeltaWriter } from './deltas.js';
import { type Failure, recordFailure } from './failures.js';
import { currentModel, fallbackOf, type Prepared, prepareRequest } from './prepare.js';
import { storeResponse } from './response.js';
import { assertPriced } from './spending.js';
import type { Step } from './step.js';

/** Makes the open turn's request, and stores its answer or what is to be done about its failure. */
export async function requestAnswer(step: Step, { job }: Extract<Phase, { name: 'requesting' }>): Promise<void> {
  const { agent, services } = step;
  step.isSpent = true;
  try {
    if (job) return await collectDeferred(step, job);
    const { attempt, openTurn } = step.run.state;
    // The turn's first request was checked when the turn began.
    if (attempt || openTurn?.compacted) await step.write(enforceBudgets);

    const model = await currentModel(step);
    const { db, contexts } = services.store;
    // A hook may change the messages that it is given.
    const context = await (agent.hooks?.prepareStep ? readContext(db, step.run) : contexts.read(db, step.run));
    const window = agent.contextWindow ?? contextWindowOf(model);
    if (window && !openTurn?.compacted && contextTokens(context) > compactionThreshold(window)) {
      return await step.write(async (tx, run) => compactFirst(tx, run, 'threshold'));
    }
    const prepared = await prepareRequest(step, model, context);
    assertPriced(step, prepared.request.model);
    // A deferred adapter speaks to one provider, so fallbacks stream.
    if (agent.deferred && !fallbackOf(step)) await submitDeferred(step, agent.deferred, prepared);
    else await stream(step, prepared);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    await step.write((tx, run) => handleFailure(step, tx, run, error));
  }
}

async function stream(step: Step, { request, prompt }: Prepared): Promise<void> {
  const deltas = new DeltaWriter(step);
  const response = await step
    .stream(request, (delta) => deltas.add(delta))
    .catch(async (error: unknown) => {
      const writeRest = await deltas.close();
      if (step.attempt.interruption === 'stopped') await step.write(async () => {}, writeRest);
      throw error;
    });
  const writeRest = await deltas.close();
  if (step.attempt.interruption === 'superseded') step.attempt.signal.throwIfAborted();
  await storeResponse(step, response, { model: request.model, prompt, offered: Object.keys(request.tools) }, writeRest);
}

function compactFirst(tx: Tx, run: Run, reason: 'threshold' | 'overflow'): void {
  withdrawDeltas(tx, run);
  if (run.state.openTurn) run.state.openTurn.compacted = reason;
  startSummary(tx, run, reason);
}

async function handleFailure(step: Step, tx: Tx, run: Run, failure: Failure): Promise<void> {
  run.state.phase = { name: 'requesting' };
  if (failure.kind === 'overflow' && run.state.openTurn?.compacted !== 'overflow') compactFirst(tx, run, 'overflow');
  else await recordFailure(step, tx, run, failure);
}
