import { abandonSubmission, endJob, isOpen, runningJobFor, unsettledJobs } from '../jobs.js';
import type { WaitKind } from './kind.js';
import { isTaskCall, waitsOf } from './parking.js';

/** A call or a model request waits for work elsewhere. It outlasts a stop by the grace time, as its result may still come. */
export const jobWait: WaitKind = {
  status(run) {
    const inBackground = waitsOf(run, 'job').filter(({ key }) => isTaskCall(run, key));
    const holdingUp = run.state.jobs - (waitsOf(run, 'task').length > 0 ? 0 : inBackground.length);
    return holdingUp > 0 ? 'awaiting_job' : undefined;
  },
  expire(draft, run, key) {
    const job = runningJobFor(draft, run, key);
    const error = 'The job timed out and was cancelled. Part of it may have been done.';
    if (job) endJob(draft, run, job, 'expired', { error, kind: 'unavailable' });
  },
  onGiveUp(draft, run) {
    for (const job of unsettledJobs(draft, run).filter(isOpen)) {
      if (job.stage === 'running') endJob(draft, run, job, 'cancelled');
      else abandonSubmission(draft, run, job.id, 'unknown');
    }
  },
};
