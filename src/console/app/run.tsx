import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import type { ConsoleSetup } from '../../protocol/console.js';
import type { RunResult, RunStatus } from '../../protocol/run.js';
import { path, post } from './api.js';
import { Conversation } from './conversation.js';
import { go, type May, useAction, useData, usePermissions } from './data.js';
import { Decisions } from './decision.js';
import { between, cost, count, duration, visible, words } from './format.js';
import { useOnce } from './once.js';
import { Labels } from './runs.js';
import { Timeline } from './timeline.js';
import { Tree } from './tree.js';
import { type Turns, useTurns } from './turns.js';
import { Composer, Confirm, Loaded, Problem, RunLink, Status, Time, Value } from './ui.js';

/** All that is known of a run, kept current while it is open. */
export function useRun(id: string) {
  const isOpen = useRef(true);
  const status = useData<RunStatus>(path`/runs/${id}`, isOpen.current ? 2000 : undefined);
  isOpen.current = !status.value?.closedAt;
  const turns = useTurns(id, isOpen.current, status.reload);
  const { may, reload } = usePermissions(path`/runs/${id}/permissions`);
  const asked = [...(status.value?.approvals ?? []), ...(status.value?.questions ?? [])];
  const askedIds = asked.map((it) => it.id).join();
  useEffect(() => void (askedIds && reload()), [askedIds]);
  return { status, turns, may, asked, isOpen: isOpen.current };
}

const TABS = { conversation: 'Conversation', timeline: 'Timeline', 'sub-agents': 'Sub-agents' };

export function RunPage({ id, setup, tab = 'conversation' }: { id: string; setup: ConsoleSetup; tab?: string }) {
  const { status, turns, may, asked, isOpen } = useRun(id);
  const once = useOnce();
  useEndInSight(isOpen && tab === 'conversation');
  if (!status.value) {
    return (
      <>
        <h1 class="mono">{visible(id)}</h1>
        <Loaded data={status}>{() => null}</Loaded>
      </>
    );
  }
  const run = status.value;
  return (
    <div class="run">
      <div class="bar">
        <h1>
          {visible(run.agent)} <Status of={run.status} />
        </h1>
        <Controls run={run} may={may} />
      </div>
      <div class="story">
        {!isOpen && <Why run={run} />}
        <nav class="tabs" aria-label="Views of the run">
          {Object.entries(TABS).map(([name, title]) => (
            <a key={name} href={path`#/runs/${id}/${name}`} aria-current={name === tab ? 'page' : undefined}>
              {title}
            </a>
          ))}
        </nav>
        {tab === 'sub-agents' ? (
          <Tree run={run} isTop />
        ) : (
          <Loaded data={turns}>
            {(page) => (
              <>
                <Earlier turns={turns} />
                {tab === 'timeline' ? (
                  <Timeline turns={page.items} />
                ) : (
                  <Conversation id={id} page={page} isOpen={isOpen} showsRequests={may('run.request')} />
                )}
              </>
            )}
          </Loaded>
        )}
        {isOpen && <Why run={run} />}
        <Decisions pending={asked} may={may} />
        {!isOpen && tab === 'conversation' && <Outcome id={id} />}
        {run.kind === 'agent' && may('run.steer') && (
          <Composer
            isOver={!isOpen}
            label="Steer the next turn"
            button="Steer"
            send={(input) => once(input, (key) => post(path`/runs/${id}/steer`, { input }, key))}
          />
        )}
      </div>
      <Facts run={run} setup={setup} />
    </div>
  );
}

export function Earlier({ turns }: { turns: Turns }) {
  const action = useAction();
  if (!turns.value?.next) return null;
  return (
    <>
      <button type="button" class="earlier" onClick={() => action.run(turns.loadOlder)}>
        Earlier turns
      </button>
      <Problem text={action.error} />
    </>
  );
}

/** Keeps the end of the page in sight as it grows, for a reader who is there. */
export function useEndInSight(isOn: boolean): void {
  const { scrollHeight, scrollTop, clientHeight } = document.documentElement;
  const wasAtEnd = scrollHeight - scrollTop - clientHeight < 40;
  useLayoutEffect(() => {
    if (isOn && wasAtEnd) scrollTo(0, document.documentElement.scrollHeight);
  });
}

