import type { KeyObject } from 'node:crypto';
import { messageOf, ReinsError } from '../../protocol/errors.js';
import type { KeyService } from '../../protocol/keys.js';
import { clip, listOf, quote } from '../../protocol/text.js';
import { waitAtMost, within } from '../../protocol/timers.js';
import { KEY_BYTES, toKeyObject } from './cipher.js';
import type { Wrapping } from './wrappers.js';

const ANSWER_WITHIN_MS = 10_000;
/** Less than PostgreSQL lets a transaction of Reins be idle. */
const QUERY_WAITS_MS = 2000;
/** Spares a key service that is down one request for each row. */
const FAILURE_KEPT_MS = 1000;
/** A key that has not been used for this long leaves memory. */
const UNUSED_MS = 15 * 60_000;

export interface DataKeyRow {
  id: string;
  tenant: string;
  /** The id of the key or service that wrapped it. */
  wrappedBy: string;
  wrapped: string;
  createdAt: number;
  /** From then on it only decrypts. */
  retiredAt: number | null;
}

export interface DataKey {
  id: string;
  tenant: string;
  secret: KeyObject;
}

/** A transaction has content of a tenant whose key is not at hand. It is rolled back, and repeated once the key is. */
export class KeyNeeded extends Error {
  constructor(readonly tenant: string) {
    super(`The data key of tenant ${quote(tenant)} is not loaded.`);
  }
}

export function keyUnavailable(problem: string): ReinsError {
  return new ReinsError('key_unavailable', `${problem} Nothing has been lost or changed.`);
}

/** The data keys that this process has unwrapped. */
export class Keyring {
  readonly #keys = new Map<string, { key: DataKey; expiry: NodeJS.Timeout }>();
  readonly #unwrapping = new Map<string, Promise<DataKey>>();
  readonly #current = new Map<string, string>();

  /** The keys that were last refused, or waited for in vain. No query waits for them again. */
  readonly #slow = new Set<string>();
  private readonly wrappers: KeyService[];
  /** Whether this process encrypts what it writes. */
  encrypts: boolean;

  constructor({ wrappers, onlyReads }: Wrapping) {
    this.wrappers = wrappers;
    this.encrypts = wrappers.length > 0 && !onlyReads;
  }

  get wrapperId(): string | undefined {
    return this.wrappers[0]?.id;
  }

  find(id: string): DataKey | undefined {
    const known = this.#keys.get(id);
    known?.expiry.refresh();
    return known?.key;
  }

  /** The key that was the tenant's current one when this process last looked. Throws `KeyNeeded`. */
  current(tenant: string): DataKey {
    const key = this.find(this.#current.get(tenant) ?? '');
    if (!key) throw new KeyNeeded(tenant);
    return key;
  }

  makeCurrent({ id, tenant }: DataKey): void {
    this.#current.set(tenant, id);
  }

  /** Has the next write look up which key is the tenant's current one. That needs no key service if it is the same. */
  doubtCurrent(tenant: string): void {
    this.#current.delete(tenant);
  }

  hasCurrent(tenant: string): boolean {
    return this.find(this.#current.get(tenant) ?? '') !== undefined;
  }

  forget(tenant: string): void {
    this.#current.delete(tenant);
    for (const [id, { key, expiry }] of this.#keys) {
      if (key.tenant !== tenant) continue;
      clearTimeout(expiry);
      this.#keys.delete(id);
    }
  }

  /** Throws `key_unavailable`. */
  async load(row: DataKeyRow): Promise<DataKey> {
    const { id, tenant } = row;
    const known = this.find(id) ?? this.#unwrapping.get(id);
    if (known) return known;
    const loading = this.unwrap(row).then((bytes) => {
      const key = { id, tenant, secret: toKeyObject(bytes) };
      this.#slow.delete(id);
      this.#keys.set(id, { key, expiry: setTimeout(() => this.#keys.delete(id), UNUSED_MS).unref() });
      return key;
    });
    const end = () => this.#unwrapping.delete(id);
    this.#unwrapping.set(id, loading);
    loading.then(end, () => {
      this.#slow.add(id);
      setTimeout(end, FAILURE_KEPT_MS).unref();
    });
    return loading;
  }

  /** Like `load`, for a query, which may hold a connection and serve other tenants too. The loading goes on without it. */
  async loadSoon(row: DataKeyRow): Promise<DataKey> {
    const loading = this.load(row);
    if (await waitAtMost(this.#slow.has(row.id) ? 1 : QUERY_WAITS_MS, loading)) return loading;
    this.#slow.add(row.id);
    throw keyUnavailable(`${whose(row.tenant)} needs a key that ${quote(row.wrappedBy)} is slow to unwrap. Try again.`);
  }

  #wrapper(id: string | undefined, tenant: string): KeyService {
    const wrapper = this.wrappers.find((it) => it.id === id);
    if (wrapper) return wrapper;
    const has = this.wrappers.length > 0 ? `only ${listOf(this.wrappers.map((it) => it.id))}` : 'no key';
    throw keyUnavailable(
      `${whose(tenant)} is encrypted under ${quote(id ?? '')}, and this process has ${has}. Add it to REINS_ENCRYPTION_KEYS or \`encryptionKeys\`.`,
    );
  }

  async unwrap({ tenant, wrappedBy, wrapped }: Pick<DataKeyRow, 'tenant' | 'wrappedBy' | 'wrapped'>) {
    const wrapper = this.#wrapper(wrappedBy, tenant);
    const bytes = await ask(wrapper, 'unwrap', Buffer.from(wrapped, 'base64'), tenant);
    if (bytes.length === KEY_BYTES) return bytes;
    throw keyUnavailable(`${quote(wrapper.id)} unwrapped ${bytes.length} bytes in place of a key of ${KEY_BYTES}.`);
  }

  /** The wrapper has to show that it can give the key back. */
  async wrap(tenant: string, key: Uint8Array, by = this.wrapperId): Promise<Pick<DataKeyRow, 'wrappedBy' | 'wrapped'>> {
    const wrapper = this.#wrapper(by, tenant);
    const wrapped = Buffer.from(await ask(wrapper, 'wrap', key, tenant)).toString('base64');
    const fields = { wrappedBy: wrapper.id, wrapped };
    if (Buffer.compare(await this.unwrap({ tenant, ...fields }), key) === 0) return fields;
    throw keyUnavailable(`${quote(wrapper.id)} unwraps another key than it was given to wrap.`);
  }
}

const whose = (tenant: string) => (tenant ? `The content of tenant ${quote(tenant)}` : 'The store');

async function ask(wrapper: KeyService, method: 'wrap' | 'unwrap', bytes: Uint8Array, tenant: string) {
  try {
    // A copy, since a careful service wipes what it is given.
    const given = Uint8Array.from(bytes);
    const answer = await within(ANSWER_WITHIN_MS, (abortSignal) => wrapper[method](given, { tenant, abortSignal }));
    if (answer instanceof Uint8Array) return answer;
    throw new Error('It returned no Uint8Array.');
  } catch (error) {
    const why = clip(messageOf(error), 500);
    throw keyUnavailable(`${whose(tenant)} needs a key that ${quote(wrapper.id)} could not ${method} (${why}).`);
  }
}
