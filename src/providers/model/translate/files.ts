import type { FilePart } from 'ai';
import { textInFile } from '../../../protocol/attachments.js';
import { clip, quote } from '../../../protocol/text.js';
import { NEUTRAL } from './dialect.js';
import type { Reader } from './reader.js';

/** A file, whichever of the AI SDK's many forms it was given in. */
export interface File {
  mediaType: string;
  filename?: string;
  base64?: string;
  text?: string;
  url?: string;
  /** Its id at each provider that has it. */
  reference?: Record<string, unknown>;
}

type Fields = Record<string, unknown>;

/** The AI SDK goes by a file's first bytes, where they say more than its type does. */
const SIGNATURES: [base64: RegExp, mediaType: string][] = [
  [/^iVBORw/, 'image/png'],
  [/^\/9j\//, 'image/jpeg'],
  [/^R0lGOD/, 'image/gif'],
  [/^UklGR.{6}XRUJQ/, 'image/webp'],
];

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const asText = (value: unknown) => (typeof value === 'string' || value instanceof URL ? String(value) : undefined);

/** Reads a part of a message, or an item of a tool's result. Any of them may carry fields of any shape. */
export function fileOf(part: { type: string }): File | undefined {
  if (!/^(file|image)(-|$)/.test(part.type)) return undefined;
  const { data, image, url, fileId, providerReference, mediaType, filename } = part as Fields;
  const declared = asText(mediaType) || (part.type.startsWith('image') ? 'image' : 'application');
  const given = part.type === 'image' ? image : (data ?? url ?? providerReference ?? fileId);
  const file: File = { mediaType: declared, filename: asText(filename), ...contentOf(given) };
  const sniffed = SIGNATURES.find(([start]) => start.test(file.base64?.slice(0, 16) ?? ''))?.[1];
  return { ...file, mediaType: sniffed ?? file.mediaType.replace(/\s*;.*/s, '').toLowerCase() };
}

function contentOf(given: unknown): Partial<File> {
  if (given instanceof Uint8Array) return { base64: Buffer.from(given).toString('base64') };
  const source = asText(given);
  if (source !== undefined) {
    const [header, mediaType] = /^data:([^,]*),/i.exec(source) ?? [];
    if (header) return { base64: source.slice(header.length), ...(mediaType && { mediaType }) };
    return source.slice(0, 100).includes(':') ? { url: source } : { base64: source };
  }
  if (!isFields(given)) return {};
  if (given.type === 'text') return { text: asText(given.text) };
  if (given.type === 'data' || given.type === 'url') return contentOf(given[given.type]);
  return { reference: isFields(given.reference) ? given.reference : given };
}

export const textOfFile = ({ text, base64, mediaType }: File) => text ?? textInFile(base64, mediaType);

export function describeFile({ filename, mediaType }: File): string {
  return `${filename ? `the file ${quote(filename)}` : 'a file'} (${clip(mediaType, 100)})`;
}

/** Why the reader is known to refuse this file, as the end of a sentence. */
export function problemWithFile(file: File, { dialect, name }: Pick<Reader, 'dialect' | 'name'>): string | undefined {
  const { mediaType, base64, url, reference } = file;
  if (reference) {
    const isKept =
      dialect.files === NEUTRAL.files || Object.keys(reference).some((provider) => name.includes(provider));
    return isKept ? undefined : 'is kept by another provider';
  }
  // Such a type is made exact once the file has been read.
  const isVague = !/\/[^*]/.test(mediaType) || (url !== undefined && mediaType === 'application/octet-stream');
  if (!isVague && !dialect.files.test(mediaType)) return 'is of a type that this model does not take';
  const isTooLarge = mediaType.startsWith('image') && (base64?.length ?? 0) > (dialect.imageLength ?? Infinity);
  return isTooLarge ? 'is larger than this model takes' : undefined;
}

/** The file as a part of a user's message. */
export function toFilePart({ mediaType, filename, base64, url, reference }: File): FilePart {
  return { type: 'file', mediaType, filename, data: (base64 ?? url ?? reference ?? '') as FilePart['data'] };
}
