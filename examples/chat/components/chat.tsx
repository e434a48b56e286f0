'use client';

import Link from 'next/link';
import { type FormEvent, useLayoutEffect, useRef, useState } from 'react';
import { Answer, Branches, UserMessage } from './message';
import { type Shop, useShopChat } from './use-shop-chat';

export function Chat({ id }: { id: string }) {
  const shop = useShopChat(id);
  const { chat, link, state } = shop;
  const scroll = useScroll(chat.messages[0]?.id);
  const isAwaited = chat.status === 'submitted' && !state.run;
  const problem = state.isOnline ? state.error?.message : 'The connection is lost. Reconnecting…';

  return (
    <>
      <header>
        <h1>Shop support</h1>
        <Link href="/" prefetch={false}>
          New chat
        </Link>
      </header>
      <main ref={scroll.ref} onScroll={scroll.onScroll} aria-busy={!state.isLoaded}>
        {state.hasOlder && (
          <button type="button" className="quiet" onClick={link.loadOlder}>
            Earlier messages
          </button>
        )}
        {chat.messages.length === 0 && <p className="note empty">{state.isLoaded ? 'How can we help?' : 'Loading…'}</p>}
        {chat.messages.map((message) =>
          message.role === 'user' ? (
            <UserMessage key={message.id} message={message} shop={shop} />
          ) : (
            <Answer key={message.id} message={message} shop={shop} />
          ),
        )}
        {isAwaited && <p className="note">Sending…</p>}
        <Branches shop={shop} />
      </main>
      <p role="alert">{problem}</p>
      <Composer shop={shop} onSend={scroll.toEnd} />
    </>
  );
}

function Composer({ shop: { chat, link, state }, onSend }: { shop: Shop; onSend(): void }) {
  const [text, setText] = useState('');
  const isBusy = state.run !== undefined || chat.status === 'submitted';
  const canSend = state.isLoaded && text.trim() !== '';

  function send(event: FormEvent, whenBusy = isBusy ? 'queue' : 'reject') {
    event.preventDefault();
    if (!canSend) return;
    void chat.sendMessage({ text, metadata: { sentAt: new Date().toISOString() } }, { body: { whenBusy } });
    setText('');
    onSend();
  }

  return (
    <form className="row" onSubmit={send}>
      <input
        aria-label="Message"
        placeholder="Refund order 7"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      <button type="submit" className="primary" disabled={!canSend}>
        {isBusy ? 'Queue' : 'Send'}
      </button>
      {isBusy && (
        <>
          <button type="button" disabled={!canSend} onClick={(event) => send(event, 'steer')}>
            Steer
          </button>
          <button type="button" onClick={link.stop}>
            Stop
          </button>
        </>
      )}
    </form>
  );
}

/** Follows the end of the chat unless the reader has scrolled up, and keeps their place when earlier messages are added. */
function useScroll(firstId: string | undefined) {
  const ref = useRef<HTMLElement>(null);
  const last = useRef({ isAtEnd: true, height: 0, top: 0, firstId });
  useLayoutEffect(() => {
    const list = ref.current;
    if (!list) return;
    // A scroll event comes a frame late, so the position itself says whether the reader has moved up.
    if (list.scrollTop < Math.min(last.current.top, list.scrollHeight - list.clientHeight) - 1)
      last.current.isAtEnd = false;
    if (last.current.isAtEnd) list.scrollTop = list.scrollHeight;
    else if (firstId !== last.current.firstId) list.scrollTop += list.scrollHeight - last.current.height;
    Object.assign(last.current, { height: list.scrollHeight, top: list.scrollTop, firstId });
  });
  return {
    ref,
    onScroll() {
      const { scrollHeight = 0, scrollTop = 0, clientHeight = 0 } = ref.current ?? {};
      Object.assign(last.current, { isAtEnd: scrollHeight - scrollTop - clientHeight < 24, top: scrollTop });
    },
    toEnd() {
      Object.assign(last.current, { isAtEnd: true, top: 0 });
    },
  };
}
