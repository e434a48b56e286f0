import { isDeepStrictEqual } from 'node:util';
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import type { ToolResultPart } from '../../protocol/ai-types.js';

type ModelOutput = ToolResultPart['output'];
type Part = Extract<ModelOutput, { type: 'content' }>['value'][number];

export type McpOutput = Pick<CallToolResult, 'content' | 'structuredContent'>;

/** What the major providers accept in a tool result. Anything else would fail every later request of the thread. */
const VIEWABLE = /^(image\/(png|jpeg|gif|webp)|application\/pdf)$/;

export function toModelOutput(output: McpOutput): ModelOutput {
  const parts = partsOf(output);
  if (parts.some((part) => part.type !== 'text')) return { type: 'content', value: parts };
  return { type: 'text', value: textOf(output) };
}

export function textOf(output: McpOutput): string {
  return partsOf(output)
    .flatMap((part) => (part.type === 'text' ? [part.text] : []))
    .join('\n');
}

function partsOf({ content, structuredContent }: McpOutput): Part[] {
  const parts = content.map(toPart).filter((part) => part.type !== 'text' || part.text !== '');
  // A server that sends both is meant to repeat the structured result as text, but many send only a remark.
  const isRepeated = content.some((block) => block.type === 'text' && repeats(block.text, structuredContent));
  if (structuredContent === undefined || isRepeated) return parts;
  return [...parts, { type: 'text', text: JSON.stringify(structuredContent) }];
}

/** A result that is not an object comes wrapped in one, under a single key. */
function repeats(text: string, structured: unknown): boolean {
  const fields = Object.values(structured ?? {});
  const forms = fields.length === 1 ? [structured, fields[0]] : [structured];
  if (forms.includes(text)) return true;
  try {
    return forms.some((form) => isDeepStrictEqual(form, JSON.parse(text)));
  } catch {
    return false;
  }
}

function toPart(block: ContentBlock): Part {
  switch (block.type) {
    case 'text':
      return { type: 'text', text: block.text };
    case 'image':
    case 'audio':
      return binary(block.type, block.data, block.mimeType);
    case 'resource_link': {
      const description = block.description ? `: ${block.description}` : '';
      return { type: 'text', text: `Resource "${block.name}" at ${block.uri}${description}` };
    }
    case 'resource': {
      const { resource } = block;
      if ('text' in resource) return { type: 'text', text: `Resource ${resource.uri}:\n${resource.text}` };
      return binary(`Resource ${resource.uri}`, resource.blob, resource.mimeType ?? 'application/octet-stream');
    }
  }
}

function binary(label: string, data: string, mediaType: string): Part {
  if (VIEWABLE.test(mediaType)) return { type: 'file', data: { type: 'data', data }, mediaType };
  const bytes = Buffer.from(data, 'base64');
  if (mediaType.startsWith('text/')) return { type: 'text', text: `${label}:\n${bytes.toString()}` };
  return { type: 'text', text: `[${label}: ${bytes.length} bytes of ${mediaType}, not shown]` };
}
