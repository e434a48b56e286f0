import type { Model } from 'agent-reins';
import { type ScriptedAnswer, type ScriptedRequest, scriptedModel } from 'agent-reins/testing';

const NOTES = 'repo-notes.md';

/**
 * Stands in for a model when none is set. It ignores the prompt and takes one tour, made from what the tools really
 * return. It keeps no state, so it serves any number of runs and survives a restart.
 */
export const offlineModel = (): Model => scriptedModel([nextStep]);

function nextStep({ prompt }: ScriptedRequest): ScriptedAnswer {
  const { list, read, search, write } = resultsOf(prompt);
  if (!list) {
    return {
      text: '[scripted model] No provider is set, so I follow a script. The tools and their results are real.',
      calls: [{ name: 'list', input: { path: '.' } }],
    };
  }
  if (!list.isOk) return { text: `I could not list the repository: ${list.text}` };

  const names = list.text.split('\n').filter(Boolean);
  const files = names.filter((name) => !name.endsWith('/'));
  const intro =
    files.find((name) => /^readme/i.test(name)) ?? files.find((name) => name === 'package.json') ?? files[0];
  if (!intro) return { text: 'There is no file at the top of the repository to begin with.' };
  if (!read || !search) {
    return {
      text: `Entries at the top level: ${names.length}. I will read ${intro} and look for open work.`,
      calls: [
        { name: 'read', input: { path: intro } },
        { name: 'search', input: { text: 'TODO' } },
      ],
    };
  }

  const matches = search.text.split('\n').filter((line) => /^.+:\d+: /.test(line));
  const opening = read.text.split('\n').find((line) => /\p{L}/u.test(line)) ?? '';
  const findings = [
    `- Folders: ${names.filter((name) => name.endsWith('/')).join(' ') || 'none'}`,
    read.isOk ? `- ${intro} begins: ${opening.trim().slice(0, 100)}` : `- ${intro} could not be read.`,
    `- Lines found with TODO: ${matches.length}`,
  ].join('\n');
  if (!write) {
    return {
      text: 'I would like to save what I found.',
      calls: [{ name: 'write', input: { path: NOTES, content: `# Notes\n\n${findings}\n` } }],
    };
  }
  return {
    text: `${write.isOk ? `I saved this in ${NOTES}` : `${NOTES} was not written. Here is what I found`}:\n${findings}`,
  };
}

/** Each tool's latest result since the user last spoke. */
function resultsOf(prompt: ScriptedRequest['prompt']) {
  const results: Record<string, { isOk: boolean; text: string }> = {};
  for (const { role, content } of prompt.slice(prompt.findLastIndex((message) => message.role === 'user'))) {
    for (const part of role === 'tool' ? content : []) {
      if (part.type !== 'tool-result') continue;
      results[part.toolName] = {
        isOk: part.output.type === 'text',
        text: 'value' in part.output ? String(part.output.value) : '',
      };
    }
  }
  return results;
}
