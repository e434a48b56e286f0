import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { askUser } from '../../../src/agent/tools/index.js';
import { callsThenEchoes, eventOf, startWorld, untilStatus } from '../../support/world.js';
import { byAgent, named, task, toolThat } from '../teams/script.js';
import { detailsOf } from './shown.js';

const inputSchema = z.looseObject({ cents: z.int().optional() });
const pay = toolThat(() => 'Paid.', { inputSchema, needsApproval: true });
const forbids = ({ text }) => (text.includes('hunter2') ? { tripped: 'It has a secret.' } : undefined);

function agents(model) {
  const toolApproval = { pay: { type: 'user-approval', reason: 'Over the limit.' } };
  const hangs = toolThat(() => new Promise(() => {}), { background: true, onUnknown: 'ask', timeout: 3000 });
  const clerk = named('clerk', model, { tools: { pay, hangs, askUser: askUser() }, toolApproval });
  return [
    clerk,
    named('boss', model, { tools: { clerk: clerk.asTool() } }),
    named('guarded', model, { tools: { pay }, guardrails: { input: [forbids], output: [forbids] } }),
    named('brief', model, { tools: { pay }, maxTurns: 1 }),
  ];
}
const world = await startWorld({ agents, shared: true });

const says =
  (text, ...calls) =>
  ({ messages }) =>
    messages.some(({ role }) => role === 'tool') ? 'Done.' : { text, calls };
