/** Turns the settings of the AI SDK's `ToolLoopAgent` into the options of Reins's that mean the same. */
import { jsonSchema, type Output } from 'ai';
import type { FlexibleSchema } from '../protocol/ai-types.js';
import type { AgentSpec, AgentTool } from './agent-options.js';

export interface AiSdkSettings {
  toolCallConcurrency?: number;
  timeout?: number | { toolMs?: number; tools?: Record<string, number | undefined> };
  experimental_toolCallers?: Record<string, readonly string[] | undefined>;
}

export const toolExecutionOf = ({ toolExecution, toolCallConcurrency }: AgentSpec & AiSdkSettings) =>
  toolExecution ?? (toolCallConcurrency === 1 ? 'sequential' : undefined);

/** The tool with the timeout that the agent's `timeout` gives it, unless it has its own or is a job. */
export function withTimeout(tool: AgentTool, name: string, { timeout }: AiSdkSettings): AgentTool {
  const ms = typeof timeout === 'object' ? (timeout?.tools?.[`${name}Ms`] ?? timeout?.toolMs) : undefined;
  return ms === undefined || !tool?.execute || tool.timeout !== undefined ? tool : copyWith(tool, { timeout: ms });
}

/** A copy by prototype keeps the methods of a tool that is an instance of a class. */
const copyWith = (tool: AgentTool, more: Partial<AgentTool>): AgentTool =>
  Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, more);

export const isToolSearch = (tool: AgentTool | undefined) => Symbol.for('vercel.ai.toolSearch') in Object(tool);

interface ToolCaller {
  type: 'local' | 'provider';
  prepareProviderOptions(options: AgentTool['providerOptions']): AgentTool['providerOptions'];
}

/** Those of a tool's callers that run at the provider, as Anthropic's code execution does. */
function providerCallersOf(name: string, settings: AiSdkSettings, tools: Map<string, AgentTool>): ToolCaller[] {
  const callers = Object.hasOwn(settings.experimental_toolCallers ?? {}, name)
    ? settings.experimental_toolCallers?.[name]
    : [];
  return (callers ?? []).flatMap((caller) => {
    const definition = (tools.get(caller) as { experimental_toolCaller?: ToolCaller } | undefined)
      ?.experimental_toolCaller;
    return definition?.type === 'provider' ? definition : [];
  });
}

/** The tool with the options that let the provider's code call it. */
export function withCallers(
  tool: AgentTool,
  name: string,
  settings: AiSdkSettings,
  tools: Map<string, AgentTool>,
): AgentTool {
  return providerCallersOf(name, settings, tools).reduce(
    (it, caller) => copyWith(it, { providerOptions: caller.prepareProviderOptions(it.providerOptions) }),
    tool,
  );
}

/** The tools that only other tools in this process may call. Reins has no such calls, so these are switched off. */
export function indirectTools(settings: AiSdkSettings, tools: Map<string, AgentTool>): string[] {
  return Object.entries(settings.experimental_toolCallers ?? {}).flatMap(([name, by]) =>
    !by || by.includes('AI_SDK_DIRECT_TOOL_CALL') || providerCallersOf(name, settings, tools).length > 0 ? [] : name,
  );
}

const isAiSdkOutput = (output: unknown): output is Output.Output => 'parseCompleteOutput' in Object(output);

/** `Output.object()`, `.array()`, `.choice()` and `.json()` as a schema. `Output.text()` needs none. */
export function outputSchemaOf({ output }: AgentSpec): FlexibleSchema<unknown> | undefined {
  if (!isAiSdkOutput(output)) return output as FlexibleSchema<unknown> | undefined;
  if (output.name === 'text') return undefined;
  const schema = async () => {
    const format = await output.responseFormat;
    return (format?.type === 'json' && format.schema) || {};
  };
  return jsonSchema(schema, {
    async validate(value) {
      try {
        // The second argument describes the response, and only goes into the error.
        return { success: true, value: await output.parseCompleteOutput({ text: JSON.stringify(value) }, {} as never) };
      } catch (error) {
        // The fields that do not fit are named two causes down.
        const { cause } = error as { cause?: Error };
        return { success: false, error: (cause?.cause instanceof Error ? cause.cause : (cause ?? error)) as Error };
      }
    },
  });
}
