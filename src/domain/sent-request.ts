import type { Origin } from '../protocol/entries.js';
import type { ModelSettings } from '../protocol/model.js';
import type { Warning } from '../protocol/run.js';

/** What has to be known of a request in order to store its answer. */
export interface SentRequest {
  origin: Pick<Origin, 'prompt' | 'maker' | 'overhead' | 'refused'>;
  /** The names of the tools that it offered. */
  offered: string[];
  toolChoice?: ModelSettings['toolChoice'];
  /** What it left out. */
  warnings?: Warning[];
}

/** How far a turn has come in finding the part of its request that the provider refuses. */
export interface RefusalSearch {
  /** The provider's words. */
  message: string;
  tries: number;
  /** The keys of the parts that are known to be at fault. */
  named: string[];
  /** Which guess the next request makes, once those are not enough. */
  guess?: number;
  /** The keys of all that the next request leaves out. */
  omit: string[];
}
