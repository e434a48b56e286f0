import type { Json } from './json.js';
import { clip } from './text.js';

/** How long a text may be, how many items a list has, how deep the preview goes, and how many names an object has. */
interface Level {
  text: number;
  items: number;
  /** In place of `text`, inside a list. */
  listed?: number;
  depth?: number;
  names?: number;
}

/** These leave each value long enough to recognise. */
const MILD: Level[] = [
  { text: 200, items: 20 },
  { text: 80, items: 10 },
  { text: 40, items: 5 },
];
const HARSH: Level[] = [
  { text: 16, items: 5 },
  { text: 8, items: 2 },
  { text: 2, items: 1 },
  ...[4, 2, 1].map((depth) => ({ text: 2, items: 1, depth })),
  ...[128, 64, 32, 16, 8, 4, 2, 1].map((names) => ({ text: 8, items: 1, depth: 1, names })),
];
const LAST_RESORT: Level = { text: 8, items: 0, depth: 1, names: 0 };
const LONGEST_NAME = 40;
const SHORT_TEXT = 16;

export interface PreviewOptions {
  /** The length, as JSON, that long values are clipped to reach. */
  length: number;
  /** The length that it may have for the sake of its names. Those that do not fit are counted. */
  most: number;
  /** Gets each text that is shown, before it is clipped, with the names of the fields around it. */
  mask?(text: string, names: string[]): string;
}

/** Clips long values one by one, so that none hides another's name. */
export function previewOf(value: Json, { length, most, mask }: PreviewOptions): Json {
  const tries: (readonly [Level, room: number])[] = [
    ...[length, 200, 80].map((text) => [{ text, items: most }, length] as const),
    ...[40, SHORT_TEXT].map((listed) => [{ text: 40, listed, items: most }, most] as const),
    [{ text: SHORT_TEXT, items: most }, most],
    ...MILD.map((level) => [level, length] as const),
    ...[...MILD.slice(-1), ...HARSH].map((level) => [level, most] as const),
  ];
  for (const [level, room] of tries) {
    if (JSON.stringify(shrink(value, level)).length > room) continue;
    // Masking is slow, so it comes last. A mask can be longer than what it hides.
    const preview = shrink(value, { ...level, mask });
    if (JSON.stringify(preview).length <= most) return preview;
  }
  return shrink(value, { ...LAST_RESORT, mask });
}

/** The `most` with which a preview leaves out no name, but those far down a list. */
export const roomForNames = (value: Json) => JSON.stringify(shrink(value, { text: SHORT_TEXT, items: 5 })).length;

function shrink(
  value: Json | undefined,
  level: Level & Pick<PreviewOptions, 'mask'>,
  depth = 0,
  names: string[] = [],
): Json {
  if (typeof value === 'string') return clip(level.mask?.(value, names) ?? value, level.text);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (depth === level.depth) return Array.isArray(value) ? '[…]' : '{…}';
  if (Array.isArray(value)) {
    const more = value.length > level.items ? [`… ${value.length - level.items} more`] : [];
    const inner = { ...level, text: level.listed ?? level.text };
    return [...value.slice(0, level.items).map((item) => shrink(item, inner, depth + 1, names)), ...more];
  }
  const fields = Object.entries(value);
  const kept = fields.slice(0, level.names).map(([key, field], place) => [
    // Two long names may begin alike.
    key.length > LONGEST_NAME ? `${clip(key, LONGEST_NAME)}${place}` : key,
    shrink(field, level, depth + 1, [...names, key]),
  ]);
  const more = fields.length > kept.length ? [['…', `${fields.length - kept.length} more`]] : [];
  return Object.fromEntries([...kept, ...more]);
}
