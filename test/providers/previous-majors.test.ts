import { createAnthropic } from 'previous-anthropic';
import { createGoogleGenerativeAI } from 'previous-google';
import { createMistral } from 'previous-mistral';
import { createOpenAI } from 'previous-openai';
import { createOpenAICompatible } from 'previous-openai-compatible';
import { afterAll, describe, expect, test } from 'vitest';
import { streamModel } from '../../src/providers/model/stream-model.js';
import { startModelServer } from '../support/model-server.js';
import { vendorModel } from '../support/vendor-models.js';
import { failureOf, requestTo } from './fixtures.js';

const server = await startModelServer(() => '');
afterAll(() => server.close());

const previous = {
  responses: createOpenAI,
  openai: createOpenAI,
  anthropic: createAnthropic,
  google: createGoogleGenerativeAI,
  mistral: createMistral,
  compatible: createOpenAICompatible,
};

describe.each(['current', 'previous'])('with the %s major of its package', (major) => {
  test.each(Object.keys(previous))('only a stream that %s has finished is an answer', async (vendor) => {
    const request = requestTo(
      vendorModel(server.url, vendor, { create: major === 'previous' ? previous[vendor] : undefined }),
    );
    server.respond = () => 'Whole.';
    expect(await streamModel(request)).toMatchObject({ text: 'Whole.', finishReason: 'stop' });
    server.respond = () => ({ text: 'Half', cut: 'politely' });
    expect((await failureOf(streamModel(request))).kind).toBe('unavailable');
  });
});
