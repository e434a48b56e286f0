import { abandonSubmission } from '../../domain/jobs.js';
import type { DeferredRequest } from '../../domain/phases.js';
import { deferRequest, type NewRecord, recordRequest } from '../../domain/requests.js';
import { emitDeltas } from '../../domain/turn-events.js';
import { holdIfPaused } from '../../domain/waits/pause.js';
import { messageOf, ReinsError } from '../../protocol/errors.js';
import { type Json, toJson } from '../../protocol/json.js';
import type { Limits } from '../../protocol/limits.js';
import type { DeferredAdapter } from '../../protocol/model.js';
import { quote } from '../../protocol/text.js';
import { deltasOf } from '../../providers/model/answer-parts.js';
import { modelName } from '../../providers/model/model-table.js';
import { ProviderError, toProviderError } from '../../providers/model/provider-error.js';
import { askedModel, checkOnJob } from '../jobs/poll.js';
import { submitJob } from '../jobs/submit.js';
import type { Permit } from './permit.js';
import { currentModel, type Prepared } from './prepare.js';
import { storeResponse } from './response.js';
import type { Step } from './step.js';

/** Hands the request to the provider as a job. The run then waits for it without a worker. */
export async function submitDeferred(
  step: Step,
  adapter: DeferredAdapter,
  { request, sent }: Prepared,
  permit: Permit,
  record: NewRecord,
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
  const terms = { modelId: request.model.modelId, timeoutMs: settings.jobTimeout };
  // The write throws if it has parked the run.
  const id = await step.write((draft, run) => {
    if (holdIfPaused(draft, run)) return '';
    recordRequest(draft, run, record);
    return deferRequest(draft, run, sent, terms).id;
  });

  const start = async () => toHandle(await adapter.submit(request, { jobId: id }), settings.limits);
  const submitted = await submitJob(attempt, id, { start, timeoutMs: settings.streamIdleTimeout });
  permit.arrived();
  if (submitted.ended === 'returned') return step.confirmHold();

  const error = submitted.ended === 'threw' ? toProviderError(submitted.error) : undefined;
  // Only a refusal proves that there is no job: a connection can be cut after the provider has made one.
  await attempt.write((draft, run) => abandonSubmission(draft, run, id, error?.isRefusal ? 'failed' : 'unknown'));
  attempt.signal.throwIfAborted();
  if (error) throw await permit.failed(error);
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
export async function collectDeferred(step: Step, { id, prompt, offered }: DeferredRequest): Promise<void> {
  const job = await checkOnJob(step.attempt, id);
  const { stage, answer } = job;
  if (stage === 'running') return step.confirmHold();
  if (!answer) throw new ProviderError('unavailable', 'The submission of the job was cut short.');
  if ('error' in answer)
    throw new ProviderError(answer.kind ?? 'rejected', answer.error, { mayBlameContent: answer.mayBlameContent });
  if (!('response' in answer)) throw new ProviderError('rejected', 'The job has no model response.');
  const model = askedModel(await currentModel(step), job);
  const response = await step.services.telemetry.modelRequest(step.run, model, async () => answer.response);
  // The first release kept only these two of a request.
  const sent = step.run.state.openTurn?.sent ?? { origin: { prompt }, offered };
  const asked = { ...sent, model, priceFactor: step.agent.deferred?.priceFactor };
  const deltas = deltasOf(response);
  await storeResponse(step, response, asked, (draft, run) => emitDeltas(draft, run, deltas));
}
