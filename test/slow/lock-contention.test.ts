import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { tempFolder } from '../support/temp.js';
import { startWorkerProcess } from '../support/worker-process.js';
import { callsThenEchoes, startWorld } from '../support/world.js';

const FIXTURE = new URL('../fixtures/contenders.ts', import.meta.url);
const LOCKS = ['a', 'b', 'c', 'd', 'e'];

test.skipIf(!inject('postgresUrl'))(
  'never lets two of 50 runs hold one of 5 locks while workers are killed, and leaves no lock',
  { timeout: 240_000 },
  async () => {
    const world = await startWorld({ kind: 'postgres', respond: callsThenEchoes('work') });
    const journal = join(tempFolder(), 'journal');
    const startWorker = (isDoomed) => startWorkerProcess(world, FIXTURE, { data: { journal, isDoomed } });
    const [, ...doomed] = await Promise.all([false, true, true].map(startWorker));
    const killings = doomed.map(async (worker) => {
      await worker.reported('doomed');
      await worker.kill();
      await startWorker(false);
    });

    const runs = [];
    for (let round = 0; round < 10; round++) {
      const starts = LOCKS.map((lock, n) => {
        const locks = (round + n) % 5 === 0 ? [lock, LOCKS[(n + 2) % 5]] : [lock];
        return world.reins.start({ agent: 'contender', input: 'Go.', locks, context: locks });
      });
      runs.push(...(await Promise.all(starts)));
    }
    const [results] = await Promise.all([Promise.all(runs.map((run) => run.result())), ...killings]);
    expect(results.map(({ status }) => status)).toEqual(Array(50).fill('completed'));

    const lines = readFileSync(journal, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const worked = lines.filter(({ what }) => what === 'work').map(({ runId }) => runId);
    expect(new Set(worked).size).toBe(worked.length);
    const unknown = results.filter(({ text }) => text.includes('outcome is unknown'));
    expect(unknown.length).toBeGreaterThanOrEqual(2);
    expect(worked).toEqual(expect.arrayContaining(results.filter((it) => !unknown.includes(it)).map(({ id }) => id)));
    for (const lock of LOCKS) {
      const uses = lines.filter(({ locks }) => locks.includes(lock));
      const turns = uses.filter((use, n) => use.runId !== uses[n - 1]?.runId);
      const fences = turns.map(({ fence }) => fence);
      expect(new Set(turns.map(({ runId }) => runId)).size, `holders of ${lock} overlap`).toBe(turns.length);
      expect(fences).toEqual([...new Set(fences)].sort((a, b) => a - b));
    }
    expect(await world.store.db.selectFrom('locks').selectAll().execute()).toEqual([]);
  },
);
