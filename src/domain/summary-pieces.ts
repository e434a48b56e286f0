import type { Draft } from './draft.js';
import type { Summarising, SummaryRefusals } from './phases.js';
import { type RequestFailure, type RetryRules, recordFailure } from './requests.js';
import type { Run } from './run.js';
import { completeSummary, continueSummary, type SummaryTarget } from './summaries.js';

// What the answer to one piece of a transcript means for its summary.

const SHORTEST_PIECE = 500;
const LEFT_OUT = '[A part of the conversation is missing here, because the model provider refused it.]';

/** The piece that a summary request was made for. */
export interface Piece {
  phase: Summarising;
  target: SummaryTarget;
  length: number;
  isLast: boolean;
  rules: RetryRules;
}

/** Each piece in a row that was skipped doubles the shortest, so a long passage is soon passed. */
const isLong = ({ phase, length }: Piece) => length > SHORTEST_PIECE * 2 ** (phase.refusals?.skips ?? 0);

/** Halves the next piece, if it is long enough. */
export function shortenPiece(run: Run, piece: Piece): boolean {
  if (isLong(piece)) continueSummary(run, piece.phase, { pieceLength: Math.floor(piece.length / 2) });
  return isLong(piece);
}

export function foldPiece(draft: Draft, run: Run, piece: Piece, summary: string): void {
  const { phase } = piece;
  const { refusals } = phase;
  if (refusals?.probe === 'without summary') {
    // It is the summary so far that is refused.
    const skipped = refusals.skipped + phase.summary.length;
    continueSummary(run, phase, {
      summary: LEFT_OUT,
      refusals: { ...refusals, probe: undefined, isProbed: true, skipped },
    });
  } else if (refusals?.probe) {
    continueSummary(run, phase, { refusals: { ...refusals, probe: undefined, isProbed: true } });
  } else if (refusals) {
    const pieceLength = phase.pieceLength && phase.pieceLength * 2;
    goPast(draft, run, piece, {
      summary,
      pieceLength,
      refusals: { ...refusals, skips: 0, isProbed: false, hasFolded: true },
    });
  } else {
    goPast(draft, run, piece, { summary });
  }
}

/** Makes sure that it is the transcript that the provider refuses, then closes in on the passage and goes on after it. */
export function refusePiece(draft: Draft, run: Run, piece: Piece, failure: RequestFailure): void {
  const { phase, length, isLast, rules } = piece;
  const { refusals } = phase;
  if (!refusals) {
    const first = { message: failure.message, skips: 0, skipped: 0, hasFolded: phase.offset > 0 };
    continueSummary(run, phase, { refusals: { ...first, probe: 'without piece' } });
  } else if (refusals.probe === 'without piece' && phase.summary) {
    continueSummary(run, phase, { refusals: { ...refusals, probe: 'without summary' } });
  } else if (refusals.probe) {
    recordFailure(draft, run, rules, failure);
  } else if (!refusals.isProbed && !isLong(piece)) {
    continueSummary(run, phase, { refusals: { ...refusals, probe: 'without piece' } });
  } else if (!shortenPiece(run, piece)) {
    const skipping: SummaryRefusals = { ...refusals, skips: refusals.skips + 1, skipped: refusals.skipped + length };
    // Only a thread that cannot go on otherwise is better off with a summary of nothing.
    if (isLast && !refusals.hasFolded && phase.purpose !== 'overflow') recordFailure(draft, run, rules, failure);
    else goPast(draft, run, piece, { summary: phase.summary || LEFT_OUT, refusals: skipping, pieceLength: undefined });
  }
}

function goPast(
  draft: Draft,
  run: Run,
  piece: Piece,
  progress: Pick<Summarising, 'summary' | 'refusals' | 'pieceLength'>,
) {
  const { phase, target, length, isLast } = piece;
  if (!isLast) return continueSummary(run, phase, { ...progress, offset: phase.offset + length });
  const { skipped, message: why } = progress.refusals ?? {};
  const message = `The summary leaves out ${skipped} characters of the conversation. ${why}`;
  if (skipped) draft.emit(run, { type: 'warning', code: 'part_omitted', message });
  completeSummary(draft, run, target, progress.summary);
}
