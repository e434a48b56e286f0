import { InvalidArgumentError } from 'commander';
import { parseDuration } from '../protocol/duration.js';

// Parsers of options' values.

export const wholeNumber = (least: number, most: number) => (value: string) => {
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
};

export const port = wholeNumber(0, 65_535);
export const pageSize = wholeNumber(1, 1000);

/** An empty value is most often a shell variable that is not set, and must not fall back to a default. */
export function notEmpty(value: string): string {
  if (value !== '') return value;
  throw new InvalidArgumentError('It must not be empty.');
}

export function duration(value: string): number {
  const ms = parseDuration(value);
  if (ms !== undefined) return ms;
  throw new InvalidArgumentError('Give a duration such as 30s, 5m or 2h.');
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export function labels(value: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, label] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
  if (name === undefined || label === undefined) throw new InvalidArgumentError('Write it as name=value.');
  if (Object.hasOwn(earlier, name)) throw new InvalidArgumentError('A label has only one value.');
  return { ...earlier, [name]: label };
}
