import type { Command } from 'commander';
import type { ApproveOptions, DecisionOptions } from '../../client/run-handle.js';
import { ReinsError } from '../../protocol/errors.js';
import { valueMeant } from '../asker.js';
import { describeAnswer, describeDecision } from '../format.js';
import type { Session } from '../session.js';

export function addControlCommands(program: Command, session: Session): void {
  const runOf = async (id: string) => (await session.client()).run(id);

  program
    .command('approve')
    .description('let a tool call run')
    .argument('<run>')
    .argument('<approval>', 'such as a1; `reins show <run>` prints what it would run')
    .option('--input <json>', 'run it on these arguments instead: JSON, @file or @-')
    .option('--remember', "also approve this tool's other calls in this run")
    .option('--reason <text>', 'for the record')
    .action(async (run: string, id: string, options: Omit<ApproveOptions, 'input'> & { input?: string }) => {
      const input = (await session.inputs.json(options.input, '--input')) as ApproveOptions['input'];
      const approval = await (await runOf(run)).approve(id, { ...options, input });
      session.answer(approval, describeDecision(approval));
    });

  program
    .command('deny')
    .description('refuse a tool call')
    .argument('<run>')
    .argument('<approval>', 'such as a1')
    .option('--reason <text>', 'what the model is told')
    .action(async (run: string, id: string, options: DecisionOptions) => {
      const approval = await (await runOf(run)).deny(id, options);
      session.answer(approval, describeDecision(approval));
    });

  program
    .command('answer')
    .description('answer a question')
    .argument('<run>')
    .argument('<question>', 'such as q1; `reins show <run>` prints it')
    .argument('[answer]', 'text, a choice or its number')
    .option('--value <json>', 'answer with this: JSON, @file or @-')
    .option('--error <text>', 'tell the model that there is no answer, and why')
    .action(
      async (runId: string, id: string, text: string | undefined, options: { value?: string; error?: string }) => {
        if ([text, options.value, options.error].filter((it) => it !== undefined).length !== 1) {
          throw new ReinsError('invalid_input', 'Give one of an answer, --value and --error.');
        }
        const run = await runOf(runId);
        const pending = async () => (await run.status()).questions.find((it) => it.id === id) ?? {};
        const value =
          text === undefined ? await session.inputs.json(options.value, '--value') : valueMeant(text, await pending());
        const question = await run.answer(id, value, { error: options.error });
        session.answer(question, describeAnswer(question));
      },
    );

  program
    .command('steer')
    .description("add a message before a run's next model request")
    .argument('<run>')
    .argument('[message]', 'default: standard input')
    .option('-f, --file <path>', 'read the message from a file')
    .option('--follow-up', 'deliver it when the run would otherwise finish')
    .option('--key <key>', 'the same key queues the message once')
    .action(
      async (id: string, message: string | undefined, options: { file?: string; followUp?: boolean; key?: string }) => {
        const text = await session.inputs.message(message, options.file, 'the message');
        const run = await runOf(id);
        const item = await run[options.followUp ? 'followUp' : 'steer'](text, { idempotencyKey: options.key });
        session.answer(item, `Queued as ${item.id}.`);
      },
    );
}
