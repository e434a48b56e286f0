import type { Turn } from '../../protocol/turns.js';
import { between, cost, count, duration, visible } from './format.js';
import { Empty, Table } from './ui.js';

const KINDS = { model: 'Model', person: 'Waiting for a person', tools: 'Tools and sub-agents' };
type Spent = Record<keyof typeof KINDS, number>;

/** Calls run side by side, so the time after an answer is counted once: as a person's while any is asked, and else as the tools'. */
function timeOf({ startedAt, answeredAt, calls }: Turn): Spent {
  const own = calls.filter(({ task }) => !task);
  const [start, end] = [
    answeredAt ? Date.parse(answeredAt) : 0,
    Math.max(0, ...own.map(({ endedAt }) => (endedAt ? Date.parse(endedAt) : Date.now()))),
  ];
  const waits = own
    .flatMap(({ approval, question }) => [
      approval && [approval.requestedAt, approval.closedAt],
      question && [question.askedAt, question.closedAt],
    ])
    .flatMap((wait) => (wait?.[0] ? [[Date.parse(wait[0]), wait[1] ? Date.parse(wait[1]) : Date.now()] as const] : []))
    .sort(([a], [b]) => a - b);
  let [person, until] = [0, start];
  for (const [from, to] of answeredAt ? waits : []) {
    person += Math.max(to - Math.max(from, until), 0);
    until = Math.max(until, to);
  }
  return {
    model: startedAt ? between(startedAt, answeredAt) : 0,
    person,
    tools: answeredAt ? Math.max(end - start - person, 0) : 0,
  };
}

const total = ({ model, person, tools }: Spent) => model + person + tools;

export function Timeline({ turns }: { turns: Turn[] }) {
  const rows = turns.filter(({ startedAt }) => startedAt).map((turn) => ({ turn, spent: timeOf(turn) }));
  if (rows.length === 0) return <Empty title="No turns yet" />;
  const longest = Math.max(1, ...rows.map(({ spent }) => total(spent)));
  const dearest = Math.max(...rows.map(({ turn }) => turn.usage?.costUsd ?? 0));
  const kinds = Object.entries(KINDS) as [keyof Spent, string][];
  return (
    <>
      <ul class="legend">
        {kinds.map(([kind, name], place) => (
          <li key={kind}>
            <i class={`series-${place}`} /> {name}{' '}
            <span class="soft">{duration(rows.reduce((sum, { spent }) => sum + spent[kind], 0))}</span>
          </li>
        ))}
      </ul>
      <Table label="Time and cost by turn" head={['#Turn', '~Calls', 'Time', '#Duration', '#~Tokens', '#Cost']}>
        {rows.map(({ turn, spent }) => (
          <tr key={turn.turn}>
            <td class="number">{turn.turn}</td>
            <td class="mono wide id">{visible([...new Set(turn.calls.map(({ tool }) => tool))].join(', '))}</td>
            <td class="bars">
              <div role="img" aria-label={kinds.map(([kind, name]) => `${name} ${duration(spent[kind])}`).join(', ')}>
                {kinds.map(
                  ([kind, name], place) =>
                    spent[kind] > 0 && (
                      <i
                        class={`series-${place}`}
                        title={`${name}: ${duration(spent[kind])}`}
                        style={{ width: `${(100 * spent[kind]) / longest}%` }}
                      />
                    ),
                )}
              </div>
            </td>
            <td class="number">{duration(total(spent))}</td>
            <td class="number wide">
              {turn.usage ? `${count(turn.usage.inputTokens)} in, ${count(turn.usage.outputTokens)} out` : ''}
            </td>
            <td class="number">
              {turn.usage && cost(turn.usage)}
              {dearest > 0 && <i class="share" style={{ width: `${(100 * (turn.usage?.costUsd ?? 0)) / dearest}%` }} />}
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}
