import { generateText, isStepCount, streamText, tool } from 'ai';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { gate } from '../../src/testing/gate.js';
import { startModelServer } from './model-server.js';

async function serve(respond, options?) {
  const server = await startModelServer(respond, options);
  onTestFinished(server.close);
  const settings = { model: server.model(), prompt: 'hi', maxRetries: 0 };
  return { server, settings };
}

test('streams reasoning, text, calls and usage through the real provider', async () => {
  const { server, settings } = await serve(({ toolResults }) =>
    toolResults.length > 0
      ? { chunks: ['It is ', toolResults[0]], usage: { input: 7, output: 3 } }
      : { reasoning: 'Hm.', calls: [{ name: 'double', input: { n: 21 } }] },
  );
  const double = tool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => n * 2 });
  const result = streamText({ ...settings, instructions: 'Count.', tools: { double }, stopWhen: isStepCount(2) });
  const deltas = [];
  for await (const delta of result.textStream) deltas.push(delta);

  expect(deltas).toEqual(['It is ', '42']);
  const [first, second] = await result.steps;
  expect(first).toMatchObject({ reasoningText: 'Hm.', finishReason: 'tool-calls' });
  expect(first.usage.inputTokens).toBeGreaterThan(10);
  expect(second.usage).toMatchObject({ inputTokens: 7, outputTokens: 3 });
  expect(server.requests[1]).toMatchObject({
    index: 1,
    model: 'test',
    system: 'Count.',
    lastUser: 'hi',
    tools: ['double'],
  });
  expect(server.violations).toEqual([]);
});

test('answers a broken transcript with 400 and records why', async () => {
  const { server } = await serve(() => 'never');
  const body = JSON.stringify({ model: 'test', messages: [{ role: 'tool', tool_call_id: 'x', content: 'ok' }] });
  const response = await fetch(`${server.url}/chat/completions`, { method: 'POST', body });
  expect(response.status).toBe(400);
  expect(server.violations).toEqual(['request 0: message 0 (tool) answers "x", which is not an open tool call']);
});

test('sends a scripted error, then what the next respond says', async () => {
  const { server, settings } = await serve(() => ({ status: 429, headers: { 'retry-after': '3' } }));
  await expect(generateText(settings)).rejects.toMatchObject({
    statusCode: 429,
    responseHeaders: { 'retry-after': '3' },
  });
  server.respond = () => ({ text: 'Cut sh', finishReason: 'length' });
  expect(await generateText(settings)).toMatchObject({ text: 'Cut sh', finishReason: 'length' });
});

test('records what respond throws', async () => {
  const { server, settings } = await serve(() => Promise.reject(new Error('typo')));
  await expect(generateText(settings)).rejects.toThrow('typo');
  expect(server.violations).toEqual(['Error: typo']);
});

test('refuses only what overflows the context window', async () => {
  const { server, settings } = await serve(() => 'fits', { contextWindow: 100 });
  expect((await generateText(settings)).text).toBe('fits');
  await expect(generateText({ ...settings, prompt: 'x'.repeat(400) })).rejects.toThrow('maximum context length is 100');
  expect(server.violations).toEqual([]);
});

test('a held answer has sent its text, and sees the client leave', async () => {
  const { server, settings } = await serve(() => ({ text: 'So far', hold: gate().wait() }));
  const abort = new AbortController();
  const reader = streamText({ ...settings, abortSignal: abort.signal }).textStream.getReader();
  expect((await reader.read()).value).toBe('So far');
  const { closed } = server.requests[0];
  expect(await Promise.race([closed, 'open'])).toBe('open');
  abort.abort();
  await closed;
});

test('a cut answer breaks after its text', async () => {
  const held = gate();
  const { settings } = await serve(() => ({ text: 'So far', hold: held.wait(), cut: true }));
  const reader = streamText(settings).textStream.getReader();
  expect((await reader.read()).value).toBe('So far');
  held.open();
  await expect(reader.read()).rejects.toThrow();
});

test('keeps connections alive between requests', async () => {
  const { server, settings } = await serve(() => 'ok');
  for (let i = 0; i < 6; i++) await streamText(settings).text;
  expect(new Set(server.requests.map((request) => request.closed)).size).toBeLessThan(6);
});
