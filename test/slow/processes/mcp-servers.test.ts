import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it, onTestFinished } from 'vitest';
import { eventually, processLog, scratchDir } from '../../fixtures/acp/observe.js';
import { entryOf, startEverything } from '../../fixtures/mcp/real-servers.js';
import { useServer } from '../../fixtures/mcp/use.js';

const LONG = ['trigger-long-running-operation', { duration: 600, steps: 6_000 }];

it('a stdio server and what it started end after their worker is killed', async () => {
  const log = processLog(join(scratchDir(), 'log'));
  const args = [fileURLToPath(new URL('../../fixtures/mcp/server.mjs', import.meta.url))];
  const program = `
    const { mcpServer } = await import('${new URL('../../../src/providers/mcp/index.ts', import.meta.url)}');
    const source = mcpServer(${JSON.stringify({ command: process.execPath, args, env: { MCP_LOG: log.file } })});
    await (await source.tools()).spawn.execute({}, {});
    process.send('called');`;
  const worker = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', program], {
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  onTestFinished(() => void worker.kill('SIGKILL'));
  await once(worker, 'message');
  expect(log.survivors()).toHaveLength(2);
  worker.kill('SIGKILL');
  await eventually(() => expect(log.survivors()).toEqual([]));
});

describe('server-filesystem over stdio', () => {
  it('writes, reads and reports errors, with idempotence from its hints', async () => {
    const dir = scratchDir();
    const args = [entryOf('server-filesystem'), dir];
    const { source, call } = useServer({ command: process.execPath, args, trustHints: true });
    const path = join(dir, 'note.txt');
    await call('write_file', { path, content: 'héllo' });
    expect(readFileSync(path, 'utf8')).toBe('héllo');
    expect(await call('read_text_file', { path })).toEqual({ type: 'text', value: 'héllo' });
    await expect(call('read_text_file', { path: join(dir, 'missing') })).rejects.toThrow('ENOENT');
    await expect(call('write_file', { path })).rejects.toThrow("must have required property 'content'");
    expect(await source.tools()).toMatchObject({
      read_text_file: { idempotent: true },
      edit_file: { idempotent: false },
    });
  });
});

describe('server-everything over HTTP', () => {
  it('serves ten turns, images and resources in one session, and ends it at close', async () => {
    const server = await startEverything();
    const { source, call } = useServer({ url: new URL(server.url), headers: { authorization: 'Bearer k' } });
    for (let turn = 0; turn < 10; turn++) {
      expect((await call('echo', { message: `m${turn}` })).value).toBe(`Echo: m${turn}`);
    }
    expect((await call('get-tiny-image')).value).toContainEqual({
      type: 'file',
      mediaType: 'image/png',
      data: { type: 'data', data: expect.stringMatching(/^iVBOR/) },
    });
    for (const resourceType of ['Text', 'Blob']) {
      const { value } = await call('get-resource-reference', { resourceType, resourceId: 1 });
      expect(value).toMatch(/Resource demo:\S+\nResource 1: This is a/);
    }
    expect((await call('get-resource-links', { count: 1 })).value).toMatch(/Resource ".+" at demo:/);
    await source.close();
    await eventually(() => expect(server.count('DELETE')).toBe(1));
    expect(server.requests.filter(({ headers }) => !headers['mcp-session-id'])).toHaveLength(1);
    expect(new Set(server.requests.map(({ headers }) => headers.authorization))).toEqual(new Set(['Bearer k']));
  });

  it('keeps the session after a cancelled call, and fails the running call when the server dies', async () => {
    const server = await startEverything();
    const { source, call } = useServer({ url: server.url });
    await source.tools();
    const abort = new AbortController();
    const cancelled = call(...LONG, abort.signal).catch((error) => error);
    const running = call(...LONG).catch((error) => error);
    // The handshake, its confirmation and the listing come first.
    await eventually(() => expect(server.count('POST')).toBeGreaterThanOrEqual(5));
    abort.abort();
    expect(await cancelled).toBe(abort.signal.reason);
    await call('echo', { message: 'still here' });
    expect(server.requests.filter(({ headers }) => !headers['mcp-session-id'])).toHaveLength(1);

    await server.kill();
    expect((await running).message).toMatch(/was lost during the call.*outcome is unknown/);
    expect(await source.tools()).toHaveProperty('echo');
    await expect(call('echo', { message: 'a' })).rejects.toThrow(/Could not connect.*ECONNREFUSED/);
    await startEverything(server.port);
    expect((await call('echo', { message: 'b' })).value).toBe('Echo: b');
  });

  it('opens a new session, with no failed call, after the server restarts while idle', async () => {
    const server = await startEverything();
    const { call } = useServer({ url: server.url, versionNegotiation: { mode: 'auto' } });
    await call('echo', { message: 'a' });
    await eventually(() => expect(server.count('GET')).toBe(1));
    await server.kill();
    await startEverything(server.port);
    expect((await call('echo', { message: 'b' })).value).toBe('Echo: b');
  });
});
