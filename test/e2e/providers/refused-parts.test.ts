import { describe, expect, test } from 'vitest';
import { fileOf } from '../../providers/sample-files.js';
import { entriesOf } from '../threads/thread-history.js';
import { inTurn } from '../turn/harness.js';
import { callsOnce, refusal, sentIn, startVendorWorld, withFiles } from './vendor-world.js';

const withoutFiles = (message) =>
  Array.isArray(message.content)
    ? { ...message, content: message.content.filter(({ type }) => type !== 'file') }
    : message;
const world = await startVendorWorld((modelOf) => ({
  discreet: { model: modelOf('responses'), prepareStep: ({ messages }) => ({ messages: messages.map(withoutFiles) }) },
  routed: {
    model: modelOf('responses'),
    prepareStep: ({ messages }) => ({
      model: modelOf('google'),
      messages: [...messages, { role: 'user', content: 'Mind.' }],
    }),
  },
}));
const omitted = (text) => [{ code: 'part_omitted', message: expect.stringContaining(text) }];

/** A provider that refuses every request that has one of these words, and otherwise follows the script. */
const refusing =
  (words, failure = refusal('Invalid request.'), script = () => 'Done.') =>
  (request) =>
    words.test(sentIn(request)) ? failure : script(request);

describe("a file that the provider's package cannot send", () => {
  test.each([
    ['anthropic', 'zip'],
    ['compatible', 'sheet'],
    ['responses', 'wav'],
    ['mistral', 'zip'],
  ])('fails its own run on %s, and no later one (%s)', async (vendor, name) => {
    const send = world.newThread(vendor);
    const input = withFiles('Read these.', 'png', name);
    const first = await send(input);
    expect(first.error).toMatchObject({ code: 'provider_rejected', message: expect.stringContaining(`"a.${name}"`) });
    expect(first.error.message).not.toContain('a.png');

    const second = await send('Never mind.');
    expect(second).toMatchObject({ text: 'Done.', warnings: omitted(`"a.${name}"`), requests: { length: 1 } });
    expect(sentIn(second.requests[0])).toMatch(/Read these.*iVBORw.*Left out: the file/);
    expect(await send('Thanks.')).toMatchObject({ text: 'Done.', warnings: [] });
    expect((await entriesOf(send.handle))[0].message).toEqual(input[0]);
  });
});

test('an image over the limit in a result is left out, and the run goes on with the other', async () => {
  const result = await world.newThread('anthropic')(
    'Go.',
    callsOnce({ name: 'fetch', input: { files: ['huge', 'png'] } }),
  );
  expect(result).toMatchObject({ text: 'Done.', warnings: omitted('larger than'), requests: { length: 2 } });
  expect(result.requests[1].body.messages[2].content[0].content).toMatchObject([
    { text: 'Fetched.' },
    { text: expect.stringContaining('a.huge') },
    { type: 'image' },
  ]);
});

test('a text file is sent as text to a model that takes no such file', async () => {
  const { requests, warnings } = await world.newThread('responses')(withFiles('Read.', 'csv'));
  expect([requests[0].lastUser, warnings]).toEqual([expect.stringContaining('city,rain\nOslo,yes'), []]);
});

test.each([
  ['says that it is an image', refusal('Could not process image')],
  ['does not say why', refusal('Bad request')],
  ['answers 500', refusal('failed to load image', 500)],
])('a corrupt image in a result is found if the provider %s, and only it is left out', async (_, failure) => {
  const send = world.newThread('anthropic');
  const script = callsOnce({ name: 'fetch', input: { files: ['large', 'png'] } }, { name: 'pay' });
  const respond = refusing(/A{1000}/, failure, script);
  const first = await send('Go.', respond);
  expect(first).toMatchObject({ text: 'Done.', turns: 2, warnings: omitted('"a.large"') });
  expect(world.ran).toEqual(['pay']);
  expect(sentIn(first.requests.at(-1))).toMatch(/Fetched.*Left out.*iVBORw.*Paid/);
  // It is sent once more, in case the refusal was a slip.
  for (const length of [2, 1]) {
    expect(await send('More.', respond)).toMatchObject({ text: 'Done.', warnings: [], requests: { length } });
  }

  // Another model has not refused it.
  expect(sentIn((await send('And you?', undefined, 'responses')).requests[0])).toMatch(/A{1000}/);
});

