import { temporalProvider } from '@temporalio/ai-sdk/workflow';
import { proxyActivities } from '@temporalio/workflow';
import { generateText, stepCountIs, tool } from 'ai';
import { z } from 'zod';

const { fetchPage } = proxyActivities({ startToCloseTimeout: '1 minute' });

/** The pattern of the integration's guide: `generateText` in the workflow, and each tool an activity. */
export async function agent(prompt) {
  const { text } = await generateText({
    model: temporalProvider.languageModel('test'),
    instructions: 'You read pages.',
    prompt,
    tools: {
      fetchPage: tool({
        description: 'Fetch a page.',
        inputSchema: z.object({ bytes: z.number() }),
        execute: (input) => fetchPage(input),
      }),
    },
    stopWhen: stepCountIs(100_000),
  });
  return text;
}
