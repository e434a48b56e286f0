import { createHash } from 'node:crypto';
import type {
  CallToolResult,
  JsonSchemaType,
  JsonSchemaValidator,
  Tool as McpTool,
} from '@modelcontextprotocol/client';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/client/validators/ajv';
import { jsonSchema, type Tool, type ToolSet } from 'ai';
import { ReinsError } from '../../protocol/errors.js';
import { canonical } from '../../protocol/json.js';
import { labelOf, type McpServerOptions, type ToolSelector } from './options.js';
import { type McpOutput, textOf, toModelOutput } from './output.js';

type Input = Record<string, unknown>;
type Call = (tool: McpTool, input: Input, signal?: AbortSignal) => Promise<CallToolResult>;
type Validation = { success: true; value: Input } | { success: false; error: Error };

export function toToolSet(offered: McpTool[], options: McpServerOptions, call: Call): ToolSet {
  return Object.fromEntries(
    offered
      .filter((tool) => selects(options.include ?? true, tool))
      // Each worker has a server process of its own, and a provider's cache needs the same bytes from all of them.
      .sort((a, b) => (a.name < b.name ? -1 : 1))
      .map((tool) => [safeName(`${options.prefix ?? ''}${tool.name}`), toTool(tool, options, call)]),
  );
}

/** A misspelt name in `needsApproval` would let the real tool run unasked. */
export function checkNames(offered: McpTool[], options: McpServerOptions): void {
  const names = offered.map((tool) => tool.name);
  for (const option of ['include', 'needsApproval', 'idempotent'] as const) {
    const selector = options[option];
    const unknown = Array.isArray(selector) ? selector.find((name) => !names.includes(name)) : undefined;
    if (unknown === undefined) continue;
    throw new ReinsError(
      'invalid_config',
      `"${option}" names the tool ${JSON.stringify(unknown)}, which the ${labelOf(options)} does not offer. ` +
        `Offered: ${names.join(', ') || 'none'}.`,
    );
  }
}

/**
 * A name that every provider accepts. It depends on no other tool, so a call that waited for approval cannot reach a
 * different tool after the server's list has changed.
 */
export function safeName(name: string): string {
  if (/^[A-Za-z_][\w-]{0,63}$/.test(name)) return name;
  const readable = name.replace(/[^\w-]/g, '_').replace(/^(?![A-Za-z_])/, '_');
  return `${readable.slice(0, 55)}_${createHash('sha256').update(name).digest('hex').slice(0, 8)}`;
}

function toTool(tool: McpTool, options: McpServerOptions, call: Call) {
  const validate = validatorFor(tool);
  const { readOnlyHint, idempotentHint } = tool.annotations ?? {};
  const hinted = Boolean(options.trustHints && (readOnlyHint || idempotentHint));
  const base: Tool<Input, McpOutput> = {
    description: tool.description ?? tool.title,
    inputSchema: jsonSchema(JSON.parse(canonical(tool.inputSchema)), { validate }),
    needsApproval: selects(options.needsApproval ?? false, tool),
    async execute(input, { abortSignal }) {
      abortSignal?.throwIfAborted();
      // A hook or an approver may have replaced the input since the model's was checked.
      const checked = validate(input);
      if (!checked.success) throw checked.error;
      const { content, structuredContent, isError } = await call(callable(tool), input, abortSignal);
      const output = { content, ...(structuredContent !== undefined && { structuredContent }) };
      if (isError)
        throw new Error(textOf(output) || `The tool ${JSON.stringify(tool.name)} failed and gave no reason.`);
      return output;
    },
    toModelOutput: ({ output }) => toModelOutput(output),
  };
  return { ...base, idempotent: selects(options.idempotent ?? hinted, tool), timeout: options.timeout };
}

function selects(selector: ToolSelector, tool: McpTool): boolean {
  if (typeof selector === 'function') return Boolean(selector(tool));
  return Array.isArray(selector) ? selector.includes(tool.name) : selector;
}

const compiled = new WeakMap<object, JsonSchemaValidator<Input> | undefined>();

/** Nothing comes of a schema that is broken, or has what JavaScript lacks, such as a pattern in Python's syntax. */
function compile(schema: object): JsonSchemaValidator<Input> | undefined {
  if (!compiled.has(schema)) {
    compiled.set(schema, undefined);
    try {
      // An engine for each schema: a shared one would confuse those that have the same `$id`.
      compiled.set(schema, new AjvJsonSchemaValidator().getValidator<Input>(schema as JsonSchemaType));
    } catch {}
  }
  return compiled.get(schema);
}

/** The MCP client would refuse to call a tool whose output it cannot check. */
const callable = (tool: McpTool) =>
  !tool.outputSchema || compile(tool.outputSchema) ? tool : { ...tool, outputSchema: undefined };

/** Where the schema cannot be compiled, only its required fields are checked, and the rest is left to the server. */
function validatorFor(tool: McpTool): (input: unknown) => Validation {
  const name = JSON.stringify(tool.name);
  const { required } = tool.inputSchema;
  const outline = { type: 'object', required: Array.isArray(required) ? [...new Set(required.map(String))] : [] };
  return (input) => {
    const result = (compile(tool.inputSchema) ?? compile(outline))?.(input);
    if (!result) return { success: true, value: input as Input };
    if (result.valid) return { success: true, value: result.data };
    return { success: false, error: new Error(`Invalid input for the tool ${name}: ${result.errorMessage}`) };
  };
}
