import { z } from 'zod';
import type { Duration } from '../../protocol/duration.js';
import { toMs } from '../../protocol/duration.js';
import { checkOptions } from '../check-options.js';
import { builtIn } from './built-in.js';

export interface SleepOptions {
  description?: string;
  /** The longest sleep that the model may ask for. Default: a week. */
  max?: Duration;
}

// Models that have to fill every field send null for the one that they do not mean.
const inputSchema = z
  .object({
    seconds: z.number().min(0).nullish().describe('How long to sleep.'),
    until: z.iso.datetime({ offset: true }).nullish().describe('When to wake, such as 2030-01-31T09:00:00+01:00.'),
  })
  .refine(({ seconds, until }) => (typeof seconds === 'number') !== Boolean(until), 'Give either seconds or until.');

/**
 * Lets the model wait for a time, with no worker slot held. A steer ends the sleep early.
 *
 * @example tools: { sleep: sleep({ max: '12h' }) }
 */
export function sleep(options: SleepOptions = {}) {
  checkOptions(options, { description: 'honoured', max: 'honoured' }, 'sleep()');
  const { max = '7d', ...more } = options;
  const mostMs = toMs(max, 'max of sleep()');
  const description = `Wait for some seconds or until a time, for at most ${mostMs / 1000} seconds. The result has the current time.`;
  return builtIn({ description, ...more, inputSchema, reins: { builtIn: { name: 'sleep', mostMs } } }, 'sleep()');
}
