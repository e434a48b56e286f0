import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { mcpServer } from '../../../src/providers/mcp/index.js';
import { processLog, scratchDir } from '../../fixtures/acp/observe.js';
import { entryOf, startEverything } from '../../fixtures/mcp/real-servers.js';
import { callsThenEchoes, eventOf, startWorld } from '../../support/world.js';
import { finish, named, ofType, play } from './script.js';

const worldWith = (options, more) =>
  startWorld({ agents: (model) => [named('user', model, { toolSources: [mcpServer(options)] })], ...more });

function fixtureServer(options) {
  const log = processLog(join(scratchDir(), 'log'));
  const args = [fileURLToPath(new URL('../../fixtures/mcp/server.mjs', import.meta.url))];
  return { log, options: { command: process.execPath, args, env: { MCP_LOG: log.file }, ...options } };
}

test('server-filesystem writes only once approved, and its errors reach the model', async () => {
  const dir = scratchDir();
  const path = join(dir, 'note.txt');
  const options = {
    command: process.execPath,
    args: [entryOf('server-filesystem'), dir],
    needsApproval: ['write_file'],
  };
  const write = { name: 'write_file', input: { path, content: 'héllo' } };
  const respond = callsThenEchoes(write, { name: 'read_text_file', input: { path } });
  const world = await worldWith(options, { respond });
  const run = await world.reins.start({ agent: 'user', input: 'Go.' });
  expect(await eventOf(run, 'tool_end')).toMatchObject({ tool: 'read_text_file', outcome: 'error' });
  expect(existsSync(path)).toBe(false);
  await run.approve('a1');
  expect((await finish(run)).text).toMatch(/wrote.* \| .*ENOENT/s);
  expect(readFileSync(path, 'utf8')).toBe('héllo');
});

test('server-everything serves ten turns with one handshake, and is reconnected after it dies', async () => {
  const server = await startEverything();
  const world = await worldWith({ url: server.url });
  const echo = { name: 'echo', input: { message: 'hi' } };
  const tenTurns = await play(world, 'user', ({ index }) => (index < 10 ? { calls: [echo] } : 'Done.'));
  expect(ofType(tenTurns.events, 'tool_end').map(({ output }) => output.value)).toEqual(Array(10).fill('Echo: hi'));
  expect(server.requests.filter(({ headers }) => !headers['mcp-session-id'])).toHaveLength(1);

  await server.kill();
  const down = await play(world, 'user', callsThenEchoes(echo));
  expect(down.status).toBe('completed');
  expect(ofType(down.events, 'tool_end')).toMatchObject([{ outcome: 'error' }]);
  await startEverything(server.port);
  expect((await play(world, 'user', callsThenEchoes(echo))).text).toBe('Echo: hi');
});

test("a server's schemas arrive intact, an abort is passed on, a death is survived, and it ends with the worker", async () => {
  const { log, options } = fixtureServer();
  const world = await worldWith(options);
  const sum = (input) => ({ name: 'sum', input });
  const { text, requests } = await play(world, 'user', callsThenEchoes(sum({ a: 1, b: 2 }), sum({ a: -1, b: 2 })));
  expect(text).toMatch(/^3 \| .*must be >= 0/);
  expect(log.of('tools/call')).toHaveLength(1);
  expect(requests[0].body.tools.at(-1).function.parameters).toMatchObject({
    $defs: { count: { minimum: 0 } },
    properties: { a: { $ref: '#/$defs/count' } },
  });

  world.server.respond = callsThenEchoes('hold');
  const run = await world.reins.start({ agent: 'user', input: 'Go.' });
  await expect.poll(() => log.of('tools/call')).toHaveLength(2);
  await run.abort();
  expect((await finish(run)).status).toBe('aborted');
  expect((await log.first('notifications/cancelled')).params.requestId).toBe(log.of('tools/call')[1].id);

  expect((await play(world, 'user', callsThenEchoes('die'))).text).toMatch(/code 7.*disk on fire/s);
  expect((await play(world, 'user', callsThenEchoes(sum({ a: 2, b: 2 })))).text).toBe('4');
  expect(log.of('initialize')).toHaveLength(2);
  await world.workers[0].shutdown();
  expect(log.survivors()).toEqual([]);
});

test('a source that two workers of a process share ends with the last of them', async () => {
  const { log, options } = fixtureServer();
  const toolSources = [mcpServer(options)];
  const world = await startWorld({ agents: (model) => [named('user', model, { toolSources })] });
  const sum = async () => (await play(world, 'user', callsThenEchoes({ name: 'sum', input: { a: 1, b: 2 } }))).text;
  expect(await sum()).toBe('3');
  const second = await world.startWorker();
  await world.workers[0].shutdown();
  expect(await sum()).toBe('3');
  expect(log.of('initialize')).toHaveLength(1);
  await second.shutdown();
  expect(log.survivors()).toEqual([]);
});

test.each([
  ['is not sent again by default', {}, 1],
  ['is sent again if it is idempotent', { idempotent: ['hold'] }, 2],
])('a call that its worker gave up %s', async (_, more, sent) => {
  const { log, options } = fixtureServer(more);
  const world = await worldWith(options, { respond: callsThenEchoes('hold') });
  const run = await world.reins.start({ agent: 'user', input: 'Go.' });
  await log.first('tools/call');
  await world.workers[0].shutdown();
  await world.startWorker({ timing: { toolTimeout: '2s' } });
  expect((await finish(run)).text).toContain('outcome is unknown');
  expect(log.of('tools/call')).toHaveLength(sent);
});

test('a run fails if the server never gave its tools, or lacks one that is named', async () => {
  const { log, options } = fixtureServer({ needsApproval: ['summ'] });
  const world = await worldWith(options, { retries: { provider: 1 } });
  writeFileSync(`${log.file}.down`, '');
  const down = await play(world, 'user', () => 'Hi.');
  expect(down.error).toMatchObject({ code: 'provider_unavailable', message: expect.stringContaining('MCP server') });
  rmSync(`${log.file}.down`);
  const { error } = await play(world, 'user', () => 'Hi.');
  expect(error).toMatchObject({ code: 'invalid_config', message: expect.stringContaining('"summ"') });
});
