import { spend } from '../../domain/budgets.js';
import type { TurnRemedy } from '../../domain/requests.js';
import { mayCompactAgain, recordTurnFailure } from '../../domain/requests.js';
import type { Entry } from '../../protocol/entries.js';
import { modelName } from '../../providers/model/model-table.js';
import type { ProviderError } from '../../providers/model/provider-error.js';
import { planAfterOverflow, replacesMessages } from '../transcript/compaction-plan.js';
import { keysOf, omissionsIn } from '../transcript/omissions.js';
import { retest, type Scene, searchOn } from '../transcript/search.js';
import { suspectsIn } from '../transcript/suspects.js';
import { compactionLimits, currentModel, type Prepared, readerFor } from './prepare.js';
import { priced } from './spending.js';
import type { Step } from './step.js';

/** @param prepared The open turn's request. That of a job is no longer at hand. */
export async function sceneOf(step: Step, context: Entry[], prepared?: Prepared): Promise<Scene> {
  const { id: runId, state } = step.run;
  const audience = prepared?.audience ?? { reader: await readerFor(step, await currentModel(step), step.agent), runId };
  const stored = omissionsIn(context, (prepared?.sent ?? state.openTurn?.sent)?.refuser ?? audience.reader.id);
  const known = new Set(keysOf(stored));
  const suspects = suspectsIn(context, audience, state.input).filter(({ key }) => !known.has(key));
  return { runId, stored, suspects, before: state.openTurn?.search };
}

/** Records what is to be done about a failed request: a compaction, a request without some part, a retry, or nothing. */
export async function recoverFrom(step: Step, error: ProviderError, prepared?: Prepared): Promise<void> {
  const rules = await step.retryRules();
  const remedy = await remedyFor(step, error, prepared);
  const model = prepared?.request.model;
  const usage = model && error.spent && priced(step, model, error.spent);
  await step.write(
    (draft, run) => recordTurnFailure(draft, run, rules, error, { ...remedy, model: model && modelName(model) }),
    model && usage && ((draft, run) => spend(draft, run, usage, modelName(model))),
  );
}

async function remedyFor(step: Step, error: ProviderError, prepared?: Prepared): Promise<TurnRemedy> {
  const { kind, message, mayBlameContent, isRefusal } = error;
  // A job may have been cancelled by somebody, or exist although its submission failed.
  const isRefusedAtOnce = kind === 'rejected' && isRefusal && prepared;
  if (kind !== 'overflow' && !mayBlameContent && !isRefusedAtOnce) return {};
  const { openTurn, input, attempt } = step.run.state;
  const context = await step.readContext();
  const scene = await sceneOf(step, context, prepared);
  if (kind === 'overflow' && mayCompactAgain(step.run)) {
    const overhead = (prepared?.sent ?? openTurn?.sent)?.origin.overhead ?? 0;
    const limits = compactionLimits(step, prepared?.request.model ?? (await currentModel(step)), overhead);
    const compaction = planAfterOverflow(context, limits, !openTurn?.sparedInput, input?.[0]);
    if (replacesMessages(context, compaction)) return { compaction };
  }
  const search = retest(scene, message, kind !== 'rejected');
  if (search) return { search };
  if (kind === 'overflow') return searchOn(scene, { message, about: 'size' });
  if (kind === 'rejected') return searchOn(scene, { message, about: mayBlameContent ? 'content' : 'other' });
  // A server's fault, or a file that cannot be fetched just now, is retried like any outage first.
  return (attempt?.failures ?? 0) < step.services.settings.providerRetries
    ? {}
    : searchOn(scene, { message, about: 'other' });
}
