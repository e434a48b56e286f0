import { z } from 'zod';
import type { Terms } from '../protocol/capacity.js';
import type { Duration } from '../protocol/duration.js';
import { parseDuration, toMs } from '../protocol/duration.js';
import { ReinsError } from '../protocol/errors.js';
import { canonical } from '../protocol/json.js';
import { keySchema } from '../protocol/parse.js';
import { quote } from '../protocol/text.js';
import type { RunIdentity } from './context.js';

/** Gives each tenant, or each key that the function returns, a limit of its own. */
export type Per<Context> = 'tenant' | ((context: Context, run: RunFacts) => string | PromiseLike<string>);
type RunFacts = Pick<RunIdentity, 'tenant' | 'runId' | 'thread'>;

/** At most so many at work at once, across all workers. */
export interface Concurrency<Context = unknown> {
  limit: number;
  per?: Per<Context>;
  /** Agents that give the same name share the limit, and so do tools. Default: the agent's or the tool's name. */
  name?: string;
}

/** At most so much in any window of this length, across all workers. */
export interface RateLimit<Context = unknown> {
  /** A model's requests, or a tool's calls. */
  requests?: number;
  /** Of input and output together. A tool uses none. */
  tokens?: number;
  /** Default 1 min. */
  window?: Duration;
  per?: Per<Context>;
  /** Agents and tools that give the same name share the limit. Default: the agent's or the tool's name. */
  name?: string;
}

export interface LimitOptions<Context = unknown> {
  concurrency?: Concurrency<Context>;
  rateLimit?: RateLimit<Context>;
}

/** One limit of an agent or a tool. */
export interface Limit {
  /** As `waitingFor` shows it. */
  name: string;
  terms: Terms;
  per?: Per<unknown>;
}

const amount = z.int().min(1);
const shared = {
  per: z.union([z.literal('tenant'), z.function()], 'must be "tenant" or a function that gives a key').optional(),
  name: keySchema.optional(),
};

export const concurrencySchema = z.strictObject({ limit: amount, ...shared });
export const rateLimitSchema = z
  .strictObject({
    requests: amount.optional(),
    tokens: amount.optional(),
    window: z
      .union([z.number(), z.string()])
      .refine((it) => parseDuration(it) !== undefined, 'must be milliseconds, or a duration such as "1m"')
      .optional(),
    ...shared,
  })
  .refine(({ requests, tokens }) => requests !== undefined || tokens !== undefined, 'must set requests or tokens');

export const hasLimits = (owner: LimitOptions | undefined) => Boolean(owner?.concurrency || owner?.rateLimit);

export function limitsOn(kind: 'agent' | 'tool', name: string, { concurrency, rateLimit }: LimitOptions): Limit[] {
  const limits: Limit[] = [];
  if (concurrency) {
    const terms = { kind: 'place', most: concurrency.limit } as const;
    limits.push({ name: `concurrency:${kind}:${concurrency.name ?? name}`, terms, per: concurrency.per });
  }
  if (rateLimit) {
    const { requests: mostRequests, tokens: mostTokens, window = '1m', per } = rateLimit;
    const terms = { kind: 'rate', windowMs: toMs(window, 'rateLimit.window'), mostRequests, mostTokens } as const;
    limits.push({ name: `rate:${rateLimit.name ?? `${kind}:${name}`}`, terms, per });
  }
  return limits;
}

/** A worker's limits by name. */
export class KnownLimits {
  readonly #limits = new Map<string, { limit: Limit; owner: string }>();

  /** Throws `invalid_config` where one name would stand for two different limits. */
  add(limit: Limit, owner: string): void {
    const known = this.#limits.get(limit.name) ?? { limit, owner };
    this.#limits.set(limit.name, known);
    const shapeOf = ({ terms, per }: Limit) => canonical([terms, typeof per]);
    if (shapeOf(known.limit) === shapeOf(limit)) return;
    throw new ReinsError(
      'invalid_config',
      `The limit ${quote(limit.name)} of ${owner} differs from that of ${known.owner}. Make them equal, or give one another \`name\`.`,
    );
  }

  termsOf(name: string): Terms | undefined {
    return this.#limits.get(name)?.limit.terms;
  }

  get isEmpty(): boolean {
    return this.#limits.size === 0;
  }
}
