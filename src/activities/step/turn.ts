import { enforceBudgets } from '../../domain/budgets.js';
import type { Phase } from '../../domain/phases.js';
import { recordTurnFailure } from '../../domain/requests.js';
import { startSummary } from '../../domain/summaries.js';
import { contextWindowOf } from '../../providers/model/model-table.js';
import { ProviderError } from '../../providers/model/provider-error.js';
import { readContext } from '../../store/entries.js';
import { compactionThreshold, contextTokens } from '../transcript/cut.js';
import { collectDeferred, submitDeferred } from './deferred.js';
import { DeltaWriter } from './deltas.js';
import { currentModel, fallbackOf, type Prepared, prepareRequest } from './prepare.js';
import { storeResponse } from './response.js';
import { assertPriced } from './spending.js';
import type { Step } from './step.js';

/** Makes the open turn's request, and stores its answer or what is to be done about its failure. */
export async function requestAnswer(step: Step, { job }: Extract<Phase, { name: 'requesting' }>): Promise<void> {
  const { agent, services } = step;
  step.shouldYield = true;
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
      return await step.write((draft, run) => startSummary(draft, run, 'threshold'));
    }
    const prepared = await prepareRequest(step, model, context);
    assertPriced(step, prepared.request.model);
    // A deferred adapter speaks to one provider, so fallbacks stream.
    if (agent.deferred && !fallbackOf(step)) await submitDeferred(step, agent.deferred, prepared);
    else await stream(step, prepared);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    const rules = step.retryRules();
    await step.write((draft, run) => recordTurnFailure(draft, run, rules, error));
  }
}

async function stream(step: Step, { request, prompt }: Prepared): Promise<void> {
  const deltas = new DeltaWriter(step);
  const response = await step
    .stream(request, (delta) => deltas.add(delta))
    .catch(async (error: unknown) => {
      const writeRest = await deltas.close();
      if (step.attempt.interruption === 'stopped') await step.confirmHold(writeRest);
      throw error;
    });
  const writeRest = await deltas.close();
  if (step.attempt.interruption === 'superseded') step.attempt.signal.throwIfAborted();
  await storeResponse(step, response, { model: request.model, prompt, offered: Object.keys(request.tools) }, writeRest);
}
