import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test, vi } from 'vitest';
import { fakeProgram } from './fake-program.js';
import { createDatabase, findPostgres, query, startPostgres } from './postgres.js';
import { tempFolder } from './temp.js';

test.runIf(inject('postgresUrl'))(
  'PostgreSQL keeps its data through a crash and a restart, until it stops',
  async () => {
    const server = await startPostgres();
    onTestFinished(server.stop);
    const url = await createDatabase(server.url);
    await query(url, "create table kept as select 'é' as word");
    const [{ data_directory }] = await query(url, 'show data_directory');

    await server.kill();
    await expect(query(url, 'select 1')).rejects.toThrow('ECONNREFUSED');
    await server.start();
    await server.restart();
    expect(await query(url, 'select word from kept')).toEqual([{ word: 'é' }]);

    await server.stop();
    await expect(query(url, 'select 1')).rejects.toThrow('ECONNREFUSED');
    expect(existsSync(data_directory)).toBe(false);
  },
);

test("the newest of Debian's versions is used", async () => {
  const debian = tempFolder();
  for (const version of ['9.6', '17', '15']) {
    for (const name of ['initdb', 'postgres']) fakeProgram(join(debian, version, 'bin'), name);
  }
  expect(await findPostgres({}, debian)).toBe(join(debian, '17', 'bin'));
});

test('a missing PostgreSQL is announced, and fails in CI', async () => {
  const env = { REINS_CACHE_DIR: tempFolder() };
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  onTestFinished(() => stderr.mockRestore());
  expect(await findPostgres(env, tempFolder())).toBeUndefined();
  expect(stderr).toHaveBeenCalledWith(expect.stringContaining('SKIPPED: The tests on PostgreSQL'));
  await expect(findPostgres({ ...env, CI: 'true' }, tempFolder())).rejects.toThrow('CI may not skip');
});

test('a wrong POSTGRES_BIN is reported', async () => {
  await expect(findPostgres({ POSTGRES_BIN: tempFolder() })).rejects.toThrow('POSTGRES_BIN is');
});
