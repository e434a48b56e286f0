/** How much a `concurrency` allows. */
export interface PlaceTerms {
  kind: 'place';
  most: number;
}

/** How much a `rateLimit` allows. */
export interface RateTerms {
  kind: 'rate';
  windowMs: number;
  mostRequests?: number;
  mostTokens?: number;
}

export type Terms = PlaceTerms | RateTerms;
