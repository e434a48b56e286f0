import { createHash, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv4, isIPv6 } from 'node:net';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { createHandler } from './handler.js';
import { toNodeListener } from './node.js';
import type { Handler, HandlerOptions } from './router.js';

export interface ServeOptions extends Pick<HandlerOptions, 'reins' | 'onError'> {
  /** Default `127.0.0.1`. Any but a loopback address needs a `token`. */
  host?: string;
  /** Default 8787. With 0, a free one. */
  port?: number;
  /** Every request has to carry it, as `Authorization: Bearer <token>`. */
  token?: string;
  /** The one tenant that is served. Default: the client's. */
  tenant?: string;
}

export interface Server {
  url: string;
  /** Stops listening and ends open requests and streams. Runs go on, and the client stays open. */
  close(): Promise<void>;
}

/**
 * Hosts the HTTP API for one tenant, and permits every action but erasing and importing. Without a token it serves
 * programs on this machine, and no web page.
 *
 * @example const { url, close } = await serve({ reins, port: 8787 });
 */
export async function serve(options: ServeOptions): Promise<Server> {
  const { reins, host = '127.0.0.1', port = 8787, token, onError } = options;
  checkAccess(host, token);
  const identity = { tenant: reins.as({ tenant: options.tenant }).tenant, actor: 'http', allow: () => true };
  const authorize = ({ headers }: Request) => {
    if (token === undefined) refuseWebPages(headers);
    else requireToken(headers, token);
    return identity;
  };
  return listenOn(host, port, createHandler({ reins, authorize, onError, allowRequests: true }));
}

export function checkAccess(host: string, token: string | undefined): void {
  if (token !== undefined && !/^[\x21-\x7e]+$/.test(token)) {
    throw new ReinsError('invalid_config', 'The token must be printable ASCII, without spaces, and not empty.');
  }
  if (token === undefined && !isLoopback(host)) {
    throw new ReinsError(
      'invalid_config',
      `Listening on ${quote(host)} would let other machines control runs. Set a token, or listen on 127.0.0.1.`,
    );
  }
}

export async function listenOn(host: string, port: number, handler: Handler): Promise<Server> {
  const server = createServer(toNodeListener(handler));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const message = `Cannot listen on ${quote(host)}, port ${port}: ${messageOf(cause)}. Choose another port or host.`;
    throw new ReinsError('invalid_config', message, { cause });
  }
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () => new Promise((resolve) => server.close(() => resolve()).closeAllConnections()),
  };
}

function isLoopback(host: string): boolean {
  return host.toLowerCase() === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}

/** A page can send requests to loopback, and can read the answers by pointing a name of its own there. */
export function requireLoopbackHost(headers: Headers): void {
  const host = (headers.get('host') ?? '').replace(/:\d+$/, '').replace(/^\[(.*)\]$/, '$1');
  if (!isLoopback(host)) {
    throw new ReinsError('forbidden', `Without a token, the Host must be a loopback address, not ${quote(host)}.`);
  }
}

function refuseWebPages(headers: Headers): void {
  requireLoopbackHost(headers);
  // A browser sends `none` for an address that its user typed.
  if (headers.has('origin') || (headers.get('sec-fetch-site') ?? 'none') !== 'none') {
    throw new ReinsError('forbidden', 'Without a token, requests from web pages are refused.');
  }
}

export function requireToken(headers: Headers, token: string): void {
  // Digests are of one length, so the time taken does not even tell the token's.
  const digest = (text: string) => createHash('sha256').update(text).digest();
  const given = /^Bearer +(.+)$/i.exec(headers.get('authorization') ?? '')?.[1] ?? '';
  if (timingSafeEqual(digest(given), digest(token))) return;
  throw new ReinsError('unauthenticated', 'Send the token of this server as "Authorization: Bearer <token>".');
}
