import type { IncomingMessage, ServerResponse } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import type { Handler } from './router.js';

/** What Express and its body parsers add to a request. */
type NodeRequest = IncomingMessage & { originalUrl?: string; body?: unknown; rawBody?: Buffer };

/**
 * Adapts a handler to `node:http` and Express. `basePath` is the whole path at which it is mounted.
 *
 * @example app.use('/api/reins', toNodeListener(createHandler({ reins, authorize, basePath: '/api/reins' })));
 */
export function toNodeListener(handler: Handler): (request: IncomingMessage, response: ServerResponse) => void {
  const listener = getRequestListener((request) => handler(request), { overrideGlobalObjects: false });
  return (request: NodeRequest, response) => {
    request.url = request.originalUrl ?? request.url;
    const { body } = request;
    // A body parser has drained the stream. The adapter reads `rawBody` in its place.
    if (request.readableEnded && body !== undefined) {
      request.rawBody ??= Buffer.isBuffer(body) ? body : Buffer.from(JSON.stringify(body));
    }
    void listener(request, response);
  };
}
