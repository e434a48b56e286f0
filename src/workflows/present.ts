import { defineSearchAttributeKey } from '@temporalio/common';
import { setCurrentDetails, upsertSearchAttributes } from '@temporalio/workflow';
import type { RunStatus } from '../protocol/run.js';
import { searchAttributes, type View, type WorkflowSettings } from '../protocol/wire.js';
import { detailsOf } from './details.js';

/** Shows the status in the Temporal UI. Only a search attribute that changes costs an event. */
export function present(
  { status, view, opened }: { status: RunStatus; view: View; opened: { settings: WorkflowSettings } },
  before: RunStatus | undefined,
): void {
  setCurrentDetails(detailsOf(status, view, opened.settings.consoleUrl));
  if (!opened.settings.searchAttributes) return;
  const changed = (Object.keys(searchAttributes) as (keyof typeof searchAttributes)[])
    .filter((field) => status[field] !== before?.[field])
    .map((field) => ({ key: defineSearchAttributeKey(searchAttributes[field], 'KEYWORD'), value: status[field] }));
  if (changed.length > 0) upsertSearchAttributes(changed);
}
