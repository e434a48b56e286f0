import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { expect, inject, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../src/index.js';
import { findChore } from '../../src/store/chores.js';
import * as testing from '../../src/testing/index.js';

test("the manual's example passes, on a task queue and a store of its own with no sweeper", async () => {
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync('docs/testing.md', 'utf8'));
  const made = [];
  async function createTestEnvironment(options) {
    const env = await testing.createTestEnvironment({ ...options, address: inject('temporalAddress') });
    made.push({ ...env.options, sweeper: await findChore(env.reins.scope.store.db, env.options.taskQueue, 'sweep') });
    return env;
  }
  const given = { ...testing, createTestEnvironment, assert, defineAgent, defineTool, z };
  const run = new Function(...Object.keys(given), `return (async () => {${example.replace(/^import .*/gm, '')}})()`);
  await run(...Object.values(given));
  await (await createTestEnvironment()).close();

  const [one, other] = made;
  expect([one.sweeper, one.taskQueue === other.taskQueue, one.store === other.store]).toEqual([
    undefined,
    false,
    false,
  ]);
});
