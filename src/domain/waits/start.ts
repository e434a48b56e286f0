import { STEP } from '../../protocol/wire.js';
import type { WaitKind } from './kind.js';
import { dropWaits } from './parking.js';

/** A run waits for its `startAt`. It is in no queue meanwhile: the step that finds its time come has it join them. */
export const startWait: WaitKind = {
  describe(_draft, run, status) {
    const wait = run.state.waits[STEP];
    if (wait?.kind === 'start' && !run.ending) status.waitingFor = [`start:${new Date(wait.until).toISOString()}`];
  },

  expire: (_draft, run, key) => dropWaits(run, [key]),
};
