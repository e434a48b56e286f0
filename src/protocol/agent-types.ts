/** What a client needs to know of an agent. `types` exists for the compiler only. */
export interface AgentTypes<Name extends string = string, Context = unknown, Output = unknown> {
  readonly name: Name;
  readonly types?: { context: Context; output: Output };
}
