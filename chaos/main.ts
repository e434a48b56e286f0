import { randomInt } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Command } from 'commander';
import { count } from '../bench/arguments.js';
import { runCampaign } from './campaign.js';

const { seed, runs } = new Command('npm run chaos --')
  .option('--seed <n>', 'repeats the plans and faults of an earlier campaign', count, randomInt(1, 1e9))
  .option('--runs <n>', 'how many runs to play', count, 1000)
  .parse()
  .opts();

console.error(`Seed ${seed}`);
const folder = mkdtempSync(join(tmpdir(), 'reins-chaos-'));
const onProgress = (done) => done % 50 === 0 && console.error(`${done} runs have ended`);
const report = await runCampaign({ seed, runs, folder, onProgress });
console.log(JSON.stringify(report, null, 2));

if (report.violations.length === 0) rmSync(folder, { recursive: true });
else
  console.error(
    `FAILED with seed ${seed}. The logs are in ${folder}. Repeat: npm run chaos -- --seed ${seed} --runs ${runs}`,
  );
process.exitCode = report.violations.length === 0 ? 0 : 1;
