import type { RunContext } from '../../agent/context.js';
import type { Hooks } from '../../agent/hooks.js';
import type { Summarising } from '../../domain/phases.js';
import type { SummaryTarget } from '../../domain/summaries.js';
import { completeSummary, continueSummary, declineSummary } from '../../domain/summaries.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import type { CompactionReason } from '../../protocol/events.js';
import { wellFormed } from '../../protocol/text.js';
import { branchIds, readContext } from '../../store/entries.js';
import { getEntry, getThread } from '../../store/threads.js';
import { nameHook } from '../runtime/hooks.js';
import { foundIn } from '../tool/search.js';
import { floorFor } from '../transcript/compaction-plan.js';
import { effectsLeftBehind } from '../transcript/left-effects.js';
import { latestCompaction, messageOf, messagesToSummarise } from '../transcript/request-messages.js';
import { callOptionalHook } from './optional-hook.js';
import { compactionLimits, currentModel } from './prepare.js';
import type { Step } from './step.js';
import { foldNextPiece } from './summary-request.js';

/** A compaction or a navigation: what it summarises, and where the summary goes. */
interface Work {
  messages: ModelMessage[];
  previousSummary?: string;
  needsSummary: boolean;
  target: SummaryTarget;
  hook: 'beforeCompaction' | 'beforeNavigation';
  askHook(hooks: Hooks, ctx: RunContext): unknown;
}

/** Asks the hook, or folds one more piece into the summary. The thread changes only when the summary is whole. */
export async function summarise(step: Step, phase: Summarising): Promise<void> {
  step.shouldYield = true;
  const context = await readContext(step.services.store.db, step.run);
  const work =
    phase.purpose === 'navigation'
      ? await navigation(step, context)
      : await compaction(step, phase.purpose, context, phase.floor);
  const decline = () => step.write((draft, run) => declineSummary(draft, run, phase));
  const complete = (summary?: string) => step.write((draft, run) => completeSummary(draft, run, work.target, summary));
  if (phase.purpose !== 'navigation' && work.messages.length === 0) return decline();

  if (!phase.decided) {
    const { agent } = step;
    const { hooks = {} } = agent;
    const ctx = await step.context();
    const asked =
      hooks[work.hook] && callOptionalHook(step, nameHook(agent, work.hook), () => work.askHook(hooks, ctx));
    const choice = (await asked) as { decline?: true; summary?: unknown } | undefined;
    if (choice?.decline) return decline();
    const summary =
      typeof choice?.summary === 'string' && choice.summary.trim() ? wellFormed(choice.summary) : undefined;
    if (summary !== undefined || !work.needsSummary) return complete(summary);
    if (work.messages.length === 0) return complete(work.previousSummary);
    const floor = 'floor' in work.target ? work.target.floor : undefined;
    const decided = { ...phase, decided: true, floor, summary: work.previousSummary ?? '' };
    await step.write((_draft, run) => continueSummary(run, decided));
    return foldNextPiece(step, decided, work.messages, work.target);
  }
  await foldNextPiece(step, phase, work.messages, work.target);
}

const messagesOf = (entries: Entry[]) => entries.flatMap((entry) => messageOf(entry) ?? []);

async function compaction(step: Step, reason: CompactionReason, context: Entry[], fixed?: number): Promise<Work> {
  // The cut is fixed with the first piece, so that a deploy in the middle cannot leave messages out of the summary.
  const floor = fixed ?? floorFor(context, compactionLimits(step, await currentModel(step), 0));
  const head = context.filter(({ depth }) => depth < floor);
  const previousSummary = latestCompaction(context)?.summary;
  return {
    messages: messagesToSummarise(head, context),
    previousSummary,
    target: { floor, foundTools: foundIn(step.agent.tools, head, step.run.state.foundTools) },
    needsSummary: true,
    hook: 'beforeCompaction',
    askHook: (hooks, ctx) => hooks.beforeCompaction?.({ reason, messages: messagesOf(head), previousSummary }, ctx),
  };
}

async function navigation(step: Step, context: Entry[]): Promise<Work> {
  const { db } = step.services.store;
  const { tenant, threadId, spec } = step.run;
  const { entry, tellEffects } = spec.summary ?? {};
  const target = entry ? await getEntry(db, await getThread(db, tenant, threadId), entry) : undefined;
  const kept = target ? await branchIds(db, target.id, context[0]?.depth) : new Set();
  const left = context.filter(({ id }) => !kept.has(id));
  return {
    messages: messagesToSummarise(left, context),
    // If the branches part above the context, its summary stands for the rest of the one that is left.
    previousSummary: left.length === context.length ? latestCompaction(context)?.summary : undefined,
    needsSummary: Boolean(spec.summary?.summarize),
    hook: 'beforeNavigation',
    askHook: (hooks, ctx) => hooks.beforeNavigation?.({ entry: entry ?? '', messages: messagesOf(left) }, ctx),
    target: { tip: target, effects: tellEffects ? await effectsLeftBehind(db, step.run, target) : undefined },
  };
}
