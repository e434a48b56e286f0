import type { RunHandle } from '../client/run-handle.js';
import { ReinsError } from '../protocol/errors.js';
import type { Approval } from '../protocol/run.js';
import { describeRequest } from './format.js';
import { ask } from './question.js';
import type { Session } from './session.js';

export const approvalModes = ['ask', 'deny', 'wait'] as const;
export type ApprovalMode = (typeof approvalModes)[number];

/** Keys that were meant for a question that has just been withdrawn must not answer the next one. */
const DEAF_AFTER_WITHDRAWAL_MS = 1000;

/** Deals with the approval requests of a watched run and its descendants, one at a time. */
export class Approver {
  #deafUntil = 0;

  constructor(
    private readonly session: Session,
    private readonly run: RunHandle<unknown>,
    private readonly mode: ApprovalMode,
    private readonly interrupt: () => Promise<void>,
  ) {}

  /** Resolves when the request has been dealt with here or elsewhere. `cursor` is that of its event. */
  async handle(approval: Approval, cursor: number, signal: AbortSignal): Promise<void> {
    const { session, run } = this;
    const { approvals, status } = await run.status();
    if (status === 'stopping' || !approvals.some(({ id }) => id === approval.id)) return;
    try {
      if (this.mode === 'ask' && session.isInteractive) return await this.#ask(approval, cursor, signal);
      if (!session.options.json) session.err.line(describeRequest(approval), 'yellow');
      if (this.mode === 'wait') return this.#say(`Waiting. To approve: reins approve ${run.id} ${approval.id}`);
      const reason = this.mode === 'ask' ? 'There is no terminal to ask at.' : 'This run denies every request.';
      await run.deny(approval.id, { reason });
      // Without --json, the denial's own event says so.
      if (session.options.json) this.#say(`Denied ${approval.id} (${approval.tool}). ${reason}`);
    } catch (error) {
      if (!(error instanceof ReinsError && error.code === 'approval_closed')) throw error;
      this.#say(`Too late. ${error.message}`);
    }
  }

  #say(message: string): void {
    if (this.session.options.json) this.session.err.json({ message });
    else this.session.err.line(message, 'yellow');
  }

  async #ask(approval: Approval, cursor: number, given: AbortSignal): Promise<void> {
    const { session, run } = this;
    const { id, tool } = approval;
    const over = new AbortController();
    const end = () => over.abort();
    given.addEventListener('abort', end);
    const watching = this.#untilClosed(id, cursor, over.signal).then(end, end);
    session.err.line(describeRequest(approval), 'bold');
    try {
      for (;;) {
        const options = { signal: over.signal, deafMs: Math.max(50, this.#deafUntil - Date.now()) };
        const reply = await ask(session.io, `Run ${tool} (${id})? [y]es, [n]o, [a]lways: `, options);
        if (reply === 'interrupted') return await this.interrupt();
        if (reply === 'withdrawn') {
          this.#deafUntil = Date.now() + DEAF_AFTER_WITHDRAWAL_MS;
          return this.#say(`${id} was closed elsewhere.`);
        }
        const line = reply === 'ended' ? 'n' : reply.line;
        const denial = /^no?(?:$|[\s,:]+(.*))/i.exec(line);
        if (denial) return void (await run.deny(id, { reason: denial[1] || undefined }));
        if (/^y(es)?$/i.test(line)) return void (await run.approve(id));
        if (/^a(lways)?$/i.test(line)) return void (await run.approve(id, { remember: true }));
        session.err.line(`y runs it once. n denies it, with a reason if you add one. a allows ${tool} for this run.`);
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
    }
  }
}
