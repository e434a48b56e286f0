import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { agentsOf } from '../../scripts/fixtures/scenarios.js';
import { readStore, restoreStore } from '../../scripts/fixtures/store-dump.js';
import { migrations } from '../../src/store/migrations.js';
import { freshStore, storeKinds } from '../support/stores.js';
import { startWorld } from '../support/world.js';

describe.each(storeKinds)('on %s', (kind) => {
  // A new migration fails this until `npm run record` has added its stores.
  test.each(migrations.map((_, index) => index + 1))(
    'a store of version %i opens whole, and is worked on',
    async (version) => {
      const recorded = (extension) => readFileSync(`test/stores/v${version}.${kind}.${extension}`, 'utf8');
      const store = await freshStore(kind);
      await restoreStore(store, recorded('sql'));
      const world = await startWorld({
        store,
        agents: agentsOf,
        taskQueue: `store-${kind}`,
        timing: { abortGrace: 10 },
      });
      expect(await readStore(world.reins)).toMatchObject(JSON.parse(recorded('json')));

      // The workflow of the recording's open run is gone, and this run needs its lock.
      const [open] = (await world.reins.runs.list({ thread: 'open' })).items;
      const run = await world.reins.start({ agent: 'support', input: 'Again', thread: 'kept', locks: ['order:7'] });
      expect(await run.result()).toMatchObject({ status: 'completed' });
      expect(await world.reins.run(open.id).result()).toMatchObject({ status: 'orphaned', warnings: [] });
      const said = world.server.requests[0].messages.map(({ content }) => content);
      expect(said).toEqual(['Héllo, 世界', 'All done.', 'Later.\n\nAgain']);
    },
  );
});
