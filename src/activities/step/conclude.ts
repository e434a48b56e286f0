import type { FlexibleSchema } from '../../protocol/ai-types.js';
import { ReinsError } from '../../protocol/errors.js';
import { type Json, toJson } from '../../protocol/json.js';
import { textOf, toMessages } from '../../protocol/messages.js';
import { wellFormed } from '../../protocol/text.js';
import { saveAnswer } from '../../store/closing.js';
import { findEntry } from '../../store/entries.js';
import { asksForAnswer } from '../../store/inbox-rules.js';
import type { Run } from '../../store/run-state.js';
import { stopRun } from '../../store/stop.js';
import type { Tx } from '../../store/tx.js';
import { callOptionalHook, nameHook } from '../hooks.js';
import { type Validated, validate } from '../schemas.js';
import { beginTurn, deliver, dueItems, type Said } from './boundary.js';
import { checkGuardrails } from './guardrails.js';
import type { Step } from './step.js';

const REPAIRS = 2;

/** The model has answered without calls. The run completes, unless there is something more to say to it. */
export async function conclude(step: Step): Promise<void> {
  const { agent, run, attempt } = step;
  const { store, settings } = step.services;
  const last = run.state.lastAnswer ? await findEntry(store.db, run.tenant, run.state.lastAnswer) : undefined;
  const text = last?.kind === 'message' ? textOf([last.message]) : '';

  const { beforeRunEnd } = agent.hooks ?? {};
  if (agent.output || agent.guardrails?.output || beforeRunEnd) {
    // An answer that a queued message is about to overtake is not the final one, and is not judged.
    await step.write(async (tx, current) => {
      const items = await dueItems(step, tx, current, 'finish');
      if (items.some(asksForAnswer)) await beginTurn(step, tx, current, items);
    });
    if (step.run.state.phase.name !== 'answered') return;
  }
  const goOn = (said: Said) =>
    step.write(async (tx, current) => {
      if (said.kind === 'repair') current.state.repairs = (current.state.repairs ?? 0) + 1;
      const items = await dueItems(step, tx, current, 'boundary');
      await beginTurn(step, tx, current, items, [...items, said]);
    });

  const parsed = agent.output ? await parseOutput(agent.output, text) : { value: undefined };
  if (parsed.problem !== undefined) {
    if ((run.state.repairs ?? 0) >= REPAIRS) {
      throw new ReinsError(
        'output_invalid',
        `After ${REPAIRS} repairs the answer still does not fit. ${parsed.problem}`,
      );
    }
    const request = `Your answer does not fit the required schema. ${parsed.problem}\nAnswer again, with only the JSON.`;
    return goOn({ kind: 'repair', messages: toMessages(request) });
  }
  await checkGuardrails(step, 'output', agent.guardrails?.output, () => ({ text, output: parsed.value }));
  if (beforeRunEnd) {
    const ctx = await step.context();
    const call = () => beforeRunEnd({ text, turn: run.state.turn }, ctx);
    const more = await callOptionalHook(attempt, nameHook(agent, 'beforeRunEnd'), call);
    const followUp = more && typeof more.followUp === 'string' && more.followUp.trim() && wellFormed(more.followUp);
    if (followUp) return goOn({ kind: 'followUp', messages: toMessages(followUp) });
  }
  const output = agent.output && toJson(parsed.value, 'The output', settings.limits);
  await step.write((tx, current) => finishUnlessAsked(step, tx, current, { text, output }));
}

/** The look at the inbox and the ending are one transaction: a message is either answered or refused `run_closed`. */
export async function finishUnlessAsked(step: Step, tx: Tx, run: Run, answer: { text: string; output?: Json }) {
  const items = await dueItems(step, tx, run, 'finish');
  if (items.some(asksForAnswer)) return beginTurn(step, tx, run, items);
  await deliver(tx, run, items);
  await saveAnswer(tx, run, answer);
  await stopRun(tx, run, { status: 'completed' });
}

async function parseOutput(schema: FlexibleSchema<unknown>, text: string): Promise<Validated> {
  const unfenced = text.trim().replace(/^```(?:json)?\n|\n```$/g, '');
  try {
    return await validate(schema, JSON.parse(unfenced));
  } catch {
    return { problem: 'It is not JSON.' };
  }
}
