import { readFileSync } from 'node:fs';
import type { TLSConfig } from '@temporalio/client';
import type { DataConverter } from '@temporalio/common';
import type { Pool } from 'pg';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { defaultLimits, type Limits } from '../protocol/limits.js';
import { listOf, quote } from '../protocol/text.js';
import type { OutageError } from '../store/outage.js';
import { Store, type StoreOptions } from '../store/store.js';

export const DEFAULT_STORE = '.reins/reins.db';

/** What a client and a worker have to agree on. */
export interface SharedOptions extends StoreOptions {
  /** Default: `TEMPORAL_ADDRESS`, or `localhost:7233`. */
  address?: string;
  /** Default: `TEMPORAL_NAMESPACE`, or `default`. */
  namespace?: string;
  /** Default: `TEMPORAL_API_KEY`. It turns TLS on. */
  apiKey?: string;
  /** Default: from `TEMPORAL_TLS` and the `TEMPORAL_TLS_*` variables. */
  tls?: TLSConfig | boolean;
  /** Its payload codecs apply to all that Reins sends through Temporal, and not to the store. */
  dataConverter?: DataConverter;
  /** Default: `REINS_TASK_QUEUE`, or `reins`. */
  taskQueue?: string;
  limits?: Partial<Limits>;
}

export const namespaceOf = (options: SharedOptions) =>
  options.namespace ?? (process.env.TEMPORAL_NAMESPACE || 'default');
export const taskQueueOf = (options: SharedOptions) => options.taskQueue ?? (process.env.REINS_TASK_QUEUE || 'reins');

export function limitsOf(options: SharedOptions): Limits {
  const given = Object.entries(options.limits ?? {}).filter(([, value]) => value !== undefined);
  assertKnown('limits', options.limits, Object.keys(defaultLimits));
  for (const [name, value] of given) {
    if (Number.isInteger(value) && value > 0) continue;
    throw new ReinsError('invalid_config', `limits.${name} is ${value}. Give a whole number of at least 1.`);
  }
  return { ...defaultLimits, ...Object.fromEntries(given) };
}

/** A misspelt setting would otherwise leave its default in force without a word. */
export function assertKnown(group: string, given: object | undefined, names: string[]): void {
  const unknown = Object.keys(given ?? {}).find((name) => !names.includes(name));
  if (unknown === undefined) return;
  throw new ReinsError('invalid_config', `There is no setting ${group}.${unknown}. There are: ${listOf(names)}.`);
}

/** Reads the variables that Temporal's CLI and SDKs share. */
export function connectionOptionsOf(options: SharedOptions, env = process.env) {
  const apiKey = options.apiKey ?? (env.TEMPORAL_API_KEY || undefined);
  const address = options.address ?? (env.TEMPORAL_ADDRESS || 'localhost:7233');
  return { address, apiKey, tls: options.tls ?? tlsOf(env, apiKey !== undefined) };
}

function tlsOf(env: NodeJS.ProcessEnv, hasApiKey: boolean): TLSConfig | boolean {
  const flag = env.TEMPORAL_TLS?.toLowerCase();
  if (flag === 'false' || flag === '0') return false;
  if (flag && flag !== 'true' && flag !== '1') {
    throw new ReinsError('invalid_config', `TEMPORAL_TLS is ${quote(flag)}. Set it to true or false.`);
  }
  const pem = (name: string) => {
    const [path, data] = [env[`TEMPORAL_TLS_${name}_PATH`], env[`TEMPORAL_TLS_${name}_DATA`]];
    try {
      return path ? readFileSync(path) : data ? Buffer.from(data) : undefined;
    } catch (error) {
      throw new ReinsError('invalid_config', `TEMPORAL_TLS_${name}_PATH cannot be read: ${messageOf(error)}`);
    }
  };
  const [crt, key, serverRootCACertificate] = [pem('CLIENT_CERT'), pem('CLIENT_KEY'), pem('SERVER_CA_CERT')];
  if (!crt !== !key) {
    throw new ReinsError(
      'invalid_config',
      'Set both or neither of TEMPORAL_TLS_CLIENT_CERT_* and TEMPORAL_TLS_CLIENT_KEY_*.',
    );
  }
  const serverNameOverride = env.TEMPORAL_TLS_SERVER_NAME || undefined;
  if (!crt && !serverRootCACertificate && !serverNameOverride) return Boolean(flag) || hasApiKey;
  return { clientCertPair: crt && key && { crt, key }, serverRootCACertificate, serverNameOverride };
}

/** `address` is where Temporal is, if that is known. */
export function openStore(
  options: SharedOptions,
  namespace: string,
  address: string | undefined,
  outageError?: OutageError,
): Promise<Store> {
  return Store.open({ ...options, store: storeOf(options, address) }, namespace, outageError);
}

function storeOf(options: SharedOptions, address: string | undefined): string | Pool {
  const store = options.store || process.env.REINS_STORE;
  if (store) return store;
  if (/^(https?:\/\/)?(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/.test(address ?? '')) return DEFAULT_STORE;
  throw new ReinsError(
    'invalid_config',
    `No store is set, and Temporal is not known to be on this machine, so a local file would hide runs from other machines. Set REINS_STORE, or \`store\`, to a postgres:// URL or a SQLite file.`,
  );
}
