import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { messageOf, ReinsError } from '../protocol/errors.js';
import { defaultLimits, tooLarge } from '../protocol/limits.js';
import { roundedNumberIn } from '../protocol/numbers.js';
import type { Io } from './io.js';

/** UTF-16 takes up to twice the bytes that the client will count. */
const LARGEST_FILE = 2 * defaultLimits.contentBytes;

export const invalid = (message: string) => new ReinsError('invalid_input', message);

/** Reads what a user gives as a file, or on standard input as `-`. */
export class Inputs {
  #isStdinTaken = false;

  constructor(private readonly io: Io) {}

  /** With Unix line ends, and without those at its end. */
  async text(path: string, limit = LARGEST_FILE): Promise<string> {
    if (path === '-' && this.#isStdinTaken) throw invalid('Standard input can be read only once. Give one as a file.');
    this.#isStdinTaken ||= path === '-';
    const bytes = await readAll(path === '-' ? this.io.stdin : createReadStream(path), nameOf(path), limit);
    return decode(bytes, nameOf(path)).replace(/\r\n?/g, '\n').trimEnd();
  }

  /** A message from an argument, from `--file`, or else from a pipe. */
  async message(argument: string | undefined, file: string | undefined, what: string): Promise<string> {
    if (argument !== undefined && file !== undefined)
      throw invalid(`Give ${what} as an argument or with --file, not both.`);
    if (argument === undefined && file === undefined && this.io.stdin.isTTY) {
      throw invalid(`Give ${what} as an argument, with --file, or through a pipe.`);
    }
    const text = argument === undefined || argument === '-' ? await this.text(file ?? '-') : argument;
    if (/\S/.test(text)) return text;
    throw invalid(`There is no text in ${what}.`);
  }

  /** The value of an option that takes JSON, `@file` or `@-`. */
  async json(value: string | undefined, option: string): Promise<unknown> {
    if (value === undefined) return undefined;
    const path = value.startsWith('@') ? value.slice(1) : undefined;
    const [text, name] = path === undefined ? [value, option] : [await this.text(path), nameOf(path)];
    const parsed = parseJson(text, name, path === undefined ? ` To read a file, write ${option} @file.` : '');
    const rounded = roundedNumberIn(text);
    if (rounded)
      throw invalid(`${name} has the number ${rounded}, which is too large to keep exactly. Put it in quotes.`);
    return parsed;
  }
}

const nameOf = (path: string) => (path === '-' ? 'Standard input' : `The file ${JSON.stringify(path)}`);

async function readAll(stream: Readable, name: string, limit: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > limit) break;
      chunks.push(chunk);
    }
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw invalid(`${name} cannot be read: ${reason ?? messageOf(error)}.`);
  }
  if (size > limit) throw tooLarge(name, `${limit} bytes`);
  return Buffer.concat(chunks);
}

/** Any other encoding would have to be guessed, and a wrong guess changes the text unnoticed. */
function decode(bytes: Buffer, name: string): string {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text.replace(/^\uFEFF+/, '');
  } catch {}
  const lenient = new TextDecoder(encoding).decode(bytes);
  const line = lenient.slice(0, lenient.replaceAll('\0', '\uFFFD').indexOf('\uFFFD')).split('\n').length;
  throw invalid(`${name} is not text in UTF-8, or in UTF-16 with a byte-order mark (line ${line}). Save it as UTF-8.`);
}

export function parseJson(text: string, name: string, advice = ''): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const lineAt = (_: string, at: string) => `on line ${text.slice(0, Number(at)).split('\n').length}`;
    const cause = messageOf(error)
      .replace(/in JSON at position (\d+).*/, lineAt)
      .replace(/\s+/g, ' ');
    throw invalid(`${name} is not JSON: ${cause}.${advice}`);
  }
}
