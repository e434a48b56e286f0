import { type Client, WorkflowExecutionAlreadyStartedError, WorkflowNotFoundError } from '@temporalio/client';
import type { Outgoing } from '../domain/changes.js';
import { code } from '../protocol/markdown.js';
import { NOTIFY_WORKFLOW } from '../protocol/wire.js';
import { removeSent } from '../store/outbox.js';
import type { Store } from '../store/store.js';
import { withRpcDeadline } from './workflow-status.js';

const AT_ONCE = 50;

/** Tells Temporal of committed writes, and returns how many got through. The others stay for the sweeper. */
export async function sendOutgoing(store: Store, client: Client, messages: Outgoing[]): Promise<number> {
  let delivered = 0;
  for (let from = 0; from < messages.length; from += AT_ONCE) {
    const some = messages.slice(from, from + AT_ONCE);
    const outcomes = await Promise.allSettled(
      some.map((message) => withRpcDeadline(client, () => send(client, message))),
    );
    const sent = some.filter((_, index) => outcomes[index]?.status === 'fulfilled').map(({ id }) => id);
    if (sent.length === 0) break;
    delivered += sent.length;
    // Every message can be sent twice, so a row that stays does no harm.
    await removeSent(store, sent).catch(() => {});
  }
  return delivered;
}

async function send(client: Client, { id, taskQueue, body }: Outgoing): Promise<void> {
  try {
    if ('signal' in body) return await client.workflow.getHandle(body.runId).signal(body.signal);
    await client.workflow.start(NOTIFY_WORKFLOW, {
      workflowId: `reins-notify-${id}`,
      workflowIdReusePolicy: 'REJECT_DUPLICATE',
      taskQueue,
      args: [body.notify],
      staticSummary: `${body.notify.hook} for run ${code(body.notify.runId)}`,
    });
  } catch (error) {
    if (!(error instanceof WorkflowNotFoundError || error instanceof WorkflowExecutionAlreadyStartedError)) throw error;
  }
}
