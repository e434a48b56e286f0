import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BundleOptions, bundleWorkflowCode, DefaultLogger, type WorkflowBundle } from '@temporalio/worker';
import { cacheFolder } from './cache-folder.js';

const here = fileURLToPath(import.meta.url);
const root = dirname(dirname(here));

/** The file that exports Reins's workflow types, for a team that bundles them itself. */
export const workflowsPath = join(root, 'workflows', `definitions${extname(here)}`);

type Additions = Pick<BundleOptions, 'payloadConverterPath' | 'failureConverterPath' | 'workflowInterceptorModules'>;

/**
 * Reins's workflows, ready for a worker or a replay. Bundling takes seconds, so the result is cached by the SDK's
 * version and Reins's code. With additions it is not: their own imports could have changed.
 */
export async function workflowBundle(additions: Additions = {}): Promise<WorkflowBundle> {
  const build = () => bundleWorkflowCode({ ...additions, workflowsPath, logger: new DefaultLogger('ERROR') });
  if (Object.values(additions).some((addition) => addition?.length)) return build();

  const file = await cacheFile().catch(() => undefined);
  const cached = file && (await readFile(file, 'utf8').catch(() => undefined));
  if (cached) return { code: cached };
  const { code } = await build();
  // A cache that cannot be written, as on a read-only file system, only costs time.
  if (file) await store(file, code).catch(() => {});
  return { code };
}

async function cacheFile(): Promise<string> {
  const { version } = createRequire(import.meta.url)('@temporalio/worker/package.json') as { version: string };
  const hash = createHash('sha256').update(version);
  for (const folder of ['workflows', 'protocol'].map((name) => join(root, name))) {
    const names = (await readdir(folder)).filter((name) => extname(name) === extname(here) && !name.endsWith('.d.ts'));
    for (const text of await Promise.all(names.sort().map((name) => readFile(join(folder, name))))) hash.update(text);
  }
  return join(cacheFolder(process.env), 'bundles', `${hash.digest('hex').slice(0, 32)}.js`);
}

async function store(file: string, code: string): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, code);
  await rename(draft, file);
}
