import { ReinsError } from '../../protocol/errors.js';
import { callHook } from '../runtime/hooks.js';
import type { Step } from './step.js';

/** Calls a hook whose failure is reported and changes nothing else. */
export async function callOptionalHook<T>(step: Step, what: string, call: () => T | PromiseLike<T>) {
  try {
    return await callHook(step.attempt, what, call);
  } catch (error) {
    if (!(error instanceof ReinsError)) throw error;
    const { message } = error;
    await step.confirmHold((draft, run) => draft.emit(run, { type: 'warning', code: 'hook_failed', message }));
    return undefined;
  }
}
