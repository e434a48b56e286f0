import { canonical } from '../protocol/json.js';
import { toMessages } from '../protocol/messages.js';
import { quote } from '../protocol/text.js';
import { WAIT_FOR_TASKS } from '../protocol/wire.js';
import type { Draft } from './draft.js';
import { hashOf } from './ids.js';
import type { Call } from './records.js';
import type { Run } from './run.js';
import { failRun } from './stop.js';

/** A cycle through more calls than this is not noticed. */
const CALLS_KEPT = 32;

export interface LoopRules {
  repeats: number;
  fails: boolean;
}

/**
 * Counts how often each call of a finished batch, and each task that has ended, has had the same result since the model
 * last learnt anything new. Returns what to tell the model, or fails the run.
 */
export function checkForLoop(
  draft: Draft,
  run: Run,
  news: { batch: Call[]; results: { call: Call }[] },
  rules?: LoopRules,
) {
  if (!rules) return [];
  // A receipt, and the end of a wait for tasks, name a new task each time.
  const own = news.batch.filter(({ tool, detail }) => !detail.task && !(tool === WAIT_FOR_TASKS && run.state.tasks));
  const started = news.batch.filter(({ detail }) => detail.task);
  const calls = [...own, ...news.results.map(({ call }) => call)];
  if (calls.length + started.length === 0) return [];
  const { repeats, fails } = rules;
  const markOf = (call: Call) => hashOf(call.tool, canonical([call.detail.input, call.answer?.output]));
  const tools = new Map(calls.map((call) => [markOf(call), call.tool]));
  // Starting a task that has not been started before is something new. Only its result can be a repeat.
  const starts = started.map(({ tool, detail }) => hashOf(tool, canonical([detail.input])));
  const before = new Map(run.state.recentCalls);
  const isAnyNew = [...tools.keys(), ...starts].some((mark) => !before.has(mark));
  for (const mark of starts) before.set(mark, 1);
  const others = [...before].filter(([mark]) => !tools.has(mark));
  const counts = [...tools.keys()].map((mark): [string, number] => [mark, (before.get(mark) ?? 0) + 1]);
  const recent = [...others, ...counts].slice(-Math.max(CALLS_KEPT, tools.size));
  run.state.recentCalls = isAnyNew ? recent.map(([mark]) => [mark, 1]) : recent;

  const [mark, count] = (!isAnyNew && counts.find(([, times]) => times >= repeats)) || [];
  if (mark === undefined) return [];
  const what = `called ${quote(tools.get(mark) ?? '')} ${count} times with the same arguments, and got the same result`;
  if (fails) failRun(draft, run, { code: 'loop_detected', message: `Agent ${quote(run.agent)} has ${what}.` });
  const notice = `You have ${what} each time. Do not repeat it: try another way, or say what is in the way.`;
  return [{ kind: 'notice', messages: toMessages(notice) } as const];
}
