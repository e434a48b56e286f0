import { startContenders, timeATurn, turnsASecond } from '../contenders.js';
import { startNetwork } from '../network.js';
import { roundTrips } from '../round-trips.js';
import { atLeast, atMost, figure, inTurns, withBusyShare } from '../stats.js';

export async function networkTurns(rig, { rounds = 15 }) {
  const network = await startNetwork(rig, 0);
  const contenders = await startContenders(rig, { floors: true, network });
  const [figures, checks] = [[], []];
  for (const delay of [0, 2, 10]) {
    await network.setDelay(delay);
    figures.push(await network.timeSelect(`${delay} ms: select 1`));
    const samples = await inTurns(rounds, contenders, ({ run }) => timeATurn(rig, run));
    const times = contenders.map(({ name }, index) => figure(`${delay} ms: ${name}`, 'ms', samples[index]));
    figures.push(...times);
    if (delay !== 2) continue;
    const [, standard, inline, dbos] = times.map(({ value }) => value);
    checks.push(
      atMost('2 ms: default ÷ DBOS', standard / dbos, 1.5),
      atMost('2 ms: inline ÷ DBOS', inline / dbos, 0.7),
    );
  }

  await network.setDelay(2);
  const [, standard, inline, dbos] = contenders;
  const trips = await roundTrips(rig, { standard, inline, dbos }, Math.min(rounds, 5));
  return {
    title: 'Time per turn and round trips, 10 small turns, with PostgreSQL across a network',
    figures: [...figures, ...trips.figures],
    checks: [...checks, ...trips.checks],
  };
}

export async function networkThroughput(rig, { rounds = undefined }) {
  const network = await startNetwork(rig, 2);
  const contenders = await startContenders(rig, { floors: true, network });
  const [figures, checks] = [[await network.timeSelect('select 1')], []];
  // One round of 100 runs takes as long as five of 20.
  for (const { runs, usualRounds } of [
    { runs: 20, usualRounds: 5 },
    { runs: 100, usualRounds: 1 },
  ]) {
    const samples = await inTurns(rounds ?? usualRounds, contenders, ({ run }) =>
      withBusyShare(() => turnsASecond(rig, run, { runs })),
    );
    const figuresOf = (field, unit) =>
      contenders.map(({ name }, index) =>
        figure(
          `${runs} runs: ${name}`,
          unit,
          samples[index].map((it) => it[field]),
        ),
      );
    const rates = figuresOf('value', 'turns/s');
    const [, standard, inline, dbos] = rates.map(({ value }) => value);
    figures.push(...rates, ...figuresOf('busy', 'of the cores busy'));
    checks.push(
      atLeast(`${runs} runs: default ÷ DBOS`, standard / dbos, 0.7),
      atLeast(`${runs} runs: inline ÷ DBOS`, inline / dbos, 1.3),
    );
  }
  return { title: 'Turns a second, runs of 10 turns at once, with PostgreSQL 2 ms away', figures, checks };
}
