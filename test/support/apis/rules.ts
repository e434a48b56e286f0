import { randomUUID } from 'node:crypto';

export const randomId = (prefix = '', length = 24) => prefix + randomUUID().replaceAll('-', '').slice(0, length);

export const unless = (isFine, problem) => (isFine ? [] : [problem]);

export const PICTURE = /^image\/(png|jpeg|gif|webp)$/;

export const mediaTypeOf = (dataUrl) => /^data:([^;,]*)/.exec(dataUrl)?.[1];

/** Every object in a value, at any depth. */
export const objectsIn = (value) =>
  typeof value === 'object' && value !== null ? [value, ...Object.values(value).flatMap(objectsIn)] : [];

/** What OpenAI and Anthropic both refuse in a tool's name and schema. */
export function checkTool(name, schema) {
  return [
    ...unless(/^[\w-]{1,64}$/.test(name), `the tool name "${name}" is not valid`),
    ...unless(schema?.type === 'object', `the schema of ${name} is not of type object`),
    ...['anyOf', 'oneOf', 'allOf'].flatMap((key) =>
      unless(!schema?.[key], `the schema of ${name} has ${key} at its root`),
    ),
    ...unless(
      !objectsIn(schema).some(({ items }) => Array.isArray(items)),
      `the schema of ${name} has a list as items`,
    ),
  ];
}

export function checkOpenaiTool(name, schema) {
  const lacks = (type, key) => objectsIn(schema).some((it) => it.type === type && !it[key]);
  return [
    ...checkTool(name, schema),
    ...unless(!lacks('object', 'properties'), `an object schema of ${name} is missing properties`),
    ...unless(!lacks('array', 'items'), `an array schema of ${name} is missing items`),
  ];
}

export const openaiError = (status, message) => ({
  error: { message, type: status >= 500 ? 'server_error' : 'invalid_request_error', param: null, code: null },
});

export const chatCall = (id, name, input) => ({
  id,
  type: 'function',
  function: { name, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
});
