type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

// These two take JSON. Strings are shared and not copied, so their cost does not grow with the size of a text.

function copy<Value>(value: Value): Value {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map(copy) as Value;
  const fields: Fields = { ...value };
  for (const key in fields) if (isObject(fields[key])) fields[key] = copy(fields[key]);
  return fields as Value;
}

/** As in JSON, a field that is undefined counts as absent. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (!isObject(a) || !isObject(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  for (const key in a) if (a[key] !== undefined && !(Object.hasOwn(b, key) && isSame(a[key], b[key]))) return false;
  for (const key in b) if (b[key] !== undefined && !(Object.hasOwn(a, key) && a[key] !== undefined)) return false;
  return true;
}

function pick<Row>(row: Row, fields: readonly (keyof Row)[]): Partial<Row> {
  const picked: Partial<Row> = {};
  for (const field of fields) picked[field] = row[field];
  return picked;
}

/** The records of one kind that a transition has in hand. It gets copies, and what it changed is found by comparing. */
export class WorkingSet<Row extends object> {
  readonly #current = new Map<string, Row>();
  readonly #stored = new Map<string, Row>();
  readonly #removed = new Map<string, Row>();

  constructor(private readonly fields: Record<'key' | 'changing', readonly (keyof Row)[]>) {}

  #idOf(key: Partial<Row>): string {
    let id = '';
    for (const field of this.fields.key) id = id ? `${id}\0${key[field]}` : `${key[field]}`;
    return id;
  }

  /** Whether the record is in hand, or was and has been removed. */
  knows(key: Partial<Row>): boolean {
    const id = this.#idOf(key);
    return this.#current.has(id) || this.#removed.has(id);
  }

  get(key: Partial<Row>): Row | undefined {
    return this.#current.get(this.#idOf(key));
  }

  /** The record as the transition found it. */
  stored(key: Partial<Row>): Row | undefined {
    return this.#stored.get(this.#idOf(key));
  }

  get all(): Row[] {
    return [...this.#current.values()];
  }

  /** The stored records that have been in hand, as the transition found them. */
  get allAsFound(): Row[] {
    return [...this.#stored.values(), ...this.#removed.values()];
  }

  take(stored: Row): void {
    if (this.knows(stored)) return;
    const row = { ...stored };
    for (const field of this.fields.changing) if (isObject(row[field])) row[field] = copy(row[field]);
    this.#current.set(this.#idOf(row), row);
    this.#stored.set(this.#idOf(row), stored);
  }

  add(row: Row): void {
    this.#current.set(this.#idOf(row), row);
  }

  remove(row: Row): void {
    const id = this.#idOf(row);
    this.#current.delete(id);
    const stored = this.#stored.get(id);
    if (stored) this.#removed.set(id, stored);
    this.#stored.delete(id);
  }

  /** The fields that differ from the stored record's. For a new record, all that can change. */
  changedFields(row: Row): (keyof Row)[] {
    const stored = this.stored(row);
    return this.fields.changing.filter((field) => !stored || !isSame(row[field], stored[field]));
  }

  diff() {
    const { key } = this.fields;
    const added: Row[] = [];
    const updated: { row: Row; key: Partial<Row>; fields: Partial<Row> }[] = [];
    for (const row of this.#current.values()) {
      const changed = this.changedFields(row);
      if (!this.stored(row)) added.push(row);
      else if (changed.length > 0) updated.push({ row, key: pick(row, key), fields: pick(row, changed) });
    }
    return { added, updated, removed: [...this.#removed.values()].map((row) => pick(row, key)) };
  }
}
