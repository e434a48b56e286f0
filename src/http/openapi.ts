import { z } from 'zod';
import type { ErrorCode } from '../protocol/errors.js';
import { keySchema } from '../protocol/parse.js';
import { httpStatusOf } from './problem.js';
import type { Reply, Route } from './route.js';
import { schemas } from './schemas.js';

export interface OpenApiDocument {
  openapi: string;
  info: { title: string; version: string };
  servers: { url: string }[];
  security: Record<string, string[]>[];
  paths: Record<string, Record<string, object>>;
  components: { schemas: Record<string, object>; securitySchemes: Record<string, object> };
}

const COMMON_ERRORS: ErrorCode[] = ['invalid_input', 'unauthenticated', 'forbidden', 'too_large', 'store_unavailable'];
const uri = (name: string) => `#/components/schemas/${name}`;

const named = z.registry<{ id: string }>();
for (const [id, schema] of Object.entries(schemas)) named.add(schema, { id });

export function describeRoutes(routes: Route[], basePath: string): OpenApiDocument {
  const paths: OpenApiDocument['paths'] = {};
  for (const route of routes)
    paths[route.path] = { ...paths[route.path], [route.method.toLowerCase()]: operation(route) };
  // As input, a response's schema leaves room for fields that a later version adds.
  const converted = Object.entries(z.toJSONSchema(named, { io: 'input', uri }).schemas);
  return {
    openapi: '3.1.0',
    info: { title: 'Reins', version: '1' },
    servers: [{ url: basePath || '/' }],
    // Which credentials count is for `authorize` to say.
    security: [{ bearer: [] }, {}],
    paths,
    components: {
      schemas: Object.fromEntries(converted.map(([name, { $schema, $id, ...schema }]) => [name, schema])),
      securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } },
    },
  };
}

function operation(route: Route): object {
  const inPath = [...route.path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, keySchema]);
  const replies = Object.entries(route.replies).map(([status, reply]) => [status, response(reply)]);
  return {
    operationId: route.id,
    summary: route.summary,
    parameters: [
      ...parameters('path', z.object(Object.fromEntries(inPath))),
      ...parameters('query', route.query),
      ...parameters('header', route.headers),
    ],
    ...(route.body && { requestBody: { required: true, content: content('application/json', route.body) } }),
    responses: { ...Object.fromEntries(replies), ...refusals(route) },
  };
}

function parameters(place: string, fields: z.ZodObject | undefined): object[] {
  if (!fields) return [];
  const { properties = {}, required = [] } = z.toJSONSchema(fields, { io: 'input' });
  return Object.entries(properties).map(([name, field]) => {
    const { description, ...schema } = field as z.core.JSONSchema.BaseSchema;
    const style = schema.type === 'object' && { style: 'deepObject', explode: true };
    return { name, in: place, required: required.includes(name), description, schema, ...style };
  });
}

function content(mediaType: string, schema: z.ZodType): object {
  const name = named.get(schema)?.id;
  if (!name) throw new Error('A route has a body whose schema has no name in `schemas`.');
  return { [mediaType]: { schema: { $ref: uri(name) } } };
}

function response({ description, json, events }: Reply): object {
  if (events) return { description, content: content('text/event-stream', events) };
  return json ? { description, content: content('application/json', json) } : { description };
}

function refusals({ method, errors = [] }: Route): object {
  const problem = (description: string) => ({
    description,
    content: content('application/problem+json', schemas.Problem),
  });
  const codes = [...COMMON_ERRORS, ...errors];
  const withStatus = (status: number) => codes.filter((code) => httpStatusOf[code] === status).join(', ');
  return {
    ...Object.fromEntries(codes.map((code) => [httpStatusOf[code], problem(withStatus(httpStatusOf[code]))])),
    ...(method === 'POST' && { 415: problem('invalid_input: the Content-Type is not application/json') }),
    500: problem('An unexpected error'),
  };
}
