import type { RunHandle } from '../client/run-handle.js';
import { ReinsError } from '../protocol/errors.js';
import type { RunEvent } from '../protocol/events.js';
import type { Json } from '../protocol/json.js';
import type { Question } from '../protocol/question.js';
import type { Approval } from '../protocol/run.js';
import { choicesOf, describeQuestion, describeRequest } from './format.js';
import { ask } from './question.js';
import type { Session } from './session.js';

export const approvalModes = ['ask', 'deny', 'wait'] as const;
export type ApprovalMode = (typeof approvalModes)[number];

/** Keys that were meant for a question that has just been withdrawn must not answer the next one. */
const DEAF_AFTER_WITHDRAWAL_MS = 1000;

/** Something that a run waits for a person about. */
interface Matter {
  id: string;
  description: string;
  prompt: string;
  howToSettle: string;
  /** Acts on a line, or on the end of the input. Returns what to say if that settled nothing. */
  settle(line: string | undefined): Promise<string | undefined>;
  /** Returns what to say of it. */
  refuse(reason: string): Promise<string>;
}

/** Deals with the approval requests and questions of a watched run and its descendants, one at a time. */
export class Asker {
  #deafUntil = 0;

  constructor(
    private readonly session: Session,
    private readonly run: RunHandle<unknown>,
    private readonly mode: ApprovalMode,
    private readonly interrupt: () => Promise<void>,
  ) {}

  /** Resolves when what the event asks for has been dealt with, here or elsewhere. */
  async handle(event: RunEvent, signal: AbortSignal): Promise<void> {
    const { session, run } = this;
    const matter =
      (event.type === 'approval_requested' && approvalMatter(run, event.approval)) ||
      (event.type === 'question_asked' && questionMatter(run, event.question));
    if (!matter) return;
    const { approvals, questions, status } = await run.status();
    if (status === 'stopping' || ![...approvals, ...questions].some(({ id }) => id === matter.id)) return;
    try {
      // To deny every call is not to refuse every question.
      const asks = this.mode === 'ask' || (this.mode === 'deny' && event.type === 'question_asked');
      if (asks && session.isInteractive) return await this.#ask(matter, event.cursor, signal);
      if (!session.options.json) session.err.line(matter.description, 'yellow');
      if (this.mode === 'wait') return this.#say(`Waiting. ${matter.howToSettle}`);
      const said = await matter.refuse(asks ? 'There is no terminal to ask at.' : 'This run denies every request.');
      // Without --json, the refusal's own event says so.
      if (session.options.json) this.#say(said);
    } catch (error) {
      if (!(error instanceof ReinsError && ['approval_closed', 'question_closed'].includes(error.code))) throw error;
      this.#say(`Too late. ${error.message}`);
    }
  }

  #say(message: string): void {
    if (this.session.options.json) this.session.err.json({ message });
    else this.session.err.line(message, 'yellow');
  }

  async #ask({ id, description, prompt, settle }: Matter, cursor: number, given: AbortSignal): Promise<void> {
    const { session } = this;
    const over = new AbortController();
    const end = () => over.abort();
    given.addEventListener('abort', end);
    const watching = this.#untilClosed(id, cursor, over.signal).then(end, end);
    session.err.line(description, 'bold');
    try {
      for (;;) {
        const options = { signal: over.signal, deafMs: Math.max(50, this.#deafUntil - Date.now()) };
        const reply = await ask(session.io, prompt, options);
        if (reply === 'interrupted') return await this.interrupt();
        if (reply === 'withdrawn') {
          this.#deafUntil = Date.now() + DEAF_AFTER_WITHDRAWAL_MS;
          return this.#say(`${id} was closed elsewhere.`);
        }
        const help = await settle(reply === 'ended' ? undefined : reply.line);
        if (help === undefined) return;
        session.err.line(help);
      }
    } finally {
      given.removeEventListener('abort', end);
      end();
      await watching;
    }
  }

  async #untilClosed(id: string, after: number, signal: AbortSignal): Promise<void> {
    for await (const event of this.run.events({ after, signal })) {
      if (event.type === 'approval_closed' && event.approval.id === id) return;
      if (event.type === 'question_closed' && event.question.id === id) return;
    }
  }
}

function approvalMatter(run: RunHandle<unknown>, approval: Approval): Matter {
  const { id, tool } = approval;
  return {
    id,
    description: describeRequest(approval),
    prompt: `Run ${tool} (${id})? [y]es, [n]o, [a]lways: `,
    howToSettle: `To approve: reins approve ${run.id} ${id}`,
    async settle(line = 'n') {
      const denial = /^no?(?:$|[\s,:]+(.*))/i.exec(line);
      if (denial) return void (await run.deny(id, { reason: denial[1] || undefined }));
      if (/^y(es)?$/i.test(line)) return void (await run.approve(id));
      if (/^a(lways)?$/i.test(line)) return void (await run.approve(id, { remember: true }));
      return `y runs it once. n denies it, with a reason if you add one. a allows ${tool} for this run.`;
    },
    refuse: (reason) => run.deny(id, { reason }).then(() => `Denied ${id} (${tool}). ${reason}`),
  };
}

function questionMatter(run: RunHandle<unknown>, question: Question): Matter {
  const { id, tool } = question;
  const refuse = (error: string) =>
    run.answer(id, undefined, { error }).then(() => `Left ${id} (${tool}) unanswered. ${error}`);
  return {
    id,
    description: describeQuestion(question),
    prompt: `Answer (${id}): `,
    howToSettle: `To answer: reins answer ${run.id} ${id} <answer>`,
    async settle(line) {
      try {
        return void (await (line === undefined
          ? refuse('The user gave no answer.')
          : run.answer(id, valueMeant(line, question))));
      } catch (error) {
        if (error instanceof ReinsError && ['invalid_input', 'too_large'].includes(error.code)) return error.message;
        throw error;
      }
    },
    refuse,
  };
}

/** What a person means by a line: a choice or its number, text, or JSON. */
export function valueMeant(line: string, question: Pick<Question, 'schema'>): Json {
  const choices = choicesOf(question);
  if (choices.includes(line)) return line;
  const chosen = choices.find((it) => String(it).toLowerCase() === line.toLowerCase());
  const numbered = /^\d+$/.test(line) ? choices[Number(line) - 1] : undefined;
  if (chosen !== undefined || numbered !== undefined) return chosen ?? numbered ?? null;
  if (question.schema?.type === 'string') return line;
  try {
    return JSON.parse(line);
  } catch {
    return line;
  }
}
