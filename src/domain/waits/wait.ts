import type { Parked } from '../../protocol/wire.js';

/**
 * Why a call, or a run's next step, is parked. The workflow sees only `until`, when to look again without being woken,
 * and `poll`, what to have an activity look at meanwhile.
 */
export type Wait =
  | { kind: 'approval'; until?: number; poll?: undefined }
  | { kind: 'question'; until?: number; poll?: undefined }
  | { kind: 'sleep'; until: number; poll?: undefined }
  | { kind: 'task'; until?: undefined; poll?: undefined; ids?: string[] }
  | { kind: 'job'; until: number; poll?: 'job' }
  | { kind: 'child'; until?: undefined; poll: 'child' }
  | { kind: 'lock'; until?: undefined; poll: 'locks' }
  | { kind: 'retry'; until: number; poll?: undefined }
  | { kind: 'limit'; until?: number; poll?: undefined; limits: string[] }
  | { kind: 'start'; until: number; poll?: undefined }
  | { kind: 'pause'; until?: undefined; poll?: undefined; pauses: string[]; stop?: string; call?: HeldCall };

/** What a pause goes by in a call. */
export interface HeldCall {
  id: string;
  tool: string;
  agent: string;
}

/** Release 0.1 stores no kind. `kindOf` works it out. */
export type StoredWait = Wait | (Parked & { kind?: undefined });
