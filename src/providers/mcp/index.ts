import { ReinsError } from '../../protocol/errors.js';
import type { ToolSource } from '../../protocol/external.js';
import { canonical } from '../../protocol/json.js';
import { checkOptions, headersFor, type McpServerOptions } from './options.js';
import { Session } from './session.js';

export type { McpServerOptions, ToolSelector } from './options.js';

/** With headers that differ by tenant or by the hour, sessions would otherwise pile up. */
const IDLE_SESSION_MS = 10 * 60_000;
const MOST_SESSIONS = 100;

/**
 * The tools of an MCP server, over stdio or Streamable HTTP. It connects at first use, and a worker's runs share the
 * connection, unless `headers` is a function: then only those of one tenant do, for which it gives the same.
 *
 * ```ts
 * const files = mcpServer({ command: 'mcp-server-filesystem', args: ['/srv/docs'], needsApproval: ['write_file'] });
 * defineAgent({ name: 'editor', model, toolSources: [files] });
 * ```
 */
export function mcpServer<Context = unknown>(given: McpServerOptions<Context>): ToolSource {
  const options = given as McpServerOptions;
  checkOptions(options);
  if ('command' in options && process.platform === 'win32') {
    throw new ReinsError(
      'invalid_config',
      'MCP servers on stdio need process groups. Use Linux or macOS, or give a "url".',
    );
  }
  const sessions = new Map<string, Session>();
  const closing = new Set<Promise<void>>();

  let timer: NodeJS.Timeout | undefined;

  /** The map has the least recently used first. */
  function closeIdle(): void {
    for (const [key, session] of sessions) {
      if (session.idleMs < (sessions.size > MOST_SESSIONS ? 1000 : IDLE_SESSION_MS)) continue;
      sessions.delete(key);
      const closed = session.close().finally(() => closing.delete(closed));
      closing.add(closed);
    }
  }

  return {
    async tools(context, run) {
      const own = 'url' in options && typeof options.headers === 'function' ? options : undefined;
      const headers = own && (await headersFor(own, context, run));
      const key = own ? canonical([run?.tenant, headers]) : '';
      const session = sessions.get(key) ?? new Session(own ? { ...own, headers } : options);
      sessions.delete(key);
      if (own) closeIdle();
      if (own) timer ??= setInterval(closeIdle, IDLE_SESSION_MS / 10).unref();
      sessions.set(key, session);
      return session.tools();
    },
    async close() {
      clearInterval(timer);
      timer = undefined;
      const open = [...sessions.values()];
      if ('url' in options && typeof options.headers === 'function') sessions.clear();
      await Promise.all([...closing, ...open.map((session) => session.close())]);
    },
  };
}
