import { createRequire } from 'node:module';
import { ReinsError } from '../protocol/errors.js';

/** The first version that can hand a workflow its payloads undecoded, so that a malformed signal cannot wedge a run. */
const OLDEST_MINOR = 24;
const PACKAGES = ['client', 'worker', 'workflow', 'activity', 'common', 'testing'];

interface Installed {
  name: string;
  version: string;
  /** The path of its package.json. */
  path: string;
}

/**
 * Refuses Temporal packages that are too old, or of different versions. Two versions in one process throw
 * `duplicate name` as they load, so this has to run before they are imported.
 */
export function checkTemporalSdk(names: string[]): void {
  const installed = names.flatMap((name) => find(`@temporalio/${name}`, import.meta.url) ?? []);
  // What a package manager adds by itself is the latest, so the oldest is the app's choice.
  const [oldest] = installed.toSorted((a, b) => a.version.localeCompare(b.version, 'en', { numeric: true }));
  if (!oldest) return;
  if (isTooOld(oldest)) throw new ReinsError('setup_failed', tooOld(oldest));
  const others = installed.filter(({ version }) => version !== oldest.version);
  if (others.length === 0) return;
  const found = others.map(({ name, version }) => `${name} is ${version}`).join(', ');
  const wanted = others.map(({ name }) => `${name}@${oldest.version}`).join(' ');
  throw new ReinsError(
    'setup_failed',
    `Temporal's packages must all have one version, but ${oldest.name} is ${oldest.version} and ${found}. Run: npm install --save-exact ${wanted}`,
  );
}

/** npm can give Reins a second copy of the SDK, and say nothing. It always does where the app's own is too old. */
export function checkTemporalSdkIsShared(): void {
  const app = /^(.*\/)node_modules\//.exec(import.meta.url)?.[1];
  const [ours, theirs] = [import.meta.url, app].map((from) => find('@temporalio/client', from));
  if (!ours || !theirs || ours.path === theirs.path) return;
  const all = PACKAGES.map((name) => `@temporalio/${name}@${theirs.version}`).join(' ');
  const problem = isTooOld(theirs)
    ? tooOld(theirs)
    : `Reins was installed with Temporal ${ours.version}, beside the app's ${theirs.version}. Run: npm install --save-exact ${all} && npm dedupe`;
  // The copies clash only if they register their messages with the same protobufjs.
  if (protobufjsOf(ours) === protobufjsOf(theirs)) throw new ReinsError('setup_failed', problem);
  process.emitWarning(problem, { detail: `Until then Reins uses its own copy, ${ours.version}.` });
}

const protobufjsOf = (client: Installed) => find('protobufjs', find('@temporalio/proto', client.path)?.path)?.path;

function isTooOld({ version }: Installed): boolean {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major < 1 || (major === 1 && minor < OLDEST_MINOR);
}

const tooOld = ({ name, version }: Installed) =>
  `${name} ${version} is too old for Reins, which needs 1.${OLDEST_MINOR}.0 or later. Upgrade all your @temporalio packages to one version.`;

/** In a bundled program there may be nothing to find, and then nothing is checked. */
function find(name: string, from: string | undefined): Installed | undefined {
  if (!from) return undefined;
  try {
    const require = createRequire(from);
    const path = require.resolve(`${name}/package.json`);
    return { name, path, version: (require(path) as { version: string }).version };
  } catch {
    return undefined;
  }
}
