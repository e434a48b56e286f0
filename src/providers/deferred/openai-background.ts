import { z } from 'zod';
import type { DeferredAdapter } from '../../protocol/model.js';
import { decodeAnswer, encodeRequest } from './codec.js';
import { cancelled, cancelUnlessEnded, failed, missing } from './job-ending.js';
import { type DeferredOptions, openai, VendorApi } from './vendor-api.js';

const responseSchema = z.looseObject({
  id: z.string().min(1),
  status: z.string(),
  error: z.looseObject({ code: z.string().nullish() }).nullish(),
});

/**
 * Runs each request in OpenAI's background mode, for models that think for longer than a connection should be trusted.
 * It needs a Responses model, such as `openai('gpt-5')`. OpenAI stores these responses.
 */
export function openaiBackground(options: DeferredOptions = {}): DeferredAdapter<{ id: string }> {
  const api = new VendorApi(openai, options);
  const pathOf = (id: string) => `/responses/${encodeURIComponent(id)}`;

  return {
    async submit(request, { jobId }) {
      const { path, body, headers } = await encodeRequest(request, api, ['/responses']);
      // The body was built for `store: false`, so that it refers to nothing that OpenAI may delete. That also asks for
      // encrypted reasoning, which a stored response cannot have.
      const include = (body.include as string[] | undefined)?.filter((it) => it !== 'reasoning.encrypted_content');
      const metadata = { ...(body.metadata as object | undefined), reins_job: jobId };
      const job = { ...body, include: include?.length ? include : undefined, background: true, store: true, metadata };
      const { id } = await api.post(path, responseSchema, { body: job, headers });
      return { id };
    },

    async poll({ id }, { request, abortSignal }) {
      const response = await api.get(pathOf(id), responseSchema, abortSignal);
      switch (response?.status) {
        case undefined:
          return missing(id);
        case 'completed':
        case 'incomplete':
          return decodeAnswer(request, response, abortSignal);
        case 'failed': {
          // Apart from these, the documented codes are all about the input.
          const transient = /server_|rate_limit|timeout/.test(response.error?.code ?? 'server_error');
          return failed({ type: transient ? 'server_error' : 'invalid_request_error', error: response.error });
        }
        case 'cancelled':
          return cancelled(id);
        default:
          return { state: 'pending' };
      }
    },

    cancel: ({ id }, { abortSignal }) =>
      cancelUnlessEnded(
        () => api.post(`${pathOf(id)}/cancel`, responseSchema, { abortSignal }),
        async () => {
          const status = (await api.get(pathOf(id), responseSchema, abortSignal))?.status;
          return status === 'queued' || status === 'in_progress';
        },
      ),
  };
}
