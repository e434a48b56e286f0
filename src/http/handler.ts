import { decisionRoutes } from './decision-routes.js';
import { inspectionRoutes } from './inspection-routes.js';
import { describeRoutes, type OpenApiDocument } from './openapi.js';
import { recoveryRoutes } from './recovery-routes.js';
import { type Route, route } from './route.js';
import { createRouter, type Handler, type HandlerOptions } from './router.js';
import { runRoutes } from './run-routes.js';
import { schemas } from './schemas.js';
import { tenantRoutes } from './tenant-routes.js';
import { threadRoutes } from './thread-routes.js';

export const apiRoutes: Route[] = [
  ...runRoutes,
  ...decisionRoutes,
  ...recoveryRoutes,
  ...inspectionRoutes,
  ...threadRoutes,
  ...tenantRoutes,
  route({
    id: 'getOpenApiDocument',
    method: 'GET',
    path: '/openapi.json',
    summary: 'Read this document',
    replies: { 200: { description: 'OpenAPI 3.1.', json: schemas.Document } },
    handle: async ({ settings }) => openApiDocument(settings),
  }),
];

/**
 * The HTTP API, as a fetch handler.
 *
 * @example
 * const handler = createHandler({
 *   reins,
 *   basePath: '/api/reins',
 *   authorize: async (request) => {
 *     const user = await userOf(request);
 *     return user && { tenant: user.team, actor: user.email, allow: ({ type }) => user.isAdmin || type === 'run.read' };
 *   },
 * });
 */
export function createHandler(options: HandlerOptions): Handler {
  return createRouter(apiRoutes, options);
}

/** The OpenAPI 3.1 document of `createHandler()`, which also serves it at `/openapi.json`. */
export function openApiDocument({ basePath = '' }: { basePath?: string } = {}): OpenApiDocument {
  return describeRoutes(apiRoutes, basePath);
}
