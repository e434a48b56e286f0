import './check-worker-sdk.js';
import { createHash, randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  type BundleOptions,
  bundleWorkflowCode,
  DefaultLogger,
  type WorkerOptions,
  type WorkflowBundle,
} from '@temporalio/worker';
import { ReinsError } from '../protocol/errors.js';
import { cacheFolder } from './cache-folder.js';

// A program that was bundled as CommonJS has no `import.meta.url`.
const here = import.meta.url ? fileURLToPath(import.meta.url) : __filename;
const root = dirname(dirname(here));

/** The file that exports Reins's workflow types, for a team that bundles them itself. */
export const workflowsPath = join(root, 'workflows', `definitions${extname(here)}`);

type Additions = Omit<BundleOptions, 'workflowsPath' | 'logger'>;

/**
 * Reins's workflows, ready for a worker or a replay. Bundling takes seconds, so the result is cached by the SDK's
 * version and Reins's code. With additions it is not: their own imports could have changed.
 */
export async function workflowBundle(additions: Additions = {}): Promise<WorkflowBundle> {
  if (!existsSync(workflowsPath)) {
    throw new ReinsError(
      'setup_failed',
      `Reins's workflows are not at ${workflowsPath}, so Reins seems to be bundled into your program. Leave it out of a worker's bundle. With esbuild: --external:agent-reins --external:@temporalio/*`,
    );
  }
  const build = () => bundleWorkflowCode({ ...additions, workflowsPath, logger: new DefaultLogger('ERROR') });
  const { plugins = [], ...others } = additions;
  const isGiven = (addition: unknown) => (Array.isArray(addition) ? addition.length > 0 : Boolean(addition));
  if (plugins.some((plugin) => plugin.configureBundler) || Object.values(others).some(isGiven)) return build();

  const file = await cacheFile().catch(() => undefined);
  const cached = file && (await readFile(file, 'utf8').catch(() => undefined));
  if (cached) return { code: cached };
  const { code } = await build();
  // A cache that cannot be written, as on a read-only file system, only costs time.
  if (file) await store(file, code).catch(() => {});
  return { code };
}

export type BundledOptions = Pick<WorkerOptions, 'dataConverter' | 'interceptors' | 'bundlerOptions' | 'plugins'>;

/** The bundle that Temporal would build for a worker with these options. */
export function workflowBundleFor(options: BundledOptions): Promise<WorkflowBundle> {
  const { dataConverter, interceptors, bundlerOptions, plugins } = options;
  return workflowBundle({
    ...bundlerOptions,
    payloadConverterPath: dataConverter?.payloadConverterPath,
    failureConverterPath: dataConverter?.failureConverterPath,
    workflowInterceptorModules: interceptors?.workflowModules,
    plugins,
  });
}

async function cacheFile(): Promise<string> {
  const { version } = createRequire(here)('@temporalio/worker/package.json') as { version: string };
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
