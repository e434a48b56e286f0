import type { Omissions, Origin } from '../protocol/entries.js';
import type { ModelSettings } from '../protocol/model.js';
import type { Warning } from '../protocol/run.js';

/** What has to be known of a request in order to store its answer. */
export interface SentRequest {
  origin: Pick<Origin, 'prompt' | 'maker' | 'overhead' | 'hooksAdded' | 'refused'>;
  /** The reader whose omissions it had. */
  refuser?: string;
  /** The names of the tools that it offered. */
  offered: string[];
  toolChoice?: ModelSettings['toolChoice'];
  /** What it left out. */
  warnings?: Warning[];
}

/** What one request leaves out. If it is answered, so do later ones. */
export interface Trial {
  omissions: Omissions;
  /** Doubted parts that it has again. */
  returned?: string[];
  /** How many such trials this turn has had refused. */
  count: number;
}

/** How far a turn has come in finding what the provider refuses. The lists have the keys of what its next request leaves out. */
export interface RefusalSearch {
  /** The provider's words, and what they seem to be about. */
  message: string;
  about?: 'size' | 'content' | 'other';
  /** Set while the refusals may be of what earlier turns have doubted. */
  retest?: Trial;
  /** They break a known rule. */
  certain: string[];
  /** The provider has named them. */
  named: string[];
  guessed: string[];
  guess?: number;
  /** There is no room for what is guessed, or little is lost with it, so it is not tried again. */
  isFinal?: boolean;
  /** They may be why answers are filtered. */
  provoking: string[];
  provocation?: number;
}
