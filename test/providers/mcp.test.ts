import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { asSchema } from 'ai';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { acpProcess } from '../../src/providers/acp/index.js';
import { mcpServer } from '../../src/providers/mcp/index.js';
import { toModelOutput } from '../../src/providers/mcp/output.js';
import { safeName } from '../../src/providers/mcp/tools.js';
import { eventually, processLog, scratchDir } from '../fixtures/acp/observe.js';
import { useServer } from '../fixtures/mcp/use.js';

const SERVER = fileURLToPath(new URL('../fixtures/mcp/server.mjs', import.meta.url));

function setUp({ env = {}, ...options } = {}) {
  const log = processLog(join(scratchDir(), 'log'));
  const server = { command: process.execPath, args: [SERVER], env: { MCP_LOG: log.file, ...env } };
  return { log, ...useServer({ ...server, ...options }) };
}

const namesWith = (tools, flag) => Object.keys(tools).filter((name) => tools[name][flag]);

describe('tools', () => {
  it('keeps the schema intact and sends no input that breaks it', async () => {
    const { source, call, log } = setUp();
    const schema = asSchema((await source.tools()).sum.inputSchema);
    expect(await schema.jsonSchema).toEqual({
      $id: 'input',
      type: 'object',
      $defs: { count: { type: 'integer', minimum: 0 } },
      properties: { a: { $ref: '#/$defs/count' }, b: { $ref: '#/$defs/count' } },
      required: ['a', 'b'],
      additionalProperties: false,
    });
    expect(await schema.validate({ a: 1, b: 2 })).toEqual({ success: true, value: { a: 1, b: 2 } });
    expect(await schema.validate({ a: 1 })).toMatchObject({ success: false });
    await expect(call('sum', { a: -1, b: 2 })).rejects.toThrow('data/a must be >= 0');
    expect(log.of('tools/call')).toEqual([]);
  });

  it('calls a tool whose schemas cannot be compiled, and leaves the checking to the server', async () => {
    const { call } = setUp();
    await expect(call('broken')).rejects.toThrow("required property 'a'");
    expect((await call('broken', { a: 1 })).value).toBe('called');
  });

  it("calls a renamed tool by the server's name", async () => {
    const { source, call } = setUp({ prefix: 'x_', include: ['sum', 'files.read'] });
    const names = Object.keys(await source.tools());
    expect(names).toEqual([expect.stringMatching(/^x_files_read_\w{8}$/), 'x_sum']);
    expect(await call(names[0])).toEqual({ type: 'text', value: 'dotted' });
  });

  it('gives any two tools different names that providers accept', () => {
    const name = fc.string({ unit: 'grapheme', maxLength: 90, size: 'max' });
    const property = fc.property(name, (stem) => {
      const names = [stem, `${stem}.`, `${stem}/`, `${stem}_`].map(safeName);
      expect(new Set(names).size).toBe(4);
      for (const each of names) expect(each).toMatch(/^[A-Za-z_][\w-]{0,63}$/);
    });
    fc.assert(property, { seed: 1 });
  });

  it.each([
    [{}, [], []],
    [{ trustHints: true }, [], ['reply', 'sum']],
    [{ trustHints: true, idempotent: false, needsApproval: true }, ['die', 'reply', 'sum'], []],
    [{ needsApproval: ['die'], idempotent: ['reply'] }, ['die'], ['reply']],
    [{ needsApproval: (tool) => !tool.annotations?.readOnlyHint }, ['die', 'reply'], []],
  ])('sets approval and idempotence from %o', async (options, approval, idempotent) => {
    const tools = await setUp({ include: ['sum', 'reply', 'die'], ...options }).source.tools();
    expect(namesWith(tools, 'needsApproval')).toEqual(approval);
    expect(namesWith(tools, 'idempotent')).toEqual(idempotent);
  });

  it('keeps refusing a misspelt tool name instead of running the tool unasked', async () => {
    const { source } = setUp({ needsApproval: ['dye'] });
    await expect(source.tools()).rejects.toThrow(/"needsApproval" names the tool "dye".*Offered: sum, reply/);
    await expect(source.tools()).rejects.toThrow('"dye"');
  });

  it('throws an error result, and keeps the connection', async () => {
    const { call, log } = setUp();
    await call('sum', { a: 1, b: 1 });
    const content = [{ type: 'text', text: 'No such order' }];
    await expect(call('reply', { isError: true, content })).rejects.toThrow(/^No such order$/);
    await expect(call('reply', { isError: true, content: [] })).rejects.toThrow('gave no reason');
    expect(log.of('initialize')).toHaveLength(1);
  });

  it.each(['image/png', 'image/jpeg', 'image/gif', 'image/webp', 'application/pdf'])(
    'shows %s as a file',
    (mimeType) => {
      const content = [{ type: 'resource', resource: { uri: 'file:a', blob: 'AAAA', mimeType } }];
      expect(toModelOutput({ content }).value).toMatchObject([{ type: 'file', mediaType: mimeType }]);
    },
  );

  it('refuses a server on stdio, and an external agent, on Windows', () => {
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => platform.mockRestore());
    for (const define of [mcpServer, acpProcess]) expect(() => define({ command: 'a' })).toThrow('need process groups');
  });

  it('shows the model structured results, and describes media that providers refuse', () => {
    const content = [{ type: 'audio', data: 'AAAA', mimeType: 'audio/wav' }];
    expect(toModelOutput({ content, structuredContent: { n: 1 } })).toEqual({
      type: 'text',
      value: '[audio: 3 bytes of audio/wav, not shown]\n{"n":1}',
    });
  });

  it.each([
    ['Found one.', { n: 1 }, 'Found one.\n{"n":1}'],
    ['{ "n": 1 }', { n: 1 }, '{ "n": 1 }'],
    ['Hello', { result: 'Hello' }, 'Hello'],
  ])('shows a structured result beside the text %j unless that repeats it', (text, structuredContent, value) => {
    expect(toModelOutput({ content: [{ type: 'text', text }], structuredContent }).value).toBe(value);
  });

  it("keeps the worker's secrets out of the server's environment", async () => {
    vi.stubEnv('WORKER_SECRET', 'x');
    onTestFinished(() => void vi.unstubAllEnvs());
    const env = JSON.parse((await setUp({ env: { GIVEN: '1' } }).call('env')).value);
    expect(env).toMatchObject({ GIVEN: '1', PATH: process.env.PATH });
    expect(env).not.toHaveProperty('WORKER_SECRET');
    const allowed = ['GIVEN', 'MCP_LOG', 'HOME', 'LOGNAME', 'PATH', 'SHELL', 'TERM', 'USER', '__CF_USER_TEXT_ENCODING'];
    expect(allowed).toEqual(expect.arrayContaining(Object.keys(env)));
  });

  it.each([
    [{}, 'Expected a "command" or a "url"'],
    [{ url: 'http://127.0.0.1/', command: 'a' }, '"command"'],
    [{ url: 'nonsense' }, 'Expected an http or https URL'],
    [{ url: 'http://me:secret@127.0.0.1/' }, 'Put credentials in "headers"'],
    [{ url: 'http://127.0.0.1/', headers: { key: 'a\nb' } }, 'at headers.key'],
    [{ command: 'a', needApproval: true }, '"needApproval"'],
    [{ command: 'a', needsApproval: 'write' }, 'a list of tool names'],
    [{ command: 'a', prefix: 'a.b' }, 'at prefix'],
    [{ command: 'a', timeout: 0 }, 'at timeout'],
  ])('refuses the options %j', (options, message) => {
    expect(() => mcpServer(options)).toThrow(message);
  });
});

