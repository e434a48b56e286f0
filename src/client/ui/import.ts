import { z } from 'zod';
import { randomId } from '../../domain/ids.js';
import { importEntries, type NewEntry } from '../../domain/transcript.js';
import type { ModelMessage, ToolSet, UIMessage } from '../../protocol/ai-types.js';
import type { Entry, EntryBody } from '../../protocol/entries.js';
import { messageOf, ReinsError } from '../../protocol/errors.js';
import { notesSchema } from '../../protocol/messages.js';
import { keySchema } from '../../protocol/parse.js';
import { clip, quote } from '../../protocol/text.js';
import type { PageMessage } from '../../protocol/ui.js';
import type { Scope } from '../scope.js';
import { type ContentPart, withUi } from './parts.js';

export interface ImportOptions {
  /** The tools whose `toModelOutput` says what the model sees of the results in UI messages. */
  tools?: ToolSet;
}

const PREFIX = 'import';
export const isImported = ({ runId }: Entry) => runId.startsWith(`${PREFIX}_`);

const role = (roles: [string, ...string[]]) =>
  z.enum(roles, `must be one of ${roles.map(quote).join(', ')} (system text belongs in the agent's instructions)`);
const partsSchema = z.array(z.looseObject({ type: z.string() }));
const uiMessageSchema = z.looseObject({ id: keySchema, role: role(['user', 'assistant']), parts: partsSchema });
const modelMessageSchema = z.looseObject({
  role: role(['user', 'assistant', 'tool']),
  content: z.union(
    [z.string(), partsSchema],
    'must be text or an array of parts. A UI message has "parts" in its place',
  ),
});

/**
 * Nothing is stored unless all are.
 *
 * @param check May refuse what the model is to get.
 */
export async function importMessages(
  scope: Scope,
  id: string,
  messages: readonly unknown[],
  { tools }: ImportOptions,
  check?: (messages: ModelMessage[]) => void,
): Promise<void> {
  if (!Array.isArray(messages) || messages.length === 0) {
    throw new ReinsError(
      'invalid_input',
      'An import takes an array of UI messages or model messages, with at least one.',
    );
  }
  const isUi = typeof messages[0] === 'object' && messages[0] !== null && 'parts' in messages[0];
  const ids = new Set<string>();
  const entries: NewEntry[] = [];
  let runId = randomId(PREFIX);
  for (const [index, given] of messages.entries()) {
    const what = `Message ${index + 1}`;
    const message = scope.parse(isUi ? uiMessageSchema : modelMessageSchema, given, what);
    if (isUi && ids.size === ids.add(String(message.id)).size) {
      throw new ReinsError('invalid_input', `${what} has the id of an earlier one, ${quote(String(message.id))}.`);
    }
    const said = forTheModel(
      scope,
      isUi ? await convert(message as UIMessage, tools, what) : [message as ModelMessage],
      what,
    );
    check?.(said);
    // Each exchange stands for a run, so that pages can end between them.
    if (message.role === 'user') runId = randomId(PREFIX);
    for (const body of bodiesOf(said, isUi ? (message as PageMessage) : undefined)) entries.push({ runId, body });
  }
  const { tenant, store } = scope;
  await store.withThread(tenant, id, (draft, mutex) => importEntries(draft, { tenant, id, mutex }, entries));
}

function bodiesOf([first, ...rest]: ModelMessage[], page: PageMessage | undefined): EntryBody[] {
  if (!first) return page ? [{ kind: 'partial', text: '', aborted: true, ui: page }] : [];
  return [
    { kind: 'message', message: first, ui: page && withUi(first, page).ui },
    ...rest.map((message): EntryBody => ({ kind: 'message', message, ui: null })),
  ];
}

async function convert(message: UIMessage, tools: ToolSet | undefined, what: string): Promise<ModelMessage[]> {
  // biome-ignore lint/style/noRestrictedImports: only an import of UI messages loads it.
  const { convertToModelMessages, validateUIMessages } = await import('ai');
  // No provider knows these calls as its own. Each becomes a plain call, and one that was at work has no result.
  const parts = message.parts.map((part) => {
    if (!('toolCallId' in part)) return part;
    const state = 'preliminary' in part && part.preliminary ? 'input-available' : part.state;
    // JSON has lost the result of a tool that returned nothing.
    const output = state === 'output-available' ? (part.output ?? null) : undefined;
    return { ...part, state, output, preliminary: undefined, providerExecuted: false } as typeof part;
  });
  const file = parts.find((part) => part.type === 'file' && typeof part.url === 'string' && !URL.canParse(part.url));
  if (file?.type === 'file') {
    throw new ReinsError(
      'invalid_input',
      `${what} is not valid. The file ${quote(file.url)} needs a whole address or a data: URL, or no model could get it.`,
    );
  }
  try {
    if (parts.length > 0)
      await validateUIMessages({ messages: [{ ...message, parts: parts.map(withoutLateApproval) }] });
    const asked = parts.filter((part) => !('toolCallId' in part) || part.state !== 'approval-requested');
    return await convertToModelMessages([{ ...message, parts: asked }], { tools });
  } catch (error) {
    const { issues } = ((error as Error).cause ?? {}) as { issues?: { path: PropertyKey[] }[] };
    const place = issues?.[0]?.path.slice(1).join('.');
    const why = place ? `${place} is no part that the AI SDK knows, or lacks a field.` : clip(messageOf(error), 500);
    throw new ReinsError('invalid_input', `${what} is not valid. ${why}`, { cause: error });
  }
}

const withoutLateApproval = <Part extends object>(part: Part): Part =>
  'state' in part && part.state === 'input-available' ? { ...part, approval: undefined } : part;

const UNSENT = new Set(['tool-approval-request', 'tool-approval-response', 'custom', 'reasoning-file']);

/** Without blank text, which providers refuse, and without what only the conversation's own route could read. */
function forTheModel(scope: Scope, messages: ModelMessage[], what: string): ModelMessage[] {
  const isSent = (part: ContentPart) => !UNSENT.has(part.type) && !(part.type === 'text' && part.text?.trim?.() === '');
  const said = messages.flatMap((message) => {
    if (typeof message.content === 'string') return message.content.trim() ? message : [];
    const content = (message.content as ContentPart[]).filter(isSent).map(withPlainUrl);
    return content.length > 0 ? { ...message, content } : [];
  });
  return said.length > 0 ? (scope.parse(notesSchema, said, what) as ModelMessage[]) : [];
}

function withPlainUrl(part: ContentPart): ContentPart {
  const { url } = (part.type === 'file' && part.data ? part.data : {}) as { url?: unknown };
  return url instanceof URL ? ({ ...part, data: url.href } as ContentPart) : part;
}
