import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Reins } from 'agent-reins/client';
import { createChatHandler } from 'agent-reins/http';
import { build } from 'esbuild';
import { Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { parse } from 'hono/utils/cookie';

const beside = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** The page, its script and the chat handler. */
export async function createApp(reins: Reins): Promise<Hono> {
  const page = await readFile(beside('index.html'), 'utf8');
  const bundle = await build({ entryPoints: [beside('page.ts')], bundle: true, format: 'esm', write: false });
  const script = bundle.outputFiles[0]?.text ?? '';

  const chat = createChatHandler({
    reins,
    run: { agent: 'support' },
    // A real server looks up its session here. This one gives each browser a tenant of its own, and every right in it.
    authorize(request) {
      const { visitor = '' } = parse(request.headers.get('cookie') ?? '');
      return /^[\da-f-]{36}$/.test(visitor) ? { tenant: visitor, actor: 'visitor', allow: () => true } : undefined;
    },
  });

  return (
    new Hono()
      // With no login, this keeps out a site that points a name of its own at this machine.
      .use(async (c, next) =>
        ['127.0.0.1', 'localhost'].includes(new URL(c.req.url).hostname) ? next() : c.text('Unknown host.', 403),
      )
      .get('/', (c) => {
        if (!getCookie(c, 'visitor')) setCookie(c, 'visitor', randomUUID(), { httpOnly: true, sameSite: 'Lax' });
        return c.html(page);
      })
      .get('/page.js', (c) => c.body(script, 200, { 'content-type': 'text/javascript' }))
      .all('/api/chat/*', (c) => chat(c.req.raw))
  );
}
