import type { BuiltIn } from '../../agent/agent-options.js';
import type { ResultQuery } from '../../agent/tools/read-result.js';
import { finishCall } from '../../domain/calls.js';
import { cancelTask } from '../../domain/task-cancel.js';
import { beginSleep } from '../../domain/waits/sleep.js';
import { waitForTasks } from '../../domain/waits/task.js';
import type { CallResult } from '../../protocol/wire.js';
import type { CallAttempt } from './call-attempt.js';
import type { Usable } from './lookup.js';
import { startQuestion } from './question.js';
import { readResults } from './read-result.js';

/** @param run Runs a tool in the usual way. */
export function startBuiltIn(
  call: CallAttempt,
  builtIn: BuiltIn,
  usable: Usable,
  run: (usable: Usable) => Promise<CallResult>,
): Promise<CallResult> {
  const { tool } = usable;
  const input = usable.input as { seconds?: number; until?: string; ids?: string[] | null; id: string };
  switch (builtIn.name) {
    case 'askUser':
      return startQuestion(call, usable);
    case 'sleep':
      return call.claimAndDecide(tool, (draft, own, record) => beginSleep(draft, own, record, input, builtIn.mostMs));
    case 'waitForTasks':
      return call.claimAndDecide(tool, (draft, own, record) => waitForTasks(draft, own, record, input.ids ?? []));
    case 'cancelTask':
      return call.claimAndDecide(tool, (draft, own, record) =>
        finishCall(draft, own, record, cancelTask(draft, own, input.id)),
      );
    case 'readResult':
      return run({ input, tool: { ...tool, execute: (query) => readResults(call, query as ResultQuery) } });
  }
}
