import { Validator } from '@cfworker/json-schema';
import { clip } from './text.js';

export interface Issue {
  path?: readonly (PropertyKey | { key: PropertyKey })[];
  message: string;
}

/** Returns a function that says what in a value does not fit. */
export function compileJsonSchema(schema: object): (value: unknown) => Issue[] {
  const validator = new Validator(structuredClone(schema), '2019-09', false);
  return (value) =>
    validator.validate(value).errors.map(({ instanceLocation, error }) => ({
      path: instanceLocation.split('/').slice(1),
      message: error,
    }));
}

/** Leaves out the patterns that the validator would throw on. It reads them with the `u` flag, which is stricter. */
export function withoutBadPatterns<Schema>(schema: Schema): Schema {
  const isBad = (pattern: string) => {
    try {
      return !new RegExp(pattern, 'u');
    } catch {
      return true;
    }
  };
  const keep = (key: string, value: unknown) =>
    key === 'pattern' && typeof value === 'string' && isBad(value) ? undefined : value;
  return JSON.parse(JSON.stringify(schema, keep));
}

export function describeIssues(issues: Issue[]): string {
  const lines = issues.slice(0, 10).map(({ path = [], message }) => {
    const field = path.map((key) => String(typeof key === 'object' ? key.key : key)).join('.');
    return field ? `${field}: ${message}` : message;
  });
  return clip(lines.join('; '), 2000);
}
