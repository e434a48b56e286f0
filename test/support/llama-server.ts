import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { installFromConda } from '../../src/dev/conda.js';
import { freePort, LOOPBACK } from '../../src/dev/ports.js';
import { findOnPath, installOnce, isExecutable } from '../../src/dev/programs.js';
import { startServerProcess } from '../../src/dev/server-process.js';
import { cacheFolder } from '../../src/worker/cache-folder.js';
import { skipLoudly } from './skip.js';
import { tempFolder } from './temp.js';
import { tinyGguf } from './tiny-gguf.js';

const PROGRAM = 'bin/llama-server';
/** The other builds bring gigabytes of GPU libraries. */
const CPU_BUILD = 'llama.cpp=*=cpu*';

/** In tokens, which here are bytes. */
export const WINDOW = 2048;
/** What the model says to anything. */
export const ANSWER = 'Okay.';

/** Like Mistral's, it refuses messages unless user and assistant take turns. Calls and their results do not count. */
const TEMPLATE = `
{%- set turns = namespace(count=0) -%}
{%- for message in messages -%}
  {%- if message.role == 'user' or (message.role == 'assistant' and not message.tool_calls) -%}
    {%- if (message.role == 'user') != (turns.count % 2 == 0) -%}
      {{- raise_exception('Conversation roles must alternate user/assistant/user/assistant/...') -}}
    {%- endif -%}
    {%- set turns.count = turns.count + 1 -%}
  {%- endif -%}
{%- endfor -%}
{%- if tools -%}{{- '[tools]\\n' + (tools | tojson) + eos_token -}}{%- endif -%}
{%- for message in messages -%}
  {{- '[' + message.role + ']\\n' + (message.content or '') -}}
  {%- for call in message.tool_calls or [] -%}
    {{- '<use>{"name": "' + call.function.name + '", "arguments": ' + (call.function.arguments | tojson) + '}</use>' -}}
  {%- endfor -%}
  {{- eos_token -}}
{%- endfor -%}
{%- if add_generation_prompt -%}{{- '[assistant]\\n' -}}{%- endif -%}`;

/** The path of `llama-server`, or undefined after saying what is skipped. */
export async function findLlamaServer(env = process.env): Promise<string | undefined> {
  const target = join(cacheFolder(env), 'llama.cpp');
  const cached = join(target, PROGRAM);
  const found = findOnPath('llama-server', env) ?? [cached].find(isExecutable);
  if (found) return found;

  try {
    await installOnce(target, PROGRAM, (folder) => installFromConda(CPU_BUILD, folder, env));
    return cached;
  } catch (error) {
    const why = `It is not on PATH, and conda-forge did not supply it (${(error as Error).message}).`;
    skipLoudly('The tests on llama-server', `${why} Install llama.cpp.`, env);
    return undefined;
  }
}

/** Starts `llama-server` with a tiny model on a free loopback port. The caller stops it. */
export async function startLlamaServer(command: string) {
  const folder = tempFolder();
  const model = join(folder, 'tiny.gguf');
  // Every prompt ends with a line break, which sets the answer off. The grammar for a required call allows any text
  // before the call, and only forbids the end. So the model has to open the call by itself, and the grammar does the rest.
  await writeFile(model, tinyGguf({ says: `\n${ANSWER}`, ifPressed: '<use>' }));
  const port = await freePort();
  const url = `http://${LOOPBACK}:${port}`;
  const get = async (path) => {
    const response = await fetch(url + path);
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${await response.text()}`);
    return response.json();
  };
  const settings = { model, host: LOOPBACK, port, threads: 1, parallel: 1, temp: 0, 'ctx-size': WINDOW };
  const { stop } = await startServerProcess({
    name: 'llama-server',
    command,
    args: [
      ...Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]),
      ...['--jinja', '--chat-template', TEMPLATE, '--slots', '--offline'],
      // An answer may outgrow the window, so that an endless one ends only by an abort. A prompt still may not.
      '--context-shift',
    ],
    // The math libraries have threads of their own. The user's LLAMA_ARG_* settings stay out.
    spawn: { env: { PATH: process.env.PATH, LLAMA_CACHE: folder, OMP_NUM_THREADS: '1', MKL_NUM_THREADS: '1' } },
    ports: [port],
    probe: () => get('/health'),
    signals: { stop: 'SIGTERM', kill: 'SIGKILL' },
    tempFolder: folder,
    log: console.error,
  });
  return { url, stop, isBusy: async () => (await get('/slots')).some((slot) => slot.is_processing) };
}
