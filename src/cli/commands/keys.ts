import type { Command } from 'commander';
import { listOf, quote } from '../../protocol/text.js';
import type { RekeyProgress } from '../../store/encryption/rekey.js';
import { confirm } from '../confirm.js';
import { EXIT } from '../exit-codes.js';
import { count } from '../format.js';
import type { Session } from '../session.js';

const PROGRESS_EVERY_MS = 1000;

export function addKeyCommands(program: Command, session: Session): void {
  program
    .command('rekey')
    .description('encrypt the whole store under the current key, while runs go on')
    .option('--rotate-data-keys', 'also give each tenant a new data key, which rewrites all content')
    .action((options: { rotateDataKeys?: boolean }) => rekey(session, options));

  program
    .command('erase-tenant')
    .description("abort a tenant's runs, erase its content and destroy its key")
    .argument('<tenant>')
    .option('-y, --yes', 'do not ask')
    .action(async (tenant: string, { yes }: { yes?: boolean }) => {
      const reins = (await session.client()).as({ tenant });
      if (!(await confirm(session, 'delete', `Erase all of tenant ${quote(tenant)} for good?`, yes))) return;
      const owed = await reins.eraseTenant();
      const { uncancelledJobs: jobs, skippedCleanups: cleanups } = owed;
      const sentences = [
        `Erased tenant ${tenant}.`,
        jobs.length > 0 && `These jobs could not be cancelled: ${listOf(jobs)}.`,
        cleanups > 0 && `${count(cleanups, 'cleanup')} did not run.`,
      ];
      session.answer({ tenant, erased: true, ...owed }, sentences.filter(Boolean).join(' '));
    });
}

async function rekey(session: Session, options: { rotateDataKeys?: boolean }): Promise<void> {
  const { rekeyStore } = await import('../../store/encryption/rekey.js');
  const { store } = await session.open();
  const interruption = new AbortController();
  session.defer(session.io.onSignal(['SIGINT', 'SIGTERM'], () => interruption.abort()));

  let shownAt = Date.now();
  const onProgress = (progress: RekeyProgress) => {
    const { table, checked, total, rewritten } = progress;
    if (total === 0 || (checked < total && Date.now() - shownAt < PROGRESS_EVERY_MS)) return;
    shownAt = Date.now();
    if (session.options.json) session.err.json(progress);
    else
      session.err.line(`${table}: ${checked} of ${total} checked; ${count(rewritten, 'row')} rewritten so far`, 'dim');
  };
  try {
    const report = await rekeyStore(store, { ...options, onProgress, signal: interruption.signal });
    const done = `Rewrapped ${count(report.keysRewrapped, 'key')} and rewrote ${count(report.rowsRewritten, 'row')}.`;
    session.answer(report, `${done} The store needs only the current key now.`);
  } catch (error) {
    if (error !== interruption.signal.reason) throw error;
    session.exitCode = EXIT.interrupted;
    if (!session.options.json) session.err.line('Interrupted. Nothing is lost: `reins rekey` does the rest.');
  }
}
