import { writeFileSync } from 'node:fs';
import { Command, Option } from 'commander';
import { count } from './arguments.js';
import { plotOf, tableOf } from './report.js';
import { prepare, startRig } from './rig.js';
import { actions } from './scenarios/actions.js';
import { consoleList, consoleRun } from './scenarios/console.js';
import { longRun, parkedRuns } from './scenarios/endurance.js';
import { heartbeatLag } from './scenarios/heartbeats.js';
import { abortLatency, tokenLatency } from './scenarios/latency.js';
import { backlog, encryption, limits } from './scenarios/limits.js';
import { networkThroughput, networkTurns } from './scenarios/network-turns.js';
import { storedRuns } from './scenarios/stored-runs.js';
import { streams } from './scenarios/streams.js';
import { takeover } from './scenarios/takeover.js';
import { largeTurns, smallTurns, throughput } from './scenarios/turns.js';
import { workerStart } from './scenarios/worker-start.js';
import { workers } from './scenarios/workers.js';

const scenarios = {
  'network-turns': networkTurns,
  'network-throughput': networkThroughput,
  streams,
  actions,
  workers,
  'small-turns': smallTurns,
  'large-turns': largeTurns,
  throughput,
  abort: abortLatency,
  tokens: tokenLatency,
  takeover,
  heartbeats: heartbeatLag,
  'worker-start': workerStart,
  'long-run': longRun,
  parked: parkedRuns,
  'stored-runs': storedRuns,
  'console-list': consoleList,
  'console-run': consoleRun,
  limits,
  backlog,
  encryption,
};

const options = new Command('npm run bench --')
  .addOption(new Option('--only <scenarios...>').choices(Object.keys(scenarios)).default(Object.keys(scenarios), 'all'))
  .option(
    '--rounds <n>',
    'samples for each figure; seconds for streams and actions, turns for long-run, runs for parked, limits and backlog',
    count,
  )
  .option('--json', 'print JSON instead of tables')
  .option('--plot <file>', 'write the history sizes of large-turns as SVG')
  .parse()
  .opts();

const { node, machine } = await prepare();
if (!options.json) console.log(`${machine}\n`);
const results = {};
for (const name of options.only) {
  const rig = await startRig(node);
  try {
    results[name] = await scenarios[name](rig, options);
  } finally {
    await rig.close();
  }
  if (!options.json) console.log(tableOf(results[name]));
  if (options.plot && results[name].history) writeFileSync(options.plot, plotOf(results[name].history));
}
if (options.json) console.log(JSON.stringify({ machine, results }, null, 2));