export function Controls({ run, may }: { run: RunStatus; may: May }) {
  const { id, status, closedAt, pause } = run;
  const isGoing = !closedAt && status !== 'stopping';
  const canRetry = closedAt && status !== 'completed' && run.kind === 'agent' && !run.parentId;
  const retry = async () => go(path`/runs/${(await post<RunStatus>(path`/runs/${id}/retry`)).id}`);
  return (
    <div class="row">
      {isGoing && pause && may('run.resume') && (
        <Confirm
          label="Resume"
          title="Resume this run?"
          asksWhy
          act={(reason) => post(path`/runs/${id}/resume`, { reason })}
        >
          It goes on from where it is, unless an emergency stop holds it.
        </Confirm>
      )}
      {isGoing && !pause && may('run.pause') && (
        <Confirm
          label="Pause"
          title="Pause this run?"
          asksWhy
          act={(reason) => post(path`/runs/${id}/pause`, { reason })}
        >
          What is in flight finishes, and nothing new starts. It keeps its locks.
        </Confirm>
      )}
      {isGoing && may('run.abort') && (
        <Confirm
          label="Abort"
          title="Abort this run?"
          asksWhy
          act={(reason) => post(path`/runs/${id}/abort`, { reason })}
        >
          Its tools and sub-agents are stopped, and it cleans up. Nothing that it has done is undone.
        </Confirm>
      )}
      {canRetry && may('run.retry') && (
        <Confirm label="Retry" title="Retry this run?" act={retry}>
          A new run goes on from where this one stopped. No finished call is repeated. If it has been retried already,
          that run opens.
        </Confirm>
      )}
    </div>
  );
}

function describeWait(name: string): string {
  const [, kind, time] = /^(sleep|start):(\d{4}-[\d:.T-]+Z)$/.exec(name) ?? [];
  if (!time) return `Waiting for ${name}.`;
  return `${kind === 'sleep' ? 'Sleeping until' : 'It starts at'} ${new Date(time).toLocaleString()}.`;
}

/** Why the run waits, or has failed. */
export function Why({ run }: { run: RunStatus }) {
  const { error, pause, retry, waitingFor, tasks, lastRefusedSignal: refused, closedAt } = run;
  const pausedFor = pause?.error?.message ?? pause?.reason;
  const waits = [
    pause && `Paused${pause.by ? ` by ${pause.by}` : ''}${pausedFor ? `: ${pausedFor}` : '.'}`,
    ...(waitingFor ?? []).map(describeWait),
    run.status === 'queued' && !waitingFor?.length && 'Waiting for a worker.',
    run.status === 'awaiting_job' && 'Waiting for a job to finish.',
    retry && `Retry ${retry.attempt} at ${new Date(retry.at).toLocaleTimeString()}: ${retry.message}`,
    tasks?.length && `In the background: ${tasks.map(({ id, tool }) => `${id} ${tool}`).join(', ')}.`,
    refused && `A signal "${refused.signal}" was refused. ${refused.message}`,
  ].filter((text) => typeof text === 'string');
  return (
    <>
      {error && (
        <p class="notice bad">
          <strong>{words(error.code)}:</strong> {visible(error.message)}
        </p>
      )}
      {!closedAt && waits.map((text) => <p class="notice warn">{visible(text)}</p>)}
    </>
  );
}

function Outcome({ id }: { id: string }) {
  const { value } = useData<RunResult>(`${path`/runs/${id}/result`}?wait=5`);
  if (value?.output === undefined)
    return value?.reason && value.status !== 'aborted' ? <p class="note">{visible(value.reason)}</p> : null;
  return (
    <div class="told">
      <p class="speaker">Output</p>
      <Value of={value.output} />
    </div>
  );
}

function Facts({ run, setup }: { run: RunStatus; setup: ConsoleSetup }) {
  const { usage } = run;
  const facts = {
    Run: <span class="mono">{visible(run.id)}</span>,
    Thread: run.thread !== run.id && <span class="mono">{visible(run.thread)}</span>,
    Parent: run.parentId && <RunLink id={run.parentId} />,
    'Retry of': run.retryOf && <RunLink id={run.retryOf} />,
    Labels: Object.keys(run.labels).length > 0 && <Labels of={run.labels} />,
    Started: <Time at={run.createdAt} />,
    Duration: duration(between(run.createdAt, run.closedAt)),
    Turns: run.turn.toLocaleString('en'),
    Tokens: `${count(usage.inputTokens)} in, ${count(usage.outputTokens)} out`,
    Cost: cost(usage),
    Workflow: setup.workflowsUrl && (
      <a href={`${setup.workflowsUrl}/${encodeURIComponent(run.id)}`} target="_blank" rel="noreferrer">
        Open in Temporal
      </a>
    ),
  };
  return (
    <section class="about" aria-label="About the run">
      <dl class="facts">
        {Object.entries(facts).map(
          ([name, value]) =>
            value && (
              <>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </>
            ),
        )}
      </dl>
    </section>
  );
}
