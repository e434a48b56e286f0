import type { ModelMessage } from './ai-types.js';
import type { Source } from './sources.js';
import type { DataPart, PageMessage } from './ui.js';

/** The parts of a thread that requests have a note in place of, each as its entry's depth and its place there. */
export interface Omissions {
  parts: string[];
  /** Groups that were left out on a guess, and are to be tried again. */
  doubted: string[][];
}

/** Where a model's answer came from. */
export interface Origin {
  agent: string;
  /** For example `openai.responses/gpt-5`. */
  model?: string;
  /** The size of the context with the answer, or 0 if the provider's count does not tell. */
  tokens: number;
  /** An estimate of how many of those were instructions and tools. */
  overhead?: number;
  /** How much of that a `prepareStep` added, or took away. */
  hooksAdded?: number;
  /** A hash of what preceded the messages. */
  prompt: string;
  /** A hash of the model, its address and its account. */
  maker?: string;
  paused?: true;
  /** The container at Anthropic that the answer's code runs in. */
  container?: string;
  /** What its request left out, if that had changed, and the `maker` that it stays left out for. */
  refused?: Omissions & { by: string };
}

/** A call that ran on a branch which was then left, as the model is told of it. */
export interface StandingEffect {
  /** The run of the thread that made it, itself or through a sub-agent. */
  runId: string;
  tool: string;
  text: string;
  wasApproved?: true;
}

export interface ForThePage {
  /** With `null`, an earlier entry has the page's message that this one was imported from. */
  ui?: PageMessage | null;
  /** What tools have emitted since the entry before. */
  data?: DataPart[];
}

export type EntryBody = ForThePage & EntryContent;

type EntryContent =
  | {
      kind: 'message';
      message: ModelMessage;
      origin?: Origin;
      /** What an answer cites. */
      sources?: Source[];
      /** For each source, how many parts of the message came before it. */
      sourcesAt?: number[];
      /** The message is a background task's result, and not the user's. */
      task?: { id: string; toolCallId: string; tool: string };
      /** The message is from Reins to the model. */
      isNotice?: true;
      /** What the notice tells of. */
      effects?: StandingEffect[];
      /** The calls whose results the message has only the start of, by their places in it. */
      clipped?: Record<number, string>;
    }
  /** The text of an answer that was cut short, by a stop or by the provider's filter. It is never sent to a model. */
  | { kind: 'partial'; text: string; aborted: true; filtered?: true }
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

/** A task's result and a notice have the user's role too. */
export const isFromUser = (entry: EntryBody) =>
  entry.kind === 'message' && entry.message.role === 'user' && !entry.task && !entry.isNotice;
