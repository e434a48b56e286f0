import { setTimeout as sleep } from 'node:timers/promises';
import { type Command, Option } from 'commander';
import type { ResumeOptions } from '../../client/options.js';
import { ReinsError } from '../../protocol/errors.js';
import { defaultLimits } from '../../protocol/limits.js';
import { parse } from '../../protocol/parse.js';
import { type PauseReceipt, type PauseScope, pausableCodes, pauseScopeSchema } from '../../protocol/pause.js';
import { notEmpty } from '../arguments.js';
import { confirm } from '../confirm.js';
import { EXIT } from '../exit-codes.js';
import { ago, count, describePause, describeScope } from '../format.js';
import { invalid } from '../input.js';
import type { Session } from '../session.js';
import { readTerms, type TermOptions, withTerms } from './retry.js';

const LOOK_AGAIN_MS = 500;

interface StopOptions extends PauseScope {
  all?: boolean;
  reason?: string;
  wait?: boolean;
}

const withScope = (command: Command) =>
  command
    .argument('[run]', 'or else give --agent, --tool or --all')
    .option('--agent <name>', "this agent's runs, with their sub-agents", notEmpty)
    .option('--tool <name>', 'the calls of this tool', notEmpty)
    .option('--all', 'everything of the tenant')
    .option('--reason <text>', 'for the record');

/** A shell variable that is not set must not turn a command for one run into one for all. */
function scopeOf(run: string | undefined, { agent, tool, all }: StopOptions): PauseScope {
  if ([run, agent ?? tool, all].filter((it) => it !== undefined).length !== 1) {
    throw invalid('Give one of: a run; --agent, --tool or both; --all.');
  }
  return parse(pauseScopeSchema, { agent, tool }, 'The filter', defaultLimits);
}

export function addStopCommands(program: Command, session: Session): void {
  withScope(program.command('abort'))
    .description('stop a run, or all that match')
    .option('--wait', 'stay until it has cleaned up')
    .option('-y, --yes', 'with a filter, do not ask')
    .action(async (id: string | undefined, options: StopOptions & { yes?: boolean }) => {
      const scope = scopeOf(id, options);
      if (id === undefined) return abortAll(session, scope, options);
      const run = (await session.client()).run(id);
      await run.abort(options.reason);
      const { status } = await (options.wait ? run.result() : run.status());
      session.answer({ id, status }, `Run ${id} is ${status}.`);
    });

  withScope(program.command('pause'))
    .description('let what is in flight finish, and start nothing')
    .option('--wait', 'with a filter, stay until all that was in flight has ended')
    .action(async (id: string | undefined, options: StopOptions) => {
      const { reason, wait } = options;
      const scope = scopeOf(id, options);
      if (id !== undefined && wait) throw invalid('--wait goes with --agent, --tool or --all.');
      const reins = await session.client();
      if (id !== undefined) {
        await reins.run(id).pause({ reason });
        return printStatus(session, await reins.run(id).status());
      }
      let receipt = await reins.pause({ ...scope, reason });
      if (wait && !session.options.json)
        session.err.line(`Paused as ${receipt.id}. Waiting for what is in flight.`, 'dim');
      while (wait && receipt.inFlight.some(({ outcome }) => !outcome)) {
        await sleep(LOOK_AGAIN_MS);
        receipt = await reins.pauses.get(receipt.id);
      }
      printReceipt(session, receipt);
    });

  withTerms(withScope(program.command('resume')))
    .description('lift a pause')
    .addOption(
      new Option('--error <code>', 'instead, resume every run that `pauseOn` has paused for this')
        .choices(pausableCodes)
        .conflicts(['agent', 'tool', 'all']),
    )
    .action(async (id: string | undefined, options: StopOptions & TermOptions & { error?: string }) => {
      const { reason, error } = options;
      const terms = await readTerms(session, options);
      if (error !== undefined && id !== undefined) throw invalid('Give either a run or --error.');
      if (error !== undefined) return resumeAll(session, error, { reason, ...terms });
      const scope = scopeOf(id, options);
      const reins = await session.client();
      if (id !== undefined) {
        await reins.run(id).resume({ reason, ...terms });
        return printStatus(session, await reins.run(id).status());
      }
      if (terms.budget || terms.maxTurns) throw invalid('--budget and --max-turns are for one run.');
      const { lifted, inForce } = await reins.resume({ ...scope, reason });
      if (!lifted) session.exitCode = EXIT.notFound;
      session.answer({ lifted, inForce }, () => {
        session.out.line(lifted ? `Lifted: ${describePause(lifted)}` : `No pause is for just ${describeScope(scope)}.`);
        for (const pause of inForce) session.out.line(`Still in force: ${describePause(pause)}`, 'yellow');
      });
    });

  program
    .command('pauses')
    .description("list the emergency stops in force, or show one's receipt")
    .argument('[pause]')
    .action(async (id: string | undefined) => {
      const { pauses } = await session.client();
      if (id !== undefined) return printReceipt(session, await pauses.get(id));
      const items = await pauses.list();
      session.answer({ items }, () => {
        if (items.length === 0) session.err.line('Nothing is paused.');
        for (const pause of items) session.out.line(describePause(pause));
      });
    });
}

