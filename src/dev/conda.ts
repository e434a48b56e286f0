import { type Env, findOnPath, runProgram } from './programs.js';

/** Installs a package from conda-forge, and from no other channel, as a new environment in `folder`. */
export async function installFromConda(name: string, folder: string, env: Env): Promise<void> {
  const conda = ['micromamba', 'mamba', 'conda'].map((program) => findOnPath(program, env)).find(Boolean);
  if (!conda) throw new Error('micromamba, mamba and conda are not on PATH');
  const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '--channel', 'conda-forge'];
  await runProgram(conda, [...args, name], { env, timeout: 600_000 });
}
