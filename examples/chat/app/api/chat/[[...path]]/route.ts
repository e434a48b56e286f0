import { connect } from 'agent-reins/client';
import { createChatHandler, type Handler } from 'agent-reins/http';
import { cookies } from 'next/headers';

async function createHandler(): Promise<Handler> {
  return createChatHandler({
    reins: await connect(),
    // A real server looks up its session here. This one gives each browser a tenant of its own, and every right in it.
    async authorize() {
      const visitor = (await cookies()).get('visitor')?.value ?? '';
      return /^[\da-f-]{36}$/.test(visitor) ? { tenant: visitor, actor: 'visitor', allow: () => true } : undefined;
    },
    // The page says what a message is to do during an answer. One that did not know of the answer is refused.
    run: ({ body: { whenBusy } }) => ({
      agent: 'support',
      whenBusy: whenBusy === 'steer' || whenBusy === 'queue' ? whenBusy : 'reject',
    }),
    branches: true,
    toolResults: 'raw',
  });
}

// It connects at the first request and not during the build, and once however often `next dev` loads this file.
const shared = globalThis as { chatHandler?: Promise<Handler> };

async function handle(request: Request): Promise<Response> {
  shared.chatHandler ??= createHandler().catch((error: unknown) => {
    shared.chatHandler = undefined;
    throw error;
  });
  return (await shared.chatHandler)(request);
}

export { handle as GET, handle as POST };
