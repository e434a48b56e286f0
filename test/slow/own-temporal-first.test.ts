import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { createApp, npmInstall, readmePackages } from '../support/install-app.js';
import { tempFolder } from '../support/temp.js';

// What npm installs depends only on manifests, so nothing is built or unpacked.
test("after the manual's command for Temporal's six packages, Reins brings no second copy", async () => {
  const [command, version] = /^npm install .*@temporalio.*@(.*)$/m.exec(readFileSync('docs/installing.md', 'utf8'));
  const [app, reins] = [tempFolder(), tempFolder()];
  const run = createApp(app, { npm_config_package_lock_only: 'true' });
  writeFileSync(join(reins, 'package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  await run('tar', '-czf', 'reins.tgz', '-C', reins, './package.json');
  await run('bash', '-c', `${command} --prefer-offline --no-audit --no-fund`);
  await npmInstall(run, './reins.tgz', ...readmePackages);
  const { packages } = JSON.parse(readFileSync(join(app, 'package-lock.json'), 'utf8'));
  expect(packages['node_modules/agent-reins'].peerDependencies).toEqual(manifest.peerDependencies);
  const temporal = Object.entries(packages).filter(([path]) => /@temporalio\/[^/]+$/.test(path));
  expect(temporal.length).toBeGreaterThanOrEqual(6);
  expect(temporal.filter(([path, it]) => it.version !== version || path.split('/').length > 3)).toEqual([]);
});
