import { useCallback, useEffect, useRef, useState } from 'preact/hooks';
import { ApiError, get } from './api.js';

/** A value that components share, and are rendered again for. */
function shared<Value>(value: Value) {
  const listeners = new Set<(value: Value) => void>();
  return {
    set(next: Value) {
      value = next;
      for (const listener of listeners) listener(next);
    },
    use(): Value {
      const [seen, see] = useState(value);
      useEffect(() => {
        listeners.add(see);
        see(value);
        return () => void listeners.delete(see);
      }, []);
      return seen;
    },
  };
}

export const isOnline = shared(true);
const failing = new Set<unknown>();

function noteOutage(reader: unknown, isOut = false): void {
  failing[isOut ? 'add' : 'delete'](reader);
  isOnline.set(failing.size === 0);
}

const REFRESH = 'reins-refresh';
/** Has all that is shown read again, as after an action. */
export const refreshAll = () => dispatchEvent(new Event(REFRESH));

export interface Data<Value> {
  /** The last that was read. It stays through an outage, and goes with a refusal. */
  value?: Value;
  error?: ApiError;
  reload(): void;
}

const RETRY_MS = 2000;

/** Reads a route, and again every `everyMs` while the page is visible. Without a route it reads nothing. */
export function useData<Value>(route: string | undefined, everyMs?: number): Data<Value> {
  const [state, setState] = useState<{ route?: string; value?: Value; error?: ApiError }>({});
  const reloader = useRef(() => {});
  const every = useRef(everyMs);
  every.current = everyMs;

  useEffect(() => {
    if (route === undefined) return;
    let [isLeft, isReading, isDue] = [false, false, false];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const whenVisible = () => document.visibilityState === 'visible' && void read();
    async function read(): Promise<void> {
      isDue = isReading;
      if (isReading || route === undefined) return;
      isReading = true;
      clearTimeout(timer);
      const outcome = await get<Value>(route).then(
        (value) => ({ value, error: undefined }),
        (error: ApiError) => ({ error }),
      );
      isReading = false;
      if (isLeft) return;
      const { error } = outcome;
      noteOutage(read, error?.isOutage);
      setState((last) => ({
        route,
        value: error?.isOutage && last.route === route ? last.value : undefined,
        ...outcome,
      }));
      if (isDue) return read();
      // The period is looked up late, since it may depend on what has just been read.
      const tick = () => (error?.isOutage || every.current !== undefined) && whenVisible();
      timer = setTimeout(tick, error?.isOutage ? RETRY_MS : (every.current ?? RETRY_MS));
    }
    reloader.current = read;
    const events = [REFRESH, 'online', 'visibilitychange'];
    for (const name of events) addEventListener(name, whenVisible);
    void read();
    return () => {
      isLeft = true;
      noteOutage(read);
      clearTimeout(timer);
      for (const name of events) removeEventListener(name, whenVisible);
    };
  }, [route]);

  const reload = useCallback(() => reloader.current(), []);
  return state.route === route && route !== undefined ? { ...state, reload } : { reload };
}

/** Runs what a person has asked for, one thing at a time, and keeps why it failed. */
export function useAction() {
  const [state, setState] = useState<{ isBusy?: boolean; error?: string }>({});
  const isBusy = useRef(false);
  async function run(action: () => Promise<unknown>): Promise<void> {
    if (isBusy.current) return;
    isBusy.current = true;
    setState({ isBusy: true });
    try {
      await action();
      setState({});
    } catch (error) {
      const isUnsure = error instanceof ApiError && error.isOutage;
      setState({
        error: `${(error as Error).message}${isUnsure ? ' It may not have been done: check before you try again.' : ''}`,
      });
    }
    isBusy.current = false;
    refreshAll();
  }
  return { ...state, run };
}

/** What `allow` permits, of a run or else of the tenant. Until that is known, nothing is. */
export function usePermissions(route: string | undefined, everyMs?: number) {
  const { value, reload } = useData<{ allowed: string[] }>(route, everyMs);
  return { may: (action: string) => value?.allowed.includes(action) ?? false, isKnown: value !== undefined, reload };
}
export type May = (action: string) => boolean;

export function useLocation(): { segments: string[]; params: URLSearchParams } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const onChange = () => setHash(location.hash);
    addEventListener('hashchange', onChange);
    onChange();
    return () => removeEventListener('hashchange', onChange);
  }, []);
  const [route = '', search] = hash.replace(/^#\/?/, '').split('?');
  const decode = (segment: string) => {
    try {
      return decodeURIComponent(segment);
    } catch {
      return segment;
    }
  };
  return { segments: route.split('/').filter(Boolean).map(decode), params: new URLSearchParams(search) };
}

export function go(route: string): void {
  location.hash = route;
}
