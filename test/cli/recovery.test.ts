import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { calls, startScriptedWorld, untilAsked, untilWaitingFor } from '../e2e/waits/scripted-runs.js';
import { apiOf, everyone, refusal } from '../http/support.js';
import { untilStatus } from '../support/world.js';
import { cli, flagsOf, startCli } from './harness.js';

const world = await startScriptedWorld({
  shared: true,
  variants: { patient: { pauseOn: ['provider_auth', 'budget_exceeded'] } },
});
const NO_KEY = { status: 401 };
const HOSTILE = 'Odd\u001b[2J\nok       forged';

function newTenant() {
  const reins = world.reins.as({ tenant: randomUUID() });
  const flags = [...flagsOf(world), `--tenant=${reins.tenant}`, '--actor=ada'];
  const start = (replies, more) => world.start(replies, { reins, ...more });
  const failed = async (reply, more) => {
    const run = await start([reply], more);
    await run.result();
    return run;
  };
  return { reins, flags, start, failed, command: (...args) => cli([...args, ...flags]) };
}

test('the emergency stop gives a receipt, shows in doctor, and is lifted by its scope', async () => {
  const { start, command, flags } = newTenant();
  const run = await start([calls('work'), calls('work')]);
  await run.gateAt('work').reached;
  for (const args of [[], [run.id, '--all'], ['--tool', ''], ['--tool', 'a,b']]) {
    expect(await command('pause', ...args)).toMatchObject({ code: 2 });
  }
  const { stdout } = await command('pause', '--tool', 'work', '--reason', HOSTILE);
  expect(stdout).toMatch(
    new RegExp(`^tool work, pause_\\w+, paused .* by ada: Odd.*\n.*\n${run.id} +lead +work .* in flight`),
  );
  const waiting = startCli(['pause', '--tool', 'work', '--wait', ...flags]);
  await waiting.shows('Waiting');
  run.gateAt('work').open();
  expect((await waiting.done).stdout).toMatch(/work +call_\w+ +ok/);
  await untilWaitingFor(run, 'pause:tool:work');

  const doctor = (await command('doctor')).stdout;
  expect(doctor).toMatch(/^paused +emergency stop +tenant .*: tool work, pause_\w+, paused .* by ada/m);
  expect(stdout + doctor + (await command('pauses')).stdout).not.toMatch(new RegExp(`${HOSTILE[3]}|^ok +forged`, 'm'));
  expect((await command('resume', run.id)).stdout).toContain('is paused, and held by pause:tool:work');
  expect(await command('resume', '--all')).toMatchObject({
    code: 3,
    stdout: expect.stringContaining('Still in force: tool work'),
  });
  expect(await command('resume', '--tool', 'work')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Lifted'),
  });
  expect((await run.result()).status).toBe('completed');
  expect((await command('show', run.id)).stdout).toMatch(
    /TURN +CALL +OUTCOME +ATTEMPTS.*\n1 +work +ok +1 .*\n2 +work +ok +1 /,
  );
  expect(await command('pauses', 'pause_0')).toMatchObject({ code: 3 });
});

test('one run is paused and resumed', async () => {
  const { start, command } = newTenant();
  const run = await start([calls('anything')]);
  await untilAsked(run, 'q1');
  expect((await command('pause', run.id, '--reason', 'Odd.', '--json')).json).toEqual({ id: run.id, status: 'paused' });
  expect((await command('show', run.id)).stdout).toMatch(/Paused .* by ada: Odd\./);
  expect((await command('resume', run.id, '--max-turns', '1')).stdout).toContain('is awaiting_answer');
  await run.answer('q1', 1);
  expect((await run.result()).error.code).toBe('max_turns');
});

test('a run that has used its budget up is resumed with another', async () => {
  const { start, command } = newTenant();
  const run = await start([calls('echo')], { agent: 'patient', budget: { tokens: 1 } });
  await untilStatus(run, 'paused');
  expect((await run.status()).pause.error.code).toBe('budget_exceeded');
  await command('resume', run.id, '--budget', '{"tokens": 1000000}');
  await untilStatus(run, 'completed');
});

