import type { OperationOptions } from '../../client/options.js';
import type { UiOptions } from '../../client/ui/parts.js';
import type { Duration } from '../../protocol/duration.js';
import type { RunError } from '../../protocol/run.js';
import type { Identity } from '../authorize.js';
import type { HandlerOptions } from '../router.js';

/** How a message is run. The browser has no say in it. */
export interface ChatRun extends Pick<OperationOptions, 'labels' | 'budget'> {
  agent: string;
  context?: unknown;
  locks?: string[];
  deadline?: Duration;
  /** What a message does while the chat has an open run. Default `reject`. */
  whenBusy?: 'reject' | 'interrupt' | 'steer' | 'queue';
}

export interface ChatRequest<Who extends Identity = Identity> {
  request: Request;
  /** What `authorize` returned. */
  identity: Who;
  /** The chat's id. */
  thread: string;
  /** The fields that the page added to the request. They are the browser's word, so check them. */
  body: Record<string, unknown>;
}

export interface ChatHandlerOptions<Who extends Identity = Identity> extends HandlerOptions<Who>, UiOptions {
  run: ChatRun | ((chat: ChatRequest<Who>) => ChatRun | Promise<ChatRun>);
  /** Lets the page edit a message, regenerate an answer and switch between the branches that this makes. Default false. */
  branches?: boolean;
  /** For how long after its end a run is still replayed to a page that resumes. Default 1 minute. */
  resumeWindow?: Duration;
  /** What the page is told of a failed run. Default: its code, and not its message. */
  errorText?(error: RunError): string;
}
