export interface StreamOptions {
  request: Request;
  keepAliveMs: number;
  /** The last frame of a stream whose source has thrown. */
  onFailure(error: unknown): string;
  headers?: Record<string, string>;
}

/** JSON has no raw line break, so no text can end its frame or forge another. */
export const dataFrame = (value: unknown) => `data: ${JSON.stringify(value)}\n\n`;

/** Resolves with `undefined` if the time passes first. Unlike a race, it leaves nothing behind on a waiting promise. */
export function nextOrIdle<T>(next: () => Promise<T>): (ms: number | undefined) => Promise<T | undefined> {
  let pending: Promise<T> | undefined;
  let isSettled = false;
  let wake = () => {};
  const onSettled = () => {
    isSettled = true;
    wake();
  };
  return async (ms) => {
    if (!pending) {
      isSettled = false;
      pending = next();
      pending.then(onSettled, onSettled);
    }
    let timer: NodeJS.Timeout | undefined;
    if (!isSettled) {
      await new Promise<void>((resolve) => {
        wake = resolve;
        if (ms !== undefined) timer = setTimeout(resolve, ms);
      });
      clearTimeout(timer);
    }
    if (!isSettled) return undefined;
    const settled = pending;
    pending = undefined;
    return settled;
  };
}

/**
 * Streams frames as server-sent events. The source is asked for a frame only when the reader wants one, so a slow
 * reader holds up nothing but itself. `signal` fires when the reader has gone.
 */
export function eventStream(open: (signal: AbortSignal) => AsyncGenerator<string>, options: StreamOptions): Response {
  const { request, keepAliveMs, onFailure } = options;
  const gone = new AbortController();
  const frames = open(gone.signal);
  const nextFrame = nextOrIdle(() => frames.next());
  const encoder = new TextEncoder();
  let isCancelled = false;
  const leave = () => {
    gone.abort();
    frames.return(undefined).catch(() => {});
  };
  // Some servers tell of a disconnect by this signal, and others by cancelling the stream.
  if (request.signal.aborted) leave();
  else request.signal.addEventListener('abort', leave, { once: true });

  const source: UnderlyingDefaultSource<Uint8Array> = {
    // Proxies hold the headers back until some of the body comes.
    start: (controller) => controller.enqueue(encoder.encode(': open\n\n')),
    async pull(controller) {
      const frame = await nextFrame(keepAliveMs).catch((error: unknown) => ({
        done: true,
        value: gone.signal.aborted ? undefined : onFailure(error),
      }));
      if (isCancelled) return;
      const text: string | undefined = frame ? frame.value : ': keep-alive\n\n';
      if (text) controller.enqueue(encoder.encode(text));
      if (frame?.done) controller.close();
    },
    cancel() {
      isCancelled = true;
      leave();
    },
  };
  const headers = {
    'content-type': 'text/event-stream',
    // Compression and nginx would otherwise buffer the stream.
    'cache-control': 'no-store, no-transform',
    'x-accel-buffering': 'no',
    ...options.headers,
  };
  return new Response(new ReadableStream(source, { highWaterMark: 0 }), { headers });
}
