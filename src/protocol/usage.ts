/** What model requests consumed. `inputTokens` includes the cached ones, and `outputTokens` the reasoning ones. */
export interface Usage {
  requests: number;
  inputTokens: number;
  outputTokens: number;
  totalTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  reasoningTokens: number;
  /** Covers only the requests whose model has a known or given price. */
  costUsd: number;
  /** How many requests `costUsd` leaves out, because their model has no price. Absent if none. */
  unpricedRequests?: number;
}

export const noUsage = {
  requests: 0,
  inputTokens: 0,
  outputTokens: 0,
  totalTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
  costUsd: 0,
} satisfies Usage;

export function addUsage(a: Usage, b: Usage): Usage {
  const sum = { ...a };
  for (const key of Object.keys(noUsage) as (keyof typeof noUsage)[]) sum[key] += b[key];
  if (b.unpricedRequests) sum.unpricedRequests = (a.unpricedRequests ?? 0) + b.unpricedRequests;
  return sum;
}

/** The cost for people to read, which does not pass a model without a price off as free. */
export function describeCost({ costUsd, unpricedRequests }: Usage): string | undefined {
  if (costUsd > 0) return `${unpricedRequests ? 'over ' : ''}$${costUsd.toFixed(4)}`;
  return unpricedRequests ? 'cost unknown' : undefined;
}
