import { randomUUID } from 'node:crypto';
import { sendMessage } from '../../client/send.js';
import { userParts } from '../../client/ui/parts.js';
import { derivedId } from '../../domain/ids.js';
import type { Run } from '../../domain/run.js';
import { ReinsError } from '../../protocol/errors.js';
import { canonical } from '../../protocol/json.js';
import { retryRequestSchema } from '../../protocol/request.js';
import type { SentMessage } from '../../protocol/ui.js';
import { findEntry } from '../../store/entries.js';
import { latestRunOn, openRunsOn } from '../../store/runs.js';
import { findThread } from '../../store/threads.js';
import type { Caller, StartFacts } from '../authorize.js';
import { checkFiles } from '../files.js';
import { permitTerms } from '../recovery-routes.js';
import type { Call } from '../route.js';
import { ignoring } from './decisions.js';
import { type Found, findMessage, isOnAnotherBranch, keyOfMessage, placeOf } from './find-message.js';
import type { ChatRun } from './options.js';
import { type MessageSubmission, notASubmission } from './submission.js';

const NAVIGATION_WAIT_MS = 15_000;
export const STOPPED = 'Stopped from the chat.';

const cannotRewrite = () =>
  new ReinsError('invalid_input', 'A sent message cannot be edited, nor an answer regenerated. Send a new message.');

const hasClosedAsFailed = (run: Run | undefined) => run?.status === 'failed' || run?.status === 'orphaned';

/** Does what a page asks of a chat with its messages. Each method that starts a run returns its id. */
export class Sender {
  readonly #caller: Caller;

  constructor(
    private readonly call: Pick<Call, 'caller' | 'settings'>,
    private readonly thread: string,
    private readonly how: ChatRun,
    private readonly branches: boolean,
  ) {
    this.#caller = call.caller;
  }

  /** A new message begins a run. One that the chat has is repeated, retried, regenerated or edited. */
  async send(submission: MessageSubmission): Promise<string> {
    const { scope } = this.#caller;
    const { id, isRegenerate, isAgain } = submission;
    const { key, runId } = await keyOfMessage(scope, this.thread, id);
    const isKnown = runId !== undefined || (await findEntry(scope.store.db, scope.tenant, id)) !== undefined;
    const found = isKnown || isAgain ? await findMessage(scope, this.thread, id, runId) : undefined;
    if (!found && (isKnown || (isAgain && (await isOnAnotherBranch(scope, this.thread, id))))) {
      throw this.branches
        ? new ReinsError('entry_not_found', 'The chat no longer has this message. Send a new one.')
        : cannotRewrite();
    }
    if (!found) {
      const message = await this.#permitted(this.#read(submission));
      // It would follow the navigation, onto a branch that its user has never seen.
      const isMoving = (await openRunsOn(scope.store.db, scope.tenant, this.thread)).some(
        ({ kind }) => kind === 'navigation',
      );
      return this.#start(message, key, isMoving && this.how.whenBusy !== 'interrupt' ? 'reject' : undefined);
    }
    if (isRegenerate) return this.#regenerate(found);

    const message = this.#read(submission);
    const { run } = found;
    // The first release kept nothing of a page's message but what the model gets.
    const hasUi = isAgain && (!found.entry || found.entry.ui !== undefined);
    const contentOf = ({ content, ui }: SentMessage) =>
      canonical([userParts(content), hasUi && [ui?.metadata, ui?.parts]]);
    const isSame = contentOf(message) === contentOf(found.message);
    const isRepeat = run && isSame && (found.isLast || run.closedAt === null || !isAgain || !this.branches);
    if (!isRepeat) return this.#branch(found, message);
    return found.isLast && hasClosedAsFailed(run) ? this.#retry(run) : run.id;
  }

  /** For `sendMessage()` without a message, after an answer has failed. Another page may have retried it already. */
  async goOn(runs: Run[]): Promise<string> {
    const run = runs.at(-1);
    if (run && hasClosedAsFailed(run)) return this.#retry(run);
    if (!run?.spec.retry) throw notASubmission();
    return run.id;
  }

