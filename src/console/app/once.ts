import { useRef } from 'preact/hooks';

/** `crypto.randomUUID` is missing from a page that is served without TLS. */
const newKey = () =>
  [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, '0')).join('');

/** Sends the same request with the same idempotency key until it has arrived, so that sending it again is safe. */
export function useOnce() {
  const unsure = useRef<{ text: string; key: string }>(undefined);
  return async (request: unknown, send: (key: string) => Promise<unknown>): Promise<void> => {
    const text = JSON.stringify(request);
    if (unsure.current?.text !== text) unsure.current = { text, key: newKey() };
    await send(unsure.current.key);
    unsure.current = undefined;
  };
}
