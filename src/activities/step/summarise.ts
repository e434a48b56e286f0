import type { RunContext } from '../../agent/context.js';
import type { Hooks } from '../../agent/hooks.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import type { CompactionReason, SummaryOutcome } from '../../protocol/events.js';
import { wellFormed } from '../../protocol/text.js';
import { contextWindowOf } from '../../providers/model-table.js';
import { saveAnswer } from '../../store/closing.js';
import { appendEntries, branchIds, moveTip, readContext } from '../../store/entries.js';
import type { Run, Summarising } from '../../store/run-state.js';
import { stopRun } from '../../store/stop.js';
import { getEntry, getThread } from '../../store/threads.js';
import { endSummary } from '../../store/turns.js';
import type { Tx } from '../../store/tx.js';
import { callOptionalHook, nameHook } from '../hooks.js';
import { cutContext, defaultKeepTokens, keepAtMostHalf } from '../transcript/cut.js';
import { latestCompaction, messageOf } from '../transcript/request-messages.js';
import { currentModel } from './prepare.js';
import type { Step } from './step.js';
import { foldNextPiece } from './summary-request.js';

/** A compaction or a navigation: what it summarises, and the one transaction that makes it happen. */
interface Work {
  messages: ModelMessage[];
  previousSummary?: string;
  needsSummary: boolean;
  floor?: number;
  hook: 'beforeCompaction' | 'beforeNavigation';
  askHook(hooks: Hooks, ctx: RunContext): unknown;
  commit(tx: Tx, run: Run, summary: string): Promise<void>;
}

/** Asks the hook, or folds one more piece into the summary. The thread changes only when the summary is whole. */
export async function summarise(step: Step, phase: Summarising): Promise<void> {
  step.isSpent = true;
  const context = await readContext(step.services.store.db, step.run);
  const work =
    phase.purpose === 'navigation'
      ? await navigation(step, context)
      : await compaction(step, phase.purpose, context, phase.floor);
  const end = (outcome: SummaryOutcome, summary = '') => {
    return async (tx: Tx, run: Run) => {
      if (outcome === 'completed') await work.commit(tx, run, summary);
      endSummary(tx, run, outcome);
      await afterSummary(tx, run, phase, outcome, summary);
    };
  };
  if (phase.purpose !== 'navigation' && work.messages.length === 0) return step.write(end('declined'));

  if (!phase.decided) {
    const { agent, attempt } = step;
    const { hooks = {} } = agent;
    const ctx = await step.context();
    const asked =
      hooks[work.hook] && callOptionalHook(attempt, nameHook(agent, work.hook), () => work.askHook(hooks, ctx));
    const choice = (await asked) as { decline?: true; summary?: unknown } | undefined;
    if (choice?.decline) return step.write(end('declined'));
    const summary =
      typeof choice?.summary === 'string' && choice.summary.trim() ? wellFormed(choice.summary) : undefined;
    if (summary !== undefined || !work.needsSummary) return step.write(end('completed', summary));
    if (work.messages.length === 0) return step.write(end('completed', work.previousSummary));
    phase = { ...phase, decided: true, floor: work.floor, summary: work.previousSummary ?? '' };
    await step.write(async (_tx, run) => {
      run.state.phase = phase;
    });
  }
  await foldNextPiece(step, phase, work.messages, (summary) => end('completed', summary));
}

async function afterSummary(tx: Tx, run: Run, phase: Summarising, outcome: SummaryOutcome, summary: string) {
  if (run.kind !== 'agent') {
    await saveAnswer(tx, run, { text: summary });
    const reason = outcome === 'declined' ? 'It was declined, or there was nothing to do.' : undefined;
    await stopRun(tx, run, { status: 'completed', reason });
  } else if (outcome === 'declined' && phase.purpose === 'overflow') {
    const message =
      "The context is over the model's window, and the compaction was declined or had nothing to summarise.";
    await stopRun(tx, run, { status: 'failed', error: { code: 'context_overflow', message } });
  }
}

const messagesOf = (entries: Entry[]) => entries.flatMap((entry) => messageOf(entry) ?? []);

async function compaction(step: Step, reason: CompactionReason, context: Entry[], fixed?: number): Promise<Work> {
  const { agent } = step;
  const window = agent.contextWindow ?? contextWindowOf(await currentModel(step));
  // The cut is fixed with the first piece, so that a deploy in the middle cannot leave messages out of the summary.
  const keep = keepAtMostHalf(context, agent.compaction?.keepTokens ?? defaultKeepTokens(window));
  const floor = fixed ?? cutContext(context, keep).floor;
  const messages = messagesOf(context.filter(({ depth }) => depth < floor));
  const previousSummary = latestCompaction(context)?.summary;
  return {
    messages,
    previousSummary,
    floor,
    needsSummary: true,
    hook: 'beforeCompaction',
    askHook: (hooks, ctx) => hooks.beforeCompaction?.({ reason, messages, previousSummary }, ctx),
    async commit(tx, run, summary) {
      await appendEntries(tx, run, [{ kind: 'compaction', summary }], floor);
    },
  };
}

async function navigation(step: Step, context: Entry[]): Promise<Work> {
  const { db } = step.services.store;
  const { tenant, threadId, spec } = step.run;
  const target = await getEntry(db, await getThread(db, tenant, threadId), spec.summary?.entry ?? '');
  const kept = await branchIds(db, target.id, context[0]?.depth);
  const left = context.filter(({ id }) => !kept.has(id));
  const messages = messagesOf(left);
  return {
    messages,
    // If the branches part above the context, its summary stands for the rest of the one that is left.
    previousSummary: left.length === context.length ? latestCompaction(context)?.summary : undefined,
    needsSummary: Boolean(spec.summary?.summarize),
    hook: 'beforeNavigation',
    askHook: (hooks, ctx) => hooks.beforeNavigation?.({ entry: target.id, messages }, ctx),
    async commit(tx, run, summary) {
      await moveTip(tx, run, target.id);
      if (summary) await appendEntries(tx, run, [{ kind: 'branch_summary', summary }]);
    },
  };
}
