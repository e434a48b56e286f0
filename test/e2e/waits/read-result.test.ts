import { describe, expect, test } from 'vitest';
import { prune } from '../../../src/store/retention.js';
import { storeKindsOfPass } from '../../support/stores.js';
import { finish, toolThat } from '../teams/script.js';
import { calls, startScriptedWorld } from './scripted-runs.js';

const LINES = 600;
const WHOLE = Array.from({ length: LINES }, (_, line) => `log 😀 ${line}`).join('\n');
const long = calls(['lines', { name: 'log', size: LINES }]);
const read = (input) => calls(['readResult', input]);
const idIn = (text) => /readResult.*?"(call_\w+)"/.exec(text)[1];

describe.each(storeKindsOfPass)('readResult() on %s', async (kind) => {
  const variants = { forgetful: { compaction: { keepTokens: 1 } } };
  const world = await startScriptedWorld({ kind, shared: true, variants, limits: { modelResultBytes: 4800 } });
  const lastRead = async (run) => (await finish(run)) && run.requests.at(-1).toolResults[0];

  test('a clipped result says how to read it, and its pages add up to the whole', async () => {
    const pages = [];
    const nextPage = ({ toolResults: [last] }) => {
      const { id, text, next } = JSON.parse(last);
      pages.push(text);
      return next ? read({ id, offset: next }) : 'Read.';
    };
    const first = ({ toolResults }) => read({ id: idIn(toolResults[0]) });
    await finish(await world.start([long, first, ...Array(20).fill(nextPage)]));
    expect(pages.length).toBeGreaterThan(2);
    expect(pages.join('')).toBe(WHOLE);
  });

  test('a search is for plain text, in the part that was clipped too', async () => {
    const search = (text) => (request) =>
      read({ id: idIn(JSON.stringify(request.messages).replaceAll('\\', '')), search: text });
    const run = await world.start([long, search('.*'), search('LOG 😀 377')]);
    const { matches } = JSON.parse(await lastRead(run));
    expect(run.requests[1].toolResults[0]).not.toContain('377');
    expect(JSON.parse(run.requests[2].toolResults[0]).matches).toEqual([]);
    expect(matches).toEqual([{ offset: WHOLE.indexOf('log 😀 377'), text: expect.stringContaining('378') }]);
  });

  test('a later run finds a result that a summary has replaced', async () => {
    const first = await world.start([calls(['echo', { text: 'The code is 4711.' }]), calls('echo')], {
      agent: 'forgetful',
    });
    await finish(first);
    await (await world.reins.thread(first.id).compact()).result();
    const byId = ({ toolResults }) => read({ id: JSON.parse(toolResults[0]).results[0].id });
    const run = await world.start([read({ search: 'the code' }), byId], { thread: first.id });
    expect(JSON.parse(await lastRead(run))).toMatchObject({ tool: 'echo', text: 'The code is 4711.' });
    expect(JSON.stringify(run.requests[0].messages)).not.toContain('4711');
  });

  test("a task's clipped result can be read too", async () => {
    const run = await world.start([
      calls(['task', { size: 9000 }]),
      calls(['wait_for_tasks', { ids: ['t1'] }]),
      read({ id: 't1' }),
    ]);
    run.gateAt('work').open();
    expect(JSON.parse(await lastRead(run))).toMatchObject({ tool: 'task', length: 9000 });
  });

  test("another thread's result cannot be read, by its id or by a search", async () => {
    const other = await world.start([long]);
    const id = idIn(await lastRead(other));
    const run = await world.start([calls(['readResult', { id }], ['readResult', { search: 'log' }])]);
    await finish(run);
    expect(run.requests[1].toolResults).toEqual([expect.stringContaining('has no result'), '{"results":[]}']);
  });
});

describe('readResult() with the default limits', async () => {
  const toModelOutput = ({ output }) => ({ type: 'text', value: output.shown });
  const moreTools = () => ({
    big: toolThat(() => ({ raw: 'RAW', shown: `${'x'.repeat(200_000)} CARD` }), { toModelOutput }),
  });
  const afterTool = ({ tool, result }) =>
    tool === 'big' ? { result: { ...result, shown: result.shown.replace('CARD', 'MASK') } } : undefined;
  const world = await startScriptedWorld({ shared: true, moreTools, variants: { masking: { hooks: { afterTool } } } });

  async function readOn(thread, ...queries) {
    const run = await world.start([calls(...queries.map((query) => ['readResult', query]))], { thread });
    await finish(run);
    return run.requests[1].toolResults.map((result) => JSON.parse(result));
  }

  test('reads what the model would have been shown, and after retention only what it was', async () => {
    const first = await world.start([calls('big')], { agent: 'masking' });
    await finish(first);
    const id = idIn(first.requests[1].toolResults[0]);
    const [page, ...searches] = await readOn(
      first.id,
      { id },
      ...['RAW', 'CARD', 'MASK'].map((search) => ({ id, search })),
    );
    expect([page.length, page.text.length]).toEqual([200_005, 17_066]);
    expect(searches.map(({ matches }) => matches.length)).toEqual([0, 0, 1]);

    await prune(world.store, world.options.taskQueue, { runs: -1000 });
    const [left] = await readOn(first.id, { id });
    expect(left.length).toBe(first.requests[1].toolResults[0].length);
  });

  test('lists the results of the current branch alone, newest first', async () => {
    const first = await world.start(['one', 'two', 'left'].map((text) => calls(['echo', { text }])));
    await finish(first);
    const thread = world.reins.thread(first.id);
    await (await thread.navigate((await thread.entries()).items[4].id)).result();
    const [{ results }] = await readOn(thread.id, {});
    expect(results.map(({ text }) => text)).toEqual(['two', 'one']);
  });
});
