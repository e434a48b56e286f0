import { generateText, isStepCount, streamText, tool } from 'ai';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { gate } from '../../src/testing/gate.js';
import { scriptedModel } from '../../src/testing/scripted-model.js';

const double = tool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => ({ n: n * 2 }) });
const prompt = [{ role: 'user', content: [{ type: 'text', text: 'hi' }] }];

test.each(Object.entries({ streamText, generateText }))('plays its steps in order through %s', async (_, call) => {
  const model = scriptedModel([
    { reasoning: 'Hm.', calls: [{ name: 'double', input: { n: 21 } }], usage: { input: 7, output: 3 } },
    ({ toolResults }) => `Got ${toolResults}`,
  ]);
  const result = await call({
    model,
    instructions: 'Count.',
    prompt: 'hi',
    tools: { double },
    stopWhen: isStepCount(5),
  });
  expect(await result.steps).toMatchObject([
    { reasoningText: 'Hm.', finishReason: 'tool-calls', usage: { inputTokens: 7, outputTokens: 3 } },
    { text: 'Got {"n":42}', finishReason: 'stop' },
  ]);
  expect(model.requests[1]).toMatchObject({ index: 1, system: 'Count.', lastUser: 'hi', tools: ['double'] });
  model.assertDone();
});

test('throws a step that is an error', async () => {
  const error = new Error('overloaded');
  await expect(scriptedModel([error]).doStream({ prompt })).rejects.toBe(error);
});

test('a request past the last step fails, and so does assertDone', async () => {
  const model = scriptedModel(['']);
  await model.doStream({ prompt });
  await expect(model.doStream({ prompt })).rejects.toThrow(/request 2.*only 1 step.*"hi"/);
  expect(model.assertDone).toThrow('request 2');
});

test('assertDone names the unused steps', async () => {
  const model = scriptedModel(['used', { calls: [{ name: 'refund' }] }, 'Done.']);
  await model.doStream({ prompt });
  expect(model.assertDone).toThrow('used 1 of 3 steps. Unused:\n  step 2: a call to refund\n  step 3: "Done."');
});

test.each(['opens', 'is aborted'])('a gate holds the stream after its text until it %s', async (ending) => {
  const held = gate();
  const abort = new AbortController();
  const { stream } = await scriptedModel([{ text: 'So far', gate: held }]).doStream({
    prompt,
    abortSignal: abort.signal,
  });
  const seen = [];
  const done = stream.pipeTo(new WritableStream({ write: (part) => void seen.push(part.type) }));
  await held.reached;
  expect(seen).toContain('text-delta');
  if (ending === 'opens') held.open();
  else abort.abort(new Error('stop'));
  expect(await done.then(() => seen.at(-1), String)).toBe(ending === 'opens' ? 'finish' : 'Error: stop');
});

test('an abort ends a step function that never returns', async () => {
  const abort = new AbortController();
  const answer = scriptedModel([() => new Promise(() => {})]).doStream({ prompt, abortSignal: abort.signal });
  abort.abort(new Error('stop'));
  await expect(answer).rejects.toThrow('stop');
});
