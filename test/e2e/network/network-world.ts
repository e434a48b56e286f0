import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { streamingModel } from './streaming-model.js';

/** Agents that call `work` as often as their input says, and one whose tokens a test writes. */
export function networkAgents(model, execute = () => 'Worked.') {
  const worker = (name, tool, more) =>
    defineAgent({
      name,
      model,
      maxTurns: 100,
      tools: { work: defineTool({ inputSchema: z.object({}), execute, ...tool }) },
      ...more,
    });
  const streams = streamingModel();
  const talker = defineAgent({ name: 'talker', model: streams.model });
  const agents = [
    worker('default'),
    worker('inline', { inline: true }),
    talker,
    defineAgent({ name: 'chair', model, tools: { work: talker.asTool() } }),
  ];
  return { agents, streams };
}

export function callsAsOftenAsAsked({ messages }) {
  const asked = Number.parseInt(messages.find(({ role }) => role === 'user').content, 10);
  return messages.filter(({ role }) => role === 'tool').length < asked ? { calls: [{ name: 'work' }] } : 'Done.';
}

export async function textOf(run, options) {
  const texts = {};
  for await (const { type, runId, text } of run.events(options)) {
    if (type === 'reset') texts[runId] = '';
    if (type === 'text_delta') texts[runId] = (texts[runId] ?? '') + text;
  }
  return Object.values(texts);
}
