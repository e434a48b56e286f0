import { EXIT } from './exit-codes.js';
import { invalid } from './input.js';
import { ask } from './question.js';
import type { Session } from './session.js';

const DONE = { delete: 'deleted', abort: 'aborted', retry: 'retried' };

/** Asks before something is done that cannot be undone, unless `--yes` was given. For a no, it says so and sets the exit code. */
export async function confirm(
  session: Session,
  verb: keyof typeof DONE,
  question: string,
  yes: boolean | undefined,
): Promise<boolean> {
  if (yes) return true;
  if (!session.isInteractive) throw invalid(`There is no terminal to ask at. Add --yes to ${verb}.`);
  const reply = await ask(session.io, `${question} [y/N] `);
  if (typeof reply !== 'string' && /^y(es)?$/i.test(reply.line)) return true;
  session.exitCode = reply === 'interrupted' ? EXIT.interrupted : EXIT.failed;
  session.err.line(`Nothing was ${DONE[verb]}.`);
  return false;
}
