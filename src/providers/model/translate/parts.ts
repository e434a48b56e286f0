import type { ModelMessage, ToolResultPart } from '../../../protocol/ai-types.js';
import { clipText, quote } from '../../../protocol/text.js';
import { describeFile, type File, fileOf, problemWithFile, textOfFile } from './files.js';
import type { Reader } from './reader.js';

/** A message of the transcript, with what its translation depends on. */
export interface Said {
  message: ModelMessage;
  /** Names it within its branch. The keys of its parts begin with this. */
  key: string;
  /** The reader itself wrote it. */
  isOwn: boolean;
  /** What came before it has changed since, so Claude would refuse its thinking. */
  isStale?: boolean;
  /** A user's files go as they are. The reader has taken them before, or is to say for itself whether it does. */
  keepsFiles?: boolean;
}

/** Something that a request can do without. `private` is all in a message that only its own provider understands. */
export interface Omissible {
  key: string;
  kind: 'file' | 'text' | 'private';
  /** For people, and without its content. */
  name: string;
  file?: File;
}

export type Part = Exclude<ModelMessage['content'], string>[number];
type Content = Extract<ToolResultPart['output'], { type: 'content' }>;

export const partsOf = ({ content }: ModelMessage): Part[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

export const withParts = (message: ModelMessage, content: Part[]) => ({ ...message, content }) as ModelMessage;

export const textPart = (text: string) => ({ type: 'text', text }) as const;

const itemsOf = (part: Part) =>
  part.type === 'tool-result' && part.output.type === 'content' ? part.output.value : [];

export function omissiblesOf({ message, key }: Said): Omissible[] {
  const parts = partsOf(message);
  const found = parts.flatMap((part, index): Omissible[] => {
    const own = `${key}.${index}`;
    const file = fileOf(part);
    if (file) return [{ key: own, kind: 'file', name: describeFile(file), file }];
    if (part.type === 'text') return [{ key: own, kind: 'text', name: `the text of a message (${message.role})` }];
    if (part.type === 'tool-call') return [{ key: own, kind: 'text', name: `a call to ${quote(part.toolName)}` }];
    if (part.type !== 'tool-result') return [];
    const name = `a result of ${quote(part.toolName)}`;
    const files = itemsOf(part).flatMap((item, place): Omissible | [] => {
      const file = fileOf(item);
      return file ? { key: `${own}.${place}`, kind: 'file', name: `${describeFile(file)} in ${name}`, file } : [];
    });
    return [...files, { key: own, kind: 'text', name }];
  });
  const isPrivate = (part: Part) =>
    ('providerOptions' in part && part.providerOptions) || (message.role === 'assistant' && part.type !== 'text');
  if (!message.providerOptions && !parts.some(isPrivate)) return found;
  return [...found, { key, kind: 'private', name: "earlier reasoning and providers' own data" }];
}

const REFUSED = 'the model provider refused it';

/** Puts a note in place of each part that is named. */
export function omitParts({ message, key }: Said, omitted: ReadonlySet<string>): ModelMessage {
  if (omitted.size === 0) return message;
  const given = partsOf(message);
  const parts = given.map((part, index): Part => {
    const own = `${key}.${index}`;
    if (!omitted.has(own)) {
      return mapItems(part, (item, place) => (omitted.has(`${own}.${place}`) ? noteOnFile(fileOf(item)) : item));
    }
    if (part.type === 'tool-call' && !part.providerExecuted) {
      return { ...part, input: { note: `The arguments are left out, because ${REFUSED}.` } };
    }
    if (part.type !== 'tool-result' || message.role !== 'tool') return noteOnFile(fileOf(part));
    const value = `[The result is left out, because ${REFUSED}. That says nothing of whether the tool did its work.]`;
    return { ...part, output: { type: part.output.type.startsWith('error') ? 'error-text' : 'text', value } };
  });
  return parts.every((part, index) => part === given[index]) ? message : withParts(message, parts);
}

function noteOnFile(file: File | undefined, why = REFUSED) {
  return textPart(`[Left out: ${file ? describeFile(file) : 'a part of this message'}, because ${why}.]`);
}

function mapItems(part: Part, change: (item: Content['value'][number], place: number) => Content['value'][number]) {
  const given = itemsOf(part);
  const value = given.map(change);
  if (value.every((item, place) => item === given[place])) return part;
  return { ...part, output: { ...(part as ToolResultPart).output, value } } as Part;
}

/** Why a file of this message will not be sent, if it will not. */
export function reasonToOmit(file: File, { message, isOwn, keepsFiles }: Said, reader: Reader): string | undefined {
  if (message.role === 'assistant') {
    if (isOwn) return undefined;
    if (!reader.dialect.takesFilesInAnswers) return 'is in an answer, where this model takes none';
  }
  if ((message.role === 'user' && keepsFiles) || textOfFile(file) !== undefined) return undefined;
  return problemWithFile(file, reader);
}

/** Sends text files as text where that is needed, and puts a note in place of those that the reader would refuse. */
export function translateFiles(said: Said, reader: Reader, resultBytes: number): ModelMessage {
  const { message } = said;
  if (typeof message.content === 'string') return message;
  const translate = <Item extends { type: string }>(item: Item, isInResult: boolean) => {
    const file = fileOf(item);
    if (!file) return !isInResult || /^(text|custom)$/.test(item.type) ? item : noteOnFile(file, 'no model takes it');
    const why = reasonToOmit(file, said, reader);
    if (why) return noteOnFile(file, `it ${why}`);
    const text = textOfFile(file);
    // In a result, a text file is clipped like any other text.
    const staysFile = isInResult ? resultBytes === Infinity : reader.dialect.textFiles?.test(file.mediaType);
    if (text === undefined || staysFile) return withUrl(item);
    return textPart(`[The content of ${describeFile(file)}:]\n${isInResult ? clipText(text, resultBytes) : text}`);
  };
  const parts = partsOf(message).map((part) => mapItems(translate(part, false), (item) => translate(item, true)));
  return withParts(message, parts);
}

/** The store has a file's URL as text, and the AI SDK wants an object. */
function withUrl<Item extends object>(item: Item): Item {
  const { data } = item as { data?: { type?: string; url?: unknown } };
  if (data?.type !== 'url' || typeof data.url !== 'string' || !URL.canParse(data.url)) return item;
  return { ...item, data: { ...data, url: new URL(data.url) } };
}
