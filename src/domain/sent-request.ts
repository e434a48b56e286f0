import type { Omissions, Origin } from '../protocol/entries.js';
import type { Json } from '../protocol/json.js';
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

/** Something that requests have, stored once for a tenant. Its id is a hash of it. */
export interface Piece {
  tenant: string;
  id: string;
  body: Json;
}

/** All of a request but its messages. */
export interface Setup {
  model: string;
  settings: Record<string, Json>;
  /** Both are ids of pieces. */
  instructions?: string;
  tools: string;
}

/** A message as the id of a piece, or entries that were sent as they are, by their first and last depth. */
export type MessageRef = string | [first: number, last: number];

/** A turn's last request. */
export interface RequestRecord {
  tenant: string;
  runId: string;
  turn: number;
  body: {
    /** The id of the piece that is its `Setup`. */
    setup: string;
    tip?: string;
    /** How many messages it begins with that the request before it began with too. */
    shared: number;
    messages: MessageRef[];
  };
}

export interface LastRecord {
  turn: number;
  setup: string;
  /** A hash of what the setup was made from. */
  from: string;
  /** Hashes of all `count` messages, of all but the last, and so on. */
  starts: string[];
  count: number;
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
