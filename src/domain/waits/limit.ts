import { STEP } from '../../protocol/wire.js';
import type { Need } from '../limits/records.js';
import { isDormant } from '../limits/records.js';
import { askedTicket } from '../limits/tickets.js';
import type { Run } from '../run.js';
import type { WaitKind } from './kind.js';
import { park, waitsOf, wake } from './parking.js';

/** A run or a call waits for its ticket to be granted. Only a wait for a provider that throttles has an end. */
export const limitWait: WaitKind = {
  status: ({ state }) => (state.waits[STEP]?.kind === 'limit' && state.usage.requests === 0 ? 'queued' : undefined),

  describe(_draft, run, status) {
    const limits = run.ending ? [] : waitsOf(run, 'limit').flatMap((wait) => wait.limits);
    if (limits.length > 0) status.waitingFor = [...new Set([...(status.waitingFor ?? []), ...limits])];
  },

  recheck(draft, run) {
    for (const { key } of waitsOf(run, 'limit')) if (askedTicket(draft, run, key)?.stage !== 'waiting') wake(run, key);
    return undefined;
  },

  expire: (_draft, run, key) => wake(run, key),
};

export function parkForLimits(run: Run, key: string, needs: Need[], until?: number): void {
  const limits = needs.filter((need) => !isDormant(need)).map(({ limit }) => limit);
  park(run, key, { kind: 'limit', limits, until });
}
