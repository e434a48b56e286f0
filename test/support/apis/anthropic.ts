import { createHash } from 'node:crypto';
import { checkTranscript } from '../transcript-check.js';
import { chatCall, checkTool, objectsIn, PICTURE, randomId, unless } from './rules.js';

const MOST_IMAGE_BYTES = 5 * 1024 * 1024;
const STOP_REASONS = { stop: 'end_turn', tool_calls: 'tool_use', length: 'max_tokens', content_filter: 'refusal' };

/** A signature covers all that came before its message. */
const sign = ({ system, tools, messages }, count) =>
  createHash('sha256')
    .update(JSON.stringify([system, tools, messages.slice(0, count)]))
    .digest('hex');

const ofType = (blocks, ...types) => blocks.filter(({ type }) => types.includes(type));

function messagesOf({ system, messages }) {
  const converted = messages.flatMap(({ role, content }) => {
    const results = ofType(content, 'tool_result').map((it) => ({
      role: 'tool',
      tool_call_id: it.tool_use_id,
      content: it.content,
    }));
    const calls = ofType(content, 'tool_use').map(({ id, name, input }) => chatCall(id, name, input));
    const rest = content.filter(
      ({ type }) => !['tool_result', 'tool_use', 'thinking', 'redacted_thinking'].includes(type),
    );
    const hasMore = rest.length > 0 || results.length === 0;
    return [
      ...results,
      ...(hasMore ? [{ role, content: rest, tool_calls: calls.length > 0 ? calls : undefined }] : []),
    ];
  });
  return system ? [{ role: 'system', content: system }, ...converted] : converted;
}

function checkBlock({ type, id, text, input, source }) {
  if (type === 'text' && text !== undefined)
    return unless(text.trim(), 'text content blocks must contain non-whitespace text');
  if (type === 'server_tool_use')
    return unless(id.startsWith('srvtoolu_'), `"${id}" is not the id of a server tool's use`);
  if (type === 'tool_use') {
    const isObject = typeof input === 'object' && input !== null && !Array.isArray(input);
    return unless(/^[\w-]+$/.test(id) && isObject, `tool_use "${id}" has a bad id or input`);
  }
  if (type !== 'image' || source?.type !== 'base64') return [];
  return [
    ...unless(PICTURE.test(source.media_type), `unsupported image of type ${source.media_type}`),
    ...unless(source.data.length <= MOST_IMAGE_BYTES, 'image exceeds 5 MB maximum'),
  ];
}

/** Code that has called a tool is waiting in its container, and only that tool's result may come next. */
function checkServerTools({ messages, container }) {
  const blocks = messages.flatMap(({ content }) => content);
  const uses = ofType(blocks, 'server_tool_use').map(({ id }) => id);
  const results = blocks.filter(({ type }) => type.endsWith('_tool_result')).map((it) => it.tool_use_id);
  const callers = blocks.flatMap(({ caller }) => caller?.tool_id ?? []);
  const open = uses.filter((id) => !results.includes(id));
  const last = messages.at(-1);
  const mayBeOpen = last.role === 'assistant' || last.content.every(({ type }) => type === 'tool_result');
  return [
    ...[...results, ...callers].flatMap((id) => unless(uses.includes(id), `there is no server_tool_use "${id}"`)),
    ...unless(open.length === 0 || mayBeOpen, 'a server_tool_use has no result'),
    ...unless(container || !open.some((id) => callers.includes(id)), 'container_id is required for pending tool uses'),
  ];
}

function checkThinking({ body, isSigned = true }) {
  const { messages, thinking } = body;
  const isSpoken = ({ role, content }) => role === 'user' && content.some(({ type }) => type !== 'tool_result');
  const opener = messages[messages.findLastIndex(isSpoken) + 1];
  const signatures = messages.flatMap(({ content }, index) =>
    ofType(content, 'thinking').flatMap((it) =>
      unless(it.signature === sign(body, index), 'invalid signature in thinking block'),
    ),
  );
  const mustThink = thinking?.type === 'enabled' && opener;
  return isSigned
    ? [...signatures, ...unless(!mustThink || opener.content[0].type.endsWith('thinking'), 'expected thinking')]
    : [];
}

