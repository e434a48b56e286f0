import type { ToolSet } from '../../protocol/ai-types.js';
import { ReinsError } from '../../protocol/errors.js';
import type { ToolSource } from '../../protocol/external.js';
import { Connection } from './connection.js';
import { checkOptions, type McpServerOptions } from './options.js';
import { checkNames, toToolSet } from './tools.js';

export type { McpServerOptions, ToolSelector } from './options.js';

/**
 * The tools of an MCP server, over stdio or Streamable HTTP. It connects at first use, and all of a worker's runs share
 * the connection.
 *
 * ```ts
 * const files = mcpServer({ command: 'mcp-server-filesystem', args: ['/srv/docs'], needsApproval: ['write_file'] });
 * defineAgent({ name: 'editor', model, toolSources: [files] });
 * ```
 */
export function mcpServer(options: McpServerOptions): ToolSource {
  checkOptions(options);
  if ('command' in options && process.platform === 'win32') {
    throw new ReinsError(
      'invalid_config',
      'MCP servers on stdio need process groups. Use Linux or macOS, or give a "url".',
    );
  }
  const unclosed = new Set<Connection>();
  let current: Connection | undefined;
  let cached: ToolSet | undefined;
  let listing: Promise<ToolSet> | undefined;

  function connection(): Connection {
    if (current && current.state !== 'retired') return current;
    const fresh: Connection = new Connection(options, () => unclosed.delete(fresh));
    unclosed.add(fresh);
    current = fresh;
    return fresh;
  }

  async function list(): Promise<ToolSet> {
    try {
      const offered = await connection().listTools();
      if (!cached) checkNames(offered, options);
      cached = toToolSet(offered, options, (tool, input, signal) => connection().callTool(tool, input, signal));
    } catch (error) {
      if (!cached) throw error;
    }
    return cached;
  }

  return {
    async tools() {
      if (!listing && cached && !(current?.state === 'open' && current.toolsChanged)) return cached;
      listing ??= list().finally(() => {
        listing = undefined;
      });
      return listing;
    },
    async close() {
      await Promise.allSettled([listing, ...[...unclosed].map((each) => each.close())]);
      cached = undefined;
    },
  };
}
