import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { workflowTypes } from '../../protocol/wire.js';
import type { RecordedHistory } from '../../testing/replay.js';
import { notEmpty, wholeNumber } from '../arguments.js';
import { safeLine } from '../escape.js';
import { EXIT } from '../exit-codes.js';
import { count } from '../format.js';
import { invalid, parseJson } from '../input.js';
import type { Server, Session } from '../session.js';

/** Temporal ends a workflow at 50 MB of history, which takes several times that as JSON. */
const LARGEST_HISTORY = 400 * 1024 * 1024;

interface ReplayOptions {
  query?: string;
  limit?: number;
  agents?: string;
}

export function addReplayCommand(program: Command, session: Session): void {
  program
    .command('replay')
    .description('check that histories replay on the installed version')
    .argument('[files...]', 'JSON histories or folders of them (default: download)')
    .option('-q, --query <query>', "a Temporal list filter (default: the task queue's open runs)", notEmpty)
    .option('-n, --limit <count>', 'download at most this many', wholeNumber(1, 1_000_000))
    .option('--agents <file>', 'take the data converter and interceptors from its `options`')
    .action(async (paths: string[], options: ReplayOptions) => {
      if (paths.length > 0 && (options.query ?? options.limit)) throw invalid('Give files or a query, not both.');
      const { loadAgentsFile } = await import('../agents-file.js');
      const { dataConverter, temporal } = options.agents ? (await loadAgentsFile(options.agents)).options : {};
      const { reach } = await import('../checks.js');
      const histories =
        paths.length > 0 ? read(session, paths) : download(await reach(await session.temporal()), options);
      // What goes wrong in a replay is in its report.
      (await import('../logging.js')).installLogging(session.err, {
        level: 'ERROR',
        json: session.options.json,
        silent: true,
      });
      const { replayHistories } = await import('../../testing/replay.js');
      const report = await replayHistories(histories, { dataConverter, ...temporal });

      const { replayed, failures } = report;
      if (failures.length > 0) session.exitCode = EXIT.failed;
      session.answer(report, () => {
        for (const { name, message } of failures) session.out.line(safeLine(`${name}: ${message}`), 'red');
        session.out.line(`Replayed ${count(replayed, 'history', 'histories')}: ${failures.length || 'none'} failed.`);
      });
    });
}

async function* read(session: Session, paths: string[]): AsyncGenerator<RecordedHistory> {
  for (const path of paths) {
    const inside = await readdir(path).catch(() => undefined);
    const files = inside?.filter((name) => /\.json$/i.test(name)).map((name) => join(path, name));
    for (const name of files?.sort() ?? [path]) {
      const text = await session.inputs.text(name, LARGEST_HISTORY);
      yield { name, history: parseJson(text, `The file ${JSON.stringify(name)}`) };
    }
  }
}

async function* download({ client, taskQueue }: Server, options: ReplayOptions): AsyncGenerator<RecordedHistory> {
  const { detailOf } = await import('../checks.js');
  const literal = (text: string) => `'${text.replace(/['\\]/g, '\\$&')}'`;
  const types = Object.values(workflowTypes).map(literal).join(', ');
  const open = `WorkflowType IN (${types}) AND TaskQueue = ${literal(taskQueue)} AND ExecutionStatus = 'Running'`;
  const { query = open, limit = Number.POSITIVE_INFINITY } = options;
  await client.workflow.count(query).catch((error: unknown) => {
    throw invalid(`Temporal refused the query: ${detailOf(error)}`);
  });
  let left = limit;
  for await (const { workflowId, runId } of client.workflow.list({ query })) {
    yield { workflowId, history: await client.workflow.getHandle(workflowId, runId).fetchHistory() };
    if (--left === 0) return;
  }
}