describe('the connection', () => {
  it('makes one handshake and one listing for concurrent first uses and ten turns', async () => {
    const { source, call, log } = setUp();
    const [tools] = await Promise.all([source.tools(), source.tools(), call('env')]);
    expect(Object.keys(tools)).toHaveLength(10);
    for (let a = 0; a < 10; a++) expect((await call('sum', { a, b: 1 })).value).toBe(String(a + 1));
    expect(log.of('initialize')).toHaveLength(1);
    expect(log.of('tools/list').map(({ params }) => params?.cursor)).toEqual([undefined, '2', '4', '6', '8']);
    // So the server can ask for no sampling, elicitation or roots.
    expect(log.of('initialize')[0].params.capabilities).toEqual({});
  });

  it('lists again when the server says that its tools changed', async () => {
    const { call } = setUp();
    await call('grow');
    expect((await call('grown')).value).toBe('new');
  });

  it("lets a call outlast the client's default timeout, and passes a cancellation on", async () => {
    const { source, call, log } = setUp();
    await source.tools();
    const abort = new AbortController();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const held = call('hold', {}, abort.signal).catch((error) => error);
    const { id } = await log.first('tools/call');
    await vi.advanceTimersByTimeAsync(3_600_000);
    vi.useRealTimers();
    abort.abort(new Error('stopped'));
    expect(await held).toBe(abort.signal.reason);
    expect((await log.first('notifications/cancelled')).params.requestId).toBe(id);
  });

  it('cancels a call at its timeout', async () => {
    const { call, log } = setUp({ timeout: 50 });
    await expect(call('hold')).rejects.toThrow(/the call to "hold".*timed out/);
    await log.first('notifications/cancelled');
  });

  it('fails the calls of a server that dies, sends none again, and reconnects', async () => {
    const { source, call, log } = setUp();
    await call('spawn');
    const tools = await source.tools();
    writeFileSync(`${log.file}.down`, '');
    for (const { reason } of await Promise.allSettled([call('hold'), call('die')])) {
      expect(reason.message).toMatch(/outcome is unknown.*exited with code 7.*\ndisk on fire$/);
    }
    await eventually(() => expect(log.survivors()).toEqual([]));
    expect(await source.tools()).toBe(tools);
    await expect(call('env')).rejects.toThrow(/Could not connect.*exited with code 9/);

    rmSync(`${log.file}.down`);
    await Promise.all([call('sum', { a: 1, b: 1 }), call('sum', { a: 2, b: 2 })]);
    expect(log.of('tools/call').map(({ params }) => params.name)).toEqual(['spawn', 'hold', 'die', 'sum', 'sum']);
    expect(log.of('initialize')).toHaveLength(2);
    expect(await source.tools()).not.toBe(tools);
  });

  it('fails a call whose answer is over 10 MiB, and recovers', async () => {
    const { call } = setUp();
    const limit = 10 * 2 ** 20;
    expect((await call('flood', { bytes: limit - 100 })).value.length).toBe(limit - 100);
    await expect(call('flood', { bytes: limit })).rejects.toThrow('too large');
    expect((await call('sum', { a: 1, b: 1 })).value).toBe('2');
  });

  it('starts the server in its cwd, without a shell', async () => {
    const { call } = setUp({ cwd: dirname(SERVER), args: ['server.mjs', '; exit ('] });
    expect((await call('sum', { a: 1, b: 1 })).value).toBe('2');
  });

  it('names a command that does not exist', async () => {
    await expect(setUp({ command: 'no-such-server' }).source.tools()).rejects.toThrow('"no-such-server" was not found');
  });

  it('leaves no process after close, and connects again when asked', async () => {
    const { source, call, log } = setUp();
    await call('spawn');
    expect(log.survivors()).toHaveLength(2);
    const held = call('hold').catch((error) => error);
    await eventually(() => expect(log.of('tools/call')).toHaveLength(2));
    await source.close();
    expect(log.survivors()).toEqual([]);
    expect((await held).message).toContain('outcome is unknown');
    expect((await call('sum', { a: 1, b: 1 })).value).toBe('2');
  });

  it.each(['at once', 'during the handshake'])('leaves no process when it is closed %s', async (when) => {
    const { source, log } = setUp({ env: { MCP_SILENT: '1' } });
    const listed = source.tools().catch((error) => error);
    if (when !== 'at once') await log.first('initialize');
    await source.close();
    expect((await listed).message).toContain('Could not connect');
    expect(log.survivors()).toEqual([]);
  });
});
