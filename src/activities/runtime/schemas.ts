import { asSchema } from 'ai';
import type { Registered } from '../../agent/agent-options.js';
import { isQuestion } from '../../agent/define-tool.js';
import { isToolSearch } from '../../agent/from-ai-sdk.js';
import type { FlexibleSchema } from '../../protocol/ai-types.js';
import { ReinsError } from '../../protocol/errors.js';
import type { Issue } from '../../protocol/json-schema.js';
import { compileJsonSchema, describeIssues } from '../../protocol/json-schema.js';
import { quote } from '../../protocol/text.js';
import { checkToolSearch } from '../../providers/model/check-sdk.js';
import { describe } from './attempt.js';

export type Validated = { value: unknown; problem?: undefined } | { problem: string };

/** Checks a value against any schema that the AI SDK takes. A problem names the fields and leaves the value out. */
export async function validate(schema: FlexibleSchema<unknown>, value: unknown): Promise<Validated> {
  try {
    const result = (await asSchema(schema).validate?.(value)) ?? (await checkJsonSchema(schema, value));
    return result.success ? { value: result.value } : { problem: problemOf(result.error) };
  } catch (error) {
    return { problem: describe(error) };
  }
}

/** Refuses a schema that cannot be sent to a provider, which would otherwise fail every run of the agent. */
export async function checkSchemas({ name, tools, output }: Registered): Promise<void> {
  const of = `of agent ${quote(name)}`;
  if (output) await jsonSchemaOf(output, `The output schema ${of}`);
  for (const [toolName, tool] of tools) {
    if (isToolSearch(tool)) checkToolSearch(`Tool ${quote(toolName)} ${of}`);
    if (isQuestion(tool) && tool.outputSchema)
      await jsonSchemaOf(tool.outputSchema, `The outputSchema of tool ${quote(toolName)} ${of}`, 'a client');
    // A provider knows the schemas of the tools that it defines.
    if ('type' in tool && tool.type === 'provider') continue;
    const which = `The inputSchema of tool ${quote(toolName)} ${of}`;
    const { type = 'object' } = await jsonSchemaOf(tool.inputSchema, which);
    if ([type].flat().includes('object')) continue;
    throw new ReinsError('invalid_config', `${which} has the type ${type}. A tool's arguments are an object.`);
  }
}

export async function jsonSchemaOf(schema: FlexibleSchema<unknown>, which: string, reader = 'a model') {
  try {
    return await asSchema(schema).jsonSchema;
  } catch (error) {
    const isBare = error instanceof TypeError && typeof schema !== 'function' && !('~standard' in Object(schema));
    const problem = isBare ? 'Give a zod schema, or JSON Schema wrapped in jsonSchema().' : describe(error);
    throw new ReinsError('invalid_config', `${which} cannot be sent to ${reader}. ${problem}`);
  }
}

const compiled = new WeakMap<object, Promise<(value: unknown) => Issue[]>>();

/** The AI SDK's `jsonSchema()` validates nothing unless it is given a validator. */
async function checkJsonSchema(schema: FlexibleSchema<unknown>, value: unknown) {
  const compile = async () => compileJsonSchema(await asSchema(schema).jsonSchema);
  if (!compiled.has(schema)) compiled.set(schema, compile());
  const issues = (await compiled.get(schema))?.(value) ?? [];
  return issues.length === 0 ? ({ success: true, value } as const) : ({ success: false, error: { issues } } as const);
}

function problemOf(error: unknown): string {
  const { issues, cause } = error as { issues?: unknown; cause?: unknown };
  const found = [issues, cause].find(Array.isArray) as Issue[] | undefined;
  return found ? describeIssues(found) : describe(error);
}
