import type { Page } from '../../protocol/run.js';
import { path } from './api.js';
import { type Data, type May, useData, usePermissions } from './data.js';
import { type Asked, askedAt, Decision, isApproval, routeOf } from './decision.js';
import { visible } from './format.js';
import { Empty, Loaded, Time } from './ui.js';

const LIVE_MS = 2000;
type Pending = Data<{ items: Asked[]; hasMore: boolean }>;

/** The pending approvals and questions, oldest first. */
export function useInbox(may: May): Pending {
  const approvals = useData<Page<Asked>>(may('approvals.list') ? '/approvals' : undefined, LIVE_MS);
  const questions = useData<Page<Asked>>(may('questions.list') ? '/questions' : undefined, LIVE_MS);
  const lists = [may('approvals.list') ? approvals : [], may('questions.list') ? questions : []].flat();
  const items = lists.flatMap(({ value }) => value?.items ?? []).sort((a, b) => askedAt(a).localeCompare(askedAt(b)));
  return {
    value: lists.every(({ value }) => value) ? { items, hasMore: lists.some(({ value }) => value?.next) } : undefined,
    error: approvals.error ?? questions.error,
    reload: () => lists.map((list) => list.reload()),
  };
}

/** An item is shown by its address, and stays when it closes. So no other slides under a finger that is about to approve. */
export function Inbox({ inbox, runId, id }: { inbox?: Pending; runId?: string; id?: string }) {
  const isChosen = runId !== undefined && id !== undefined;
  return (
    <>
      <div class="bar">
        <h1>Inbox</h1>
        {isChosen && inbox && (
          <a class="back" href="#/inbox">
            All requests
          </a>
        )}
      </div>
      <div class={isChosen ? 'inbox chosen' : 'inbox'}>
        {inbox && (
          <div class="list">
            <Loaded data={inbox}>
              {({ items, hasMore }) =>
                items.length === 0 ? (
                  <Empty title="Nothing is waiting">Approvals and questions appear here.</Empty>
                ) : (
                  <ul>
                    {items.map((it) => (
                      <li key={`${it.runId} ${it.id}`}>
                        <a
                          data-row
                          href={path`#/inbox/${it.runId}/${it.id}`}
                          aria-current={it.runId === runId && it.id === id ? 'true' : undefined}
                        >
                          <span class="bar">
                            <strong class="mono">{visible(it.tool)}</strong>
                            <Time at={askedAt(it)} />
                          </span>
                          <span class="soft">
                            {visible(
                              `${isApproval(it) ? 'Approval' : 'Question'} · ${it.agent} · ${it.request ?? it.runId}`.slice(
                                0,
                                200,
                              ),
                            )}
                          </span>
                        </a>
                      </li>
                    ))}
                    {hasMore && <li class="soft more">These are the oldest. More follow as they are dealt with.</li>}
                  </ul>
                )
              }
            </Loaded>
          </div>
        )}
        {isChosen && <Item key={`${runId} ${id}`} runId={runId} id={id} />}
      </div>
    </>
  );
}

function Item({ runId, id }: { runId: string; id: string }) {
  const asked = useData<Asked>(routeOf({ runId, id }), LIVE_MS);
  const { may } = usePermissions(path`/runs/${runId}/permissions`);
  return <Loaded data={asked}>{(value) => <Decision asked={value} may={may} linksToRun />}</Loaded>;
}
