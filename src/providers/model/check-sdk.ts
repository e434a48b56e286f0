import { createRequire } from 'node:module';
import { jsonSchema } from 'ai';
import { messageOf, ReinsError } from '../../protocol/errors.js';
import * as sdk from './sdk.js';

/** Before this version, an abort does not stop the download of a prompt's files. */
const OLDEST = '7.0.106';
const NEWEST_TESTED = '7.1';

/** A small use of each piece, and whether its answer is what Reins counts on. */
const PROBES: Record<Exclude<keyof typeof sdk, 'createToolSearchState'>, () => Promise<boolean>> = {
  async convertToLanguageModelPrompt() {
    const [system, user] = await sdk.convertToLanguageModelPrompt({
      prompt: { instructions: 'Be brief.', messages: [{ role: 'user', content: 'Hello' }] },
      supportedUrls: {},
      download: undefined,
    });
    return system?.content === 'Be brief.' && user?.role === 'user' && user.content[0]?.type === 'text';
  },
  async createToolModelOutput() {
    const call = { toolCallId: 'call', input: {}, tool: undefined };
    const output = await sdk.createToolModelOutput({ ...call, output: 'Done', errorMode: 'none' });
    return output.type === 'text' && output.value === 'Done';
  },
  prepareLanguageModelCallOptions: async () => sdk.prepareLanguageModelCallOptions({ seed: 7 }).seed === 7,
  prepareToolChoice: async () => sdk.prepareToolChoice({ toolChoice: 'required' })?.type === 'required',
  async prepareTools() {
    const [tool] = (await sdk.prepareTools({ tools: { look: { inputSchema: jsonSchema({ type: 'object' }) } } })) ?? [];
    return tool?.type === 'function' && tool.name === 'look' && tool.inputSchema.type === 'object';
  },
  async resolveLanguageModel() {
    const model = { specificationVersion: 'v4', provider: 'probe', modelId: 'probe' } as sdk.SdkModel;
    return sdk.resolveLanguageModel(model).specificationVersion === 'v4';
  },
};

/** `ai/internal` may change in any release. A worker should refuse to start then, rather than fail every run. */
export async function checkAiSdk(): Promise<void> {
  const version = installedVersion();
  const refuse = (problem: string) =>
    new ReinsError(
      'setup_failed',
      `Reins cannot use ai ${version ?? 'as installed'}: ${problem}. Run: npm install ai@${NEWEST_TESTED}`,
    );
  if (version && version.localeCompare(OLDEST, 'en', { numeric: true }) < 0) {
    throw refuse(`it needs ${OLDEST} or later`);
  }
  for (const [name, probe] of Object.entries(PROBES)) {
    const changed = `${name}() of ai/internal is gone or has changed`;
    const works = await probe().catch((error: unknown) => Promise.reject(refuse(`${changed} (${messageOf(error)})`)));
    if (!works) throw refuse(changed);
  }
}

/** Earlier versions of the AI SDK have `toolSearch()`, but not the piece that runs it. */
export function checkToolSearch(which: string): void {
  if (typeof sdk.createToolSearchState === 'function') return;
  const message = `${which} is a toolSearch(), which Reins cannot run with ai ${installedVersion() ?? 'as installed'}. Run: npm install ai@${NEWEST_TESTED}`;
  throw new ReinsError('invalid_config', message);
}

function installedVersion(): string | undefined {
  try {
    return (createRequire(import.meta.url)('ai/package.json') as { version: string }).version;
  } catch {
    // A bundled program has no such file.
    return undefined;
  }
}
