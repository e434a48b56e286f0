import type { Json } from '../../protocol/json.js';

const leavesOf = (value: Json | undefined): (string | number)[] => {
  if (typeof value === 'string' || typeof value === 'number') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(leavesOf) : [];
};

function shareALeaf(value: Json | undefined, data: Json): boolean {
  const own = new Set(leavesOf(data));
  return leavesOf(value).some((leaf) => own.has(leaf));
}

/**
 * Works out which values of `ctx.once()` a cleanup is for, from what one `ctx` is used to do. A retry must not be given a
 * sandbox that has been torn down.
 */
export class CleanupTies {
  readonly #values = new Map<string, Json | undefined>();
  readonly #computing = new Set<string>();
  readonly #tied = new Set<string>();
  /** The data of the cleanups that were registered before any value. */
  readonly #early: Json[] = [];

  get usesOnce(): boolean {
    return this.#values.size > 0 || this.#computing.size > 0;
  }

  begin(key: string): void {
    this.#computing.add(key);
  }

  /** Notes the key's value, and returns whether a cleanup that has been registered is for it. */
  end(key: string, value: Json | undefined): boolean {
    this.#computing.delete(key);
    this.#values.set(key, value);
    return this.#tied.has(key) || this.#early.length > 0;
  }

  /** The keys that a new cleanup is for: those being computed, or else those whose value it names, or else all. */
  add(data: Json): string[] {
    const known = [...this.#values.keys()];
    const named = known.filter((key) => shareALeaf(this.#values.get(key), data));
    const keys = [[...this.#computing], named, known].find(({ length }) => length > 0) ?? [];
    if (keys.length === 0) this.#early.push(data);
    for (const key of keys) this.#tied.add(key);
    return keys;
  }
}
