import type { Command } from 'commander';
import type { Reins } from '../../client/reins.js';
import type { ToolEffect } from '../../protocol/effects.js';
import type { RunEvent } from '../../protocol/events.js';
import { isForAPerson } from '../../protocol/events.js';
import type { ApprovalQuery, QuestionQuery, RunQuery } from '../../protocol/queries.js';
import type { Question } from '../../protocol/question.js';
import { questionStatusSchema } from '../../protocol/question.js';
import type { Approval, Page, RunResult, RunStatus } from '../../protocol/run.js';
import { approvalStatusSchema } from '../../protocol/run.js';
import { labels, wholeNumber } from '../arguments.js';
import { safeJson } from '../escape.js';
import { EventPrinter } from '../event-printer.js';
import { exitOfOutcome } from '../exit-codes.js';
import { ago, byAndWhy, describeQuestion, describeRequest, describeUsage, preview } from '../format.js';
import type { Output } from '../output.js';
import { printPage, withPaging } from '../pages.js';
import type { Session } from '../session.js';

interface LogOptions {
  follow?: boolean;
  children?: boolean;
  after?: number;
}

export function addInspectCommands(program: Command, session: Session): void {
  withPaging(program.command('ls'))
    .description('list runs, newest first')
    .option('--status <status>', 'such as running, awaiting_approval or failed')
    .option('--agent <name>', 'only runs whose active agent this is')
    .option('--thread <id>', "only this thread's runs")
    .option('--label <name=value>', 'only runs with this label (repeatable)', labels)
    .option('--from <when>', 'only runs created on or after this day (UTC) or ISO time')
    .option('--to <when>', 'only runs created up to this day, or before this ISO time')
    .option('--parent <run>', "list this run's children")
    .action(async ({ label, parent, ...query }: RunQuery & { label?: RunQuery['labels']; parent?: string }) => {
      const page = await (await session.client()).runs.list({ ...query, labels: label, parentId: parent });
      printPage(session, page, 'No runs.', {
        RUN: (run) => run.id,
        STATUS: (run) => run.status,
        AGENT: (run) => (run.kind === 'agent' ? run.agent : `${run.agent} (${run.kind})`),
        TURNS: (run) => String(run.turn),
        STARTED: (run) => ago(run.createdAt),
        THREAD: (run) => (run.thread === run.id ? '-' : run.thread),
      });
    });

  program
    .command('show')
    .description("show a run's status, calls, pending approvals and questions, and result")
    .argument('<run>')
    .action(async (id: string) => {
      const run = (await session.client()).run(id);
      const status = await run.status();
      const result = status.closedAt ? await run.result() : undefined;
      const effects = await run.effects();
      session.answer({ ...status, result, effects }, () => printRun(session.out, status, effects, result));
    });

  program
    .command('request')
    .description('print, as JSON, what the model was sent in a turn')
    .argument('<run>')
    .argument('<turn>', 'counted from 1', wholeNumber(1, Number.MAX_SAFE_INTEGER))
    .action(async (id: string, turn: number) => {
      const request = await (await session.client()).run(id).request(turn);
      session.answer(request, () => session.out.line(safeJson(request, 2)));
    });

  program
    .command('logs')
    .description("print a run's events")
    .argument('<run>')
    .option('-f, --follow', 'stay until the run ends, and exit as it did')
    .option('--children', "include its sub-agents' events")
    .option('--after <cursor>', 'start after this event', wholeNumber(0, Number.MAX_SAFE_INTEGER))
    .action((id: string, options: LogOptions) => printLog(session, id, options));

  for (const name of ['approvals', 'questions'] as const) {
    const statuses = (name === 'approvals' ? approvalStatusSchema : questionStatusSchema).options;
    withPaging(program.command(name))
      .description(`list ${name === 'approvals' ? 'approval requests' : name}, oldest first`)
      .option('--status <status>', `pending (default), ${statuses.slice(1, -1).join(', ')} or ${statuses.at(-1)}`)
      .option('--run <run>', "only this run's and its sub-agents'")
      .option('--agent <name>', "only this agent's")
      .option('--tool <name>', "only this tool's")
      .action(async ({ run, ...query }: ApprovalQuery & QuestionQuery & { run?: string }) => {
        const page: Page<Approval | Question> = await (await session.client())[name].list({ ...query, runId: run });
        printPage(session, page, `No ${query.status ?? 'pending'} ${name}.`, {
          RUN: (it) => it.runId,
          ID: (it) => it.id,
          AGENT: (it) => it.agent,
          TOOL: (it) => it.tool,
          ASKED: (it) => ago('askedAt' in it ? it.askedAt : it.requestedAt),
          ARGUMENTS: (it) => preview(('editedInput' in it && it.editedInput) || it.input, 60),
        });
      });
  }
}

