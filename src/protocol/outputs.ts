import type { FilePart } from './ai-types.js';
import type { ToolOutput } from './events.js';

/** A tool's output without its files. */
export function textOfOutput(output: ToolOutput): string {
  if (output.type === 'execution-denied') return output.reason ?? '';
  if (output.type === 'content')
    return output.value.flatMap((item) => (item.type === 'text' ? item.text : [])).join('\n');
  return output.type === 'text' || output.type === 'error-text' ? output.value : JSON.stringify(output.value);
}

/** The files of a tool's output, as a user's message would have them. */
export function filesIn(output: ToolOutput): FilePart[] {
  return (output.type === 'content' ? output.value : []).flatMap((item) => {
    const { data, url, filename, mediaType } = item as Partial<FilePart> & { url?: string };
    const type = mediaType ?? (item.type.startsWith('image') ? 'image/*' : 'application/octet-stream');
    const source = data ?? url;
    return source === undefined ? [] : { type: 'file', data: source, mediaType: type, filename };
  });
}