function printStatus(
  session: Session,
  { id, status, waitingFor }: { id: string; status: string; waitingFor?: string[] },
) {
  const stops = waitingFor?.filter((name) => name.startsWith('pause:') && name !== `pause:run:${id}`) ?? [];
  session.answer(
    { id, status },
    `Run ${id} is ${status}${stops.length > 0 ? `, and held by ${stops.join(', ')}` : ''}.`,
  );
}

function printReceipt(session: Session, receipt: PauseReceipt): void {
  const { out } = session;
  const { id, inFlight, resumedAt, resumedBy } = receipt;
  session.answer(receipt, () => {
    out.line(describePause(receipt));
    if (resumedAt) out.table([['Lifted', `${ago(resumedAt)}${resumedBy ? ` by ${resumedBy}` : ''}`]]);
    if (inFlight.length === 0) return out.line('Nothing was in flight.');
    out.table(
      inFlight.map((it) => [
        it.runId,
        it.agent,
        it.tool ?? '(model request)',
        it.toolCallId ?? '-',
        it.outcome ?? 'in flight',
      ]),
      ['RUN', 'AGENT', 'WORK', 'CALL', 'OUTCOME'],
    );
    if (inFlight.some(({ outcome }) => !outcome)) out.line(`To see how these end: reins pauses ${id}`, 'dim');
  });
}

const unlessClosed = (error: unknown) => {
  if (!(error instanceof ReinsError && error.code === 'run_closed')) throw error;
};

async function resumeAll(session: Session, code: string, options: ResumeOptions): Promise<void> {
  const { findRunsPausedFor } = await import('../../store/pauses.js');
  const { reins, scope } = await session.clientAndScope();
  const ids = await findRunsPausedFor(scope.store, scope.tenant, code);
  for (const id of ids) await reins.run(id).resume(options).catch(unlessClosed);
  session.answer({ items: ids.map((id) => ({ id })) }, `Resumed ${count(ids.length, 'run')}.`);
}

async function abortAll(session: Session, filter: PauseScope, { reason, wait, yes }: StopOptions & { yes?: boolean }) {
  const { findRunsInScope } = await import('../../store/pauses.js');
  const { reins, scope } = await session.clientAndScope();
  const found = await findRunsInScope(scope.store, scope.tenant, filter);
  if (found.length === 0) return session.answer({ items: [] }, 'No open run matches.');
  if (!yes || !session.options.json) {
    session.err.table(
      found.map((run) => [run.id, run.status, run.agent]),
      ['RUN', 'STATUS', 'AGENT'],
    );
  }
  if (!(await confirm(session, 'abort', `Abort ${count(found.length, 'run')}?`, yes))) return;
  // Newest first, or aborting one would let the next on its thread begin.
  for (const { id } of found) {
    await reins.run(id).abort(reason).catch(unlessClosed);
  }
  const items = [];
  for (const { id } of found)
    items.push({ id, status: (await (wait ? reins.run(id).result() : reins.run(id).status())).status });
  const table = items.map(({ id, status }) => [id, status]);
  session.answer({ items }, () => session.out.table(table));
}
