import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Calls `onMessage` with each whole message that PostgreSQL sends: a letter, a length and a body. */
function readMessages(socket, onMessage) {
  let rest = Buffer.alloc(0);
  socket.on('data', (chunk) => {
    rest = Buffer.concat([rest, chunk]);
    while (!socket.destroyed && rest.length >= 5 && rest.length > rest.readInt32BE(1)) {
      const message = rest.subarray(0, rest.readInt32BE(1) + 1);
      rest = rest.subarray(message.length);
      onMessage(message);
    }
  });
}

/**
 * A way to the suite's PostgreSQL that can lose the reply to a commit: the server has committed, and the client sees
 * its connection break. It reads the server's side of the protocol, so it does not matter how a client sends its SQL.
 * It can also delay every reply, and let connections go silent as a failover does: both ends stay open, and hear nothing.
 */
export async function startPostgresProxy(url) {
  let target = new URL(url);
  const sockets = new Set();
  const silencers = new Set();
  let isDeaf = false;
  let commitsUntilLoss = 0;
  const server = createServer({ noDelay: true }, (client) => {
    const database = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    let isSilent = false;
    const silence = () => {
      isSilent = true;
      client.unpipe(database);
      client.allowHalfOpen = true;
      for (const socket of [client, database]) socket.pause();
    };
    const cut = () => {
      if (isSilent) return;
      silencers.delete(silence);
      for (const socket of [client, database]) sockets.delete(socket.destroy());
    };
    silencers.add(silence);
    for (const socket of [client, database]) sockets.add(socket.on('error', cut).on('close', cut));
    client.pipe(database);

    // In order, even when the latency changes.
    let sent = Promise.resolve();
    const send = (bytes) => {
      if (proxy.latencyMs === undefined) return client.write(bytes);
      sent = Promise.all([sent, sleep(proxy.latencyMs)]).then(() => isSilent || client.write(bytes));
    };
    let reply = [];
    readMessages(database, (message) => {
      const type = String.fromCharCode(message[0]);
      reply.push(message);
      // A reply ends with "ready for query". Notifications and fatal errors come without one.
      if (!'ZAE'.includes(type)) return;
      if (type === 'Z') proxy.roundTrips++;
      const isIdle = type === 'Z' && message.toString('latin1', 5) === 'I';
      const wrote = reply.some((it) => /^C.{4}(COMMIT|INSERT|UPDATE|DELETE)/s.test(it.toString('latin1', 0, 11)));
      if (isIdle && wrote && --commitsUntilLoss === 0) return cut();
      send(Buffer.concat(reply));
      reply = [];
    });
    if (isDeaf) silence();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const proxy = {
    /** Once set, it is added to every round trip. */
    latencyMs: undefined,
    roundTrips: 0,
    url: Object.assign(new URL(url), { port: server.address().port }).href,
    /** Loses the reply to the nth commit from now. With 0 it loses none. */
    loseReply(nth) {
      commitsUntilLoss = nth;
    },
    /** Whether that commit has come. */
    get hasLost() {
      return commitsUntilLoss <= 0;
    },
    /** The connections that are open go silent for good. New ones work, or with `newOnesToo` only after the next call. */
    silence({ newOnesToo = false } = {}) {
      isDeaf = newOnesToo;
      for (const silence of silencers) silence();
    },
    /** New connections go to the server at this URL. */
    redirect(to) {
      target = new URL(to);
    },
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
  return proxy;
}
