import type { SessionUpdate, ToolCallUpdate } from '@agentclientprotocol/sdk';
import type { ExternalUpdate } from '../../protocol/external.js';
import type { Json } from '../../protocol/json.js';

interface Call {
  fields: ToolCallUpdate;
  state: 'announced' | 'started' | 'ended';
}

/** Turns ACP's updates, which patch a tool call field by field, into one start and at most one end for each call. */
export class UpdateTranslator {
  private readonly calls = new Map<string, Call>();

  constructor(private readonly emit: (update: ExternalUpdate) => void) {}

  accept(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' || update.sessionUpdate === 'agent_thought_chunk') {
      const kind = update.sessionUpdate === 'agent_message_chunk' ? 'text' : 'reasoning';
      if (update.content.type === 'text') this.emit({ kind, text: update.content.text });
      if (update.content.type === 'resource_link') this.emit({ kind, text: update.content.uri });
    } else if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      const call = this.patch(update);
      const { status } = call.fields;
      if (status === 'completed' || status === 'failed') this.end(call, status === 'failed', outputOf(call.fields));
      // Agents announce a call while its input is still streaming in.
      else if (status === 'in_progress' || hasInput(call.fields)) this.start(call);
    }
  }

  /** What to show the person who decides. A permission request may hold nothing but the id of an earlier call. */
  describe(toolCall: ToolCallUpdate): { id: string; tool: string; input: Json } {
    const call = this.patch(toolCall);
    this.start(call);
    return { id: toolCall.toolCallId, ...summarize(call.fields) };
  }

  fail(toolCall: ToolCallUpdate, reason: string): void {
    this.end(this.patch(toolCall), true, reason);
  }

  /** At the end of an answer. A call that the agent left open gets no end, because its outcome is unknown. */
  finish(): void {
    for (const call of this.calls.values()) this.start(call);
    this.calls.clear();
  }

  private patch(update: ToolCallUpdate): Call {
    const call = this.calls.get(update.toolCallId) ?? { fields: { toolCallId: update.toolCallId }, state: 'announced' };
    Object.assign(call.fields, Object.fromEntries(Object.entries(update).filter(([, value]) => value != null)));
    this.calls.set(update.toolCallId, call);
    return call;
  }

  private start(call: Call): void {
    if (call.state !== 'announced') return;
    call.state = 'started';
    this.emit({ kind: 'tool_start', id: call.fields.toolCallId, ...summarize(call.fields) });
  }

  private end(call: Call, isError: boolean, output: Json): void {
    if (call.state === 'ended') return;
    this.start(call);
    call.state = 'ended';
    this.emit({ kind: 'tool_end', id: call.fields.toolCallId, isError, output });
  }
}

function hasInput({ rawInput }: ToolCallUpdate): boolean {
  return rawInput != null && JSON.stringify(rawInput) !== '{}';
}

function summarize(fields: ToolCallUpdate): { tool: string; input: Json } {
  const { name, title, kind, rawInput, locations, content } = fields;
  const input = hasInput(fields) ? rawInput : { title, locations, content };
  return { tool: name || title || kind || 'tool', input: JSON.parse(JSON.stringify(input)) };
}

function outputOf({ rawOutput, content }: ToolCallUpdate): Json {
  if (rawOutput != null || !content?.length) return (rawOutput ?? null) as Json;
  const texts = content.flatMap((part) =>
    part.type === 'content' && part.content.type === 'text' ? [part.content.text] : [],
  );
  return texts.length === content.length ? texts.join('\n') : (content as Json);
}
