import { useState } from 'preact/hooks';
import type { Page, RunInfo } from '../../protocol/run.js';
import { ApiError, path, post, query } from './api.js';
import { Conversation } from './conversation.js';
import { go, useData } from './data.js';
import { Decisions } from './decision.js';
import { readJson } from './format.js';
import { useOnce } from './once.js';
import { Controls, Earlier, useEndInSight, useRun, Why } from './run.js';
import { Composer, Empty, Loaded, RunLink, Status } from './ui.js';

/** A thread to talk to an agent in. A message during a run steers it. */
export function Playground({ agents, thread }: { agents: string[]; thread?: string }) {
  const [chosen, choose] = useState<string>();
  const [context, setContext] = useState('');
  const runs = useData<Page<RunInfo>>(thread && `/runs${query({ thread })}`, 2000);
  // A message that may have arrived keeps its agent through a handoff, or sending it again would be a new request.
  const [unsure, setUnsure] = useState<{ thread?: string; agent?: string }>();
  const kept = unsure?.thread === thread ? unsure?.agent : undefined;
  const agent = [chosen, kept, runs.value?.items[0]?.agent, agents[0]].find((name) => agents.includes(name ?? ''));
  const once = useOnce();

  async function send(input: string): Promise<void> {
    const body = { agent, input, whenBusy: 'steer', context: context.trim() ? readJson(context) : undefined };
    setUnsure({ thread, agent });
    try {
      await once([thread, body], async (key) => {
        const target = thread ?? `try-${key}`;
        await post(path`/threads/${target}/messages`, body, key);
        go(path`/try/${target}`);
      });
      setUnsure(undefined);
    } catch (error) {
      // A refusal says nothing of an earlier try.
      if (!(error instanceof ApiError && error.isOutage)) setUnsure(unsure);
      throw error;
    }
  }

  return (
    <div class="try">
      <div class="bar">
        <h1>Try an agent</h1>
        <div class="row">
          <select aria-label="Agent" value={agent} onChange={(event) => choose(event.currentTarget.value)}>
            {agents.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <input
            class="mono"
            aria-label="Context, as JSON"
            placeholder="Context, as JSON"
            value={context}
            onInput={(event) => setContext(event.currentTarget.value)}
          />
          {thread && <a href="#/try">New conversation</a>}
        </div>
      </div>
      {thread ? (
        <Loaded data={runs}>{({ items }) => items.toReversed().map(({ id }) => <Exchange key={id} id={id} />)}</Loaded>
      ) : (
        <Empty title={`Say something to ${agent}`}>Each message is a real run, with real tools.</Empty>
      )}
      <Composer label="Message" button="Send" send={send} />
    </div>
  );
}

function Exchange({ id }: { id: string }) {
  const { status, turns, may, asked, isOpen } = useRun(id);
  useEndInSight(true);
  return (
    <div class="story">
      <Earlier turns={turns} />
      <Loaded data={turns}>
        {(page) => <Conversation id={id} page={page} isOpen={isOpen} showsRequests={may('run.request')} />}
      </Loaded>
      {isOpen && <Decisions pending={asked} may={may} />}
      {status.value && (
        <>
          <Why run={status.value} />
          <div class="bar">
            <p class="row">
              <Status of={status.value.status} /> <RunLink id={id} />
            </p>
            <Controls run={status.value} may={may} />
          </div>
        </>
      )}
    </div>
  );
}
