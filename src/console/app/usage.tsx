import type { BudgetInfo } from '../../protocol/in-force.js';
import type { UsageRow } from '../../protocol/usage-query.js';
import { query } from './api.js';
import { go, type May, useData } from './data.js';
import { cost, count, dollars, visible } from './format.js';
import { Empty, Loaded, Table } from './ui.js';

const DAY_MS = 86_400_000;
const LIVE_MS = 15_000;
/** The others share the last colour. */
const COLOURS = 6;

const CHOICES = {
  measure: { costUsd: 'Cost', totalTokens: 'Tokens', requests: 'Requests' },
  by: { agent: 'By agent', model: 'By model' },
  days: { 7: '7 days', 30: '30 days', 90: '90 days' },
};
const LABELS = { measure: 'Measure', by: 'Group', days: 'Period' };
type Measure = keyof typeof CHOICES.measure;

export function UsagePage({ may, params }: { may: May; params: URLSearchParams }) {
  const chosen = (name: keyof typeof CHOICES) =>
    Object.hasOwn(CHOICES[name], params.get(name) ?? '') ? (params.get(name) as string) : undefined;
  const [by, length] = [chosen('by') === 'model' ? 'model' : 'agent', Number(chosen('days') ?? 30)] as const;
  const days = Array.from({ length }, (_, n) =>
    new Date(Date.now() - (length - 1 - n) * DAY_MS).toISOString().slice(0, 10),
  );
  const usage = useData<{ items: UsageRow[] }>(
    may('usage.read') ? `/usage${query({ from: days[0], groupBy: `day,${by}` })}` : undefined,
    LIVE_MS,
  );
  const budgets = useData<{ items: BudgetInfo[] }>(may('budgets.list') ? '/budgets' : undefined, LIVE_MS);
  const isPriced = usage.value?.items.some(({ costUsd }) => costUsd > 0) ?? true;
  const values = {
    measure: (chosen('measure') ?? (isPriced ? 'costUsd' : 'totalTokens')) as Measure,
    by,
    days: `${length}`,
  };
  return (
    <>
      <div class="bar">
        <h1>Usage</h1>
        <div class="row">
          {(may('usage.read') ? (Object.keys(CHOICES) as (keyof typeof CHOICES)[]) : []).map((name) => (
            <select
              key={name}
              aria-label={LABELS[name]}
              value={values[name]}
              onChange={(event) => go(`/usage${query({ ...values, [name]: event.currentTarget.value })}`)}
            >
              {Object.entries(CHOICES[name]).map(([value, title]) => (
                <option key={value} value={value}>
                  {title}
                </option>
              ))}
            </select>
          ))}
        </div>
      </div>
      {may('usage.read') && (
        <Loaded data={usage}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title="No usage in this period" />
            ) : (
              <Chart rows={items} days={days} by={by} measure={values.measure} />
            )
          }
        </Loaded>
      )}
      {may('budgets.list') && (
        <>
          <h2 class="section">Budgets</h2>
          <Loaded data={budgets}>{({ items }) => <Budgets items={items} />}</Loaded>
        </>
      )}
    </>
  );
}

function Chart({
  rows,
  days,
  by,
  measure,
}: {
  rows: UsageRow[];
  days: string[];
  by: 'agent' | 'model';
  measure: Measure;
}) {
  const sum = (some: UsageRow[], field: Measure | 'unpricedRequests' = measure) =>
    some.reduce((total, row) => total + (row[field] ?? 0), 0);
  const groups = [...new Set(rows.map((row) => row[by] ?? ''))]
    .map((name) => ({ name, rows: rows.filter((row) => row[by] === name) }))
    .sort((a, b) => sum(b.rows) - sum(a.rows));
  const on = (day: string, some: UsageRow[]) => sum(some.filter((row) => row.day === day));
  const most = Math.max(...days.map((day) => on(day, rows))) || 1;
  const show = measure === 'costUsd' ? dollars : count;
  const colourOf = (place: number) => `series-${Math.min(place, COLOURS - 1)}`;
  return (
    <>
      <figure class="card chart">
        <figcaption class="bar">
          <strong>
            {show(sum(rows))} <span class="soft">in {days.length} days, by UTC day</span>
          </strong>
          <span class="soft">up to {show(most)} a day</span>
        </figcaption>
        <div
          class="columns"
          role="img"
          aria-label={
            days.flatMap((day) => (on(day, rows) > 0 ? `${day}: ${show(on(day, rows))}` : [])).join(', ') || 'Nothing'
          }
        >
          {days.map((day) => (
            <div key={day}>
              {groups.map(
                ({ name, rows: own }, place) =>
                  on(day, own) > 0 && (
                    <i
                      class={colourOf(place)}
                      title={`${day}, ${name}: ${show(on(day, own))}`}
                      style={{ height: `${(100 * on(day, own)) / most}%` }}
                    />
                  ),
              )}
            </div>
          ))}
        </div>
        <p class="bar soft">
          <span>{days[0]}</span>
          <span>{days.at(-1)}</span>
        </p>
      </figure>
      <Table label="Totals" head={[by === 'agent' ? 'Agent' : 'Model', '#Requests', '#Tokens', '#Cost']}>
        {groups.map(({ name, rows: own }, place) => (
          <tr key={name}>
            <td>
              <i class={`swatch ${colourOf(place)}`} /> {visible(name)}
            </td>
            <td class="number">{count(sum(own, 'requests'))}</td>
            <td class="number">{count(sum(own, 'totalTokens'))}</td>
            <td class="number">
              {cost({ costUsd: sum(own, 'costUsd'), unpricedRequests: sum(own, 'unpricedRequests') })}
            </td>
          </tr>
        ))}
      </Table>
    </>
  );
}

function Budgets({ items }: { items: BudgetInfo[] }) {
  if (items.length === 0)
    return <Empty title="No shared budgets">Those that the latest runs name by a key appear here.</Empty>;
  return (
    <Table label="Budgets" head={['Key', 'Used', '#Spent']}>
      {items.map(({ key, spent, allowed: { tokens, usd } }) => (
        <tr key={key}>
          <td class="mono id">{visible(key)}</td>
          <td class="bars">
            <meter
              aria-label="Share used"
              low={0.8}
              high={0.99}
              optimum={0}
              value={Math.max(tokens ? spent.tokens / tokens : 0, usd ? spent.usd / usd : 0)}
            />
          </td>
          <td class="number">
            {[
              usd && `${dollars(spent.usd)} of ${dollars(usd)}`,
              tokens && `${count(spent.tokens)} of ${count(tokens)} tokens`,
            ]
              .filter(Boolean)
              .join(', ')}
          </td>
        </tr>
      ))}
    </Table>
  );
}
