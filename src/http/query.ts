import { z } from 'zod';
import { ReinsError } from '../protocol/errors.js';
import { quote } from '../protocol/text.js';

/** Gives a query string the types that its schema expects. A record is written `name[key]=value`. */
export function readQuery(params: URLSearchParams, schema: z.ZodObject): Record<string, unknown> {
  const fields = new Map<string, unknown>();
  const seen = new Set<string>();
  for (const [name, text] of params) {
    if (seen.has(name)) throw new ReinsError('invalid_input', `The query gives ${quote(name)} twice. Give it once.`);
    seen.add(name);
    const [, record, key = ''] = /^(\w+)\[(.*)\]$/s.exec(name) ?? [];
    if (record) fields.set(record, { ...(fields.get(record) as object), [key]: text });
    else fields.set(name, fromText(text, schema.shape[name]));
  }
  return Object.fromEntries(fields);
}

/** Text that does not fit stays text, for the schema to refuse. */
export function fromText(text: string, schema: unknown): unknown {
  const inner = schema instanceof z.ZodOptional || schema instanceof z.ZodDefault ? schema.unwrap() : schema;
  if (inner instanceof z.ZodNumber && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  if (inner instanceof z.ZodBoolean && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}
