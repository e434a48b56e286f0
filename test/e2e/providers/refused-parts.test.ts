import { describe, expect, test } from 'vitest';
import { fileOf } from '../../providers/sample-files.js';
import { entriesOf } from '../threads/thread-history.js';
import { callsOnce, refusal, sentIn, startVendorWorld, withFiles } from './vendor-world.js';

const world = await startVendorWorld();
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
  expect(await send('More.', respond)).toMatchObject({ text: 'Done.', warnings: [], requests: { length: 1 } });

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
    const count = world.server.requests.length;
    expect((await (await send.handle.compact()).result()).status).toBe('completed');
    expect(world.server.requests).toHaveLength(count + 1);
  });
});

test('a refusal that does not come again costs the thread nothing', async () => {
  const send = world.newThread('openai');
  await send(withFiles('Look.', 'png'));
  const replies = [refusal('Something went wrong.'), 'Done.'];
  const { requests, warnings } = await send('Again.', () => replies.shift());
  expect([sentIn(requests[1]), warnings]).toEqual([sentIn(requests[0]), []]);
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
