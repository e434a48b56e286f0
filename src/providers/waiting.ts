/** The longest delay that a timer can hold, about 24 days. Node fires a longer one at once. */
export const MAX_DELAY_MS = 2 ** 31 - 1;

/** Resolves with true when `work` has settled either way, or with false after `ms`. */
export async function waitAtMost(ms: number, work: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const timeout = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  const settled = await Promise.race([Promise.allSettled([work]).then(() => true), timeout]);
  clearTimeout(timer);
  return settled;
}
