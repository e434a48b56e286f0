import type { ModelMessage, ToolResultPart } from '../../../protocol/ai-types.js';
import { quote } from '../../../protocol/text.js';
import type { Dialect } from './dialect.js';
import { describeFile, fileOf, toFilePart } from './files.js';
import { type Part, partsOf, textPart, withParts } from './parts.js';

const OPENING: ModelMessage = { role: 'user', content: '[The conversation begins.]' };
const BRIDGE: ModelMessage = { role: 'assistant', content: 'I have the results.' };

/** Puts results, their files and the order of roles into the form that the reader takes. Hooks see the messages before this. */
export function arrange(messages: ModelMessage[], dialect: Dialect): ModelMessage[] {
  const shaped = messages.flatMap((message) => (message.role === 'tool' ? shapeResults(message, dialect) : message));
  if (!dialect.alternates) return shaped;
  const arranged: ModelMessage[] = [];
  for (const message of shaped) {
    const last = arranged.at(-1);
    const mustAlternate = dialect.alternates === 'all' && message.role === 'user';
    if (message.role === 'assistant' && (!last || last.role === 'system')) arranged.push(OPENING);
    if (mustAlternate && last?.role === 'tool') arranged.push(BRIDGE);
    const joins = last?.role === message.role && (mustAlternate || message.role === 'assistant');
    if (joins) arranged[arranged.length - 1] = join(last, message, dialect);
    else arranged.push(message);
  }
  return arranged;
}

function join(first: ModelMessage, second: ModelMessage, { alternates }: Dialect): ModelMessage {
  const [before, after] = [partsOf(first), partsOf(second)];
  const [end, start] = [before.at(-1), after[0]];
  // Some chat servers take only one text for a message, and the others run its parts together.
  if (alternates !== 'all' || end?.type !== 'text' || start?.type !== 'text') {
    return withParts(second, [...before, ...after]);
  }
  return withParts(second, [
    ...before.slice(0, -1),
    { ...start, text: `${end.text}\n\n${start.text}` },
    ...after.slice(1),
  ]);
}

/** Where a result can only be text, its files follow in a user's message. Provider packages would send them as base64 text. */
function shapeResults(message: Extract<ModelMessage, { role: 'tool' }>, dialect: Dialect): ModelMessage[] {
  const moved: Part[] = [];
  const content = message.content.map((part) => {
    if (part.type !== 'tool-result' || part.output.type !== 'content') return part;
    const { value: items } = part.output;
    if (dialect.takesFilesInResults) return dialect.hasOneTextPerResult ? withOneText(part, items) : part;
    const lines = items.flatMap((item) => {
      const file = fileOf(item);
      if (!file) return item.type === 'text' ? item.text : [];
      moved.push(textPart(`[From the result of ${quote(part.toolName)}, and not from the user:]`), toFilePart(file));
      return `[See ${describeFile(file)} below.]`;
    });
    return { ...part, output: { type: 'text', value: lines.join('\n') || '""' } } as const;
  });
  return [{ ...message, content }, ...(moved.length > 0 ? [withParts(OPENING, moved)] : [])];
}

type Items = Extract<ToolResultPart['output'], { type: 'content' }>['value'];

function withOneText(part: ToolResultPart, items: Items): ToolResultPart {
  const text = items.flatMap((item) => (item.type === 'text' ? item.text : [])).join('\n');
  const value = [textPart(text || '[The result is a file.]'), ...items.filter((item) => fileOf(item))];
  return { ...part, output: { type: 'content', value } };
}
