import { checkTranscript, textOf } from '../transcript-check.js';
import { chatCall, checkOpenaiTool, mediaTypeOf, openaiError, PICTURE, randomId, unless } from './rules.js';

const callsOf = (messages) => messages.flatMap((message) => message.tool_calls ?? []);
const partsOf = (messages) => messages.flatMap(({ content }) => (Array.isArray(content) ? content : []));

function checkIds(messages, pattern) {
  return callsOf(messages).flatMap(({ id }) =>
    unless(pattern.test(id), `the call id "${id}" does not match ${pattern}`),
  );
}

/** As Mistral's chat templates count: calls and their results are passed over. */
function checkAlternation(messages) {
  const counted = messages.filter(
    ({ role, tool_calls }) => role === 'user' || (role === 'assistant' && !tool_calls?.length),
  );
  const alternates = counted.every(({ role }, index) => role === (index % 2 ? 'assistant' : 'user'));
  return unless(alternates, 'conversation roles must alternate user and assistant');
}

function checkPictures(messages) {
  const types = partsOf(messages).flatMap(({ image_url: it }) => mediaTypeOf(it?.url ?? it ?? '') ?? []);
  return types.flatMap((type) => unless(PICTURE.test(type), `unsupported image of type ${type}`));
}

const RULES = {
  openai: ({ messages }) => [...checkIds(messages, /^.{1,40}$/), ...checkPictures(messages)],
  mistral: ({ messages }) => [
    ...checkIds(messages, /^[A-Za-z\d]{9}$/),
    ...checkPictures(messages),
    ...messages.flatMap(({ role }, index) =>
      unless(role !== 'user' || messages[index - 1]?.role !== 'tool', "unexpected role 'user' after role 'tool'"),
    ),
  ],
  kimi: ({ messages }) => [
    ...callsOf(messages).flatMap(({ id, function: { name } }) =>
      unless(id.startsWith(`functions.${name}:`), `the call id "${id}" is not one of Kimi's`),
    ),
    ...messages.flatMap((it) =>
      unless(!it.tool_calls || it.reasoning_content, 'reasoning_content is missing in a call'),
    ),
  ],
  compatible: ({ messages }, { alternates }) => (alternates ? checkAlternation(messages) : []),
};

function idOf({ vendor, body }, { name }, index) {
  if (vendor === 'kimi') return `functions.${name}:${callsOf(body.messages).length + index}`;
  return vendor === 'mistral' ? randomId('', 9) : randomId('call_');
}

function partsOfAnswer(call, { calls, usage, own, reasoning }) {
  return {
    calls: calls.map((it, index) => ({ index, ...chatCall(it.id ?? idOf(call, it, index), it.name, it.json) })),
    reasoning: reasoning || (call.vendor === 'kimi' ? 'Thinking.' : ''),
    usage: {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      ...own.usage,
    },
    head: { id: randomId('chatcmpl-'), created: 1, model: call.body.model, service_tier: own.service_tier },
  };
}

/** Chat Completions, as OpenAI, Mistral, Kimi or a server with a strict chat template takes it. */
export const chatApi = {
  route: /\/v1\/chat\/completions$/,
  error: openaiError,
  overflow: (window, input) =>
    `This model's maximum context length is ${window} tokens. However, your messages resulted in ${input} tokens.`,

  read: ({ body: { model, messages, tools = [] } }) => ({
    model,
    messages: messages.map((it) => (it.role === 'developer' ? { ...it, role: 'system' } : it)),
    tools: tools.map((tool) => tool.function.name),
  }),

  check(call) {
    const { messages, tools = [] } = call.body;
    const results = messages.filter(({ role }) => role === 'tool');
    return [
      ...checkTranscript(messages, { mayRepeatIds: call.vendor === 'kimi' }),
      ...tools.flatMap((tool) => checkOpenaiTool(tool.function.name, tool.function.parameters)),
      ...results.flatMap((it) => unless(!textOf(it).includes('"mediaType":'), 'a result has a file as text')),
      ...RULES[call.vendor](call.body, call),
    ];
  },

  whole(call, answer) {
    const { calls, usage, head } = partsOfAnswer(call, answer);
    const message = {
      role: 'assistant',
      content: answer.chunks.join(''),
      reasoning_content: answer.reasoning || undefined,
      tool_calls: calls,
    };
    return {
      ...head,
      object: 'chat.completion',
      choices: [{ index: 0, message, finish_reason: answer.finishReason }],
      usage,
    };
  },

  stream(call, answer) {
    const { calls, reasoning, usage, head } = partsOfAnswer(call, answer);
    const chunk = (data) => ({ ...head, object: 'chat.completion.chunk', ...data });
    const delta = (delta, finish_reason = null) => chunk({ choices: [{ index: 0, delta, finish_reason }] });
    const isMistral = call.vendor === 'mistral';
    const thought = isMistral
      ? { content: [{ type: 'thinking', thinking: [{ type: 'text', text: reasoning }] }] }
      : { reasoning_content: reasoning };
    return {
      opening: [
        delta({ role: 'assistant' }),
        ...(reasoning ? [delta(thought)] : []),
        ...answer.chunks.map((content) => delta({ content })),
      ],
      ending: [
        ...calls.map((it) => delta({ tool_calls: [it] })),
        { ...delta({}, answer.finishReason), ...(isMistral && { usage }) },
        ...(call.body.stream_options?.include_usage ? [chunk({ choices: [], usage })] : []),
        '[DONE]',
      ],
    };
  },
};
