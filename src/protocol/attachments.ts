import type { ModelMessage } from './ai-types.js';

const TEXT_TYPE =
  /^text\b|[/+](json|jsonl|x-ndjson|xml|yaml|x-yaml|toml|javascript|typescript|sql|csv|x-sh|rtf)\s*(;|$)/i;

/** The contents of the text files that stored messages carry. A file that is only a link or a reference has none. */
export function attachedTexts(messages: ModelMessage[]): string[] {
  return messages.flatMap(({ content }) =>
    typeof content === 'string'
      ? []
      : content.flatMap((part) => {
          if (part.type === 'file') return textIn(part.data, part.mediaType) ?? [];
          // The AI SDK sends an image part as a file of whatever type it names.
          return part.type === 'image' ? (textIn(part.image, part.mediaType ?? '') ?? []) : [];
        }),
  );
}

/** The content of a file in base64, if its type is one of text. */
export function textInFile(base64: string | undefined, mediaType: string): string | undefined {
  return base64 !== undefined && TEXT_TYPE.test(mediaType) ? Buffer.from(base64, 'base64').toString() : undefined;
}

function textIn(data: unknown, mediaType: string): string | undefined {
  const tagged = data as { text?: unknown; data?: unknown; url?: unknown };
  if (typeof tagged.text === 'string') return tagged.text;
  const source = typeof data === 'string' ? data : (tagged.data ?? tagged.url);
  if (typeof source !== 'string') return undefined;
  // The AI SDK goes by the type that a data URL names, and reads what follows its comma as base64.
  const [header, ownType = ''] = /^\s*data:([^,]*),/i.exec(source) ?? [];
  const isLink = !header && source.includes(':');
  const base64 = isLink ? undefined : source.slice(header?.length);
  return textInFile(base64, mediaType) ?? textInFile(base64, ownType);
}
