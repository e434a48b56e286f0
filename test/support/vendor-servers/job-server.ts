import type { IncomingHttpHeaders, IncomingMessage, ServerResponse } from 'node:http';
import { LoopbackServer } from './loopback-server.js';

/** What the model says. Every reply reports 100 input tokens, 20 of them cached, and 10 output tokens. */
export interface Reply {
  text?: string;
  reasoning?: { text: string; signature: string };
  calls?: { id?: string; name: string; input: object }[];
  /** The answer ran into the limit on output tokens. */
  cutOff?: boolean;
}

export type Outcome =
  | { type: 'answered'; reply: Reply }
  | { type: 'failed'; fault: 'server' | 'request'; message: string }
  /** Batches only. With a reply, the request was answered before the batch as a whole ended in this way. */
  | { type: 'expired' | 'cancelled'; reply?: Reply }
  /** OpenAI batches only: the batch was refused after validation, with this code. */
  | { type: 'invalid'; code: string; message: string };

export interface Job {
  id: string;
  kind: 'background' | 'batch';
  /** The model request, as the vendor's synchronous endpoint would have received it. */
  body: object;
  headers: IncomingHttpHeaders;
  customId?: string;
  /** Undefined while the job runs. */
  outcome?: Outcome;
  polls: number;
  /** Cancel requests that got past any injected failure, refused ones included. */
  cancels: number;
}

/** `submit` is the request that creates the job. `results` and `upload` exist for batches only. */
export type Operation = 'upload' | 'submit' | 'poll' | 'results' | 'cancel' | 'delete';

export interface Call {
  id: string;
  body: Buffer;
  headers: IncomingHttpHeaders;
}

export type Route = [pattern: RegExp, operation: Operation, answer: (call: Call) => object | string | Promise<object>];

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** The part of a vendor's job API that tests control. A job runs until a test finishes it or a client cancels it. */
export abstract class JobServer extends LoopbackServer {
  readonly apiKey = 'vendor-server-credential';
  readonly jobs: Job[] = [];
  /** Every request that was routed, in order. */
  readonly operations: Operation[] = [];
  /** If set, it is asked about each new job, and an outcome ends the job at once. */
  onJob?: (job: Job) => Outcome | undefined;
  private readonly holds = new Map<Operation, { arrive(): void; released: Promise<void> }>();
  private readonly faults: { operation: Operation; status: number | 'cut'; times: number }[] = [];

  /** Options for both a provider package and a deferred adapter. */
  get options(): { baseURL: string; apiKey: string } {
    return { baseURL: this.baseURL, apiKey: this.apiKey };
  }

  /** Waits for the job with this index to be submitted. */
  job(index = 0): Promise<Job> {
    return this.until(() => this.jobs[index]);
  }

  finish(job: Job, reply: Reply): void {
    this.end(job, { type: 'answered', reply });
  }

  end(job: Job, outcome: Outcome): void {
    if (job.outcome) throw new Error(`Job ${job.id} has already ended.`);
    job.outcome = outcome;
    this.changed();
  }

  /** Lets requests of this kind take effect, but keeps their responses back until `release()`. */
  hold(operation: Operation): { reached: Promise<void>; release(): void } {
    let arrive = () => {};
    let open = () => {};
    const reached = new Promise<void>((resolve) => {
      arrive = resolve;
    });
    const released = new Promise<void>((resolve) => {
      open = resolve;
    });
    this.holds.set(operation, { arrive, released });
    const release = () => {
      this.holds.delete(operation);
      open();
    };
    return { reached, release };
  }

  /** Fails the next requests of this kind. With a status they have no effect; with `cut` only the response is lost. */
  fail(operation: Operation, status: number | 'cut' = 500, times = 1): void {
    this.faults.push({ operation, status, times });
  }

  protected abstract routes(): Route[];
  protected abstract keyOf(headers: IncomingHttpHeaders): unknown;
  protected abstract errorBody(refusal: Refusal): object;

  /** A job's request is held to the rules of the API that it is for. Tests choose its signatures, so those are not checked. */
  protected addJob(
    prefix: string,
    api: { check(call: object): string[] },
    fields: Pick<Job, 'kind' | 'body' | 'headers' | 'customId'>,
  ): Job {
    const problems = api.check({ ...fields, vendor: 'openai', isSigned: false });
    this.refuse(problems);
    const job: Job = { id: `${prefix}_${this.jobs.length + 1}`, polls: 0, cancels: 0, ...fields };
    this.jobs.push(job);
    job.outcome = this.onJob?.(job);
    return job;
  }

  protected find(id: string): Job {
    const job = this.jobs.find((candidate) => candidate.id === id);
    if (!job) throw new Refusal(404, `No job with id ${id}.`);
    return job;
  }

  protected polled(id: string): Job {
    const job = this.find(id);
    job.polls++;
    return job;
  }

  protected cancelled(id: string): Job {
    const job = this.find(id);
    job.cancels++;
    if (job.outcome) throw new Refusal(400, 'Cannot cancel a job that has ended.');
    job.outcome = { type: 'cancelled' };
    return job;
  }

  protected async handle(request: IncomingMessage, body: Buffer, response: ServerResponse): Promise<void> {
    const line = `${request.method} ${request.url}`;
    const route = this.routes().find(([pattern]) => pattern.test(line));
    if (!route) throw new Error(`No route for ${line}.`);
    const [pattern, operation, answer] = route;
    this.operations.push(operation);
    const fault = this.faults.find((candidate) => candidate.operation === operation && candidate.times > 0);
    if (fault) fault.times--;

    let status = 200;
    let result: object | string;
    try {
      const key = this.keyOf(request.headers);
      if (key !== this.apiKey) throw new Refusal(401, `Incorrect API key provided: ${key}.`);
      if (typeof fault?.status === 'number') throw new Refusal(fault.status, `The ${operation} failed.`);
      result = await answer({ id: pattern.exec(line)?.[1] ?? '', body, headers: request.headers });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      status = error.status;
      result = this.errorBody(error);
    }
    this.changed();
    const hold = this.holds.get(operation);
    hold?.arrive();
    await hold?.released;
    if (fault?.status === 'cut') response.destroy();
    else if (typeof result === 'string') response.writeHead(status).end(result);
    else response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(result));
  }
}

/** The reply that a job produced, however its batch ended. */
export function replyOf({ outcome }: Job): Reply | undefined {
  return outcome && 'reply' in outcome ? outcome.reply : undefined;
}
