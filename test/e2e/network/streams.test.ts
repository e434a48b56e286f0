import { setTimeout as sleep } from 'node:timers/promises';
import { expect, inject, onTestFinished, test } from 'vitest';
import { gate } from '../../../src/testing/index.js';
import { startPostgresProxy } from '../../support/postgres-proxy.js';
import { freshStore, storeKinds } from '../../support/stores.js';
import { eventOf, eventsOf, expectWellFormed, startWorld } from '../../support/world.js';
import { networkAgents, textOf } from './network-world.js';

async function startTalking(options, workerOptions) {
  const world = await startWorld(options);
  const { agents, streams } = networkAgents(world.server.model());
  const worker = await world.startWorker({ agents, ...workerOptions });
  const talk = () => world.reins.start({ agent: 'talker', input: 'Talk.' });
  const say = async (token, ...runs) => {
    streams.say(token);
    await Promise.all(runs.map((run) => eventOf(run, ({ text }) => text?.endsWith(token))));
  };
  return { ...world, worker, streams, talk, say };
}

test.each(storeKinds)('on %s, sub-agents that stream at once share their cursors without a gap', async (kind) => {
  const calls = Array(8).fill({ name: 'work', input: { input: 'Talk.' } });
  const world = await startTalking({ kind, respond: ({ toolResults }) => (toolResults.length ? '' : { calls }) });
  const run = await world.reins.start({ agent: 'chair', input: 'Go.' });
  const reading = textOf(run, { children: true });
  await world.streams.untilOpen(8);
  const tokens = Array.from({ length: 30 }, (_, index) => `${index} `);
  for (const token of tokens) await sleep(10).then(() => world.streams.say(token));
  world.streams.end();
  expect(await reading).toEqual(Array(8).fill(tokens.join('')));
  const events = await eventsOf(run, { children: true });
  expectWellFormed(events);
  expect(events.map(({ cursor }) => cursor)).toEqual(events.map((_, index) => index + 1));
});

test.each(storeKinds)('on %s, an attempt that has been replaced stores no more tokens', async (kind) => {
  const world = await startTalking({ kind });
  const run = await world.talk();
  await world.streams.untilOpen(1);
  for (const token of ['One ', 'two ']) await world.say(token, run);
  await world.store.withRun(run.id, (_draft, it) => {
    it.epoch = Date.now() + 1;
  });
  world.streams.say('stale');
  await eventOf(run, 'reset');
  await run.abort();
  expect(JSON.stringify(await eventsOf(run))).not.toContain('stale');
});

test.runIf(inject('postgresUrl'))('tokens whose commit loses its reply are stored once', async () => {
  const store = await freshStore('postgres');
  const proxy = await startPostgresProxy(store);
  onTestFinished(() => proxy.close());
  const world = await startTalking({ store }, { store: proxy.url });
  const runs = [await world.talk(), await world.talk()];
  await world.streams.untilOpen(2);
  await world.say('One ', ...runs);
  await world.say('two ', ...runs);
  proxy.loseReply(1);
  await world.say('three ', ...runs);
  await world.say('four', ...runs);
  world.streams.end();
  expect([proxy.hasLost, ...(await Promise.all(runs.map((run) => textOf(run))))]).toEqual([
    true,
    ...runs.map(() => ['One two three four']),
  ]);
});

test.runIf(inject('postgresUrl'))('a stream whose mutex is taken holds up no other, and loses nothing', async () => {
  const world = await startTalking({ kind: 'postgres' });
  const [blocked, free] = [await world.talk(), await world.talk()];
  await world.streams.untilOpen(2);
  await world.say('One ', blocked, free);
  const held = gate();
  const holding = world.store.transaction((work) => work.lockRun(blocked.id).then(() => held.wait()));
  await held.reached;
  for (const token of ['two ', 'three ', 'four ', 'five ']) await world.say(token, free);
  held.open();
  await holding;
  await world.say('six', blocked, free);
  world.streams.end();
  expect(await textOf(blocked)).toEqual(['One two three four five six']);
});
