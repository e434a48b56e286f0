import { canonical } from '../../../protocol/json.js';

type Schema = Record<string, unknown>;

const isSchema = (value: unknown): value is Schema => typeof value === 'object' && !!value && !Array.isArray(value);
const listOf = (value: unknown) => (Array.isArray(value) ? (value as unknown[]) : []);

const MAPS = ['properties', 'patternProperties', '$defs', 'definitions'];
const NESTED = ['items', 'prefixItems', 'additionalProperties', 'anyOf', 'oneOf', 'allOf', 'not'];
const NOT_AT_THE_ROOT = ['anyOf', 'oneOf', 'allOf', 'not', 'enum', 'const', '$ref'];

const reshaped = new WeakMap<object, Schema>();

/**
 * A tool's JSON Schema in a form that every provider takes: a plain object at the root, and no keyword left open. It may
 * allow more than the original, against which the arguments are still validated. One that needs nothing comes back as it is.
 */
export function toAcceptedSchema<Given extends object>(schema: Given): Given {
  if (!reshaped.has(schema)) {
    const root = schema as Schema;
    const result = complete({ ...flatten(root, root, []), type: 'object' }, root) as Schema;
    reshaped.set(schema, canonical(result) === canonical(schema) ? root : result);
  }
  return reshaped.get(schema) as Given;
}

function resolve(ref: unknown, root: Schema): unknown {
  if (typeof ref !== 'string' || !/^#(\/|$)/.test(ref)) return undefined;
  const steps = ref.split('/').slice(1);
  const decode = (step: string) => new URLSearchParams(`s=${step.replaceAll('+', '%2B')}`).get('s') ?? step;
  return steps.reduce<unknown>(
    (node, step) => (node as Schema | undefined)?.[decode(step).replaceAll('~1', '/').replaceAll('~0', '~')],
    root,
  );
}

/** One object with the properties of all that a schema refers to, combines, or offers as alternatives. */
function flatten(schema: unknown, root: Schema, enclosing: unknown[]): Schema {
  if (!isSchema(schema) || enclosing.includes(schema)) return {};
  if (!NOT_AT_THE_ROOT.some((keyword) => keyword in schema)) return schema;
  const inner = (part: unknown) => flatten(part, root, [...enclosing, schema]);
  const own = Object.fromEntries(Object.entries(schema).filter(([keyword]) => !NOT_AT_THE_ROOT.includes(keyword)));
  const all = [own, ...[resolve(schema.$ref, root), ...listOf(schema.allOf)].map(inner)];
  const alternatives = [...listOf(schema.anyOf), ...listOf(schema.oneOf)].map(inner);

  const forms = new Map<string, Map<string, unknown>>();
  for (const { properties } of [...all, ...alternatives]) {
    for (const [name, form] of Object.entries(isSchema(properties) ? properties : {})) {
      forms.set(name, (forms.get(name) ?? new Map()).set(canonical(form), form));
    }
  }
  const properties = [...forms].map(([name, it]) => [
    name,
    it.size > 1 ? { anyOf: [...it.values()] } : [...it.values()][0],
  ]);
  const inEach = listOf(alternatives[0]?.required).filter((name) =>
    alternatives.every(({ required }) => listOf(required).includes(name)),
  );
  const required = [...new Set([...all.flatMap((part) => listOf(part.required)), ...inEach])];
  const choice = alternatives.length > 1 && `Give one of these: ${alternatives.map(outline).join('; ')}.`;
  const description = [...all.map((part) => part.description), choice].filter(Boolean).join(' ');
  return {
    ...own,
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
    ...(required.length > 0 && { required }),
    ...(description && { description }),
  };
}

/** For example `{ kind: "refund", order, note? }`. */
function outline({ properties, required }: Schema): string {
  const forms = isSchema(properties) ? properties : {};
  const fields = [...new Set([...Object.keys(forms), ...listOf(required).map(String)])].map((name) => {
    const form = forms[name];
    const fixed = isSchema(form)
      ? (form.const ?? (listOf(form.enum).length === 1 ? listOf(form.enum)[0] : undefined))
      : undefined;
    return `${name}${listOf(required).includes(name) ? '' : '?'}${fixed === undefined ? '' : `: ${JSON.stringify(fixed)}`}`;
  });
  return `{ ${fields.join(', ')} }`;
}

/** Fills in what OpenAI insists on, and drops the forms of older drafts, which Anthropic refuses. */
function complete(schema: unknown, root: Schema): unknown {
  if (Array.isArray(schema)) return schema.map((item) => complete(item, root));
  if (!isSchema(schema)) return schema;
  const entries = Object.entries(schema).flatMap(([keyword, value]) => {
    if (keyword === 'required' && !Array.isArray(value)) return [];
    if (keyword.startsWith('exclusiveM') && typeof value !== 'number') return [];
    if (keyword === '$ref' && !isKept(value, root)) return [];
    if (keyword === 'items' && Array.isArray(value))
      return [[keyword, value.length > 0 ? { anyOf: complete(value, root) } : {}]];
    if (!MAPS.includes(keyword) || !isSchema(value))
      return [[keyword, NESTED.includes(keyword) ? complete(value, root) : value]];
    return [[keyword, Object.fromEntries(Object.entries(value).map(([name, it]) => [name, complete(it, root)]))]];
  });
  const result: Schema = Object.fromEntries(entries);
  const types = [result.type].flat();
  if (types.includes('array')) result.items ??= {};
  if (types.includes('object') && !isSchema(result.properties)) {
    // Servers that make a grammar of the schema would otherwise take this for an object that has to be empty.
    return { additionalProperties: true, ...result, properties: {} };
  }
  return result;
}

/** Whether a reference leads anywhere, once the alternatives at the root are gone. */
function isKept(ref: unknown, root: Schema): boolean {
  return resolve(ref, root) !== undefined && !NOT_AT_THE_ROOT.includes(String(ref).split('/')[1] ?? '');
}
