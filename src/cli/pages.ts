import type { Command } from 'commander';
import type { Page } from '../protocol/run.js';
import { pageSize } from './arguments.js';
import type { Session } from './session.js';

export const withPaging = (command: Command) =>
  command
    .option('-n, --limit <count>', 'how many to list (default: 50)', pageSize)
    .option('--after <cursor>', 'continue an earlier page');

export function printPage<Item>(
  session: Session,
  page: Page<Item>,
  whenEmpty: string,
  columns: Record<string, (item: Item) => string>,
): void {
  session.answer(page, () => {
    if (page.items.length === 0) return session.err.line(whenEmpty);
    const rows = page.items.map((item) => Object.values(columns).map((cell) => cell(item)));
    session.out.table(rows, Object.keys(columns));
    if (page.next) session.err.line(`There are more: add --after ${page.next}`, 'dim');
  });
}
