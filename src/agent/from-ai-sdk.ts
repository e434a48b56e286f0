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
  // A copy by prototype keeps the methods of a tool that is an instance of a class.
  return ms === undefined || !tool?.execute || tool.timeout !== undefined
    ? tool
    : Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, { timeout: ms });
}

/** The tools that only other tools may call. Reins has no such calls, so these are switched off. */
export const indirectTools = ({ experimental_toolCallers: callers }: AiSdkSettings): string[] =>
  Object.entries(callers ?? {}).flatMap(([name, by]) => (!by || by.includes('AI_SDK_DIRECT_TOOL_CALL') ? [] : name));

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
