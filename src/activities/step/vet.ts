import type { AgentTool, Registered } from '../../agent/agent-options.js';
import type { CallAnswer } from '../../domain/call-answers.js';
import { denied, failure } from '../../domain/call-answers.js';
import type { Verdict } from '../../domain/decisions.js';
import { recordVerdicts } from '../../domain/decisions.js';
import type { Call } from '../../domain/records.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import { toMs } from '../../protocol/duration.js';
import { ReinsError } from '../../protocol/errors.js';
import { toJson } from '../../protocol/json.js';
import { withoutBadPatterns } from '../../protocol/json-schema.js';
import { wellFormed } from '../../protocol/text.js';
import { untilAborted } from '../../protocol/timers.js';
import { approvalListeners, callHook, nameHook } from '../runtime/hooks.js';
import { jsonSchemaOf } from '../runtime/schemas.js';
import type { Ruling } from '../tool/approval-rule.js';
import { approvalRuleFor, nameRule, toRuling } from '../tool/approval-rule.js';
import type { Usable } from '../tool/lookup.js';
import { checkCall, checkOfferedCall, messagesBeforeBatch } from '../tool/lookup.js';
import { callOptionalHook } from './optional-hook.js';
import type { Step } from './step.js';

const CUT_OFF =
  'The tool did not run, because the answer was cut off, perhaps by the limit on output tokens. Send fewer calls at once.';

type Vetted = { answer: CallAnswer } | { answer?: undefined; tool: AgentTool; isGated: boolean; note?: string };

/** Most batches have nothing to decide, and are spared a transaction. Arguments are validated again in any case. */
export function needsVetting(agent: Registered, calls: Pick<Call, 'tool' | 'detail'>[]): boolean {
  if (agent.hooks?.beforeTool || agent.toolApproval) return true;
  return calls.some((call) => {
    const tool = agent.tools.get(call.tool);
    return (
      !tool ||
      call.detail.problem ||
      call.detail.isCutOff ||
      tool.needsApproval ||
      tool.reins?.handoff ||
      tool.taskQueue
    );
  });
}

/** Whether a hook or a function has a say in the call, and so may go by what earlier calls did. */
export function isVettedByCode({ hooks, toolApproval, tools }: Registered, { tool }: Call): boolean {
  const rule = typeof toolApproval === 'function' ? toolApproval : toolApproval?.[tool];
  // What a source's tool needs is not known without asking the source.
  return (
    !tools.has(tool) || [hooks?.beforeTool, rule, tools.get(tool)?.needsApproval].some((it) => typeof it === 'function')
  );
}

/**
 * Decides for each proposed call whether it may run, needs a person, or is answered without running. With `onlyNext` it
 * stops at the first that goes ahead, so that the rules for the later ones see what that one did.
 */
export async function vetCalls(step: Step, { onlyNext = false }): Promise<void> {
  let history: Promise<ModelMessage[]> | undefined;
  const messages = () => {
    history ??= messagesBeforeBatch(step.attempt, step.run);
    return history;
  };
  // Before any hook runs, because passing the work on would have it run again.
  for (const call of step.calls) {
    const isLacking = call.stage === 'proposed' && !call.detail.problem && !step.agent.tools.has(call.tool);
    if (isLacking)
      await untilAborted(step.attempt.signal, async () =>
        checkOfferedCall(step.attempt, step.agent, call, await step.context()),
      );
  }
  const verdicts = new Map<string, Verdict>();
  let handoff: string | undefined;
  for (const call of step.calls.filter(({ stage }) => stage === 'proposed')) {
    const vetted: Vetted = handoff
      ? { answer: failure('cancelled', `The call was not run: an earlier one hands the conversation to ${handoff}.`) }
      : await untilAborted(step.attempt.signal, () => vet(step, call, messages));
    if (!vetted.answer) handoff = call.detail.handoff = vetted.tool.reins?.handoff?.name;
    call.detail.clearedBy = step.agent.toolApproval && step.services.agents.id;
    verdicts.set(call.id, await toVerdict(step, call, vetted));
    if (onlyNext && !vetted.answer && !handoff) break;
  }
  step.calls = await step.write((draft, run) => recordVerdicts(draft, run, verdicts));
}

async function toVerdict({ agent, attempt, lineage }: Step, { detail }: Call, vetted: Vetted): Promise<Verdict> {
  if (vetted.answer) return { detail, answer: vetted.answer };
  if (!vetted.isGated) return { detail };
  const timeout = vetted.tool.approvalTimeout ?? agent.approvalTimeout;
  const expiresInMs = timeout === undefined ? undefined : toMs(timeout, 'approvalTimeout');
  // A tool that its provider defines may have none.
  const schema = await jsonSchemaOf(vetted.tool.inputSchema, '').then(withoutBadPatterns, () => undefined);
  return { detail, approval: { note: vetted.note, schema, expiresInMs, notify: approvalListeners(attempt, lineage) } };
}

/** Whatever the agent's rule cannot decide, by a throw or a strange answer, is left to a person. */
async function rulingOn(
  step: Step,
  call: Call,
  usable: Usable,
  history: () => Promise<ModelMessage[]>,
): Promise<Ruling> {
  const rule = approvalRuleFor(step.agent, call, usable, (await step.context()).context);
  if (typeof rule !== 'function') return toRuling(rule);
  // Read beforehand, so that an outage of the store is not taken for the rule's failure.
  const messages = await history();
  const ruling = await callOptionalHook(step, nameRule(call), async () => toRuling(await rule(messages)));
  return ruling ?? { type: 'gated' };
}

async function vet(step: Step, call: Call, messages: () => Promise<ModelMessage[]>): Promise<Vetted> {
  const { agent, attempt } = step;
  const refuse = (text: string) => ({ answer: failure('error', text) });
  if (call.detail.problem) return refuse(call.detail.problem);
  const ctx = await step.context();
  let usable = await checkOfferedCall(attempt, agent, call, ctx);
  if (call.detail.isCutOff) return refuse(usable.problem ?? CUT_OFF);

  const { beforeTool } = agent.hooks ?? {};
  if (beforeTool && usable.problem === undefined) {
    const event = { toolCallId: call.id, tool: call.tool, input: structuredClone(call.detail.input) };
    try {
      const change = await callHook(attempt, nameHook(agent, 'beforeTool'), () => beforeTool(event, ctx));
      const { block, input }: { block?: unknown; input?: unknown } = { ...change };
      if (block !== undefined && block !== false) return { answer: denied(wellFormed(String(block))) };
      if (input !== undefined) {
        call.detail.input = toJson(input, 'The input from beforeTool', step.services.settings.limits);
        usable = await checkCall(agent, call, ctx);
      }
    } catch (error) {
      if (!(error instanceof ReinsError)) throw error;
      return refuse(`The call was blocked and did not run. ${error.message}`);
    }
  }
  if (usable.problem !== undefined) return refuse(usable.problem);

  const { type, reason } = await rulingOn(step, call, usable, messages);
  return type === 'denied'
    ? { answer: denied(reason) }
    : { tool: usable.tool, isGated: type === 'gated', note: reason };
}
