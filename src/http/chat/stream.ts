import type { Scope } from '../../client/scope.js';
import { type UiOptions, uiMetadata, userParts } from '../../client/ui/parts.js';
import type { Run } from '../../domain/run.js';
import { infoOf } from '../../domain/status.js';
import type { UIMessageChunk } from '../../protocol/ai-types.js';
import type { RunEvent } from '../../protocol/events.js';
import type { RunError } from '../../protocol/run.js';
import { hasClaimedCall, readCallResult } from '../../store/calls.js';
import { openRunsOn } from '../../store/runs.js';
import type { Caller } from '../authorize.js';
import type { Call } from '../route.js';
import { dataFrame, eventStream, nextOrIdle } from '../sse.js';
import { CatchUp } from './catch-up.js';
import { type ChatEvent, ChunkWriter } from './chunks.js';
import type { AnswerSubmission } from './submission.js';

/** How long the other calls of a batch get to start, before the response ends for a person. */
const QUIET_MS = 1500;

export interface Answer {
  /** A run and its retries, as they were read before the request changed anything. */
  runs: Run[];
  /** The page's copy, if it goes on with that instead of getting the answer whole. */
  seen?: Pick<AnswerSubmission, 'parts' | 'hasError'>;
  /** The request has started the run, so the page has had none of its transient data. */
  isNew?: boolean;
  /** The run is queued behind another of the chat. */
  isBehind?: boolean;
  /** The run that the request's message has gone to, for a page that may be given another's answer. */
  sentTo?: string;
}

export interface Look extends UiOptions {
  errorText(error: RunError): string;
}

/** A run as a UI message stream, up to its end or until it waits for a person. */
export function streamAnswer(
  { caller, request, settings }: Pick<Call, 'caller' | 'request' | 'settings'>,
  answer: Answer,
  look: Look,
) {
  async function* frames(signal: AbortSignal) {
    for await (const chunks of chunksOf(caller, answer, look, signal)) {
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

async function* chunksOf(
  caller: Caller,
  answer: Answer,
  look: Look,
  signal: AbortSignal,
): AsyncGenerator<UIMessageChunk[]> {
  const { scope } = caller;
  const { runs, seen, isNew, isBehind } = answer;
  const run = runs.at(-1) as Run;
  const writer = new ChunkWriter(look);
  const reading = new AbortController();
  const stopReading = () => reading.abort();
  const eventsOf = ({ id }: Run) => caller.reins.run(id).events({ children: true, signal: reading.signal });
  const events = eventsOf(run);
  const nextEvent = nextOrIdle(() => events.next());
  let last: RunEvent | undefined;
  const write = async (event: RunEvent) => {
    last = event;
    return writer.write(await forThePage(scope, event, look));
  };
  const hasEnded = () => last?.type === 'run_end' && last.runId === run.id;

  signal.addEventListener('abort', stopReading);
  try {
    const soFar = new CatchUp();
    for (const earlier of runs.slice(0, -1)) for await (const event of eventsOf(earlier)) soFar.add(await write(event));
    last = undefined;
    const cursor = () => last?.cursor ?? 0;
    while (cursor() < run.cursor && !hasEnded()) {
      const next = await nextEvent(undefined);
      if (!next || next.done) break;
      soFar.add(await write(next.value));
    }
    const missed = (seen ? soFar.missingFrom(seen.parts) : soFar.all).flatMap((chunk): UIMessageChunk | [] => {
      if ('transient' in chunk && chunk.transient && !isNew) return [];
      // The page must not run a tool whose question has closed since.
      return chunk.type === 'tool-input-available' && !writer.tools.isAsked(chunk.toolCallId)
        ? { ...chunk, providerExecuted: true }
        : chunk;
    });
    // A page merges metadata into what it has, and only null takes a field's value away.
    const error = seen?.hasError ? null : undefined;
    const messageMetadata = { ...uiMetadata(infoOf(run), look), status: isBehind ? 'queued' : 'running', error };
    // In one piece, so that a page which is given the answer again does not show it empty in between.
    yield [
      { type: 'start', messageId: runs[0]?.id, messageMetadata, ...(answer.sentTo && { sentTo: answer.sentTo }) },
      ...missed,
    ];

    for (let isQuiet = false; !hasEnded(); ) {
      const isIdle = isQuiet
        ? writer.waiting !== 'no' && !(await hasClaimedCall(scope.store.db, run.id))
        : writer.waiting === 'wholly';
      // The decision may be among the events still to come.
      if (isIdle && (await caller.reins.run(run.id).status()).cursor <= cursor()) return yield pause(writer);
      const isQueued = isBehind && !writer.hasBegun;
      if (isQueued && isQuiet && (await isBehindAPerson(scope, run)))
        return yield [{ type: 'finish', finishReason: 'other' }];
      const next = await nextEvent(writer.waiting === 'no' && !isQueued ? undefined : QUIET_MS);
      if (next?.done) return;
      isQuiet = !next;
      if (next) yield await write(next.value);
      if (isQueued && writer.hasBegun) yield [{ type: 'message-metadata', messageMetadata: { status: 'running' } }];
    }
    yield end(writer, await scope.getRun(run.id), look);
  } finally {
    stopReading();
    await events.return(undefined);
  }
}

async function forThePage({ store }: Scope, event: RunEvent, look: Look): Promise<ChatEvent> {
  if (
    (event.type === 'tool_end' || event.type === 'task_end') &&
    event.outcome === 'ok' &&
    look.toolResults === 'raw'
  ) {
    const call = await readCallResult(store.db, event.runId, event.toolCallId);
    return event.type === 'tool_end' && call?.detail.task ? event : { ...event, raw: call?.value };
  }
  if (event.type !== 'message' || event.itemId === undefined) return event;
  const { itemId: id } = event;
  const messages = (await store.read((draft) => draft.find('inbox', { id })))?.messages ?? [];
  const [message] = messages;
  return message && messages.length === 1
    ? { ...event, steer: { id: message.ui?.id, parts: userParts(message.content) } }
    : event;
}

/** A chat client sends its decisions only between responses, so a queued message's must not stay open then. */
async function isBehindAPerson({ store, tenant }: Scope, { threadId }: Run): Promise<boolean> {
  const [first] = await openRunsOn(store.db, tenant, threadId);
  return first?.status === 'awaiting_approval' || first?.status === 'awaiting_answer';
}

/** Ends a response while the run waits, for the same reason. */
function pause(writer: ChunkWriter): UIMessageChunk[] {
  const needsApproval = writer.tools.calls.some(({ approval }) => approval?.status === 'pending');
  const messageMetadata = { status: needsApproval ? 'awaiting_approval' : 'awaiting_answer' };
  return [...writer.endStep(), { type: 'finish', finishReason: 'tool-calls', messageMetadata }];
}

function end(writer: ChunkWriter, run: Run, look: Look): UIMessageChunk[] {
  const info = infoOf(run);
  const { status, error } = info;
  const messageMetadata = uiMetadata(info, look);
  const closing = writer.endStep();
  if (status === 'completed')
    return [...closing, { type: 'finish', finishReason: writer.finishReason, messageMetadata }];
  closing.push({ type: 'message-metadata', messageMetadata });
  if (status === 'aborted') return [...closing, { type: 'abort' }];
  return [...closing, { type: 'error', errorText: error ? look.errorText(error) : `The run ended as ${status}.` }];
}
