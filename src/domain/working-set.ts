const pick = <Row>(row: Row, fields: readonly (keyof Row)[]) =>
  Object.fromEntries(fields.map((field) => [field, row[field]])) as Partial<Row>;

/** The records of one kind that a transition has in hand. It gets copies, and what it changed is found by comparing. */
export class WorkingSet<Row extends object> {
  readonly #held = new Map<string, { row?: Row; stored?: Row }>();
  readonly #removed: Row[] = [];

  constructor(private readonly fields: Record<'key' | 'changing', readonly (keyof Row)[]>) {}

  #idOf(key: Partial<Row>): string {
    return this.fields.key.map((field) => key[field]).join('\0');
  }

  /** Whether the record is in hand, or was and has been removed. */
  knows(key: Partial<Row>): boolean {
    return this.#held.has(this.#idOf(key));
  }

  get(key: Partial<Row>): Row | undefined {
    return this.#held.get(this.#idOf(key))?.row;
  }

  /** The record as the transition found it. */
  stored(key: Partial<Row>): Row | undefined {
    return this.#held.get(this.#idOf(key))?.stored;
  }

  get all(): Row[] {
    return [...this.#held.values()].flatMap(({ row }) => row ?? []);
  }

  take(stored: Row): void {
    if (this.knows(stored)) return;
    const row = { ...stored, ...structuredClone(pick(stored, this.fields.changing)) };
    this.#held.set(this.#idOf(stored), { row, stored });
  }

  add(row: Row): void {
    this.#held.set(this.#idOf(row), { row });
  }

  remove(row: Row): void {
    if (this.stored(row)) this.#removed.push(row);
    this.#held.set(this.#idOf(row), {});
  }

  /** The fields that differ from the stored record's. For a new record, all that can change. */
  changedFields(row: Row): (keyof Row)[] {
    const stored = this.stored(row);
    const differs = (field: keyof Row) =>
      !stored || (row[field] !== stored[field] && JSON.stringify(row[field]) !== JSON.stringify(stored[field]));
    return this.fields.changing.filter(differs);
  }

  diff() {
    const { key } = this.fields;
    const held = [...this.#held.values()];
    return {
      removed: this.#removed.map((row) => pick(row, key)),
      added: held.flatMap(({ row, stored }) => (row && !stored ? [row] : [])),
      updated: held.flatMap(({ row, stored }) => {
        const changed = row && stored ? this.changedFields(row) : [];
        return row && changed.length > 0 ? [{ key: pick(row, key), fields: pick(row, changed) }] : [];
      }),
    };
  }
}
