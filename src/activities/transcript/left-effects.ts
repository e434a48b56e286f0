import type { Run } from '../../domain/run.js';
import { describeEffect } from '../../domain/standing-effects.js';
import type { Entry, StandingEffect } from '../../protocol/entries.js';
import { partsOf } from '../../providers/model/translate/parts.js';
import { readAnswers } from '../../store/calls.js';
import { readEffects } from '../../store/effects.js';
import { branchIds, entriesBackwards, readBranch } from '../../store/entries.js';
import { findRun } from '../../store/runs.js';
import type { Db } from '../../store/tables.js';

const toldIn = (entry: Entry) => (entry.kind === 'message' && entry.effects) || [];

/**
 * The effects that the current branch has made or been told of, and the branch of `target` has not. Each navigation hands
 * these on, so only the entries below the point where the two part have to be read.
 */
export async function effectsLeftBehind(db: Db, navigation: Run, target?: Entry): Promise<StandingEffect[]> {
  const kept = target ? await branchIds(db, target.id) : new Set();
  const left: Entry[] = [];
  let sharedDepth = 0;
  for await (const entry of entriesBackwards(db, navigation)) {
    if (kept.has(entry.id)) sharedDepth = entry.depth;
    if (sharedDepth > 0) break;
    left.push(entry);
  }
  const entered = target ? await readBranch(db, target.id, sharedDepth + 1) : [];
  const known = new Set(entered.flatMap((entry) => [entry, ...toldIn(entry)]).map(({ runId }) => runId));

  const byRun = new Map<string, Entry[]>();
  for (const entry of left.reverse()) if (!byRun.get(entry.runId)?.push(entry)) byRun.set(entry.runId, [entry]);
  const effects: StandingEffect[][] = [];
  for (const [runId, entries] of byRun) {
    const run = await findRun(db, runId);
    const hasRecords = run !== undefined && !run.state.erased;
    effects.push(entries.flatMap(toldIn), inTranscript(entries, hasRecords), hasRecords ? await recorded(db, run) : []);
  }
  return effects.flat().filter(({ runId }) => !known.has(runId));
}

async function recorded(db: Db, run: Run): Promise<StandingEffect[]> {
  const made = (await readEffects(db, run)).filter(({ attempts }) => attempts > 0);
  const answers = await readAnswers(
    db,
    made.map(({ toolCallId }) => toolCallId),
  );
  return made.map(({ toolCallId, tool, input, outcome = 'unknown', approval }) => ({
    runId: run.id,
    tool,
    text: describeEffect(tool, input, outcome, answers.get(toolCallId)?.output),
    wasApproved: approval && true,
  }));
}

/** Only the transcript has the calls that a provider ran, and those of a run that was pruned or imported. */
function inTranscript(entries: Entry[], hasRecords: boolean): StandingEffect[] {
  const parts = entries.flatMap((entry) => (entry.kind === 'message' ? partsOf(entry.message) : []));
  return parts.flatMap((part, place) => {
    if (part.type !== 'tool-call' || (hasRecords && !part.providerExecuted)) return [];
    const result = parts.slice(place).find((it) => it.type === 'tool-result' && it.toolCallId === part.toolCallId);
    const output = result?.type === 'tool-result' ? result.output : undefined;
    if (output?.type === 'execution-denied') return [];
    const outcome = output ? (output.type.startsWith('error') ? 'error' : 'ok') : 'unknown';
    const text = describeEffect(part.toolName, part.input, outcome, output);
    return { runId: entries[0]?.runId ?? '', tool: part.toolName, text };
  });
}
