import { fileURLToPath } from 'node:url';
import tsconfig from '../../tsconfig.json' with { type: 'json' };

/** Examples import the package by its name. In tests, as under tsx, each entry point means its source file. */
export const sourceAliases = Object.entries(tsconfig.compilerOptions.paths).map(([name, [path]]) => [
  name,
  fileURLToPath(new URL(`../../${path}`, import.meta.url)),
]);
