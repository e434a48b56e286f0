import { isoTime } from '../protocol/duration.js';
import { ReinsError } from '../protocol/errors.js';
import { compileJsonSchema, describeIssues } from '../protocol/json-schema.js';
import type { Answer, Question, QuestionStatus } from '../protocol/question.js';
import { listOf, quote } from '../protocol/text.js';
import type { Asking } from './asking.js';
import { askerOf, beginAsking, closeEach, countPending, findAsked, isOverdue, pendingIn } from './asking.js';
import { failure, outcomeUnknown, WORKER_LOST } from './call-answers.js';
import { finishCall, parkCall } from './calls.js';
import type { Draft } from './draft.js';
import { isSteered } from './inbox.js';
import { abandonSubmission } from './jobs.js';
import type { Call, QuestionRecord } from './records.js';
import type { Run } from './run.js';
import { wake } from './waits/parking.js';

export const questionId = ({ number }: Pick<QuestionRecord, 'number'>) => `q${number}`;

export function toQuestion(record: QuestionRecord): Question {
  const { note, schema, by, value, error } = record.detail;
  return {
    id: questionId(record),
    ...askerOf(record),
    note,
    schema,
    status: record.status,
    askedAt: new Date(record.createdAt).toISOString(),
    expiresAt: isoTime(record.expiresAt),
    closedAt: isoTime(record.closedAt),
    ...{ by, value, error },
  };
}

export const pendingQuestions = (draft: Draft, run: Run) => pendingIn(draft, run, 'questions');

export const findQuestion = (draft: Draft, run: Run, id: string) => findAsked(draft, run, 'questions', id);

export const questionOf = (draft: Draft, { rootId }: Run, { detail }: Call) =>
  detail.question === undefined ? undefined : draft.find('questions', { rootId, number: detail.question });

/** Its call has been attempted, and nobody knows what came of that. */
export const isAboutOutcome = ({ detail }: QuestionRecord) => detail.note !== undefined;

export interface QuestionRequest extends Pick<Asking, 'expiresInMs' | 'notify'>, Pick<Question, 'note' | 'schema'> {
  /** The question is for the user, whose next message withdraws it. */
  isForUser?: boolean;
}

const MESSAGE_INSTEAD = 'The question was withdrawn: the user has sent a new message in place of an answer.';

const MESSAGE_TO_CALLER =
  'The question was withdrawn: the user has sent a new message to the agent that called you, which gets it once you have finished. Do not ask again. Finish now with what you have.';

/** Parks a claimed call until somebody gives it its result. */
export function askQuestion(
  draft: Draft,
  run: Run,
  call: Call,
  { note, schema, isForUser, ...asking }: QuestionRequest,
) {
  const listeners = isForUser ? runsHeldUpBy(draft, run, call) : [];
  // The message came just before the question, and the model has yet to read it.
  const steered = listeners.find((each) => isSteered(draft, each));
  if (steered) {
    finishCall(draft, run, call, failure('cancelled', steered.id === run.id ? MESSAGE_INSTEAD : MESSAGE_TO_CALLER));
    return;
  }
  const about = { callId: call.id, tool: call.tool, input: call.detail.input };
  const asked = beginAsking(draft, run, 'questions', { ...asking, ...about });
  const detail = { ...asked.detail, note, schema, withdrawnBy: listeners.map(({ id }) => id) };
  const record: QuestionRecord = { ...asked, agent: call.detail.agent, detail };
  draft.records('questions').add(record);
  call.detail.question = record.number;
  parkCall(run, call, { kind: 'question', until: record.expiresAt ?? undefined });
  draft.emit(run, { type: 'question_asked', question: toQuestion(record) });
  const agent = asking.notify.requested;
  if (agent) draft.notify(run, { agent, hook: 'onQuestionAsked', question: questionId(record) });
}

/** The runs that cannot read a message until the call has its result. A background task holds up nobody above it. */
function runsHeldUpBy(draft: Draft, run: Run, call: Call): Run[] {
  if (call.detail.task) return [];
  const lineage = draft.lineage(run);
  const owner = lineage.findIndex(({ id }) => id === run.spec.taskOwners?.at(-1));
  return owner < 0 ? lineage : lineage.slice(0, owner);
}

