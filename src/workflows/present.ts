import { defineSearchAttributeKey } from '@temporalio/common';
import { setCurrentDetails, upsertSearchAttributes } from '@temporalio/workflow';
import type { RunStatus } from '../protocol/run.js';
import { searchAttributes, type WorkflowSettings } from '../protocol/wire.js';
import { detailsOf } from './details.js';

/** Shows the status in the Temporal UI. Only a search attribute that changes costs an event. */
export function present(status: RunStatus, before: RunStatus | undefined, settings: WorkflowSettings): void {
  setCurrentDetails(detailsOf(status));
  if (!settings.searchAttributes) return;
  const changed = (Object.keys(searchAttributes) as (keyof typeof searchAttributes)[])
    .filter((field) => status[field] !== before?.[field])
    .map((field) => ({ key: defineSearchAttributeKey(searchAttributes[field], 'KEYWORD'), value: status[field] }));
  if (changed.length > 0) upsertSearchAttributes(changed);
}
