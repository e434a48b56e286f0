import type { ModelMessage } from './ai-types.js';

export type EntryBody =
  | {
      kind: 'message';
      message: ModelMessage;
      /** On a model's answer: who gave it, the size of the context with it, and a hash of what preceded the messages. */
      origin?: { agent: string; tokens: number; prompt: string; paused?: true };
    }
  /** The text of an answer that was cut short. It is never sent to a model. */
  | { kind: 'partial'; text: string; aborted: true }
  /** In later requests, stands for every entry above `floor`. */
  | { kind: 'compaction'; summary: string }
  /** Describes the branch that a navigation left. */
  | { kind: 'branch_summary'; summary: string };

/** One immutable node of a thread's tree. */
export type Entry = EntryBody & {
  id: string;
  parentId?: string;
  runId: string;
  /** The distance from the root of the tree, starting at 1. */
  depth: number;
  /** The depth of the first entry that a request made from here includes unsummarised. */
  floor: number;
  createdAt: string;
};
