import { useState } from 'preact/hooks';
import type { Page, RunInfo } from '../../protocol/run.js';
import { path, query } from './api.js';
import { useData } from './data.js';
import { between, cost, duration, visible } from './format.js';
import { Empty, Loaded, Status } from './ui.js';

/** With more than this, each sub-agent's own are read only when asked for. */
const FEW = 5;

export function Tree({ run, isTop, after }: { run: RunInfo; isTop?: boolean; after?: string }) {
  const children = useData<Page<RunInfo>>(
    `${path`/runs/${run.id}/children`}${query({ after })}`,
    run.closedAt ? undefined : 2000,
  );
  const [showsMore, showMore] = useState(false);
  return (
    <Loaded data={children}>
      {({ items, next }) =>
        items.length === 0 ? (
          isTop && <Empty title="No sub-agents">This run has called none.</Empty>
        ) : (
          <>
            {next &&
              (showsMore ? (
                <Tree run={run} after={next} />
              ) : (
                <button type="button" class="link" onClick={() => showMore(true)}>
                  Earlier sub-agents
                </button>
              ))}
            <ul class="tree">
              {items.toReversed().map((child) => (
                <Node key={child.id} run={child} opens={items.length <= FEW} />
              ))}
            </ul>
          </>
        )
      }
    </Loaded>
  );
}

function Node({ run, opens }: { run: RunInfo; opens: boolean }) {
  const [isOpen, setOpen] = useState(opens);
  return (
    <li>
      <p class="row">
        <a data-row href={path`#/runs/${run.id}`}>
          {visible(run.agent)}
        </a>
        <Status of={run.status} />
        <span class="soft">
          {[`${run.turn} turns`, duration(between(run.createdAt, run.closedAt)), cost(run.usage)].join(' · ')}
        </span>
        {!isOpen && (
          <button type="button" class="link" onClick={() => setOpen(true)}>
            Its sub-agents
          </button>
        )}
      </p>
      {isOpen && <Tree run={run} />}
    </li>
  );
}
