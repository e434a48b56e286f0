/** Says that some tests cannot run on this machine. In CI, where everything must run, that is a failure. */
export function skipLoudly(what: string, why: string, env = process.env): void {
  if (env.CI && !['false', '0'].includes(env.CI))
    throw new Error(`${what} cannot run, and CI may not skip them. ${why}`);
  const rule = '!'.repeat(100);
  process.stderr.write(`\n${rule}\nSKIPPED: ${what}. ${why}\n${rule}\n\n`);
}
