import { createHmac } from 'node:crypto';
import { ReinsError } from '../../protocol/errors.js';
import type { EncryptionKeys, KeyService } from '../../protocol/keys.js';
import { keySchema } from '../../protocol/parse.js';
import { KEY_BYTES, seal, toKeyObject, unseal } from './cipher.js';

const OWN = 'key:';

/** Whether the id is that of a configured key, and not of a team's service. */
export const isOwnKey = (id: string) => id.startsWith(OWN);

export interface Wrapping {
  /** What wraps data keys, the current one first. Without any, the store is not encrypted. */
  wrappers: KeyService[];
  /** The list began with `none`: the keys are at hand for when another process begins to encrypt. */
  onlyReads: boolean;
}

export function wrappingOf(given: EncryptionKeys | undefined, env = process.env): Wrapping {
  const setting = given === undefined ? 'REINS_ENCRYPTION_KEYS' : 'encryptionKeys';
  const all = [given ?? (env.REINS_ENCRYPTION_KEYS || [])]
    .flat()
    .flatMap((it): unknown[] => (typeof it === 'string' ? it.split(',').map((text) => text.trim()) : [it]));
  const onlyReads = all[0] === 'none';
  const wrappers = all.flatMap((it, index) => {
    if (onlyReads && index === 0) return [];
    const which = `Key ${index + 1} of ${setting}`;
    return typeof it === 'string' ? ownKey(it, which) : checked(it as KeyService, which);
  });
  return { wrappers, onlyReads };
}

/** No message may quote the text, which is a secret even if it is mistyped. */
function ownKey(text: string, which: string): KeyService {
  if (!/^[\w+/-]{43}=?$/.test(text)) {
    throw new ReinsError(
      'invalid_config',
      `${which} is not ${KEY_BYTES} bytes in base64. Make one with: openssl rand -base64 ${KEY_BYTES}`,
    );
  }
  const key = toKeyObject(Buffer.from(text, 'base64'));
  return {
    id: OWN + createHmac('sha256', key).update('reins key id').digest('hex').slice(0, 12),
    wrap: async (dataKey, { tenant }) => seal(key, dataKey, tenant),
    unwrap: async (wrapped, { tenant }) => unseal(key, wrapped, tenant),
  };
}

function checked(service: KeyService, which: string): KeyService {
  const hasMethods = typeof service?.wrap === 'function' && typeof service.unwrap === 'function';
  if (hasMethods && keySchema.safeParse(service.id).success && !isOwnKey(service.id)) return service;
  throw new ReinsError('invalid_config', `${which} is neither base64 text nor a key service with id, wrap and unwrap.`);
}
