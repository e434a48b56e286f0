/** A message of OpenAI's Chat Completions API. */
export interface ChatMessage {
  role: string;
  content?: string | null | { type: string; text?: string }[];
  reasoning_content?: string;
  tool_calls?: { id: string; type?: string; function: { name: string; arguments: string } }[];
  tool_call_id?: string;
}

export function textOf({ content }: ChatMessage): string {
  return Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '');
}

function isEmpty(message: ChatMessage): boolean {
  const hasMedia = Array.isArray(message.content) && message.content.some((part) => part.type !== 'text');
  return !hasMedia && !message.tool_calls?.length && textOf(message).trim() === '';
}

/** Everything that a strict provider would refuse in a transcript; nothing when it is sound. */
export function checkTranscript(
  messages: ChatMessage[],
  { mayRepeatIds = false, mayEndWithAnswer = false } = {},
): string[] {
  const problems: string[] = [];
  const seen = new Set<string>();
  const open = new Set<string | undefined>();
  function closeCalls() {
    for (const id of open) problems.push(`tool call "${id}" has no result directly after it`);
    open.clear();
  }

  for (const [index, message] of messages.entries()) {
    const where = `message ${index} (${message.role})`;
    if (isEmpty(message)) problems.push(`${where} is empty`);
    if (message.role === 'tool') {
      const id = message.tool_call_id;
      if (!open.delete(id)) problems.push(`${where} answers "${id}", which is not an open tool call`);
      continue;
    }
    closeCalls();
    for (const { id } of message.tool_calls ?? []) {
      if (!id) problems.push(`${where} has a tool call without an id`);
      else if (seen.has(id) && !mayRepeatIds) problems.push(`${where} uses the tool call id "${id}" again`);
      seen.add(id);
      open.add(id);
    }
  }
  closeCalls();

  const last = messages.at(-1)?.role;
  if (last !== 'user' && last !== 'tool' && !mayEndWithAnswer)
    problems.push(`the last message is ${last ?? 'missing'}, not user or tool`);
  return problems;
}
