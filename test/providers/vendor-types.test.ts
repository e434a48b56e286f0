import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { kinds, reasoningReply, setUp } from './deferred-fixtures.js';
import { nextRequest } from './fixtures.js';

const root = resolve(import.meta.dirname, '../..');
const servers = join(root, 'test/support/vendor-servers');

const responses = "import('openai/resources/responses/responses').ResponseCreateParamsNonStreaming";
const bodyTypes = {
  openaiBackground: responses,
  openaiBatch: responses,
  'openaiBatch (chat)': "import('openai/resources/chat/completions').ChatCompletionCreateParamsNonStreaming",
  anthropicBatch: "import('@anthropic-ai/sdk/resources/messages/batches').BatchCreateParams.Request['params']",
};
const batchType = "import('openai/resources/batches').BatchCreateParams";

/** Each request of a two-turn conversation, as a TypeScript expression that must have the vendor's type. */
async function requestsSent(kind) {
  const { server, request, submit, endWith } = await setUp(kind);
  const { response } = await endWith({ type: 'answered', reply: reasoningReply });
  await submit(nextRequest(request, response));
  return [
    ...server.jobs.map(({ body }) => `(${JSON.stringify(body)}) satisfies ${bodyTypes[kind]};`),
    ...[...(server.batches?.values() ?? [])].map((batch) => `(${JSON.stringify(batch)}) satisfies ${batchType};`),
  ];
}

test("the servers' responses and the adapters' requests have the types of the vendors' own packages", async () => {
  const sent = (await Promise.all(Object.keys(kinds).map(requestsSent))).flat();
  // The folder is inside the project so that the vendors' packages resolve.
  const cache = join(root, 'node_modules/.cache');
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, 'vendor-types-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'sent.mts'), sent.join('\n'));
  writeFileSync(join(folder, 'wrong.mts'), sent.at(-1).replace('"max_tokens"', '"max_tokenz"'));
  const config = {
    extends: join(servers, 'tsconfig.json'),
    compilerOptions: { rootDir: root },
    files: ['sent.mts', 'wrong.mts'],
    include: [servers],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));

  const tsc = join(root, 'node_modules/typescript/bin/tsc');
  const { stdout } = spawnSync(process.execPath, [tsc, '--pretty', 'false'], { cwd: folder, encoding: 'utf8' });
  // The one error is the planted one, which shows that the check can fail.
  const errors = stdout.trim().split(/\n(?! )/);
  // The rules that the servers borrow from the model server have no types.
  expect(errors.filter((error) => !error.includes('support/apis/'))).toEqual([
    expect.stringMatching(/^wrong\.mts.*max_tokenz/),
  ]);
}, 120_000);
