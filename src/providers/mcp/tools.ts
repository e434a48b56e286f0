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
import { labelOf, type McpServerOptions, type ToolSelector } from './options.js';
import { type McpOutput, textOf, toModelOutput } from './output.js';

type Input = Record<string, unknown>;
type Call = (tool: McpTool, input: Input, signal?: AbortSignal) => Promise<CallToolResult>;
type Validation = { success: true; value: Input } | { success: false; error: Error };

export function toToolSet(offered: McpTool[], options: McpServerOptions, call: Call): ToolSet {
  return Object.fromEntries(
    offered
      .filter((tool) => selects(options.include ?? true, tool))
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
    inputSchema: jsonSchema(tool.inputSchema as Parameters<typeof jsonSchema>[0], { validate }),
    needsApproval: selects(options.needsApproval ?? false, tool),
    async execute(input, { abortSignal }) {
      abortSignal?.throwIfAborted();
      // A hook or an approver may have replaced the input since the model's was checked.
      const checked = validate(input);
      if (!checked.success) throw checked.error;
      const { content, structuredContent, isError } = await call(tool, input, abortSignal);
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

/** Compiles at first use, so that one broken schema spoils only its own tool. */
function validatorFor(tool: McpTool): (input: unknown) => Validation {
  const name = JSON.stringify(tool.name);
  let check: JsonSchemaValidator<Input> | undefined;
  return (input) => {
    try {
      // An engine for each tool: a shared one would confuse schemas that have the same `$id`.
      check ??= new AjvJsonSchemaValidator().getValidator<Input>(tool.inputSchema as JsonSchemaType);
    } catch (cause) {
      const message = `The tool ${name} cannot be called: its input schema is unusable. ${(cause as Error).message}`;
      return { success: false, error: new Error(message, { cause }) };
    }
    const result = check(input);
    if (result.valid) return { success: true, value: result.data };
    return { success: false, error: new Error(`Invalid input for the tool ${name}: ${result.errorMessage}`) };
  };
}
