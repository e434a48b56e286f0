import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import proto from '@temporalio/proto';
import { Worker } from '@temporalio/worker';
import { workflowBundle } from '../src/worker/index.js';
import { externalLogOf } from './agents.js';
import { ledgerAt } from './ledger.js';
import { readLog } from './log.js';
import { persist } from './users.js';

const { History } = proto.temporal.api.history.v1;

/** What the public API says of the runs that have ended. */
export async function gather(reins, plays) {
  const [events, effects] = [[], []];
  const threads = new Map();
  for (const play of plays) {
    const run = reins.run(play.id);
    for await (const event of run.events({ children: true })) events.push(event);
    effects.push(...(await persist(() => run.effects())));
    play.closedAt = Date.parse((await persist(() => run.status())).closedAt);
    const thread = reins.thread(play.thread);
    const messages = await persist(() => thread.messages());
    threads.set(play.thread, {
      messages,
      transcript: messages
        .filter(({ role }) => role === 'user')
        .map(({ content }) => content)
        .filter((text) => !/^Background task/.test(text)),
      inbox: (await persist(() => thread.inbox())).map(({ text }) => text),
    });
  }
  const keys = [...new Set(plays.flatMap(({ locks }) => locks))];
  return {
    events,
    effects,
    threads,
    resources: await Promise.all(keys.map((key) => persist(() => reins.resource(key).status()))),
  };
}

/** What is so at this moment outside Reins. Some of it comes right only a while after the last run has ended. */
export async function look({ logFile, vendor, client }) {
  const external = readLog(externalLogOf(logFile));
  const pids = external.filter(({ event }) => event === 'start').map(({ pid }) => pid);
  const commands = pids.length > 0 ? spawnSync('ps', ['-o', 'pid=,args=', '-p', pids.join()]).stdout.toString() : '';
  const query = "ExecutionStatus = 'Running' and WorkflowType in ('agentRun', 'reinsRecover', 'reinsTask')";
  const openWorkflows = [];
  for await (const { workflowId } of client.workflow.list({ query })) openWorkflows.push(workflowId);
  return {
    log: readLog(logFile),
    ledger: ledgerAt(logFile).entries(),
    deferredJobs: vendor.jobs(),
    openWorkflows,
    external: {
      prompts: external.filter(({ event }) => event === 'prompt').map(({ text }) => text),
      written: readdirSync(dirname(logFile)).filter((name) => name.endsWith('.written')),
      running: commands.split('\n').filter((line) => line.includes('agent.mjs')),
    },
  };
}

/** Replays every execution of every workflow on the server, and searches it for what was to be redacted. */
export async function replayAll(client) {
  const failures = [];
  async function* searched() {
    for await (const it of client.workflow.list().intoHistories()) {
      const [text] = /SECRET-\w+|EMBARGOED/.exec(Buffer.from(History.encode(it.history).finish()).toString()) ?? [];
      if (text) failures.push({ promise: 'nothing withheld comes out', finding: `${text} is in ${it.workflowId}.` });
      yield it;
    }
  }
  const histories = searched();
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
