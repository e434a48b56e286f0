import { Hono } from 'hono';
import type { z } from 'zod';
import type { Reins } from '../client/reins.js';
import { type Duration, toMs } from '../protocol/duration.js';
import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';
import { type Authorize, Caller, type Identity, scopeOf } from './authorize.js';
import { readJson } from './body.js';
import type { AllowFileUrl } from './files.js';
import { problemOf, problemResponse, toProblem } from './problem.js';
import { fromText, readQuery } from './query.js';
import type { Route, Settings } from './route.js';

/** A standard fetch handler. It never rejects. */
export type Handler = (request: Request) => Promise<Response>;

export interface HandlerOptions<Who extends Identity = Identity> {
  reins: Reins;
  authorize: Authorize<Who>;
  /** The whole path at which the handler is mounted, such as `/api/reins`. */
  basePath?: string;
  /** Default: the client's `limits.contentBytes`. */
  maxBodyBytes?: number;
  /** How long a stream may be silent before it gets a comment. Default 15 s. */
  keepAlive?: Duration;
  /** Lets a message give a file by a URL, which a worker or the provider then fetches. By default, none. */
  allowFileUrl?: AllowFileUrl;
  /** Lets `POST /tenant/erase` get as far as `allow`. By default it is refused. */
  allowErase?: boolean;
  /** Lets `POST /threads/{thread}/import`, whose messages no guardrail judges, get as far as `allow`. By default it is refused. */
  allowImport?: boolean;
  /** Lets a request for what a model was sent, instructions included, get as far as `allow`. By default it is refused. */
  allowRequests?: boolean;
  /** Hears of the errors behind 5xx responses and broken streams. Default: `console.error`. */
  onError?(error: unknown, request: Request): void;
}

export function createRouter(routes: Route[], options: HandlerOptions): Handler {
  const settings = settingsOf(options);
  const { reins, authorize } = options;
  const { contentBytes, jsonDepth } = scopeOf(reins).connected.limits;
  const bodyLimits = { bytes: options.maxBodyBytes ?? contentBytes, depth: jsonDepth };

  async function answer(route: Route, request: Request, params: Record<string, string>): Promise<Response> {
    const identity = await authorize(request);
    if (!identity) throw new ReinsError('unauthenticated', 'The request has no valid credentials.');
    const caller = new Caller(reins, identity);
    const { scope } = caller;
    for (const [name, value] of Object.entries(params)) scope.key(value, `The ${name} in the path`);
    const { searchParams } = new URL(request.url);
    const query = route.query && scope.parse(route.query, readQuery(searchParams, route.query), 'The query');
    const headers = route.headers && scope.parse(route.headers, readHeaders(request, route.headers), 'A header');
    const json = route.method === 'POST' ? await readJson(request, bodyLimits) : undefined;
    const body = route.body && scope.parse(route.body, json, 'The body');
    const result = await route.handle({ request, caller, settings, params, query, headers, body });
    if (result instanceof Response) return result;
    return Response.json(result, { status: Number(Object.keys(route.replies)[0]) });
  }

  const app = new Hono({ strict: false });
  const patternOf = (path: string) => `${settings.basePath}${path.replace(/\{(\w+)\}/g, ':$1')}` || '/';
  for (const route of routes) {
    app.on(route.method, patternOf(route.path), ({ req }) =>
      answer(route, req.raw, req.param()).catch((error: unknown) => problemResponse(settings.explain(error, req.raw))),
    );
  }
  for (const path of new Set(routes.map((route) => route.path))) {
    const allow = routes.flatMap((route) => (route.path === path ? route.method : [])).join(', ');
    app.all(patternOf(path), () => problemResponse(problemOf(405, `This path takes ${allow}.`), { allow }));
  }
  app.notFound(({ req }) => {
    const detail = `There is no route ${quote(req.path)}. The handler's basePath is ${quote(settings.basePath)}.`;
    return problemResponse(problemOf(404, detail));
  });

  return async (request) => {
    const response = await app.fetch(request);
    if (!response.headers.has('cache-control')) response.headers.set('cache-control', 'no-store');
    response.headers.set('x-content-type-options', 'nosniff');
    return response;
  };
}

function readHeaders({ headers }: Request, schema: z.ZodObject): Record<string, unknown> {
  const given = Object.entries(schema.shape).filter(([name]) => headers.has(name));
  return Object.fromEntries(given.map(([name, field]) => [name, fromText(headers.get(name) ?? '', field)]));
}

export function settingsOf(options: HandlerOptions): Settings {
  const {
    basePath = '',
    keepAlive = '15s',
    maxBodyBytes = 1,
    allowFileUrl,
    allowErase,
    allowImport,
    allowRequests,
  } = options;
  const { onError = (error) => console.error('A Reins HTTP request failed:', error) } = options;
  const refuse = (message: string) => new ReinsError('invalid_config', message);
  if (typeof options.authorize !== 'function') {
    throw refuse('A handler needs "authorize": a function from a request to { tenant, actor, allow }.');
  }
  if (!/^(\/[\w.~-]+)*\/?$/.test(basePath)) throw refuse(`basePath is ${quote(basePath)}. Give one like "/api/reins".`);
  if (!(Number.isInteger(maxBodyBytes) && maxBodyBytes > 0)) throw refuse('maxBodyBytes must be a positive integer.');
  return {
    basePath: basePath.replace(/\/$/, ''),
    keepAliveMs: toMs(keepAlive, 'keepAlive'),
    allowFileUrl,
    allowErase,
    allowImport,
    allowRequests,
    explain(error, request) {
      const problem = toProblem(error);
      if (problem.status >= 500) onError(error, request);
      return problem;
    },
  };
}
