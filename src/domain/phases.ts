import type { CompactionReason } from '../protocol/events.js';

/** A request that was handed to the provider as a job, with what it takes to read the answer. */
export interface DeferredRequest {
  id: string;
  prompt: string;
  offered: string[];
}

export interface SummaryRefusals {
  /** The provider's first words. */
  message: string;
  /** The next request has no transcript, to see whether that is the cause. After that it has no summary so far either. */
  probe?: 'without piece' | 'without summary';
  /** The summary so far is known to be accepted. */
  isProbed?: boolean;
  /** How many pieces in a row have been left out, and how many characters in all. */
  skips: number;
  skipped: number;
  /** Whether any piece is in the summary. */
  hasFolded: boolean;
}

/** A summary in the making. A long transcript is folded in piece by piece. */
export interface Summarising {
  name: 'summarising';
  purpose: CompactionReason | 'navigation';
  /** The hook has had its say. */
  decided: boolean;
  /** For a compaction, the depth at which its tail starts. */
  floor?: number;
  /** How long the summary may be, if the instructions and tools leave less room than the window does. */
  words?: number;
  summary: string;
  /** How much of the rendered transcript the summary covers, and how much the next request adds. */
  offset: number;
  pieceLength?: number;
  /** Set once the provider has refused a piece. */
  refusals?: SummaryRefusals;
}

/** Where a run is. A step reads this, so any worker can carry on from it. An ending can come in any phase. */
export type Phase =
  | { name: 'opening' }
  | { name: 'requesting'; job?: DeferredRequest }
  | { name: 'tools' }
  /** With `goesOn`, the last answer is not the final one, and the next turn has yet to begin. */
  | { name: 'answered'; goesOn?: true }
  | { name: 'external'; isGone?: true }
  | Summarising;

/** Which phases may follow each. The diagram in docs/architecture.md is tested against this. */
export const nextPhases: Record<Phase['name'], Phase['name'][]> = {
  opening: ['requesting', 'external', 'summarising', 'answered'],
  requesting: ['requesting', 'tools', 'answered', 'summarising'],
  tools: ['answered'],
  answered: ['answered', 'requesting', 'external'],
  summarising: ['summarising', 'requesting', 'answered'],
  external: ['external', 'answered'],
};

export function enterPhase({ state }: { state: { readonly phase: Phase } }, phase: Phase): void {
  assertMayFollow('A run', nextPhases, state.phase.name, phase.name);
  Object.assign(state, { phase });
}

/** A move that the table lacks is a bug in Reins. Throwing keeps it out of the store. */
export function assertMayFollow<Name extends string>(what: string, table: Record<Name, Name[]>, from: Name, to: Name) {
  if (!table[from].includes(to)) throw new Error(`${what} cannot go from "${from}" to "${to}".`);
}
