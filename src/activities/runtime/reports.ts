import type { Draft } from '../../domain/draft.js';
import type { Call } from '../../domain/records.js';
import { textOfOutput } from '../../protocol/outputs.js';
import { previewOf } from '../../protocol/preview.js';
import { clip } from '../../protocol/text.js';
import type { CallReport, WorkReport } from '../../protocol/wire.js';
import { redact } from '../../providers/redact.js';
import type { Services } from './services.js';

// This enters Temporal's history once for each call, so it is small.

const INPUT_LENGTH = 120;
const RESULT_LENGTH = 60;
const ERROR_LENGTH = 200;
const MOST_LISTED = 8;

/** The calls that a transition has given their results, without the whole ones, which may be large. */
export function callsEndedIn(draft: Draft): Call[] {
  const calls = draft.records('calls');
  const ended = calls.all.filter((call) => call.stage === 'finished' && calls.stored(call)?.stage !== 'finished');
  return ended.map(({ value, unclipped, ...call }) => call);
}

/** Of more than a few, as in inline turns, those that went wrong and the latest. */
export function reportOn(services: Services, calls: Call[]): Pick<WorkReport, 'ended' | 'moreEnded'> {
  if (calls.length === 0) return {};
  const wentWrong = ({ answer }: Call) => Number(answer?.outcome !== 'ok');
  const listed = new Set(calls.toSorted((a, b) => wentWrong(a) - wentWrong(b)).slice(-MOST_LISTED));
  const ended = calls.filter((call) => listed.has(call)).map((call) => reportOf(services, call));
  return { ended, moreEnded: calls.length - ended.length || undefined };
}

function reportOf({ settings, agents }: Services, { tool, detail, answer }: Call): CallReport {
  const { outcome = 'unknown', output } = answer ?? {};
  // A model can make up any name.
  if (!settings.previews) return { tool: agents.find(detail.agent)?.tools.has(tool) ? tool : 'a tool', outcome };
  // Enough to have the whole of a credential that begins within the preview.
  const start = output ? redact(textOfOutput(output).slice(0, 1000)) : '';
  const result = clip(start, outcome === 'ok' ? RESULT_LENGTH : ERROR_LENGTH);
  return { tool, input: previewOf(detail.input, INPUT_LENGTH), outcome, result };
}
