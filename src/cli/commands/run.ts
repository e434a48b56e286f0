import { type Command, Option } from 'commander';
import type { WhenBusy, WhenClosed } from '../../protocol/request.js';
import { whenClosedSchema } from '../../protocol/request.js';
import { labels, repeated, wholeNumber } from '../arguments.js';
import { approvalModes } from '../asker.js';
import type { Session } from '../session.js';
import { startAndWatch, type WatchOptions } from '../watch.js';

interface RunOptions extends WatchOptions {
  file?: string;
  thread?: string;
  context?: string;
  lock?: string[];
  label?: Record<string, string>;
  key?: string;
  deadline?: string;
  startAt?: string;
  priority?: number;
  whenBusy?: WhenBusy;
  whenClosed?: WhenClosed;
}

export function addRunCommand(program: Command, session: Session): void {
  program
    .command('run')
    .description('start a run, stream it and answer its approvals')
    .argument('<agent>')
    .argument('[prompt]', 'default: standard input')
    .option('-f, --file <path>', 'read the prompt from a file')
    .option('--thread <id>', 'the conversation to begin or continue')
    .option('--context <json>', 'for tools and instructions: JSON, @file or @-')
    .option('--lock <key>', 'a resource to hold (repeatable)', repeated)
    .option('--label <name=value>', 'for filtering lists (repeatable)', labels)
    .option('--key <key>', 'the same key gives the same run')
    .option('--deadline <when>', 'a duration such as 10m, or an ISO time')
    .option('--start-at <when>', 'begin no sooner: a duration from now, or an ISO time')
    .option('--priority <n>', 'from 1, which is first, to 5 (default: 3)', wholeNumber(1, 5))
    .addOption(new Option('--when-busy <action>', 'if the thread is busy').choices(['queue', 'reject', 'interrupt']))
    .addOption(
      new Option('--when-closed <action>', 'if a resource is closed as done').choices(whenClosedSchema.options),
    )
    .addOption(
      new Option('--approvals <action>', 'with no terminal, "ask" denies').choices(approvalModes).default('ask'),
    )
    .option('-d, --detach', "print the run's id and leave")
    .action(async (agent: string, prompt: string | undefined, options: RunOptions) => {
      const input = await session.inputs.message(prompt, options.file, 'the prompt');
      const context = await session.inputs.json(options.context, '--context');
      const { file, detach, approvals, lock: locks, label: labels, key: idempotencyKey, ...rest } = options;
      const reins = await session.client('named');
      const request = { ...rest, agent, input, context, locks, labels, idempotencyKey };
      await startAndWatch(session, () => reins.start(request), options);
    });
}
