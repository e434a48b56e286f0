import type { ChatCompletion } from 'openai/resources/chat/completions';
import type { Response, ResponseOutputItem } from 'openai/resources/responses/responses';
import { type Job, type Reply, replyOf } from './job-server.js';

const modelOf = (job: Job) => (job.body as { model: string }).model;

export function responseOf(job: Job): Response {
  const { outcome } = job;
  const reply = replyOf(job);
  const running = job.polls > 1 ? 'in_progress' : 'queued';
  const unanswered = outcome === undefined ? running : outcome.type === 'failed' ? 'failed' : 'cancelled';
  return {
    id: job.id,
    object: 'response',
    created_at: 1,
    model: modelOf(job),
    background: job.kind === 'background',
    status: reply ? (reply.cutOff ? 'incomplete' : 'completed') : unanswered,
    error:
      outcome?.type === 'failed'
        ? { code: outcome.fault === 'server' ? 'server_error' : 'invalid_prompt', message: outcome.message }
        : null,
    incomplete_details: reply?.cutOff ? { reason: 'max_output_tokens' } : null,
    output: reply ? outputOf(job, reply) : [],
    output_text: reply?.text ?? '',
    usage: reply && {
      input_tokens: 100,
      input_tokens_details: { cached_tokens: 20, cache_write_tokens: 0 },
      output_tokens: 10,
      output_tokens_details: { reasoning_tokens: 0 },
      total_tokens: 110,
    },
    access_programs: null,
    instructions: null,
    metadata: null,
    parallel_tool_calls: true,
    temperature: null,
    tool_choice: 'auto',
    tools: [],
    top_p: null,
  };
}

function outputOf(job: Job, { reasoning, text, calls = [] }: Reply): ResponseOutputItem[] {
  const output: ResponseOutputItem[] = [];
  if (reasoning) {
    const asked = (job.body as { include?: string[] }).include?.includes('reasoning.encrypted_content');
    output.push({
      type: 'reasoning',
      id: `rs_${job.id}`,
      summary: [{ type: 'summary_text', text: reasoning.text }],
      encrypted_content: asked ? reasoning.signature : null,
    });
  }
  if (text) {
    const content = [{ type: 'output_text' as const, text, annotations: [] }];
    output.push({ type: 'message', id: `msg_${job.id}`, role: 'assistant', status: 'completed', content });
  }
  for (const [index, { id, name, input }] of calls.entries()) {
    const suffix = `${job.id}_${index}`;
    const call = { id: `fc_${suffix}`, call_id: id ?? `call_${suffix}`, name, arguments: JSON.stringify(input) };
    output.push({ type: 'function_call', status: 'completed', ...call });
  }
  return output;
}

export function chatCompletionOf(job: Job, { text, calls, cutOff }: Reply): ChatCompletion {
  const toolCalls = calls?.map(({ id, name, input }, index) => ({
    type: 'function' as const,
    id: id ?? `call_${job.id}_${index}`,
    function: { name, arguments: JSON.stringify(input) },
  }));
  return {
    id: `chatcmpl-${job.id}`,
    object: 'chat.completion',
    created: 1,
    model: modelOf(job),
    choices: [
      {
        index: 0,
        logprobs: null,
        finish_reason: cutOff ? 'length' : calls?.length ? 'tool_calls' : 'stop',
        message: { role: 'assistant', content: text ?? null, refusal: null, tool_calls: toolCalls },
      },
    ],
    usage: {
      prompt_tokens: 100,
      completion_tokens: 10,
      total_tokens: 110,
      prompt_tokens_details: { cached_tokens: 20 },
    },
  };
}
