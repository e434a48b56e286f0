import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { connect, rekey } from '../../../src/client/index.js';
import { gate } from '../../../src/testing/index.js';
import { operatorOf } from '../../fixtures/operator.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { startWorld } from '../../support/world.js';
import { named } from '../teams/script.js';
import { expectCompleted, keyService, untilWaiting } from './support.js';

const start = (reins) => reins.start({ agent: 'a', input: 'Go.' });
const agents = (model) => [named('a', model, { concurrency: { limit: 1 } })];

describe.each(storeKindsOfPass)('a key service on %s', (kind) => {
  test("that refuses a tenant does not let that tenant's queue take the places of others", async () => {
    const [service, held] = [keyService(), gate()];
    const respond = () => ({ text: 'Done.', hold: held.wait() });
    const world = await startWorld({ kind, agents, respond, encryptionKeys: service });
    const first = await start(world.reins);
    await held.reached;
    const queued = await start(world.reins.as({ tenant: 'revoked' }));
    await untilWaiting(queued, 'concurrency:agent:a');
    await world.workers[0].shutdown();
    service.refused.add('revoked');
    await world.startWorker();
    held.open();
    await expectCompleted(first, await start(world.reins));
    service.refused.clear();
    await expectCompleted(queued);
  });

  test('that has refused a key is not waited for again', async () => {
    const [service, held] = [keyService(), gate()];
    const world = await startWorld({ kind, agents, encryptionKeys: service });
    const run = await start(world.reins.as({ tenant: 'revoked' }));
    await expectCompleted(run);
    let asked = 0;
    async function unwrap(wrapped, about) {
      if (about.tenant === '') return service.unwrap(wrapped, about);
      // A read that waited its usual 2 s would get this refusal.
      if (asked++ > 0) await Promise.race([held.wait(), sleep(1500)]);
      throw new Error(`Refusal ${asked}.`);
    }
    const reins = await connect({ ...world.options, encryptionKeys: { ...service, unwrap } });
    onTestFinished(() => reins.close().then(held.open));
    const problem = () => reins.as({ tenant: 'revoked' }).run(run.id).status().catch(String);
    expect(await problem()).toContain('Refusal 1.');
    let later = await problem();
    while (later.includes('Refusal 1.')) later = await sleep(50).then(problem);
    expect(later).toContain('is slow to unwrap');
  });
});

test('a tenant that is refused its key keeps the place that it has', async () => {
  const [service, held] = [keyService(), gate()];
  const respond = () => ({ text: 'Done.', hold: held.wait() });
  const world = await startWorld({ agents, respond, encryptionKeys: service, timing: { shutdownGrace: 1 } });
  const holder = await start(world.reins.as({ tenant: 'revoked' }));
  await held.reached;
  await world.workers[0].shutdown();
  held.open();
  service.refused.add('revoked');
  await world.startWorker();
  const other = await start(world.reins);
  await operatorOf(world).untilIdle(other);
  await untilWaiting(other, 'concurrency:agent:a');
  service.refused.clear();
  await expectCompleted(holder, other);
});

test('a rotation waits for a key service that is slower than a read would', async () => {
  const service = keyService();
  const world = await startWorld({ agents, encryptionKeys: service });
  await expectCompleted(await start(world.reins));
  const unwrap = (wrapped, about) => sleep(about.tenant ? 2100 : 0).then(() => service.unwrap(wrapped, about));
  const report = await rekey({ ...world.options, encryptionKeys: { ...service, unwrap }, rotateDataKeys: true });
  expect(report.rowsRewritten).toBeGreaterThan(0);
});
