import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { errorCodes } from '../../src/index.js';

const paths = [
  'README.md',
  ...readdirSync('docs').map((name) => `docs/${name}`),
  ...readdirSync('examples').map((name) => `examples/${name}/README.md`),
].filter((path) => path.endsWith('.md') && existsSync(path));
const pages = new Map(paths.map((path) => [path, readFileSync(path, 'utf8')]));

/** What a snippet may use without saying where it comes from. A comment `<!-- given: … -->` before it adds more. */
const AMBIENT = `
import type { z as zod } from 'zod';
declare global {
  const reins: import('agent-reins/client').Reins;
  const run: import('agent-reins/client').RunHandle;
  const thread: import('agent-reins/client').ThreadHandle;
  const model: import('agent-reins').Model;
  const z: typeof zod;
  const openai: typeof import('@ai-sdk/openai').openai;
  const defineAgent: typeof import('agent-reins').defineAgent;
  const defineTool: typeof import('agent-reins').defineTool;
}`;

test('every TypeScript snippet and every example type-checks', () => {
  // Inside the checkout, where packages resolve.
  mkdirSync('.reins', { recursive: true });
  const folder = mkdtempSync('.reins/docs-');
  onTestFinished(() => rmSync(folder, { recursive: true }));
  let snippets = 0;
  for (const [path, text] of pages) {
    for (const { 1: given = '', 2: code, index } of text.matchAll(
      /(?:<!-- given:((?:(?!-->).)*)-->\s*)?^```tsx?\n(.*?)^```$/gms,
    )) {
      const name = `${path.replaceAll('/', '-')}-line-${text.slice(0, index).split('\n').length}.ts`;
      writeFileSync(join(folder, name), `${code}\n${given}\nexport {};`);
      snippets++;
    }
  }
  expect(snippets).toBeGreaterThan(pages.size / 2);
  writeFileSync(join(folder, 'ambient.ts'), AMBIENT);
  const compilerOptions = { noEmit: true, declaration: false, rootDir: resolve('.') };
  // The chat example has packages of its own, and its build checks it.
  const files = { include: ['.', resolve('examples')], exclude: [resolve('examples/chat')] };
  const config = { extends: resolve('tsconfig.json'), compilerOptions, ...files };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const { stdout, status } = spawnSync('node_modules/.bin/tsc', ['--project', folder], { encoding: 'utf8' });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test('every link leads to a file and a heading that exist', () => {
  const anchorsOf = (text) =>
    [...text.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w\- ]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...pages].flatMap(([path, text]) =>
    [...text.replace(/```.*?```|`.*?`/gs, '').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].flatMap(
      ([link, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return existsSync(target) && (!anchor || anchorsOf(pages.get(target) ?? '').includes(anchor))
          ? []
          : `${path}: ${link}`;
      },
    ),
  );
  expect(broken).toEqual([]);
});

test('the reference has every error code and every event, and the README every page', () => {
  const missing = (page, names) => names.filter((name) => !pages.get(page).includes(name));
  const events = [...readFileSync('src/protocol/events.ts', 'utf8').matchAll(/type: '(\w+)'/g)].map(([, type]) => type);
  expect(
    missing(
      'docs/errors.md',
      errorCodes.map((code) => `| \`${code}\``),
    ),
  ).toEqual([]);
  expect(
    missing(
      'docs/events.md',
      events.map((type) => `\`${type}\``),
    ),
  ).toEqual([]);
  expect(
    missing(
      'README.md',
      paths.filter((path) => path.startsWith('docs/')),
    ),
  ).toEqual([]);
});
