/** What an error says, whichever of the AI SDK's and the vendors' shapes it has. */
export interface Failure {
  name: string;
  message: string;
  /** An HTTP error status. A connection that is cut after a 200 has none. */
  status?: number;
  /** The vendor's error codes and types, and the system's, such as `ECONNRESET`. */
  codes: string[];
  retryAfterMs?: number;
}

type Fields = Record<string, unknown>;

export function readFailure(error: unknown): Failure {
  const layers = layersOf(error);
  const top = layers[0] ?? {};
  const body = typeof top.responseBody === 'string' ? top.responseBody : undefined;
  const parsedBody = parseJson(body);
  layers.push(...layersOf(parsedBody));

  const status = layers
    .flatMap((layer) => [layer.statusCode, layer.status, layer.code])
    .find((value): value is number => typeof value === 'number' && value >= 400 && value < 600);
  const said = [error, ...layers.flatMap((layer) => [messageOf(layer), layer.error, layer.detail, layer.raw])];
  if (status && parsedBody === undefined) said.push(body);
  const messages: string[] = [];
  // JSON in a string has been read as a layer of its own.
  for (const text of said.filter(isText).filter((it) => !layersOf(it).some((layer) => isText(layer.message))))
    if (!messages.some((known) => known.includes(text))) messages.push(text);

  const codes = layers.flatMap((layer) => [layer.code, layer.type]).filter(isText);
  return {
    name: isText(top.name) ? top.name : '',
    message: messages.join(': ').slice(0, 64_000) || codes.join(' '),
    status,
    codes,
    retryAfterMs:
      layers.map((layer) => retryAfterOf(layer.responseHeaders)).find((ms) => ms !== undefined) ??
      delayInBody(layers, messages),
  };
}

/** The error and those that it wraps, outermost first. */
function layersOf(value: unknown, depth = 0): Fields[] {
  if (depth > 6) return [];
  // Gateways pass on the provider's body as a string.
  if (typeof value === 'string') return /^\s*[[{]/.test(value) ? layersOf(parseJson(value), depth + 1) : [];
  if (Array.isArray(value)) return value.slice(0, 5).flatMap((item) => layersOf(item, depth + 1));
  if (!isFields(value)) return [];
  if (isUnreadable(value)) return [{ name: value.name }];
  const { error, response, data, cause, metadata, raw, message, details, innererror } = value;
  const inner = [
    error,
    response,
    data,
    cause,
    metadata,
    raw,
    message,
    details,
    innererror,
    depth > 0 && value.responseBody,
  ];
  return [value, ...inner.flatMap((layer) => layersOf(layer, depth + 1))];
}

const UNITS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Google's `retryDelay`, or words such as "try again in 1m3.5s". */
function delayInBody(layers: Fields[], messages: string[]): number | undefined {
  const spoken = /(?:retry|try again) (?:in|after) ((?:\d{1,9}(?:\.\d+)? ?(?:ms|[smh]))+)/i.exec(
    messages.join(' '),
  )?.[1];
  const delay = layers.map((layer) => layer.retryDelay).find(isText) ?? spoken ?? '';
  const amounts = [...delay.slice(0, 100).matchAll(/(\d+(?:\.\d+)?) ?(ms|[smh])/g)];
  const ms = amounts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNITS[unit] ?? 0), 0);
  return amounts.length > 0 ? Math.ceil(ms) : undefined;
}

/** These errors quote all that they could not read, which may be the conversation. */
function isUnreadable({ name }: Fields): boolean {
  return name === 'AI_JSONParseError' || name === 'AI_TypeValidationError';
}

function messageOf(layer: Fields): unknown {
  return isUnreadable(layer) ? 'The data was not in the expected format.' : layer.message;
}

function retryAfterOf(headers: unknown): number | undefined {
  if (!isFields(headers)) return undefined;
  const { 'retry-after-ms': ms, 'retry-after': after } = headers;
  const decimal = /^\d{1,12}(?:\.\d+)?$/;
  if (isText(ms) && decimal.test(ms)) return Math.ceil(Number(ms));
  if (!isText(after)) return undefined;
  if (decimal.test(after)) return Math.ceil(Number(after) * 1000);
  const date = /^[A-Z]/.test(after) ? Date.parse(after) : Number.NaN;
  return Number.isNaN(date) ? undefined : Math.max(0, date - Date.now());
}

function parseJson(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value !== '';
}
