import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect, rekey } from '../../../src/client/index.js';
import { cli, flagsOf } from '../../cli/harness.js';
import { storeKinds, storeKindsOfPass } from '../../support/stores.js';
import { startWorld } from '../../support/world.js';
import { callsAsOftenAsAsked, networkAgents } from '../network/network-world.js';
import { canariesIn, canaryWorld, readAll } from './canary.js';
import { dumpOf, newKey, resultsOf } from './support.js';

const [oldKey, key] = [newKey(), newKey()];

async function connectTo(world, encryptionKeys) {
  const reins = await connect({ ...world.options, encryptionKeys });
  onTestFinished(() => reins.close());
  return reins;
}

const keyIdsIn = async (world) => new Set((await dumpOf(world)).match(/enc1:\w{16}:/g));

test.each(storeKindsOfPass)('a plain store on %s is encrypted whole, also after an interruption', async (kind) => {
  const { play, ...scripted } = canaryWorld();
  const world = await startWorld({ kind, ...scripted });
  const ids = await play(world.reins);
  const before = await readAll(world.reins, ids);
  await world.workers[0].shutdown();

  const interruption = new AbortController();
  const onProgress = ({ table }) => table === 'calls' && interruption.abort(new Error('Enough.'));
  const options = { ...world.options, encryptionKeys: key };
  await expect(rekey({ ...options, onProgress, signal: interruption.signal })).rejects.toThrow('Enough.');
  expect(canariesIn(await dumpOf(world))).not.toEqual([]);
  expect(await readAll(await connectTo(world, key), ids)).toEqual(before);

  vi.stubEnv('REINS_ENCRYPTION_KEYS', key);
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await cli(['rekey', ...flagsOf(world)])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/^events: (\d+) of \1 checked; \d+ rows rewritten so far$/m),
    stdout: expect.stringMatching(/^Rewrapped 0 keys and rewrote \d+ rows\./),
  });
  expect(canariesIn(await dumpOf(world))).toEqual([]);
  expect(await readAll(await connectTo(world, key), ids)).toEqual(before);
  expect(await rekey(options)).toEqual({ keysRewrapped: 0, rowsRewritten: 0 });
});

describe.each(storeKinds)('rotating on %s', (kind) => {
  test('runs go on, nothing stays under an old data key, and the old key is no longer needed', async () => {
    let isRotating = true;
    const respond = (request) =>
      isRotating && request.lastUser === '0' ? { calls: [{ name: 'work' }] } : callsAsOftenAsAsked(request);
    const agents = (model) =>
      networkAgents(model)
        .agents.slice(0, 2)
        .map((agent) => ({ ...agent, spec: { ...agent.spec, maxTurns: 10_000 } }));
    const world = await startWorld({ kind, agents, respond, encryptionKeys: [oldKey, key] });
    const start = (tenant, agent, input) => world.reins.as({ tenant }).start({ agent, input });
    const [done] = await resultsOf([await start('a', 'default', '2'), await start('b', 'inline', '2')]);
    const old = await keyIdsIn(world);
    await world.workers[0].shutdown();
    await world.startWorker({ encryptionKeys: [key, oldKey] });

    const busy = [await start('a', 'default', '0'), await start('b', 'inline', '0')];
    await expect.poll(() => world.server.requests.length).toBeGreaterThan(12);
    const report = await rekey({ ...world.options, encryptionKeys: [key, oldKey], rotateDataKeys: true });
    expect(report).toMatchObject({ keysRewrapped: 3 });
    expect([...(await keyIdsIn(world))].filter((id) => old.has(id))).toEqual([]);
    isRotating = false;
    expect(await resultsOf(busy)).toMatchObject([{ text: 'Done.' }, { text: 'Done.' }]);

    expect(await (await connectTo(world, key)).as({ tenant: 'a' }).run(done.id).result()).toEqual(done);
    await expect(connectTo(world, oldKey)).rejects.toMatchObject({ code: 'key_unavailable' });
  });
});

test('a rekey to a new key wraps the data keys anew, and rewrites no content', async () => {
  const world = await startWorld({ encryptionKeys: oldKey });
  await world.reins.thread('t').enqueue('write', 'A note.');
  expect(await rekey({ ...world.options, encryptionKeys: [key, oldKey] })).toEqual({
    keysRewrapped: 2,
    rowsRewritten: 0,
  });
  expect(await (await connectTo(world, key)).thread('t').inbox()).toMatchObject([{ text: 'A note.' }]);
});

test('without a key there is nothing to do it with', async () => {
  const world = await startWorld();
  await expect(rekey({ ...world.options, encryptionKeys: [] })).rejects.toThrow('There is no key to encrypt with');
});
