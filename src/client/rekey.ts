import type { RekeyOptions, RekeyReport } from '../store/encryption/rekey.js';
import { rekeyStore } from '../store/encryption/rekey.js';
import type { ConnectOptions } from './connect.js';
import { open } from './connect.js';

/**
 * Brings a whole store under the first of `encryptionKeys`, while runs go on. It can be interrupted, and run again.
 *
 * @example await rekey({ encryptionKeys: [newKey, oldKey], onProgress: console.log });
 */
export async function rekey(options: ConnectOptions & RekeyOptions = {}): Promise<RekeyReport> {
  const { store, close } = await open(options);
  return rekeyStore(store, options).finally(close);
}