test('a part that was accepted at first is found once it is refused', async () => {
  const send = world.newThread('responses');
  for (const input of ['First.', withFiles('A POISON pill.', 'png'), 'Third.']) await send(input);
  const result = await send('Fourth.', refusing(/POISON/));
  expect(result).toMatchObject({ text: 'Done.', warnings: omitted('the text of a message') });
  expect(sentIn(result.requests.at(-1))).toMatch(/First.*Left out.*iVBORw.*Third.*Fourth/);
});

test('a search is in the store before its next request, where any worker finds it', async () => {
  const send = world.newThread('anthropic');
  await send(withFiles('Look.', 'png'));
  const stored = [];
  const respond = refusing(/iVBORw/, refusal('Could not process image'), async () => {
    const [{ id }] = (await world.reins.runs.list({ thread: send.handle.id })).items;
    stored.push(await world.store.withRun(id, (_, run) => run.state.openTurn.search?.message));
    return 'Done.';
  });
  await send('Again.', respond);
  expect(stored).toEqual([expect.stringContaining('Could not process image')]);
});

test('files whose links have expired are left out by name', async () => {
  const send = world.newThread('anthropic');
  const [one, two, three] = ['1', '12', '3'].map((id) => `https://files.example.com/${id}`);
  await send(withFiles('Look.', ...[one, two, three].map((data) => ({ type: 'file', mediaType: 'image/png', data }))));
  const result = await send('Again.', (request) => {
    const dead = [two, three].find((url) => sentIn(request).includes(url));
    return dead ? refusal(`Unable to download ${dead}.`) : 'Done.';
  });
  expect(result).toMatchObject({ text: 'Done.', requests: { length: 3 } });
  expect(sentIn(result.requests.at(-1))).toContain(`"${one}"`);
});

test('a link that the worker may not download fails its own run, and no later one', async () => {
  const send = world.newThread('openai');
  const link = { ...fileOf('pdf'), data: `${world.server.url}/report.pdf` };
  expect((await send(withFiles('Read.', link))).error.message).toMatch(/report\.pdf.*does not take the input/);
  expect((await send('Never mind.')).text).toBe('Done.');
});

test('an item and an option that the package does not know do not wedge the thread', async () => {
  const send = world.newThread('openai');
  const call = { toolCallId: 'c1', toolName: 'pay' };
  await send.handle.enqueue('write', [
    { role: 'user', content: 'Pay.', providerOptions: { openai: { name: 7 } } },
    { role: 'assistant', content: [{ type: 'tool-call', ...call, input: {} }] },
    {
      role: 'tool',
      content: [{ type: 'tool-result', ...call, output: { type: 'content', value: [{ type: 'hologram' }] } }],
    },
  ]);
  const result = await send('Go.');
  expect(result).toMatchObject({ text: 'Done.', warnings: omitted("providers' own data") });
  expect(sentIn(result.requests[0])).toMatch(/Pay\..*Left out.*Go\./);
});

describe("text that a provider's policy refuses", () => {
  const policy = refusal('Your prompt was flagged as violating our usage policy.');

  test('in the input is sent once and fails the run, and the next message is answered', async () => {
    const send = world.newThread('openai');
    await send('Hello.');
    const refused = await send('POISON', refusing(/POISON/, policy));
    expect(refused).toMatchObject({
      error: { message: expect.stringContaining('in the input') },
      requests: { length: 1 },
    });
    const next = await send('Sorry.', refusing(/POISON/, policy));
    expect(next.text).toBe('Done.');
    expect(sentIn(next.requests.at(-1))).toMatch(/Hello.*Left out.*Sorry/);
  });

  test('in a result is left out, there and in a summary, and the tool does not run again', async () => {
    const send = world.newThread('openai');
    const respond = refusing(
      /"content":"POISON|\(pay\) POISON/,
      policy,
      callsOnce({ name: 'pay', input: { say: 'POISON' } }),
    );
    const { results, status } = await send('Pay.', respond);
    expect([status, results, world.ran]).toEqual(['completed', [expect.stringContaining('left out')], ['pay']]);
    await send('And?', respond);
    // What was found holds for a fork too, which needs no search of its own.
    const [fork, beforeFork] = [await send.handle.fork(), world.server.requests.length];
    expect((await (await fork.send('And here?')).result()).status).toBe('completed');
    expect(world.server.requests).toHaveLength(beforeFork + 1);
    const count = world.server.requests.length;
    expect((await (await send.handle.compact()).result()).status).toBe('completed');
    expect(world.server.requests).toHaveLength(count + 1);
  });
});

