import { once } from 'node:events';
import { request } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import express from 'express';
import { Hono } from 'hono';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serveConsole } from '../../src/console/index.js';
import { createHandler, serve, toNodeListener } from '../../src/http/index.js';
import { everyone, listen, readUntil, startHttpWorld } from './support.js';

const askedPorts = vi.hoisted(() => []);

// A refusal that failed would otherwise listen beyond loopback. A default port may be somebody's, so a free one stands in.
vi.mock('node:http', async (original) => {
  const http = await original();
  const createServer = (...given) => {
    const server = http.createServer(...given);
    const listen = server.listen.bind(server);
    server.listen = (port, host) => {
      if (host !== '127.0.0.1') throw new Error(`A test must not listen on ${host}`);
      askedPorts.push(port);
      return listen([8787, 8234].includes(port) ? 0 : port, host);
    };
    return server;
  };
  return { ...http, createServer };
});

const world = await startHttpWorld();

const basePath = '/api/reins';
const json = (body) => ({
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify(body),
});

async function over(listener) {
  const { url } = await listen(listener);
  return (path, init) => fetch(`${url}${path}`, init);
}

const mounts = {
  Hono: (handler) => {
    const app = new Hono().all(`${basePath}/*`, (c) => handler(c.req.raw));
    return over(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  },
  Express: (handler) => over(express().use(basePath, toNodeListener(handler))),
  'Express, after its JSON parser': (handler) =>
    over(express().use(express.json()).use(basePath, toNodeListener(handler))),
  'Next.js route exports': (handler) => {
    const exported = { GET: handler, POST: handler };
    return (path, init) =>
      exported[init?.method ?? 'GET'](new Request(`http://localhost${path}`, init), { params: Promise.resolve({}) });
  },
};

test.each(Object.keys(mounts))('starts, streams, survives a disconnect and refuses in %s', async (name) => {
  const send = await mounts[name](
    createHandler({ reins: world.reins, authorize: everyone, basePath, maxBodyBytes: 1000 }),
  );
  const { id } = await (await send(`${basePath}/runs`, json({ agent: 'support', input: 'call pay' }))).json();
  const leaving = new AbortController();
  const events = await send(`${basePath}/runs/${id}/events`, { signal: leaving.signal });
  await readUntil(events.body.getReader(), 'approval_requested');
  leaving.abort();

  expect((await send(`${basePath}/runs/${id}/approvals/a1/approve`, json())).status).toBe(200);
  expect(await (await send(`${basePath}/runs/${id}/result`)).json()).toMatchObject({
    status: 'completed',
    text: 'paid',
  });
  const large = await send(`${basePath}/runs`, json({ agent: 'support', input: 'x'.repeat(2000) }));
  expect(await large.json()).toMatchObject({ status: 413, code: 'too_large' });
});

test("leaves a body over the limit of Express's parser to that parser", async () => {
  const handler = createHandler({ reins: world.reins, authorize: everyone, basePath });
  const send = await over(
    express()
      .set('env', 'test')
      .use(express.json({ limit: 10 }))
      .use(basePath, toNodeListener(handler)),
  );
  const { status, headers } = await send(`${basePath}/runs`, json({ agent: 'support', input: 'hi' }));
  expect([status, headers.get('content-type')]).toEqual([413, expect.stringContaining('text/html')]);
});

test('answers an oversized upload while it is still being sent', async () => {
  const handler = createHandler({ reins: world.reins, authorize: everyone, maxBodyBytes: 1000 });
  const { url } = await listen(toNodeListener(handler));
  const upload = request(`${url}/runs`, json());
  upload.write(' '.repeat(2000));
  const [response] = await once(upload, 'response');
  upload.destroy();
  expect(response.statusCode).toBe(413);
});

describe('serve', () => {
  async function start(options) {
    const server = await serve({ reins: world.reins, port: 0, ...options });
    onTestFinished(() => server.close());
    // Unlike fetch, this client sends the Host that it is given.
    const statusWith = async (headers) =>
      (await once(request(`${server.url}/runs`, { headers }).end(), 'response'))[0].resume().statusCode;
    return { ...server, statusWith };
  }

  test('listens on loopback, for the tenant that it is given', async () => {
    const { url } = await start({ tenant: 'acme' });
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const response = await fetch(`${url}/runs`, json({ agent: 'support', input: 'hi' }));
    expect(await response.json()).toMatchObject({ tenant: 'acme' });
  });

  test.each([
    ['http', serve, '', 8787],
    ['console', serveConsole, '/api', 8234],
  ])(
    'acts as "%s" on a port of its own, shows requests, and neither erases nor imports',
    async (actor, host, base, port) => {
      const { url, close } = await host({ reins: world.reins, tenant: actor });
      onTestFinished(close);
      expect(askedPorts.at(-1)).toBe(port);
      const send = (path, init) => fetch(`${url}${base}${path}`, init);
      const { id } = await (await send('/runs', json({ agent: 'support', input: 'call pay' }))).json();
      await readUntil((await send(`/runs/${id}/events`)).body.getReader(), 'approval_requested');
      expect((await send(`/runs/${id}/requests/1`)).status).toBe(200);
      expect(await (await send(`/runs/${id}/approvals/a1/deny`, json())).json()).toMatchObject({ by: actor });
      expect((await send('/tenant/erase', json())).status).toBe(403);
      expect((await send('/threads/new/import', json({ messages: [{ role: 'user', content: 'hi' }] }))).status).toBe(
        403,
      );
    },
  );

  test.each(['0.0.0.0', '::', '', '127.0.0.1.example'])('refuses the host "%s" without a token', async (host) => {
    for (const start of [serve, serveConsole]) {
      await expect(start({ reins: world.reins, host, port: 0 })).rejects.toMatchObject({
        code: 'invalid_config',
        message: expect.stringContaining('Set a token'),
      });
    }
  });

  test('refuses an empty token, and says when the port is taken', async () => {
    await expect(start({ token: '' })).rejects.toThrow('not empty');
    const port = Number(new URL((await start()).url).port);
    await expect(start({ port })).rejects.toThrow(`port ${port}`);
  });

  test('takes only its token', async () => {
    const { statusWith } = await start({ token: 'secret' });
    for (const authorization of ['', 'secret', 'Bearer ', 'Bearer secre', 'Bearer secrets', 'Basic secret']) {
      expect(await statusWith({ authorization })).toBe(401);
    }
    expect(await statusWith({ authorization: 'Bearer secret', host: 'reins.example' })).toBe(200);
  });

  test('refuses web pages while it has no token', async () => {
    const { statusWith } = await start();
    for (const headers of [
      { host: 'rebound.example:8787' },
      { host: 'localhost.example' },
      { origin: 'https://page.example' },
      { origin: 'http://localhost:3000' },
      { origin: 'null' },
      { 'sec-fetch-site': 'cross-site' },
    ]) {
      expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
    }
    expect(await statusWith({ host: 'localhost:8787', 'sec-fetch-site': 'none' })).toBe(200);
    expect(await statusWith({ host: '[::1]:8787' })).toBe(200);
  });

  test('closes with a stream open, and leaves the run alone', async () => {
    const { url, close } = await start();
    const run = await world.reins.start({ agent: 'support', input: 'call pay' });
    await readUntil((await fetch(`${url}/runs/${run.id}/events`)).body.getReader(), 'approval_requested');
    await close();
    await run.approve('a1');
    expect((await run.result()).status).toBe('completed');
  });
});
