import type { Command } from 'commander';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Entry } from '../../protocol/entries.js';
import type { PageQuery } from '../../protocol/queries.js';
import { quote } from '../../protocol/text.js';
import { confirm } from '../confirm.js';
import { ago, count, indent, preview, previewOutput } from '../format.js';
import { printPage, withPaging } from '../pages.js';
import type { Session } from '../session.js';
import { startAndWatch } from '../watch.js';

export function addThreadCommands(program: Command, session: Session): void {
  const command = program.command('thread').description('list, show, import, compact, fork or delete conversations');
  const threadOf = async (id: string) => (await session.client()).thread(id);

  withPaging(command.command('ls'))
    .description('list threads, newest first')
    .action(async (query: PageQuery) => {
      printPage(session, await (await session.client()).threads.list(query), 'No threads.', {
        THREAD: (it) => it.id,
        AGENT: (it) => it.agent ?? '-',
        UPDATED: (it) => ago(it.updatedAt),
      });
    });

  command
    .command('show')
    .description("print a thread's current branch and its inbox")
    .argument('<thread>')
    .option('--all', 'print the entries that it added on any branch')
    .action(async (id: string, { all }: { all?: boolean }) => {
      const thread = await threadOf(id);
      const [info, inbox] = [await thread.info(), await thread.inbox()];
      const entries: Entry[] = [];
      for (let after: string | undefined, more = true; more; more = after !== undefined) {
        const page = await thread.entries({ all, after, limit: 1000 });
        entries.push(...page.items);
        after = page.next;
      }
      session.answer({ ...info, entries, inbox }, () => {
        const { out } = session;
        out.line(`Thread ${id}: ${count(entries.length, 'entry', 'entries')}, updated ${ago(info.updatedAt)}`);
        for (const entry of entries) {
          out.write(`\n${entry.kind === 'message' ? entry.message.role : entry.kind}`, 'bold');
          out.write(`  ${entry.id}`, 'dim');
          out.line(indent(bodyOf(entry)));
        }
        for (const item of inbox) out.line(`\nQueued ${item.kind} ${item.id}\n${indent(item.text)}`, 'yellow');
      });
    });

  command
    .command('import')
    .description('begin a thread with a conversation from elsewhere')
    .argument('<thread>')
    .argument('<file>', 'a JSON array of AI SDK UI messages or model messages, or - for standard input')
    .action(async (id: string, file: string) => {
      const messages = (await session.inputs.json(`@${file}`, 'The file')) as ModelMessage[];
      const thread = await threadOf(id);
      await thread.import(messages);
      session.answer(
        await thread.info(),
        `Imported ${count(messages.length, 'message', 'messages')} into thread ${id}.`,
      );
    });

  command
    .command('compact')
    .description('have the older part of a thread summarised')
    .argument('<thread>')
    .option('--instructions <text>', 'what the summary should keep')
    .option('--agent <name>', "whose model writes it (default: the thread's latest)")
    .option('-d, --detach', "print the operation's id and leave")
    .action(async (id: string, { detach, ...options }: { detach?: boolean; instructions?: string; agent?: string }) => {
      const thread = await threadOf(id);
      await startAndWatch(session, () => thread.compact(options), { detach });
    });

  command
    .command('fork')
    .description("make a thread that shares this one's entries, and print its id")
    .argument('<thread>')
    .option('--id <id>', "the new thread's id")
    .option('--at <entry>', 'the last entry to share (default: the tip)')
    .action(async (id: string, options: { id?: string; at?: string }) => {
      const fork = await (await threadOf(id)).fork(options);
      session.answer(await fork.info(), fork.id);
    });

  command
    .command('delete')
    .description("abort a thread's runs and erase its content")
    .argument('<thread>')
    .option('-y, --yes', 'do not ask')
    .action(async (id: string, { yes }: { yes?: boolean }) => {
      const thread = await threadOf(id);
      await thread.info();
      if (!(await confirm(session, 'delete', `Erase thread ${quote(id)} for good?`, yes))) return;
      await thread.delete();
      session.answer({ id, deleted: true }, `Deleted thread ${id}.`);
    });
}

function bodyOf(entry: Entry): string {
  if (entry.kind !== 'message') return entry.kind === 'partial' ? entry.text : entry.summary;
  const { content } = entry.message;
  return typeof content === 'string' ? content : content.map(describePart).join('\n');
}

function describePart(part: Exclude<ModelMessage['content'], string>[number]): string {
  if (part.type === 'text') return part.text;
  if (part.type === 'tool-call') return `→ ${preview(part.toolName)} ${preview(part.input)}`;
  if (part.type === 'tool-result') return `← ${preview(part.toolName)}: ${previewOutput(part.output)}`;
  return `[${part.type}]`;
}
