import { mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';

/**
 * An outside system that removes no duplicates, and can shut an attempt out. Each attempt at a call has one entry, made
 * in one step by whoever comes first: `applied` by the tool, or `barred` by its `reconcile`.
 */
export function ledgerAt(logFile) {
  const folder = `${logFile}.ledger`;
  mkdirSync(folder, { recursive: true });
  function enter({ toolCallId, attempt }, word) {
    const path = join(folder, `${toolCallId}.${attempt}`);
    try {
      symlinkSync(word, path);
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
    return readlinkSync(path);
  }
  return {
    apply(ctx) {
      if (enter(ctx, 'applied') === 'barred') throw new Error('This attempt has been shut out.');
    },
    /** Returns whether the attempt took effect. If not, it never will. */
    findOrBar: (ctx) => enter(ctx, 'barred') === 'applied',
    entries: () =>
      readdirSync(folder).map((name) => ({ toolCallId: name.split('.')[0], word: readlinkSync(join(folder, name)) })),
  };
}
