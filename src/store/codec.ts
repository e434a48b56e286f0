import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { seal, unseal } from './encryption/cipher.js';
import type { DataKey, DataKeyRow, Keyring } from './encryption/keyring.js';

// Whatever a user, a model or a tool wrote lives only in these columns, and passes in and out of the store only here.
const JSON_COLUMNS = ['spec', 'state', 'ending', 'answer', 'body', 'messages', 'value', 'unclipped', 'detail'] as const;
export type ContentColumn = (typeof JSON_COLUMNS)[number];
const jsonColumns = new Set<string>(JSON_COLUMNS);
/** Text, and content too: a model or an external agent can give a tool any name. */
const TOOL = 'tool';

/** The tables that hold content. Tickets and the outbox use the same columns, for ids and numbers alone. */
export const ENCRYPTED = {
  runs: { key: ['id'], columns: ['spec', 'state', 'ending'] },
  runContents: { key: ['runId'], columns: ['messages', 'answer'] },
  entries: { key: ['id'], columns: ['body'] },
  calls: { key: ['id'], columns: [TOOL, 'detail', 'answer', 'value', 'unclipped'] },
  approvals: { key: ['rootId', 'number'], columns: [TOOL, 'detail'] },
  questions: { key: ['rootId', 'number'], columns: [TOOL, 'detail'] },
  inbox: { key: ['id'], columns: ['messages'] },
  jobs: { key: ['id'], columns: ['detail', 'answer'] },
  cleanups: { key: ['id'], columns: ['detail'] },
  memos: { key: ['rootId', 'name'], columns: ['value'] },
  resources: { key: ['tenant', 'name'], columns: ['detail'] },
  pauses: { key: ['id'], columns: ['detail'] },
  requests: { key: ['runId', 'turn'], columns: ['body'] },
  pieces: { key: ['id'], columns: ['body'] },
  events: { key: ['rootId', 'cursor'], columns: ['body'] },
} as const;
export type EncryptedTable = keyof typeof ENCRYPTED;

/** An encrypted value is `enc1:<id of the data key>:<base64>`. No JSON begins like that. */
export const SEALED = 'enc1:';
export const KEY_ID_LENGTH = 16;
export const HEADER_LENGTH = SEALED.length + KEY_ID_LENGTH + 1;
export const isSealed = (value: string) => value.startsWith(SEALED);
export const keyIdOf = (value: string) => value.slice(SEALED.length, HEADER_LENGTH - 1);

declare const encoded: unique symbol;
/** Content as a column holds it. Only this file makes one, so the compiler refuses a write that goes around it. */
export type Encoded = string & { [encoded]: true };
export type EncodedRow<Row> = { [Column in keyof Row]: Column extends ContentColumn ? Encoded | null : Row[Column] };

type Fields = Record<string, unknown>;

/** A value opens only in the column and the row that it was written to. So select a row's key with its content. */
function placeOf(
  { id, rootId, cursor, number, name, runId, turn, tenant }: Fields,
  column: string,
  isApproval: boolean,
): string {
  const ofRun = turn === undefined ? runId : [runId, 'turn', turn];
  const row = id ?? (rootId === undefined ? (ofRun ?? [tenant, name]) : [rootId, cursor ?? number ?? name]);
  // Only approvals and questions have both their keys and their columns in common.
  return JSON.stringify([column, row, ...(isApproval ? ['approval'] : [])]);
}

/** For fields that hold nobody's words, and for a store without encryption. */
export function encodePlainly<Row extends object>(fields: Row): EncodedRow<Row> {
  const encode = (column: string, value: unknown) => {
    if (column === TOOL && isSealed(value as string)) return ` ${value}`;
    if (!jsonColumns.has(column)) return value;
    return value === null || value === undefined ? null : JSON.stringify(value);
  };
  return Object.fromEntries(
    Object.entries(fields).map(([column, value]) => [column, encode(column, value)]),
  ) as EncodedRow<Row>;
}

/** Encodes what one transaction writes. */
export class Encoder {
  readonly usedKeys = new Set<DataKey>();

  constructor(private readonly keyring: Keyring) {}

  /** @param row Its tenant and its key, where `fields` lacks them. Throws `KeyNeeded`. */
  encode<Row extends object>(table: string, fields: Row, row: object = fields): EncodedRow<Row> {
    const plain = encodePlainly(fields) as Fields;
    for (const column of (this.keyring.encrypts && ENCRYPTED[table as EncryptedTable]?.columns) || []) {
      const text = plain[column];
      if (typeof text !== 'string') continue;
      const key = this.keyring.current((row as { tenant: string }).tenant);
      const sealed = seal(key.secret, Buffer.from(text), placeOf(row as Fields, column, table === 'approvals'));
      plain[column] = `${SEALED}${key.id}:${sealed.toString('base64')}`;
      this.usedKeys.add(key);
    }
    return plain as EncodedRow<Row>;
  }
}

/** Decodes the rows of one round trip. Those under a key that is not at hand are completed by `finish`. */
export class Decoder {
  readonly #pending: { row: Fields; column: string; value: string }[] = [];

  constructor(private readonly keyring: Keyring) {}

  /** In place. */
  decode(row: Fields): Fields {
    for (const column in row) {
      const value = row[column];
      if (typeof value !== 'string' || !(jsonColumns.has(column) || column === TOOL)) continue;
      if (isSealed(value)) {
        const key = this.keyring.find(keyIdOf(value));
        if (key) open(row, column, value, key);
        else this.#pending.push({ row, column, value });
      } else if (column !== TOOL) {
        row[column] = JSON.parse(value);
      }
    }
    return row;
  }

  get missingKeys(): string[] {
    return [...new Set(this.#pending.map(({ value }) => keyIdOf(value)))];
  }

  async finish(stored: DataKeyRow[]): Promise<void> {
    const load = async (it: DataKeyRow) =>
      [it.id, await this.keyring.loadSoon(it).catch((error: Error) => error)] as const;
    const keys = new Map(await Promise.all(stored.map(load)));
    for (const { row, column, value } of this.#pending) {
      const gone = `Data key ${quote(keyIdOf(value))} is not in the store: its tenant was erased, or a backup lacks it.`;
      const key = keys.get(keyIdOf(value)) ?? new ReinsError('key_unavailable', gone);
      if (key instanceof Error) throwOnUse(row, column, key);
      else open(row, column, value, key);
    }
  }
}

function open(row: Fields, column: string, value: string, key: DataKey): void {
  const place = placeOf(row, column, 'remember' in row);
  try {
    if ((row.tenant ?? key.tenant) !== key.tenant) throw new Error("It is another tenant's.");
    const text = unseal(key.secret, Buffer.from(value.slice(HEADER_LENGTH), 'base64'), place).toString();
    row[column] = column === TOOL ? text : JSON.parse(text);
  } catch {
    const message = `The encrypted value at ${place} has been changed, or was moved there from another place.`;
    throwOnUse(row, column, new ReinsError('store_mismatch', message));
  }
}

/** Whether the error is that of a value that could not be decrypted. */
export const isUnreadable = (error: unknown): error is ReinsError =>
  error instanceof ReinsError && (error.code === 'key_unavailable' || error.code === 'store_mismatch');

/** One query often serves many runs. A value that cannot be read fails only whoever uses it. */
function throwOnUse(row: Fields, column: string, error: Error): void {
  Object.defineProperty(row, column, {
    enumerable: true,
    get() {
      throw error;
    },
  });
}
