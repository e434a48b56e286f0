import type { IncomingHttpHeaders } from 'node:http';
import type { Batch, BatchCreateParams } from 'openai/resources/batches';
import type { FileDeleted, FileObject } from 'openai/resources/files';
import type { ResponseCreateParamsNonStreaming } from 'openai/resources/responses/responses';
import type { ErrorObject } from 'openai/resources/shared';
import { chatApi } from '../apis/chat.js';
import { responsesApi } from '../apis/responses.js';
import { type Call, type Job, JobServer, Refusal, type Route, replyOf } from './job-server.js';
import { chatCompletionOf, responseOf } from './openai-bodies.js';

interface StoredFile {
  content: string;
  expiresAfterSeconds?: number;
}

/** OpenAI's background responses, files and batches. */
export class OpenaiServer extends JobServer {
  /** The files that have not been deleted. */
  readonly files = new Map<string, StoredFile>();
  /** The parameters of each batch, by its id. */
  readonly batches = new Map<string, BatchCreateParams>();
  private readonly resultsWritten = new Set<Job>();
  private uploads = 0;

  protected routes(): Route[] {
    return [
      [/^POST \/v1\/responses$/, 'submit', (call) => this.createResponse(call)],
      [/^GET \/v1\/responses\/(\w+)$/, 'poll', ({ id }) => responseOf(this.polled(id))],
      [/^POST \/v1\/responses\/(\w+)\/cancel$/, 'cancel', ({ id }) => responseOf(this.cancelled(id))],
      [/^POST \/v1\/files$/, 'upload', (call) => this.upload(call)],
      [/^GET \/v1\/files\/([\w-]+)\/content$/, 'results', ({ id }) => this.file(id).content],
      [/^DELETE \/v1\/files\/([\w-]+)$/, 'delete', ({ id }) => this.deleteFile(id)],
      [/^POST \/v1\/batches$/, 'submit', (call) => this.createBatch(call)],
      [/^GET \/v1\/batches\/(\w+)$/, 'poll', ({ id }) => this.batchOf(this.polled(id))],
      [/^POST \/v1\/batches\/(\w+)\/cancel$/, 'cancel', ({ id }) => this.describe(this.cancelled(id), 'cancelling')],
    ];
  }

  protected keyOf(headers: IncomingHttpHeaders): unknown {
    return headers.authorization?.replace('Bearer ', '');
  }

  protected errorBody({ status, message }: Refusal): { error: ErrorObject } {
    return {
      error: { message, type: status >= 500 ? 'server_error' : 'invalid_request_error', code: null, param: null },
    };
  }

  private createResponse({ body, headers }: Call) {
    const params: ResponseCreateParamsNonStreaming = JSON.parse(body.toString());
    if (!params.background || params.store === false || params.stream) {
      throw new Refusal(400, 'This server takes only stored background responses.');
    }
    return responseOf(this.addJob('resp', responsesApi, { kind: 'background', body: params, headers }));
  }

  private async upload({ body, headers }: Call): Promise<FileObject> {
    const encoded = new Response(new Uint8Array(body), { headers: { 'content-type': `${headers['content-type']}` } });
    const form = await encoded.formData();
    const file = form.get('file');
    if (form.get('purpose') !== 'batch' || !(file instanceof File) || !file.name.endsWith('.jsonl')) {
      throw new Refusal(400, 'Expected a .jsonl file whose purpose is "batch".');
    }
    const id = `file-${++this.uploads}`;
    const expiresAfterSeconds = Number(form.get('expires_after[seconds]')) || undefined;
    this.files.set(id, { content: await file.text(), expiresAfterSeconds });
    const { name: filename, size: bytes } = file;
    return { id, object: 'file', bytes, created_at: 1, filename, purpose: 'batch', status: 'processed' };
  }

  private file(id: string): StoredFile {
    const file = this.files.get(id);
    if (!file) throw new Refusal(404, `No such File object: ${id}`);
    return file;
  }

  private deleteFile(id: string): FileDeleted {
    this.file(id);
    return { id, object: 'file', deleted: this.files.delete(id) };
  }

  private createBatch({ body, headers }: Call): Batch {
    const params: BatchCreateParams = JSON.parse(body.toString());
    const line = JSON.parse(this.file(params.input_file_id).content);
    if (line.method !== 'POST' || line.url !== params.endpoint || !line.custom_id || line.body.stream) {
      throw new Refusal(400, 'The input file does not hold a request for the endpoint of this batch.');
    }
    const api = responsesApi.route.test(line.url) ? responsesApi : chatApi;
    const job = this.addJob('batch', api, { kind: 'batch', body: line.body, customId: line.custom_id, headers });
    this.batches.set(job.id, params);
    return this.describe(job, 'validating');
  }

  private describe({ id }: Job, status: Batch['status']): Batch {
    const { endpoint, input_file_id, completion_window, metadata } = this.batches.get(id) as BatchCreateParams;
    return { id, object: 'batch', created_at: 1, status, endpoint, input_file_id, completion_window, metadata };
  }

  private batchOf(job: Job): Batch {
    const { outcome } = job;
    if (!outcome)
      return this.describe(job, job.polls > 2 ? 'finalizing' : job.polls > 1 ? 'in_progress' : 'validating');
    if (outcome.type === 'invalid') {
      const data = [{ code: outcome.code, message: outcome.message, line: null, param: null }];
      return { ...this.describe(job, 'failed'), errors: { object: 'list', data } };
    }
    const batch = this.describe(
      job,
      outcome.type === 'answered' || outcome.type === 'failed' ? 'completed' : outcome.type,
    );
    const file = `file-${job.id}-result`;
    if (!this.resultsWritten.has(job)) {
      this.resultsWritten.add(job);
      const line = { id: `batch_req_${job.id}`, custom_id: job.customId, ...this.resultOf(job, batch) };
      const expiresAfterSeconds = this.batches.get(job.id)?.output_expires_after?.seconds;
      this.files.set(file, { content: `${JSON.stringify(line)}\n`, expiresAfterSeconds });
    }
    return replyOf(job)
      ? { ...batch, output_file_id: file, request_counts: { total: 1, completed: 1, failed: 0 } }
      : { ...batch, error_file_id: file, request_counts: { total: 1, completed: 0, failed: 1 } };
  }

  private resultOf(job: Job, { endpoint, status }: Batch) {
    const answer = (code: number, body: object) => ({
      response: { status_code: code, request_id: `req_${job.id}`, body },
      error: null,
    });
    const reply = replyOf(job);
    if (reply) return answer(200, endpoint === '/v1/responses' ? responseOf(job) : chatCompletionOf(job, reply));
    if (job.outcome?.type === 'failed') {
      const refusal = new Refusal(job.outcome.fault === 'server' ? 500 : 400, job.outcome.message);
      return answer(refusal.status, this.errorBody(refusal));
    }
    return { response: null, error: { code: `batch_${status}`, message: 'This request was not executed.' } };
  }
}
