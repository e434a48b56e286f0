import { mkdirSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findTemporalCli } from '../../src/dev/temporal-cli.js';
import { fakeProgram } from '../support/fake-program.js';
import { tempFolder } from '../support/temp.js';

// The prefix is conda's fifth argument. The installed program records the command line.
const INSTALL = 'mkdir -p "$5/bin"; echo "$*" > "$5/bin/temporal"; chmod +x "$5/bin/temporal"';

function machine() {
  const [bin, cache] = [tempFolder(), join(tempFolder(), 'my cache')];
  const find = (env = {}) =>
    findTemporalCli({ sources: ['conda'], env: { PATH: bin, REINS_CACHE_DIR: cache, ...env } });
  return { bin, cache, find };
}

test('TEMPORAL_CLI comes before PATH, and PATH before the cache', async () => {
  const { bin, cache, find } = machine();
  const cached = fakeProgram(join(cache, 'temporal/bin'), 'temporal');
  expect(await find()).toBe(cached);
  const onPath = fakeProgram(bin, 'temporal');
  expect(await find()).toBe(onPath);
  const chosen = fakeProgram(tempFolder(), 'mine');
  expect(await find({ TEMPORAL_CLI: chosen })).toBe(chosen);
});

test('a wrong TEMPORAL_CLI is reported, not passed over', async () => {
  const { bin, find } = machine();
  fakeProgram(bin, 'temporal');
  await expect(find({ TEMPORAL_CLI: bin })).rejects.toThrow(/TEMPORAL_CLI is .* not an executable file/);
});

test.each(['micromamba', 'mamba', 'conda'])('installs from conda-forge alone with %s', async (conda) => {
  const { bin, find } = machine();
  fakeProgram(bin, conda, INSTALL);
  expect(readFileSync(await find(), 'utf8')).toContain('--override-channels --channel conda-forge temporalio-cli');
});

test('installs that overlap agree on one copy and remove the others', async () => {
  const { bin, cache, find } = machine();
  const arrived = tempFolder();
  const meet = `touch '${arrived}'/$$; for i in $(seq 3000); do [ $(ls '${arrived}' | wc -l) = 3 ] && break; sleep 0.01; done`;
  fakeProgram(bin, 'micromamba', `${meet}; ${INSTALL}`);
  const copies = await Promise.all([1, 2, 3].map(async () => realpathSync(await find())));
  expect(readdirSync(arrived)).toHaveLength(3);
  expect(new Set(copies).size).toBe(1);
  expect(readdirSync(cache)).toHaveLength(2);
});

test('a cache that lost its program is filled again', async () => {
  const { bin, find } = machine();
  fakeProgram(bin, 'micromamba', INSTALL);
  rmSync(await find());
  expect(readFileSync(await find(), 'utf8')).toContain('temporalio-cli');
});

test('a failed install leaves nothing, and says why and how to install', async () => {
  const { bin, cache, find } = machine();
  mkdirSync(cache);
  await expect(find()).rejects.toThrow('micromamba, mamba and conda are not on PATH');
  fakeProgram(bin, 'micromamba', `${INSTALL}; echo "disk full" >&2; exit 1`);
  await expect(find()).rejects.toMatchObject({
    code: 'setup_failed',
    message: expect.stringMatching(/conda-forge: disk full\n.*brew install temporal.*TEMPORAL_CLI/),
  });
  expect(readdirSync(cache)).toEqual([]);
});
