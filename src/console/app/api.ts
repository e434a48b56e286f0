import type { RunEvent } from '../../protocol/events.js';

const base = document.body.dataset.api ?? '/api';
const TOKEN = `reins-token ${base}`;
const PATIENCE_MS = 15_000;
/** The server sends a comment every 15 s. */
const SILENCE_MS = 45_000;

export class ApiError extends Error {
  /** @param status 0 if there was no answer. */
  constructor(
    readonly status: number,
    readonly code: string | undefined,
    message: string,
  ) {
    super(message);
  }

  /** It is no refusal, so the same request may succeed later, or may have. */
  get isOutage(): boolean {
    return this.status >= 500 || [0, 408, 429].includes(this.status);
  }
}

/** Makes a path in which every value is one segment, whatever it holds. */
export const path = (texts: TemplateStringsArray, ...values: (string | number)[]) =>
  String.raw(texts, ...values.map(encodeURIComponent));

export function query(fields: Record<string, string | number | undefined>): string {
  const given = Object.entries(fields).flatMap(([name, value]) =>
    value === undefined || value === '' ? [] : [[name, `${value}`]],
  );
  return given.length > 0 ? `?${new URLSearchParams(given)}` : '';
}

export const setToken = (token: string) => sessionStorage.setItem(TOKEN, token);
export const hasToken = () => sessionStorage.getItem(TOKEN) !== null;

async function send(route: string, init: RequestInit): Promise<Response> {
  const token = sessionStorage.getItem(TOKEN);
  const headers = { ...init.headers, ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(`${base}${route}`, { ...init, headers }).catch(() => {
    throw new ApiError(0, undefined, 'There is no connection to the server.');
  });
  if (response.ok) return response;
  const { code, detail } = Object(await response.json().catch(() => undefined));
  throw new ApiError(response.status, code, detail ?? `The server answered ${response.status}.`);
}

async function json<Value>(route: string, init: RequestInit = {}): Promise<Value> {
  const response = await send(route, { ...init, signal: AbortSignal.timeout(PATIENCE_MS) });
  return response.json().catch(() => {
    throw new ApiError(0, undefined, 'The answer was cut off.');
  });
}

export const get = <Value>(route: string) => json<Value>(route);

export function post<Value>(route: string, body: object = {}, idempotencyKey?: string): Promise<Value> {
  return json<Value>(route, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(idempotencyKey && { 'idempotency-key': idempotencyKey }) },
    body: JSON.stringify(body),
  });
}

/** A run's events after a cursor, until its end or the connection's. `EventSource` could not send a token. */
export async function* eventsOf(id: string, after: number, signal: AbortSignal): AsyncGenerator<RunEvent> {
  const silence = new AbortController();
  const { body } = await send(`${path`/runs/${id}/events`}${query({ after })}`, {
    signal: AbortSignal.any([signal, silence.signal]),
  });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ''; reader; ) {
    const timer = setTimeout(() => silence.abort(), SILENCE_MS);
    const { done, value } = await reader.read().finally(() => clearTimeout(timer));
    if (done) return;
    const frames = (rest + value).split('\n\n');
    rest = frames.pop() ?? '';
    for (const frame of frames)
      if (frame.startsWith('id: ')) yield JSON.parse(frame.slice(frame.indexOf('\ndata: ') + 7));
  }
}
