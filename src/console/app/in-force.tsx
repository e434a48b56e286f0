import type { ComponentChildren } from 'preact';
import type { LimitInfo, LockInfo } from '../../protocol/in-force.js';
import type { Pause } from '../../protocol/pause.js';
import { type May, useData } from './data.js';
import { count, duration, visible } from './format.js';
import { Empty, Loaded, RunLink, Status, Table, Time } from './ui.js';

function List<Item>({
  title,
  route,
  none,
  head,
  row,
}: {
  title: string;
  route: string;
  none: string;
  head: string[];
  row(item: Item): ComponentChildren;
}) {
  const data = useData<{ items: Item[] }>(route, 5000);
  return (
    <>
      <h2 class="section">{title}</h2>
      <Loaded data={data}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={none} />
          ) : (
            <Table label={title} head={head}>
              {items.map((item) => (
                <tr>{row(item)}</tr>
              ))}
            </Table>
          )
        }
      </Loaded>
    </>
  );
}

function termsOf({ kind, most, requests, tokens, windowMs = 0 }: LimitInfo): string {
  if (kind !== 'rate') return kind === 'place' ? `${most} at once` : 'The provider is throttling';
  return `${[requests && `${count(requests)} requests`, tokens && `${count(tokens)} tokens`].filter(Boolean).join(' and ')} in ${duration(windowMs)}`;
}

export function InForce({ may }: { may: May }) {
  return (
    <>
      <div class="bar">
        <h1>In force</h1>
      </div>
      {may('pauses.read') && (
        <List<Pause>
          title="Emergency stops"
          route="/pauses"
          none="No emergency stop is in force"
          head={['Holds', 'By', 'Reason', '#Since']}
          row={({ agent, tool, by, reason, pausedAt }) => (
            <>
              <td>
                {[tool && `tool ${tool}`, agent && `agent ${agent}`].filter(Boolean).join(' of ') || 'everything'}
              </td>
              <td>{visible(by ?? '')}</td>
              <td>{visible(reason ?? '')}</td>
              <td class="number">
                <Time at={pausedAt} />
              </td>
            </>
          )}
        />
      )}
      {may('locks.list') && (
        <List<LockInfo>
          title="Locks"
          route="/locks"
          none="No resource is held or blocked"
          head={['Resource', 'Held by', '#Waiting']}
          row={({ key, holder, waiters, blocked }) => (
            <>
              <td>
                <span class="mono">{visible(key)}</span> {blocked !== undefined && <Status of="blocked" />}{' '}
                {visible(blocked ?? '')}
              </td>
              <td class="id">{holder && <RunLink id={holder} />}</td>
              <td class="number">{waiters}</td>
            </>
          )}
        />
      )}
      {may('limits.list') && (
        <List<LimitInfo>
          title="Limits"
          route="/limits"
          none="No work holds or waits for a limit"
          head={['Limit', 'Allows', '#Let in', '#Waiting']}
          row={(limit) => (
            <>
              <td class="mono">{visible(limit.limit)}</td>
              <td>{termsOf(limit)}</td>
              <td class="number">{limit.admitted}</td>
              <td class="number">{limit.waiting}</td>
            </>
          )}
        />
      )}
    </>
  );
}
