import { setTimeout as sleep } from 'node:timers/promises';
import { startModelServer, textOf } from '../test/support/model-server.js';
import { randomOf } from './random.js';

const TOOLS = [
  'transfer',
  'transfer',
  'transfer',
  'release',
  'charge',
  'charge',
  'stamp',
  'stamp',
  'read',
  'refund',
  'sandbox',
  'build',
  'lookUp',
  'audit',
];
const WAITS = [
  'report',
  'report',
  'buildBeside',
  'helperBeside',
  'cancel_task',
  'wait_for_tasks',
  'confirm',
  'askUser',
  'sleep',
];
/** More than the workers have slots. */
export const HOGS = 100;

/** The calls of one step of a plan, or none once it is over. A key names a call, whichever attempt asks for it. */
function callsOf(seed, kind, plan, step, offered) {
  const call = (name, index, ms = 0) => ({ name, input: { key: `${plan}_${step}_${index}`, ms } });
  if (plan.startsWith('hog')) return Array.from({ length: HOGS }, (_, index) => call('hog', index));
  if (plan.startsWith('transfer')) return step === 1 ? [call('transfer', 0), call('release', 1)] : [];
  if (plan.startsWith('charge')) return step === 1 ? [call('charge', 0)] : [];
  if (plan.startsWith('probe')) return step === 1 ? [call('read', 0, 600)] : [];
  if (plan.startsWith('refused')) return step === 1 ? [call('report', 0, 1500)] : [];
  if (plan.startsWith('parked')) return [call(step === 1 ? 'sandbox' : 'watch', 0)];
  // Several turns of these share one activity.
  if (randomOf(seed, plan, 'inline').chance(0.15)) {
    const isOver = step > randomOf(seed, plan, 'length').between(3, 8);
    return isOver ? [] : [call('stamp', 0, randomOf(seed, plan, step).pick([0, 0, 20, 100]))];
  }
  if (step > randomOf(seed, plan, 'length').between(1, kind === 'task' ? 5 : 2)) return [];
  const random = randomOf(seed, plan, step);
  if (random.chance(0.08) && offered.includes('transfer_to_closer')) return [{ name: 'transfer_to_closer' }];
  return Array.from({ length: random.pick([1, 1, 2, 3]) }, (_, index) => {
    if (kind === 'task' && random.chance(0.08))
      return { name: 'helper', input: { input: `sub:${plan}_${step}_${index}` } };
    const name = random.pick(random.chance(0.25) ? WAITS : TOOLS);
    const ms = random.pick([0, 20, 100, 100, 600]);
    if (!offered.includes(name)) return call('charge', index, ms);
    const key = `${plan}_${step}_${index}`;
    const input = {
      ...{ helperBeside: { input: `sub:${key}` }, cancel_task: { id: 't1' }, wait_for_tasks: {} },
      ...{ askUser: { question: key }, sleep: { seconds: ms / 200 }, report: { key, ms: ms * 5 } },
    }[name];
    return input ? { name, input } : call(name, index, ms);
  });
}

/** The last `task:<plan>` or `task:<plan>/<step>` in a text. */
const markerIn = (text, kind) => [...text.matchAll(new RegExp(`${kind}:(\\w+)(?:/(\\d+))?`, 'g'))].at(-1);

/**
 * A strict provider that follows each run's seeded plan, and breaks some of its streams. It keeps no state for a run:
 * each answer says which step it is, and each summary repeats the last such marker.
 */
export async function startProvider(seed) {
  const random = randomOf(seed, 'provider');
  const seen = { messages: new Set(), tasks: new Set(), withheld: new Set(), summaries: 0, faults: 0, limited: [] };
  /** Takes note of what a request holds. */
  const notice = (request) => {
    for (const [message] of request.matchAll(/steer-\w+/g)) seen.messages.add(message);
    for (const [text] of request.matchAll(/(SECRET|FORBIDDEN)-\w+/g)) seen.withheld.add(text);
  };
  const server = await startModelServer(async ({ messages, system, lastUser, tools, model, closed }) => {
    server.requests.length = 0;
    if (model === 'limited') {
      const request = { at: Date.now(), plan: markerIn(JSON.stringify(messages), 'task')?.[1] };
      seen.limited.push(request);
      await Promise.race([sleep(200), closed]);
      request.endedAt = Date.now();
    }
    notice(JSON.stringify(messages));
    const said = messages
      .filter(({ role }) => role === 'user' || role === 'assistant')
      .map(textOf)
      .join('\n');

    if (model === 'limited' && random.chance(0.05)) return { status: 401 };
    if (random.chance(0.05)) {
      seen.faults++;
      return random.pick([{ status: 500 }, { status: 429 }, { text: 'Let me', cut: true, hold: sleep(50) }]);
    }
    if (system.startsWith('You summarise')) {
      seen.summaries++;
      return `So far: ${markerIn(lastUser, 'task')?.[0] ?? ''} ${markerIn(lastUser, 'sub')?.[0] ?? ''}`;
    }
    const [, plan, done = 0] = markerIn(said, system);
    const step = Number(done) + 1;
    const marker = `${system}:${plan}/${step}`;
    for (const [result] of said.matchAll(/Background task .*?<\/task-result>/gs)) seen.tasks.add(`${marker} ${result}`);
    const isRefused = plan.startsWith('refused');
    if (isRefused && messages.at(-1).role === 'tool') return { status: 401 };
    const hold = sleep(random.pick([0, 0, 50, 300]));
    const calls = callsOf(seed, system, plan, step, tools);
    // Only a final answer is judged, so the others can all have what must never be in a result.
    const isEmbargoed = calls.length > 0 || (!isRefused && randomOf(seed, plan, 'embargo').chance(0.08));
    const chunks = [isEmbargoed ? 'EMBARGOED. ' : 'Now ', '1 ', '2 ', '3 ', '4 ', marker];
    return { chunks, gapMs: random.pick([0, 0, 10, 60]), calls, hold };
  });
  return Object.assign(seen, { notice, url: server.url, violations: server.violations, close: () => server.close() });
}
