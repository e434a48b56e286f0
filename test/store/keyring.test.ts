import { createDecipheriv } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { newKey, seal, toKeyObject, unseal } from '../../src/store/encryption/cipher.js';
import { Keyring } from '../../src/store/encryption/keyring.js';

const MINUTE = 60_000;
const row = { id: 'k1', tenant: 'acme', wrappedBy: 'kms', wrapped: '' };

function keyringWith(unwrap) {
  vi.useFakeTimers();
  return new Keyring({ wrappers: [{ id: 'kms', unwrap }], onlyReads: false });
}
afterEach(() => void vi.useRealTimers());

test('a value is encrypted with AES-256-GCM under a new nonce, and does not open with any byte changed', () => {
  const key = toKeyObject(newKey());
  const [sealed, again] = [1, 2].map(() => seal(key, Buffer.from('secret'), 'place'));
  expect(sealed.subarray(0, 12)).not.toEqual(again.subarray(0, 12));
  const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, 12));
  decipher.setAAD(Buffer.from('place')).setAuthTag(sealed.subarray(-16));
  expect(`${decipher.update(sealed.subarray(12, -16))}${decipher.final()}`).toBe('secret');
  for (const at of sealed.keys()) {
    const changed = sealed.map((byte, index) => byte ^ Number(index === at));
    expect(() => unseal(key, changed, 'place')).toThrow();
  }
});

test('a key stays in memory until it has gone unused for 15 minutes', async () => {
  const unwrap = vi.fn(async () => newKey());
  const keyring = keyringWith(unwrap);
  const askedAfter = async (ms) => {
    await vi.advanceTimersByTimeAsync(ms);
    await keyring.load(row);
    return unwrap.mock.calls.length;
  };
  const asked = [];
  for (const ms of [0, 15 * MINUTE - 1, 15 * MINUTE - 1, 15 * MINUTE]) asked.push(await askedAfter(ms));
  expect(asked).toEqual([1, 1, 1, 2]);
});

test('a read waits 2 s for a key service, which is given 10 s', async () => {
  const unwrap = vi.fn(() => new Promise(() => {}));
  const refused = vi.fn();
  keyringWith(unwrap).loadSoon(row).catch(refused);
  const after = async (ms) => {
    await vi.advanceTimersByTimeAsync(ms);
    return [refused.mock.lastCall?.[0].code, unwrap.mock.lastCall[1].abortSignal.aborted];
  };
  expect(await after(1999)).toEqual([undefined, false]);
  expect(await after(1)).toEqual(['key_unavailable', false]);
  expect(await after(7999)).toEqual(['key_unavailable', false]);
  expect(await after(1)).toEqual(['key_unavailable', true]);
});
