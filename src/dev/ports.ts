import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { ReinsError } from '../protocol/errors.js';

export const LOOPBACK = '127.0.0.1';

/** Whether a server could listen on this loopback port now. */
export async function isPortFree(port: number): Promise<boolean> {
  const server = createServer().listen(port, LOOPBACK);
  try {
    await once(server, 'listening');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') return false;
    throw new ReinsError('setup_failed', `Cannot listen on port ${port} (${message}). Choose another port.`);
  }
  await once(server.close(), 'close');
  return true;
}

/**
 * A free loopback port. It lies below the range from which the system hands out ports, so that no outgoing
 * connection takes it while its server is starting or restarting.
 */
export async function freePort(except?: number): Promise<number> {
  for (let attempt = 0; attempt < 100; attempt++) {
    const port = randomInt(11_000, 32_000);
    if (port !== except && (await isPortFree(port))) return port;
  }
  throw new ReinsError('setup_failed', `Found no free port on ${LOOPBACK}. Stop some of the servers on this machine.`);
}

/** Resolves if something accepts a connection on this loopback port, and rejects if not. */
export async function knock(port: number): Promise<void> {
  const socket = connect(port, LOOPBACK);
  await once(socket, 'connect').finally(() => socket.destroy());
}
