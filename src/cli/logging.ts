import '../worker/check-worker-sdk.js';
import { DefaultLogger, type LogEntry, type LogLevel, Runtime } from '@temporalio/worker';
import { messageOf } from '../protocol/errors.js';
import { safeLine } from './escape.js';
import type { Output } from './output.js';

export interface LoggingOptions {
  level: LogLevel;
  json?: boolean;
  /** Drops every entry. */
  silent?: boolean;
}

/** What a person needs of an entry's fields. JSON has them all. */
const TELLING = ['state', 'status', 'reinsRunId', 'workflowId', 'activityType', 'error'];

/**
 * Has Temporal's runtime log one line an entry, and leave signals to the command. An agents file that has installed a
 * runtime of its own keeps it.
 */
export function installLogging(output: Output, { level, json, silent }: LoggingOptions): void {
  const write = ({ level, message, meta = {}, timestampNanos }: LogEntry) => {
    const time = new Date(Number(timestampNanos / 1_000_000n));
    const fields = Object.entries(meta).map(([name, value]) => [name, plain(value)] as const);
    if (json) return output.json({ ...Object.fromEntries(fields), time, level, message });
    const told = fields.filter(([name]) => TELLING.includes(name)).map(([name, value]) => ` ${name}=${value}`);
    const style = level === 'ERROR' ? 'red' : level === 'WARN' ? 'yellow' : undefined;
    output.line(safeLine(`${time.toISOString()} ${level} ${message}${told.join('')}`), style);
  };
  try {
    Runtime.install({
      logger: new DefaultLogger(level, silent ? () => {} : write),
      telemetryOptions: {
        logging: { filter: { core: level === 'ERROR' ? 'ERROR' : 'WARN', other: 'ERROR' }, forward: {} },
      },
      shutdownSignals: [],
    });
  } catch (error) {
    if (!(error instanceof Error && error.name === 'IllegalStateError')) throw error;
  }
}

const plain = (value: unknown) =>
  ['string', 'number', 'boolean', 'undefined'].includes(typeof value) ? value : messageOf(value);
