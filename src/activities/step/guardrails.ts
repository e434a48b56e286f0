import type { Transition } from '../../domain/draft.js';
import { UnjudgedItems } from '../../domain/inbox.js';
import { quote } from '../../protocol/text.js';
import { describe } from '../runtime/attempt.js';
import { judge, judgeInput } from '../runtime/guardrails.js';
import type { Step } from './step.js';

export async function judgeOutput(step: Step, answer: { text: string; output: unknown }): Promise<string | undefined> {
  const { name, guardrails } = step.agent;
  if (!guardrails?.output?.length) return undefined;
  return judge(
    step.attempt,
    `An output guardrail of agent ${quote(name)}`,
    guardrails.output,
    answer,
    await step.context(),
  );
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
        const tripped = await judgeInput(step.attempt, step.run, messages);
        step.inboxVerdicts.set(id, { tripped: tripped && describe(tripped) });
      }
    }
  }
}
