import type { RunContext } from '../../agent/context.js';
import type { Guardrail } from '../../agent/hooks.js';
import type { Transition } from '../../domain/draft.js';
import { UnjudgedItems } from '../../domain/inbox.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import { attachedTexts } from '../../protocol/attachments.js';
import { ReinsError } from '../../protocol/errors.js';
import { textOf } from '../../protocol/messages.js';
import { quote } from '../../protocol/text.js';
import { describe } from '../runtime/attempt.js';
import { runContextOf } from '../runtime/contexts.js';
import { callHook } from '../runtime/hooks.js';
import { passOnDuringDeploy } from '../runtime/pass-on.js';
import type { Step } from './step.js';

/** Returns why a guardrail tripped. One that throws has tripped too. */
async function judge<Subject>(
  { attempt }: Step,
  what: string,
  guardrails: Guardrail<Subject, unknown>[],
  subject: Subject,
  ctx: RunContext,
): Promise<string | undefined> {
  for (const guardrail of guardrails) {
    try {
      const verdict = await callHook(attempt, what, () => guardrail({ ...subject }, ctx), 'guardrail_tripped');
      if (verdict?.tripped) return `${what} tripped: ${verdict.tripped}`;
    } catch (error) {
      if (!(error instanceof ReinsError) || error.code !== 'guardrail_tripped') throw error;
      return error.message;
    }
  }
  return undefined;
}

/** Input guardrails are those of the agent that the run started with. */
export async function judgeInput(step: Step, messages: ModelMessage[]): Promise<string | undefined> {
  if (step.lacksFirstAgent) passOnDuringDeploy(step.attempt, 'the agent that the run started with');
  const agent = step.firstAgent;
  if (!agent.guardrails?.input?.length) return undefined;
  const ctx = agent === step.agent ? await step.context() : await runContextOf(step.attempt, step.run, agent);
  const subject = { text: [textOf(messages), ...attachedTexts(messages)].join('\n'), messages };
  return judge(step, `An input guardrail of agent ${quote(agent.name)}`, agent.guardrails.input, subject, ctx);
}

export async function judgeOutput(step: Step, answer: { text: string; output: unknown }): Promise<string | undefined> {
  const { name, guardrails } = step.agent;
  if (!guardrails?.output?.length) return undefined;
  return judge(step, `An output guardrail of agent ${quote(name)}`, guardrails.output, answer, await step.context());
}

/**
 * Makes a write that takes items from the inbox. If one of them has yet to pass the input guardrails, nothing is
 * written: it is judged, and the write is made again.
 */
export async function writeWithInbox<T>(step: Step, transition: Transition<T>): Promise<T> {
  for (;;) {
    try {
      return await step.write(transition);
    } catch (error) {
      if (!(error instanceof UnjudgedItems)) throw error;
      for (const { id, messages } of error.items) {
        const tripped = await judgeInput(step, messages);
        step.inboxVerdicts.set(id, { tripped: tripped && describe(tripped) });
      }
    }
  }
}
