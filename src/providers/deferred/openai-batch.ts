import { z } from 'zod';
import type { DeferredAdapter, DeferredPoll } from '../../protocol/model.js';
import { ProviderError, toProviderError } from '../model/provider-error.js';
import { decodeAnswer, encodeRequest } from './codec.js';
import { cancelled, cancelUnlessEnded, expired, failed, missing } from './job-ending.js';
import { type DeferredOptions, openai, VendorApi } from './vendor-api.js';

const created = z.object({ id: z.string().min(1) });
const errorSchema = z.object({ code: z.string().nullish(), message: z.string().nullish() });

const batchSchema = created.extend({
  status: z.string(),
  input_file_id: z.string(),
  output_file_id: z.string().nullish(),
  error_file_id: z.string().nullish(),
  errors: z.object({ data: z.array(errorSchema).nullish() }).nullish(),
});

const lineSchema = z.object({
  response: z.object({ status_code: z.number(), body: z.unknown() }).nullish(),
  error: errorSchema.nullish(),
});

type Batch = z.infer<typeof batchSchema>;

const day = 24 * 60 * 60;
/** The input is deleted when its batch ends. This covers a worker that dies before that. */
const inputLifetime = 2 * day;
/** The result is left to expire, because the poll that read it is repeated if its worker dies. */
const resultLifetime = 7 * day;

const endStates = ['completed', 'failed', 'expired', 'cancelled'];

/** Runs each request as an OpenAI batch of one: half the price, and an answer within a day. */
export function openaiBatch(options: DeferredOptions = {}): DeferredAdapter<{ id: string }> {
  const api = new VendorApi(openai, options);
  const batchPath = (id: string) => `/batches/${encodeURIComponent(id)}`;
  const filePath = (id: string) => `/files/${encodeURIComponent(id)}`;
  // Every file expires, so a failure to delete one is not worth failing a run for.
  const discard = (id: string, signal?: AbortSignal) => api.delete(filePath(id), signal).catch(() => {});

  return {
    priceFactor: 0.5,

    async submit(request, { jobId }) {
      const { path, body, headers } = await encodeRequest(request, api, ['/responses', '/chat/completions']);
      const endpoint = `/v1${path}`;
      const line = JSON.stringify({ custom_id: jobId, method: 'POST', url: endpoint, body });
      const file = await api.post('/files', created, { body: uploadOf(line), headers }).catch((error: unknown) => {
        // However the upload failed, there is no batch yet.
        const { kind, message, retryAfterMs, isThrottling } = toProviderError(error);
        throw new ProviderError(kind, message, { retryAfterMs, isThrottling, isRefusal: true });
      });
      try {
        const batch = {
          input_file_id: file.id,
          endpoint,
          completion_window: '24h',
          metadata: { reins_job: jobId },
          output_expires_after: { anchor: 'created_at', seconds: resultLifetime },
        };
        return await api.post('/batches', created, { body: batch, headers });
      } catch (error) {
        await discard(file.id);
        throw error;
      }
    },

    async poll({ id }, { request, abortSignal }) {
      const batch = await api.get(batchPath(id), batchSchema, abortSignal);
      if (!batch) return missing(id);
      if (!endStates.includes(batch.status)) return { state: 'pending' };
      await discard(batch.input_file_id, abortSignal);
      // A batch that expired or was cancelled still has the answers that were ready by then.
      for (const file of [batch.output_file_id, batch.error_file_id]) {
        const line = file ? await api.getLine(`${filePath(file)}/content`, lineSchema, abortSignal) : undefined;
        if (line?.response?.status_code === 200) return decodeAnswer(request, line.response.body, abortSignal);
        if (line?.response) return failed({ statusCode: line.response.status_code, data: line.response.body });
        if (line?.error && batch.status === 'completed') return failed(line.error);
      }
      return unanswered(batch);
    },

    async cancel({ id }, { abortSignal }) {
      let batch: Batch | undefined;
      await cancelUnlessEnded(
        async () => {
          batch = await api.post(`${batchPath(id)}/cancel`, batchSchema, { abortSignal });
        },
        async () => {
          batch = await api.get(batchPath(id), batchSchema, abortSignal);
          return batch !== undefined && ![...endStates, 'cancelling'].includes(batch.status);
        },
      );
      const files = [batch?.input_file_id, batch?.output_file_id, batch?.error_file_id];
      await Promise.all(files.map((file) => file && discard(file, abortSignal)));
    },
  };
}

function uploadOf(line: string): FormData {
  const form = new FormData();
  form.set('purpose', 'batch');
  form.set('expires_after[anchor]', 'created_at');
  form.set('expires_after[seconds]', String(inputLifetime));
  form.set('file', new Blob([line, '\n'], { type: 'application/jsonl' }), 'reins.jsonl');
  return form;
}

function unanswered({ id, status, errors }: Batch): DeferredPoll {
  if (status === 'expired') return expired(id);
  if (status === 'cancelled') return cancelled(id);
  if (status === 'completed') return missing(id);
  // A batch fails when its file is invalid, or when the organisation's queue is full, which passes.
  const error = errors?.data?.[0] ?? { code: 'server_error', message: `Batch ${id} failed.` };
  const transient = error.code === 'token_limit_exceeded' || error.code === 'server_error';
  return failed({ type: transient ? 'server_error' : 'invalid_request_error', error });
}
