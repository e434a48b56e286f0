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

export function describeIssues(issues: Issue[]): string {
  const lines = issues.slice(0, 10).map(({ path = [], message }) => {
    const field = path.map((key) => String(typeof key === 'object' ? key.key : key)).join('.');
    return field ? `${field}: ${message}` : message;
  });
  return clip(lines.join('; '), 2000);
}
