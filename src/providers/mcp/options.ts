import type { ClientOptions, Tool as McpTool } from '@modelcontextprotocol/client';
import { z } from 'zod';
import type { ToolSource } from '../../protocol/external.js';
import { MAX_DELAY_MS } from '../../protocol/timers.js';
import { envSchema, parseOptions } from '../acp/options.js';

/** All tools or none, a list of the server's own names for them, or a test of each tool's declaration. */
export type ToolSelector = boolean | string[] | ((tool: McpTool) => boolean);

export interface StdioServer {
  /** The program. It is run without a shell. */
  command: string;
  args?: string[];
  /** Added to the few variables that every server inherits, such as `PATH` and `HOME`. */
  env?: Record<string, string | undefined>;
  cwd?: string;
}

type Headers = Record<string, string>;
type Run = NonNullable<Parameters<ToolSource['tools']>[1]>;

export interface HttpServer<Context = unknown> {
  /** A Streamable HTTP endpoint. */
  url: string | URL;
  /** A function is called for every request to the model and every call, so it should answer from a cache. */
  headers?: Headers | ((context: Context, run: Run) => Headers | PromiseLike<Headers>);
}

export type McpServerOptions<Context = unknown> = (StdioServer | HttpServer<Context>) & {
  /** Put in front of every tool's name, as in `github_`. */
  prefix?: string;
  /** The tools that the model gets. Default: all. */
  include?: ToolSelector;
  /** The tools that wait for a person. Default: none. */
  needsApproval?: ToolSelector;
  /** The tools that may run again after a crash. Default: none. When given, it overrules `trustHints`. */
  idempotent?: ToolSelector;
  /** Counts a tool as idempotent if the server marks it read-only or idempotent. */
  trustHints?: boolean;
  /** Milliseconds for one call. Default: the limit that Reins sets for any tool. */
  timeout?: number;
  /** The MCP client's option. `{ mode: 'auto' }` also tries the protocol revisions that have no handshake. */
  versionNegotiation?: ClientOptions['versionNegotiation'];
};

const selector = z
  .union([z.boolean(), z.array(z.string()), z.function()], 'Expected a boolean, a list of tool names or a function')
  .optional();

const common = z.strictObject({
  prefix: z
    .string()
    .regex(/^[A-Za-z_][\w-]{0,31}$/, 'Expected up to 32 letters, digits, "_" or "-", beginning with a letter or "_"')
    .optional(),
  include: selector,
  needsApproval: selector,
  idempotent: selector,
  trustHints: z.boolean().optional(),
  timeout: z.number().positive().max(MAX_DELAY_MS).optional(),
  versionNegotiation: z.looseObject({}).optional(),
});

const stdio = common.extend({
  command: z.string('Expected a "command" or a "url"').min(1),
  args: z.array(z.string()).optional(),
  env: envSchema.optional(),
  cwd: z.string().min(1).optional(),
});

// fetch() would refuse these two later, in messages that quote the secret.
const headers = z.record(z.string(), z.string().regex(/^[\t\x20-\xff]*\s*$/, 'Expected one line of Latin-1 text'));
const http = common.extend({
  url: z.coerce
    .string()
    .pipe(z.url({ protocol: /^https?$/, error: 'Expected an http or https URL', abort: true }))
    .refine((url) => !/^[^/]*\/\/[^/?#]*@/.test(url), 'Put credentials in "headers", not in the URL'),
  headers: z.preprocess((given) => (typeof given === 'function' ? {} : given), headers.optional()),
});

export function checkOptions(options: McpServerOptions): void {
  parseOptions<unknown>('mcpServer', 'url' in Object(options) ? http : stdio, options);
}

export async function headersFor(options: HttpServer, context: unknown, run: Run | undefined): Promise<Headers> {
  const given = typeof options.headers === 'function' ? await options.headers(context, run as Run) : options.headers;
  return parseOptions('mcpServer', z.object({ headers }), { headers: given }).headers;
}

/** Names a server in messages. Arguments and URL paths are left out because they often hold keys. */
export function labelOf(options: McpServerOptions): string {
  return `MCP server ${JSON.stringify('url' in options ? new URL(options.url).origin : options.command)}`;
}
