import { checkTranscript } from '../transcript-check.js';
import { chatCall, checkOpenaiTool, mediaTypeOf, objectsIn, openaiError, PICTURE, randomId, unless } from './rules.js';

const encryptedFor = ({ authorization }) => Buffer.from(`for ${authorization}`).toString('base64');

const contentOf = (given) =>
  typeof given === 'string' ? given : given.map((it) => (it.text === undefined ? it : { type: 'text', text: it.text }));

function messagesOf(input) {
  const messages = [];
  for (const item of input) {
    const last = messages.at(-1);
    if (item.type === 'function_call') {
      const call = chatCall(item.call_id, item.name, item.arguments);
      if (last?.role === 'assistant') last.tool_calls = [...(last.tool_calls ?? []), call];
      else messages.push({ role: 'assistant', tool_calls: [call] });
    } else if (item.type === 'function_call_output') {
      messages.push({ role: 'tool', tool_call_id: item.call_id, content: contentOf(item.output) });
    } else if (item.role) {
      messages.push({ role: item.role === 'developer' ? 'system' : item.role, content: contentOf(item.content) });
    }
  }
  return messages;
}

function checkItem(item, next, { body, headers, isSigned = true }) {
  if (item.type === 'item_reference') return unless(body.store !== false, `item ${item.id} is not stored`);
  if (item.type === 'web_search_call') return unless(item.id.startsWith('ws_'), `item ${item.id} is not a search`);
  if (item.type === 'function_call') return unless(item.call_id.length <= 64, 'a call id is too long');
  if (item.type !== 'reasoning') return [];
  return [
    ...unless(!isSigned || item.encrypted_content === encryptedFor(headers), 'encrypted content could not be verified'),
    ...unless(next && next.role !== 'user', 'reasoning came without its required following item'),
  ];
}

function checkFile({ type, image_url, file_data }) {
  const mediaType = mediaTypeOf(image_url ?? file_data ?? '');
  const isTaken = type === 'input_image' ? PICTURE.test(mediaType) : mediaType === 'application/pdf';
  return unless(!mediaType || isTaken, `unsupported file of type ${mediaType}`);
}

/** OpenAI's Responses API. */
export const responsesApi = {
  route: /\/v1\/responses$/,
  error: openaiError,
  overflow: () => 'Your input exceeds the context window of this model.',

  read: ({ body: { model, input, tools = [] } }) => ({
    model,
    messages: messagesOf(input),
    tools: tools.map(({ name, type }) => name ?? type),
  }),

  check(call) {
    const { input, tools = [], store, include = [] } = call.body;
    return [
      ...checkTranscript(messagesOf(input)),
      ...input.flatMap((item, index) => checkItem(item, input[index + 1], call)),
      ...objectsIn(input).flatMap(checkFile),
      ...tools.flatMap(({ type, name, parameters }) => (type === 'function' ? checkOpenaiTool(name, parameters) : [])),
      ...unless(
        store === false || !include.includes('reasoning.encrypted_content'),
        'a stored response has no encrypted content',
      ),
    ];
  },

  stream({ body, headers }, { reasoning, aside, searched, chunks, calls, usage, finishReason, own }) {
    let count = 0;
    const item = (fields, between = () => [], done = {}) => {
      const where = { output_index: count++, item_id: fields.id };
      return [
        { type: 'response.output_item.added', ...where, item: fields },
        ...between().map((event) => ({ ...where, ...event })),
        { type: 'response.output_item.done', ...where, item: { ...fields, status: 'completed', ...done } },
      ];
    };
    const message = (texts, phase, more = []) =>
      item({ type: 'message', id: randomId('msg_'), phase }, () => [
        ...texts.map((delta) => ({ type: 'response.output_text.delta', delta })),
        ...more,
      ]);
    const thinking = () =>
      item({ type: 'reasoning', id: randomId('rs_'), encrypted_content: encryptedFor(headers) }, () => [
        { type: 'response.reasoning_summary_text.delta', summary_index: 0, delta: reasoning },
      ]);
    const citation = { type: 'url_citation', url: searched, title: 'A page', start_index: 0, end_index: 1 };
    const cited = searched ? [{ type: 'response.output_text.annotation.added', annotation: citation }] : [];
    const search = { type: 'web_search_call', id: randomId('ws_'), status: 'in_progress' };
    const reason = { length: 'max_output_tokens', content_filter: 'content_filter' }[finishReason];
    const response = {
      incomplete_details: reason && { reason },
      usage: { input_tokens: usage.input, output_tokens: usage.output, ...own.usage },
      service_tier: own.service_tier,
    };
    return {
      opening: [
        { type: 'response.created', response: { id: randomId('resp_'), created_at: 1, model: body.model } },
        ...(reasoning ? thinking() : []),
        ...(aside ? message([aside], 'commentary') : []),
        ...(searched ? item(search, undefined, { action: { type: 'search', query: 'it' } }) : []),
        ...(chunks.length > 0 ? message(chunks, 'final_answer', cited) : []),
      ],
      ending: [
        ...calls.flatMap(({ id = randomId('call_'), name, json }) =>
          item({ type: 'function_call', id: randomId('fc_'), call_id: id, name, arguments: '' }, undefined, {
            arguments: json,
          }),
        ),
        { type: reason ? 'response.incomplete' : 'response.completed', response },
      ],
    };
  },
};
