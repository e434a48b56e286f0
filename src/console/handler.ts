import { passes, scopeOf } from '../http/authorize.js';
import { apiRoutes } from '../http/handler.js';
import { problemOf, problemResponse } from '../http/problem.js';
import { route } from '../http/route.js';
import { createRouter, type Handler, type HandlerOptions, settingsOf } from '../http/router.js';
import type { ConsoleSetup } from '../protocol/console.js';
import { ReinsError } from '../protocol/errors.js';
import { webAddress } from '../protocol/links.js';
import { loadAssets, POLICY } from './assets.js';

export interface ConsoleOptions extends HandlerOptions {
  /** Where the Temporal UI is, so that each run links to its workflow. */
  temporalUiUrl?: string;
  /** Adds a page on which to start these agents and talk to them. */
  agents?: () => string[];
}

/**
 * The console, as a fetch handler. It serves its page at `basePath`, and the HTTP API that the page uses at `basePath/api`.
 * `allowRequests` defaults to true here.
 *
 * @example const handler = createConsole({ reins, authorize, basePath: '/admin/agents' });
 */
export function createConsole(options: ConsoleOptions): Handler {
  return consoleWith(options, async (request) => {
    if (!(await options.authorize(request)))
      throw new ReinsError('unauthenticated', 'The request has no valid credentials.');
  });
}

/** @param admit Throws to refuse the page and its files, which hold nobody's data. */
export function consoleWith(options: ConsoleOptions, admit: (request: Request) => Promise<void> | void): Handler {
  const { basePath, explain } = settingsOf(options);
  const assets = loadAssets(basePath);
  const temporalUi = webAddress(options.temporalUiUrl, 'temporalUiUrl');
  const { namespace } = scopeOf(options.reins).connected.temporal.options;
  const setup = route({
    id: 'getConsoleSetup',
    method: 'GET',
    path: '/console',
    summary: 'Who is looking, and what the console is set up with',
    replies: { 200: { description: 'The setup.' } },
    async handle({ caller }): Promise<ConsoleSetup> {
      const { tenant, actor } = caller.identity;
      const agents = [];
      for (const agent of options.agents?.() ?? [])
        if (await passes(caller.permitStart({ agent, input: [] }))) agents.push(agent);
      const workflowsUrl = temporalUi && `${temporalUi}/namespaces/${encodeURIComponent(namespace)}/workflows`;
      return { tenant, actor, workflowsUrl, agents: agents.length > 0 ? agents : undefined };
    },
  });
  const api = createRouter([...apiRoutes, setup], {
    ...options,
    allowRequests: options.allowRequests ?? true,
    basePath: `${basePath}/api`,
  });

  async function serveAsset(request: Request, path: string): Promise<Response> {
    const asset = assets.get(path);
    if (!asset) return api(request);
    if (!['GET', 'HEAD'].includes(request.method))
      return problemResponse(problemOf(405, 'This path takes GET.'), { allow: 'GET' });
    await admit(request);
    const caching = asset.isImmutable ? 'private, max-age=31536000, immutable' : 'no-store';
    return new Response(asset.body, {
      headers: { 'content-type': `${asset.type}; charset=utf-8`, 'cache-control': caching },
    });
  }

  return async (request) => {
    const path = new URL(request.url).pathname.replace(/\/$/, '');
    const answering = path.startsWith(basePath) ? serveAsset(request, path.slice(basePath.length)) : api(request);
    const response = await answering.catch((error: unknown) => problemResponse(explain(error, request)));
    response.headers.set('content-security-policy', POLICY);
    response.headers.set('x-content-type-options', 'nosniff');
    response.headers.set('referrer-policy', 'same-origin');
    return response;
  };
}
