import { jsonSchema } from 'ai';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { promptHash } from '../../../src/activities/step/model-request.js';
import { cutContext } from '../../../src/activities/transcript/cut.js';
import { storedMessages, translateEdited } from '../../../src/activities/transcript/edited-messages.js';
import { latestCompaction, requestMessages } from '../../../src/activities/transcript/request-messages.js';
import { suspectsIn } from '../../../src/activities/transcript/suspects.js';
import { streamModel } from '../../../src/providers/model/stream-model.js';
import { arrange } from '../../../src/providers/model/translate/arrange.js';
import { readerOf } from '../../../src/providers/model/translate/reader.js';
import { FILES, fileOf } from '../../providers/sample-files.js';
import { startModelServer } from '../../support/model-server.js';
import { vendorModel, vendors } from '../../support/vendor-models.js';

const server = await startModelServer(() => 'Accepted.');
afterAll(() => server.close());

const models = [
  ...vendors.map((vendor) => vendorModel(server.url, vendor)),
  vendorModel(server.url, 'responses', { apiKey: 'second-account' }),
];
const tools = {
  look: { inputSchema: jsonSchema({ anyOf: [{ type: 'object' }, { properties: { all: { type: 'array' } } }] }) },
};
const search = { anthropic: 'anthropic.web_search_20250305', openai: 'openai.web_search' };

/** A thread that is built from the providers' own answers, as a run stores them. */
class Thread {
  entries = [];
  floor = 1;
  runs = 0;

  add(body) {
    const depth = this.entries.length + 1;
    this.entries.push({ ...body, id: `entry ${depth}`, runId: `run ${this.runs}`, depth });
  }

  say(role, content) {
    this.add({ kind: 'message', message: { role, content } });
  }

  get context() {
    return this.entries.filter(({ depth }) => depth >= this.floor);
  }

  /** @param how Which parts a search leaves out, and whether a hook has edited the messages. */
  async ask(chosen, answer, { omit = [], isEdited = false } = {}) {
    // The first release did not record the account, so only a refusal can tell two apart.
    const model = this.isOld && chosen === models.at(-1) ? models[0] : chosen;
    const { context } = this;
    const reader = await readerOf(model);
    const id = /responses|messages/.test(model.provider) && search[model.provider.split('.')[0]];
    const own = id && {
      web_search: { type: 'provider', id, args: {}, isProviderExecuted: true, inputSchema: jsonSchema({}) },
    };
    const providerOptions = { anthropic: { thinking: { type: 'enabled', budgetTokens: 1024 } } };
    const settings = this.thinks ? { providerOptions } : {};
    const request = { model, instructions: 'Be brief.', tools: { ...tools, ...own }, settings };
    const keys = suspectsIn(context, { reader, runId: 'now' }).map(({ key }) => key);
    const omitted = new Set(omit.map((index) => keys[index % keys.length]).filter(Boolean));
    const prompt = await promptHash(request, latestCompaction(context)?.id, omitted);
    const how = [
      { reader, runId: 'now', prompt },
      { omitted, resultBytes: 1000 },
    ];
    const messages = isEdited
      ? translateEdited(
          [...storedMessages(context, omitted), { role: 'user', content: 'A reminder.' }],
          context,
          ...how,
        )
      : requestMessages(context, ...how);
    server.respond = () => answer;
    const response = await streamModel({ ...request, messages: arrange(messages, reader.dialect) });
    return {
      content: JSON.parse(JSON.stringify(response.content)),
      origin: { prompt, maker: this.isOld ? undefined : reader.id },
    };
  }
}

const files = fc.array(fc.constantFrom(...Object.keys(FILES).filter((name) => name !== 'huge')).map(fileOf), {
  maxLength: 2,
});
const text = (words) => ({ type: 'text', text: words });

