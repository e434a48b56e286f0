import type { Delta, TextDelta } from '../../protocol/model.js';
import { answerPartOf } from './answer-parts.js';
import { ProviderError } from './provider-error.js';
import type { Answer, GeneratedPart, StreamPart } from './sdk.js';

type Prose = Omit<Extract<GeneratedPart, { type: 'text' }>, 'type'> & { type: TextDelta['kind'] };
type PartOf<Type> = Extract<StreamPart, { type: Type }>;

/** Assembles the parts of a provider's stream into the answer that it would have given in one piece. */
export class StreamedAnswer {
  private readonly content: GeneratedPart[] = [];
  private readonly open = { text: new Map<string, Prose>(), reasoning: new Map<string, Prose>() };
  /** A list, because ids may repeat. */
  private readonly unfinishedCalls: PartOf<'tool-input-start'>[] = [];
  private finish?: PartOf<'finish'>;
  private serviceTier?: unknown;
  private lastSpoken?: Prose;

  constructor(private readonly onDelta?: (delta: Delta) => void) {}

  get hasBegun(): boolean {
    return this.content.length + this.unfinishedCalls.length > 0;
  }

  /** Throws the provider's error if the part is one. */
  add(part: StreamPart): void {
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        this.addProse('text', part);
        break;
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        this.addProse('reasoning', part);
        break;
      case 'tool-input-start':
        if (!part.providerExecuted) this.unfinishedCalls.push(part);
        break;
      case 'tool-call': {
        const started = this.unfinishedCalls.findIndex(({ id }) => id === part.toolCallId);
        if (started >= 0) this.unfinishedCalls.splice(started, 1);
        this.addWhole(part);
        break;
      }
      case 'tool-result':
      case 'tool-approval-request':
      case 'file':
      case 'reasoning-file':
      case 'custom':
      case 'source':
        this.addWhole(part);
        break;
      case 'raw':
        this.serviceTier = (part.rawValue as { service_tier?: unknown } | undefined)?.service_tier ?? this.serviceTier;
        break;
      case 'finish':
        this.finish = part;
        break;
      case 'error':
        throw part.error;
    }
  }

  end(): Answer {
    if (!this.finish) throw new ProviderError('unavailable', 'The answer ended before it was complete.');
    const { finishReason, usage, providerMetadata } = this.finish;
    // Earlier majors of the provider packages say this of a stream that has ended without giving a reason.
    if (finishReason.unified === 'other' && !finishReason.raw) {
      throw new ProviderError('unavailable', 'The answer ended before it was complete.');
    }
    // A provider that runs out of tokens may never close the call that it was writing.
    const cutOff = finishReason.unified === 'length' ? this.unfinishedCalls.at(-1) : undefined;
    if (cutOff) this.content.push({ type: 'tool-call', toolCallId: cutOff.id, toolName: cutOff.toolName, input: '' });
    return { content: this.content, finishReason, usage, providerMetadata, serviceTier: this.serviceTier };
  }

  private addWhole(part: GeneratedPart): void {
    this.content.push(part);
    const told = this.onDelta && answerPartOf(part);
    if (told) this.onDelta?.({ kind: 'part', part: told });
  }

  private addProse(kind: TextDelta['kind'], part: PartOf<`${TextDelta['kind']}-${'start' | 'delta' | 'end'}`>): void {
    let prose = part.type.endsWith('-start') ? undefined : this.open[kind].get(part.id);
    if (!prose) {
      prose = { type: kind, text: '' };
      this.open[kind].set(part.id, prose);
      this.content.push(prose);
    }
    if (part.providerMetadata) prose.providerMetadata = part.providerMetadata;
    if ('delta' in part && part.delta) {
      const isNewPart = prose.text === '' && this.lastSpoken?.type === kind;
      prose.text += part.delta;
      this.lastSpoken = prose;
      this.onDelta?.({ kind, text: part.delta, ...(isNewPart && { isNewPart }) });
    }
  }
}
