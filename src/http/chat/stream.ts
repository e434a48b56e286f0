import type { UIMessageChunk } from 'ai';
import type { RunError } from '../../protocol/run.js';
import { hasClaimedCall } from '../../store/calls.js';
import type { Caller } from '../authorize.js';
import type { Call } from '../route.js';
import { dataFrame, eventStream, nextOrIdle } from '../sse.js';
import { ChunkWriter } from './chunks.js';

/** How long the other calls of a batch get to start, before the response ends for an approval. */
const QUIET_MS = 1500;

export interface Answer {
  runId: string;
  errorText(error: RunError): string;
  /** Continues a message that the page has up to this approval's request, instead of replaying it. */
  afterApproval?: string;
}

/** A run as a UI message stream, up to its end or until it waits for a decision. */
export function streamAnswer(
  { caller, request, settings }: Pick<Call, 'caller' | 'request' | 'settings'>,
  answer: Answer,
) {
  async function* frames(signal: AbortSignal) {
    for await (const chunks of chunksOf(caller, answer, signal)) {
      if (chunks.length > 0) yield chunks.map(dataFrame).join('');
    }
    yield 'data: [DONE]\n\n';
  }
  return eventStream(frames, {
    request,
    keepAliveMs: settings.keepAliveMs,
    onFailure: (error) => dataFrame({ type: 'error', errorText: settings.explain(error, request).detail }),
    headers: { 'x-vercel-ai-ui-message-stream': 'v1' },
  });
}

async function* chunksOf(caller: Caller, answer: Answer, signal: AbortSignal): AsyncGenerator<UIMessageChunk[]> {
  const { runId } = answer;
  const writer = new ChunkWriter(runId, answer.errorText);
  const reading = new AbortController();
  const stopReading = () => reading.abort();
  const events = caller.reins.run(runId).events({ children: true, signal: reading.signal });
  const nextEvent = nextOrIdle(() => events.next());
  let skipUntil = answer.afterApproval;
  let cursor = 0;

  signal.addEventListener('abort', stopReading);
  try {
    yield [{ type: 'start', messageId: runId, messageMetadata: { status: 'running' } }];
    for (;;) {
      const next = await nextEvent(writer.waiting === 'no' ? undefined : QUIET_MS);
      if (next?.done) return;
      if (next) {
        const event = next.value;
        const chunks = writer.write(event);
        cursor = event.cursor;
        if (skipUntil === undefined) yield chunks;
        else if (event.type === 'approval_requested' && event.approval.id === skipUntil) skipUntil = undefined;
      }
      const isIdle = next ? writer.waiting === 'wholly' : !(await hasClaimedCall(caller.scope.store.db, runId));
      // In a replay, the decision may be among the events still to come.
      if (isIdle && (await caller.reins.run(runId).status()).cursor <= cursor) return yield writer.pause();
    }
  } finally {
    stopReading();
    await events.return(undefined);
  }
}
