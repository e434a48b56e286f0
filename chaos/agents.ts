import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { createOpenAI } from '@ai-sdk/openai';
import { defineAgent, defineExternalAgent } from '../src/index.js';
import { acpProcess } from '../src/providers/acp/index.js';
import { openaiBackground } from '../src/providers/deferred/index.js';
import { modelAt } from '../test/support/model-at.js';
import { LIMITS } from './checker.js';
import { loggerTo } from './log.js';
import { toolsOf } from './tools.js';

/** Where external agents note their starts, prompts and permissions. */
export const externalLogOf = (logFile) => `${logFile}.external`;

const tripsOn =
  (word) =>
  async ({ text }) => {
    // Long enough for aborts and crashes to come while it judges.
    await sleep(50);
    return text.includes(word) ? { tripped: 'It is not allowed.' } : undefined;
  };

/** Version 2 has a tool and a handoff that version 1 lacks. */
export function agentsOf({ modelUrl, vendor, logFile, version }) {
  const log = loggerTo(logFile);
  const { audit, ...common } = toolsOf(logFile);
  const tools = version === 2 ? { ...common, audit } : common;
  const onRunEnd = ({ status }, ctx) => log('run_end', ctx, { status });
  const afterTool = ({ result }) => ({ result: JSON.parse(JSON.stringify(result).replaceAll(/SECRET-\w+/g, '…')) });
  const shared = {
    model: modelAt(modelUrl),
    tools,
    contextWindow: 3000,
    cleanups: { dropSandbox: (key, ctx) => log('cleanup', ctx, { key }) },
    guardrails: { input: [tripsOn('FORBIDDEN')], output: [tripsOn('EMBARGOED')] },
    hooks: { onRunEnd, afterTool },
  };
  const helper = defineAgent({ ...shared, name: 'helper', instructions: 'sub' });
  const beside = {
    helperBeside: helper.asTool({ background: true }),
    buildBeside: { ...tools.build, background: true },
  };
  const task = { ...shared, instructions: 'task', tools: { ...tools, ...beside, helper: helper.asTool() } };
  const handoffs = version === 2 ? [defineAgent({ ...task, name: 'closer' })] : [];

  function killWorker(_, ctx) {
    log('poison', ctx, { pid: process.pid });
    void Promise.reject(new Error('Nobody handles this.'));
    return new Promise(() => {});
  }
  const driver = acpProcess({
    command: process.execPath,
    args: [fileURLToPath(new URL('../test/fixtures/acp/agent.mjs', import.meta.url))],
    cwd: dirname(logFile),
    env: { ACP_LOG: externalLogOf(logFile) },
    killAfterMs: 200,
  });
  return [
    defineAgent({ ...task, name: 'lead', handoffs }),
    defineAgent({
      ...task,
      name: 'limited',
      pauseOn: ['provider_auth'],
      model: modelAt(modelUrl, 'limited'),
      concurrency: { limit: LIMITS.runs },
      rateLimit: { requests: LIMITS.requests, window: LIMITS.windowMs },
    }),
    defineAgent({
      ...shared,
      name: 'deferred',
      model: createOpenAI(vendor)('gpt-5'),
      deferred: openaiBackground(vendor),
      contextWindow: undefined,
    }),
    defineExternalAgent({ name: 'external', driver, approvalTimeout: '5s', hooks: { onRunEnd } }),
    defineAgent({ ...shared, name: 'poison', hooks: { onRunEnd, beforeRun: killWorker } }),
  ];
}
