import {
  checkAccess,
  listenOn,
  requireLoopbackHost,
  requireToken,
  type ServeOptions,
  type Server,
} from '../http/serve.js';
import { ReinsError } from '../protocol/errors.js';
import { type ConsoleOptions, consoleWith } from './handler.js';

export const CONSOLE_PORT = 8234;

export interface ServeConsoleOptions extends ServeOptions, Pick<ConsoleOptions, 'temporalUiUrl' | 'agents'> {
  /** Default 8234. With 0, a free one. */
  port?: number;
}

/**
 * Hosts the console for one tenant, under the rules of `serve()`. With a `token`, the page asks for it.
 *
 * @example const { url, close } = await serveConsole({ reins });
 */
export async function serveConsole(options: ServeConsoleOptions): Promise<Server> {
  const { reins, host = '127.0.0.1', port = CONSOLE_PORT, token, onError, temporalUiUrl, agents } = options;
  checkAccess(host, token);
  const identity = { tenant: reins.as({ tenant: options.tenant }).tenant, actor: 'console', allow: () => true };
  const authorize = ({ headers }: Request) => {
    if (token === undefined) refuseOtherPages(headers);
    else requireToken(headers, token);
    return identity;
  };
  // A link from anywhere may open the page, and a browser cannot send a token for that.
  const admit = ({ headers }: Request) => (token === undefined ? requireLoopbackHost(headers) : undefined);
  return listenOn(host, port, consoleWith({ reins, authorize, onError, temporalUiUrl, agents }, admit));
}

function refuseOtherPages(headers: Headers): void {
  requireLoopbackHost(headers);
  const isOwn = [null, `http://${headers.get('host')}`].includes(headers.get('origin'));
  if (isOwn && [null, 'none', 'same-origin'].includes(headers.get('sec-fetch-site'))) return;
  throw new ReinsError('forbidden', "Without a token, requests from any page but the console's own are refused.");
}
