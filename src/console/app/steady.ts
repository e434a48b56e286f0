import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';

const SETTLE_MS = 1000;

/** Whether an element has stayed where it is for a moment. Until then, a click on it was aimed at something else. */
export function useSteady() {
  const ref = useRef<HTMLElement>(null);
  const [moves, setMoves] = useState(0);
  const [settled, setSettled] = useState<number>();
  const place = () => ref.current?.getBoundingClientRect().top;
  // Measured around a render, so that its reader's own scrolling does not count.
  const before = place();
  useLayoutEffect(() => {
    // After the effects of the page, which may scroll it.
    queueMicrotask(() => before !== undefined && Math.abs((place() ?? before) - before) > 2 && setMoves((n) => n + 1));
  });
  useEffect(() => {
    const timer = setTimeout(() => setSettled(moves), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [moves]);
  return { ref, isSteady: settled === moves };
}
