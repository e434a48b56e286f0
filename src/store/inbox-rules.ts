import type { InboxKind, InboxModes } from '../protocol/request.js';

/** `finish` is the boundary at which the run would otherwise end. */
export type Moment = 'start' | 'boundary' | 'finish';

export const asksForAnswer = ({ kind }: { kind: InboxKind }) => kind === 'steer' || kind === 'followUp';

/** Which of the queued items a run takes at this moment, in their order. */
export function itemsToTake<Item extends { kind: InboxKind }>(
  queued: Item[],
  moment: Moment,
  modes: InboxModes,
): Item[] {
  const isSteered = queued.some(({ kind }) => kind === 'steer');
  const isDue: Record<InboxKind, boolean> = {
    steer: true,
    write: true,
    followUp: moment === 'start' || (moment === 'finish' && !isSteered),
    nextRun: moment === 'start',
  };
  return queued.filter(({ kind }) => {
    if (!isDue[kind]) return false;
    if ((kind === 'steer' || kind === 'followUp') && modes[kind] === 'one-at-a-time') isDue[kind] = false;
    return true;
  });
}
