import type { PendingMessage } from '../../domain/turns.js';
import { beginNextTurn, completeUnlessAsked, goOnIfUnfinished } from '../../domain/turns.js';
import type { FlexibleSchema } from '../../protocol/ai-types.js';
import { ReinsError } from '../../protocol/errors.js';
import { toJson } from '../../protocol/json.js';
import { textOf, toMessages } from '../../protocol/messages.js';
import type { Source } from '../../protocol/sources.js';
import { wellFormed } from '../../protocol/text.js';
import { finalTexts } from '../../providers/model/model-response.js';
import { findEntry } from '../../store/entries.js';
import { nameHook } from '../runtime/hooks.js';
import { type Validated, validate } from '../runtime/schemas.js';
import { judgeOutput, writeWithInbox } from './guardrails.js';
import { callOptionalHook } from './optional-hook.js';
import type { Step } from './step.js';

const REPAIRS = 2;

/** Whether nothing has to judge or add to a final answer, so that the run can complete as it is stored. */
export function needsNoConclusion({ agent, run }: Step): boolean {
  return (
    !agent.output &&
    !agent.guardrails?.output &&
    !agent.hooks?.beforeRunEnd &&
    !run.state.hasSources &&
    !run.state.tasksStarted
  );
}

/** The model has answered without calls. The run completes, unless there is something more to say to it. */
export async function conclude(step: Step): Promise<void> {
  const { agent, run } = step;
  const { store, settings } = step.services;
  const { lastAnswer } = run.state;
  const entry = lastAnswer ? await findEntry(store.db, run.tenant, lastAnswer) : undefined;
  const { message } = entry?.kind === 'message' ? entry : {};
  const text = textOf(message ? [message] : []);
  const rules = step.turnRules();

  const { beforeRunEnd } = agent.hooks ?? {};
  if (agent.output || agent.guardrails?.output || beforeRunEnd) {
    // An answer that a queued message or a task's result will overtake is not the final one, and is not judged.
    if (await writeWithInbox(step, (draft, current) => goOnIfUnfinished(draft, current, rules))) return;
  }
  const goOn = (message: PendingMessage) =>
    writeWithInbox(step, (draft, current) => beginNextTurn(draft, current, rules, [message]));

  const parsed = agent.output
    ? await parseOutput(agent.output, message ? finalTexts(message) : [])
    : { value: undefined };
  if (parsed.problem !== undefined) {
    if ((run.state.repairs ?? 0) >= REPAIRS) {
      // A schema's complaint can quote the answer, which no guardrail has passed.
      const why = run.state.guardsOutput ? "The thread's last repair request says why." : parsed.problem;
      throw new ReinsError('output_invalid', `After ${REPAIRS} repairs the answer still does not fit. ${why}`);
    }
    const request = `Your answer does not fit the required schema. ${parsed.problem}\nAnswer again, with only the JSON.`;
    return goOn({ kind: 'repair', messages: toMessages(request) });
  }
  const tripped = await judgeOutput(step, { text, output: parsed.value });
  if (tripped) throw new ReinsError('guardrail_tripped', tripped);
  if (beforeRunEnd) {
    const ctx = await step.context();
    const call = () => beforeRunEnd({ text, turn: run.state.turn }, ctx);
    const more = await callOptionalHook(step, nameHook(agent, 'beforeRunEnd'), call);
    const followUp = more && typeof more.followUp === 'string' && more.followUp.trim() && wellFormed(more.followUp);
    if (followUp) return goOn({ kind: 'followUp', messages: toMessages(followUp) });
  }
  const output = agent.output && toJson(parsed.value, 'The output', settings.limits);
  // No guardrail has judged them, and an address can say as much as a text.
  const sources = run.state.hasSources && !run.state.guardsOutput ? await sourcesOf(step) : undefined;
  await writeWithInbox(step, (draft, current) => completeUnlessAsked(draft, current, rules, { text, output, sources }));
}

async function sourcesOf({ services: { store }, run }: Step): Promise<Source[]> {
  const events = await store.contexts.outline(store.db, run);
  return events.flatMap((event) => (event.type === 'turn_end' && event.sources) || []);
}

/** An answer may come in several parts, which are pieces of one text or else each a whole one. */
async function parseOutput(schema: FlexibleSchema<unknown>, texts: string[]): Promise<Validated> {
  for (const text of [texts.join(''), texts.at(-1) ?? '']) {
    try {
      return await validate(schema, JSON.parse(text.trim().replace(/^```(?:json)?\n|\n```$/g, '')));
    } catch {}
  }
  return { problem: 'It is not JSON.' };
}
