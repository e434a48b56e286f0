import type { Call } from '../../domain/records.js';
import { textOfOutput } from '../../protocol/outputs.js';
import { previewOf } from '../../protocol/preview.js';
import { clip } from '../../protocol/text.js';
import type { CallReport, WorkReport } from '../../protocol/wire.js';
import { type Redactor, redactArgument, redactor, redactStart } from '../../providers/redact.js';
import type { Services } from './services.js';

// This enters Temporal's history once for each call, so it is small.

const INPUT = { length: 120, most: 240 };
const NAME_LENGTH = 64;
const RESULT_LENGTH = 60;
const ERROR_LENGTH = 200;
const MOST_LISTED = 8;

interface Reporter {
  services: Services;
  endedCalls: Map<string, Call>;
}

/** Of more than a few, as in inline turns, those that went wrong and the latest. */
export function reportOn({ services, endedCalls }: Reporter): Pick<WorkReport, 'ended' | 'moreEnded'> {
  const calls = [...endedCalls.values()];
  if (calls.length === 0) return {};
  const wentWrong = ({ answer }: Call) => Number(answer?.outcome !== 'ok');
  const listed = new Set(calls.toSorted((a, b) => wentWrong(a) - wentWrong(b)).slice(-MOST_LISTED));
  const clean = redactor();
  const ended = calls.filter((call) => listed.has(call)).map((call) => reportOf(services, call, clean));
  return { ended, moreEnded: calls.length - ended.length || undefined };
}

function reportOf({ settings, agents }: Services, { tool, detail, answer }: Call, clean: Redactor): CallReport {
  const { outcome = 'unknown', output } = answer ?? {};
  // A model can make up any name.
  if (!settings.previews) return { tool: agents.find(detail.agent)?.tools.has(tool) ? tool : 'a tool', outcome };
  const mask = (text: string, names: string[]) => redactArgument(text, INPUT.length, names, clean);
  const result = redactStart(
    output ? textOfOutput(output) : '',
    outcome === 'ok' ? RESULT_LENGTH : ERROR_LENGTH,
    clean,
  );
  return { tool: clip(tool, NAME_LENGTH), input: previewOf(detail.input, { ...INPUT, mask }), outcome, result };
}
