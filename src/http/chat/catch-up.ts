import type { UIMessageChunk } from '../../protocol/ai-types.js';
import { canonical } from '../../protocol/json.js';
import type { SeenPart } from './submission.js';

// What a run has done before a response begins is sent at once. A page that goes on with its own copy of the answer gets
// only what that lacks. Its copy may come from a stream, whole or cut, or from the store, so it is compared by content.

type Chunk = UIMessageChunk;
type Delta = Extract<Chunk, { type: 'text-delta' | 'reasoning-delta' }>;

const isDelta = (chunk: Chunk | undefined): chunk is Delta =>
  chunk?.type === 'text-delta' || chunk?.type === 'reasoning-delta';
const isProse = (type = '') => /^(text|reasoning)(-start|-delta|-end)?$/.test(type);

/** The chunks of a message so far, by step, without what was withdrawn and with each text in one piece. */
export class CatchUp {
  readonly #steps: Chunk[][] = [[]];
  readonly #texts = new Map<string, Delta>();

  add(chunks: Chunk[]): void {
    for (const chunk of chunks) {
      const step = this.#steps.at(-1) as Chunk[];
      const text = isDelta(chunk) ? this.#texts.get(chunk.id) : undefined;
      if (chunk.type === 'start-step') this.#steps.push([chunk]);
      else if (chunk.type === 'reset-step') this.#withdraw(step);
      else if (text && isDelta(chunk)) text.delta += chunk.delta;
      else step.push(chunk);
      if (isDelta(chunk) && !text) this.#texts.set(chunk.id, chunk);
    }
  }

  /** As in a page, what the step has done to earlier parts stays. */
  #withdraw(step: Chunk[]): void {
    const own = new Set(step.flatMap((chunk) => (chunk.type === 'tool-input-available' ? chunk.toolCallId : [])));
    const stays = (chunk: Chunk) =>
      chunk.type === 'start-step' ||
      (chunk.type.startsWith('tool-output') && 'toolCallId' in chunk && !own.has(chunk.toolCallId));
    step.splice(0, step.length, ...step.filter(stays));
  }

  get all(): Chunk[] {
    return this.#steps.flat();
  }

  missingFrom(given: SeenPart[]): Chunk[] {
    const ended = new Set(
      this.all.flatMap((chunk) =>
        isProse(chunk.type) && chunk.type.endsWith('-end') && 'id' in chunk ? chunk.id : [],
      ),
    );
    const keyOfProse = (id: string) => {
      const text = this.#texts.get(id);
      return text && ended.has(id) ? keyOf({ type: text.type.replace('-delta', ''), text: text.delta }) : undefined;
    };
    // A text that was cut short cannot be continued, so its step is sent again.
    const whole = new Set([...this.#texts.keys()].map(keyOfProse));
    const lastStep = given.findLastIndex(({ type }) => type === 'step-start');
    const last = given.slice(lastStep + 1);
    const isRedone =
      lastStep >= 0 && (last.length === 0 || last.some((part) => isProse(part.type) && !whole.has(keyOf(part))));
    const page = new PageCopy(isRedone ? given.slice(0, lastStep) : given, this.all, keyOfProse);

    const missing: Chunk[][] = isRedone ? [[{ type: 'reset-step' }]] : [];
    let hasEmptyStep = isRedone;
    for (const step of this.#steps) {
      const found = page.found;
      const chunks = step.filter((chunk) => page.lacks(chunk));
      // A step that has ended without parts is not stored.
      const isEmpty = step !== this.#steps.at(-1) && chunks.every(({ type }) => type.endsWith('-step'));
      const isNew = step[0]?.type === 'start-step' && page.found === found && !isEmpty;
      missing.push(isNew && !hasEmptyStep ? chunks : chunks.filter(({ type }) => type !== 'start-step'));
      hasEmptyStep &&= !isNew;
    }
    return missing.flat();
  }
}

/** Tells the parts that are only ever added apart. */
const keyOf = ({ type, text, url, sourceId, data }: SeenPart) =>
  canonical(type === 'steering-message' ? [type] : [type, text, sourceId ?? url, data]);

class PageCopy {
  /** How many of the run's parts have been found in it so far. */
  found = 0;
  readonly #unmatched = new Map<string, number>();
  readonly #tools = new Map<string | undefined, SeenPart>();
  readonly #approvals = new Map<string, SeenPart>();
  readonly #lastInputs = new Map<string, Chunk>();
  /** The calls whose last input has passed, and for each text whether the page has it. */
  readonly #current = new Set<string>();
  readonly #hasText = new Map<string, boolean>();

  constructor(
    parts: SeenPart[],
    chunks: Chunk[],
    private readonly keyOfProse: (id: string) => string | undefined,
  ) {
    for (const part of parts) {
      if (part.approval) this.#approvals.set(part.approval.id, part);
      if (part.toolCallId) this.#tools.set(part.toolCallId, part);
      else this.#unmatched.set(keyOf(part), (this.#unmatched.get(keyOf(part)) ?? 0) + 1);
    }
    for (const chunk of chunks)
      if (chunk.type === 'tool-input-available') this.#lastInputs.set(chunk.toolCallId, chunk);
  }

  /** Call it for each chunk in order. */
  lacks(chunk: Chunk): boolean {
    if (chunk.type === 'tool-approval-response') return !isSettled(this.#approvals.get(chunk.approvalId));
    if ('toolCallId' in chunk) return this.#lacksOfCall(chunk);
    if (isProse(chunk.type) && 'id' in chunk && chunk.id !== undefined) {
      if (chunk.type.endsWith('-start')) this.#hasText.set(chunk.id, this.#match(this.keyOfProse(chunk.id)));
      return !this.#hasText.get(chunk.id);
    }
    // A data part with an id replaces itself.
    const isAdded =
      /^(source-|file$|reasoning-file$|steering-)/.test(chunk.type) || ('data' in chunk && chunk.id === undefined);
    return !isAdded || !this.#match(keyOf(chunk as SeenPart));
  }

  #match(key: string | undefined): boolean {
    const count = key === undefined ? 0 : (this.#unmatched.get(key) ?? 0);
    if (key === undefined || count === 0) return false;
    this.#unmatched.set(key, count - 1);
    this.found++;
    return true;
  }

  #lacksOfCall(chunk: Extract<Chunk, { toolCallId: string }>): boolean {
    const part = this.#tools.get(chunk.toolCallId);
    if (!part) return true;
    if (chunk.type === 'tool-input-available') {
      this.found++;
      if (this.#lastInputs.get(chunk.toolCallId) !== chunk || isSettled(part)) return false;
      this.#current.add(chunk.toolCallId);
      // The page runs a tool each time that it is handed one.
      if (!part.providerExecuted) return false;
      const isLacking = !chunk.providerExecuted || canonical(chunk.input) !== canonical(part.input);
      if (isLacking) this.#tools.delete(chunk.toolCallId);
      return isLacking;
    }
    // Asking again would undo a decision that is on its way.
    const isAsked = chunk.type === 'tool-approval-request' && part.approval?.id === chunk.approvalId;
    return this.#current.has(chunk.toolCallId) && !isAsked;
  }
}

const isSettled = (part: SeenPart | undefined) =>
  part?.state?.startsWith('output-') === true && part.providerExecuted === true && !part.preliminary;
