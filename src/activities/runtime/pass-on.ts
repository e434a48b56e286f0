import { ApplicationFailure } from '@temporalio/common';
import type { Attempt } from './attempt.js';

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;

/**
 * For a worker that lacks what another has offered to the run. During a deploy a newer worker may have it, so this
 * throws, and Temporal hands the activity out again. Once the time for that is over it returns: the thing was removed.
 */
export function passOnDuringDeploy({ info, services }: Attempt, lacking: string): void {
  if (Date.now() - info.scheduledTimestampMs >= services.settings.deployGrace) return;
  throw ApplicationFailure.create({
    type: 'PassedOn',
    message: `This worker lacks ${lacking}, and leaves the work to another.`,
    category: 'BENIGN',
    nextRetryDelay: Math.min(FIRST_PAUSE_MS * info.attempt, LONGEST_PAUSE_MS),
  });
}