test('the runs that an error has paused are resumed together, and no other', async () => {
  const { start, command } = newTenant();
  const [run, byHand] = [await start([NO_KEY], { agent: 'patient' }), await start([NO_KEY], { agent: 'patient' })];
  for (const each of [run, byHand]) await untilStatus(each, 'paused');
  await byHand.pause();
  expect((await command('resume', '--error', 'provider_auth', '--json')).json).toEqual({ items: [{ id: run.id }] });
  expect([(await run.result()).status, (await byHand.status()).status]).toEqual(['completed', 'paused']);
});

test('abort takes the same filters, and asks first', async () => {
  const { start, command } = newTenant();
  const [asking, locating, tidy] = [
    await start([calls('anything')]),
    await start([calls('locate')]),
    await start([calls('locate')], { agent: 'tidy' }),
  ];
  const other = await newTenant().start([calls('anything')]);
  for (const run of [asking, locating, tidy, other]) await untilAsked(run, 'q1');
  const aborted = async (...filter) => (await command('abort', ...filter, '--yes', '--wait', '--json')).json.items;
  expect(await command('abort', '--all')).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(new RegExp(`${asking.id}[\\s\\S]*--yes`)),
  });
  expect(await aborted('--tool', 'anything')).toEqual([{ id: asking.id, status: 'aborted' }]);
  expect(await aborted('--agent', 'tidy')).toEqual([{ id: tidy.id, status: 'aborted' }]);
  expect(await aborted('--all')).toEqual([{ id: locating.id, status: 'aborted' }]);
  expect((await other.status()).status).toBe('awaiting_answer');
});

test('retry takes a filter, and shows what it would do before it asks', async () => {
  const { reins, failed, command, flags } = newTenant();
  const [due, movedOn, otherError] = [await failed(NO_KEY), await failed(NO_KEY), await failed({ status: 404 })];
  await (await reins.thread(movedOn.id).send('Never mind.')).result();
  const filter = ['retry', '--error', 'provider_auth', '--since', '1h'];
  const retries = async () => (await reins.runs.list()).items.flatMap(({ retryOf }) => retryOf ?? []);
  async function answering(line) {
    const asked = startCli([...filter, ...flags], { terminal: true });
    await asked.shows('Retry 1 run? [y/N]');
    expect(asked.screen).toMatch(new RegExp(`${movedOn.id} .* no: .*moved on.*\n${due.id} .* would start`));
    asked.type(`${line}\r`);
    return asked.done;
  }
  expect((await command(...filter, '--dry-run')).stdout).not.toContain(otherError.id);
  expect((await command('retry', '--since', '1ms', '--dry-run', '--json')).json).toEqual({ items: [] });
  for (const args of [[], ['--error', 'quota'], [due.id, '--since', '1h'], filter.slice(1)])
    expect((await command('retry', ...args)).code).toBe(2);
  expect([(await answering('n')).code, await retries()]).toEqual([1, []]);
  expect([(await answering('y')).code, await retries()]).toEqual([0, [due.id]]);

  expect(await command('retry', movedOn.id)).toMatchObject({ code: 4, stderr: expect.stringContaining('moved on') });
  const again = reins.run((await command('retry', otherError.id, '--budget', '{"tokens": 9000}')).stdout.trim());
  expect((await again.result()).status).toBe('completed');
});

