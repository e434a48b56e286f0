import type { IncomingHttpHeaders } from 'node:http';
import type {
  BatchCreateParams,
  MessageBatch,
  MessageBatchIndividualResponse,
  MessageBatchResult,
} from '@anthropic-ai/sdk/resources/messages/batches';
import type { ContentBlock, Message } from '@anthropic-ai/sdk/resources/messages/messages';
import type { ErrorResponse } from '@anthropic-ai/sdk/resources/shared';
import { anthropicApi } from '../apis/anthropic.js';
import { type Call, type Job, JobServer, Refusal, type Reply, type Route, replyOf } from './job-server.js';

/** Anthropic's message batches. */
export class AnthropicServer extends JobServer {
  protected routes(): Route[] {
    return [
      [/^POST \/v1\/messages\/batches$/, 'submit', (call) => this.create(call)],
      [/^GET \/v1\/messages\/batches\/(\w+)$/, 'poll', ({ id }) => this.describe(this.polled(id))],
      [/^GET \/v1\/messages\/batches\/(\w+)\/results$/, 'results', ({ id }) => this.results(this.find(id))],
      [
        /^POST \/v1\/messages\/batches\/(\w+)\/cancel$/,
        'cancel',
        ({ id }) => this.describe(this.cancelled(id), 'canceling'),
      ],
    ];
  }

  protected keyOf(headers: IncomingHttpHeaders): unknown {
    return headers['x-api-key'];
  }

  protected errorBody({ status, message }: Refusal): ErrorResponse {
    const types = { 401: 'authentication_error', 404: 'not_found_error', 429: 'rate_limit_error' } as const;
    const type = status >= 500 ? 'api_error' : (types[status as keyof typeof types] ?? 'invalid_request_error');
    return { type: 'error', error: { type, message }, request_id: null };
  }

  private create({ body, headers }: Call): MessageBatch {
    const [request] = (JSON.parse(body.toString()) as BatchCreateParams).requests;
    if (!headers['anthropic-version']) throw new Refusal(400, 'anthropic-version: header is required');
    if (!request || !/^[\w-]{1,64}$/.test(request.custom_id)) throw new Refusal(400, 'requests.0.custom_id: invalid');
    const job = this.addJob('msgbatch', anthropicApi, {
      kind: 'batch',
      body: request.params,
      customId: request.custom_id,
      headers,
    });
    return this.describe(job, 'in_progress');
  }

  private describe(
    job: Job,
    status: MessageBatch['processing_status'] = job.outcome ? 'ended' : 'in_progress',
  ): MessageBatch {
    const ended = status === 'ended';
    const time = '2026-01-01T00:00:00Z';
    const counts = { processing: 0, succeeded: 0, errored: 0, canceled: 0, expired: 0 };
    counts[ended ? this.resultOf(job).type : 'processing'] = 1;
    return {
      id: job.id,
      type: 'message_batch',
      processing_status: status,
      request_counts: counts,
      results_url: ended ? `${this.baseURL}/messages/batches/${job.id}/results` : null,
      created_at: time,
      expires_at: '2026-01-02T00:00:00Z',
      ended_at: ended ? time : null,
      cancel_initiated_at: job.outcome?.type === 'cancelled' ? time : null,
      archived_at: null,
    };
  }

  private results(job: Job): string {
    if (!job.outcome) throw new Refusal(400, 'The batch has not ended.');
    const line: MessageBatchIndividualResponse = { custom_id: job.customId ?? '', result: this.resultOf(job) };
    return `${JSON.stringify(line)}\n`;
  }

  private resultOf(job: Job): MessageBatchResult {
    const reply = replyOf(job);
    if (reply) return { type: 'succeeded', message: messageOf(job, reply) };
    const { outcome } = job;
    if (outcome?.type !== 'failed') return { type: outcome?.type === 'expired' ? 'expired' : 'canceled' };
    return {
      type: 'errored',
      error: this.errorBody(new Refusal(outcome.fault === 'server' ? 500 : 400, outcome.message)),
    };
  }
}

function messageOf(job: Job, { reasoning, text, calls = [], cutOff }: Reply): Message {
  const content: ContentBlock[] = [];
  if (reasoning) content.push({ type: 'thinking', thinking: reasoning.text, signature: reasoning.signature });
  if (text) content.push({ type: 'text', text, citations: null });
  for (const [index, { id, name, input }] of calls.entries()) {
    content.push({ type: 'tool_use', id: id ?? `toolu_${job.id}_${index}`, name, input, caller: { type: 'direct' } });
  }
  return {
    id: `msg_${job.id}`,
    type: 'message',
    role: 'assistant',
    model: (job.body as { model: string }).model,
    content,
    stop_reason: cutOff ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn',
    stop_sequence: null,
    stop_details: null,
    container: null,
    diagnostics: null,
    usage: {
      input_tokens: 80,
      cache_read_input_tokens: 20,
      cache_creation_input_tokens: 0,
      output_tokens: 10,
      service_tier: 'batch',
      cache_creation: null,
      inference_geo: null,
      output_tokens_details: null,
      server_tool_use: null,
      speed: null,
    },
  };
}
