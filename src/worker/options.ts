import type { DataConverter } from '@temporalio/common';
import type { Settings } from '../activities/runtime/services.js';
import type { Agents } from '../agent/registry.js';
import { type Duration, toMs } from '../protocol/duration.js';
import { ReinsError } from '../protocol/errors.js';
import { webAddress } from '../protocol/links.js';
import { wrappingOf } from '../store/encryption/wrappers.js';
import type { StoreOptions } from '../store/store.js';
import { assertKnown, limitsOf, type SharedOptions } from '../temporal/settings.js';

const DURATIONS = {
  heartbeatTimeout: '10s',
  abortGrace: '30s',
  shutdownGrace: '25s',
  deployGrace: '1m',
  streamIdleTimeout: '5m',
  retryDelay: '1s',
  maxRetryDelay: '1m',
  jobTimeout: '25h',
  jobPollInterval: '1s',
  maxJobPollInterval: '1m',
  jobCancelTimeout: '10s',
  cleanupTimeout: '5m',
  lockCheckInterval: '5s',
} as const satisfies Record<string, Duration>;

export interface Timing {
  /** How long a silent worker is waited for before another takes over. Default 10 s. */
  heartbeatTimeout?: Duration;
  /** How long running tools are awaited after an abort. Default 30 s. */
  abortGrace?: Duration;
  /** How long running tools may go on after SIGTERM. Default 25 s. */
  shutdownGrace?: Duration;
  /** How long a worker passes on work whose agent, tool or cleanup it lacks, before that counts as removed. Default 1 min. */
  deployGrace?: Duration;
  /** How long a provider may stay silent. Default 5 min. */
  streamIdleTimeout?: Duration;
  /** The wait before the first retry of a model request or an idempotent tool. It doubles each time. Default 1 s. */
  retryDelay?: Duration;
  /** Default 1 min. A provider's Retry-After may be longer. */
  maxRetryDelay?: Duration;
  /** For tools that set none. Default: no limit. */
  toolTimeout?: Duration;
  /** For deferred requests, and job tools that set none. Default 25 h. */
  jobTimeout?: Duration;
  /** The wait after a job's first poll. It grows by half each time. Default 1 s. */
  jobPollInterval?: Duration;
  /** Default 1 min. */
  maxJobPollInterval?: Duration;
  /** How long settling waits for a remote cancel before it leaves it to the sweeper. Default 10 s. */
  jobCancelTimeout?: Duration;
  /** For each cleanup. Default 5 min. */
  cleanupTimeout?: Duration;
  /** How often a worker checks that the holder of a lock that runs wait for is alive. Default 5 s. */
  lockCheckInterval?: Duration;
}

/** The options of Reins's part of a worker, whether Reins makes the worker or is a plugin of yours. */
export interface ReinsOptions extends StoreOptions, Pick<SharedOptions, 'limits'> {
  /** The agents that requests may start. Their handoffs and sub-agents come with them. */
  agents: Agents;
  timing?: Timing;
  /** How often a model request is repeated, for each model, and an idempotent tool. Default 3 each. With `provider` unset, a 429 is waited out. */
  retries?: { provider?: number; tool?: number };
  /** Set to false to keep all conversation text out of Temporal's history. With encryption and no codec, it is. */
  previews?: boolean;
  /** Where the console is served, so that each run links to its page from the Temporal UI. Default: `REINS_CONSOLE_URL`. */
  consoleUrl?: string;
  /** The number of history events after which a run continues as new. Default 2,000. */
  rolloverEvents?: number;
  /** How often the sweeper runs, or false not to set it up. Default: as it has been set up, or 1 min. */
  sweepInterval?: Duration | false;
  /** How long closed runs, and their token deltas, are kept. Default: for ever. */
  retention?: { deltas?: Duration; runs?: Duration };
}

const optionalMs = (duration: Duration | undefined, setting: string) =>
  duration === undefined ? undefined : toMs(duration, setting);

function count(value: number | undefined, fallback: number, setting: string): number {
  if (value === undefined || (Number.isInteger(value) && value >= 0)) return value ?? fallback;
  throw new ReinsError('invalid_config', `${setting} is ${value}. Give a whole number that is not negative.`);
}

/** What an encrypted store keeps out of Temporal's history. */
function withholdsOf(options: ReinsOptions, converter: DataConverter | undefined): Settings['withholds'] {
  const isEncrypted = wrappingOf(options.encryptionKeys).wrappers.length > 0;
  const payloads = isEncrypted && !converter?.payloadCodecs?.length;
  if (payloads && options.previews) {
    throw new ReinsError(
      'invalid_config',
      "The store is encrypted, and previews would be readable in Temporal's history. Leave `previews` out, or give `dataConverter` a payload codec.",
    );
  }
  return { payloads, failures: payloads || (isEncrypted && !converter?.failureConverterPath) };
}

export function settingsOf(
  options: ReinsOptions,
  converter?: DataConverter,
): Settings & { shutdownGrace: number; sweepInterval?: number | false } {
  const { timing = {}, retries, retention, sweepInterval } = options;
  const names = Object.keys(DURATIONS) as (keyof typeof DURATIONS)[];
  assertKnown('timing', timing, [...names, 'toolTimeout']);
  assertKnown('retries', retries, ['provider', 'tool']);
  assertKnown('retention', retention, ['deltas', 'runs']);
  const withholds = withholdsOf(options, converter);
  const durations = names.map((name) => [name, toMs(timing[name] ?? DURATIONS[name], `timing.${name}`)]);
  return {
    ...(Object.fromEntries(durations) as Record<keyof typeof DURATIONS, number>),
    toolTimeout: optionalMs(timing.toolTimeout, 'timing.toolTimeout'),
    limits: limitsOf(options),
    previews: options.previews ?? !withholds.payloads,
    consoleUrl: webAddress(options.consoleUrl ?? (process.env.REINS_CONSOLE_URL || undefined), 'consoleUrl'),
    withholds,
    waitsOutThrottling: retries?.provider === undefined,
    rolloverEvents: count(options.rolloverEvents, 2000, 'rolloverEvents'),
    providerRetries: count(retries?.provider, 3, 'retries.provider'),
    toolRetries: count(retries?.tool, 3, 'retries.tool'),
    sweepInterval: sweepInterval === false ? false : optionalMs(sweepInterval, 'sweepInterval'),
    retention: {
      deltas: optionalMs(retention?.deltas, 'retention.deltas'),
      runs: optionalMs(retention?.runs, 'retention.runs'),
    },
  };
}
