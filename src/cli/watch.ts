import type { RunHandle } from '../client/run-handle.js';
import { ReinsError } from '../protocol/errors.js';
import { type ApprovalMode, Asker } from './asker.js';
import { safeJson } from './escape.js';
import { EventPrinter } from './event-printer.js';
import { EXIT, exitOfOutcome } from './exit-codes.js';
import type { Session } from './session.js';

const EXPLAIN_WAIT_AFTER_MS = 3000;
const LEFT = new Error('The user has left.');

export interface WatchOptions {
  detach?: boolean;
  approvals?: ApprovalMode;
}

/** Starts a run and stays with it to its end. One Ctrl-C aborts it, and a second leaves without waiting for that. */
export async function startAndWatch(
  session: Session,
  start: () => Promise<RunHandle>,
  { detach, approvals = 'ask' }: WatchOptions,
): Promise<void> {
  const { out, err } = session;
  const { json } = session.options;
  const note = (text: string) => json || err.line(text, 'dim');
  const leaving = new AbortController();
  const { signal } = leaving;
  out.closed.addEventListener('abort', () => leaving.abort(out.closed.reason));
  const starting = start();
  if (detach) {
    const { id, thread, status } = await (await starting).status();
    return session.answer({ id, thread, status }, id);
  }

  let isInterrupted = false;
  const interrupt = async () => {
    if (isInterrupted) return leaving.abort(LEFT);
    isInterrupted = true;
    out.endLine();
    note('Aborting the run. Press Ctrl-C again to leave without waiting.');
    try {
      await (await starting).abort('Interrupted at the terminal.');
    } catch (error) {
      if (!(error instanceof ReinsError && error.code === 'run_closed')) leaving.abort(error);
    }
  };
  let aborting: Promise<unknown> = Promise.resolve();
  session.defer(
    session.io.onSignal(['SIGINT'], () => {
      aborting = Promise.all([aborting, interrupt()]);
    }),
  );
  const run = await starting;
  const { thread } = await run.status();
  note(thread === run.id ? `Run ${run.id}` : `Run ${run.id} on thread ${thread}`);

  const printer = new EventPrinter({ runId: run.id, text: out, notes: err, isLive: out.isTerminal });
  const asker = new Asker(session, run, approvals, interrupt);
  const timer = setTimeout(
    () =>
      whyQueued(run).then(
        (why) => why && note(why),
        () => {},
      ),
    EXPLAIN_WAIT_AFTER_MS,
  );
  try {
    let hasText = false;
    let end: (() => void) | undefined;
    for await (const event of run.events({ children: true, signal })) {
      const isOwn = event.runId === run.id;
      hasText ||= isOwn && event.type === 'text_delta';
      if (isOwn && event.type === 'run_end') end = () => printer.print(event);
      else if (!json) printer.print(event);
      await asker.handle(event, signal);
    }
    const result = await run.result({ signal });
    session.answer(result, () => {
      printer.flush();
      // A summary is not streamed, and the deltas of an old run may have been pruned.
      if (!hasText && result.text) out.line(result.text);
      else if (!hasText && result.output !== undefined) out.line(safeJson(result.output, 2));
      end?.();
    });
    session.exitCode = isInterrupted && result.status === 'aborted' ? EXIT.interrupted : exitOfOutcome(result.status);
  } catch (error) {
    if (signal.reason !== LEFT) throw error;
    session.exitCode = EXIT.interrupted;
  } finally {
    clearTimeout(timer);
    await aborting;
  }
}

async function whyQueued(run: RunHandle): Promise<string | undefined> {
  const { status, waitingFor = [] } = await run.status();
  if (status !== 'queued') return undefined;
  if (waitingFor.length > 0) return `Queued: waiting for ${waitingFor.join(', ')}.`;
  return 'Queued: no worker has taken the run yet. `reins doctor` tells whether one is up.';
}
