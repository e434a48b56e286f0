import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { createJiti } from 'jiti';
import type { AnyAgent } from '../agent/agent-options.js';
import { messageOf, ReinsError } from '../protocol/errors.js';
import type { EncryptionKeys } from '../protocol/keys.js';
import { listOf } from '../protocol/text.js';
import type { WorkerOptions } from '../worker/create-worker.js';

/** What an agents file may export as `options`. */
export type FileOptions = Omit<WorkerOptions, 'agents'>;
type Exports = Record<string, unknown>;

const isObject = (value: unknown): value is Exports => typeof value === 'object' && value !== null;
const isAgent = (value: unknown): value is AnyAgent =>
  isObject(value) && typeof value.name === 'string' && isObject(value.spec);
const refuse = (file: string, problem: string, what = 'agents') =>
  new ReinsError('invalid_config', `The ${what} file ${JSON.stringify(file)} ${problem}`);

/** Loads a TypeScript or JavaScript module. Its agents are `agents`, else its default export, else its named exports. */
export async function loadAgentsFile(
  file: string,
  { isReload = false } = {},
): Promise<{ agents: AnyAgent[]; options: FileOptions }> {
  const exported = await load(file, undefined, isReload);
  // A CommonJS module's exports can all arrive as its default export.
  const exports = isObject(exported.default) && 'agents' in exported.default ? exported.default : exported;
  const { options = {} } = exports;
  if (!isObject(options)) throw refuse(file, 'exports `options` that are not an object of worker options.');
  return { agents: agentsIn(exports, file), options };
}

/** The module exports `encryptionKeys`, or is an agents file whose `options` have them. */
export async function loadKeysFile(file: string): Promise<EncryptionKeys> {
  const exported = await load(file, 'key service');
  const holders = [exported, exported.default].flatMap((it) => (isObject(it) ? [it, it.options] : []));
  const keys = holders.filter(isObject).find((it) => it.encryptionKeys)?.encryptionKeys;
  if (keys) return keys as EncryptionKeys;
  throw refuse(file, 'exports no `encryptionKeys`.', 'key service');
}

async function load(file: string, what?: string, isReload = false): Promise<Exports> {
  const path = resolve(file);
  if (!existsSync(path)) throw refuse(file, `does not exist in ${process.cwd()}.`, what);
  try {
    const jiti = createJiti(path, { interopDefault: false, tsconfigPaths: true, moduleCache: !isReload });
    if (!isReload) return await jiti.import<Exports>(path);
    // Node keeps a JavaScript module for good, so it has to be evaluated around Node.
    return (await jiti.evalModule(readFileSync(path, 'utf8'), {
      filename: path,
      async: true,
      forceTranspile: true,
    })) as Exports;
  } catch (error) {
    const frames = error instanceof Error ? (error.stack?.split('\n') ?? []) : [];
    const own = frames.find((frame) => /^\s+at /.test(frame) && !/node_modules|node:/.test(frame));
    throw refuse(file, `cannot be loaded: ${messageOf(error)}${own ? `\n${own}` : ''}`, what);
  }
}

function agentsIn(exports: Exports, file: string): AnyAgent[] {
  const name = exports.agents === undefined ? 'default' : 'agents';
  const listed = exports[name];
  const candidates = isObject(listed) && !isAgent(listed) ? Object.values(listed) : [listed];
  const agents = candidates.filter(isAgent);
  if (agents.length > 0 && agents.length < candidates.length) {
    throw refuse(file, `exports as \`${name}\` something that does not come from defineAgent().`);
  }
  const found = agents.length > 0 || name === 'agents' ? agents : Object.values(exports).filter(isAgent);
  if (found.length > 0) return [...new Set(found)];
  throw refuse(
    file,
    `exports no agent. Export what defineAgent() returns: by name, as the default, or listed in \`agents\`. It exports: ${listOf(Object.keys(exports))}.`,
  );
}
