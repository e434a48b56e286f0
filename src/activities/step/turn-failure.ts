import type { TurnRemedy } from '../../domain/requests.js';
import { mayCompactAgain, recordTurnFailure } from '../../domain/requests.js';
import type { Entry } from '../../protocol/entries.js';
import { modelName } from '../../providers/model/model-table.js';
import type { ProviderError } from '../../providers/model/provider-error.js';
import { planAfterOverflow, replacesMessages } from '../transcript/compaction-plan.js';
import type { Audience } from '../transcript/request-messages.js';
import { searchOn } from '../transcript/search.js';
import { suspectsIn } from '../transcript/suspects.js';
import { compactionLimits, currentModel, type Prepared, readerFor } from './prepare.js';
import type { Step } from './step.js';

/** Who the open turn's request went to. That of a deferred request is no longer at hand. */
export async function audienceOf(step: Step, prepared?: Prepared): Promise<Audience> {
  const { run, agent } = step;
  return prepared?.audience ?? { reader: await readerFor(step, await currentModel(step), agent), runId: run.id };
}

/** Records what is to be done about a failed request: a compaction, a request without some part, a retry, or nothing. */
export async function recoverFrom(step: Step, error: ProviderError, prepared?: Prepared): Promise<void> {
  const rules = step.retryRules();
  const { kind, mayBlameContent } = error;
  // A file that cannot be fetched just now is retried like an outage first.
  const isFinal = kind !== 'unavailable' || (step.run.state.attempt?.failures ?? 0) >= rules.retries;
  const remedy = kind === 'overflow' || (mayBlameContent && isFinal) ? await remedyFor(step, error, prepared) : {};
  const model = prepared && modelName(prepared.request.model);
  await step.write((draft, run) => recordTurnFailure(draft, run, rules, error, { ...remedy, model }));
}

async function remedyFor(step: Step, { kind, message }: ProviderError, prepared?: Prepared): Promise<TurnRemedy> {
  const { openTurn, input } = step.run.state;
  const context: Entry[] = await step.readContext();
  const isOverflow = kind === 'overflow';
  if (isOverflow && mayCompactAgain(step.run)) {
    const overhead = (prepared?.sent ?? openTurn?.sent)?.origin.overhead ?? 0;
    const limits = compactionLimits(step, prepared?.request.model ?? (await currentModel(step)), overhead);
    const compaction = planAfterOverflow(context, limits, !openTurn?.sparedInput, input?.[0]);
    if (replacesMessages(context, compaction)) return { compaction };
  }
  const suspects = suspectsIn(context, await audienceOf(step, prepared), input);
  return searchOn(suspects, openTurn?.search, { message, isOverflow });
}