/** Anthropic's Messages API. */
export const anthropicApi = {
  route: /\/v1\/messages$/,
  error: (status, message) => ({
    type: 'error',
    error: { type: status >= 500 ? 'api_error' : 'invalid_request_error', message },
  }),
  overflow: (window, input) => `prompt is too long: ${input} tokens > ${window} maximum`,

  read: ({ body }) => ({
    model: body.model,
    messages: messagesOf(body),
    tools: (body.tools ?? []).map(({ name }) => name),
  }),

  check(call) {
    const { messages, tools = [] } = call.body;
    const hasPaused = ofType(messages.at(-1).content, 'server_tool_use').length > 0;
    const blocks = messages.flatMap(({ content }) =>
      content.flatMap((it) => (it.type === 'tool_result' ? objectsIn(it) : it)),
    );
    return [
      ...checkTranscript(messagesOf(call.body), { mayEndWithAnswer: hasPaused }),
      ...unless(messages[0].role === 'user', 'the first message must be from the user'),
      ...blocks.flatMap(checkBlock),
      ...checkServerTools(call.body),
      ...checkThinking(call),
      ...tools.flatMap(({ name, input_schema }) => (input_schema ? checkTool(name, input_schema) : [])),
    ];
  },

  stream({ body }, { reasoning, aside, searched, chunks, calls, usage, finishReason, own }) {
    let count = 0;
    const block = (content_block, ...deltas) => {
      const index = count++;
      return [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ];
    };
    const text = (texts, ...more) =>
      block({ type: 'text', text: '' }, ...more, ...texts.map((it) => ({ type: 'text_delta', text: it })));
    const use = (fields, partial_json) => block({ ...fields, input: {} }, { type: 'input_json_delta', partial_json });
    const id = randomId('srvtoolu_');
    const page = { url: searched, title: 'A page' };
    const search = () => [
      ...use({ type: 'server_tool_use', id, name: 'web_search' }, '{"query":"it"}'),
      ...block({
        type: 'web_search_tool_result',
        tool_use_id: id,
        content: [{ type: 'web_search_result', ...page, encrypted_content: 'sealed' }],
      }),
    ];
    const citation = { type: 'web_search_result_location', ...page, cited_text: 'It.', encrypted_index: 'sealed' };
    // An answer that goes on after a pause joins the message before it.
    const signature = sign(body, body.messages.at(-1).role === 'assistant' ? -1 : undefined);
    const thinking = reasoning || (body.thinking?.type === 'enabled' && 'Thinking.');
    const message = { id: randomId('msg_'), role: 'assistant', usage: { input_tokens: usage.input, ...own.usage } };
    const delta = { stop_reason: STOP_REASONS[finishReason] ?? finishReason, container: own.container };
    return {
      opening: [
        { type: 'message_start', message },
        ...(thinking
          ? block(
              { type: 'thinking', thinking: '' },
              { type: 'thinking_delta', thinking },
              { type: 'signature_delta', signature },
            )
          : []),
        ...(aside ? text([aside]) : []),
        ...(searched ? search() : []),
        ...(own.blocks ?? []).flatMap((it) => block(it)),
        ...(chunks.length > 0 ? text(chunks, ...(searched ? [{ type: 'citations_delta', citation }] : [])) : []),
      ],
      ending: [
        ...calls.flatMap(({ id = randomId('toolu_'), name, json }) => use({ type: 'tool_use', id, name }, json)),
        { type: 'message_delta', delta, usage: { output_tokens: usage.output } },
        { type: 'message_stop' },
      ],
    };
  },
};
