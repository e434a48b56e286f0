import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createSecureServer, connect as dial } from 'node:http2';
import { join } from 'node:path';
import { Client, Connection } from '@temporalio/client';
import { historyToJSON } from '@temporalio/common/proto-utils';
import pg from 'pg';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { connect } from '../../../src/client/index.js';
import { defineAgent, defineTool } from '../../../src/index.js';
import { connectionOptionsOf, namespaceOf, taskQueueOf } from '../../../src/temporal/settings.js';
import { createWorker } from '../../../src/worker/index.js';
import { settingsOf } from '../../../src/worker/options.js';
import { freshStore } from '../../support/stores.js';
import { tempFolder } from '../../support/temp.js';
import { callsThenEchoes, startWorld, untilStatus } from '../../support/world.js';

const refund = defineTool({ inputSchema: z.object({}), needsApproval: true, execute: () => 'Refunded secretly.' });
const agents = (model) => [defineAgent({ name: 'support', model, tools: { refund } })];
const respond = callsThenEchoes('refund');

async function completeRun(reins) {
  const run = await reins.start({ agent: 'support', input: 'Hello' });
  await untilStatus(run, 'awaiting_approval');
  await run.approve('a1');
  expect(await run.result()).toMatchObject({ status: 'completed', text: 'Refunded secretly.' });
  return run;
}

/** Stands where Temporal Cloud would: it asks for a client certificate, notes each call's key, and passes it on. */
async function startTlsFront() {
  const folder = tempFolder();
  const [cert, key] = ['cert.pem', 'key.pem'].map((name) => join(folder, name));
  const subject = ['-subj', '/CN=temporal.test', '-addext', 'subjectAltName=DNS:temporal.test'];
  const leaf = ['-addext', 'basicConstraints=critical,CA:FALSE', '-newkey', 'rsa:2048', '-nodes', '-days', '2'];
  execFileSync('openssl', ['req', '-x509', ...subject, ...leaf, '-keyout', key, '-out', cert], { stdio: 'ignore' });

  const upstream = dial(`http://${inject('temporalAddress')}`);
  const calls = [];
  const front = createSecureServer({
    cert: readFileSync(cert),
    key: readFileSync(key),
    ca: readFileSync(cert),
    requestCert: true,
  });
  front.on('session', (session) => onTestFinished(() => session.destroy()));
  front.on('stream', (incoming, headers) => {
    calls.push({ method: headers[':path'].split('/').at(-1), authorization: headers.authorization });
    const outgoing = upstream.request({ ...headers, ':scheme': 'http' });
    const trailers = {};
    outgoing.on('trailers', (given) => Object.assign(trailers, given));
    outgoing.on('response', (given) => {
      if (incoming.destroyed) return;
      if ('grpc-status' in given) return incoming.respond(given, { endStream: true });
      incoming.respond(given, { waitForTrailers: true });
      outgoing.pipe(incoming).on('wantTrailers', () => incoming.sendTrailers(trailers));
    });
    incoming.on('close', () => outgoing.close()).pipe(outgoing);
    for (const stream of [incoming, outgoing]) stream.on('error', () => {});
  });
  await once(front.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void front.close(() => upstream.destroy()));
  return { address: `127.0.0.1:${front.address().port}`, cert, key, calls };
}

test("worker and client connect by mutual TLS and an API key from Temporal's standard variables", async () => {
  const world = await startWorld({ respond });
  const front = await startTlsFront();
  onTestFinished(() => void vi.unstubAllEnvs());
  for (const [name, value] of Object.entries({
    TEMPORAL_ADDRESS: front.address,
    TEMPORAL_API_KEY: 'the-key',
    TEMPORAL_TLS_SERVER_NAME: 'temporal.test',
    TEMPORAL_TLS_SERVER_CA_CERT_PATH: front.cert,
    TEMPORAL_TLS_CLIENT_CERT_DATA: readFileSync(front.cert, 'utf8'),
    TEMPORAL_TLS_CLIENT_KEY_PATH: front.key,
    REINS_STORE: world.options.store,
    REINS_TASK_QUEUE: world.options.taskQueue,
  })) {
    vi.stubEnv(name, value);
  }
  const worker = await createWorker({ agents: agents(world.server.model()), sweepInterval: false });
  const reins = await connect();
  const running = worker.run();
  await completeRun(reins).finally(() => Promise.all([reins.close(), worker.shutdown(), running]));

  expect(front.calls.map(({ method }) => method)).toEqual(
    expect.arrayContaining(['StartWorkflowExecution', 'PollWorkflowTaskQueue']),
  );
  expect(new Set(front.calls.map(({ authorization }) => authorization))).toEqual(new Set(['Bearer the-key']));
});

