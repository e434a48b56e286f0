import '../worker/check-worker-sdk.js';
import { createRequire } from 'node:module';
import type * as ProtoUtils from '@temporalio/common/proto-utils';
import { type ReplayWorkerOptions, Worker } from '@temporalio/worker';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { workflowBundleFor } from '../worker/bundle.js';

type History = ProtoUtils.History;

export interface RecordedHistory {
  /** As Temporal's client fetches it, or the parsed JSON that the Temporal UI or `temporal workflow show` exports. */
  history: unknown;
  /** Default: the id in the history's first event. */
  workflowId?: string;
  /** What the report calls it. Default: the workflow id. */
  name?: string;
}

/** What the worker that recorded the histories was given. The default bundle is the installed version's. */
export type ReplayOptions = Pick<
  ReplayWorkerOptions,
  'dataConverter' | 'interceptors' | 'workflowBundle' | 'bundlerOptions' | 'plugins'
>;

export interface ReplayReport {
  /** How many histories there were, failed ones included. */
  replayed: number;
  failures: { name: string; message: string }[];
}

/**
 * Replays histories against the installed version of Reins. It needs no server, store or agent, and repeats no effect.
 *
 * @example
 * const { failures } = await replayHistories(client.workflow.list({ query }).intoHistories());
 *
 * @throws ReinsError `run_not_found` if there is nothing to replay, and `invalid_input` for what is not a history.
 */
export async function replayHistories(
  histories: Iterable<RecordedHistory> | AsyncIterable<RecordedHistory>,
  options: ReplayOptions = {},
): Promise<ReplayReport> {
  const { dataConverter, plugins } = options;
  const workflowBundle = options.workflowBundle ?? (await workflowBundleFor(options));
  const names: string[] = [];
  async function* prepared() {
    for await (const recorded of histories) {
      const history = toHistory(
        recorded.history,
        recorded.name ?? recorded.workflowId ?? `History ${names.length + 1}`,
      );
      const started = history.events?.[0]?.workflowExecutionStartedEventAttributes;
      const workflowId = recorded.workflowId ?? (started?.workflowId || 'unknown');
      names.push(recorded.name ?? workflowId);
      yield { workflowId, history };
    }
  }

  const report: ReplayReport = { replayed: 0, failures: [] };
  for await (const { error } of Worker.runReplayHistories({ dataConverter, plugins, workflowBundle }, prepared())) {
    const name = names[report.replayed++] ?? '';
    if (error) report.failures.push({ name, message: error.message });
  }
  if (report.replayed > 0) return report;
  throw new ReinsError('run_not_found', 'There was no history to replay, so nothing was checked.');
}

function toHistory(given: unknown, name: string): History {
  const refuse = (problem: string) => new ReinsError('invalid_input', `${name} is not a workflow history: ${problem}`);
  const events = Array.isArray(given) ? given : (given as History | null)?.events;
  if (!Array.isArray(events) || !events[0]?.workflowExecutionStartedEventAttributes) {
    throw refuse('it has no "events" that begin with the start of a workflow.');
  }
  // The client's event ids are 64-bit objects.
  if (typeof events[0].eventId === 'object') return { events };
  const input = events[0].workflowExecutionStartedEventAttributes.input?.payloads?.[0];
  if (input !== undefined && (typeof input?.metadata !== 'object' || typeof input.data === 'object')) {
    throw refuse('its payloads are decoded. In the Temporal UI, download it as "Encoded".');
  }
  try {
    return protoUtils().historyFromJSON({ events });
  } catch (error) {
    // Temporal's SDK 1.24 throws this for any JSON history where npm has given its packages a protobufjs each.
    if (messageOf(error) === 'type must be a Type') {
      const remedy = 'Upgrade it to 1.27 or later, or run: npm install protobufjs@8 && npm dedupe';
      throw new ReinsError('setup_failed', `Temporal's SDK has several copies of protobufjs. ${remedy}`);
    }
    throw refuse(messageOf(error).slice(0, 300));
  }
}

/** Temporal's SDK 1.24 has this module only under `lib`. */
function protoUtils(): typeof ProtoUtils {
  const require = createRequire(import.meta.url);
  try {
    return require('@temporalio/common/proto-utils');
  } catch {
    return require('@temporalio/common/lib/proto-utils');
  }
}
