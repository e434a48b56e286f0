import { DEFAULT_TENANT } from './tenant.js';

/** As in Temporal: 1 is first, and 5 is last. */
export const DEFAULT_PRIORITY = 3;
const FAIRNESS_KEY_BYTES = 64;

export interface TemporalPriority {
  priorityKey?: number;
  fairnessKey?: string;
}

/** What orders a run's tasks in Temporal's queues. A run of the default tenant without a priority has none. */
export function temporalPriorityOf(tenant: string, priority: number | undefined): TemporalPriority | undefined {
  const fairnessKey = tenant === DEFAULT_TENANT ? undefined : fairnessKeyOf(tenant);
  return priority === undefined && fairnessKey === undefined ? undefined : { priorityKey: priority, fairnessKey };
}

/** Workflows call this too, and have no `node:crypto`. Two long names that collide merely share their turns. */
function fairnessKeyOf(tenant: string): string {
  const bytes = new TextEncoder().encode(tenant);
  if (bytes.length <= FAIRNESS_KEY_BYTES) return tenant;
  const hash = bytes.reduce((sum, byte) => Math.imul(sum ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
  return `${[...tenant].slice(0, 12).join('')}~${hash.toString(16)}`;
}