test.each(['Something went wrong.', 'Timeout while downloading the file.', 'The content filter is unavailable.'])(
  'a refusal that does not come again costs the thread nothing: %s',
  async (message) => {
    const send = world.newThread('openai');
    await send(withFiles('Look.', 'png'));
    const { requests, warnings } = await send(
      'Again.',
      inTurn({ calls: [{ name: 'pay' }] }, refusal(message), 'Done.'),
    );
    expect([sentIn(requests[2]), warnings]).toEqual([sentIn(requests[1]), []]);
  },
);

test('what was left out while refusals lasted is back in the next turn', async () => {
  const send = world.newThread('openai');
  await send('Never pay Bob.');
  const during = await send('Again.', inTurn(refusal('Oops.'), refusal('Oops.'), refusal('Oops.'), 'Done.'));
  expect(sentIn(during.requests.at(-1))).toContain('Left out');
  for (const input of ['And now?', 'And now?'])
    expect(sentIn((await send(input)).requests[0])).not.toContain('Left out');
});

test('a word that a question and its answer share takes only those two with it', async () => {
  const send = world.newThread('openai');
  for (const input of ['One.', 'Two.', 'POISON', 'Four.', 'Five.']) await send(input, () => `You said ${input}`);
  const { requests } = await send('Six.', refusing(/POISON/));
  expect(sentIn(requests.at(-1)).match(/Left out/g)).toHaveLength(2);
});

test('of all that had to be left out to get an answer, later turns bring back what was innocent', async () => {
  const send = world.newThread('openai');
  for (const input of ['POISON', 'Two.', 'Three.', 'Four.', 'Five.', 'POISON']) await send(input);
  const notes = [];
  for (let turn = 0; turn < 10; turn++) {
    const { requests, status } = await send('More.', refusing(/POISON/));
    expect(status).toBe('completed');
    notes.push([sentIn(requests.at(-1)).match(/Left out/g).length, requests.length]);
  }
  expect([notes[0][0] > 10, notes.at(-1)]).toEqual([true, [2, 1]]);
});

test('a steer that is refused fails the run, which does not go on as if it had not been told', async () => {
  const send = world.newThread('openai');
  const script = async () => {
    await send.handle.enqueue('steer', 'Stop, POISON.');
    return { calls: [{ name: 'pay' }] };
  };
  const respond = refusing(/POISON/, refusal('Flagged by our policy.'), script);
  expect((await send('Pay.', respond)).error).toMatchObject({ message: expect.stringContaining('in the input') });
  expect((await send('Sorry.', refusing(/POISON/))).text).toBe('Done.');
});

test('under a limit on the number of images, the oldest go', async () => {
  const send = world.newThread('compatible');
  let shots = 0;
  const { requests } = await send('Go.', (request) => {
    if (sentIn(request).split('"image_url":').length > 3) return refusal('At most 2 image(s) may be provided.');
    return shots++ < 4 ? { calls: [{ name: 'fetch', input: { files: ['png'] } }] } : 'Done.';
  });
  expect(
    sentIn(requests.at(-1))
      .match(/Left out|"image_url":/g)
      .map((it) => it[0]),
  ).toEqual(['L', 'L', '"', '"']);
  expect(requests).toHaveLength(7);
});

test.each([
  ['as a fault of its own', refusal('An internal error has occurred.', 500), 'provider_unavailable'],
  ['as not permitted', refusal('You do not have permission to access the File abc.', 403), 'provider_rejected'],
  ['in words about a setting', refusal('Cannot read the temperature in this.'), 'provider_rejected'],
])('a file that the provider refuses %s does not wedge the thread', async (_, failure, code) => {
  const send = world.newThread('google');
  const respond = refusing(/inlineData/, failure);
  expect((await send(withFiles('Read.', 'pdf'), respond)).error.code).toBe(code);
  expect(await send('Never mind.', respond)).toMatchObject({ text: 'Done.', warnings: omitted('"a.pdf"') });
  expect((await send('Thanks.', respond)).text).toBe('Done.');
});

test.each([
  refusal('model: claude-sonnet-9', 404),
  refusal('Not Found', 404),
  refusal("Unsupported parameter: 'reasoning.effort' is not supported with this model."),
])('a mistake in the setup is not blamed on the messages: $body.error.message', async (failure) => {
  const send = world.newThread('anthropic');
  await send('Hello.');
  const { error, requests } = await send(withFiles('Look.', 'png'), () => failure);
  expect([error.message, requests.length]).toEqual([`HTTP ${failure.status}: ${failure.body.error.message}`, 1]);
});

