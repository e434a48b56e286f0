import { gate } from '../../../src/testing/index.js';
import agentsOf from '../../fixtures/crash-agents.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { eventOf, startWorld } from '../../support/world.js';

const FIXTURE = new URL('../../fixtures/crash-agents.ts', import.meta.url);

export const modes = ['default', 'inline'];

/**
 * A worker process that is held, in each mode, at the end of each script. A script names the tools to call, one a turn,
 * or `stream` for an answer that stalls the first time. A process is costly, so one serves all of these runs at once.
 */
export async function holdWorker(scripts, { kind, ...options } = {}) {
  const stream = gate();
  const requestsOf = (input) => world.server.requests.filter(({ lastUser }) => lastUser === input);
  const respond = ({ lastUser, messages, toolResults }) => {
    const done = messages.filter(({ role }) => role === 'tool').length;
    const next = lastUser.split(' ')[done + 1];
    if (!next) return toolResults[0];
    if (next !== 'stream') return { calls: [{ name: next }] };
    return requestsOf(lastUser).length === done + 1 ? { text: 'Stale', hold: stream.wait() } : 'Fresh';
  };
  const world = await startWorld({ kind, respond, shared: true });
  const first = await startWorkerProcess(world, FIXTURE, { shared: true, ...options });

  const secondReports = [];
  const start = async (mode, script) => {
    const input = `${mode} ${script}`;
    const run = await world.reins.start({ agent: mode, input, locks: [input] });
    await (script.endsWith('stream') ? eventOf(run, 'text_delta') : first.reported(`held ${run.id}`));
    const reportsOf = (name) =>
      [...first.reports, ...secondReports].filter((it) => it.name === `${name} ${run.id}`).map(({ value }) => value);
    return [input, { run, reportsOf, requests: () => requestsOf(input) }];
  };
  const cases = Object.fromEntries(await Promise.all(modes.flatMap((mode) => scripts.map((it) => start(mode, it)))));
  const runs = Object.values(cases).map(({ run }) => run);

  /** Starts a second worker, whose tools are never held, and waits until every run has ended. */
  async function takeOver() {
    const report = (name, value) => void secondReports.push({ name, value });
    const agents = agentsOf({ model: world.server.model(), report, held: () => {} });
    await world.startWorker({ agents, retries: options.retries });
    await Promise.all(runs.map((run) => world.workflow(run).result()));
  }
  return { world, first, stream, cases, runs, takeOver };
}
