// Records the histories and the stores that are missing under test/. What is there stays: a released recording is
// what proves that later versions still read it.
import { randomUUID } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { historyToJSON } from '@temporalio/common/proto-utils';
import { DefaultLogger, Runtime } from '@temporalio/worker';
import { searchAttributes } from '../src/protocol/wire.js';
import { migrations } from '../src/store/migrations.js';
import { createTestEnvironment, startDevServer } from '../src/testing/index.js';
import { startModelServer } from '../test/support/model-server.js';
import { startPostgres } from '../test/support/postgres.js';
import { agentsOf, fillStore, respond, scenarios } from './fixtures/scenarios.js';
import { dumpStore, readStore } from './fixtures/store-dump.js';

Runtime.install({ logger: new DefaultLogger('ERROR') });
const server = await startDevServer({ searchAttributes: Object.values(searchAttributes) });
const model = await startModelServer(respond);

async function inEnvironment(taskQueue, options, use) {
  const env = await createTestEnvironment({
    address: server.address,
    taskQueue,
    agents: agentsOf(model.model()),
    ...options,
  });
  const { reins, temporal } = env;
  const workflows = () => temporal.workflow.list({ query: `TaskQueue = '${taskQueue}'` });
  const isBusy = async () =>
    (await temporal.workflow.count(`TaskQueue = '${taskQueue}' AND ExecutionStatus = 'Running'`)).count > 0;
  try {
    await use({
      ...env,
      workflows,
      start: (input, more) => reins.start({ agent: 'support', input, ...more }),
      workflow: (run) => temporal.workflow.getHandle(run.id),
      execute: (type, ...args) => temporal.workflow.execute(type, { taskQueue, workflowId: randomUUID(), args }),
      // Temporal lists a workflow a moment after it has started.
      async idle() {
        do await sleep(500);
        while (await isBusy());
      },
    });
  } finally {
    await env.close();
  }
}

function write(path, text) {
  writeFileSync(path, text);
  console.log(`Recorded ${path}`);
}

/** One event a line, without the names and paths of the machine that recorded it. */
function toText(history) {
  const anonymous = (key, value) => {
    if (key === 'stackTrace' || key === 'identity') return undefined;
    return value?.normalName ? { ...value, name: 'sticky' } : value;
  };
  const { events } = JSON.parse(historyToJSON(history));
  return `{"events": [\n${events.map((event) => JSON.stringify(event, anonymous)).join(',\n')}\n]}\n`;
}

for (const [name, play] of Object.entries(scenarios)) {
  if (existsSync(`test/histories/${name}.1.json`)) continue;
  await inEnvironment(name, play.options, async (it) => {
    await play(it);
    await it.idle();
    const executions = [];
    for await (const execution of it.workflows()) executions.push(execution);
    for (const [index, { workflowId, runId }] of executions.sort((a, b) => a.startTime - b.startTime).entries()) {
      const history = await it.temporal.workflow.getHandle(workflowId, runId).fetchHistory();
      write(`test/histories/${name}.${index + 1}.json`, toText(history));
    }
  });
}

for (const kind of ['sqlite', 'postgres']) {
  const path = `test/stores/v${migrations.length}.${kind}`;
  if (existsSync(`${path}.sql`)) continue;
  const postgres = kind === 'postgres' ? await startPostgres() : undefined;
  await inEnvironment(`store-${kind}`, { store: postgres?.url }, async (it) => {
    await fillStore(it);
    write(`${path}.json`, `${JSON.stringify(await readStore(it.reins))}\n`);
    write(`${path}.sql`, await dumpStore(it.options.store));
  });
  await postgres?.stop();
}
await Promise.all([server.stop(), model.close()]);
