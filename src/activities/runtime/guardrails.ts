import type { RunContext } from '../../agent/context.js';
import type { Guardrail } from '../../agent/hooks.js';
import type { Run } from '../../domain/run.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import { attachedTexts } from '../../protocol/attachments.js';
import { ReinsError } from '../../protocol/errors.js';
import { textOf } from '../../protocol/messages.js';
import { quote } from '../../protocol/text.js';
import { withoutUi } from '../../protocol/ui.js';
import type { Attempt } from './attempt.js';
import { runContextOf } from './contexts.js';
import { callHook } from './hooks.js';
import { passOnDuringDeploy } from './pass-on.js';

/** Returns why a guardrail tripped. One that throws has tripped too. */
export async function judge<Subject>(
  attempt: Attempt,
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

/** Input guardrails are those of the agent that the run started with, or of the active one if a deploy has removed that. */
export async function judgeInput(attempt: Attempt, run: Run, messages: ModelMessage[]): Promise<string | undefined> {
  const { agents } = attempt.services;
  const first = agents.find(run.spec.agent);
  if (!first) passOnDuringDeploy(attempt, 'the agent that the run started with');
  const agent = first ?? agents.get(run.agent);
  if (!agent.guardrails?.input?.length) return undefined;
  const ctx = await runContextOf(attempt, run, agent);
  const subject = { text: [textOf(messages), ...attachedTexts(messages)].join('\n'), messages: withoutUi(messages) };
  return judge(attempt, `An input guardrail of agent ${quote(agent.name)}`, agent.guardrails.input, subject, ctx);
}
