import { useEffect, useRef, useState } from 'preact/hooks';
import type { RunEvent } from '../../protocol/events.js';
import type { Turn, TurnPage } from '../../protocol/turns.js';
import { eventsOf, get, path, query } from './api.js';
import { type Data, useData } from './data.js';

const SETTLE_MS = 250;
const RECONNECT_MS = 2000;

export interface Turns extends Data<TurnPage> {
  loadOlder(): Promise<void>;
}

/**
 * A run's last turns and, while it is open, its words as they come. Any other event has the turns read again.
 *
 * @param onNews Called at such an event.
 */
export function useTurns(id: string, isOpen: boolean, onNews: () => void): Turns {
  const route = path`/runs/${id}/turns`;
  // A message that waits for the model has no event.
  const tail = useData<TurnPage>(route, isOpen ? 5000 : undefined);
  const [live, setLive] = useState<RunEvent[]>([]);
  const [older, setOlder] = useState<Pick<TurnPage, 'items' | 'next'>>();
  const latest = useRef({ cursor: 0, onNews });
  latest.current = { cursor: tail.value?.cursor ?? 0, onNews };
  const { reload } = tail;
  const hasRead = tail.value !== undefined;

  useEffect(() => {
    if (!hasRead) return;
    // The last events may have come after the turns were read.
    if (!isOpen) return void reload();
    const left = new AbortController();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const readAgain = () => {
      timer = undefined;
      reload();
      latest.current.onNews();
    };
    void (async () => {
      for (let after = 0; !left.signal.aborted; await new Promise((done) => setTimeout(done, RECONNECT_MS))) {
        // A browser has few connections for a site, and a hidden tab must not keep one.
        if (document.hidden) continue;
        const hidden = new AbortController();
        document.addEventListener('visibilitychange', () => hidden.abort(), { signal: hidden.signal });
        try {
          for await (const event of eventsOf(
            id,
            Math.max(after, latest.current.cursor),
            AbortSignal.any([left.signal, hidden.signal]),
          )) {
            after = event.cursor;
            if (event.runId === id)
              setLive((events) => [...events.filter(({ cursor }) => cursor > latest.current.cursor), event]);
            if (!event.type.endsWith('_delta')) timer ??= setTimeout(readAgain, SETTLE_MS);
          }
        } catch {
          if (!left.signal.aborted) readAgain();
        }
        hidden.abort();
      }
    })();
    return () => {
      left.abort();
      clearTimeout(timer);
    };
  }, [id, isOpen, hasRead, reload]);

  const page = tail.value;
  const first = page?.items[0]?.turn ?? 0;
  const kept = older?.items.filter(({ turn }) => turn < first) ?? [];
  // Once the run has gone on by more than a page, the earlier turns no longer join up.
  const isJoined = older !== undefined && kept.at(-1)?.turn === first - 1;
  const value = page && {
    ...page,
    items: [
      ...(isJoined ? kept : []),
      ...withWords(
        page.items,
        live.filter(({ cursor }) => cursor > page.cursor),
      ),
    ],
    next: isJoined ? older.next : page.next,
  };
  useEffect(() => {
    if (isJoined && page)
      setOlder((last) => last && { ...last, items: [...last.items.filter(({ turn }) => turn < first), ...page.items] });
  }, [page]);

  async function loadOlder(): Promise<void> {
    if (!value?.next) return;
    const { items, next } = await get<TurnPage>(`${route}${query({ after: value.next })}`);
    setOlder({ items: [...items, ...value.items], next });
  }
  return { ...tail, value, loadOlder };
}

/** Adds the deltas that continue the last turn. Those of a later one wait until that has been read. */
function withWords(turns: Turn[], events: RunEvent[]): Turn[] {
  const open = turns.findLast(({ startedAt }) => startedAt);
  if (!open || open.answeredAt) return turns;
  let answer = open.answer;
  for (const event of events) {
    if (event.type === 'turn_end') break;
    if (event.type === 'reset') answer = [];
    if (event.type !== 'text_delta' && event.type !== 'reasoning_delta') continue;
    const [type, last] = [event.type === 'text_delta' ? 'text' : 'reasoning', answer.at(-1)] as const;
    answer =
      last?.type === type
        ? answer.with(-1, { type, text: last.text + event.text })
        : [...answer, { type, text: event.text }];
  }
  return turns.map((turn) => (turn === open ? { ...turn, answer } : turn));
}
