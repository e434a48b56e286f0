import { untilAborted, waitAtMost } from '../../protocol/timers.js';

/** Work that takes longer than this no longer keeps the next suspect waiting. */
const LONGEST_TURN_MS = 60_000;

/** One queue for the process, since a crash ends all of its workers. */
let lastTurn: Promise<unknown> = Promise.resolve();
/** For each suspect at work, what tells it that it is no longer alone. */
const atWork = new Set<() => Promise<unknown>>();

/**
 * Waits until no other suspect is at work in this process. Returns what ends this one's turn.
 *
 * @param onJoined Called if this one takes so long that the next begins beside it.
 */
export async function awaitTurnAlone(signal: AbortSignal, onJoined: () => Promise<unknown>): Promise<() => void> {
  const before = lastTurn;
  let endTurn = () => {};
  const turn = new Promise<void>((resolve) => {
    endTurn = () => {
      atWork.delete(onJoined);
      resolve();
    };
  });
  lastTurn = before.then(() => waitAtMost(LONGEST_TURN_MS, turn));
  await untilAborted(signal, before).catch((error: unknown) => {
    endTurn();
    throw error;
  });
  await Promise.allSettled([...atWork].map((tell) => tell()));
  atWork.clear();
  atWork.add(onJoined);
  return endTurn;
}
