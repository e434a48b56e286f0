import { clip } from './text.js';

/** The first whole number in valid JSON that parsing changes, such as a 64-bit id. */
export function roundedNumberIn(json: string): string | undefined {
  const numbers =
    json
      .replace(/\\./g, '')
      .replace(/"[^"]*"/g, '')
      .match(/-?\d[\d.e+-]*/gi) ?? [];
  const isRounded = (it: string) => (/^-?\d+$/.test(it) ? !Number.isSafeInteger(+it) : !Number.isFinite(+it));
  const found = numbers.find(isRounded);
  return found && clip(found, 80);
}
