import { afterAll, beforeAll, expect, test } from 'vitest';
import { parkCall, resumeCall } from '../../../src/domain/calls.js';
import { decideApproval } from '../../../src/domain/decisions.js';
import { waitKinds } from '../../../src/domain/waits/kinds.js';
import { sendOutgoing } from '../../../src/temporal/outbox.js';
import { startGatedWorld } from '../../fixtures/gated-world.js';
import { eventOf } from '../../support/world.js';

// All that architecture.md says a new kind of wait needs. Nothing else in Reins knows of this one.
const result = (value) => ({ outcome: 'ok', output: { type: 'text', value } });
Object.assign(waitKinds, { nap: { expire: (draft, run, callId) => resumeCall(draft, run, callId, result('rested')) } });
// Other files run in this process afterwards.
afterAll(() => void delete waitKinds.nap);

let world: Awaited<ReturnType<typeof startGatedWorld>>;
beforeAll(async () => {
  world = await startGatedWorld({ shared: true });
  world.store.sendToTemporal = (messages) => sendOutgoing(world.store, world.temporal, messages);
});

/** A run whose call is parked on a nap, in place of running its tool. */
async function napping(ms) {
  const run = await world.parked('pay');
  const { toolCallId } = await eventOf(run, 'tool_start');
  await world.store.withRun(run.id, (draft, current) => {
    decideApproval(draft, current, 'approved', { id: 'a1' });
    parkCall(current, draft.find('calls', { id: toolCallId }), { kind: 'nap', until: draft.now + ms });
  });
  return Object.assign(run, { toolCallId });
}

test('a new kind of wait ends at its time', async () => {
  const run = await napping(300);
  expect([(await run.result()).text, run.log]).toEqual(['rested', []]);
});

test('a new kind of wait holds no slot, and is ended from outside', async () => {
  const run = await napping(3_600_000);
  await world.untilIdle(run);
  await world.store.withRun(run.id, (draft, current) => resumeCall(draft, current, run.toolCallId, result('woken')));
  expect((await run.result()).text).toBe('woken');
});

test('a new kind of wait is cancelled by an abort', async () => {
  const run = await napping(3_600_000);
  await run.abort();
  expect([(await run.result()).status, (await run.toolResult(run.toolCallId)).outcome]).toEqual([
    'aborted',
    'cancelled',
  ]);
});
