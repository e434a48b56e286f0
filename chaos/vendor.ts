import { OpenaiServer } from '../test/support/vendor-servers/index.js';
import { randomOf } from './random.js';

/**
 * Serves deferred requests: one that asks for a charge, and then answers. A job ends only by being polled, so one that
 * is forgotten stays open.
 */
export async function startVendor(seed, notice) {
  const server = await new OpenaiServer().start();
  const planOf = (job) => /task:(p\d+)/.exec(JSON.stringify(job.body))[1];
  server.onJob = (job) => void notice(JSON.stringify(job.body));
  const timer = setInterval(() => {
    for (const job of server.jobs.filter(({ outcome }) => !outcome)) {
      const plan = planOf(job);
      if (job.polls < randomOf(seed, plan, 'polls').between(1, 4)) continue;
      const calls = [{ name: 'charge', input: { key: `${plan}_1_0`, ms: 20 } }];
      const text = randomOf(seed, plan, 'embargo').chance(0.1) ? 'EMBARGOED.' : 'Done.';
      const isLast = JSON.stringify(job.body).includes('function_call_output');
      server.finish(job, isLast ? { text } : { text: 'EMBARGOED.', calls });
    }
  }, 50);
  return {
    options: server.options,
    jobs: () => server.jobs.map((job) => ({ id: job.id, plan: planOf(job), isOpen: !job.outcome })),
    close: () => clearInterval(timer) ?? server.close(),
  };
}
