import { roundedNumberIn } from '../../protocol/numbers.js';
import type { Usage } from '../../protocol/usage.js';

const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
export const count = (number: number) => compact.format(number);

export const dollars = (usd: number) =>
  `$${usd.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: usd < 1 ? 4 : 2 })}`;

/** A model without a price is not passed off as free. */
export function cost({ costUsd, unpricedRequests }: Pick<Usage, 'costUsd' | 'unpricedRequests'>): string {
  if (costUsd > 0) return `${unpricedRequests ? '> ' : ''}${dollars(costUsd)}`;
  return unpricedRequests ? 'no price' : '–';
}

export function duration(ms: number): string {
  const seconds = Math.max(ms, 0) / 1000;
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  if (seconds < 60) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
  const hours = seconds / 3600;
  return hours < 48 ? `${Math.floor(hours)} h ${Math.floor((hours % 1) * 60)} min` : `${Math.floor(hours / 24)} days`;
}

/** Up to now, without an end. */
export const between = (start: string, end?: string) => (end ? Date.parse(end) : Date.now()) - Date.parse(start);

export function ago(time: string): string {
  const minutes = Math.floor(between(time) / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 48 * 60 ? `${Math.floor(minutes / 60)} h ago` : `${Math.floor(minutes / 1440)} days ago`;
}

export const words = (name: string) => name.replaceAll('_', ' ');

/** Emoji, and some scripts, need a joiner or a selector after a character of their own. */
const NEEDED = String.raw`(?<=[^\0-\u024F\p{DI}]\uFE0F?)[\u200C\u200D]|(?<=[^\0-\u024F\p{DI}]|[©®])\uFE0F|\uFE0F(?=\u20E3)`;
const UNSEEN = new RegExp(String.raw`[^\P{Cc}\n\t]|[\p{Zl}\p{Zp}]|(?=\p{DI})(?!${NEEDED}).`, 'gu');

/** Characters that are invisible or reorder their line could make arguments look like others. */
export const visible = (text: string) =>
  text.replace(UNSEEN, (mark) =>
    mark
      .split('')
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)
      .join(''),
  );

export const pretty = (value: unknown) => visible(JSON.stringify(value, null, 2) ?? '');

/** Throws words for a person if the text is not JSON, or has a number that would not arrive as it was typed. */
export function readJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new Error(`That is not JSON. ${(error as Error).message}`);
  }
  const rounded = roundedNumberIn(text);
  if (rounded) throw new Error(`The number ${rounded} is too large to keep exactly. Put it in quotes.`);
  return value;
}
