import { toJson } from '../../protocol/json.js';
import { type Limits, tooLarge } from '../../protocol/limits.js';
import type { StreamPart } from './sdk.js';

const WHAT = "The model's answer";
/** About what an empty part takes as JSON. */
const PART_BYTES = 20;
/** The levels that a part puts around a value. */
const PART_DEPTH = 4;

/** Counts an answer as it arrives, so that one which could never be stored is not read to its end. */
export class AnswerSize {
  #bytes = 0;
  /** What has been counted of things that the stream sends again whole: a call's arguments, and metadata. */
  readonly #counted = new Map<string, number>();

  constructor(private readonly limits: Limits) {}

  /** Throws `too_large` for the part that takes the answer past the limit. */
  add(part: StreamPart): void {
    this.#bytes += this.#growthBy(part);
    const { contentBytes } = this.limits;
    if (this.#bytes > contentBytes) throw tooLarge(WHAT, `${contentBytes} bytes (limits.contentBytes)`);
  }

  #growthBy(part: StreamPart): number {
    switch (part.type) {
      case 'text-start':
      case 'reasoning-start':
        this.#counted.delete(`metadata ${part.id}`);
        return PART_BYTES + this.#metadata(part);
      case 'text-delta':
      case 'reasoning-delta':
        return Buffer.byteLength(part.delta ?? '') + this.#metadata(part);
      case 'text-end':
      case 'reasoning-end':
        return this.#metadata(part);
      case 'tool-input-start':
        return PART_BYTES;
      case 'tool-input-delta': {
        const key = `input ${part.id}`;
        return this.#recount(key, (this.#counted.get(key) ?? 0) + Buffer.byteLength(part.delta ?? ''));
      }
      case 'tool-call': {
        const key = `input ${part.toolCallId}`;
        const growth = this.#recount(key, typeof part.input === 'string' ? Buffer.byteLength(part.input) : 0);
        // Ids may repeat.
        this.#counted.delete(key);
        return PART_BYTES + growth;
      }
      case 'tool-result':
      case 'file':
      case 'reasoning-file':
      case 'custom':
      case 'source':
        return this.#sizeOf(part);
      default:
        return 0;
    }
  }

  #metadata({ id, providerMetadata }: { id: string; providerMetadata?: unknown }): number {
    return providerMetadata ? this.#recount(`metadata ${id}`, this.#sizeOf(providerMetadata)) : 0;
  }

  /** Returns how many bytes more that is than before. */
  #recount(key: string, bytes: number): number {
    const before = this.#counted.get(key) ?? 0;
    this.#counted.set(key, bytes);
    return bytes - before;
  }

  #sizeOf(value: unknown): number {
    const limits = { ...this.limits, jsonDepth: this.limits.jsonDepth + PART_DEPTH };
    return Buffer.byteLength(JSON.stringify(toJson(value, WHAT, limits)));
  }
}
