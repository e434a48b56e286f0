import { createHash } from 'node:crypto';

/** A stream of choices that depends only on its names, so that a run's plan is the same however the runs interleave. */
export function randomOf(...names) {
  let drawn = 0;
  const next = () =>
    createHash('sha256')
      .update(JSON.stringify([names, drawn++]))
      .digest()
      .readUInt32BE() /
    2 ** 32;
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    chance: (probability) => next() < probability,
    pick: (items) => items[between(0, items.length - 1)],
    shuffle: (items) =>
      items
        .map((item) => ({ item, rank: next() }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
