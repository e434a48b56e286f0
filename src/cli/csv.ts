import { safeLine } from './escape.js';

/** A spreadsheet takes a cell that begins like this for a formula, in quotes or not. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

/** One line of CSV. Text stays on its line, and stays text in a terminal and in a spreadsheet. */
export function csvLine(cells: (string | number)[]): string {
  const encode = (cell: string | number) => {
    if (typeof cell === 'number') return cell.toLocaleString('en-US', { useGrouping: false, maximumFractionDigits: 9 });
    // Where the separator is a semicolon, a spreadsheet ignores quotes that do not begin its field.
    const parts = safeLine(cell).split(';');
    const text = parts.map((part) => (FORMULA.test(part.replaceAll('"', '')) ? `'${part}` : part)).join(';');
    return `"${text.replaceAll('"', '""')}"`;
  };
  return cells.map(encode).join(',');
}
