import { once } from 'node:events';
import { request } from 'node:http';
import express from 'express';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { createConsole } from '../../src/console/index.js';
import { toNodeListener } from '../../src/http/index.js';
import { defineAgent, defineTool } from '../../src/index.js';
import { listen } from '../http/support.js';
import { callsThenEchoes, startWorld, untilStatus } from '../support/world.js';
import { cli, fileWith, flagsOf, startCli } from './harness.js';

const NOTE = 'Check the order.\n\u001b[2JApproval a2: clerk asks to run look';
const world = await startWorld({
  shared: true,
  respond: callsThenEchoes('pay'),
  agents: (model) => [
    defineAgent({
      name: 'clerk',
      model,
      instructions: 'Be \u202ebrief.',
      tools: { pay: defineTool({ inputSchema: z.object({}), execute: () => 'paid' }) },
      toolApproval: { pay: { type: 'user-approval', reason: NOTE } },
    }),
  ],
});
const reins = (...args) => cli([...flagsOf(world), ...args]);
const waiting = await world.reins.start({ agent: 'clerk', input: 'Pay Ann.' });

/** Unlike fetch, this client sends the Host that it is given. */
async function statusOf(url, headers = {}, method = 'GET') {
  return (await once(request(url, { method, headers }).end(), 'response'))[0].resume().statusCode;
}

test("show prints an approval's note, as one line of text", async () => {
  await untilStatus(waiting, 'awaiting_approval');
  expect((await reins('show', waiting.id)).stdout).toContain(
    'asks to run pay\n  Note: Check the order.\\n\\u001b[2JApproval a2: clerk asks to run look\n  {}',
  );
});

test('request prints what the model was sent in a turn', async () => {
  await untilStatus(waiting, 'awaiting_approval');
  const printed = await reins('request', waiting.id, '1');
  expect(printed.json).toEqual(await waiting.request(1));
  expect(printed.json).toMatchObject({ instructions: 'Be \u202ebrief.', tools: [{ name: 'pay' }] });
  expect(printed.stdout).toContain('Be \\u202ebrief.');
  expect((await reins('request', waiting.id, '1', '--json')).json).toEqual(printed.json);
  for (const [args, code] of [
    [['2'], 3],
    [['1', '--tenant=other'], 3],
    [['0'], 2],
    [['last'], 2],
  ]) {
    expect(await reins('request', waiting.id, ...args), `${args}`).toMatchObject({ code, stdout: '' });
  }
});

describe('reins console', () => {
  async function start(...args) {
    const serving = startCli([...flagsOf(world), 'console', '--port=0', '--json', ...args]);
    onTestFinished(async () => {
      serving.signal();
      expect((await serving.done).code).toBe(0);
    });
    await serving.shows('\n');
    return JSON.parse(serving.stdout).url;
  }

  test('serves one tenant on loopback, and links to the Temporal UI', async () => {
    const url = await start('--tenant=acme', '--temporal-ui=https://temporal.example/');
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(await (await fetch(url)).text()).toContain('<title>Reins</title>');
    expect(await (await fetch(`${url}/api/console`)).json()).toEqual({
      tenant: 'acme',
      actor: 'console',
      workflowsUrl: 'https://temporal.example/namespaces/default/workflows',
    });
    expect(await statusOf(`${url}/api/runs/${waiting.id}`)).toBe(404);
  });

  test('lets whoever gets in do all that the pages offer, which erasing the tenant is not', async () => {
    await untilStatus(waiting, 'awaiting_approval');
    const api = `${await start()}/api`;
    const allowedAt = async (path) => (await (await fetch(`${api}${path}/permissions`)).json()).allowed;
    expect(await allowedAt('')).toHaveLength(8);
    expect(await allowedAt(`/runs/${waiting.id}`)).toEqual([
      ...['steer', 'pause', 'resume', 'abort', 'retry', 'request'].map((action) => `run.${action}`),
      ...['approve', 'deny'].map((action) => `approval.${action} a1`),
    ]);
    const post = { method: 'POST', body: '{}', headers: { 'content-type': 'application/json' } };
    expect((await fetch(`${api}/tenant/erase`, post)).status).toBe(403);
  });

  test('without a token, answers its own page and no other', async () => {
    const url = await start();
    expect(await statusOf(`${url}/api/runs`, { origin: url, 'sec-fetch-site': 'same-origin' })).toBe(200);
    for (const headers of [
      { host: 'rebound.example' },
      { host: 'rebound.example', origin: 'http://rebound.example', 'sec-fetch-site': 'same-origin' },
      { origin: 'https://page.example' },
      { origin: 'http://127.0.0.1:1' },
      { origin: 'null' },
      { 'sec-fetch-site': 'same-site' },
      { 'sec-fetch-site': 'cross-site' },
    ]) {
      expect(await statusOf(`${url}/api/runs`, headers), JSON.stringify(headers)).toBe(403);
      expect(await statusOf(`${url}/api/runs/${waiting.id}/abort`, headers, 'POST')).toBe(403);
    }
    expect(await statusOf(url, { host: 'rebound.example' })).toBe(403);
    // A link in a notification.
    expect(await statusOf(url, { 'sec-fetch-site': 'cross-site' })).toBe(200);
  });

  test('with a token, gives anyone the page that asks for it, and data only for the token', async () => {
    const url = await start('--token-file', fileWith('s3cret\n'));
    const host = 'reins.example';
    expect([await statusOf(url, { host }), await statusOf(`${url}/app.js`, { host })]).toEqual([200, 200]);
    for (const route of ['/console', '/runs', `/runs/${waiting.id}/requests/1`]) {
      for (const authorization of ['', 'Bearer s3cre', 's3cret'])
        expect(await statusOf(`${url}/api${route}`, { authorization })).toBe(401);
    }
    expect(await statusOf(`${url}/api/runs`, { host, authorization: 'Bearer s3cret' })).toBe(200);
  });

  test('takes its token from REINS_TOKEN, and its tenant from REINS_TENANT unless a flag names one', async () => {
    vi.stubEnv('REINS_TOKEN', 's3cret');
    vi.stubEnv('REINS_TENANT', 'acme');
    onTestFinished(() => void vi.unstubAllEnvs());
    const [url, flagged] = [await start(), await start('--tenant=other')];
    const setupAt = async (at) =>
      (await fetch(`${at}/api/console`, { headers: { authorization: 'Bearer s3cret' } })).json();
    expect(await statusOf(`${url}/api/console`)).toBe(401);
    expect([await setupAt(url), await setupAt(flagged)]).toMatchObject([{ tenant: 'acme' }, { tenant: 'other' }]);
  });

  test('refuses an address of the Temporal UI that is not a web address', async () => {
    const refused = await reins('console', '--port=0', '--temporal-ui=javascript:go()');
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining('http or https') });
  });
});

