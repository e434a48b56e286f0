import { hashOf } from '../../domain/ids.js';
import type { NewRecord } from '../../domain/requests.js';
import type { Run } from '../../domain/run.js';
import type { MessageRef, Setup } from '../../domain/sent-request.js';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import { type Json, toJson } from '../../protocol/json.js';
import type { ModelRequest } from '../../protocol/model.js';
import { toCallSettings } from '../../providers/model/call-options.js';
import { modelName } from '../../providers/model/model-table.js';
import { providerOptionsOf } from '../../providers/model/provider-options.js';
import { redact, redactSettings } from '../../providers/redact.js';

// A request is mostly entries that the store has, and mostly the request before it. Its record says only what is new.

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
  const idOf = (body: Json) => hashOf(run.tenant, body);
  const add = (body: Json, id = idOf(body)) => pieces.set(id, body) && id;

  const options = Object.values(request.tools).map((tool) => [
    tool.strict,
    tool.providerOptions,
    'args' in tool && tool.args,
  ]);
  const from = hashOf(prompt, asJson([request.settings, providerOptionsOf(request), options]), Boolean(request.output));
  const setup = before?.from === from ? before.setup : add(asJson(await setupOf(request, add)));

  const changed = new Map<string, Json>();
  const refs = matchEntries(request.messages, context).map((it) => {
    if (typeof it === 'number') return it;
    const body = asJson(it);
    const id = idOf(body);
    return changed.set(id, body) && id;
  });
  // A second try at a turn replaces the record that it would build on.
  const goesOn = before && before.turn < turn && hashOf(refs.slice(0, before.count).join()) === before.messages;
  const shared = goesOn ? before.count : 0;
  for (const ref of refs.slice(shared)) if (typeof ref === 'string') add(withoutSecrets(changed.get(ref) as Json), ref);
  return {
    body: { setup, tip: context.at(-1)?.id, shared, messages: inRanges(refs.slice(shared)) },
    pieces: [...pieces].map(([id, body]) => ({ id, body })),
    last: { turn, setup, from, messages: hashOf(refs.join()), count: refs.length },
  };
}

async function setupOf(request: ModelRequest, add: (body: Json) => string): Promise<Setup> {
  const { tools = [], responseFormat, ...settings } = await toCallSettings(request);
  // A schema may well have a field named "token".
  const declared = tools.map((tool) => {
    const { inputSchema, ...rest } = asJson(tool) as Record<string, Json>;
    return { ...(redactSettings(rest) as object), inputSchema };
  });
  const masked = redactSettings(asJson(settings)) as Setup['settings'];
  return {
    model: modelName(request.model),
    settings: responseFormat ? { ...masked, responseFormat: asJson(responseFormat) } : masked,
    instructions:
      request.instructions === undefined ? undefined : add(redactSettings(asJson(request.instructions)) as Json),
    tools: add(declared),
  };
}

/** A hook may have put a credential into a message's text or options. */
function withoutSecrets(message: Json): Json {
  const clean = (name: string, value: Json) => {
    if (name === 'providerOptions') return redactSettings(value);
    return typeof value === 'string' && (name === 'text' || name === 'content') ? redact(value) : value;
  };
  return JSON.parse(JSON.stringify(message, clean));
}

/** Each message as the depth of the entry that says just the same, if there is one. */
function matchEntries(messages: ModelMessage[], context: Entry[]): (number | ModelMessage)[] {
  const candidates = new Map<unknown, Extract<Entry, { kind: 'message' }>[]>();
  for (const entry of context.toReversed()) {
    if (entry.kind !== 'message') continue;
    if (!candidates.get(clueOf(entry.message))?.push(entry)) candidates.set(clueOf(entry.message), [entry]);
  }
  return messages.map((message) => {
    const alike = candidates.get(clueOf(message));
    // Messages keep their order, so the earliest entry that is left is the one.
    const entry = alike?.pop();
    return entry && isSame(entry.message, message) ? entry.depth : message;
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
