import { type FormEvent, useState } from 'react';
import { Part, textOf } from './parts';
import type { Shop, ShopMessage } from './use-shop-chat';

interface Props {
  message: ShopMessage;
  shop: Shop;
}

export function UserMessage({ message, shop }: Props) {
  const { chat, link, state } = shop;
  const { id, metadata, parts } = message;
  const [draft, setDraft] = useState<string>();
  const unsent = state.unsent.find((it) => it.message.id === id);

  function save(event: FormEvent) {
    event.preventDefault();
    const files = parts.filter((part) => part.type === 'file');
    if (draft?.trim())
      void chat.sendMessage({ text: draft, files, messageId: id, metadata: { sentAt: new Date().toISOString() } });
    setDraft(undefined);
  }

  if (draft !== undefined) {
    return (
      <form className="row" onSubmit={save}>
        <input aria-label="Edited message" value={draft} onChange={(event) => setDraft(event.target.value)} />
        <button type="submit" className="primary">
          Save
        </button>
        <button type="button" onClick={() => setDraft(undefined)}>
          Cancel
        </button>
      </form>
    );
  }
  return (
    <article className={unsent && !unsent.isEdit ? 'user unsent' : 'user'}>
      <p className="bubble">{textOf(parts)}</p>
      {unsent ? (
        <footer>
          <span className="problem">
            {unsent.isEdit ? `Your edit “${textOf(unsent.message.parts)}” was not sent.` : 'Not sent.'}{' '}
            {unsent.error.message}
          </span>
          <Action onClick={() => link.resend(id)}>Send again</Action>
          <Action onClick={() => link.discard(id)}>Discard</Action>
        </footer>
      ) : (
        <footer>
          {metadata?.sentAt && (
            <time dateTime={metadata.sentAt}>
              {new Date(metadata.sentAt).toLocaleTimeString([], { timeStyle: 'short' })}
            </time>
          )}
          <Branches shop={shop} messageId={id} />
          {!state.run && <Action onClick={() => setDraft(textOf(parts))}>Edit</Action>}
        </footer>
      )}
    </article>
  );
}

const NOTES: Record<string, string> = {
  queued: 'Waiting its turn…',
  running: 'Thinking…',
  paused: 'Paused by our team.',
  stopping: 'Stopping…',
  aborted: 'Stopped.',
};

export function Answer({ message, shop }: Props) {
  const { chat, state } = shop;
  const { id, metadata, parts } = message;
  const status = metadata?.status ?? 'completed';
  const hasFailed = status === 'failed' || status === 'orphaned';
  const mayRetry = hasFailed && id === chat.messages.at(-1)?.id && metadata?.error !== 'guardrail_tripped';
  const last = parts.at(-1);
  const isWriting = last?.type === 'text' && last.state === 'streaming';
  const note = status === 'running' && isWriting ? undefined : NOTES[status];
  return (
    <article className="assistant">
      {parts.map((part, index) => (
        <Part key={index} part={part} shop={shop} />
      ))}
      <footer>
        {note && <span className="note">{note}</span>}
        {hasFailed && <span className="problem">This answer failed.</span>}
        <Branches shop={shop} messageId={id} />
        {!state.run &&
          (mayRetry ? (
            <Action onClick={() => chat.sendMessage()}>Retry</Action>
          ) : (
            <Action onClick={() => chat.regenerate({ messageId: id })}>Regenerate</Action>
          ))}
      </footer>
    </article>
  );
}

/** Without a message, the branches that go on from the end of this one. */
export function Branches({ shop: { link, state }, messageId }: { shop: Shop; messageId?: string }) {
  const branches = state.forks.find((fork) => fork.messageId === messageId)?.branches;
  if (!branches || state.run) return null;
  return (
    <select
      aria-label="Version"
      value={branches.find(({ isCurrent }) => isCurrent)?.id ?? ''}
      onChange={(event) => link.switchTo(event.target.value)}
    >
      {!messageId && <option value="">Other versions</option>}
      {branches.map(({ id, text }, index) => (
        <option key={id} value={id}>
          {index + 1}/{branches.length}: {text}
        </option>
      ))}
    </select>
  );
}

const Action = ({ onClick, children }: { onClick(): void; children: string }) => (
  <button type="button" className="quiet" onClick={onClick}>
    {children}
  </button>
);
