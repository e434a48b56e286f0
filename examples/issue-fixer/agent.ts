import { readFile, writeFile } from 'node:fs/promises';
import { defineAgent, defineTool, type JobContext, type Model, type ToolContext } from 'agent-reins';
import { z } from 'zod';
import { cancelBuild, PASSED, pollBuild, startBuild } from './ci.js';
import { git, inside, removeSandbox, sandboxOf } from './sandbox.js';

const contextSchema = z.object({ repository: z.string(), issue: z.int().positive() });
type Issue = z.output<typeof contextSchema>;

const list = defineTool({
  description: "List the project's files.",
  inputSchema: z.object({}),
  idempotent: true,
  execute: async (_, ctx: ToolContext<Issue>) => git(await sandboxOf(ctx), 'ls-files'),
});

const read = defineTool({
  description: 'Read a file.',
  inputSchema: z.object({ path: z.string() }),
  idempotent: true,
  execute: async ({ path }, ctx: ToolContext<Issue>) => readFile(inside(await sandboxOf(ctx), path), 'utf8'),
});

const write = defineTool({
  description: 'Replace the content of a file.',
  inputSchema: z.object({ path: z.string(), content: z.string() }),
  idempotent: true,
  async execute({ path, content }, ctx: ToolContext<Issue>) {
    await writeFile(inside(await sandboxOf(ctx), path), content);
    return 'Written.';
  },
});

// A job: the run waits for it without holding a worker, and every exit cancels it.
const test = defineTool({
  description: 'Commit the changes and run CI on them.',
  inputSchema: z.object({}),
  job: {
    async start(_, ctx: JobContext<Issue>) {
      const sandbox = await sandboxOf(ctx);
      await git(sandbox, 'add', '--all');
      await git(sandbox, 'commit', '--allow-empty', '--message', `Fix issue ${ctx.context.issue}`);
      return startBuild(sandbox, ctx.toolCallId);
    },
    poll: pollBuild,
    cancel: cancelBuild,
    timeout: '10m',
  },
});

const publish = defineTool({
  description: 'Push the last commit that passed CI to a branch. It fails if none has.',
  inputSchema: z.object({}),
  idempotent: true,
  async execute(_, ctx: ToolContext<Issue>) {
    const branch = `fix/${ctx.context.issue}`;
    await git(await sandboxOf(ctx), 'push', 'origin', `${PASSED}:refs/heads/${branch}`);
    return { branch };
  },
});

export const issueFixer = (model: Model) =>
  defineAgent({
    name: 'fixer',
    model,
    contextSchema,
    instructions: 'Fix the issue with the smallest change. Run CI until it passes, publish, and say what was wrong.',
    tools: { list, read, write, test, publish },
    toolExecution: 'sequential',
    cleanups: { removeSandbox },
    maxTurns: 20,
  });
