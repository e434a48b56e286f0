import { expect, test } from 'vitest';
import { createChatHandler } from '../../src/http/index.js';
import { calls, startScriptedWorld, untilAsked } from '../e2e/waits/scripted-runs.js';
import { eventOf } from '../support/world.js';
import { everyone } from './support.js';

const world = await startScriptedWorld({ shared: true });
const handler = createChatHandler({ reins: world.reins, authorize: everyone, run: { agent: 'lead' } });
const stream = (run) => handler(new Request(`http://localhost/api/chat/${run.id}/stream`));

test('a response ends for an approval although a task is at work', async () => {
  const run = await world.start([calls('task'), calls('gatedQuestion', 'anything')]);
  await Promise.all([untilAsked(run, 'q1'), run.gateAt('work').reached]);
  expect(await (await stream(run)).text()).toMatch(/tool-approval-request.*awaiting_approval/s);
});

test("the approval of a sub-agent in the background ends a response only after the model's answer", async () => {
  const answer = (_, { gateAt }) => ({ text: 'Half', calls: [{ name: 'echo' }], hold: gateAt('model').wait() });
  const asks = (_, { gateAt }) => ({ ...calls('gatedQuestion'), hold: gateAt('child').wait() });
  const run = await world.start([calls(['helperTask', { input: 'Help.' }]), answer], { helper: [asks] });
  await eventOf(run, 'text_delta');
  run.gateAt('child').open();
  const text = (await stream(run)).text();
  await eventOf(run, 'approval_requested');
  // Longer than a response waits for other calls to start.
  setTimeout(run.gateAt('model').open, 1800);
  expect(await text).toMatch(/tool-approval-request.*"toolName":"echo".*awaiting_approval/s);
});
