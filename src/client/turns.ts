import type { z } from 'zod';
import { toEffect } from '../domain/effects.js';
import { asksForAnswer, queuedFor } from '../domain/inbox.js';
import type { Run } from '../domain/run.js';
import type { ModelMessage } from '../protocol/ai-types.js';
import type { Entry } from '../protocol/entries.js';
import type { EventBody, RunEvent } from '../protocol/events.js';
import { toMessages } from '../protocol/messages.js';
import type { Turn, TurnPage, turnQuerySchema } from '../protocol/turns.js';
import { withoutUi } from '../protocol/ui.js';
import type { Db } from '../store/tables.js';
import { eventsBackwards, readCallsOfTurns, readDeltas, readEntries } from '../store/turns.js';
import type { Scope } from './scope.js';
import { partsOf } from './ui/parts.js';

/** The last turns of a run, or those before a page. Its cost does not depend on how many the run has had. */
export async function readTurns(
  scope: Scope,
  id: string,
  { after, limit }: z.output<typeof turnQuerySchema>,
): Promise<TurnPage> {
  const { db } = scope.store;
  const run = await scope.getRun(id);
  const cursor = run.state.endCursor ?? (run.parentId ? await scope.getRun(run.rootId) : run).cursor;
  const { events, next } = await readPage(db, run, Math.min(Number(after ?? Infinity), cursor + 1), limit);
  const named = events.flatMap((it) => (it.type === 'message' ? it.entries : it.type === 'turn_end' && it.entry) || []);
  const { turns, streamed } = foldTurns(run, events, await readEntries(db, named));
  for (const [turn, [from, to = cursor]] of streamed) turn.answer = wordsOf(await readDeltas(db, run, from, to));
  const calls = new Map(turns.flatMap((turn) => turn.calls).map((call) => [call.toolCallId, call]));
  for (const record of await readCallsOfTurns(db, id, turns[0]?.turn ?? 0, turns.at(-1)?.turn ?? 0)) {
    const call = calls.get(record.id);
    if (call)
      Object.assign(call, toEffect(record, new Map()), {
        approval: call.approval,
        progress: record.detail.progress,
        output: record.answer?.output,
      });
  }
  return { items: turns, next, cursor, waiting: after ? [] : await waitingFor(scope, run) };
}

/** The events of the last `limit` turns before a cursor, oldest first. */
async function readPage(db: Db, run: Run, before: number, limit: number) {
  const events: RunEvent[] = [];
  let room = limit;
  let length = 0;
  for await (const event of eventsBackwards(db, run, before)) {
    if (room === 0 && (event.type === 'turn_end' || event.type === 'turn_start')) {
      return { next: `${events[length - 1]?.cursor}`, events: events.slice(0, length).reverse() };
    }
    events.push(event);
    if (event.type === 'turn_start') room--;
    // A turn begins with what the model was told since its last answer, and a pause may have come after that.
    if (event.type === 'turn_start' || event.type === 'message') length = events.length;
  }
  return { events: events.reverse() };
}

