import { expect, test } from 'vitest';
import { byAgent, named, task, toolThat } from '../e2e/teams/script.js';
import { callsThenEchoes, startWorld } from '../support/world.js';

const APPROVALS = 160;

test("a parent's history stops growing with its child's approvals, and says that it no longer shows them", async () => {
  const agents = (model) => {
    const tools = { pay: toolThat(() => 'paid', { needsApproval: true, inline: true }) };
    const child = named('child', model, { tools, maxTurns: 1000 });
    return [named('parent', model, { tools: { ...tools, child: child.asTool() } })];
  };
  const paid = ({ messages }) => messages.filter(({ role }) => role === 'tool').length;
  const respond = byAgent({
    parent: (request) =>
      [callsThenEchoes(task('child')), () => ({ calls: [{ name: 'pay' }] }), () => 'Done.'][paid(request)](request),
    child: (request) => (paid(request) < APPROVALS ? { calls: [{ name: 'pay' }] } : 'All paid.'),
  });
  const world = await startWorld({ agents, respond });
  const run = await world.reins.start({ agent: 'parent', input: 'Go.' });
  const workflow = world.workflow(run);
  const signals = async () =>
    (await world.history(run)).events.filter((it) => it.workflowExecutionSignaledEventAttributes);

  for await (const { type, approval } of run.events()) {
    if (type !== 'approval_requested') continue;
    if (approval.id === `a${APPROVALS}`) {
      expect((await signals()).length).toBe(200);
      expect(await run.status()).toMatchObject({ status: 'awaiting_approval', approvals: [{ id: approval.id }] });
      expect(await workflow.query('status')).toMatchObject({ status: 'running', approvals: [] });
      expect((await workflow.query('__temporal_workflow_metadata')).currentDetails).toContain('`reins show` lists');
    }
    // Its next turn is followed again.
    if (approval.askedBy === run.id) {
      await expect.poll(async () => (await workflow.query('status')).approvals).toMatchObject([{ id: approval.id }]);
    }
    await (approval.id === `a${APPROVALS}` ? workflow.signal('approve', approval.id) : run.approve(approval.id));
  }
  expect(await run.result()).toMatchObject({ status: 'completed', text: 'Done.' });
});