const output = fc.oneof(
  fc.constantFrom(
    { type: 'text', value: 'Seen.' },
    { type: 'error-text', value: 'Aborted.' },
    { type: 'execution-denied' },
  ),
  fc.tuple(fc.subarray([text('One.'), text('Two.')]), files).map(([texts, some]) => ({
    type: 'content',
    value: [...texts, ...some, ...(texts.length + some.length > 0 ? [] : [text('None.')])],
  })),
);

const turn = fc
  .record({
    model: fc.nat(models.length * 2),
    reasoning: fc.constantFrom(undefined, 'Hm.'),
    searched: fc.constantFrom(undefined, undefined, 'https://example.com/'),
    text: fc.constantFrom(undefined, 'Well.'),
    outputs: fc.array(output, { maxLength: 2 }),
    // A fork can leave calls without their results.
    isForked: fc.constantFrom(false, false, false, true),
  })
  .map(({ model, outputs, isForked, ...said }) => async (thread) => {
    // Half of the turns stay with the model before.
    thread.model = models[model] ?? thread.model ?? models[0];
    const calls = outputs.map(() => ({ name: 'look' }));
    const { content, origin } = await thread.ask(thread.model, {
      ...said,
      text: said.text ?? (calls.length ? undefined : 'Done.'),
      calls,
    });
    thread.add({ kind: 'message', message: { role: 'assistant', content }, origin });
    const results = content
      .filter((part) => part.type === 'tool-call' && !part.providerExecuted)
      .map(({ toolCallId, toolName }, index) => ({
        type: 'tool-result',
        toolCallId,
        toolName,
        output: outputs[index],
      }));
    if (results.length > 0 && !isForked) thread.say('tool', results);
    else thread.say('user', 'And then?');
  });

const imported = { toolCallId: 'an id/of another app', toolName: 'old.tool' };
const aside = fc.oneof(
  // A run that is given a file sends it as it is, and fails if that is refused. These are what such runs leave.
  files.map((some) => (thread) => {
    thread.runs++;
    thread.say('user', [text('A steer, or the next message.'), ...some]);
    thread.runs++;
  }),
  fc.nat(300).map((keep) => (thread) => {
    thread.floor = cutContext(thread.context, keep).floor;
    thread.add({ kind: 'compaction', summary: 'So far.' });
  }),
  fc.constantFrom(
    (thread) => thread.add({ kind: 'partial', text: 'Abort' }),
    (thread) => thread.add({ kind: 'branch_summary', summary: 'Elsewhere.' }),
    (thread) => {
      thread.say('assistant', [text('A note.'), fileOf('png')]);
      thread.say('user', 'Go on.');
    },
    (thread) => {
      thread.say('assistant', [{ type: 'tool-call', ...imported, input: 'text' }]);
      thread.say('tool', [{ type: 'tool-result', ...imported, output: { type: 'json', value: null } }]);
    },
  ),
);

test('every provider accepts any transcript of turns, aborts, steers, files, compactions and other providers', async () => {
  const moves = fc.array(fc.oneof(turn, aside), { minLength: 2, maxLength: 10 });
  const kinds = fc.record({ first: fc.constantFrom('user', 'assistant'), thinks: fc.boolean(), isOld: fc.boolean() });
  const changes = fc.record({ omit: fc.array(fc.nat(100), { maxLength: 4 }), isEdited: fc.boolean() });
  const property = fc.asyncProperty(kinds, moves, changes, async ({ first, ...kind }, moves, change) => {
    server.violations.length = 0;
    const thread = Object.assign(new Thread(), kind);
    thread.say(first, 'Hello.');
    thread.say('user', 'Begin.');
    for (const move of moves) await move(thread);
    for (const model of models) await Promise.all([{}, change].map((how) => thread.ask(model, 'Accepted.', how)));
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.TRANSCRIPTS ?? 60) });
  // What a model made does come back to it.
  const sent = JSON.stringify(server.requests.map(({ body }) => body));
  for (const own of [
    '"signature"',
    '"encrypted_content"',
    '"thoughtSignature"',
    'server_tool_use',
    'web_search_call',
  ]) {
    expect(sent.includes(own), own).toBe(true);
  }
});
