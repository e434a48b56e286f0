import { defineAgent } from 'agent-reins';
import { modelFromEnv } from '../model.js';
import { offlineModel } from './offline-model.js';
import { fileTools } from './tools.js';

export function repoAssistant(folder: string, model = modelFromEnv()) {
  return defineAgent({
    name: 'assistant',
    model: model ?? offlineModel,
    instructions:
      'You answer questions about one repository. Look with the tools before you answer, and be brief. ' +
      'If a write is denied, do not try it again.',
    tools: fileTools(folder),
    maxTurns: 20,
  });
}

/** What `reins dev examples/repo-assistant/agents.ts` serves: an assistant for the current folder. */
export default repoAssistant(process.cwd());
