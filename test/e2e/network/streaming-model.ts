import { MockLanguageModelV4 } from 'ai/test';
import { vi } from 'vitest';

/** A model whose answers go on for as long as a test writes them. */
export function streamingModel() {
  const open = [];
  const doStream = async () => ({
    stream: new ReadableStream({
      start(stream) {
        stream.enqueue({ type: 'text-start', id: 'text' });
        open.push(stream);
      },
      cancel: () => void open.splice(0),
    }),
  });
  return {
    model: new MockLanguageModelV4({ doStream }),
    untilOpen: (count) => vi.waitUntil(() => open.length === count, 60_000),
    say(delta) {
      for (const stream of open) stream.enqueue({ type: 'text-delta', id: 'text', delta });
    },
    end() {
      for (const stream of open.splice(0)) {
        stream.enqueue({ type: 'text-end', id: 'text' });
        const usage = { inputTokens: {}, outputTokens: {} };
        stream.enqueue({ type: 'finish', finishReason: { unified: 'stop' }, usage });
        stream.close();
      }
    },
  };
}
