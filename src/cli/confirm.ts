import { EXIT } from './exit-codes.js';
import { invalid } from './input.js';
import { ask } from './question.js';
import type { Session } from './session.js';

/** Asks before something is erased, unless `--yes` was given. For a no, it says so and sets the exit code. */
export async function confirmDeletion(session: Session, question: string, yes: boolean | undefined): Promise<boolean> {
  if (yes) return true;
  if (!session.isInteractive) throw invalid('There is no terminal to ask at. Add --yes to delete.');
  const reply = await ask(session.io, `${question} [y/N] `);
  if (typeof reply !== 'string' && /^y(es)?$/i.test(reply.line)) return true;
  session.exitCode = reply === 'interrupted' ? EXIT.interrupted : EXIT.failed;
  session.err.line('Nothing was deleted.');
  return false;
}