test.each([
  ['address', 'TEMPORAL_ADDRESS', 'localhost:7233', (options) => connectionOptionsOf(options).address],
  ['namespace', 'TEMPORAL_NAMESPACE', 'default', namespaceOf],
  ['apiKey', 'TEMPORAL_API_KEY', undefined, (options) => connectionOptionsOf(options).apiKey],
  ['taskQueue', 'REINS_TASK_QUEUE', 'reins', taskQueueOf],
  ['consoleUrl', 'REINS_CONSOLE_URL', undefined, (options) => settingsOf(options).consoleUrl],
])('the option %s comes before %s, and that before %s', (option, variable, fallback, read) => {
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv(variable, undefined);
  expect(read({})).toBe(fallback);
  vi.stubEnv(variable, 'https://variable.test');
  expect([read({}), read({ [option]: 'https://option.test' })]).toEqual([
    'https://variable.test',
    'https://option.test',
  ]);
});

test.each([
  [{}, false],
  [{ TEMPORAL_API_KEY: 'key' }, true],
  [{ TEMPORAL_TLS: 'TRUE' }, true],
  [{ TEMPORAL_API_KEY: 'key', TEMPORAL_TLS: 'false' }, false],
])('with %j, TLS is %s', (env, tls) => {
  expect(connectionOptionsOf({}, env).tls).toBe(tls);
});

test.each([
  [{ TEMPORAL_TLS: 'yes' }, 'Set it to true or false'],
  [{ TEMPORAL_TLS_CLIENT_CERT_DATA: 'pem' }, 'both or neither'],
  [{ TEMPORAL_TLS_SERVER_CA_CERT_PATH: '/no/such.pem' }, 'TEMPORAL_TLS_SERVER_CA_CERT_PATH cannot be read'],
])('%j is refused', (env, message) => {
  expect(() => connectionOptionsOf({}, env)).toThrow(message);
});

test('a payload codec covers all that a run puts into history, and hand-typed signals still work', async () => {
  const flip = (bytes) => Buffer.from(bytes).map((byte) => byte ^ 0xff);
  const codec = {
    encode: async (payloads) =>
      payloads.map(({ metadata, data }) => ({
        metadata: { ...metadata, flipped: Buffer.from('1') },
        data: flip(data ?? []),
      })),
    decode: async (payloads) =>
      payloads.map((payload) => (payload.metadata.flipped ? { ...payload, data: flip(payload.data ?? []) } : payload)),
  };
  const world = await startWorld({ agents, respond, dataConverter: { payloadCodecs: [codec] } });
  const reins = await connect({ ...world.options, dataConverter: { payloadCodecs: [codec] } });
  onTestFinished(() => reins.close());
  const run = await reins.start({ agent: 'support', input: 'Hello' });
  await untilStatus(run, 'awaiting_approval');
  await world.workflow(run).signal('approve', { id: 'a1', reason: 'Approved secretly.' });
  expect(await world.workflow(run).result()).toMatchObject({ text: 'Refunded secretly.' });

  const json = historyToJSON(await world.history(run));
  const texts = [...json.matchAll(/"data": ?"([^"]*)"/g)].map(([, data]) => Buffer.from(data, 'base64'));
  expect(texts.some((bytes) => flip(bytes).toString().includes('secretly'))).toBe(true);
  expect(texts.filter((bytes) => /secretly|refund|stored/.test(bytes.toString()))).toEqual([]);
});

test("a client uses a team's connection to Temporal, and leaves it open", async () => {
  const world = await startWorld({ agents, respond });
  const { address, ...options } = world.options;
  const connection = await Connection.connect({ address });
  onTestFinished(() => connection.close());
  const starts = vi.spyOn(connection.workflowService, 'startWorkflowExecution');
  const reins = await connect({ ...options, connection });
  await completeRun(reins);
  await reins.close();
  expect(starts).toHaveBeenCalled();
  await connection.workflowService.getSystemInfo({});
});

test.runIf(inject('postgresUrl'))(
  "Reins keeps to its schema in a team's database, and leaves their pool and client open",
  async () => {
    const pool = new pg.Pool({ connectionString: await freshStore('postgres'), max: 2 });
    const connection = await Connection.connect({ address: inject('temporalAddress') });
    onTestFinished(() => Promise.all([pool.end(), connection.close()]));
    await pool.query('create table runs (distance bigint); insert into runs values (42)');

    const world = await startWorld({ agents, respond, store: pool, schema: 'agents' });
    const reins = await connect({ ...world.options, schema: 'agents', client: new Client({ connection }) });
    await completeRun(reins);
    await Promise.all([reins.close(), world.close()]);

    expect((await pool.query('select * from runs')).rows).toEqual([{ distance: '42' }]);
    const tables = await pool.query(
      "select distinct schemaname from pg_tables where tablename in ('entries', 'migrations')",
    );
    expect(tables.rows).toEqual([{ schemaname: 'agents' }]);
    await connection.workflowService.getSystemInfo({});
  },
);
