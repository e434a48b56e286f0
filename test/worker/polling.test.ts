import { Client, Connection } from '@temporalio/client';
import { expect, inject, onTestFinished, test } from 'vitest';
import { pollingOptions } from '../../src/worker/polling.js';

test('a worker begins with one open poll of each kind, unless it is given a number', async () => {
  const connection = await Connection.connect({ address: inject('temporalAddress') });
  onTestFinished(() => connection.close());
  const client = new Client({ connection });
  const fromOne = { type: 'autoscaling', minimum: 1, initial: 1 };
  expect(await pollingOptions(client, {})).toEqual({
    activityTaskPollerBehavior: fromOne,
    workflowTaskPollerBehavior: fromOne,
  });
  expect(await pollingOptions(client, { maxConcurrentActivityTaskPolls: 8 })).toEqual({
    workflowTaskPollerBehavior: fromOne,
  });
});
