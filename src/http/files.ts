import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';

export type AllowFileUrl = (url: URL) => boolean;

type Fields = Record<string, unknown>;
const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const listed = (value: unknown) => (Array.isArray(value) ? value.filter(isObject) : []);

/**
 * Refuses files that are not in the request itself. A worker would download a URL from inside its own network, and a
 * provider would look up a file id with the worker's credentials.
 */
export function checkFiles(input: unknown, allow: AllowFileUrl | undefined): void {
  for (const part of listed(input).flatMap((message) => listed(message.content))) {
    if (part.type === 'file') checkSource(part.data, allow);
    if (part.type === 'image') checkSource(part.image, allow);
    if (!isObject(part.output) || part.output.type !== 'content') continue;
    for (const item of listed(part.output.value)) {
      if (item.type !== 'text') checkSource(String(item.type).endsWith('-url') ? item.url : dataOf(item), allow);
    }
  }
}

const dataOf = (item: Fields) => (/^(file|media|(file|image)-data)$/.test(String(item.type)) ? item.data : undefined);

function checkSource(source: unknown, allow: AllowFileUrl | undefined): void {
  if (isObject(source) && source.type === 'text') return;
  const text = isObject(source) ? (source.type === 'url' ? source.url : source.type === 'data' && source.data) : source;
  // Base64 has no colon, and every URL has one.
  if (typeof text === 'string' && (!text.includes(':') || /^data:[^,]*;base64,/.test(text))) return;
  if (typeof text === 'string' && URL.canParse(text) && allow?.(new URL(text)) === true) return;
  const what = typeof text === 'string' ? `the address ${quote(text)}` : 'a reference';
  throw new ReinsError(
    'invalid_input',
    `A file is given as ${what}, which this server does not fetch. Send its content, in base64 or as a base64 data: URL.`,
  );
}
