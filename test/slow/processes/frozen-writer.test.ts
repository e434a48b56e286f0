import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Store } from '../../../src/store/store.js';
import { freshStore } from '../../support/stores.js';

test.each(['SIGCONT', 'SIGKILL'])(
  'a process that is frozen in a SQLite write holds up others until %s',
  async (signal) => {
    const file = await freshStore('sqlite');
    const store = await Store.open({ store: file }, 'default');
    onTestFinished(() => store.close());
    const program = `
    const { Store } = await import('${new URL('../../../src/store/store.ts', import.meta.url)}');
    const store = await Store.open({ store: ${JSON.stringify(file)} }, 'default');
    await store.withThread('default', 'one', () => new Promise((go) => process.once('message', go).send('writing')));`;
    const writer = spawn(process.execPath, ['--import', 'tsx', '--input-type=module', '--eval', program], {
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    });
    onTestFinished(() => void writer.kill('SIGKILL'));
    await once(writer, 'message');
    writer.kill('SIGSTOP');
    await new Promise((sent) => writer.send('finish', sent));

    const write = store.withThread('default', 'another', () => 'written');
    expect(await Promise.race([write, sleep(200, 'held up')])).toBe('held up');
    writer.kill(signal);
    expect(await write).toBe('written');
  },
);
