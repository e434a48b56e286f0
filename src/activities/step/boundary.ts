import type { ModelMessage } from '../../protocol/ai-types.js';
import type { EventBody } from '../../protocol/events.js';
import { textOf } from '../../protocol/messages.js';
import { clip, quote } from '../../protocol/text.js';
import { enforceBudgets } from '../../store/budgets.js';
import { appendEntries } from '../../store/entries.js';
import { consume, type InboxRow, queuedFor } from '../../store/inbox.js';
import { itemsToTake, type Moment } from '../../store/inbox-rules.js';
import type { Run } from '../../store/run-state.js';
import { enforceDeadline, stopRun } from '../../store/stop.js';
import { startSummary, startTurn } from '../../store/turns.js';
import type { Tx } from '../../store/tx.js';
import { checkGuardrails } from './guardrails.js';
import type { Step } from './step.js';

const DEFAULT_MAX_TURNS = 50;
/** An event repeats only the start of a long message. The transcript has all of it. */
const EVENT_TEXT_LENGTH = 100_000;

export interface Said {
  kind: Extract<EventBody, { type: 'message' }>['kind'];
  messages: ModelMessage[];
  id?: string;
}

/** Puts a run's input into the transcript, in its place among what the inbox held, and begins its first turn. */
export async function openOperation(step: Step): Promise<void> {
  const { kind, id } = step.run;
  if (kind !== 'agent') {
    return step.write(async (tx, run) => startSummary(tx, run, kind === 'compaction' ? 'manual' : 'navigation'));
  }
  const contents = step.services.store.db.selectFrom('runContents').select('messages').where('runId', '=', id);
  const messages = (await contents.executeTakeFirst())?.messages ?? [];
  await checkGuardrails(step, 'input', step.agent.guardrails?.input, () => ({ text: textOf(messages), messages }));
  await step.write(async (tx, run) => {
    const items = await dueItems(step, tx, run, 'start');
    const firstLater = items.findIndex((item) => item.runId === id || item.createdAt > run.createdAt);
    const said: Said[] = [...items];
    said.splice(firstLater < 0 ? items.length : firstLater, 0, { kind: 'input', messages });
    await beginTurn(step, tx, run, items, said);
    if (!run.ending) await tx.db.updateTable('runContents').set({ messages: null }).where('runId', '=', id).execute();
  });
}

export async function dueItems(step: Step, tx: Tx, run: Run, moment: Moment): Promise<InboxRow[]> {
  return itemsToTake(await queuedFor(tx.db, run), moment, step.services.agents.get(run.agent).inbox ?? {});
}

/** Begins the next turn, after `said`. A run that may not have another turn fails here, and keeps its inbox. */
export async function beginTurn(step: Step, tx: Tx, run: Run, items: InboxRow[], said: Said[] = items): Promise<void> {
  const { agents } = step.services;
  const { maxTurns = DEFAULT_MAX_TURNS } = agents.find(run.spec.agent) ?? step.agent;
  if (run.state.turn >= maxTurns) {
    const message = `Agent ${quote(run.spec.agent)} has had its ${maxTurns} turns. Raise maxTurns, or start another run on the thread.`;
    await stopRun(tx, run, { status: 'failed', error: { code: 'max_turns', message } });
  }
  await enforceDeadline(tx, run);
  await enforceBudgets(tx, run);
  if (run.ending) return;
  // A provider refuses a request that ends with an assistant message, or continues it. Such a write waits its turn.
  const askable = said.slice(0, said.findLastIndex(({ messages }) => messages.at(-1)?.role !== 'assistant') + 1);
  const taken = items.filter((item) => askable.includes(item));
  await deliver(tx, run, taken, askable);
  run.state.phase = { name: agents.get(run.agent).driver ? 'external' : 'requesting' };
  startTurn(tx, run);
}

/** Moves inbox items into the transcript in one transaction, so that each is delivered exactly once. */
export async function deliver(tx: Tx, run: Run, items: InboxRow[], said: Said[] = items): Promise<void> {
  await consume(tx, run, items, 'delivered');
  const entries = said.flatMap(({ messages }) => messages.map((message) => ({ kind: 'message', message }) as const));
  await appendEntries(tx, run, entries);
  for (const { kind, messages, id } of said) {
    tx.emit(run, { type: 'message', kind, text: clip(textOf(messages), EVENT_TEXT_LENGTH), itemId: id });
  }
}
