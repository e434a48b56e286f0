import type { Json } from './json.js';
import { clip } from './text.js';

/** From the mildest to the last resort: how long a text may be, how many items a list has, and how deep it goes. */
const LEVELS = [
  { text: 200, items: 20, depth: 8 },
  { text: 80, items: 10, depth: 8 },
  { text: 40, items: 5, depth: 8 },
  { text: 16, items: 2, depth: 8 },
  { text: 16, items: 1, depth: 2 },
  { text: 8, items: 0, depth: 1 },
];
const MOST_NAMES = 40;
const LONGEST_NAME = 40;

/** A value of about `length` characters as JSON. Long values are clipped one by one, so that none hides another's name. */
export function previewOf(value: Json, length: number): Json {
  let preview = value;
  for (const [place, level] of LEVELS.entries()) {
    // Names go only if twice the room does not hold them.
    const room = (LEVELS[place]?.depth ?? 0) < 8 ? 2 * length : length;
    if (JSON.stringify(preview).length <= room) break;
    preview = shrink(value, level, 0);
  }
  return preview;
}

function shrink(value: Json | undefined, level: (typeof LEVELS)[number], depth: number): Json {
  if (typeof value === 'string') return clip(value, level.text);
  if (typeof value !== 'object' || value === null) return value ?? null;
  if (depth >= level.depth) return Array.isArray(value) ? '[…]' : '{…}';
  if (Array.isArray(value)) {
    const more = value.length > level.items ? [`… ${value.length - level.items} more`] : [];
    return [...value.slice(0, level.items).map((item) => shrink(item, level, depth + 1)), ...more];
  }
  const fields = Object.entries(value);
  const kept = fields.slice(0, MOST_NAMES).map(([name, field], place) => [
    // Two long names may begin alike.
    name.length > LONGEST_NAME ? `${clip(name, LONGEST_NAME)}${place}` : name,
    shrink(field, level, depth + 1),
  ]);
  return Object.fromEntries(fields.length > MOST_NAMES ? [...kept, ['…', `${fields.length - MOST_NAMES} more`]] : kept);
}
