import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort, LOOPBACK } from '../src/dev/ports.js';
import { findTemporalCli } from '../src/dev/temporal-cli.js';

/** The server publishes its counters once a second. */
const PUBLISHED_MS = 1500;

/** A Temporal CLI whose dev server has its metrics on a known port, and a way to read its billable actions by type. */
export async function withMetrics(folder) {
  const port = await freePort();
  // `startDevServer` takes no arguments for the server, and its tuning must stay that of `reins dev`.
  const cli = join(folder, 'temporal');
  const quoted = `'${(await findTemporalCli()).replaceAll("'", "'\\''")}'`;
  writeFileSync(cli, `#!/bin/sh\nexec ${quoted} "$@" --metrics-port=${port}\n`, { mode: 0o755 });

  async function actions() {
    await sleep(PUBLISHED_MS);
    const text = await (await fetch(`http://${LOOPBACK}:${port}/metrics`)).text();
    const counts = new Map();
    for (const [, labels, count] of text.matchAll(/^action\{(.*)\} (\S+)$/gm)) {
      if (!labels.includes('namespace="default"')) continue;
      const [, type] = /action_type="(.*?)"/.exec(labels);
      counts.set(type, (counts.get(type) ?? 0) + Number(count));
    }
    return counts;
  }
  return { cli, actions };
}
