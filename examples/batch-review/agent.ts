import { defineAgent, type Model } from 'agent-reins';
import { z } from 'zod';

const verdict = z.object({ allowed: z.boolean(), reason: z.string() });
export type Verdict = z.output<typeof verdict>;

export const reviewer = (model: Model) =>
  defineAgent({
    name: 'reviewer',
    model,
    instructions: 'You review a listing for a marketplace. Weapons, medicines and counterfeits are not allowed.',
    output: verdict,
  });
