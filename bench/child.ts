import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Starts a process that calls `answer()`, adds its end to `releases`, and resolves when it is ready. */
export async function startChild(label, node, nodeArgs, releases) {
  const child = spawn(node, nodeArgs, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const waiting = new Map();
  const replyTo = (id) => new Promise((resolve, reject) => waiting.set(id, { resolve, reject }));
  const ended = () => new Error(`The ${label} ended.`);
  child.on('message', ({ id, value }) => {
    waiting.get(id).resolve(value);
    waiting.delete(id);
  });
  const exited = once(child, 'exit').then(() => {
    for (const { reject } of waiting.values()) reject(ended());
  });
  const stop = () => (child.connected && child.disconnect()) || exited;
  releases.push(stop);
  await replyTo('ready');

  let asked = 0;
  return {
    stop,
    signal: (name) => child.kill(name),
    async ask(name, ...args) {
      if (!child.connected) throw ended();
      const id = asked++;
      child.send({ id, name, args });
      return replyTo(id);
    },
  };
}
