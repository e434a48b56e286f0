import { recordRecovery } from '../../domain/recovery.js';
import type { Attempt } from '../runtime/attempt.js';
import { describe } from '../runtime/attempt.js';

/** Written once, and on its own, so that its failure keeps no lock. */
export async function auditRecovery(attempt: Attempt): Promise<void> {
  try {
    await attempt.write(recordRecovery);
  } catch (error) {
    attempt.log.error(`The audit event of a recovery was not written: ${describe(error)}`);
  }
}
