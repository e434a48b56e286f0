import type { z } from 'zod';
import type { ErrorCode } from '../protocol/errors.js';
import type { Caller } from './authorize.js';
import type { AllowFileUrl } from './files.js';
import type { Problem } from './problem.js';

type ParamsIn<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamsIn<Rest> : never;

export interface Settings {
  basePath: string;
  keepAliveMs: number;
  allowFileUrl?: AllowFileUrl;
  allowErase?: boolean;
  allowImport?: boolean;
  allowRequests?: boolean;
  /** Words an error for the caller, and reports it if it is the server's fault. */
  explain(error: unknown, request: Request): Problem;
}

/** A request that has been identified and validated. */
export interface Call<Path = string, Query = unknown, Headers = unknown, Body = unknown> {
  request: Request;
  caller: Caller;
  settings: Settings;
  params: Record<ParamsIn<Path>, string>;
  query: Query;
  headers: Headers;
  body: Body;
}

export interface Reply {
  description: string;
  json?: z.ZodType;
  /** The schema of each event's data. */
  events?: z.ZodType;
}

/** One row of a route table, which drives routing, validation and the OpenAPI document. */
export interface Route<Path extends string = string, Query = unknown, Headers = unknown, Body = unknown> {
  id: string;
  method: 'GET' | 'POST';
  /** With parameters as OpenAPI writes them: `/runs/{run}`. */
  path: Path;
  summary: string;
  query?: z.ZodObject & z.ZodType<Query>;
  headers?: z.ZodObject & z.ZodType<Headers>;
  body?: z.ZodType<Body>;
  /** By status. A value that `handle` returns is sent as JSON with the first. */
  replies: Record<number, Reply>;
  /** Beyond those that any route can give. */
  errors?: ErrorCode[];
  handle(call: Call<Path, Query, Headers, Body>): Promise<object>;
}

export function route<Path extends string, Query, Headers, Body>(row: Route<Path, Query, Headers, Body>): Route {
  return row as Route;
}

/** Runs work that waits on a signal, for at most a time and only while the caller is there. */
export async function whileCallerWaits<T>(ms: number, request: Request, work: (signal: AbortSignal) => Promise<T>) {
  const controller = new AbortController();
  const stop = () => controller.abort();
  const timer = setTimeout(stop, request.signal.aborted ? 0 : ms);
  request.signal.addEventListener('abort', stop);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (controller.signal.aborted) return undefined;
    throw error;
  } finally {
    clearTimeout(timer);
    request.signal.removeEventListener('abort', stop);
  }
}
