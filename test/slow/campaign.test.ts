import { describe, expect, inject, test } from 'vitest';
import { runCampaign } from '../../chaos/campaign.js';
import { query } from '../support/postgres.js';
import { tempFolder } from '../support/temp.js';

/** Makes the store forget every claim of an unsafe tool, as if Reins made none. */
const switchClaimsOff = (url) =>
  query(
    url,
    `create function unclaim() returns trigger language plpgsql as $$
       begin new.stage := 'ready'; new.attempts := 0; return new; end $$;
     create trigger unclaim before update on reins.calls for each row
       when (new.stage = 'claimed' and new.tool in ('charge', 'stamp')) execute function unclaim()`,
  );

describe.runIf(inject('postgresUrl'))('the checker of the fault campaign', () => {
  test('finds an unsafe tool run twice when claims are switched off', async () => {
    // Only the fault's own run plays, so nobody aborts it before the second attempt.
    const options = { seed: 1, runs: 0, folder: tempFolder(), deck: ['kill inside a tool'], sabotage: switchClaimsOff };
    const { violations } = await runCampaign(options);
    expect(violations).toContainEqual({
      promise: 'no unsafe tool runs twice',
      finding: expect.stringMatching(/ran 2 times/),
    });
  }, 240_000);
});
