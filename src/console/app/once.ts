import { useRef } from 'preact/hooks';

/** `crypto.randomUUID` is missing from a page that is served without TLS. */
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, '0')).join('');

type Send = (key: string) => Promise<unknown>;

/** Until what was `typed` has arrived, sending it again repeats the first request, with the same idempotency key. */
export function useOnce() {
  const unsure = useRef<{ text: string; key: string; send: Send }>(undefined);
  return async (typed: unknown, send: Send): Promise<void> => {
    const text = JSON.stringify(typed);
    if (unsure.current?.text !== text) unsure.current = { text, key: newKey(), send };
    await unsure.current.send(unsure.current.key);
    unsure.current = undefined;
  };
}
