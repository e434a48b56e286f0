import { useChat } from '@ai-sdk/react';
import { type ChatMessage, linkChat } from 'agent-reins/chat';
import type { UIMessage } from 'ai';
import { useEffect, useMemo, useSyncExternalStore } from 'react';

export type ShopMessage = UIMessage<
  Partial<NonNullable<ChatMessage['metadata']>> & { sentAt?: string },
  { chart: { label: string; value: number }[] },
  {
    /** Its progress is a text. */
    orders: { input: object; output: { id: string; item: string; cents: number }[] | string };
    refund: { input: { orderId: string; cents: number }; output: string };
    timeZone: { input: object; output: string };
    ask: { input: { question: string; choices?: string[] }; output: string };
  }
>;

export function useShopChat(id: string) {
  const link = useMemo(() => linkChat<ShopMessage>({ id }), [id]);
  const chat = useChat<ShopMessage>({
    ...link.options,
    onToolCall({ toolCall: { toolName, toolCallId } }) {
      if (toolName !== 'timeZone') return;
      void chat.addToolOutput({ tool: toolName, toolCallId, output: Intl.DateTimeFormat().resolvedOptions().timeZone });
    },
  });
  // The link uses only what stays the same between renders.
  useEffect(() => link.follow(chat), [link]);
  return { chat, link, state: useSyncExternalStore(link.subscribe, link.getState, link.getState) };
}

export type Shop = ReturnType<typeof useShopChat>;
