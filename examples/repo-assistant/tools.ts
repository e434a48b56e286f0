import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, relative, resolve } from 'node:path';
import { defineTool } from 'agent-reins';
import { z } from 'zod';
import { entriesOf, filesUnder, locate } from './folder.js';

const LARGEST_FILE = 1_000_000;
const MOST_MATCHES = 50;

const path = z.string().describe('Relative to the root of the repository.');

async function readText(location: string): Promise<string> {
  const file = await stat(location);
  if (!file.isFile() || file.size > LARGEST_FILE) throw new Error('That is not a file of at most 1 MB.');
  const text = await readFile(location, 'utf8');
  if (text.includes('\0')) throw new Error('That is not a text file.');
  return text;
}

export function fileTools(folder: string) {
  // Reading is safe to repeat, so those tools are `idempotent`: after a crash they run again.
  const list = defineTool({
    description: 'List a folder. The names of folders end in "/".',
    inputSchema: z.object({ path }),
    idempotent: true,
    async execute({ path }) {
      const entries = await entriesOf(await locate(folder, path));
      return entries.map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name)).join('\n');
    },
  });

  const read = defineTool({
    description: 'Read a text file.',
    inputSchema: z.object({ path }),
    idempotent: true,
    execute: async ({ path }) => readText(await locate(folder, path)),
  });

  const search = defineTool({
    description: `Find the first ${MOST_MATCHES} lines that contain a text, ignoring case, as "file:line: text".`,
    inputSchema: z.object({ text: z.string().min(1) }),
    idempotent: true,
    async execute({ text }, { abortSignal }) {
      const root = await locate(folder, '.');
      const matches: string[] = [];
      for await (const file of filesUnder(root)) {
        abortSignal.throwIfAborted();
        for (const [index, line] of (await readText(file).catch(() => '')).split('\n').entries()) {
          if (!line.toLowerCase().includes(text.toLowerCase())) continue;
          matches.push(`${relative(root, file)}:${index + 1}: ${line.trim().slice(0, 200)}`);
          if (matches.length === MOST_MATCHES) return matches.join('\n');
        }
      }
      return matches.join('\n') || 'No matches.';
    },
  });

  // The run waits for a person, for as long as that takes, and holds no worker meanwhile.
  const write = defineTool({
    description: 'Create or replace a file.',
    inputSchema: z.object({ path, content: z.string() }),
    needsApproval: true,
    async execute({ path, content }) {
      const location = await locate(folder, path);
      if (location !== resolve(await locate(folder, '.'), path)) {
        throw new Error('That path leads through a link, so another file than the approved one would change.');
      }
      await mkdir(dirname(location), { recursive: true });
      await writeFile(location, content);
      return `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`;
    },
  });

  return { list, read, search, write };
}
