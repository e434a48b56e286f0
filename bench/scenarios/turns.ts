import { startContenders, timeATurn, turnsASecond } from '../contenders.js';
import { atLeast, atMost, figure, inTurns, median } from '../stats.js';

export async function smallTurns(rig, { rounds = 25 }) {
  const contenders = await startContenders(rig, { floors: true });
  const samples = await inTurns(rounds, contenders, ({ run }) => timeATurn(rig, run));
  const figures = contenders.map(({ name }, index) => figure(name, 'ms', samples[index]));
  const [alternative, standard, inline, floorOfTwo, floorOfOne] = figures.map(({ value }) => value);
  return {
    title: 'Time per turn, 10 small turns',
    figures,
    checks: [
      atMost('Default ÷ alternative', standard / alternative, 1),
      atMost('Inline ÷ alternative', inline / alternative, 0.6),
      atMost('Default ÷ floor', standard / floorOfTwo, 1.3),
      atMost('Inline ÷ floor', inline / floorOfOne, 1.3),
    ],
  };
}

export async function largeTurns(rig, { rounds = 3 }) {
  const contenders = await startContenders(rig);
  const samples = await inTurns(rounds, contenders, async ({ run }) => {
    // The size is asked for at every tenth turn, outside the turns that are timed.
    const history = [];
    const onTurn = async (turn) => {
      if (turn % 10 !== 1 || turn === 1) return;
      const { historySize } = await rig.temporal.workflow.getHandle(task.workflowId).describe();
      history.push({ turns: turn - 1, bytes: historySize });
    };
    const task = rig.model.newTask({ turns: 81, bytes: 4096, onTurn });
    await run(task);
    return { history, ms: median([76, 77, 78, 79, 80].map((turn) => task.times[turn] - task.times[turn - 1])) };
  });
  const after50 = ({ history }) => history.find(({ turns }) => turns === 50).bytes / 1000;
  const sizes = contenders.map(({ name }, index) =>
    figure(`History after 50 turns: ${name}`, 'KB', samples[index].map(after50)),
  );
  const times = contenders.map(({ name }, index) =>
    figure(
      `Turn 80: ${name}`,
      'ms',
      samples[index].map(({ ms }) => ms),
    ),
  );
  return {
    title: 'Turns with 4 KB results',
    figures: [...sizes, ...times],
    checks: [
      atLeast('History: alternative ÷ default', sizes[0].value / sizes[1].value, 100),
      atMost('Turn 80: default ÷ alternative', times[1].value / times[0].value, 0.5),
      atMost('Turn 80: inline ÷ alternative', times[2].value / times[0].value, 0.5),
    ],
    history: contenders.map(({ name }, index) => ({ name, points: samples[index][0].history })),
  };
}

export async function throughput(rig, { rounds = 3 }) {
  const contenders = await startContenders(rig);
  const samples = await inTurns(rounds, contenders, ({ run }) => turnsASecond(rig, run, { runs: 100 }));
  const figures = contenders.map(({ name }, index) => figure(name, 'turns/s', samples[index]));
  const [alternative, standard, inline] = figures.map(({ value }) => value);
  return {
    title: 'Turns a second, 100 runs of 10 turns at once',
    figures,
    checks: [
      atLeast('Default ÷ alternative', standard / alternative, 1),
      atLeast('Inline ÷ alternative', inline / alternative, 1.7),
    ],
  };
}
