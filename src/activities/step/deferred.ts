import { messageOf, ReinsError } from '../../protocol/errors.js';
import { type Json, toJson } from '../../protocol/json.js';
import type { Limits } from '../../protocol/limits.js';
import type { DeferredAdapter } from '../../protocol/model.js';
import { quote } from '../../protocol/text.js';
import { modelName } from '../../providers/model-table.js';
import { ProviderError, toProviderError } from '../../providers/provider-error.js';
import { endJob, getJob, intendJob, recordHandle } from '../../store/jobs.js';
import type { Phase } from '../../store/run-state.js';
import { emitDeltas } from '../../store/turns.js';
import { runEffect } from '../effect.js';
import { askedModel, cancelJob, checkOnJob } from '../jobs.js';
import { currentModel, type Prepared } from './prepare.js';
import { storeResponse } from './response.js';
import type { Step } from './step.js';

type Submitted = NonNullable<Extract<Phase, { name: 'requesting' }>['job']>;

/** Hands the request to the provider as a job. The run then waits for it without a worker. */
export async function submitDeferred(
  step: Step,
  adapter: DeferredAdapter,
  { request, prompt }: Prepared,
): Promise<void> {
  const { attempt } = step;
  const { settings } = step.services;
  // The answer is read and priced much later, by the agent's own model under the id that was asked.
  const own = await currentModel(step);
  if (request.model.provider !== own.provider) {
    const change = `from ${modelName(own)} to ${modelName(request.model)}`;
    const message = `prepareStep of deferred agent ${quote(step.agent.name)} changed the model ${change}. Keep to one provider and API.`;
    throw new ReinsError('invalid_config', message);
  }
  let id = '';
  await step.write(async (tx, run) => {
    ({ id } = await intendJob(tx, run, null, {
      agent: run.agent,
      modelId: request.model.modelId,
      expiresAt: tx.now + settings.jobTimeout,
      polled: true,
    }));
    run.state.phase = { name: 'requesting', job: { id, prompt, offered: Object.keys(request.tools) } };
  });

  let isSubmitted = false;
  // The handle is recorded as part of the effect, so also when it comes after everyone has stopped waiting for it.
  const submit = async () => {
    const submitted = await adapter.submit(request, { jobId: id });
    const handle = toHandle(submitted, settings.limits);
    isSubmitted = true;
    const job = await attempt.write((tx, run) => recordHandle(tx, run, id, handle));
    if (job.stage === 'cancelling') await cancelJob(attempt, job);
  };
  const effect = await runEffect(attempt, submit, { shielded: true, timeoutMs: settings.streamIdleTimeout });
  if (effect.ended === 'returned') return step.write(async () => {});

  const error = effect.ended === 'threw' && !isSubmitted ? toProviderError(effect.error) : undefined;
  await attempt.write(async (tx, run) => {
    const job = await getJob(tx.db, id);
    // Only a refusal proves that there is no job: a connection can be cut after the provider has made one.
    if (job.stage === 'intended') await endJob(tx, run, job, error?.isRefusal ? 'failed' : 'unknown');
  });
  attempt.signal.throwIfAborted();
  if (error) throw error;
}

/** A job that has no usable handle may exist all the same, and submitting again would only make another like it. */
function toHandle(submitted: unknown, limits: Limits): Json {
  try {
    const handle = toJson(submitted, "A job's handle", limits);
    if (handle === null) throw new Error("The deferred adapter's submit returned no handle.");
    return handle;
  } catch (error) {
    throw new ProviderError('rejected', messageOf(error), { isRefusal: false });
  }
}

/** The wait for the job is over. Takes its answer, or throws its failure as a streamed request would. */
export async function collectDeferred(step: Step, { id, prompt, offered }: Submitted): Promise<void> {
  const job = await checkOnJob(step.attempt, id);
  const { stage, answer } = job;
  if (stage === 'running') return step.write(async () => {});
  if (!answer) throw new ProviderError('unavailable', 'The submission of the job was cut short.');
  if ('error' in answer) throw new ProviderError(answer.kind ?? 'rejected', answer.error);
  if (!('response' in answer)) throw new ProviderError('rejected', 'The job has no model response.');
  const model = askedModel(await currentModel(step), job);
  const response = await step.services.telemetry.modelRequest(step.run, model, async () => answer.response);
  const asked = { model, prompt, offered, priceFactor: step.agent.deferred?.priceFactor };
  const deltas = response.text ? [{ kind: 'text', text: response.text } as const] : [];
  await storeResponse(step, response, asked, async (tx, run) => emitDeltas(tx, run, deltas));
}