test("nor does the model's own answer, if it makes the server fail", async () => {
  const send = world.newThread('openai');
  const respond = refusing(/POISON/, refusal('An internal error has occurred.', 500));
  await send('Hello.', () => 'POISON');
  expect((await send('One.', respond)).error.code).toBe('provider_unavailable');
  expect(sentIn((await send('Two.', respond)).requests.at(-1))).toMatch(/Hello.*Left out.*One.*Two/);
});

test("nor does a tool's result, or a message that was accepted at first", async () => {
  const respond = refusing(/Paid|POISON/, refusal('An internal error has occurred.', 500), callsOnce({ name: 'pay' }));
  const [paying, older] = [world.newThread('openai'), world.newThread('openai')];
  for (const input of ['POISON', 'Hello.']) await older(input);
  for (const send of [paying, older]) {
    expect((await send('One.', respond)).error.code).toBe('provider_unavailable');
    expect(await send('Two.', respond)).toMatchObject({ text: 'Done.', warnings: [{ code: 'part_omitted' }] });
  }
});

test('a part that makes the server fail costs one run and its retries, and no run after the next message', async () => {
  const send = world.newThread('openai');
  const respond = refusing(/Paid/, refusal('An internal error has occurred.', 500), callsOnce({ name: 'pay' }));
  const before = world.server.requests.length;
  let result = await send('Pay.', respond);
  for (let retries = 0; retries < 2; retries++) result = await (await world.reins.run(result.id).retry()).result();
  expect([result.error.code, world.ran]).toEqual(['provider_unavailable', ['pay']]);
  expect(world.server.requests.slice(before).map(sentIn).join()).not.toContain('Left out');
  for (let later = 0; later < 4; later++) expect((await send('More.', respond)).text).toBe('Done.');
});

test('a part that causes another 5xx is taken for an outage, and is never left out', async () => {
  const send = world.newThread('openai');
  for (const input of ['POISON', 'Never mind.']) {
    const { error, requests } = await send(input, refusing(/POISON/, refusal('Bad gateway.', 502)));
    expect([error?.code, requests.length]).toEqual(['provider_unavailable', 4]);
  }
});

test('a file that was left out with one that makes the server fail comes back', async () => {
  const send = world.newThread('google');
  const respond = refusing(/"mimeType":"application\/pdf/, refusal('An internal error has occurred.', 500));
  await send(withFiles('Read.', 'png', 'pdf'), respond);
  for (const input of ['One.', 'Two.', 'Three.']) await send(input, respond);
  expect(sentIn((await send('Four.', respond)).requests.at(-1))).toContain('iVBORw');
});

test('under a limit on the number of images, that of the input stays', async () => {
  let shots = 0;
  const { requests } = await world.newThread('compatible')(withFiles('Match this.', 'png'), (request) => {
    if (sentIn(request).split('"image_url":').length > 3) return refusal('At most 2 image(s) may be provided.');
    return shots++ < 2 ? { calls: [{ name: 'fetch', input: { files: ['png'] } }] } : 'Done.';
  });
  expect(sentIn(requests.at(-1))).toMatch(/Match this.*"image_url":.*Left out.*"image_url":/);
});

test('a hook sees files as files, so what it withholds is not sent as text', async () => {
  const { requests, warnings } = await world.newThread('discreet')(withFiles('Read.', 'csv', 'zip'));
  expect([requests[0].lastUser, warnings]).toEqual(['Read.', []]);
});

test('messages that a hook has edited are translated for the model that it has chosen', async () => {
  const { requests, warnings } = await world.newThread('routed')(
    withFiles('Listen.', 'wav'),
    callsOnce({ name: 'pay' }),
  );
  expect(warnings).toEqual([]);
  expect(sentIn(requests[1])).toMatch(/audio\/wav.*thoughtSignature":"(?!skip)/);
});

test.each([
  ['of a setting fails the run at once', "Unsupported value: 'temperature'.", 1],
  ['of everything fails the run with its first words, after a bounded search', 'No.', 20],
])('a refusal %s, and leaves nothing out later', async (_, message, most) => {
  const send = world.newThread('openai');
  await send(withFiles('Look.', 'png'), callsOnce({ name: 'pay' }));
  const { error, requests } = await send('Again.', () => refusal(message));
  expect(error).toEqual({ code: 'provider_rejected', message: `HTTP 400: ${message}` });
  expect(requests.length).toBeLessThanOrEqual(most);
  expect(requests.every((request) => sentIn(request).includes('Again.'))).toBe(true);
  expect(sentIn((await send('Now?')).requests[0])).not.toMatch(/left out/i);
});
