import type { RefusalSearch, Trial } from '../../domain/sent-request.js';
import type { Entry, Omissions } from '../../protocol/entries.js';

// A request that is answered without some parts does not prove that each of them was at fault, or that the refusal would
// have lasted. So they are only doubted. Later turns first try with some of them back, which costs nothing if that is
// refused. What is then answered is cleared, and a part that is refused by itself stays out.

/** Each is a request, so a long list is worked off over several turns. */
const RETESTS_PER_TURN = 6;

const refusedAt = (entry: Entry) => (entry.kind === 'message' ? entry.origin?.refused : undefined);

/** What requests to this reader leave out. The latest answer that says so has all of it. */
export function omissionsIn(context: Entry[], readerId: string): Omissions {
  const latest = context.findLast((entry) => refusedAt(entry)?.by === readerId);
  const { parts = [], doubted = [] } = (latest && refusedAt(latest)) ?? {};
  return { parts, doubted };
}

/** The keys of the parts that any reader is known to refuse. */
export const refusedIn = (context: Entry[]) => context.flatMap((entry) => refusedAt(entry)?.parts ?? []);

export const keysOf = ({ parts, doubted }: Omissions) => [...parts, ...doubted.flat()];

/** What the open turn's next request leaves out. */
export function trialOf(stored: Omissions, search: RefusalSearch | undefined): Trial {
  if (!search) return withFirstBack(stored, 0);
  if (search.retest) return search.retest;
  const { certain, named, guessed, isFinal, provoking } = search;
  const parts = [...stored.parts, ...certain, ...(isFinal ? guessed : [])];
  const doubted = [...stored.doubted, named, isFinal ? [] : guessed, provoking].filter((group) => group.length > 0);
  return { omissions: { parts, doubted }, count: 0 };
}

function withFirstBack({ parts, doubted }: Omissions, count: number): Trial {
  const [returned, ...rest] = doubted;
  return { omissions: { parts, doubted: rest }, returned, count };
}

/** What follows a trial whose failure proves nothing. */
export function putOff({ omissions: { parts, doubted }, returned = [], count }: Trial): Trial {
  return { omissions: { parts, doubted: [...doubted, ...halvesOf(returned)] }, count };
}

function halvesOf(group: string[]): string[][] {
  const middle = Math.ceil(group.length / 2);
  return group.length > 1 ? [group.slice(0, middle), group.slice(middle)] : [group];
}

/** What follows a refused trial that had some parts back. */
export function nextRetest({ omissions: { parts, doubted }, returned = [], count }: Trial): Trial {
  const omissions =
    returned.length === 1
      ? { parts: [...parts, ...returned], doubted }
      : { parts, doubted: [...doubted, ...halvesOf(returned)] };
  return count + 1 < RETESTS_PER_TURN ? withFirstBack(omissions, count + 1) : { omissions, count };
}