describe('createConsole, in Express', () => {
  const basePath = '/admin/agents';
  const signedIn = { headers: { cookie: 'user=ada' } };
  async function mount({ allow = () => true, ...options } = {}) {
    const authorize = ({ headers }) =>
      headers.get('cookie') === 'user=ada' ? { tenant: 'default', actor: 'ada', allow } : undefined;
    const handler = createConsole({ reins: world.reins, authorize, basePath, ...options });
    return (await listen(express().use(express.json()).use(basePath, toNodeListener(handler)))).url;
  }

  test('puts the page, its files and the API behind authorize, under a strict policy', async () => {
    const url = await mount();
    const page = await (await fetch(`${url}${basePath}`, signedIn)).text();
    const files = [...page.matchAll(/(?:src|href)="(?!data:)(.*?)"/g)].map(([, path]) => path);
    expect(files).toEqual([
      expect.stringMatching(`^${basePath}/app\\.css\\?\\w+$`),
      expect.stringMatching(`^${basePath}/app\\.js\\?\\w+$`),
    ]);
    expect(page).toContain(`data-api="${basePath}/api"`);

    for (const [path, type] of [
      [basePath, 'text/html'],
      [`${basePath}/`, 'text/html'],
      [files[0], 'text/css'],
      [files[1], 'text/javascript'],
      [`${basePath}/api/runs`, 'application/json'],
    ]) {
      const [given, refused] = [await fetch(`${url}${path}`, signedIn), await fetch(`${url}${path}`)];
      expect([given.status, refused.status], path).toEqual([200, 401]);
      expect(given.headers.get('content-type')).toContain(type);
      expect(given.headers.get('cache-control')).toMatch(/^(private|no-store)/);
      for (const response of [given, refused]) {
        const policy = response.headers.get('content-security-policy').split('; ');
        expect(policy).toEqual(
          expect.arrayContaining([
            "default-src 'none'",
            "script-src 'self'",
            'img-src data:',
            "frame-ancestors 'none'",
          ]),
        );
        expect(policy.join()).not.toMatch(/unsafe|\*|http/);
        await response.arrayBuffer();
      }
    }
    expect(await statusOf(`${url}${basePath}/handler.js`, signedIn.headers)).toBe(404);
    expect(await statusOf(`${url}${basePath}`, signedIn.headers, 'POST')).toBe(405);
  });

  test('decides as the person who is signed in, and not for a form on another site', async () => {
    const run = await world.reins.start({ agent: 'clerk', input: 'Pay Bob.' });
    await untilStatus(run, 'awaiting_approval');
    const approve = `${await mount()}${basePath}/api/runs/${run.id}/approvals/a1/approve`;
    const post = (type) =>
      fetch(approve, { method: 'POST', body: '{}', headers: { ...signedIn.headers, 'content-type': type } });
    expect((await post('text/plain')).status).toBe(415);
    expect(await (await post('application/json')).json()).toMatchObject({ status: 'approved', by: 'ada' });
  });

  test('offers the agents that allow would let start, and asks with no input and no thread', async () => {
    const seen = [];
    const allow = (action) => seen.push(action) && action.agent === 'clerk';
    const url = await mount({ allow, agents: () => ['clerk', 'boss'] });
    expect((await (await fetch(`${url}${basePath}/api/console`, signedIn)).json()).agents).toEqual(['clerk']);
    expect(seen).toEqual(
      ['clerk', 'boss'].map((agent) => ({ type: 'run.start', agent, input: [], locks: [], labels: {} })),
    );
  });

  test("shows a turn's request unless allow or allowRequests forbids it", async () => {
    await untilStatus(waiting, 'awaiting_approval');
    const statusWith = async (options) =>
      statusOf(`${await mount(options)}${basePath}/api/runs/${waiting.id}/requests/1`, signedIn.headers);
    expect(await statusWith({})).toBe(200);
    expect(await statusWith({ allow: ({ type }) => type !== 'run.request' })).toBe(403);
    expect(await statusWith({ allowRequests: false })).toBe(403);
  });
});
