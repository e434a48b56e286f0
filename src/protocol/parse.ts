import { z } from 'zod';
import { ReinsError } from './errors.js';
import { toJson } from './json.js';
import { type Limits, MAX_KEY_LENGTH } from './limits.js';
import { clip } from './text.js';

/** An id, a key or a name: indexed in SQL and shown to people. */
export const keySchema = z
  .string()
  .min(1)
  .max(MAX_KEY_LENGTH)
  .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not contain control characters');

/** Checks a value from outside against the limits and a schema. Throws `too_large` or `invalid_input`. */
export function parse<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  what: string,
  limits: Limits,
): z.output<Schema> {
  const result = schema.safeParse(toJson(value, what, limits));
  if (result.success) return result.data;
  const issues = result.error.issues.slice(0, 5).flatMap(closest);
  const problems = issues.map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message));
  const isTooLarge = issues.some((issue) => issue.code === 'too_big' && issue.origin !== 'number');
  throw new ReinsError(
    isTooLarge ? 'too_large' : 'invalid_input',
    clip(`${what} is not valid. ${problems.join('; ')}.`, 1000),
  );
}

/** Of a union's alternatives, the one whose type matched says what is really wrong. */
function closest(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const matched = issue.errors.find((issues) => issues.some((it) => it.code !== 'invalid_type' || it.path.length > 0));
  if (!matched) return [issue];
  return matched.slice(0, 5).flatMap((inner) => closest({ ...inner, path: [...issue.path, ...inner.path] }));
}
