import { eventsOf } from '../../support/world.js';

/** How each job of a run ended, once the run has. */
export const jobOutcomes = async (run) =>
  (await eventsOf(run)).flatMap((event) => (event.type === 'job_end' ? event.outcome : []));

export const warningsOf = async (run) => (await run.result()).warnings.map(({ code }) => code);