export function closeQuestion(
  draft: Draft,
  record: QuestionRecord,
  status: Exclude<QuestionStatus, 'pending'>,
  more: Partial<QuestionRecord['detail']> = {},
): Run {
  // An expiry may be noticed long after it happened.
  const closedAt = status === 'expired' ? record.expiresAt : draft.now;
  Object.assign(record, { status, closedAt, detail: { ...record.detail, ...more } });
  const run = draft.run(record.runId);
  countPending(draft, run, 'questions', -1);
  wake(run, record.callId);
  draft.emit(run, { type: 'question_closed', question: toQuestion(record) });
  const agent = record.detail.notify;
  if (agent) draft.notify(run, { agent, hook: 'onQuestionClosed', question: questionId(record) });
  return run;
}

/** Closes questions without an answer, and tells the model why. One whose time is up has expired in any case. */
export function dropQuestions(draft: Draft, records: QuestionRecord[], status: 'withdrawn' | 'cancelled', why: string) {
  const calls = draft.select('calls', { id: records.map(({ callId }) => callId) });
  closeEach(draft, records, (record) => {
    const hasExpired = isOverdue(draft, record);
    const run = closeQuestion(draft, record, hasExpired ? 'expired' : status);
    const call = calls.find(({ id }) => id === record.callId);
    if (call?.stage !== 'waiting') return;
    if (call.detail.jobId) abandonSubmission(draft, run, call.detail.jobId, 'unknown');
    const text = hasExpired ? 'Nobody answered in time.' : why;
    const answer = isAboutOutcome(record)
      ? outcomeUnknown(call, `${call.detail.doubt ?? WORKER_LOST} A person was asked about it. ${text}`)
      : failure(hasExpired ? 'error' : 'cancelled', text);
    finishCall(draft, run, call, answer);
  });
}

export function expireQuestions(draft: Draft, run: Run): void {
  const overdue = pendingQuestions(draft, run).filter((record) => isOverdue(draft, record));
  if (overdue.length > 0) dropQuestions(draft, overdue, 'cancelled', '');
}

/** The user has sent `run` a message. Unless that is a steer, the model gets it only when it has finished. */
export function withdrawQuestions(draft: Draft, run: Run, isSteer: boolean): void {
  const records = pendingQuestions(draft, run).filter(({ detail }) => detail.withdrawnBy.includes(run.id));
  const why = isSteer ? MESSAGE_INSTEAD : `${MESSAGE_INSTEAD} You will get it when you have finished.`;
  const own = records.filter(({ runId }) => runId === run.id);
  const below = records.filter(({ runId }) => runId !== run.id);
  if (own.length > 0) dropQuestions(draft, own, 'withdrawn', why);
  if (below.length > 0) dropQuestions(draft, below, 'withdrawn', MESSAGE_TO_CALLER);
}

/**
 * Closes a question with a value or an error, for a worker to collect. A refusal is returned and not thrown, because an
 * expiry that the attempt brings to light has to be committed.
 */
export function answerQuestion(draft: Draft, run: Run, answer: Answer, signal?: string): Question | ReinsError {
  const { id, value, error, by } = answer;
  expireQuestions(draft, draft.root(run));
  const record = findQuestion(draft, run, id);
  if (!record) {
    const pending = listOf(pendingQuestions(draft, run).map(questionId));
    return new ReinsError(
      'question_not_found',
      `Run ${quote(run.id)} has no question ${quote(id)}. Pending: ${pending}.`,
    );
  }
  if (record.status !== 'pending') {
    if (signal !== undefined && record.detail.signal === signal) return toQuestion(record);
    const who = record.detail.by ? ` by ${quote(record.detail.by)}` : '';
    const when = isoTime(record.closedAt);
    return new ReinsError('question_closed', `Question ${id} was closed as ${record.status}${who} at ${when}.`);
  }
  const problem = problemWith(answer, record);
  if (problem) return new ReinsError('invalid_input', `${problem} Question ${id} is still open.`);
  closeQuestion(draft, record, 'answered', { value, error, by, signal });
  return toQuestion(record);
}

function problemWith({ value, error }: Answer, { detail: { schema } }: QuestionRecord): string | undefined {
  if ((value === undefined) === (error === undefined)) return 'An answer has either a "value" or an "error".';
  const issues = schema && value !== undefined ? compileJsonSchema(schema)(value) : [];
  return issues.length > 0 ? `The value does not fit. ${describeIssues(issues)}` : undefined;
}
