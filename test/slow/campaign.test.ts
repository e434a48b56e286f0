import { describe, expect, inject, test } from 'vitest';
import { runCampaign } from '../../chaos/campaign.js';
import { CHECKS } from '../../chaos/checker.js';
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

describe("the check of a task's result", () => {
  const told = { type: 'message', kind: 'task', text: 'Background task t1 (report) has ended: ok.' };
  const turn = { type: 'turn_start' };
  const answer = [
    { type: 'text_delta', text: 'Now task:p1/2' },
    { type: 'turn_end', finishReason: 'stop' },
  ];
  const UNHEARD = ['r completed without hearing of t1.'];

  test.each([
    ['accepts one that begins a turn', [told, turn, answer], 'task:p1/2', []],
    ['accepts one that a paused turn takes up', [turn, told, answer], 'task:p1/2', []],
    ['accepts one that was summarised at once', [told, turn, { type: 'compaction_end' }, answer], 'none', []],
    ['finds one that came while the request was in flight', [turn, told, answer], 'none', UNHEARD],
    ["finds one that only another run's request held", [told, turn, answer], 'task:p2/2', UNHEARD],
    ['finds one that came after the last answer', [turn, answer, told], 'task:p1/2', UNHEARD],
    ['finds one that is lost', [turn, answer], 'none', ['Task t1 of r was told 0 times.']],
    ['finds one that is doubled', [told, told, turn, answer], 'task:p1/2', ['Task t1 of r was told 2 times.']],
  ])('%s', (_, between, request, findings) => {
    const bodies = [{ type: 'task_start', taskId: 't1' }, ...between.flat(), { type: 'run_end', status: 'completed' }];
    const events = bodies.map((body, cursor) => ({ ...body, cursor, runId: 'r' }));
    const find = CHECKS["a task's result is told once, before its run ends"];
    expect([...find({ events, provider: { tasks: new Set([`${request} ${told.text}`]) } })]).toEqual(findings);
  });
});
