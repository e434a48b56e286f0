import { lstat, readdir, realpath } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';

/** Hidden files hold keys (`.env`) and code that runs by itself (`.git/hooks`). */
const isOffLimits = (name: string) => name.startsWith('.') || name.toLowerCase() === 'node_modules';

/**
 * Where a path that a model gave really is. It throws unless that is inside the folder, before and after following
 * links. The path need not exist. It does not defend against another process that swaps a link in afterwards.
 */
export async function locate(folder: string, path: string): Promise<string> {
  const root = await realpath(folder);
  const partsOf = (location: string) => {
    const parts = relative(root, location).split(sep);
    if (!parts.some(isOffLimits) && join(root, ...parts) === location) return parts;
    throw new Error(`${JSON.stringify(path)} is outside the repository, hidden or in node_modules.`);
  };
  let location = root;
  for (const part of partsOf(resolve(root, path))) {
    location = join(location, part);
    // A link to nothing makes realpath throw. Writing through it would create its target.
    if (await lstat(location).catch(() => undefined)) location = await realpath(location);
    partsOf(location);
  }
  return location;
}

/** The files and folders in a folder, by name. Links are left out. */
export async function entriesOf(location: string) {
  const entries = await readdir(location, { withFileTypes: true });
  return entries
    .filter((entry) => !isOffLimits(entry.name) && (entry.isFile() || entry.isDirectory()))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export async function* filesUnder(location: string): AsyncGenerator<string> {
  for (const entry of await entriesOf(location)) {
    if (entry.isFile()) yield join(location, entry.name);
    else yield* filesUnder(join(location, entry.name));
  }
}
