import type { ToolEffect } from '../protocol/effects.js';
import type { EventBody } from '../protocol/events.js';
import type { Approval } from '../protocol/run.js';
import type { Call } from './records.js';
import type { Run } from './run.js';

export function toEffect(call: Call, approvals: ReadonlyMap<string, Approval>): ToolEffect {
  const { id: toolCallId, runId, turn, tool, attempts } = call;
  const { agent, input, coveredBy, startedAt, findings = [], task, jobId, childId } = call.detail;
  return {
    ...{ toolCallId, runId, agent, turn, tool, input, approval: approvals.get(coveredBy ?? toolCallId), attempts },
    startedAt: startedAt === undefined ? undefined : new Date(startedAt).toISOString(),
    ...{ findings, outcome: call.answer?.outcome, task, jobId, childId },
  };
}

export const REPORTS: EventBody['type'][] = ['turn_start', 'tool_start', 'tool_end'];

/** An external agent's calls have no records. What it reported of them is in its run's events. */
export function reportedEffects(run: Run, events: EventBody[], approvals: ReadonlyMap<string, Approval>): ToolEffect[] {
  const effects = new Map<string, ToolEffect>();
  let turn = 0;
  for (const event of events) {
    if (event.type === 'turn_start') turn = event.turn;
    if (event.type === 'tool_start') {
      const { toolCallId, tool, input } = event;
      const approval = approvals.get(toolCallId);
      const attempts = approval && approval.status !== 'approved' ? 0 : 1;
      const maker = { runId: run.id, agent: run.agent, turn };
      effects.set(toolCallId, { toolCallId, ...maker, tool, input, approval, attempts, findings: [] });
    }
    if (event.type === 'tool_end') Object.assign(effects.get(event.toolCallId) ?? {}, { outcome: event.outcome });
  }
  return [...effects.values()];
}
