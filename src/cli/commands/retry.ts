import { type Command, Option } from 'commander';
import type { NewTerms } from '../../client/options.js';
import type { Reins } from '../../client/reins.js';
import { errorCodes, ReinsError } from '../../protocol/errors.js';
import { defaultLimits } from '../../protocol/limits.js';
import { parse } from '../../protocol/parse.js';
import { retryRequestSchema } from '../../protocol/request.js';
import type { RunInfo } from '../../protocol/run.js';
import { duration, labels, notEmpty, wholeNumber } from '../arguments.js';
import { confirm } from '../confirm.js';
import { EXIT } from '../exit-codes.js';
import { ago, count } from '../format.js';
import { invalid } from '../input.js';
import type { Session } from '../session.js';

export interface TermOptions {
  budget?: string;
  maxTurns?: number;
}

interface Filter {
  status?: 'failed' | 'aborted' | 'orphaned';
  error?: string;
  since?: number;
  agent?: string;
  label?: Record<string, string>;
}

type Options = Filter & TermOptions & { deadline?: string; dryRun?: boolean; yes?: boolean };

/** What is to be done about one run, and afterwards what was. */
interface Item {
  run: RunInfo;
  retry?: string;
  refusal?: { code: string; message: string };
}

export const withTerms = (command: Command) =>
  command
    .option('--budget <json>', 'in place of the run\'s own, such as {"usd": 20}: JSON, @file or @-')
    .option('--max-turns <n>', "in place of the agent's", wholeNumber(1, 1e9));

export async function readTerms(session: Session, { budget, maxTurns }: TermOptions): Promise<NewTerms> {
  return { budget: (await session.inputs.json(budget, '--budget')) as NewTerms['budget'], maxTurns };
}

export function addRetryCommand(program: Command, session: Session): void {
  withTerms(program.command('retry'))
    .description('go on from where a run stopped, or from where all that match did')
    .argument('[run]', 'or else give a filter')
    .addOption(new Option('--status <status>', 'default: failed').choices(['failed', 'aborted', 'orphaned']))
    .option('--error <code>', 'only runs that failed with this, such as provider_quota', errorCode)
    .option('--since <duration>', 'only runs that ended within this time, such as 1h', duration)
    .option('--agent <name>', 'only runs whose active agent this is', notEmpty)
    .option('--label <name=value>', 'only runs with this label (repeatable)', labels)
    .option('--deadline <when>', 'a duration such as 10m, or an ISO time')
    .option('--dry-run', 'show what would be done, and do nothing')
    .option('-y, --yes', 'with a filter, do not ask')
    .action((id: string | undefined, options: Options) => retry(session, id, options));
}

function errorCode(value: string): string {
  if ((errorCodes as readonly string[]).includes(value)) return value;
  throw invalid(`There is no error code ${JSON.stringify(value)}.`);
}

async function retry(session: Session, id: string | undefined, options: Options): Promise<void> {
  const { status, error, since, agent, label, deadline, dryRun, yes } = options;
  const hasFilter = [status, error, since, agent, label].some((it) => it !== undefined);
  if (hasFilter === (id !== undefined))
    throw invalid('Give either a run or a filter, such as --error provider_quota --since 1h.');
  const terms = parse(
    retryRequestSchema,
    { ...(await readTerms(session, options)), deadline },
    'The retry',
    defaultLimits,
  );
  const { rehearseRetry } = await import('../../client/retry.js');
  const { reins, scope } = await session.clientAndScope();
  if (id !== undefined && !dryRun) {
    const { id: again, thread, status } = await (await reins.run(id).retry(terms)).status();
    return session.answer({ id: again, retryOf: id, thread, status }, again);
  }

  const items: Item[] = [];
  for (const run of id === undefined ? await matching(reins, options) : [await reins.run(id).status()]) {
    items.push({ run, ...(await orRefusal(() => rehearseRetry(scope, run.id))) });
  }
  const due = items.filter((it) => !it.retry && !it.refusal);
  if (dryRun || due.length === 0) return print(session, items);
  if (!yes) session.err.table(rowsOf(items), HEADER);
  if (!(await confirm(session, 'retry', `Retry ${count(due.length, 'run')}?`, yes))) return;
  // Oldest first, so that they queue for limits and locks in the order that they had.
  for (const item of due.toReversed()) {
    Object.assign(item, await orRefusal(async () => (await reins.run(item.run.id).retry(terms)).id));
  }
  if (due.some(({ refusal }) => refusal)) session.exitCode = EXIT.conflict;
  print(session, items);
}

async function matching(reins: Reins, { status = 'failed', error, since, agent, label }: Filter): Promise<RunInfo[]> {
  const from = Date.now() - (since ?? Infinity);
  const isWanted = (run: RunInfo) =>
    run.kind === 'agent' && (!error || run.error?.code === error) && Date.parse(run.closedAt ?? '') >= from;
  const runs: RunInfo[] = [];
  // Lists go by when a run began, and one that has just failed may have begun long ago.
  for (let after: string | undefined, isFirst = true; isFirst || after; isFirst = false) {
    const page = await reins.runs.list({ status, agent, labels: label, after, limit: 1000 });
    runs.push(...page.items.filter(isWanted));
    after = page.next;
  }
  return runs;
}

async function orRefusal(retry: () => Promise<string | undefined>): Promise<Omit<Item, 'run'>> {
  try {
    return { retry: await retry() };
  } catch (error) {
    const isRefusal =
      error instanceof ReinsError && ['retry_refused', 'thread_busy', 'resource_closed'].includes(error.code);
    if (!isRefusal) throw error;
    return { refusal: { code: error.code, message: error.message } };
  }
}

const HEADER = ['RUN', 'AGENT', 'ENDED', 'AS', 'TURNS', 'RETRY'];

const rowsOf = (items: Item[]) =>
  items.map(({ run, retry, refusal }) => [
    ...[run.id, run.agent, run.closedAt ? ago(run.closedAt) : '-', run.error?.code ?? run.status, String(run.turn)],
    retry ?? (refusal ? `no: ${refusal.message.replace(/^Run .*? cannot be retried: /, '')}` : 'would start'),
  ]);

function print(session: Session, items: Item[]): void {
  session.answer({ items: items.map(({ run, ...rest }) => ({ id: run.id, ...rest })) }, () =>
    items.length === 0 ? session.err.line('No run matches.') : session.out.table(rowsOf(items), HEADER),
  );
}
