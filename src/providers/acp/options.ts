import { z } from 'zod';
import { ReinsError } from '../../protocol/errors.js';

/** Environment variables. The copy admits `process.env`, which is not a plain object. */
export const envSchema = z.preprocess(
  (env) => (env === process.env ? { ...process.env } : env),
  z.record(z.string(), z.string().optional()),
);

export function parseOptions<T>(owner: string, schema: z.ZodType<T>, options: unknown): T {
  const result = schema.safeParse(options);
  if (!result.success)
    throw new ReinsError('invalid_config', `${owner}() has invalid options:\n${z.prettifyError(result.error)}`);
  return result.data;
}
