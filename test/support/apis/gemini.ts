import { chatCall, objectsIn, unless } from './rules.js';

const FINISH_REASONS = { stop: 'STOP', tool_calls: 'STOP', length: 'MAX_TOKENS', content_filter: 'SAFETY' };
const FILES = /^(image\/(png|jpeg|gif|webp|heic)|application\/pdf|text\/.*|audio\/.*|video\/.*)$/;

const modelOf = (url) => /models\/([^:]+):/.exec(url)[1];
const signatureOf = (url) => Buffer.from(modelOf(url)).toString('base64');
const each = (parts, key) => parts.flatMap((part) => part[key] ?? []);

function messagesOf({ systemInstruction, contents }) {
  const messages = contents.flatMap(({ role, parts }) => {
    const results = each(parts, 'functionResponse').map(({ id, response: { content, error } }) => {
      const value = content ?? error;
      return { role: 'tool', tool_call_id: id, content: typeof value === 'string' ? value : JSON.stringify(value) };
    });
    if (results.length > 0) return results;
    const content = parts.flatMap((part) => {
      if (part.inlineData || part.fileData) return { type: 'file' };
      return part.text === undefined || part.thought ? [] : { type: 'text', text: part.text };
    });
    const calls = each(parts, 'functionCall').map(({ id, name, args }) => chatCall(id, name, args));
    return { role: role === 'model' ? 'assistant' : role, content, tool_calls: calls.length > 0 ? calls : undefined };
  });
  const system = systemInstruction && { role: 'system', content: each(systemInstruction.parts, 'text').join('') };
  return system ? [system, ...messages] : messages;
}

function checkTurn({ role, parts }, before, url) {
  const calls = parts.filter((part) => part.functionCall);
  const asked = each(before?.parts ?? [], 'functionCall');
  const isSigned = (signature) => [signatureOf(url), 'skip_thought_signature_validator'].includes(signature);
  return [
    ...unless(parts.length > 0, 'contents.parts must not be empty'),
    ...unless(role === 'user' || before?.role === 'user', "a model's turn must come after a user's"),
    ...unless(each(parts, 'functionResponse').length === asked.length, 'the numbers of calls and responses differ'),
    ...unless(each(parts, 'thoughtSignature').every(isSigned), 'corrupted thought signature'),
    ...unless(
      !url.includes('gemini-3') || calls.length === 0 || calls[0].thoughtSignature,
      'a call is missing a thought signature',
    ),
    ...unless(
      calls.every(({ functionCall: { args } }) => typeof args === 'object' && !Array.isArray(args)),
      'args must be an object',
    ),
  ];
}

/** Google's Gemini API. */
export const geminiApi = {
  route: /:streamGenerateContent/,
  error: (code, message) => ({ error: { code, message, status: code >= 500 ? 'INTERNAL' : 'INVALID_ARGUMENT' } }),
  overflow: (window, input) =>
    `The input token count (${input}) exceeds the maximum number of tokens allowed (${window}).`,

  read: ({ body, url }) => ({
    model: modelOf(url),
    messages: messagesOf(body),
    tools: each(body.tools ?? [], 'functionDeclarations').map(({ name }) => name),
  }),

  check: ({ body: { contents }, url }) => [
    ...contents.flatMap((turn, index) => checkTurn(turn, contents[index - 1], url)),
    ...unless(contents.at(-1).role === 'user', "the last turn must be a user's"),
    ...each(objectsIn(contents), 'inlineData').flatMap(({ mimeType }) =>
      unless(FILES.test(mimeType), `unsupported MIME type: ${mimeType}`),
    ),
  ],

  stream({ url }, { reasoning, aside, searched, drawn, chunks, calls, usage, finishReason }) {
    const chunk = (parts, more) => ({ candidates: [{ content: { role: 'model', parts }, ...more }] });
    const thoughtSignature = signatureOf(url);
    const ran = [
      { executableCode: { language: 'PYTHON', code: 'look()' } },
      { codeExecutionResult: { outcome: 'OUTCOME_OK', output: 'It.' } },
    ];
    const groundingMetadata = searched && { groundingChunks: [{ web: { uri: searched, title: 'A page' } }] };
    const called = calls.map(({ id, name, json }, index) => ({
      functionCall: { id, name, args: JSON.parse(json) },
      ...(index === 0 && { thoughtSignature }),
    }));
    const usageMetadata = { promptTokenCount: usage.input, candidatesTokenCount: usage.output };
    return {
      opening: [
        ...(reasoning ? [chunk([{ text: reasoning, thought: true, thoughtSignature }])] : []),
        ...(aside ? [chunk([{ text: aside }])] : []),
        ...(searched ? [chunk(ran)] : []),
        ...chunks.map((text) => chunk([{ text }])),
        ...(drawn ? [chunk([{ inlineData: { mimeType: 'image/png', data: drawn } }])] : []),
      ],
      ending: [
        {
          ...chunk(called, { finishReason: FINISH_REASONS[finishReason] ?? finishReason, groundingMetadata }),
          usageMetadata,
        },
      ],
    };
  },
};
