import type { ComponentChildren } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { path } from './api.js';
import { type Data, useAction } from './data.js';
import { ago, pretty, visible, words } from './format.js';

type Children = { children?: ComponentChildren };

const TONES: Record<string, string> = {
  ...{ completed: 'good', ok: 'good', approved: 'good', answered: 'good', running: 'busy', stopping: 'busy' },
  ...{ failed: 'bad', orphaned: 'bad', error: 'bad', unknown: 'bad', blocked: 'bad', denied: 'bad' },
  ...{ awaiting_approval: 'warn', awaiting_answer: 'warn', paused: 'warn', pending: 'warn' },
};

export const Status = ({ of }: { of: string }) => <span class={`status ${TONES[of] ?? ''}`}>{words(of)}</span>;

export const Time = ({ at }: { at: string }) => (
  <time dateTime={at} title={new Date(at).toLocaleString()}>
    {ago(at)}
  </time>
);

export const RunLink = ({ id }: { id: string }) => (
  <a class="mono" href={path`#/runs/${id}`}>
    {visible(id)}
  </a>
);

export const Empty = ({ title, children }: Children & { title: string }) => (
  <div class="empty">
    <strong>{title}</strong>
    {children && <p>{children}</p>}
  </div>
);

/** Shows what has been read, or why there is nothing yet. */
export function Loaded<Value>({ data, children }: { data: Data<Value>; children(value: Value): ComponentChildren }) {
  const { value, error } = data;
  if (value !== undefined) return <>{children(value)}</>;
  if (!error) {
    return (
      <div class="skeleton" role="status" aria-label="Loading">
        <i />
        <i />
        <i />
      </div>
    );
  }
  const title = {
    0: 'No connection',
    401: 'You are signed out',
    403: 'You are not allowed to see this',
    404: 'Not found',
  }[error.status];
  return (
    <div class="empty" role="alert">
      <strong>{title ?? 'This could not be loaded'}</strong>
      <p>{error.message}</p>
      <button type="button" onClick={data.reload}>
        Try again
      </button>
    </div>
  );
}

export const Problem = ({ text }: { text?: string }) =>
  text ? (
    <p class="notice bad" role="alert">
      {text}
    </p>
  ) : null;

const LONG = 4000;

/** A very long text would make the page slow, and push all else out of sight. */
export function Clipped({
  text,
  length = LONG,
  children,
}: {
  text: string;
  length?: number;
  children(text: string): ComponentChildren;
}) {
  const [isWhole, setWhole] = useState(false);
  if (isWhole || text.length <= length) return <>{children(text)}</>;
  return (
    <>
      {children(`${text.slice(0, length)}…`)}
      <button type="button" class="link" onClick={() => setWhole(true)}>
        Show all {text.length.toLocaleString('en')} characters
      </button>
    </>
  );
}

export const Value = ({ of, length }: { of: unknown; length?: number }) => (
  <Clipped text={typeof of === 'string' ? visible(of) : pretty(of)} length={length}>
    {(text) => <pre>{text}</pre>}
  </Clipped>
);

/** Every name is in sight, however long a value before it is. Texts keep their quotes, so that "7" is not taken for 7. */
export function Fields({ of }: { of: unknown }) {
  const fields = typeof of === 'object' && of !== null ? Object.entries(of) : [];
  const isFlat = Array.isArray(of) && JSON.stringify(of).length <= 120;
  if (fields.length === 0 || isFlat) return <Value of={JSON.stringify(of) ?? ''} length={240} />;
  return (
    <dl class="fields">
      {fields.map(([name, value]) => (
        <div key={name}>
          <dt>{visible(name)}</dt>
          <dd>
            <Fields of={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Table({ label, head, children }: Children & { label: string; head: string[] }) {
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {head.map((name) => (
            // A name that begins with # heads numbers, and one with ~ is left out on a phone.
            <th
              key={name}
              scope="col"
              class={`${name.includes('#') ? 'number' : ''} ${name.includes('~') ? 'wide' : ''}`}
            >
              {name.replace(/^[#~]+/, '')}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function Dialog({
  title,
  onClose,
  isWide,
  children,
}: Children & { title: string; onClose(): void; isWide?: boolean }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, []);
  return (
    <dialog ref={dialog} class={isWide ? 'sheet' : ''} aria-label={title} onClose={onClose}>
      <div class="bar">
        <h2>{title}</h2>
        <button type="button" class="link" onClick={onClose}>
          Close
        </button>
      </div>
      {children}
    </dialog>
  );
}

/** A button that says what it is about to do, and asks first. */
export function Confirm({
  label,
  title,
  asksWhy,
  act,
  children,
}: Children & { label: string; title: string; asksWhy?: boolean; act(reason?: string): Promise<unknown> }) {
  const [isOpen, setOpen] = useState(false);
  const [reason, setReason] = useState('');
  const action = useAction();
  const submit = (event: Event) => {
    event.preventDefault();
    void action.run(() => act(reason.trim() || undefined).then(() => setOpen(false)));
  };
  return (
    <>
      <button type="button" onClick={() => setOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <form class="stack" onSubmit={submit}>
            <p>{children}</p>
            {asksWhy && (
              <label>
                Reason, for the record
                <input value={reason} onInput={(event) => setReason(event.currentTarget.value)} />
              </label>
            )}
            <Problem text={action.error} />
            <button type="submit" class="primary" aria-disabled={action.isBusy}>
              {label} the run
            </button>
          </form>
        </Dialog>
      )}
    </>
  );
}

/** A box for a message. The text stays until it has been sent, even if it `isOver` and nobody is left to read it. */
export function Composer({
  label,
  button,
  isOver,
  send,
}: {
  label: string;
  button: string;
  isOver?: boolean;
  send(text: string): Promise<unknown>;
}) {
  const [text, setText] = useState('');
  const action = useAction();
  const submit = (event: Event) => {
    event.preventDefault();
    if (text.trim()) void action.run(() => send(text).then(() => setText((now) => (now === text ? '' : now))));
  };
  if (isOver && !text) return null;
  return (
    <form class="composer" onSubmit={submit}>
      <Problem text={action.error} />
      <div class="row">
        <textarea
          rows={1}
          aria-label={label}
          placeholder={label}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && submit(event)}
        />
        <button type="submit" class="primary" aria-disabled={action.isBusy}>
          {button}
        </button>
      </div>
    </form>
  );
}
