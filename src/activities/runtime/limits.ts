import type { Registered } from '../../agent/agent-options.js';
import type { RunIdentity } from '../../agent/context.js';
import type { Limit } from '../../agent/limits.js';
import { limitsOn } from '../../agent/limits.js';
import { valueFor } from '../../agent/models.js';
import { hashOf } from '../../domain/ids.js';
import type { Need } from '../../domain/limits/records.js';
import { quote } from '../../protocol/text.js';
import type { Attempt } from './attempt.js';
import { callUser } from './hooks.js';

/** What a piece of work needs of these limits. `holder` is the run or the call that would have the place. */
export function needsOf(
  attempt: Attempt,
  identity: RunIdentity,
  limits: Limit[],
  { holder, tokens = 0 }: { holder: string; tokens?: number },
): Promise<Need[]> {
  const needOf = async ({ name: limit, terms, per }: Limit): Promise<Need> => {
    const ask = async () => {
      const key: unknown = per === 'tenant' ? identity.tenant : await valueFor(per, identity);
      // Otherwise all runs for which it finds nothing would share one limit.
      if (per !== undefined && (typeof key !== 'string' || !key))
        throw new Error('It has to return text that is not empty.');
      return key;
    };
    const key = await callUser(attempt, 'agent_error', `The \`per\` of limit ${quote(limit)}`, ask);
    const named = { limit, name: hashOf(limit, key) };
    return terms.kind === 'place' ? { ...named, ...terms, holder } : { ...named, ...terms, tokens };
  };
  return Promise.all(limits.map(needOf));
}

/** The run's place among those of its agent, if that has a `concurrency`. */
export function placeOf(attempt: Attempt, identity: RunIdentity, { name, concurrency }: Registered): Promise<Need[]> {
  return needsOf(attempt, identity, limitsOn('agent', name, { concurrency }), { holder: identity.runId });
}

/**
 * Gets work past its limits. Where there is room, that takes a ticket, a pass of this worker's dispatcher and a second
 * write, and nothing of Temporal. Otherwise the second write parks the work, and still returns a ticket.
 */
export async function tryTwice<Outcome extends { ticket?: string } | undefined>(
  { services }: Attempt,
  write: (parks: boolean) => Promise<Outcome>,
): Promise<Outcome> {
  const first = await write(false);
  if (first?.ticket === undefined) return first;
  await services.dispatcher.consider(first.ticket);
  return write(true);
}
