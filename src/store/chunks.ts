const PER_STATEMENT = 1000;

/** A statement takes only so many parameters. */
export function* inChunks<Item>(items: Item[]): Generator<Item[]> {
  for (let from = 0; from < items.length; from += PER_STATEMENT) yield items.slice(from, from + PER_STATEMENT);
}
