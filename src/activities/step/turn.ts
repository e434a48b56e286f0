import { mayRequest } from '../../domain/budgets.js';
import type { Phase } from '../../domain/phases.js';
import { recordRequest } from '../../domain/requests.js';
import { mayCompactAtThreshold, startSummary } from '../../domain/summaries.js';
import { ProviderError } from '../../providers/model/provider-error.js';
import { planAtThreshold, unansweredInputTokens } from '../transcript/compaction-plan.js';
import { collectDeferred, submitDeferred } from './deferred.js';
import { DeltaWriter } from './deltas.js';
import type { Permit } from './permit.js';
import { assertFitsRateLimit, permitRequest } from './permit.js';
import { compactionLimits, currentModel, draftRequest, fallbackOf, type Prepared, prepareRequest } from './prepare.js';
import { describeRequest } from './request-record.js';
import { storeResponse } from './response.js';
import { assertPriced } from './spending.js';
import type { Step } from './step.js';
import { recoverFrom } from './turn-failure.js';

/** Makes the open turn's request, and stores its answer or what is to be done about its failure. */
export async function requestAnswer(step: Step, { job }: Extract<Phase, { name: 'requesting' }>): Promise<void> {
  const { agent } = step;
  step.shouldYield = true;
  let prepared: Prepared | undefined;
  try {
    if (job) return await collectDeferred(step, job);
    const { attempt, openTurn } = step.run.state;
    // The turn's first request was checked when the turn began.
    if (attempt || openTurn?.compacted || openTurn?.search) await step.write(mayRequest);

    const model = await currentModel(step);
    const context = await step.readContext();
    const drafted = await draftRequest(step, model, context);
    const plan =
      mayCompactAtThreshold(step.run) && planAtThreshold(context, compactionLimits(step, model, drafted.overhead));
    if (plan) {
      // A summary would take the place of an input that the model itself could have read.
      assertFitsRateLimit(
        agent,
        drafted.request,
        drafted.overhead + unansweredInputTokens(context, step.run.state.input),
      );
      return await step.write((draft, run) => startSummary(draft, run, 'threshold', plan));
    }

    prepared = await prepareRequest(step, drafted, context);
    assertPriced(step, prepared.request.model);
    // Before the permit, since only a request that is sent or refused corrects what a permit has charged.
    const record = await describeRequest(step.run, prepared.request, context, prepared.sent.origin.prompt);
    const permit = await permitRequest(step, prepared.request, prepared.size);
    if (!permit) return;
    // Not before: a request that a pause holds back was never sent.
    const onSent = () => step.withNextWrite((draft, run) => recordRequest(draft, run, record));
    // A deferred adapter speaks to one provider, so fallbacks stream.
    if (agent.deferred && !(await fallbackOf(step)))
      await submitDeferred(step, agent.deferred, prepared, permit, record);
    else await stream(step, prepared, permit, onSent);
  } catch (error) {
    if (!(error instanceof ProviderError)) throw error;
    await recoverFrom(step, error, prepared);
  }
}

async function stream(step: Step, prepared: Prepared, permit: Permit, onSent: () => void): Promise<void> {
  const { request, sent } = prepared;
  const deltas = new DeltaWriter(step);
  const response = await permit
    .stream({ onDelta: (delta) => deltas.add(delta), onSent })
    .catch(async (error: unknown) => {
      const writeRest = await deltas.close();
      if (step.attempt.interruption === 'stopped') await step.confirmHold(writeRest);
      throw error;
    });
  const writeRest = await deltas.close();
  if (step.attempt.interruption === 'superseded') step.attempt.signal.throwIfAborted();
  await storeResponse(step, response, { ...sent, model: request.model, prepared }, writeRest);
}
