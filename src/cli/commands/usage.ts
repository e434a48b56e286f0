import type { Command } from 'commander';
import { defaultLimits } from '../../protocol/limits.js';
import { parse } from '../../protocol/parse.js';
import type { Usage } from '../../protocol/usage.js';
import { describeCost, noUsage } from '../../protocol/usage.js';
import type { UsageRow } from '../../protocol/usage-query.js';
import { splitGroups, usageQuerySchema } from '../../protocol/usage-query.js';
import { csvLine } from '../csv.js';
import { count } from '../format.js';
import { invalid } from '../input.js';
import type { Session } from '../session.js';

interface UsageOptions {
  from?: string;
  to?: string;
  groupBy?: string;
  allTenants?: boolean;
  csv?: boolean;
}

type Row = UsageRow & { tenant?: string };

const COUNTERS = [...Object.keys(noUsage), 'unpricedRequests'] as (keyof Usage)[];

export function addUsageCommands(program: Command, session: Session): void {
  program
    .command('usage')
    .description('add up requests, tokens and cost')
    .option('--from <day>', 'the first day, in UTC, such as 2026-03-01')
    .option('--to <day>', 'the last day')
    .option('--group-by <groups>', 'any of day, agent, model and label:<name>, with commas')
    .option('--all-tenants', 'give rows for every tenant')
    .option('--csv', 'print CSV')
    .action((options: UsageOptions) => printUsage(session, options));

  program
    .command('budget')
    .description("show what has been spent under a budget's key")
    .argument('<key>')
    .action(async (key: string) => {
      const total = await (await session.client()).budgets.get(key);
      session.answer(total, `${count(total.tokens, 'token')}, $${total.usd.toFixed(4)}`);
    });
}

async function printUsage(session: Session, { from, to, groupBy, allTenants, csv }: UsageOptions): Promise<void> {
  if (csv && session.options.json) throw invalid('Give either --csv or --json.');
  if (allTenants && session.options.tenant) throw invalid('Give either --all-tenants or --tenant.');
  const { readUsage } = await import('../../store/usage.js');
  const given = { from, to, groupBy: groupBy === undefined ? [] : splitGroups(groupBy) };
  const query = parse(usageQuerySchema, given, 'The query', defaultLimits);
  const { store } = await session.open();
  const rows = await readUsage(store.db, allTenants ? undefined : session.tenant, query);

  const groups = [...(allTenants ? ['tenant'] : []), ...given.groupBy];
  const namesOf = (row: Row) => groups.map((group) => String(row[group.split(':')[0] as keyof Row] ?? ''));
  session.answer(rows, () => {
    if (csv) {
      const lines = rows.map((row) => [...namesOf(row), ...COUNTERS.map((counter) => row[counter] ?? 0)]);
      for (const cells of [[...groups, ...COUNTERS], ...lines]) session.out.line(csvLine(cells));
      return;
    }
    if (rows.length === 0) return session.err.line('No usage.');
    const figuresOf = (row: Row) =>
      [row.requests, row.inputTokens, row.outputTokens].map((it) => it.toLocaleString('en-US'));
    session.out.table(
      rows.map((row) => [...namesOf(row).map((name) => name || '-'), ...figuresOf(row), describeCost(row) ?? '$0']),
      [
        ...groups.map((group) => group.replace(/^\w+/, (word) => word.toUpperCase())),
        'REQUESTS',
        'INPUT',
        'OUTPUT',
        'COST',
      ],
    );
  });
}
