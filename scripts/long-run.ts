// Usage: tsx scripts/long-run.ts [turns]
import { longRun } from '../test/support/long-run.js';

const turns = Number(process.argv[2] ?? 1000);
if (!Number.isInteger(turns) || turns < 400) {
  console.error('Give a whole number of turns, at least 400: a shorter run hardly rolls over.');
  process.exit(2);
}

const { figures, misses } = await longRun({ turns, rolloverEvents: 2000 });
console.table(figures);
for (const miss of misses) console.error(`Missed: ${miss}`);
process.exitCode = misses.length > 0 ? 1 : 0;
