import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Page, RunInfo, StatusName } from '../../protocol/run.js';
import { path, query } from './api.js';
import { type Data, go, useData } from './data.js';
import { between, cost, count, duration, visible, words } from './format.js';
import { Empty, Loaded, Status, Table, Time } from './ui.js';

const STATUSES = Object.keys({
  ...{ queued: 0, running: 0, awaiting_approval: 0, awaiting_answer: 0, awaiting_job: 0, sleeping: 0, paused: 0 },
  ...{ stopping: 0, completed: 0, failed: 0, aborted: 0, orphaned: 0 },
} satisfies Record<StatusName, 0>);

const LIVE_MS = 2000;

/** `name=value` is a label. Anything else is the id of a run, or else of a thread. */
function useRuns({ q = '', ...filters }: Record<string, string | undefined>): Data<Page<RunInfo>> {
  const [, label, value] = /^([^=]+)=(.+)$/s.exec(q) ?? [];
  const search = label ? { [`labels[${label.trim()}]`]: value?.trim() } : { thread: q };
  const list = useData<Page<RunInfo>>(`/runs${query({ ...filters, ...search })}`, LIVE_MS);
  const run = useData<RunInfo>(q ? path`/runs/${q}` : undefined, LIVE_MS);
  if (run.value && !list.value?.items.some(({ id }) => id === q)) return { ...run, value: { items: [run.value] } };
  return q && !run.value && !run.error ? { reload: list.reload } : list;
}

export function Runs({ params, canStart }: { params: URLSearchParams; canStart: boolean }) {
  const { q, status, agent, from, after } = Object.fromEntries(params);
  const filters = { q, status, agent, from };
  const runs = useRuns({ ...filters, after });
  const isFiltered = Object.values(filters).some(Boolean);
  const set = (name: string) => (event: { currentTarget: { value: string } }) =>
    go(`/runs${query({ ...filters, [name]: event.currentTarget.value.trim() })}`);

  return (
    <>
      <div class="bar">
        <h1>Runs</h1>
        <search class="row filters">
          <Filter type="search" label="Search" placeholder="Run, thread or label=value" value={q} onChange={set('q')} />
          <Filter type="text" label="Agent" placeholder="Any agent" value={agent} onChange={set('agent')} />
          <select aria-label="Status" value={status ?? ''} onChange={set('status')}>
            <option value="">Any status</option>
            {STATUSES.map((name) => (
              <option key={name} value={name}>
                {words(name)}
              </option>
            ))}
          </select>
          <Filter type="date" label="Started on or after" value={from} onChange={set('from')} />
        </search>
      </div>
      <Loaded data={runs}>
        {({ items, next }) =>
          items.length === 0 ? (
            <Empty title={isFiltered ? 'No run matches' : 'No runs yet'}>
              {isFiltered ? (
                <a href="#/runs">Clear the filters</a>
              ) : canStart ? (
                <a href="#/try">Start one</a>
              ) : (
                'They appear here as they start.'
              )}
            </Empty>
          ) : (
            <>
              <Table
                label="Runs"
                head={['Run', 'Status', '~Agent', '~Labels', '#~Turns', '#~Duration', '#~Tokens', '#Cost', '#~Started']}
              >
                {items.map((run) => (
                  <Row key={run.id} run={run} />
                ))}
              </Table>
              <p class="row pager">
                {after && <a href={`#/runs${query(filters)}`}>Newest</a>}
                {next && <a href={`#/runs${query({ ...filters, after: next })}`}>Older</a>}
              </p>
            </>
          )
        }
      </Loaded>
    </>
  );
}

/** It is not given its value at each render, which would undo what is being typed. */
function Filter({
  label,
  value,
  onChange,
  ...rest
}: {
  type: 'search' | 'text' | 'date';
  label: string;
  placeholder?: string;
  value?: string;
  onChange(event: { currentTarget: HTMLInputElement }): void;
}) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    // A date changes with each digit of its year.
    const isTyped = rest.type === 'date' && input.current === document.activeElement;
    if (input.current && !isTyped) input.current.value = value ?? '';
  }, [value]);
  return <input ref={input} {...(rest as object)} aria-label={label} onChange={onChange} />;
}

function Row({ run }: { run: RunInfo }) {
  return (
    <tr>
      <td class="id">
        <a class="mono" data-row href={path`#/runs/${run.id}`}>
          {visible(run.id)}
        </a>
      </td>
      <td>
        <Status of={run.status} /> {run.error && <span class="soft wide">{words(run.error.code)}</span>}
      </td>
      <td class="wide">{visible(run.kind === 'agent' ? run.agent : `${run.agent} (${run.kind})`)}</td>
      <td class="wide">
        <Labels of={run.labels} />
      </td>
      <td class="number wide">{run.turn}</td>
      <td class="number wide">{duration(between(run.createdAt, run.closedAt))}</td>
      <td class="number wide">{count(run.usage.totalTokens)}</td>
      <td class="number">{cost(run.usage)}</td>
      <td class="number wide soft">
        <Time at={run.createdAt} />
      </td>
    </tr>
  );
}

export const Labels = ({ of }: { of: Record<string, string> }) => (
  <>
    {Object.entries(of).map(([name, value]) => (
      <a key={name} class="label" href={`#/runs${query({ q: `${name}=${value}` })}`}>
        {visible(`${name}=${value}`)}
      </a>
    ))}
  </>
);