const pays = (input = { cents: 5 }) => ({ name: 'pay', input });
const fields = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}`, 'v'.repeat(100)]));

/** Starts a run, and waits until its workflow knows what it asks for. */
async function parked(respond, request = {}, within = world) {
  within.server.respond = respond;
  const run = await within.reins.start({ agent: 'clerk', input: 'Refund order 7.', ...request });
  await expect.poll(() => detailsOf(within, run)).toMatch(/\*\*(Approval|Question) /);
  return run;
}

describe('an approval', () => {
  test('shows its note, the start of the request and what the model said', async () => {
    const run = await parked(says('It came broken.', pays()), { input: `Refund order 7. ${'x'.repeat(5000)}` });
    expect(await detailsOf(world, run)).toContain(
      `\n- Note: \`Over the limit.\`\n- The request: \`Refund order 7. ${'x'.repeat(183)}…\`\n- The model said: \`It came broken.\``,
    );
  });

  test("of a sub-agent shows the root's request and the sub-agent's words at the root", async () => {
    const respond = byAgent({ boss: says('I delegate.', task('clerk')), clerk: says('It came broken.', pays()) });
    expect(await detailsOf(world, await parked(respond, { agent: 'boss' }))).toContain(
      '- Note: `Over the limit.`\n- The request: `Refund order 7.`\n- The model said: `It came broken.`',
    );
  });

  test('has the context once the one before it, which showed that, is decided', async () => {
    const run = await parked(says('Twice.', pays(), pays()));
    expect((await detailsOf(world, run)).match(/Twice|Refund order|Over the limit/g)).toHaveLength(4);
    await world.workflow(run).signal('deny', 'a1');
    await expect.poll(() => detailsOf(world, run)).not.toContain('Approval a1');
    expect(await detailsOf(world, run)).toMatch(/Approval a2.*Refund order 7.*Twice/s);
  });

  test('does not show the words of an earlier turn, or any that an output guardrail has not passed', async () => {
    const replies = [{ text: 'Earlier.', calls: [{ name: 'unknown' }] }, { calls: [pays()] }];
    expect(await detailsOf(world, await parked(() => replies.shift()))).not.toContain('The model said');
    const guarded = await parked(says('hunter2', pays()), { agent: 'guarded' });
    expect(await detailsOf(world, guarded)).not.toContain('hunter2');
  });

  test('does not copy a credential from the request, or from what the model said', async () => {
    const key = `sk-${'k'.repeat(30)}`;
    const run = await parked(says(`Using ${key}`, pays()), { input: `My key is ${key}` });
    expect(await detailsOf(world, run)).toContain('`My key is [redacted]`\n- The model said: `Using [redacted]`');
  });

  test.each([
    ['a 420-character memo', { memo: 'm'.repeat(420), cents: 990000 }],
    ['a nested memo', { transfer: { to: { memo: 'm'.repeat(420), cents: 990000 } } }],
    ['80 long arguments', { ...fields(80), cents: 990000 }],
  ])('shows every name, and the amount, after %s', async (_, input) => {
    const details = await detailsOf(world, await parked(says('', pays(input))));
    for (const name of JSON.stringify(input).match(/"\w+":/g)) expect(details).toContain(name);
    expect(details).toContain('"cents":990000');
  });

  test('keeps its names, although the one before it has long values', async () => {
    const lines = Object.fromEntries(Array.from({ length: 18 }, (_, n) => [`address_line_${n}`, 'x']));
    const run = await parked(says('', pays(fields(39)), pays({ ...lines, cents: 990000 })));
    expect(await detailsOf(world, run)).toContain('"cents":990000');
    // What is clipped cannot be taken for the arguments.
    expect((await world.workflow(run).query('status')).approvals[0].input).toBeTypeOf('string');
  });

  test('among many with huge arguments leaves the details and the status small', async () => {
    const run = await parked(says('s'.repeat(5000), ...Array(12).fill(pays(fields(500)))), { input: 'r'.repeat(5000) });
    const details = await detailsOf(world, run);
    expect(details.match(/"…":"\d+ more"\}`/g)).toHaveLength(5);
    expect(details.length).toBeLessThan(5000);
    expect(JSON.stringify(await world.workflow(run).query('status')).length).toBeLessThan(9000);
  });

  test('shows its arguments unmasked, and a message is stored as it is', async () => {
    const key = `sk-${'k'.repeat(30)}`;
    const run = await parked(says('', pays({ key })), { input: key });
    expect(await detailsOf(world, run)).toContain(`"key":"${key}"`);
    expect((await world.reins.thread(run.id).messages())[0].content).toBe(key);
  });

  test('is used up by edited arguments that are invalid', async () => {
    const run = await parked(callsThenEchoes(pays()));
    await world.workflow(run).signal('approve', { id: 'a1', input: { cents: 'many' } });
    expect(await run.result()).toMatchObject({ status: 'completed', text: expect.stringContaining('cents') });
    await expect(run.approve('a1')).rejects.toThrow();
  });
});

test('a question shows the request and what the model said', async () => {
  const run = await parked(says('I need a region.', { name: 'askUser', input: { question: 'Where?' } }));
  expect(await detailsOf(world, run)).toMatch(/Question q1.*Refund order 7.*I need a region/s);
});

test("a background task's question does not show the words of a later turn", async () => {
  const replies = [{ calls: [{ name: 'hangs' }] }, { text: 'Later.', calls: [pays()] }];
  const run = await parked(() => replies.shift());
  expect((await eventOf(run, 'question_asked')).question.said).toBeUndefined();
});

describe('a steer or a follow-up', () => {
  async function steered(respond, request) {
    const run = await parked(respond, request);
    await world.workflow(run).signal('steer', 'Use store credit');
    await expect.poll(() => detailsOf(world, run)).toContain('**Queued for the model**: `Use store credit`');
    return run;
  }
  /** A failed workflow has its summary in the failure. */
  const summaryOf = (run) =>
    world
      .workflow(run)
      .result()
      .catch(({ cause }) => cause.details[0]);

  test('is acknowledged until the model has it', async () => {
    const run = await steered(says('', pays()));
    await run.approve('a1');
    expect(await summaryOf(run)).not.toHaveProperty('neverDelivered');
    expect(await detailsOf(world, run)).not.toContain('store credit');
  });

  test('is named by the result of a run that a signal aborts, whose workflow completes', async () => {
    const run = await steered(says('', pays()));
    await world.workflow(run).signal('followUp', 'f'.repeat(1000));
    await expect.poll(() => detailsOf(world, run)).toContain('fff');
    await world.workflow(run).signal('abort');
    const neverDelivered = ['Use store credit', `${'f'.repeat(99)}…`];
    expect(await summaryOf(run)).toMatchObject({ status: 'aborted', neverDelivered });
    expect(await detailsOf(world, run)).toContain('**Never delivered**: `Use store credit`');
    expect(await world.workflow(run).describe()).toMatchObject({
      status: { name: 'COMPLETED' },
      searchAttributes: { ReinsStatus: ['aborted'] },
    });
  });

  test('is named by the result of a run that fails, though it was sent to the thread', async () => {
    const thread = crypto.randomUUID();
    const run = await steered(says('', pays()), { agent: 'brief', thread });
    await world.reins.thread(thread).send('And hurry', { whenBusy: 'steer' });
    await run.approve('a1');
    expect(await summaryOf(run)).toMatchObject({ status: 'failed', neverDelivered: ['Use store credit', 'And hurry'] });
  });

  test('that an abort has handed back is queued again for the retry', async () => {
    const run = await steered(says('', pays()));
    await world.workflow(run).signal('followUp', 'Then write to them');
    await world.workflow(run).signal('abort');
    await run.result();
    world.server.respond = () => ({ calls: [pays()] });
    const again = await run.retry();
    await expect.poll(() => detailsOf(world, again)).toMatch(/Approval a1.*Queued for the model.*Then write/s);
  });

  test('that an input guardrail refuses is in the result, without its text', async () => {
    const run = await parked(says('', pays()), { agent: 'guarded' });
    await world.workflow(run).signal('steer', 'hunter2');
    await expect.poll(() => detailsOf(world, run)).toContain('Queued for the model');
    expect(await detailsOf(world, run)).not.toContain('hunter2');
    await run.approve('a1');
    expect(await summaryOf(run)).toMatchObject({
      status: 'completed',
      neverDelivered: ['An input guardrail refused this message.'],
    });
  });
});

describe('where to read a run', () => {
  const HOSTILE = "-x` [a](b) $(c) 'd'";

  test('is a command where there is no console', async () => {
    const run = await parked(says('', pays()));
    expect(await detailsOf(world, run)).toContain(`To read it: \`reins show ${run.id}\``);
  });

  test('keeps any id and tenant in one code span, and in one word each', async () => {
    world.server.respond = says('', pays());
    const id = `${HOSTILE}${crypto.randomUUID()}`;
    const args = [{ agent: 'clerk', input: 'Go.', tenant: 'a ![b](c)' }];
    await world.temporal.workflow.start('agentRun', { taskQueue: world.options.taskQueue, workflowId: id, args });
    await expect
      .poll(() => detailsOf(world, id))
      .toContain(
        `To read it: \`\` reins show '--tenant=a ![b](c)' -- '-x\` [a](b) $(c) '\\''d'\\''${id.slice(-36)}' \`\``,
      );
  });

  test("is its page in the console, a sub-agent's too", async () => {
    const own = await startWorld({ agents, consoleUrl: 'https://ops.test/agents/' });
    const respond = byAgent({ boss: says('', task('clerk')), clerk: says('', pays()) });
    const run = await parked(respond, { agent: 'boss' }, own);
    const [{ askedBy }] = (await run.status()).approvals;
    for (const id of [run.id, askedBy]) {
      const details = await detailsOf(own, id);
      expect(details).toContain(`[Open in the console](https://ops.test/agents/#/runs/${encodeURIComponent(id)})`);
      expect(details).not.toContain('To read it');
    }
    await run.abort();
    await untilStatus(run, 'aborted');
    expect(await detailsOf(own, run)).toContain('[Open in the console]');
  });

  test('cannot be an address that is not of the web', async () => {
    await expect(world.startWorker({ consoleUrl: 'javascript:alert(1)' })).rejects.toMatchObject({
      code: 'invalid_config',
    });
  });
});
