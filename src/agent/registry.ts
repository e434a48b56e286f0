import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { ReinsError } from '../protocol/errors.js';
import { listOf, quote } from '../protocol/text.js';
import type { AgentSpec, AgentTool, AnyAgent, Registered } from './agent-options.js';
import { checkAgent, checkLimits } from './check-agent.js';
import { checkOptions } from './check-options.js';
import { checkTool } from './define-tool.js';
import {
  type AiSdkSettings,
  indirectTools,
  outputSchemaOf,
  toolExecutionOf,
  withCallers,
  withTimeout,
} from './from-ai-sdk.js';
import { TOOL_OPTIONS } from './known-options.js';
import { KnownLimits, limitsOn } from './limits.js';
import { addTaskTools } from './tools/task-tools.js';
import { doubtsAbout, overriddenApprovals } from './warnings.js';

const TOOL_NAME = /^[\w-]{1,64}$/;

export type Agents = readonly AnyAgent[] | Record<string, AnyAgent>;

const resolve = <Value extends object>(value: Value | (() => Value) | undefined) =>
  typeof value === 'function' ? value() : value;

function handoffTo(target: AnyAgent): AgentTool {
  return {
    description: `Hand the conversation to the ${target.name} agent. ${target.spec.description ?? ''}`.trim(),
    inputSchema: z.object({}),
    execute: () => `The ${target.name} agent has taken over.`,
    idempotent: true,
    inline: true,
    reins: { handoff: target },
  };
}

/** A worker's agents: the listed ones, which requests may start, and all that they can reach. */
export class Registry {
  /** Tells this worker's definitions from any other's, which may be older or newer. */
  readonly id = randomUUID();
  readonly limits = new KnownLimits();
  readonly #agents = new Map<string, { source: AnyAgent; registered: Registered }>();
  readonly #listed: Set<string>;
  readonly #warned = new Set<string>();

  constructor(
    agents: Agents,
    private readonly taskQueue: string,
    private readonly log: (warning: string) => void = () => {},
  ) {
    const listed = Object.values(agents ?? {});
    if (listed.length === 0) throw new ReinsError('invalid_config', 'A worker needs at least one agent in `agents`.');
    for (const agent of listed) this.#add(agent);
    this.#listed = new Set(listed.map(({ name }) => name));
  }

  #add(source: AnyAgent): void {
    if (!source?.spec) throw new ReinsError('invalid_config', 'Agents and handoffs have to come from defineAgent().');
    const of = `agent ${quote(source.name)}`;
    const known = this.#agents.get(source.name);
    if (known?.source === source) return;
    if (known) throw new ReinsError('invalid_config', `There is more than one ${of}. Give each its own name.`);

    const tools = new Map(Object.entries(resolve(source.spec.tools) ?? {}) as [string, AgentTool][]);
    const spec: AgentSpec & AiSdkSettings = source.spec;
    const translated = {
      toolExecution: toolExecutionOf(spec),
      output: outputSchemaOf(spec),
      withheld: indirectTools(spec, tools),
    };
    const registered = { ...spec, ...translated, tools };
    this.#agents.set(source.name, { source, registered });
    for (const target of resolve(source.spec.handoffs) ?? []) {
      this.#add(target);
      const name = `transfer_to_${target.name}`;
      if (tools.has(name)) throw new ReinsError('invalid_config', `Tool ${quote(name)} of ${of} is defined twice.`);
      if (target.spec.driver) {
        throw new ReinsError('invalid_config', `An external agent cannot take a handoff from ${of}. Use asTool().`);
      }
      tools.set(name, handoffTo(target));
    }
    addTaskTools(source.name, tools);
    for (const [name, tool] of tools) {
      const which = `Tool ${quote(name)} of ${of}`;
      if (!TOOL_NAME.test(name)) {
        throw new ReinsError('invalid_config', `${which} needs a name of up to 64 letters, digits, "_" and "-".`);
      }
      const timed = withCallers(withTimeout(tool, name, spec), name, spec, tools);
      this.warn(registered, checkTool(timed, which), which);
      tools.set(name, timed);
      for (const limit of limitsOn('tool', name, timed)) this.limits.add(limit, `tool ${quote(name)} of ${of}`);
      if (tool.reins?.subAgent) this.#add(tool.reins.subAgent);
    }
    this.warn(registered, [...checkAgent(spec), ...doubtsAbout(registered), ...overriddenApprovals(registered, tools)]);
    for (const limit of limitsOn('agent', source.name, spec)) this.limits.add(limit, of);
  }

  /** Checks those of `tools` that came from the agent's sources, and so were not there when the worker started. */
  checkSourced(agent: Registered, tools: Map<string, AgentTool>): void {
    if (tools === agent.tools) return;
    const sourced = new Map([...tools].filter(([name]) => !agent.tools.has(name)));
    for (const [name, tool] of sourced) {
      const which = `Tool ${quote(name)} of agent ${quote(agent.name)}`;
      this.warn(agent, checkOptions(Object(tool), TOOL_OPTIONS, which), which);
      checkLimits(Object(tool), `of tool ${quote(name)}`);
    }
    this.warn(agent, overriddenApprovals(agent, sourced));
  }

  /** Logs each problem once for an agent, however many of its tools or turns have it. */
  warn({ name }: Registered, problems: string[], which = `Agent ${quote(name)}`): void {
    for (const problem of problems) {
      if (!this.#warned.has(`${name} ${problem}`)) this.log(`${which} ${problem}`);
      this.#warned.add(`${name} ${problem}`);
    }
  }

  get all(): Registered[] {
    return [...this.#agents.values()].map(({ registered }) => registered);
  }

  find(name: string): Registered | undefined {
    return this.#agents.get(name)?.registered;
  }

  /** Throws `unknown_agent`. With `listed`, also for an agent that is only a handoff or a tool of another. */
  get(name: string, { listed = false } = {}): Registered {
    const agent = this.find(name);
    if (agent && (!listed || this.#listed.has(name))) return agent;
    throw new ReinsError(
      'unknown_agent',
      `Agent ${quote(name)} is not registered on task queue ${quote(this.taskQueue)}. Registered: ${listOf(this.#listed)}.`,
    );
  }
}
