import type { ToolSource } from '../protocol/external.js';

/** Workers in one process can have the same source, as the old and the new one do while `reins dev` reloads. */
const holders = new WeakMap<ToolSource, number>();

/** Returns a function that lets go of the source, and closes it if no other worker holds it. */
export function holdSource(source: ToolSource): () => Promise<void> {
  holders.set(source, (holders.get(source) ?? 0) + 1);
  return async () => {
    const left = (holders.get(source) ?? 1) - 1;
    holders.set(source, left);
    if (left === 0) await source.close();
  };
}
