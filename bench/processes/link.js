// A TCP proxy that delays and counts round trips. The whole delay is on the way to the server, which halves the alarms.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { Worker } from 'node:worker_threads';
import { answer } from '../workers/shared.js';
import { now } from './clock.js';

/** About what it takes the alarm to wake, and then to wake this thread. */
const WAKING_MS = 0.1;

const alarm = new Worker(new URL('./alarm.js', import.meta.url));
const held = [];
const countsByPort = new Map();
let delayMs = 0;

function afterDelay(action) {
  if (delayMs === 0 && held.length === 0) return action();
  if (held.push({ due: now() + delayMs - WAKING_MS, action }) === 1) alarm.postMessage(held[0].due);
}

alarm.on('message', () => {
  while (held.length > 0 && held[0].due <= now()) held.shift().action();
  if (held.length > 0) alarm.postMessage(held[0].due);
});

function relay(client, server, counts) {
  // Statements that are sent without waiting for an answer make one round trip.
  let isAnswered = true;
  counts.peakConnections = Math.max(counts.peakConnections, ++counts.connections);
  client.on('data', (bytes) => {
    if (isAnswered) counts.trips++;
    isAnswered = false;
    afterDelay(() => server.write(bytes));
  });
  server.on('data', (bytes) => {
    isAnswered = true;
    client.write(bytes);
  });
  client.on('close', () => {
    counts.connections--;
    afterDelay(() => server.end());
  });
  server.on('close', () => client.end());
  // A `close` follows every error.
  for (const socket of [client, server]) socket.on('error', () => {});
}

await once(alarm, 'online');
answer({
  /** Opens a port with counts of its own. */
  async open(host, serverPort) {
    const counts = { trips: 0, connections: 0, peakConnections: 0 };
    const accept = (client) => relay(client, connect({ host, port: serverPort, noDelay: true }), counts);
    const listener = createServer({ noDelay: true }, accept).listen(0, host);
    await once(listener, 'listening');
    const { port } = listener.address();
    countsByPort.set(port, counts);
    return port;
  },
  counts: (port) => countsByPort.get(port),
  setDelay(ms) {
    delayMs = ms;
  },
});
