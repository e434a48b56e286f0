import { readFileSync } from 'node:fs';
import { Worker } from '@temporalio/worker';
import { workflowBundle } from '../src/worker/index.js';

export function readLog(logFile) {
  return readFileSync(logFile, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** What the public API says once the campaign is over. */
export async function gather(reins, plays) {
  const events = [];
  const threads = new Map();
  for (const play of plays) {
    const run = reins.run(play.id);
    for await (const event of run.events({ children: true })) if (!event.type.endsWith('_delta')) events.push(event);
    play.closedAt = Date.parse((await run.status()).closedAt);
    const thread = reins.thread(play.thread);
    threads.set(play.thread, {
      transcript: (await thread.messages()).filter(({ role }) => role === 'user').map(({ content }) => content),
      inbox: (await thread.inbox()).map(({ text }) => text),
    });
  }
  const keys = new Set(plays.flatMap(({ locks }) => locks));
  return { events, threads, resources: await Promise.all([...keys].map((key) => reins.resource(key).status())) };
}

/** Replays every execution of every workflow on the server. */
export async function replayAll(client) {
  const histories = client.workflow.list().intoHistories();
  const failures = [];
  let replayed = 0;
  for await (const { workflowId, error } of Worker.runReplayHistories(
    { workflowBundle: await workflowBundle() },
    histories,
  )) {
    replayed++;
    if (error) failures.push({ promise: 'every history replays', finding: `${workflowId}: ${error.message}` });
  }
  return { replayed, failures };
}
