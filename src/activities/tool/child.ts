import { cancelledPartWay, failure } from '../../domain/call-answers.js';
import { childForCall } from '../../domain/claims.js';
import type { Run } from '../../domain/run.js';
import { parkForChild } from '../../domain/waits/child.js';
import { tooLarge } from '../../protocol/limits.js';
import type { StoredRequest } from '../../protocol/request.js';
import type { CallResult } from '../../protocol/wire.js';
import { readResult } from '../../store/reads.js';
import type { CallAttempt } from './call-attempt.js';
import type { Usable } from './lookup.js';

/** Claims the call with a child run, for the workflow to start. */
export async function startChild(call: CallAttempt, agent: string, { tool, input }: Usable): Promise<CallResult> {
  const { childDepth } = call.attempt.services.settings.limits;
  if (call.run.spec.depth >= childDepth) {
    const { code, message } = tooLarge('The nesting of sub-agents', `${childDepth} levels (limits.childDepth)`);
    return call.finish(failure('error', `${code}: ${message} Do the task yourself.`));
  }
  const task = (input as { input: string }).input;
  return launch(
    call,
    await call.claim(tool, (draft, parent, record) => childForCall(draft, parent, record, agent, task)),
  );
}

function launch({ attempt }: CallAttempt, { id, agent }: Run): CallResult {
  const request: StoredRequest = { stored: { store: attempt.services.store.id } };
  return { next: 'child', id, agent, request };
}

/** The workflow has stopped awaiting the child: usually because it has ended, and otherwise after a Reset or a terminate. */
export async function followChild(call: CallAttempt): Promise<CallResult> {
  const { store } = call.attempt.services;
  const { id, tool, detail } = call.record;
  const child = await store.findRun(detail.childId ?? '');
  if (!child) return call.finish(failure('error', 'The sub-agent was deleted.'));
  if (child.status === 'unconfirmed') return launch(call, child);
  const result = await readResult(store, child);
  if (!result) return call.park((draft, run) => parkForChild(draft, run, id, child.id));
  const { status, output, text, error, reason } = result;
  if (status === 'aborted' && detail.isCancelled) return call.finish(cancelledPartWay());
  const why = error ? `${error.code}: ${error.message}` : (reason ?? '');
  const produced =
    status === 'completed' ? { result: output ?? text } : { error: `The sub-agent ended as ${status}. ${why}`.trim() };
  return call.finishWith(call.agent.tools.get(tool), detail.input, produced);
}
