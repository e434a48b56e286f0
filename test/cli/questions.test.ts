import { describe, expect, test } from 'vitest';
import { askUser } from '../../src/agent/tools/index.js';
import { defineAgent } from '../../src/index.js';
import { calls, startScriptedWorld, untilAsked } from '../e2e/waits/scripted-runs.js';
import { apiOf, everyone, refusal } from '../http/support.js';
import { callsThenEchoes, startWorld } from '../support/world.js';
import { cli, flagsOf, startCli } from './harness.js';

const world = await startScriptedWorld({ shared: true });
const reins = (...args) => cli([...args, ...flagsOf(world)]);
const PLACE = { city: 'Oslo', floor: 3 };

test('the CLI lists and shows questions as text, and answers with a choice, JSON or an error', async () => {
  const ask = calls(['askUser', { question: 'Which\u001b[2J one?', choices: ['eu', 'us\u001b]0;x\u0007'] }]);
  const run = await world.start([ask, calls('locate'), calls('locate')]);
  await untilAsked(run, 'q1');
  const shown = (await reins('show', run.id)).stdout + (await reins('questions')).stdout;
  expect(shown).toMatch(/Question q1: lead asks with askUser\n.*one\?\n.*1\. eu\n.*2\. us/);
  expect(shown).toContain(`To answer: reins answer ${run.id} q1`);
  expect(shown).not.toContain('\u001b');
  expect(await reins('answer', run.id, 'q1')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Give one of'),
  });
  expect(await reins('answer', run.id, 'q1', '3')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('still open'),
  });
  expect(await reins('answer', run.id, 'q1', '1')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('answered'),
  });
  expect((await reins('answer', run.id, 'q1', '1')).stderr).toContain('was closed as answered');
  await untilAsked(run, 'q2');
  await reins('answer', run.id, 'q2', '--value', JSON.stringify(PLACE));
  await untilAsked(run, 'q3');
  await reins('answer', run.id, 'q3', '--error', 'No signal.');
  await run.result();
  expect(run.requests.flatMap(({ toolResults }) => toolResults)).toEqual(['eu', JSON.stringify(PLACE), 'No signal.']);
});

test('HTTP lists and answers them, for those whom authorize allows', async () => {
  const run = await world.start([calls('locate')]);
  await untilAsked(run, 'q1');
  const api = apiOf(world.reins, { authorize: () => ({ ...everyone(), actor: 'ada' }) });
  const strict = apiOf(world.reins, { authorize: () => ({ ...everyone(), allow: ({ type }) => type === 'run.read' }) });
  const path = (id) => `/runs/${run.id}/questions/${id}/answer`;

  expect((await api.get(`/questions?runId=${run.id}`)).body.items).toEqual((await run.status()).questions);
  expect(await strict.get('/questions')).toMatchObject(refusal(403, 'forbidden', 'questions.list'));
  expect(await strict.post(path('q1'), { value: PLACE })).toMatchObject(refusal(403, 'forbidden', 'question.answer'));
  expect(await api.post(path('q1'), { value: {} })).toMatchObject(refusal(400, 'invalid_input', 'city'));
  expect(await api.post(path('q2'), { value: PLACE })).toMatchObject(refusal(404, 'question_not_found'));
  expect(await api.post(path('q1'), { value: PLACE })).toMatchObject({
    status: 200,
    body: { by: 'ada', value: PLACE },
  });
  expect(await api.post(path('q1'), { value: PLACE })).toMatchObject(refusal(409, 'question_closed'));
});

describe('reins run', async () => {
  const agents = (model) => [defineAgent({ name: 'a', model, tools: { askUser: askUser() } })];
  const respond = callsThenEchoes({ name: 'askUser', input: { question: 'Which?', choices: ['eu', 'us'] } });
  const own = await startWorld({ shared: true, agents, respond });
  const start = (options, ...flags) => startCli([...flagsOf(own), 'run', 'a', 'Go.', ...flags], options);

  test('asks at the prompt until the answer fits', async () => {
    const command = start({ terminal: true });
    for (const [index, line] of ['asia', '2'].entries()) {
      await expect.poll(() => command.screen.split('Answer (q1): ')).toHaveLength(index + 2);
      command.type(`${line}\r`);
    }
    await command.shows('still open');
    expect(await command.done).toMatchObject({ code: 0, stdout: 'us\n' });
  });

  test('leaves it to others with --approvals wait', async () => {
    const command = start({}, '--approvals=wait');
    await command.shows('To answer: reins answer');
    await own.reins.run(/run_\w+/.exec(command.screen)[0]).answer('q1', 'eu');
    expect((await command.done).stdout).toBe('eu\n');
  });

  test('asks even with --approvals deny, and stops when the question is answered elsewhere', async () => {
    const command = start({ terminal: true }, '--approvals=deny');
    await command.shows('Answer (q1): ');
    await own.reins.run(/run_\w+/.exec(command.screen)[0]).answer('q1', 'eu');
    expect(await command.done).toMatchObject({ code: 0, stderr: expect.stringContaining('q1 was closed elsewhere') });
  });

  test('without a terminal tells the model that nobody can answer', async () => {
    expect(await start().done).toMatchObject({ code: 0, stdout: 'There is no terminal to ask at.\n' });
  });
});
