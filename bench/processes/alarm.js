// A thread that answers at the moment it is sent. Node's timers count whole milliseconds, too coarse for a delay of two.
import { parentPort } from 'node:worker_threads';
import { now } from './clock.js';

const neverSet = new Int32Array(new SharedArrayBuffer(4));

parentPort.on('message', (moment) => {
  Atomics.wait(neverSet, 0, 0, moment - now());
  parentPort.postMessage(null);
});
