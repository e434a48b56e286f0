import { answerSchemaFor } from '../../agent/tools/ask-user.js';
import { failure } from '../../domain/call-answers.js';
import { askQuestion, isAboutOutcome, questionOf } from '../../domain/questions.js';
import { expireWait } from '../../domain/waits/kinds.js';
import { toMs } from '../../protocol/duration.js';
import { withoutBadPatterns } from '../../protocol/json-schema.js';
import { toMessages } from '../../protocol/messages.js';
import type { Question } from '../../protocol/question.js';
import { quote } from '../../protocol/text.js';
import type { CallResult } from '../../protocol/wire.js';
import { describe } from '../runtime/attempt.js';
import { judgeInput } from '../runtime/guardrails.js';
import { questionListeners } from '../runtime/hooks.js';
import { jsonSchemaOf, validate } from '../runtime/schemas.js';
import type { CallAttempt } from './call-attempt.js';
import type { Usable } from './lookup.js';
import { lookUpForResult } from './lookup.js';
import { followFinding } from './reconcile.js';

/** Claims the call with a question. The schema goes with it, so that a client can check an answer by itself. */
export async function startQuestion(call: CallAttempt, { tool, input }: Usable): Promise<CallResult> {
  const { attempt, agent, record } = call;
  const isForUser = tool.reins?.builtIn?.name === 'askUser';
  const which = `The outputSchema of tool ${quote(record.tool)}`;
  const given = isForUser
    ? answerSchemaFor(input)
    : tool.outputSchema && (await jsonSchemaOf(tool.outputSchema, which, 'a client'));
  const schema = (given && withoutBadPatterns(given)) as Question['schema'];
  const timeout = tool.timeout ?? tool.approvalTimeout ?? agent.approvalTimeout;
  const expiresInMs = timeout === undefined ? undefined : toMs(timeout, 'timeout');
  return call.claimAndDecide(tool, (draft, run, claimed) => {
    const notify = questionListeners(attempt, draft.lineage(run));
    askQuestion(draft, run, claimed, { schema, isForUser, expiresInMs, notify });
  });
}

/** Gives the call its result if its question has been answered, and otherwise parks it again. */
export async function followQuestion(call: CallAttempt): Promise<CallResult> {
  const { attempt, agent, record } = call;
  const question = await attempt.read((draft) => questionOf(draft, call.run, record));
  if (question?.status !== 'answered') return call.park((draft, run) => expireWait(draft, run, record.id));
  if (isAboutOutcome(question)) return followFinding(call, question);
  const { tool, input } = await lookUpForResult(attempt, agent, record, call.ctx);
  const { value, error, withdrawnBy } = question.detail;
  const isFromUser = withdrawnBy.length > 0 || tool?.reins?.builtIn?.name === 'askUser';
  const tripped = isFromUser && (await judgeAnswer(call, error ?? String(value)));
  if (tripped) {
    const message = `The answer to question q${question.number} was left out. ${describe(tripped)}`;
    const withheld = failure('error', "The user's answer is withheld, because it did not pass a guardrail.");
    return call.finish(withheld, { code: 'guardrail_tripped', message });
  }
  if (error !== undefined) return call.finishWith(tool, input, { error });
  // What JSON Schema cannot say, such as a refinement or a transform, only the tool's own schema knows.
  const checked = tool?.outputSchema ? await validate(tool.outputSchema, value) : { value };
  const produced =
    checked.problem === undefined
      ? { result: checked.value }
      : { error: `The answer does not fit. ${checked.problem}` };
  return call.finishWith(tool, input, produced);
}

/** The user speaks to the root, and the answer goes to the run that asked, so the input guardrails of both judge it. */
async function judgeAnswer({ attempt, run }: CallAttempt, text: string): Promise<string | undefined> {
  const root = run.parentId ? await attempt.read((draft) => draft.root(run)) : run;
  for (const each of new Set([root, run])) {
    const isGuarded = attempt.services.agents.find(each.spec.agent)?.guardrails?.input?.length;
    if (run.ending && isGuarded) return 'The run stopped before it was judged.';
    const tripped = run.ending ? undefined : await judgeInput(attempt, each, toMessages(text));
    if (tripped) return tripped;
  }
  return undefined;
}
