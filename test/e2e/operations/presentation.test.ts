import { defaultPayloadConverter } from '@temporalio/common';
import { expect, inject, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { code } from '../../../src/protocol/markdown.js';
import { startDevServer } from '../../../src/testing/index.js';
import { callsThenEchoes, logs, startWorld, untilStatus } from '../../support/world.js';

const refund = defineTool({ inputSchema: z.object({}), needsApproval: true, execute: () => 'Refunded.' });
const options = {
  agents: (model) => [defineAgent({ name: 'support', model, tools: { refund } })],
  respond: callsThenEchoes('refund'),
};

test('the run and each activity have a summary, handlers a description, and search attributes follow the status', async () => {
  const world = await startWorld(options);
  const run = await world.reins.as({ tenant: 'acme' }).start({ agent: 'support', input: 'Hello', thread: 'ticket' });
  const workflow = world.workflow(run);
  const attributes = async () => (await workflow.describe()).searchAttributes;
  await expect.poll(attributes).toMatchObject({
    ReinsAgent: ['support'],
    ReinsStatus: ['awaiting_approval'],
    ReinsThread: ['ticket'],
    ReinsTenant: ['acme'],
  });
  const { definition } = await workflow.query('__temporal_workflow_metadata');
  const described = definition.signalDefinitions.filter(({ description }) => description).map(({ name }) => name);
  expect(described.sort()).toEqual([
    'abort',
    'answer',
    'approve',
    'deny',
    'followUp',
    'pause',
    'resume',
    'steer',
    'wake',
  ]);

  await run.approve('a1');
  await workflow.result();
  expect(await attributes()).toMatchObject({ ReinsStatus: ['completed'] });
  const summaries = (await world.history(run)).events
    .filter((event) => event.workflowExecutionStartedEventAttributes || event.activityTaskScheduledEventAttributes)
    .map((event) => defaultPayloadConverter.fromPayload(event.userMetadata.summary));
  expect(summaries).toEqual(['Agent `support`', 'Model `test.chat/test`', 'Tool `refund`', 'Model `test.chat/test`']);
});

test('a namespace without the search attributes works, with one warning', async () => {
  const server = await startDevServer({ cli: inject('temporalCli') });
  onTestFinished(() => server.stop());
  const world = await startWorld({ ...options, address: server.address });
  for (const input of ['One', 'Two']) {
    const run = await world.reins.start({ agent: 'support', input });
    await untilStatus(run, 'awaiting_approval');
    await run.approve('a1');
    expect(await world.workflow(run).result()).toMatchObject({ status: 'completed' });
  }
  // Lines reach the logger in order, a moment later.
  await expect
    .poll(() =>
      logs.filter(({ message, meta }) => message === 'Run closed' && meta.taskQueue === world.options.taskQueue),
    )
    .toHaveLength(2);
  expect(logs.filter(({ message }) => message.includes('lacks the search attributes'))).toHaveLength(1);
});

test.each([
  ['plain', '`plain`'],
  ['', '` `'],
  ['a `b` ``c``', '``` a `b` ``c`` ```'],
  ['one\n\n# two\u202e', '`one  # two `'],
])('%j stays inside one code span', (text, markdown) => {
  expect(code(text)).toBe(markdown);
});
