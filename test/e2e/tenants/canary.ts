import { expect } from 'vitest';
import { z } from 'zod';
import { askUser } from '../../../src/agent/tools/index.js';
import { defineExternalAgent, defineTool } from '../../../src/index.js';
import { eventOf, untilStatus } from '../../support/world.js';
import { named, task, toolThat } from '../teams/script.js';

/** Each field that a user, a model or a tool can fill gets a word of its own, so that a leak says where it is from. */
export const canariesIn = (text) => [...new Set(text.match(/CANARY_[a-z]+/g) ?? [])].sort();

export function canaryWorld() {
  const tokens = [];
  const inputSchema = z.looseObject({});
  const tools = {
    async: defineTool({
      inputSchema,
      async execute(_, ctx) {
        await ctx.progress('CANARY_progress');
        await ctx.once('sandbox', () => 'CANARY_once');
        await ctx.onCleanup('drop', 'CANARY_cleanup');
        return 'CANARY_result';
      },
    }),
    fails: toolThat(() => Promise.reject(new Error('CANARY_thrown'))),
    pay: defineTool({ inputSchema, needsApproval: true, execute: () => 'paid' }),
    build: defineTool({
      inputSchema,
      job: { start: (_, ctx) => tokens.push(ctx.jobToken) && 'CANARY_handle', cancel() {} },
    }),
  };
  const open = async (host) => ({
    async prompt() {
      host.onUpdate({ kind: 'tool_start', id: '1', tool: 'CANARY_reported', input: { path: 'CANARY_path' } });
      await host.requestPermission({ id: '1', tool: 'CANARY_title', input: {} });
      return { stopReason: 'end_turn' };
    },
    close: async () => {},
  });
  const agents = (model) => [
    named('a', model, {
      tools: { ...tools, child: named('child', model).asTool() },
      cleanups: { drop: () => Promise.reject(new Error('CANARY_warning')) },
      toolApproval: { pay: { type: 'user-approval', reason: 'CANARY_note' } },
      compaction: { keepTokens: 1 },
    }),
    defineExternalAgent({ name: 'external', driver: { open } }),
    named('asker', model, {
      tools: {
        askUser: askUser(),
        later: defineTool({
          ...{ inputSchema, background: true, execute: () => 'CANARY_whole' },
          toModelOutput: () => ({ type: 'text', value: `CANARY_late ${'.'.repeat(100_000)} CANARY_unclipped` }),
        }),
      },
    }),
  ];

  function respond({ system, messages, lastUser, toolResults, index }) {
    if (system.startsWith('You summarise')) return 'CANARY_summary';
    if (system === 'child') return 'CANARY_child';
    if (system === 'asker') {
      const ask = { name: 'askUser', input: { question: 'CANARY_question', choices: ['CANARY_choice'] } };
      return messages.length > 2 ? 'Done.' : { calls: [ask, ask, { name: 'later', input: { a: 'CANARY_beside' } }] };
    }
    if (lastUser.includes('CANARY_refused')) return { status: 401, body: { error: { message: 'CANARY_provider' } } };
    if (index === 0) return { status: 503, body: { error: { message: 'CANARY_retry' } } };
    if (toolResults.length > 0 || lastUser.includes('CANARY_steer')) return 'CANARY_answer';
    const calls = ['async', 'fails', 'pay', 'build', 'CANARY_tool'].map((name) => ({
      name,
      input: { a: 'CANARY_argument' },
    }));
    return {
      chunks: ['CANARY_text ', 'CANARY_delta'],
      reasoning: 'CANARY_reasoning',
      calls: [...calls, task('child', 'CANARY_task')],
    };
  }

  /** Returns the ids of all the workflows. */
  async function play(reins) {
    const thread = reins.thread('t');
    const file = { type: 'file', mediaType: 'text/plain', data: { type: 'text', text: 'CANARY_file' } };
    const input = [{ role: 'user', content: [{ type: 'text', text: 'CANARY_input' }, file] }];
    const run = await thread.send(input, {
      agent: 'a',
      context: { user: 'CANARY_context' },
      idempotencyKey: `CANARY_key ${crypto.randomUUID()}`,
    });
    const { runId: child } = await eventOf(run, ({ parentId }) => parentId, { children: true });
    await untilStatus(run, 'awaiting_approval');
    await run.steer('CANARY_steer');
    await run.approve('a1', {
      input: { a: 'CANARY_edit' },
      reason: 'CANARY_reason',
      by: 'CANARY_actor',
      remember: true,
    });
    await expect.poll(() => tokens.length).toBeGreaterThan(0);
    await reins.jobs.complete(tokens.pop(), 'CANARY_job');
    expect(await run.result()).toMatchObject({ text: 'CANARY_answer', warnings: [{ code: 'cleanup_failed' }] });
    const compaction = await thread.compact({ instructions: 'CANARY_focus' });
    expect((await compaction.result()).text).toBe('CANARY_summary');
    await thread.enqueue('nextRun', 'CANARY_inbox');
    await reins.resource('r').block('CANARY_block');

    const failed = await reins.start({ agent: 'a', input: 'CANARY_refused' });
    expect((await failed.result()).error.message).toContain('CANARY_provider');
    const external = await reins.start({ agent: 'external', input: 'CANARY_prompt' });
    await eventOf(external, 'approval_requested');
    await external.abort('CANARY_abort');
    await external.result();
    const asker = await reins.start({ agent: 'asker', input: 'Go.' });
    await expect.poll(async () => (await asker.status()).questions).toHaveLength(2);
    const who = { reason: 'CANARY_pause', by: 'CANARY_pauser' };
    await reins.pause(who);
    await asker.pause(who);
    await asker.answer('q1', 'CANARY_choice', { by: 'CANARY_answerer' });
    await asker.answer('q2', undefined, { error: 'CANARY_unanswered' });
    await expect.poll(async () => (await asker.status()).waitingFor).toContain('pause:tenant');
    await reins.resume(who);
    await asker.resume(who);
    expect((await asker.result()).status).toBe('completed');
    return [run.id, child, compaction.id, failed.id, external.id, asker.id];
  }
  return { agents, respond, play };
}

/** What the public API gives of those runs. */
export async function readAll(reins, ids) {
  const read = [await reins.thread('t').entries(), await reins.thread('t').inbox(), await reins.resource('r').status()];
  for (const id of ids) {
    read.push(await reins.run(id).result());
    for await (const event of reins.run(id).events()) read.push(event);
  }
  return read;
}
