import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { AiSdkPlugin } from '@temporalio/ai-sdk';
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { config, fetchPage, serve } from '../workers/shared.js';

const { address, taskQueue, modelUrl, codePath, writeBundleTo } = config;
Runtime.install({ logger: new DefaultLogger('ERROR') });

const modelProvider = createOpenAICompatible({ name: 'test', baseURL: modelUrl, includeUsage: true });
const plugins = [new AiSdkPlugin({ modelProvider })];
const workflowsPath = fileURLToPath(new URL('./workflows.js', import.meta.url));
if (writeBundleTo) {
  const { code } = await bundleWorkflowCode({ workflowsPath, plugins, logger: new DefaultLogger('ERROR') });
  await writeFile(writeBundleTo, code);
}

const worker = await Worker.create({
  connection: await NativeConnection.connect({ address }),
  taskQueue,
  plugins,
  activities: { fetchPage },
  ...(codePath ? { workflowBundle: { codePath } } : { workflowsPath }),
});
await serve(worker);
