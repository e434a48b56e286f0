import { ReinsError } from './errors.js';
import { quote } from './text.js';

/** Milliseconds, or a number with a unit: `'250ms'`, `'30s'`, `'5m'`, `'2h'`, `'7d'`. */
export type Duration = number | `${number}${'ms' | 's' | 'm' | 'h' | 'd'}`;

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const LONGEST = 100 * 365 * 86_400_000;

export function parseDuration(duration: number | string): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)\s*(ms|s|m|h|d)$/.exec(String(duration)) ?? [];
  const ms = typeof duration === 'number' ? duration : Number(amount) * (UNITS[unit] ?? Number.NaN);
  return ms > 0 && ms <= LONGEST ? Math.ceil(ms) : undefined;
}

export const isoTime = (ms: number | null) => (ms === null ? undefined : new Date(ms).toISOString());

export function toMs(duration: Duration, setting: string): number {
  const ms = parseDuration(duration);
  if (ms !== undefined) return ms;
  throw new ReinsError(
    'invalid_config',
    `${setting} is ${quote(String(duration))}. Give a positive number of milliseconds, or text such as "30s", "5m", "2h" or "7d".`,
  );
}
