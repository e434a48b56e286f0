import { startModelServer } from '../test/support/model-server.js';

/**
 * A model with no latency. A task is some turns, each but the last with one tool call. Its prompt names it, and so does
 * every summary of it, so the script needs nothing else of the transcript.
 */
export async function startModel() {
  const tasks = new Map();
  const server = await startModelServer(async ({ messages, system, closed }) => {
    // The server keeps requests for tests to look at. Here they would only fill memory.
    server.requests.length = 0;
    const [name] = /task-\d+/.exec(messages.find(({ role }) => role === 'user').content);
    if (system.startsWith('You summarise')) return `The agent is reading pages for ${name}.`;
    const task = tasks.get(name);
    const turn = task.times.push(performance.now());
    const answer = await task.onTurn?.(turn, { closed });
    return answer ?? (turn < task.turns ? { calls: [{ name: 'fetchPage', input: { bytes: task.bytes } }] } : 'Done.');
  });
  return {
    url: server.url,
    close: () => server.close(),
    /** `times` fills with the moments at which the task's requests arrive. */
    newTask({ turns, bytes = 20, onTurn = undefined }) {
      const name = `task-${tasks.size}`;
      const task = { prompt: `Do ${name}.`, turns, bytes, onTurn, times: [] };
      tasks.set(name, task);
      return task;
    },
  };
}

/** Fails the benchmark if a run did not do the work that it was timed for. */
export function assertDone(task, text) {
  if (text === 'Done.' && task.times.length === task.turns) return;
  throw new Error(`"${task.prompt}" made ${task.times.length} of ${task.turns} requests, and answered "${text}".`);
}
