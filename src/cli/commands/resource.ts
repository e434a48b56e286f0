import { Argument, type Command } from 'commander';
import type { ResourceHandle } from '../../client/resource-handle.js';
import type { Session } from '../session.js';

export function addResourceCommands(program: Command, session: Session): void {
  const command = program.command('resource').description('show, close or block what runs lock');
  const add = (name: string, description: string) => command.command(name).description(description).argument('<key>');

  async function changeAndShow(key: string, change?: (resource: ResourceHandle) => Promise<void>): Promise<void> {
    const resource = (await session.client()).resource(key);
    await change?.(resource);
    const status = await resource.status();
    session.answer(status, () =>
      session.out.table([
        ['Resource', status.key],
        ['State', status.closed ? `closed as ${status.closed}` : 'open'],
        ['Blocked', status.blocked?.reason],
        ['Holder', status.holder ?? 'none'],
        ...status.waiters.map((id) => ['Waiting', id]),
        ['Fence', String(status.fence)],
      ]),
    );
  }

  add('status', 'show who holds it and who waits').action((key: string) => changeAndShow(key));
  add('close', 'stop its holder, and refuse waiters and newcomers')
    .addArgument(new Argument('<as>', 'whether its holder completes or is aborted').choices(['done', 'cancelled']))
    .action((key: string, as: 'done' | 'cancelled') => changeAndShow(key, (it) => it.close(as)));
  add('reopen', 'accept runs again').action((key: string) => changeAndShow(key, (it) => it.reopen()));
  add('block', 'keep waiters and newcomers queued')
    .option('--reason <text>', 'for the record')
    .action((key: string, { reason }: { reason?: string }) => changeAndShow(key, (it) => it.block(reason)));
  add('unblock', 'let the queue move again').action((key: string) => changeAndShow(key, (it) => it.unblock()));
}
