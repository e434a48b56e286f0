import type { ColumnType, Kysely } from 'kysely';
import type { Rows } from '../domain/changes.js';
import type { TenantTurn } from '../domain/limits/records.js';
import type { Piece } from '../domain/sent-request.js';
import type { ContentColumn, Encoded } from './codec.js';
import type { DataKeyRow } from './encryption/keyring.js';

type Table<Row> = {
  -readonly [Column in keyof Row]-?: Column extends ContentColumn
    ? ColumnType<Row[Column], Encoded | null, Encoded | null>
    : Row[Column];
};

/** The domain's records, one table for each kind, and what the store notes about itself. */
export type Tables = { [Name in Exclude<keyof Rows, 'pieces'>]: Table<Rows[Name]> } & {
  pieces: Table<Piece>;
  pieceUses: { tenant: string; runId: string; pieceId: string };
  migrations: { version: number };
  chores: { taskQueue: string; name: string; every: number; dueAt: number };
  tenantTurns: TenantTurn;
  dataKeys: DataKeyRow;
  meta: { name: string; setting: string };
};

export type Db = Kysely<Tables>;

/** For code that is the same for every table. */
export type AnyTable = Kysely<Record<string, Record<string, unknown>>>;
