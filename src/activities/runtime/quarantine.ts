import { untilAborted, waitAtMost } from '../../protocol/timers.js';

/** Work that takes longer than this no longer keeps the next suspect waiting. */
const LONGEST_TURN_MS = 60_000;

/** One queue for the process, since a crash ends all of its workers. */
let lastTurn: Promise<unknown> = Promise.resolve();

/** Waits until no other suspect is at work in this process. Returns what ends this one's turn. */
export async function awaitTurnAlone(signal: AbortSignal): Promise<() => void> {
  const before = lastTurn;
  let endTurn = () => {};
  const turn = new Promise<void>((resolve) => {
    endTurn = resolve;
  });
  lastTurn = before.then(() => waitAtMost(LONGEST_TURN_MS, turn));
  await untilAborted(signal, before).catch((error: unknown) => {
    endTurn();
    throw error;
  });
  return endTurn;
}
