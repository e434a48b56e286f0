import { tooLarge } from '../../protocol/limits.js';
import { toMessages } from '../../protocol/messages.js';
import type { StoredRequest } from '../../protocol/request.js';
import type { CallResult } from '../../protocol/wire.js';
import { insertRun } from '../../store/admission.js';
import { failure } from '../../store/calls.js';
import { derivedId } from '../../store/ids.js';
import { readResult } from '../../store/reads.js';
import type { Run } from '../../store/run-state.js';
import type { CallRun } from './call-run.js';

/** Records a child run for the workflow to start. Its id comes from the call's, so there is only ever one. */
export async function startChild(it: CallRun, agent: string, input: unknown): Promise<CallResult> {
  const { childDepth } = it.attempt.services.settings.limits;
  if (it.run.spec.depth >= childDepth) {
    const { code, message } = tooLarge('The nesting of sub-agents', `${childDepth} levels (limits.childDepth)`);
    return it.finish(failure('error', `${code}: ${message} Do the task yourself.`));
  }
  const id = derivedId('run', it.call.id);
  const child = await it.claim(async (tx, parent, call) => {
    call.stage = 'waiting';
    call.detail.childId = id;
    const { tenant, taskQueue, spec } = parent;
    const request = { agent, context: spec.context };
    const messages = toMessages((input as { input: string }).input);
    const extra = { callId: call.id };
    const admission = { id, kind: 'agent', tenant, thread: id, taskQueue, request, messages, parent, extra } as const;
    return (await tx.findRun(id)) ?? insertRun(tx, parent.mutex, admission);
  });
  return launch(it, child);
}

function launch({ attempt }: CallRun, { id, agent }: Run): CallResult {
  const request: StoredRequest = { stored: { store: attempt.services.store.id } };
  return { next: 'child', id, agent, request };
}

/** The workflow has stopped awaiting the child: usually because it has ended, and otherwise after a Reset or a terminate. */
export async function followChild(it: CallRun): Promise<CallResult> {
  const { store } = it.attempt.services;
  const { childId = '' } = it.call.detail;
  const child = await store.findRun(childId);
  if (!child) return it.finish(failure('error', 'The sub-agent was deleted.'));
  if (child.status === 'unconfirmed') return launch(it, child);
  const result = await readResult(store.db, child);
  if (!result) {
    return it.park(async (tx, run) => {
      if ((await tx.run(childId)).closedAt === null) run.state.waits[it.call.id] = { poll: 'child' };
    });
  }
  const { status, output, text, error, reason } = result;
  const tool = it.agent.tools.get(it.call.tool);
  if (status === 'completed') return it.answer(tool, it.call.detail.input, { result: output ?? text });
  const why = error ? `${error.code}: ${error.message}` : (reason ?? '');
  return it.answer(tool, it.call.detail.input, { error: `The sub-agent ended as ${status}. ${why}`.trim() });
}