  #read(submission: MessageSubmission): SentMessage {
    const message = submission.read();
    checkFiles([message], this.call.settings.allowFileUrl);
    return message;
  }

  /** Going on repeats no effect, so an answer that has failed is retried even where it could have a branch. */
  async #regenerate(found: Found): Promise<string> {
    const run = found.isLast ? found.run : undefined;
    if (run?.spec.retry && run.closedAt === null) return run.id;
    // A retry would judge the same answer again. And a page must not undo anybody else's abort.
    const goesOn = this.branches
      ? hasClosedAsFailed(run) && run?.ending?.error?.code !== 'guardrail_tripped'
      : hasClosedAsFailed(run) || (run?.status === 'aborted' && run.ending?.reason === STOPPED);
    if (run && goesOn) {
      const retry = this.#retry(run);
      const retried = await (this.branches ? retry.catch(ignoring('retry_refused')) : retry);
      if (retried) return retried;
    }
    return this.#branch(found, found.message);
  }

  async #retry({ id }: Run): Promise<string> {
    const { budget, deadline } = this.how;
    const terms = this.#caller.scope.parse(retryRequestSchema, { budget, deadline }, 'The retry');
    const run = await this.#caller.run('run.retry', id);
    await permitTerms(this.#caller, id, terms);
    return (await run.retry(terms)).id;
  }

  /** Puts a message in the place of another, which stays on its own branch with all that followed it. */
  async #branch({ entry }: Found, message: SentMessage): Promise<string> {
    const { scope } = this.#caller;
    await this.permitBranching();
    const whenBusy = this.#whenBusyToMove;
    await this.#permitted(message, whenBusy);
    const before = await findThread(scope.store.db, scope.tenant, this.thread);
    // The same request from two pages at once makes one branch. One that follows a failed try is another.
    const latest = await latestRunOn(scope.store.db, scope.tenant, this.thread);
    const key = derivedId('chat', this.thread, latest?.id, before?.tip, message);
    if (!entry) return this.#start(message, key, whenBusy);
    await this.navigate(await placeOf(scope, entry), `${key} there`);
    try {
      // The chat has moved, so another message that has come in this instant must not cost the edit.
      return await this.#start(message, key, 'queue');
    } catch (error) {
      const mayHaveStarted = error instanceof ReinsError && error.code === 'admission_unconfirmed';
      // The refusal is what the page has to hear. If this fails too, it can still switch back.
      if (!mayHaveStarted) await this.navigate(before?.tip ?? null, `${key} back`).catch(() => {});
      throw error;
    }
  }

  /** A branch cannot wait its turn, or steer: the chat would have moved on from where it was to begin. */
  get #whenBusyToMove() {
    return this.how.whenBusy === 'interrupt' ? 'interrupt' : 'reject';
  }

  async permitBranching(): Promise<void> {
    if (!this.branches) throw cannotRewrite();
    await this.#caller.permit({ type: 'thread.navigate', thread: this.thread });
  }

  /** Returns once the tip has moved. It does not depend on the page staying. */
  async navigate(entry: string | null, idempotencyKey: string = randomUUID()): Promise<void> {
    const { agent, context, labels, budget } = this.how;
    const options = {
      agent,
      context,
      labels,
      budget,
      whenBusy: this.#whenBusyToMove,
      tellEffects: true,
      idempotencyKey,
    } as const;
    const navigation = await this.#caller.reins.thread(this.thread).navigate(entry, options);
    const result = await navigation.result({ signal: AbortSignal.timeout(NAVIGATION_WAIT_MS) }).catch(async () => {
      // It must not move the chat long after its user was told that it had not.
      await navigation.abort('No worker took it in time.').catch(ignoring('run_closed'));
      const { ending } = await this.#caller.scope.getRun(navigation.id);
      return { status: ending?.status, reason: ending?.reason, error: ending?.error };
    });
    if (result.status === 'completed' && result.reason === undefined) return;
    if (result.status === 'completed')
      throw new ReinsError('forbidden', 'The agent does not let this chat change its branch.');
    const cause = result.error ? new ReinsError(result.error.code, result.error.message) : result.reason;
    throw new ReinsError('admission_unconfirmed', 'The chat could not change its branch. Try again.', { cause });
  }

  async #permitted({ ui, ...message }: SentMessage, whenBusy = this.how.whenBusy ?? 'reject'): Promise<SentMessage> {
    const input = [message] as StartFacts['input'];
    await this.#caller.permitStart({ ...this.how, whenBusy, thread: this.thread, input });
    return { ...message, ui };
  }

  async #start(
    { ui, ...message }: SentMessage,
    idempotencyKey: string,
    whenBusy = this.how.whenBusy ?? 'reject',
  ): Promise<string> {
    const options = { ...this.how, whenBusy, idempotencyKey };
    return sendMessage(this.#caller.scope, this.thread, [message], options, ui).catch((error: unknown) => {
      throw error instanceof ReinsError && error.code === 'idempotency_conflict' ? cannotRewrite() : error;
    });
  }
}
