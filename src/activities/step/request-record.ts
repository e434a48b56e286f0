import { asSchema } from 'ai';
import { hashOf } from '../../domain/ids.js';
import type { NewRecord } from '../../domain/requests.js';
import type { Run } from '../../domain/run.js';
import type { LastRecord, MessageRef, Setup } from '../../domain/sent-request.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { type Json, toJson } from '../../protocol/json.js';
import type { ModelRequest } from '../../protocol/model.js';
import { toCallSettings } from '../../providers/model/call-options.js';
import { rememberCredentials } from '../../providers/model/model-config.js';
import { modelName } from '../../providers/model/model-table.js';
import { providerOptionsOf } from '../../providers/model/provider-options.js';
import { type Redactor, redactContent, redactor, redactSettings, rememberHeaders } from '../../providers/redact.js';

// A request is mostly entries that the store has, and mostly the request before it. Its record says only what is new.

/** A hook's reminder or a cache mark changes the last messages of a request, and the next one has them otherwise. */
const LOOSE_ENDS = [0, 1, 2];
const UNLIMITED = { contentBytes: Infinity, jsonDepth: Infinity };
const asJson = (value: unknown) => toJson(value, 'The request', UNLIMITED);

/** @param prompt The hash of its model, instructions and tools. */
export async function describeRequest(
  run: Run,
  request: ModelRequest,
  context: Entry[],
  prompt: string,
): Promise<NewRecord> {
  const { turn, recorded: before } = run.state;
  const pieces = new Map<string, Json>();
  const add = (body: Json) => {
    // As text, because the order of a schema's fields matters to a model.
    const id = hashOf(run.tenant, JSON.stringify(body));
    pieces.set(id, body);
    return id;
  };
  // Sending the request would teach these too late.
  rememberHeaders(request.settings.headers);
  await rememberCredentials(request.model);
  const clean = redactor();

  const from = hashOf(prompt, await restOfSetup(request));
  const setup = before?.from === from ? before.setup : add(asJson(await setupOf(request, add, clean)));

  const depths = matchEntries(request.messages, context);
  const keys = request.messages.map((message, place) => depths[place] ?? hashOf(asJson(message)));
  // A second try at a turn replaces the record that it would build on.
  const shared = before && before.turn < turn ? countShared(keys, before) : 0;
  const refs = request.messages.slice(shared).map((message, place) => {
    const depth = depths[shared + place];
    const body = depth === undefined ? asJson(message) : (message as Json);
    const masked = redactContent(body, clean);
    return depth !== undefined && masked === body ? depth : add(masked);
  });
  const starts = LOOSE_ENDS.map((loose) => hashOfStart(keys, keys.length - loose));
  return {
    body: { setup, tip: context.at(-1)?.id, shared, messages: inRanges(refs) },
    pieces: [...pieces].map(([id, body]) => ({ id, body })),
    last: { turn, setup, from, starts, count: keys.length },
  };
}

const hashOfStart = (keys: (number | string)[], count: number) => hashOf(keys.slice(0, count).join());

function countShared(keys: (number | string)[], { starts, count }: LastRecord): number {
  const loose = starts.findIndex((hash, loose) => count > loose && hash === hashOfStart(keys, count - loose));
  return loose < 0 ? 0 : count - loose;
}

/** What a setup is made from, besides what the hash of the prompt covers. */
async function restOfSetup(request: ModelRequest): Promise<Json> {
  const { settings, tools, output } = request;
  const ofTools = Object.values(tools).map((tool) =>
    ['strict', 'providerOptions', 'inputExamples', 'id', 'args'].map((name) => Reflect.get(tool, name)),
  );
  return asJson([settings, providerOptionsOf(request), ofTools, output && (await asSchema(output).jsonSchema)]);
}

async function setupOf(request: ModelRequest, add: (body: Json) => string, clean: Redactor): Promise<Setup> {
  const { tools = [], responseFormat, ...settings } = await toCallSettings(request);
  const content = (value: unknown) => redactContent(asJson(value), clean);
  const options = (value: unknown) => redactSettings(asJson(value), clean) as Setup['settings'];
  // The arguments of a provider's own tool are settings, such as the token for an MCP server.
  const declared = tools.map((tool) => (tool.type === 'function' ? content(tool) : options(tool)));
  return {
    model: modelName(request.model),
    settings: { ...options(settings), ...(responseFormat && { responseFormat: content(responseFormat) }) },
    instructions: request.instructions === undefined ? undefined : add(content(request.instructions)),
    tools: add(declared),
  };
}

/** For each message, the depth of the entry that says just the same, if there is one. */
function matchEntries(messages: ModelMessage[], context: Entry[]): (number | undefined)[] {
  const candidates = new Map<unknown, Extract<Entry, { kind: 'message' }>[]>();
  for (const entry of context.toReversed()) {
    if (entry.kind !== 'message') continue;
    if (!candidates.get(clueOf(entry.message))?.push(entry)) candidates.set(clueOf(entry.message), [entry]);
  }
  return messages.map((message) => {
    const alike = candidates.get(clueOf(message));
    // Messages keep their order, so the earliest entry that is left is the one.
    const entry = alike?.pop();
    return entry && isSame(entry.message, message) ? entry.depth : undefined;
  });
}

function clueOf({ role, content }: ModelMessage): unknown {
  if (typeof content === 'string') return content;
  const part = content.findLast((it) => 'toolCallId' in it || it.type === 'text');
  return part && ('toolCallId' in part ? `${role} ${part.toolCallId}` : 'text' in part && part.text);
}

/** As JSON. Most of a message is its entry's own objects, so this is quick. */
function isSame(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b || a.constructor !== b.constructor) return false;
  const names = new Set([...Object.keys(a), ...Object.keys(b)]);
  return [...names].every((name) => isSame(Reflect.get(a, name), Reflect.get(b, name)));
}

function inRanges(refs: (number | string)[]): MessageRef[] {
  const ranges: MessageRef[] = [];
  for (const ref of refs) {
    const last = ranges.at(-1);
    if (typeof ref === 'string') ranges.push(ref);
    else if (Array.isArray(last) && last[1] === ref - 1) last[1] = ref;
    else ranges.push([ref, ref]);
  }
  return ranges;
}