/** `streamed` has the cursors around each answer that only deltas tell of: one that is open, or that an older release stored. */
function foldTurns(run: Run, events: RunEvent[], entries: Map<string, Entry>) {
  const turns: Turn[] = [];
  const streamed = new Map<Turn, [from: number, to?: number]>();
  const calls = new Map<string, Turn['calls'][number]>();
  const upcoming = (): Turn => {
    const last = turns.at(-1);
    if (last && !last.startedAt) return last;
    const turn = { turn: (last?.turn ?? 0) + 1, told: [], answer: [], calls: [], notes: [] };
    return turns[turns.push(turn) - 1] as Turn;
  };
  for (const event of events) {
    const { time: at, cursor } = event;
    const turn = turns.findLast(({ startedAt }) => startedAt);
    if (event.type === 'message') {
      const stored = event.entries?.flatMap((id) => messageIn(entries.get(id)));
      const messages = stored?.length ? withoutUi(stored) : toMessages(event.text);
      // A turn that was held before its request takes what has come since.
      (turn && !turn.answeredAt ? turn : upcoming()).told.push({ kind: event.kind, at, messages });
    } else if (event.type === 'turn_start') {
      streamed.set(Object.assign(upcoming(), { turn: event.turn, agent: event.agent, startedAt: at }), [cursor]);
    } else if (event.type === 'turn_end' && turn) {
      const { usage, model, finishReason, sources, entry = '' } = event;
      const [message] = messageIn(entries.get(entry));
      Object.assign(turn, {
        answeredAt: at,
        usage,
        model,
        finishReason,
        sources,
        answer: message ? partsOf(message.content) : [],
      });
      if (message) streamed.delete(turn);
      else streamed.get(turn)?.push(cursor);
    } else if (event.type === 'tool_start' && turn) {
      const { toolCallId, tool, input } = event;
      const call = {
        toolCallId,
        runId: run.id,
        agent: turn.agent ?? run.agent,
        turn: turn.turn,
        tool,
        input,
        attempts: 1,
        findings: [],
      };
      turn.calls.push(call);
      calls.set(toolCallId, call);
    } else if (event.type === 'tool_end' || event.type === 'task_end') {
      Object.assign(calls.get(event.toolCallId) ?? {}, { outcome: event.outcome, output: event.output, endedAt: at });
    } else if (event.type === 'task_start') {
      // The result before this was only a receipt.
      delete calls.get(event.toolCallId)?.endedAt;
    } else if ('approval' in event) {
      Object.assign(calls.get(event.approval.toolCallId) ?? {}, { approval: event.approval });
    } else if ('question' in event) {
      Object.assign(calls.get(event.question.toolCallId) ?? {}, { question: event.question });
    } else {
      const text = noteOn(event);
      if (text) (turns.at(-1) ?? upcoming()).notes.push({ type: event.type, at, text });
    }
  }
  return { turns, streamed };
}

function messageIn(entry: Entry | undefined): ModelMessage[] {
  if (entry?.kind === 'partial') return [{ role: 'assistant', content: entry.text }];
  return entry?.kind === 'message' ? [entry.message] : [];
}

function wordsOf(deltas: EventBody[]): Turn['answer'] {
  const parts: { type: 'text' | 'reasoning'; text: string }[] = [];
  for (const delta of deltas) {
    if (delta.type === 'reset') parts.length = 0;
    if (delta.type !== 'text_delta' && delta.type !== 'reasoning_delta') continue;
    const [type, last] = [delta.type === 'text_delta' ? 'text' : 'reasoning', parts.at(-1)] as const;
    if (last?.type === type) last.text += delta.text;
    else parts.push({ type, text: delta.text });
  }
  return parts;
}

const byAndWhy = ({ by, reason }: { by?: string; reason?: string }) =>
  `${by ? ` by ${by}` : ''}${reason ? `: ${reason}` : ''}`;

function noteOn(event: EventBody): string | undefined {
  switch (event.type) {
    case 'retry':
      return `${event.fallback ? `Fell back to ${event.fallback}` : `Retry ${event.attempt}`}: ${event.message}`;
    case 'warning':
      return `Warning (${event.code}): ${event.message}`;
    case 'handoff':
      return `${event.from} handed over to ${event.to}`;
    case 'compaction_end':
    case 'navigation_end':
      return `${event.type === 'compaction_end' ? 'Compaction' : 'Navigation'} ${event.outcome}`;
    case 'paused':
      return event.pauseId
        ? 'Held by an emergency stop'
        : `Paused${event.error ? `: ${event.error.message}` : byAndWhy(event)}`;
    case 'resumed':
      return `Resumed${byAndWhy(event)}`;
    case 'abort':
      return `Aborted${byAndWhy(event)}`;
    case 'recovered':
      return `Recovered after its workflow was ${event.workflowStatus}`;
    default:
      return undefined;
  }
}

function waitingFor({ store }: Scope, run: Run): Promise<TurnPage['waiting']> {
  return store.read(
    (draft) => {
      const isWithheld = run.state.turn > 0 || run.ending?.error?.code === 'guardrail_tripped';
      const input = isWithheld ? [] : draft.snapshot.fact('input', run.id);
      const items = run.state.leftItems
        ? draft.select('inbox', { id: run.state.leftItems })
        : run.ending
          ? []
          : queuedFor(draft, run).filter(asksForAnswer);
      // What was withdrawn or erased has no messages any more.
      return [{ kind: 'input', messages: input }, ...items]
        .filter(({ messages }) => messages.length > 0)
        .map(({ kind, messages }) => ({ kind, messages: withoutUi(messages) }));
    },
    [run],
  );
}
