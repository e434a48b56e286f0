import { randomUUID } from 'node:crypto';
import type { LanguageModel } from '../protocol/ai-types.js';
import { untilAborted } from '../protocol/timers.js';
import type { Gate } from './gate.js';

type Model = Extract<LanguageModel, { specificationVersion: 'v4' }>;
type CallOptions = Parameters<Model['doStream']>[0];
type Message = CallOptions['prompt'][number];
type StreamPart = Awaited<ReturnType<Model['doStream']>>['stream'] extends ReadableStream<infer Part> ? Part : never;

/** One request to a scripted model: the AI SDK's call options, and the parts that tests look at most. */
export interface ScriptedRequest extends Omit<CallOptions, 'tools'> {
  /** This request's place in `requests`. */
  index: number;
  /** The names of the tools on offer. */
  tools: string[];
  /** The instructions. */
  system: string;
  /** The text of the last user message. */
  lastUser: string;
  /** The tool results that end the prompt, as text. JSON results are serialised. */
  toolResults: string[];
}

/** What the model says in one step. */
export interface ScriptedAnswer {
  text?: string;
  reasoning?: string;
  calls?: { name: string; input?: unknown }[];
  /** In tokens. Default: one for every four characters. */
  usage?: { input: number; output: number };
  /** Holds the stream after the text, before the calls and the finish. */
  gate?: Pick<Gate, 'wait'>;
}

/** A text, a full answer, or an error for the model to throw. */
export type ScriptedReply = string | ScriptedAnswer | Error;

/** A reply, or a function that makes one from the request. */
export type ScriptedStep = ScriptedReply | ((request: ScriptedRequest) => ScriptedReply | Promise<ScriptedReply>);

/** An AI SDK model that follows a script. */
export interface ScriptedModel extends Model {
  /** Every request so far, in order. */
  readonly requests: readonly ScriptedRequest[];
  /** Throws unless there was exactly one request for each step. The message names the unused steps. */
  assertDone(): void;
}

/**
 * Creates a model that answers each request with the next step, in this process. A retry is a request too, and so takes
 * a step. A request past the last step fails.
 *
 * @example
 * const model = scriptedModel([
 *   { calls: [{ name: 'refund', input: { orderId: '7' } }] },
 *   ({ toolResults }) => `Refunded: ${toolResults[0]}`,
 * ]);
 * // … run the agent …
 * model.assertDone();
 */
export function scriptedModel(steps: readonly ScriptedStep[]): ScriptedModel {
  const requests: ScriptedRequest[] = [];

  async function nextAnswer(options: CallOptions): Promise<ScriptedAnswer> {
    options.abortSignal?.throwIfAborted();
    const request = toRequest(options, requests.length);
    requests.push(request);
    const step = steps[request.index];
    if (step === undefined) throw overrun(request);
    const reply =
      typeof step === 'function' ? await untilAborted(options.abortSignal, Promise.resolve(step(request))) : step;
    if (reply instanceof Error) throw reply;
    return typeof reply === 'string' ? { text: reply } : reply;
  }

  function overrun({ index, lastUser }: ScriptedRequest): Error {
    return new Error(
      `The scripted model got request ${index + 1}, but its script has only ${steps.length} step(s). ` +
        `Add a step for it. The last user message was ${preview(lastUser)}.`,
    );
  }

  return {
    specificationVersion: 'v4',
    provider: 'scripted',
    modelId: 'scripted',
    supportedUrls: {},
    requests,
    async doStream(options) {
      return { stream: toStream(streamParts(await nextAnswer(options), options), options.abortSignal) };
    },
    async doGenerate(options) {
      const answer = await nextAnswer(options);
      await answer.gate?.wait(options.abortSignal);
      return { content: [...words(answer), ...toolCalls(answer)], ...finish(answer, options), warnings: [] };
    },
    assertDone() {
      const extra = requests[steps.length];
      if (extra) throw overrun(extra);
      const unused = steps.map((step, index) => `  step ${index + 1}: ${describe(step)}`).slice(requests.length);
      if (unused.length === 0) return;
      throw new Error(
        `The scripted model used ${requests.length} of ${steps.length} steps. Unused:\n${unused.join('\n')}`,
      );
    },
  };
}

function toRequest(options: CallOptions, index: number): ScriptedRequest {
  const { prompt } = options;
  const texts = (role: Message['role']) =>
    prompt.filter((message) => message.role === role).map((message) => textsOf(message).join(''));
  return {
    ...options,
    index,
    tools: options.tools?.map((tool) => tool.name) ?? [],
    system: texts('system').join('\n'),
    lastUser: texts('user').at(-1) ?? '',
    toolResults: prompt.slice(prompt.findLastIndex((message) => message.role !== 'tool') + 1).flatMap(textsOf),
  };
}

function textsOf({ content }: Message): string[] {
  if (typeof content === 'string') return [content];
  return content.flatMap((part) => {
    if (part.type === 'text') return part.text;
    if (part.type !== 'tool-result') return [];
    const value = 'value' in part.output ? part.output.value : part.output;
    return typeof value === 'string' ? value : JSON.stringify(value);
  });
}

async function* streamParts(answer: ScriptedAnswer, options: CallOptions): AsyncGenerator<StreamPart> {
  yield { type: 'stream-start', warnings: [] };
  for (const { type, text } of words(answer)) {
    yield { type: `${type}-start`, id: type };
    yield { type: `${type}-delta`, id: type, delta: text };
    yield { type: `${type}-end`, id: type };
  }
  await answer.gate?.wait(options.abortSignal);
  yield* toolCalls(answer);
  yield { type: 'finish', ...finish(answer, options) };
}

function toStream(parts: AsyncGenerator<StreamPart>, signal?: AbortSignal): ReadableStream<StreamPart> {
  return new ReadableStream(
    {
      async pull(controller) {
        signal?.throwIfAborted();
        const next = await parts.next();
        if (next.done) controller.close();
        else controller.enqueue(next.value);
      },
    },
    // No reading ahead: a gate is reached only after the text before it has been taken.
    { highWaterMark: 0 },
  );
}

function words(answer: ScriptedAnswer) {
  return (['reasoning', 'text'] as const)
    .map((type) => ({ type, text: answer[type] ?? '' }))
    .filter(({ text }) => text);
}

function toolCalls({ calls = [] }: ScriptedAnswer) {
  return calls.map(({ name, input = {} }) => ({
    type: 'tool-call' as const,
    toolCallId: `call_${randomUUID()}`,
    toolName: name,
    input: JSON.stringify(input),
  }));
}

function finish({ text, reasoning, calls, usage }: ScriptedAnswer, { prompt }: CallOptions) {
  const tokens = (value: unknown) => Math.ceil(JSON.stringify(value).length / 4);
  const { input, output } = usage ?? { input: tokens(prompt), output: tokens({ text, reasoning, calls }) };
  return {
    finishReason: { unified: calls?.length ? ('tool-calls' as const) : ('stop' as const), raw: undefined },
    usage: {
      inputTokens: { total: input, noCache: input, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: output, text: output, reasoning: 0 },
    },
  };
}

const preview = (text: string) => JSON.stringify(text.length > 80 ? `${text.slice(0, 80)}…` : text);

function describe(step: ScriptedStep): string {
  if (typeof step === 'string') return preview(step);
  if (typeof step === 'function') return 'a function';
  if (step instanceof Error) return `the error ${preview(step.message)}`;
  return step.calls?.length ? `a call to ${step.calls.map(({ name }) => name).join(', ')}` : preview(step.text ?? '');
}
