/**
 * A team's own key service, such as a cloud KMS. Reins makes a data key for each tenant, and stores it only as the
 * service has wrapped it. One key, whose `tenant` is empty, encrypts nothing and only shows that the service works.
 *
 * @example
 * const kms: KeyService = {
 *   id: 'kms',
 *   wrap: (key, { tenant }) => service.encrypt(key, { tenant }),
 *   unwrap: (wrapped, { tenant }) => service.decrypt(wrapped, { tenant }),
 * };
 */
export interface KeyService {
  /** Stored with each key that the service wraps, in order to find it again. */
  id: string;
  wrap(key: Uint8Array, about: { tenant: string; abortSignal: AbortSignal }): Promise<Uint8Array>;
  unwrap(wrapped: Uint8Array, about: { tenant: string; abortSignal: AbortSignal }): Promise<Uint8Array>;
}

/**
 * Keys of 32 bytes in base64, or key services. The first is the current one. Text may list several, with commas. With
 * `none` before them, a process that starts on a plain store writes plainly, and can read what others encrypt.
 */
export type EncryptionKeys = string | KeyService | readonly (string | KeyService)[];