test('every command of the on-call page is understood, with --tenant', async () => {
  const { command } = newTenant();
  const page = readFileSync('docs/on-call.md', 'utf8');
  const lines = [...page.matchAll(/(?:^|`)reins ([^`#\n]+)/gm)].map(([, line]) => line.trim());
  expect(lines.length).toBeGreaterThan(20);
  for (const line of new Set(lines)) {
    const words = [...line.replace(/--value$/, '$& 1').matchAll(/'(.*?)'|\S+/g)].map(
      ([word, quoted]) => quoted ?? word,
    );
    const { code, stderr } = await command(...words);
    // The tenant has no runs. 1 is what doctor says of a queue without a sweeper.
    expect(line === 'doctor' ? [0, 1] : [0, 3], `${line}\n${stderr}`).toContain(code);
  }
});

test('show says what a run waits for, and ls who has its thread', async () => {
  const { start, command } = newTenant();
  const holder = await start([calls('gatedQuestion')], { thread: 't' });
  await untilStatus(holder, 'awaiting_approval');
  const waiter = await start([], { thread: 't' });
  await untilWaitingFor(waiter, 'thread:t');
  expect((await command('show', waiter.id)).stdout).toMatch(/Waiting for +thread:t/);
  expect((await command('ls', '--thread', 't')).stdout).toMatch(new RegExp(`${holder.id} +awaiting_approval`));
  const [, printed] = /To approve: reins (.*)/.exec((await command('show', holder.id)).stdout);
  expect((await command(...printed.split(' '))).code).toBe(0);
  await untilAsked(holder, 'q1');
});

test('HTTP does all of it, for those whom authorize allows', async () => {
  const { reins, start, failed } = newTenant();
  const as = (allow) => apiOf(world.reins, { authorize: () => ({ ...everyone(), tenant: reins.tenant, allow }) });
  const [api, reader] = [as(() => true), as(({ type }) => type === 'run.read')];
  const frugal = as(({ type, budget }) => type !== 'run.start' || budget?.tokens <= 9000);
  const run = await start([calls('work')]);
  await run.gateAt('work').reached;
  const stopped = await failed(NO_KEY, { budget: { tokens: 9000 } });
  for (const path of [
    `/runs/${run.id}/pause`,
    `/runs/${run.id}/resume`,
    `/runs/${stopped.id}/retry`,
    '/pause',
    '/resume',
  ]) {
    expect(await reader.post(path, {})).toMatchObject(refusal(403, 'forbidden'));
  }
  for (const path of [`/runs/${run.id}/resume`, `/runs/${stopped.id}/retry`]) {
    expect(await frugal.post(path, { budget: { tokens: 1e9 } })).toMatchObject(refusal(403, 'forbidden', 'run.start'));
  }
  expect((await api.post(`/runs/${run.id}/pause`, { reason: 'Odd.' })).body).toMatchObject({
    status: 'paused',
    pause: { by: 'ada' },
  });
  const { body: receipt } = await api.post('/pause', { agent: 'lead' });
  expect(receipt).toMatchObject({ by: 'ada', inFlight: [{ tool: 'work' }] });
  expect((await api.get(`/pauses/${receipt.id}`)).body).toEqual(receipt);
  expect((await api.get('/pauses')).body.items).toMatchObject([{ id: receipt.id }]);
  for (const path of ['/pauses', `/pauses/${receipt.id}`])
    expect(await reader.get(path)).toMatchObject(refusal(403, 'forbidden'));
  expect(await api.post(`/runs/${run.id}/retry`, {})).toMatchObject(refusal(409, 'retry_refused', 'has not ended'));
  const { body: again } = await frugal.post(`/runs/${stopped.id}/retry`, {});
  await untilStatus(reins.run(again.id), 'paused');
  expect((await api.post('/resume', { agent: 'lead' })).body).toMatchObject({
    lifted: { id: receipt.id },
    inForce: [],
  });
  await api.post(`/runs/${run.id}/resume`, {});
  run.gateAt('work').open();
  for (const { id } of [run, again]) {
    expect((await reins.run(id).result()).status).toBe('completed');
    expect((await api.get(`/runs/${id}/events`)).body.map(({ data }) => data.type)).toContain('resumed');
  }
  expect((await reader.get(`/runs/${run.id}/effects`)).body.items).toMatchObject([{ tool: 'work', outcome: 'ok' }]);
});
