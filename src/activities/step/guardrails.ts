import type { Guardrail } from '../../agent/hooks.js';
import { ReinsError } from '../../protocol/errors.js';
import { quote } from '../../protocol/text.js';
import { callHook } from '../runtime/hooks.js';
import type { Step } from './step.js';

export async function checkGuardrails<Subject>(
  step: Step,
  side: 'input' | 'output',
  guardrails: Guardrail<Subject, unknown>[] | undefined,
  subject: () => Subject,
): Promise<void> {
  for (const guardrail of guardrails ?? []) {
    const what = `An ${side} guardrail of agent ${quote(step.agent.name)}`;
    const ctx = await step.context();
    const verdict = await callHook(step.attempt, what, () => guardrail(subject(), ctx), 'guardrail_tripped');
    if (verdict?.tripped) {
      throw new ReinsError('guardrail_tripped', `${what} tripped: ${verdict.tripped}`);
    }
  }
}
