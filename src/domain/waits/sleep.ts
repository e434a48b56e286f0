import type { CallAnswer } from '../call-answers.js';
import { failure, success } from '../call-answers.js';
import { finishCall, parkCall, resumeCall } from '../calls.js';
import type { Draft } from '../draft.js';
import { isSteered } from '../inbox.js';
import type { Call } from '../records.js';
import type { Run } from '../run.js';
import type { WaitKind } from './kind.js';
import { waitsOf, wake } from './parking.js';

const iso = (time: number) => new Date(time).toISOString();
const wokenEarly = ({ now }: Draft) => success(`A new message has ended the sleep early. It is now ${iso(now)}.`);
const awake = ({ now }: Draft) => success(`The sleep is over. It is now ${iso(now)}.`);

function wakeAll(draft: Draft, run: Run, answer: CallAnswer): void {
  for (const { key } of waitsOf(run, 'sleep')) resumeCall(draft, run, key, answer);
}

/** A call waits for a time, or for a steer. */
export const sleepWait: WaitKind = {
  status: (run) => (waitsOf(run, 'sleep').length > 0 ? 'sleeping' : undefined),
  describe(_draft, run, status) {
    for (const { until } of waitsOf(run, 'sleep'))
      status.waitingFor = [...(status.waitingFor ?? []), `sleep:${iso(until)}`];
  },
  expire(draft, run, key) {
    const call = draft.find('calls', { id: key });
    wake(run, key);
    if (call?.stage === 'waiting') finishCall(draft, run, call, awake(draft));
  },
  onMessage(draft, run, isSteer) {
    if (isSteer) wakeAll(draft, run, wokenEarly(draft));
  },
  onStop: (draft, run) => wakeAll(draft, run, failure('cancelled', 'The run stopped during the sleep.')),
};

/** Puts a claimed call to sleep. */
export function beginSleep(
  draft: Draft,
  run: Run,
  call: Call,
  asked: { seconds?: number; until?: string },
  mostMs: number,
) {
  const until = asked.until ? Date.parse(asked.until) : draft.now + Math.ceil((asked.seconds ?? 0) * 1000);
  const finish = (answer: CallAnswer) => finishCall(draft, run, call, answer);
  if (until - draft.now > mostMs) {
    const most = `${mostMs / 1000} seconds, or until ${iso(draft.now + mostMs)}`;
    finish(failure('error', `That is too long. You may sleep for at most ${most}.`));
  } else if (until <= draft.now) finish(success(`That time has passed. It is now ${iso(draft.now)}.`));
  else if (isSteered(draft, run)) finish(wokenEarly(draft));
  else parkCall(run, call, { kind: 'sleep', until });
}
