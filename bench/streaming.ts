import { setTimeout as sleep } from 'node:timers/promises';
import { now } from './processes/clock.js';
import { forEach } from './stats.js';

const OPEN_WITHIN_MS = 300_000;

/** A worker whose agent `writer` streams 50 tokens a second, with this process as the reader of every stream. */
export async function startStreaming(rig, network) {
  const provider = await rig.startProcess('provider');
  const temporal = { maxConcurrentActivityTaskExecutions: 1000 };
  const started = await network.startReins({ streamUrl: await provider.ask('url'), temporal });

  /** Starts the runs that `requests` describe, and resolves when they have opened `count` streams, still silent. */
  async function open(requests, count) {
    const arrivals = new Map();
    const prompts = new Map();
    const readers = [];
    const failures = [];
    await forEach(requests.length, 20, async (index) => {
      const run = await started.reins.start(requests[index]);
      prompts.set(run.id, requests[index].input);
      readers.push(readTokens(run, requests[index].agent, arrivals).catch((error) => failures.push(error)));
    });
    const deadline = now() + OPEN_WITHIN_MS;
    while ((await provider.ask('opened')) < count) {
      if (failures.length > 0) throw failures[0];
      if (now() > deadline) throw new Error(`Only ${await provider.ask('opened')} of ${count} streams opened.`);
      await sleep(100);
    }
    return {
      begin: () => provider.ask('begin'),
      tokensRead: () => [...arrivals.values()].reduce((sum, { length }) => sum + length, 0),
      /** Fails unless every token arrived. For streams of roots, `delays(since)` times each token sent from then on. */
      async end() {
        const { tokens, sentAt } = await provider.ask('end');
        // A request that is repeated from now on would never be answered, so a failure must not wait for the readers.
        const done = Promise.all(readers).then(() => true);
        while (failures.length === 0 && !(await Promise.race([done, sleep(100)])));
        if (failures.length > 0) throw failures[0];
        const whole = [...arrivals.values()].filter(({ length }) => length === tokens).length;
        if (whole !== count) throw new Error(`${whole} of ${count} streams arrived with their ${tokens} tokens.`);
        const delaysOf = (id, since) =>
          sentAt[prompts.get(id)].flatMap((sent, token) => (sent < since ? [] : [arrivals.get(id)[token] - sent]));
        return { delays: (since) => [...arrivals.keys()].flatMap((id) => delaysOf(id, since)) };
      },
    };
  }

  const prompts = (count) => Array.from({ length: count }, (_, index) => `Write part ${index}.`);
  return {
    ...started,
    openRoots(count) {
      const requests = prompts(count).map((input) => ({ agent: 'writer', input }));
      return open(requests, count);
    },
    openSubAgents(count) {
      const calls = prompts(count).map((input) => ({ name: 'write', input: { input } }));
      const { prompt } = rig.model.newTask({ turns: 2, onTurn: (turn) => (turn === 1 ? { calls } : undefined) });
      return open([{ agent: 'editor', input: prompt }], count);
    },
  };
}

/** Notes in `arrivals`, by run, when each token of a tree's writers came. Throws at one that is not the next. */
async function readTokens(run, agent, arrivals) {
  for await (const event of run.events({ children: agent !== 'writer' })) {
    const { type, runId } = event;
    if (type === 'reset' || type === 'retry' || (type === 'run_end' && event.status !== 'completed')) {
      throw new Error(`A stream broke: ${JSON.stringify(event)}`);
    }
    if (type !== 'text_delta' || (runId === run.id && agent !== 'writer')) continue;
    const times = arrivals.get(runId) ?? arrivals.set(runId, []).get(runId);
    const time = now();
    for (const token of event.text.trimEnd().split(' ')) {
      if (token !== String(times.length)) throw new Error(`Run ${runId} gave "${token}" for token ${times.length}.`);
      times.push(time);
    }
  }
}
