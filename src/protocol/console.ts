/** What the console's page learns of its server. */
export interface ConsoleSetup {
  tenant: string;
  actor: string;
  /** A run's id after this is its workflow in the Temporal UI. */
  workflowsUrl?: string;
  /** Those that the page can start. */
  agents?: string[];
}
