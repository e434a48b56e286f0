import { resolve } from 'node:path';
import { z } from 'zod';
import { ReinsError } from '../../protocol/errors.js';
import type { ExternalDriver } from '../../protocol/external.js';
import { MAX_DELAY_MS, untilAborted } from '../../protocol/timers.js';
import { envSchema, parseOptions } from './options.js';
import { ProcessGroup } from './process-group.js';
import { AcpSession } from './session.js';

type PerRun<Value, Context> = Value | ((context: Context) => Value | Promise<Value>);

export interface AcpProcessOptions<Context = unknown> {
  /** The program. It is run without a shell, and looked up in the `PATH` of `env`. */
  command: string;
  args?: string[];
  /** The directory of the process and of its session. Default: the worker's. */
  cwd?: PerRun<string, Context>;
  /** The only environment that the process gets. Entries that are `undefined` are left out. */
  env?: PerRun<Record<string, string | undefined>, Context>;
  /** How long the agent has to obey a cancel, and then again to obey SIGTERM. Default 2,000. */
  killAfterMs?: number;
  /** How long the agent has to open a session. Default 60,000. */
  startTimeoutMs?: number;
}

const placeSchema = z.object({ cwd: z.string().min(1), env: envSchema });
const optionsSchema = z.strictObject({
  command: z.string().min(1),
  args: z.array(z.string()).default([]),
  cwd: placeSchema.shape.cwd.or(z.function()).optional(),
  env: z.function().or(envSchema).optional(),
  killAfterMs: z.number().min(0).max(MAX_DELAY_MS).default(2_000),
  startTimeoutMs: z.int().positive().max(MAX_DELAY_MS).default(60_000),
});

/**
 * Runs a program that speaks the Agent Client Protocol on stdio, one process for each run.
 *
 * ```ts
 * defineExternalAgent({ name: 'coder', driver: acpProcess({ command: 'my-agent', env: { PATH: process.env.PATH } }) });
 * ```
 */
export function acpProcess<Context = unknown>(options: AcpProcessOptions<Context>): ExternalDriver {
  const { command, args, killAfterMs, startTimeoutMs } = parseOptions('acpProcess', optionsSchema, options);
  if (process.platform === 'win32') {
    throw new ReinsError('invalid_config', 'External agents need process groups. Use Linux or macOS.');
  }

  async function placeFor(context: Context) {
    const { cwd = '.', env = {} } = options;
    const place = parseOptions('acpProcess', placeSchema, {
      cwd: typeof cwd === 'function' ? await cwd(context) : cwd,
      env: typeof env === 'function' ? await env(context) : env,
    });
    return { ...place, cwd: resolve(place.cwd) };
  }

  return {
    async open(host, abortSignal) {
      abortSignal.throwIfAborted();
      const place = await untilAborted(abortSignal, placeFor(host.context as Context));
      const launch = { command, args, killAfterMs, ...place };
      const timeout = AbortSignal.timeout(startTimeoutMs);
      let group: ProcessGroup | undefined;
      try {
        group = await ProcessGroup.start(launch);
        const session = new AcpSession(group, host, launch);
        await untilAborted(abortSignal, untilAborted(timeout, session.handshake()));
        return session;
      } catch (cause) {
        await group?.end();
        abortSignal.throwIfAborted();
        const why =
          group && cause === timeout.reason
            ? group.withStderr(`It opened no session within ${startTimeoutMs} ms. Check that it speaks ACP on stdio.`)
            : (cause as Error).message;
        throw new Error(`The external agent ${JSON.stringify(command)} could not start. ${why}`, { cause });
      }
    },
  };
}
