import { dropQuestions, expireQuestions, pendingQuestions, toQuestion, withdrawQuestions } from '../questions.js';
import type { WaitKind } from './kind.js';

/** A call waits for somebody to give it its result. Every ancestor of its run shows the question. */
export const questionWait: WaitKind = {
  status: (run) => (run.state.questions ? 'awaiting_answer' : undefined),
  describe(draft, run, status) {
    status.questions = pendingQuestions(draft, run).map(toQuestion);
  },
  expire: (draft, run) => expireQuestions(draft, run),
  onMessage: withdrawQuestions,
  onStop(draft, run) {
    const pending = pendingQuestions(draft, run);
    if (pending.length > 0) dropQuestions(draft, pending, 'cancelled', 'The run stopped before anybody answered.');
  },
};