function printEffects(out: Output, runId: string, effects: ToolEffect[]): void {
  if (effects.length === 0) return;
  const depths = new Map([[runId, 0]]);
  const rows = effects.map(({ runId, childId, turn, tool, input, approval, attempts, findings, outcome }) => {
    const depth = depths.get(runId) ?? 0;
    if (childId) depths.set(childId, depth + 1);
    const found = findings.map(({ verdict, by }) => `${verdict.replace('_', ' ')}${byAndWhy({ by })}`);
    return [
      String(turn),
      `${'  '.repeat(depth)}${preview(tool, 64)}`,
      outcome ?? 'open',
      found.length > 0 ? `${attempts} (${found.join(', ')})` : String(attempts),
      approval ? `${approval.id} ${approval.status}${byAndWhy({ by: approval.by })}` : '-',
      preview(input, 60),
    ];
  });
  out.line();
  out.table(rows, ['TURN', 'CALL', 'OUTCOME', 'ATTEMPTS', 'APPROVAL', 'ARGUMENTS']);
}

function printRun(out: Output, status: RunStatus, effects: ToolEffect[], result: RunResult | undefined): void {
  const { error, retry, pause, lastRefusedSignal: refused } = status;
  out.table([
    ['Run', status.id],
    ['Status', status.status],
    ['Kind', status.kind === 'agent' ? undefined : status.kind],
    ['Agent', status.agent],
    ['Thread', status.thread],
    ['Parent', status.parentId],
    ['Retry of', status.retryOf],
    ...Object.entries(status.labels).map(([name, value]) => ['Label', `${name}=${value}`]),
    ['Turns', String(status.turn)],
    ['Usage', describeUsage(status.usage)],
    ['Started', `${status.createdAt} (${ago(status.createdAt)})`],
    ['Closed', status.closedAt],
    ['Paused', pause && `${pause.at}${byAndWhy(pause)}`],
    ['Paused for', pause?.error && `${pause.error.code}: ${pause.error.message}`],
    ['Waiting for', status.waitingFor?.join(', ') || undefined],
    ...(status.tasks ?? []).map(({ id, tool }) => ['Task', `${id} (${tool})`]),
    ['Retry', retry && `${retry.attempt} at ${retry.at}: ${retry.message}`],
    ['Refused signal', refused && `${refused.signal}: ${refused.message}`],
    ['Error', error && `${error.code}: ${error.message}`],
    ['Reason', result?.reason],
    ...(result?.warnings ?? []).map(({ code, message }) => ['Warning', `${code}: ${message}`]),
    ...(result?.returned ?? []).map(({ text }) => ['Not delivered', text]),
  ]);
  printEffects(out, status.id, effects);
  for (const approval of status.approvals) {
    out.line(`\n${describeRequest(approval)}`, 'bold');
    out.line(`To approve: reins approve ${approval.runId} ${approval.id}`, 'dim');
  }
  for (const question of status.questions) {
    out.line(`\n${describeQuestion(question)}`, 'bold');
    out.line(`To answer: reins answer ${question.runId} ${question.id} <answer>`, 'dim');
  }
  if (result?.output !== undefined) out.line(`\n${safeJson(result.output, 2)}`);
  else if (result?.text) out.line(`\n${result.text}`);
}

async function printLog(session: Session, id: string, { follow, ...options }: LogOptions): Promise<void> {
  const { out } = session;
  const reins = await session.client();
  const run = reins.run(id);
  const printer = new EventPrinter({
    runId: id,
    text: out,
    notes: out,
    isLive: !!follow && out.isTerminal,
    isLog: true,
  });
  for await (const event of follow ? run.events({ ...options, signal: out.closed }) : eventsSoFar(reins, id, options)) {
    if (session.options.json) out.json(event);
    else printer.print(event);
  }
  printer.flush();
  if (follow) session.exitCode = exitOfOutcome((await run.result()).status);
}

/** An open run's own events need not reach the latest cursor, so this reads its root's, which do. */
async function* eventsSoFar(reins: Reins, id: string, { children, after = 0 }: LogOptions): AsyncGenerator<RunEvent> {
  let root = await reins.run(id).status();
  if (root.closedAt) return yield* reins.run(id).events({ children, after });
  while (root.parentId) root = await reins.run(root.parentId).status();
  if (root.cursor <= after) return;
  const family = new Set([id]);
  for await (const event of reins.run(root.id).events({ children: true })) {
    if (event.type === 'run_start' && family.has(event.parentId ?? '')) family.add(event.runId);
    const isWanted = event.runId === id || (family.has(event.runId) && (children || isForAPerson(event)));
    if (isWanted && event.cursor > after) yield event;
    if (event.cursor >= root.cursor) return;
  }
}
