import { appendFileSync, existsSync, readFileSync } from 'node:fs';

/** Every tool and hook writes what it does to one file, which is all that the checker knows of effects. */
export const loggerTo =
  (logFile) =>
  (what, { runId, context, fence }, more) =>
    appendFileSync(logFile, `${JSON.stringify({ what, at: Date.now(), runId, plan: context.plan, fence, ...more })}\n`);

export function readLog(logFile) {
  const text = existsSync(logFile) ? readFileSync(logFile, 'utf8') : '';
  // The last line is empty, or is being written.
  return text
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
