import { expect, inject, onTestFinished, vi } from 'vitest';
import { Store } from '../../src/store/store.js';
import { createTestEnvironment } from '../../src/testing/index.js';
import { afterFile } from './after-file.js';
import { startModelServer } from './model-server.js';
import { freshStore } from './stores.js';

export { logs, logsSoFar } from './runtime.js';

/**
 * Workflows run in their sandbox on the test's own thread. A thread of their own is most of what a worker costs to
 * start. Workers in processes of their own have one.
 */
const WITHOUT_A_THREAD = { debugMode: true };

/**
 * The testing kit's environment on the suite's Temporal server, with a strict model server and a few conveniences.
 *
 * `agents` is a function of that server's model. `kind` chooses the store, and `respond` scripts the model. The world
 * is closed after the test, or with `shared` after the file. A concurrent test passes its own `onTestFinished`.
 * Other options go to the worker.
 */
export async function startWorld({ kind = 'sqlite', agents, respond = () => 'Done.', ...options } = {}) {
  const { shared: isShared, onTestFinished: afterTest = onTestFinished, modelWindow, ...rest } = options;
  const server = await startModelServer(respond, { contextWindow: modelWindow });
  const env = await createTestEnvironment({
    address: inject('temporalAddress'),
    store: rest.store ?? (await freshStore(kind)),
    agents: await agents?.(server.model()),
    ...rest,
    temporal: { ...WITHOUT_A_THREAD, ...rest.temporal },
  });
  const store = await Store.open({ ...rest, store: env.options.store }, env.options.namespace);
  const close = async () => {
    await env.close();
    await Promise.all([server.close(), store.close()]);
    expect(server.violations).toEqual([]);
  };
  if (isShared) afterFile(close);
  else afterTest(close);

  const workflow = (run) => env.temporal.workflow.getHandle(run.id ?? run);
  return {
    ...env,
    server,
    store,
    workflow,
    history: (run) => workflow(run).fetchHistory(),
    /** One pass of the sweeper. */
    sweep: () =>
      env.temporal.workflow.execute('reinsSweep', {
        taskQueue: env.options.taskQueue,
        workflowId: `sweep-${crypto.randomUUID()}`,
      }),
  };
}

/** Every event of a run, once it has ended. */
export async function eventsOf(run, options) {
  const events = [];
  for await (const event of run.events(options)) events.push(event);
  return events;
}

/** The first event of a type, or the first for which a predicate holds. */
export async function eventOf(run, match, options) {
  for await (const event of run.events(options)) {
    if (typeof match === 'string' ? event.type === match : match(event)) return event;
  }
  throw new Error(`The run ended without ${match}: ${JSON.stringify(await run.result())}`);
}

/** The event that asks for the approval with this id. */
export const approvalOf = (run, id) =>
  eventOf(run, ({ type, approval }) => type === 'approval_requested' && approval.id === id);

/** Not `expect.poll`, which a hook may not use. */
export const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 20 });

export const untilStatus = (run, status) => expect.poll(async () => (await run.status()).status).toBe(status);

/** A script that asks for these calls, and answers with their results once it has them. */
export const callsThenEchoes =
  (...calls) =>
  ({ toolResults }) =>
    toolResults.length > 0 ? toolResults.join(' | ') : { calls: calls.map((it) => (it.name ? it : { name: it })) };

const PAIRS = {
  run_start: ['run_end'],
  turn_start: ['turn_end', 'turn'],
  tool_start: ['tool_end', 'toolCallId'],
  job_start: ['job_end', 'jobId'],
  compaction_start: ['compaction_end'],
  navigation_start: ['navigation_end'],
  approval_requested: ['approval_closed'],
  question_asked: ['question_closed'],
  task_start: ['task_end', 'taskId'],
};

/** Cursors rise, each start has one end after it, and `run_end` is last. */
export function expectWellFormed(events) {
  const cursors = events.map(({ cursor }) => cursor);
  expect(cursors).toEqual([...new Set(cursors)].sort((a, b) => a - b));
  expect(events.at(-1)).toMatchObject({ type: 'run_end', runId: events[0].runId });
  const open = new Set();
  for (const event of events) {
    for (const [start, [end, field]] of Object.entries(PAIRS)) {
      const key = `${event.runId} ${start} ${(event.approval ?? event.question)?.id ?? event[field]}`;
      if (event.type === start) expect(open.has(key), `${key} comes twice`).toBe(false);
      if (event.type === start) open.add(key);
      if (event.type === end) expect(open.delete(key), `${key} ends without a start`).toBe(true);
    }
  }
  expect([...open]).toEqual([]);
}
