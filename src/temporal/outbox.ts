import { type Client, WorkflowExecutionAlreadyStartedError, WorkflowNotFoundError } from '@temporalio/client';
import type { Outgoing } from '../domain/changes.js';
import { code } from '../protocol/markdown.js';
import { NOTIFY_WORKFLOW } from '../protocol/wire.js';
import { recordSending } from '../store/outbox.js';
import type { Store } from '../store/store.js';
import { recoverOnSuspicion } from './recover.js';
import { hasGrpcCode, withRpcDeadline } from './workflow-status.js';

const AT_ONCE = 50;

/** gRPC's codes for a call that got no verdict: cancelled, past its deadline, and unavailable. */
const NO_ANSWER = [1, 4, 14];

/** Tells Temporal of committed writes, and returns how many got through. The others stay for the sweeper. */
export async function sendOutgoing(
  store: Store,
  temporal: Client,
  messages: Outgoing[],
  { areStored } = { areStored: true },
): Promise<number> {
  let delivered = 0;
  for (let from = 0; from < messages.length; from += AT_ONCE) {
    const some = messages.slice(from, from + AT_ONCE);
    const outcomes = await Promise.all(some.map((message) => tryToSend(temporal, message, store.id)));
    const thatWere = (...wanted: Sending[]) => some.filter((_, index) => wanted.includes(outcomes[index] as Sending));
    if (thatWere('unanswered').length === some.length) break;
    const sent = thatWere('sent', 'no workflow');
    delivered += sent.length;
    // Every message can be sent twice, so a row that stays does no harm.
    if (areStored) await recordSending(store, sent, thatWere('refused')).catch(() => {});
    await Promise.allSettled(
      thatWere('no workflow').map(
        ({ body }) => 'signal' in body && recoverOnSuspicion({ store, temporal }, body.runId),
      ),
    );
  }
  return delivered;
}

type Sending = 'sent' | 'no workflow' | 'refused' | 'unanswered';

async function tryToSend(client: Client, message: Outgoing, store: string): Promise<Sending> {
  try {
    await withRpcDeadline(client, () => send(client, message, store));
    return 'sent';
  } catch (error) {
    if (error instanceof WorkflowNotFoundError) return 'no workflow';
    if (error instanceof WorkflowExecutionAlreadyStartedError) return 'sent';
    return NO_ANSWER.some((code) => hasGrpcCode(error, code)) ? 'unanswered' : 'refused';
  }
}

async function send(client: Client, { id, taskQueue, body }: Outgoing, store: string): Promise<void> {
  if ('signal' in body) return client.workflow.getHandle(body.runId).signal(body.signal);
  await client.workflow.start(NOTIFY_WORKFLOW, {
    workflowId: `reins-notify-${id}`,
    workflowIdReusePolicy: 'REJECT_DUPLICATE',
    taskQueue,
    args: [body.notify, { store }],
    staticSummary: `${body.notify.hook} for run ${code(body.notify.runId)}`,
  });
}
