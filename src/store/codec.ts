// Whatever a user, a model or a tool wrote lives only in these columns, and passes in and out of the store only here.

const CONTENT_COLUMNS = ['spec', 'state', 'ending', 'answer', 'body', 'messages', 'value', 'detail'] as const;
export type ContentColumn = (typeof CONTENT_COLUMNS)[number];

const contentColumns = new Set<string>(CONTENT_COLUMNS);

declare const encoded: unique symbol;
/** Content as a column holds it. Only `encodeRow` makes one, so the compiler refuses a write that goes around it. */
export type Encoded = string & { [encoded]: true };

export type EncodedRow<Row> = { [Column in keyof Row]: Column extends ContentColumn ? Encoded | null : Row[Column] };

export function encodeRow<Row extends object>(row: Row): EncodedRow<Row> {
  const encode = (column: string, value: unknown) => {
    if (!contentColumns.has(column)) return value;
    return value === null || value === undefined ? null : JSON.stringify(value);
  };
  return Object.fromEntries(
    Object.entries(row).map(([column, value]) => [column, encode(column, value)]),
  ) as EncodedRow<Row>;
}

export function decodeColumn(column: string, value: unknown): unknown {
  return typeof value === 'string' && contentColumns.has(column) ? JSON.parse(value) : value;
}
