import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { connect } from '../../src/client/index.js';
import { findOnPath } from '../../src/dev/programs.js';
import { startDevServer } from '../../src/testing/index.js';
import { skipLoudly } from '../support/skip.js';
import { freshStore } from '../support/stores.js';

const exec = promisify(execFile);
const compose = findOnPath('docker-compose', process.env);
if (!compose) skipLoudly('The tests of docker-compose.yml', 'docker-compose is not on PATH.', process.env);

test('.dockerignore lets through all that the Dockerfile copies', () => {
  const copied = [...readFileSync('Dockerfile', 'utf8').matchAll(/^COPY --chown=node (.*) \S+$/gm)];
  const wanted = copied.flatMap(([, sources]) => sources.split(' ').map((source) => `!${source}`));
  expect(wanted).toContain('!src');
  expect(readFileSync('.dockerignore', 'utf8').split('\n')).toEqual(expect.arrayContaining(wanted));
});

describe.runIf(compose)('docker-compose.yml', () => {
  const withPassword = { env: { ...process.env, POSTGRES_PASSWORD: 'chosen' } };
  const config = async () => JSON.parse((await exec(compose, ['config', '--format', 'json'], withPassword)).stdout);

  test('is valid, with pinned images, health checks, a volume, and ports on loopback only', async () => {
    const { services } = await config();
    for (const [name, { image, build, ports = [], restart, healthcheck }] of Object.entries(services)) {
      if (!build) expect(image, name).toMatch(/:\d+\.\d+/);
      for (const port of ports) expect(port.host_ip, name).toBe('127.0.0.1');
      if (restart === 'unless-stopped') expect(healthcheck, name).toBeDefined();
    }
    expect(services.postgres.volumes).toMatchObject([{ type: 'volume' }]);
    expect(Object.values(services).flatMap(({ ports = [] }) => ports.map(({ published }) => published))).toContain(
      '8233',
    );
    expect(services.worker.stop_grace_period).toBe('35s');
    expect(services.worker.environment.PGPASSWORD).toBe('chosen');
    expect(services.postgres.environment.POSTGRES_PASSWORD).toBe('chosen');
    expect(services.worker).not.toHaveProperty('ports');
    expect(services.worker).not.toHaveProperty('container_name');
    expect(readFileSync('Dockerfile', 'utf8').match(/^USER .*/gm)).toEqual(['USER node']);
  });

  test.runIf(inject('postgresUrl'))(
    "its Reins services work as plain processes, with the file's own commands",
    async () => {
      const { services } = await config();
      const temporal = await startDevServer({ ui: true });
      onTestFinished(() => temporal.stop());
      const where = { address: temporal.address, namespace: 'composed', store: await freshStore('postgres') };
      const env = {
        PATH: `${dirname(inject('temporalCli'))}${delimiter}${process.env.PATH}`,
        HOME: process.env.HOME,
        TEMPORAL_ADDRESS: where.address,
        TEMPORAL_NAMESPACE: where.namespace,
        REINS_STORE: where.store,
      };
      const cli = (command) => [process.execPath, ['--import', 'tsx', 'src/cli/main.ts', ...command], { env }] as const;

      await exec('sh', [`.${services['temporal-namespace'].entrypoint[1]}`], { env });
      // As its restart policy does.
      await expect.poll(() => exec(...cli(services.setup.command)), { interval: 500 }).toBeDefined();
      const workers = [0, 1].map(() => spawn(...cli(services.worker.command)));
      onTestFinished(() => workers.forEach((worker) => void worker.kill('SIGKILL')));
      await Promise.all(workers.map((worker) => once(worker.stdout, 'data')));
      await exec(...cli(services.worker.healthcheck.test.slice(3)));

      const reins = await connect(where);
      onTestFinished(() => reins.close());
      const run = await reins.start({ agent: 'assistant', input: 'What is this?' });
      for await (const event of run.events()) {
        if (event.type !== 'approval_requested') continue;
        workers[0].kill('SIGTERM');
        expect(await once(workers[0], 'exit')).toEqual([0, null]);
        await run.deny(event.approval.id);
      }
      expect(await run.result()).toMatchObject({ status: 'completed' });
      expect(workers[0].exitCode).toBe(0);
      const query = encodeURIComponent("ReinsStatus = 'completed'");
      const listed = async () =>
        (await fetch(`${temporal.uiUrl}/api/v1/namespaces/composed/workflows?query=${query}`)).text();
      await expect.poll(listed).toContain(run.id);
    },
    120_000,
  );
});
