import { setTimeout as sleep } from 'node:timers/promises';
import { startModelServer, textOf } from '../test/support/model-server.js';
import { randomOf } from './random.js';

const TOOLS = ['charge', 'charge', 'stamp', 'stamp', 'read', 'refund', 'sandbox', 'build'];

/** The calls of one step of a plan, or none once it is over. A key names a call, whichever attempt asks for it. */
function callsOf(seed, kind, plan, step) {
  if (step > randomOf(seed, plan, 'length').between(1, kind === 'task' ? 5 : 2)) return [];
  const random = randomOf(seed, plan, step);
  return Array.from({ length: random.pick([1, 1, 2, 3]) }, (_, index) => {
    const key = `${plan}_${step}_${index}`;
    if (kind === 'task' && random.chance(0.08)) return { name: 'helper', input: { input: `sub:${key}` } };
    return { name: random.pick(TOOLS), input: { key, ms: random.pick([0, 20, 100, 100, 600]) } };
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
  const seen = { messages: new Set(), summaries: 0, faults: 0 };
  const server = await startModelServer(({ messages, system, lastUser }) => {
    server.requests.length = 0;
    const said = messages
      .filter(({ role }) => role === 'user' || role === 'assistant')
      .map(textOf)
      .join('\n');
    for (const [message] of said.matchAll(/steer-\w+/g)) seen.messages.add(message);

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
    const hold = sleep(random.pick([0, 0, 50, 300]));
    return { chunks: ['Now ', `${system}:${plan}/${step}`], calls: callsOf(seed, system, plan, step), hold };
  });
  return Object.assign(seen, { url: server.url, violations: server.violations, close: () => server.close() });
}
