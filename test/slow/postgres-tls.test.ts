import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, chownSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, inject, onTestFinished, test } from 'vitest';
import { connect } from '../../src/client/index.js';
import { defineAgent } from '../../src/index.js';
import { Store } from '../../src/store/store.js';
import { compile } from '../support/compile.js';
import { query, startPostgres } from '../support/postgres.js';
import { tempFolder } from '../support/temp.js';
import { startWorld } from '../support/world.js';

const folder = tempFolder();
const [ca, otherCa, cert, key] = ['ca.crt', 'other.crt', 'holder.crt', 'holder.key'].map((it) => join(folder, it));

function certify(path, name, ...more) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1'.split(' ');
  const files = ['-keyout', `${path}.key`, '-out', `${path}.crt`];
  execFileSync('openssl', [...request, ...files, '-subj', `/CN=${name}`, ...more], { cwd: folder, stdio: 'pipe' });
}

describe.runIf(inject('postgresUrl'))('PostgreSQL that insists on TLS', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let port: string;
  const urlOf = (parameters, user = 'reins:secret', host = '127.0.0.1') =>
    `postgres://${user}@${host}:${port}/postgres?${new URLSearchParams(parameters)}`;

  afterAll(() => server?.stop());
  beforeAll(async () => {
    server = await startPostgres();
    port = new URL(server.url).port;
    const [{ data_directory: data }] = await query(server.url, 'show data_directory');
    const signed = ['-CA', 'ca.crt', '-CAkey', 'ca.key'];
    for (const name of ['ca', 'other']) certify(name, name);
    certify('holder', 'holder', ...signed);
    certify(join(data, 'server'), 'server', ...signed, '-addext', 'subjectAltName=IP:127.0.0.1');
    writeFileSync(join(data, 'ca.crt'), readFileSync(ca));
    const { uid, gid } = statSync(data);
    for (const name of ['server.key', 'server.crt', 'ca.crt']) chownSync(join(data, name), uid, gid);
    chmodSync(join(data, 'server.key'), 0o600);
    const rules = ['host all postgres all trust', 'hostssl all reins all scram-sha-256', 'hostssl all holder all cert'];
    writeFileSync(join(data, 'pg_hba.conf'), rules.join('\n'));
    for (const statement of [
      "create role reins superuser login password 'secret'",
      'create role holder superuser login',
      'alter system set ssl = on',
      "alter system set ssl_ca_file = 'ca.crt'",
    ]) {
      await query(server.url, statement);
    }
    await server.restart();
  });

  test.each([
    ['a URL', () => urlOf({ sslmode: 'verify-full', sslrootcert: ca })],
    [
      'a client certificate',
      () => urlOf({ sslmode: 'verify-full', sslrootcert: ca, sslcert: cert, sslkey: key }, 'holder'),
    ],
    [
      "a team's pool",
      () => {
        const ssl = { ca: readFileSync(ca), cert: readFileSync(cert), key: readFileSync(key) };
        const pool = new pg.Pool({ connectionString: urlOf({}, 'holder'), ssl });
        onTestFinished(() => pool.end());
        return pool;
      },
    ],
  ])('serves a run and LISTEN, given %s', async (_what, store) => {
    const world = await startWorld({ store: store(), agents: (model) => [defineAgent({ name: 'a', model })] });
    const run = await world.reins.start({ agent: 'a', input: 'Hello' });
    expect(await run.result()).toMatchObject({ status: 'completed' });
    onTestFinished(world.store.changes.watch('stop:run', () => {}));
    await expect.poll(() => world.store.changes.live).toBe(true);
  });

  test('needs no sslrootcert if Node trusts the authority', async () => {
    const program = await compile("import './test/fixtures/open-store.ts';");
    const child = fork(program, { execArgv: [], env: { NODE_EXTRA_CA_CERTS: ca } });
    onTestFinished(() => void child.kill());
    await once(child, 'message');
    child.send(urlOf({ sslmode: 'verify-full' }));
    expect((await once(child, 'message'))[0]).toEqual({ id: expect.any(String) });
  });

  test.each([
    ['no TLS', () => urlOf({}), 'setup_failed', /no encryption.*sslmode=verify-full/],
    ['no authority', () => urlOf({ sslmode: 'verify-full' }), 'setup_failed', /certificate.*sslrootcert=/],
    ['sslmode=require alone', () => urlOf({ sslmode: 'require' }), 'setup_failed', /certificate.*sslrootcert=/],
    ['another authority', () => urlOf({ sslrootcert: otherCa }), 'setup_failed', /certificate.*sslrootcert=/],
    ['another name', () => urlOf({ sslrootcert: ca }, undefined, 'localhost'), 'setup_failed', /altnames/],
    ['a missing file', () => urlOf({ sslrootcert: `${ca}.gone` }), 'invalid_config', /ca.crt.gone.*sslrootcert/],
  ])('is refused with %s', async (_what, store, code, message) => {
    const error = await connect({ store: store() }).catch((error) => error);
    expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
    expect(error.message).not.toContain('secret');
  });

  test('is away, and no more, while its certificate or the password is being replaced', async () => {
    const pool = new pg.Pool({ connectionString: urlOf({}), ssl: { ca: readFileSync(ca) }, maxUses: 1 });
    const store = await Store.open({ store: pool }, 'default');
    onTestFinished(() => store.close().then(() => pool.end()));
    const read = () => store.findRun('run').catch((error) => store.database.isTransient(error) && error.cause.code);

    pool.options.ssl.ca = readFileSync(otherCa);
    expect(await read()).toMatch(/CERT|SIGNATURE/);
    pool.options.ssl.ca = readFileSync(ca);
    await query(server.url, "alter role reins password 'rotated'");
    expect(await read()).toBe('28P01');
    await query(server.url, "alter role reins password 'secret'");
    expect(await read()).toBeUndefined();
  });
});
