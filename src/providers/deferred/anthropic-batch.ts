import { z } from 'zod';
import type { DeferredAdapter } from '../../protocol/model.js';
import { decodeAnswer, encodeRequest } from './codec.js';
import { cancelled, cancelUnlessEnded, expired, failed, missing } from './job-ending.js';
import { anthropic, type DeferredOptions, VendorApi } from './vendor-api.js';

const batchSchema = z.object({ id: z.string().min(1), processing_status: z.string() });

const lineSchema = z.object({
  result: z.discriminatedUnion('type', [
    z.object({ type: z.literal('succeeded'), message: z.unknown() }),
    z.object({ type: z.literal('errored'), error: z.unknown() }),
    z.object({ type: z.enum(['canceled', 'expired']) }),
  ]),
});

/** Runs each request as an Anthropic message batch of one: half the price, and an answer within a day. */
export function anthropicBatch(options: DeferredOptions = {}): DeferredAdapter<{ id: string }> {
  const api = new VendorApi(anthropic, options);
  const pathOf = (id: string) => `/messages/batches/${encodeURIComponent(id)}`;

  return {
    priceFactor: 0.5,

    async submit(request, { jobId }) {
      const { body, headers } = await encodeRequest(request, api, ['/messages']);
      const customId = jobId.replace(/[^\w-]/g, '_').slice(-64);
      const batch = { requests: [{ custom_id: customId, params: body }] };
      const { id } = await api.post('/messages/batches', batchSchema, { body: batch, headers });
      return { id };
    },

    async poll({ id }, { request, abortSignal }) {
      const batch = await api.get(pathOf(id), batchSchema, abortSignal);
      if (!batch) return missing(id);
      if (batch.processing_status !== 'ended') return { state: 'pending' };
      // Not `results_url`: behind a proxy it names another host, which must not be sent the key.
      const result = (await api.getLine(`${pathOf(id)}/results`, lineSchema, abortSignal))?.result;
      switch (result?.type) {
        case undefined:
          return missing(id);
        case 'succeeded':
          return decodeAnswer(request, result.message, abortSignal);
        case 'errored':
          return failed(result.error);
        case 'expired':
          return expired(id);
        case 'canceled':
          return cancelled(id);
      }
    },

    cancel: ({ id }, { abortSignal }) =>
      cancelUnlessEnded(
        () => api.post(`${pathOf(id)}/cancel`, batchSchema, { abortSignal }),
        async () => (await api.get(pathOf(id), batchSchema, abortSignal))?.processing_status === 'in_progress',
      ),
  };
}
