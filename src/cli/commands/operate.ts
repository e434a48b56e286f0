import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { messageOf, ReinsError } from '../../protocol/errors.js';
import { SWEEP_WORKFLOW, type SweepReport } from '../../protocol/wire.js';
import type { Store } from '../../store/store.js';
import { duration } from '../arguments.js';
import { safeLine } from '../escape.js';
import { EXIT } from '../exit-codes.js';
import { describePause } from '../format.js';
import type { Session } from '../session.js';

/** A step's outcome, and what it found or what is wrong. */
interface Finding {
  name: string;
  status: 'ok' | 'failed' | 'skipped' | 'paused';
  detail: string;
}

const STYLES = { ok: 'green', failed: 'red', skipped: 'dim', paused: 'yellow' } as const;

export function addOperateCommands(program: Command, session: Session): void {
  program
    .command('setup')
    .description('migrate the store, add the search attributes and set the sweeper up')
    .option('--sweep-interval <duration>', 'default: as it has been set up, or 1m', duration)
    .action(({ sweepInterval }: { sweepInterval?: number }) => setUp(session, sweepInterval));

  program
    .command('doctor')
    .description('check Temporal, the store and the workers, and change nothing')
    .action(() => diagnose(session));

  program
    .command('sweep')
    .description('have a worker recover dead runs now')
    .option('--timeout <duration>', 'how long the pass may take (default: 5m)', duration)
    .option('--agents <file>', 'take the data converter from its `options`')
    .action((options: { timeout?: number; agents?: string }) => sweep(session, options));
}

async function attempt(name: string, step: () => Promise<string>): Promise<Finding> {
  try {
    return { name, status: 'ok', detail: await step() };
  } catch (error) {
    const { detailOf } = await import('../checks.js');
    return { name, status: 'failed', detail: detailOf(error) };
  }
}

function printFindings(session: Session, checks: Finding[]): void {
  // A pause is somebody's decision, and no fault.
  const ok = checks.every(({ status }) => status === 'ok' || status === 'paused');
  if (!ok) session.exitCode = EXIT.failed;
  session.answer({ ok, checks }, () => {
    for (const { name, status, detail } of checks) {
      session.out.write(status.padEnd(9), STYLES[status]);
      session.out.write(`${name.padEnd(19)}${safeLine(detail)}\n`);
    }
  });
}

async function setUp(session: Session, sweepInterval: number | undefined): Promise<void> {
  const { checkSchedule, reach } = await import('../checks.js');
  const { addSearchAttributes, installSweeper } = await import('../../temporal/provision.js');
  // First, so that a mistyped namespace is not written into a new store.
  const server = await reach(await session.temporal());
  printFindings(session, [
    await attempt('store', async () => `${(await session.open('always')).store.database.location} is up to date`),
    await attempt('search attributes', async () => {
      const added = await addSearchAttributes(server.client);
      return added.length > 0 ? `added ${added.join(', ')}; workers use them once restarted` : 'all present';
    }),
    await attempt('schedule', async () => {
      const { store } = await session.open('always');
      await installSweeper(store, server.client, server.taskQueue, sweepInterval);
      return checkSchedule(server, async () => store);
    }),
  ]);
}

async function diagnose(session: Session): Promise<void> {
  const checks = await import('../checks.js');
  const temporal = await session.temporal();
  const after = (needed: Finding, name: string, check: typeof checks.checkServer): Promise<Finding> | Finding =>
    needed.status === 'ok'
      ? attempt(name, () => check(temporal))
      : { name, status: 'skipped', detail: needed.status === 'failed' ? `needs the ${needed.name}` : needed.detail };
  const server = await attempt('server', () => checks.checkServer(temporal));
  const namespace = await after(server, 'namespace', checks.checkNamespace);
  const opening = session.open();
  const storeId = await opening.then(
    ({ store }) => store.id,
    () => undefined,
  );
  const rest = await Promise.all([
    attempt('store', async () => (await opening).store.database.location),
    after(namespace, 'search attributes', checks.checkSearchAttributes),
    after(namespace, 'schedule', (it) => checks.checkSchedule(it, async () => (await opening).store)),
    after(namespace, 'workers', (it) => checks.checkWorkers(it, storeId)),
  ]);
  printFindings(session, [server, namespace, ...rest, ...(storeId ? await pausesIn((await opening).store) : [])]);
}

async function pausesIn({ db }: Store): Promise<Finding[]> {
  const { listPauses } = await import('../../store/pauses.js');
  const name = 'emergency stop';
  try {
    return (await listPauses(db)).map((it) => ({
      name,
      status: 'paused',
      detail: `tenant ${it.tenant}: ${describePause(it)}`,
    }));
  } catch (error) {
    return [{ name, status: 'failed', detail: messageOf(error) }];
  }
}

async function sweep(session: Session, { timeout = 300_000, agents }: { timeout?: number; agents?: string }) {
  const { checkWorkers, detailOf, reach } = await import('../checks.js');
  const file = agents === undefined ? undefined : await (await import('../agents-file.js')).loadAgentsFile(agents);
  const server = await reach(await session.temporal(file?.options.dataConverter));
  await checkWorkers(server);
  const { client, taskQueue } = server;
  const options = { taskQueue, workflowId: `reins-sweep-by-hand-${randomUUID()}`, workflowExecutionTimeout: timeout };
  const report = await client.workflow.execute<() => Promise<SweepReport>>(SWEEP_WORKFLOW, options).catch((error) => {
    throw new ReinsError('setup_failed', `The sweep did not finish: ${detailOf(error.cause ?? error)}`);
  });
  if (report.unknown > 0) session.exitCode = EXIT.failed;
  session.answer(report, () =>
    session.out.table([
      ['Open runs checked', String(report.checked)],
      ['Recovered', report.recovered.join(', ') || 'none'],
      ['Could not be checked', report.unknown > 0 ? String(report.unknown) : undefined],
      ['Messages resent', String(report.resent)],
      ['Jobs cancelled', String(report.jobsCancelled)],
      ['Pruned', String(report.pruned)],
    ]),
  );
}
