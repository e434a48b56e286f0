import type { Transition } from '../../domain/draft.js';
import { holdIfPaused } from '../../domain/waits/pause.js';
import type { HeldCall } from '../../domain/waits/wait.js';
import { STEP } from '../../protocol/wire.js';
import type { Step } from '../step/step.js';
import type { ExternalTurn } from './turn.js';

const LOOK_AGAIN_MS = 1000;

/**
 * The claim of an external agent's prompt, or of an action that it has been permitted: it goes ahead only if the run is
 * still this step's, and has neither stopped nor paused. The process has to live through a pause, so this waits in place.
 */
export async function claimUnlessPaused({ attempt, run, services }: Step, turn: ExternalTurn, call?: HeldCall) {
  const hold: Transition<boolean> = (draft, current) => !turn.isOver && holdIfPaused(draft, current, call);
  const isReleased = async () => ((await attempt.readRun()).state.waits[call?.id ?? STEP] ? undefined : true);
  while (await turn.inOrder(hold)) {
    await services.store.changes.until(run.rootId, isReleased, { signal: attempt.signal, everyMs: LOOK_AGAIN_MS });
  }
}
