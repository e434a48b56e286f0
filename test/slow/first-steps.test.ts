// Follows the README and the tutorial as a newcomer does, with the code and the commands that the pages show.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { freePort, isPortFree } from '../../src/dev/ports.js';
import { startProcess } from '../cli/harness.js';
import { hasBrowser, launchBrowser } from '../support/browser.js';
import { pack } from '../support/pack.js';
import { tempFolder } from '../support/temp.js';

const SLOW = { timeout: 300_000, interval: 100 };
let tarball: string;
beforeAll(async () => {
  tarball = await pack();
});

const blocksOf = (page) =>
  [...readFileSync(page, 'utf8').matchAll(/^```(\w+)\n(.*?)\n```$/gms)].map(([, kind, text]) => ({ kind, text }));

/** A page shows a part of the output, with `…` for a gap. */
const showing = (text) => new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replaceAll('…', '.*'), 's');

/** A shell that keeps its variables. Returns a way to type a command that has to succeed, and read what it printed. */
function openTerminal(cwd, more = {}) {
  // npm's own variables would tie a nested npm to this checkout.
  const npm = Object.keys(process.env).filter((name) => /^npm_(package|config_local|lifecycle)/.test(name));
  const env = {
    ...Object.fromEntries(npm.map((name) => [name, undefined])),
    npm_config_prefer_offline: 'true',
    ...more,
  };
  const shell = startProcess(['bash'], { cwd, env });
  const type = async (command) => {
    const start = shell.stdout.length;
    shell.child.stdin.write(
      `{ ${command.replace('git+<repository URL>', tarball)}; } </dev/null 2>&1; echo "<exit $?>"\n`,
    );
    await expect.poll(() => shell.stdout.slice(start), SLOW).toMatch(/<exit \d+>\n$/);
    const [, printed, status] = /(.*)<exit (\d+)>/s.exec(shell.stdout.slice(start));
    expect(status, `${command}\n${printed}`).toBe('0');
    if (process.env.REINS_TEST_LOG) console.error(`$ ${command}\n${printed}`);
    return printed;
  };
  return { type, env };
}

test("the README's first example runs as it stands", async () => {
  const blocks = blocksOf('README.md');
  const at = blocks.findIndex(({ kind }) => kind === 'ts');
  const [example, command, output] = blocks.slice(at);
  const cwd = tempFolder();
  const { type } = openTerminal(cwd);
  await type('npm init -y');
  await type(blocks.find(({ text }) => text.startsWith('npm install')).text);
  writeFileSync(join(cwd, 'refund.mjs'), example.text);
  expect(await type(command.text)).toMatch(showing(output.text));
});

/** What the tutorial says to do in the console. */
async function useConsole(dev, cwd) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const open = (name) => page.getByRole('link', { name }).first().click();
  const sees = (text) => page.getByText(text).first().waitFor();
  async function say(text) {
    await open(/^Try/);
    await page.getByLabel('Message').fill(text);
    await page.keyboard.press('Enter');
  }
  await page.goto(/Console +(http\S+)/.exec(dev.screen)[1]);

  await open(/^Runs/);
  const runs = page.getByRole('table', { name: 'Runs' }).locator('tbody tr');
  await expect.poll(() => runs.count()).toBe(4);
  await runs.last().getByRole('link').first().click();
  await sees('The tool said: Refunded 20 dollars.');
  await page.getByRole('button', { name: 'Request of turn 1' }).click();
  await expect.poll(() => page.getByRole('dialog').innerText()).toMatch(/refund.*Refund order 1 with 20 dollars/s);
  await page.keyboard.press('Escape');

  await say('Refund order 5 with 700 dollars');
  await page.getByRole('button', { name: 'Approve' }).waitFor();
  await open(/^Inbox/);
  await open(/Approval · shop/);
  const request = page.getByRole('region', { name: 'Approval a1' });
  await expect.poll(() => request.innerText()).toMatch(/Refund order 5 with 700 dollars.*dollars\s+700/s);
  await page.getByRole('button', { name: 'Approve' }).click();
  await expect.poll(() => readFileSync(join(cwd, 'ledger.txt'), 'utf8')).toContain('refunded 700 dollars for order 5');

  const file = join(cwd, 'agents.ts');
  writeFileSync(file, readFileSync(file, 'utf8').replace('The tool said', 'Changed'));
  await expect.poll(() => dev.screen).toContain('Reloaded');
  await say('Refund order 6 with 30 dollars');
  await sees('Changed: Refunded 30 dollars.');
}

test('the tutorial leads from an empty folder through a tool, an approval, an abort, a killed worker and the console', async () => {
  const [cwd, port] = [tempFolder(), await freePort()];
  const { type, env } = openTerminal(cwd, { TEMPORAL_ADDRESS: `127.0.0.1:${port}` });
  const blocks = blocksOf('docs/tutorial.md');
  const servers = [];

  for (const [index, { kind, text }] of blocks.entries()) {
    if (kind === 'ts') writeFileSync(join(cwd, 'agents.ts'), text);
    if (kind !== 'sh') continue;
    const expected = showing(blocks[index + 1]?.kind === 'text' ? blocks[index + 1].text : '');

    if (text.startsWith('npx reins dev')) {
      await servers.at(-1)?.exited;
      await expect.poll(() => isPortFree(port)).toBe(true);
      // Free ports, since this machine may have a server on the usual ones.
      const dev = startProcess(['bash', '-c', `${text} --port ${port} --ui-port 0 --console-port 0`], { cwd, env });
      servers.push(dev);
      await expect.poll(() => dev.screen, SLOW).toMatch(expected);
      continue;
    }
    const commands = text.split('\n');
    let printed = '';
    for (const command of commands) printed = await type(command);
    if (commands.at(-1).startsWith('npm install') && process.version.startsWith('v20.'))
      expect(printed).toMatch(/package: 'ai@.*\n.*required: \{ node: '>=22' \}/);
    // A reader who is too early looks again.
    const last = commands.at(-1);
    if (/^(cat|npx reins show) /.test(last)) await expect.poll(() => type(last), { interval: 200 }).toMatch(expected);
    else expect(printed, last).toMatch(expected);
  }

  expect(servers).toHaveLength(2);
  // The page ends with the whole ledger, so a tool that ran twice or went on after its abort shows here.
  expect(readFileSync(join(cwd, 'ledger.txt'), 'utf8')).toBe(`${blocks.at(-1).text}\n`);
  if (hasBrowser()) await useConsole(servers[1], cwd);
  servers[1].ctrlC();
  await servers[1].exited;
  await expect.poll(() => isPortFree(port)).toBe(true);
});
