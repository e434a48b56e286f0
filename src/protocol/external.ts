import type { ToolSet } from './ai-types.js';
import type { Json } from './json.js';
import type { TextDelta } from './model.js';

/** Supplies tools that are known only at run time, such as an MCP server's. */
export interface ToolSource {
  /** Called at every step, so it should answer from a cache. A tool may carry `needsApproval` and `idempotent`. */
  tools(context?: unknown, run?: { tenant: string; runId: string; thread: string }): Promise<ToolSet>;
  /** Called when the worker stops. A later `tools()` connects again. */
  close(): Promise<void>;
}

export type ExternalUpdate =
  | TextDelta
  | { kind: 'tool_start'; id: string; tool: string; input: Json }
  | { kind: 'tool_end'; id: string; isError: boolean; output: Json };

export interface PermissionRequest {
  /** The `tool_start` update that the request is about. */
  id?: string;
  tool: string;
  input: Json;
  /** Fires when the agent withdraws the request. */
  abortSignal?: AbortSignal;
}

/** What Reins gives to an agent that lives in a process of its own. */
export interface ExternalHost {
  runId: string;
  context: unknown;
  onUpdate(update: ExternalUpdate): void;
  /** Resolves when a person has decided, or as `cancelled` when the run stops. Never rejects. */
  requestPermission(request: PermissionRequest): Promise<'approved' | 'denied' | 'cancelled'>;
}

export interface ExternalSession {
  /**
   * Resolves when the agent has finished its answer, or stopped after `close()`. Rejects with a `ReinsError` if the
   * agent is alive and answered with an error, and with anything else if the process is lost.
   */
  prompt(text: string): Promise<{ stopReason: string }>;
  /** Cancels a running prompt by the protocol, then ends the process group. Resolves when no process is left. */
  close(): Promise<void>;
}

export interface ExternalDriver {
  /** Starts the process. Rejects, leaving no process, if it cannot start or `abortSignal` fires first. */
  open(host: ExternalHost, abortSignal: AbortSignal): Promise<ExternalSession>;
}
