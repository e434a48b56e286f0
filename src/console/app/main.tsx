import './style.css';
import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ConsoleSetup } from '../../protocol/console.js';
import { hasToken, setToken } from './api.js';
import { isOnline, type May, refreshAll, useData, useLocation, usePermissions } from './data.js';
import { InForce } from './in-force.js';
import { Inbox, useInbox } from './inbox.js';
import { Shortcuts } from './keys.js';
import { Playground } from './playground.js';
import { RunPage } from './run.js';
import { Runs } from './runs.js';
import { Empty, Loaded, Problem } from './ui.js';
import { UsagePage } from './usage.js';

function App() {
  const setup = useData<ConsoleSetup>('/console', 5000);
  if (setup.error?.status === 401) return <SignIn asksForToken={/Bearer/.test(setup.error.message)} />;
  return setup.value ? (
    <Shell setup={setup.value} />
  ) : (
    <main>
      <h1>Reins</h1>
      <Loaded data={setup}>{() => null}</Loaded>
    </main>
  );
}

function pagesFor(may: May, setup: ConsoleSetup) {
  return [
    { name: 'runs', title: 'Runs', isShown: may('runs.list') },
    { name: 'inbox', title: 'Inbox', isShown: may('approvals.list') || may('questions.list') },
    { name: 'usage', title: 'Usage', isShown: may('usage.read') || may('budgets.list') },
    { name: 'in-force', title: 'In force', isShown: may('locks.list') || may('limits.list') || may('pauses.read') },
    { name: 'try', title: 'Try', isShown: setup.agents !== undefined },
  ].filter(({ isShown }) => isShown);
}

function Shell({ setup }: { setup: ConsoleSetup }) {
  const { segments, params } = useLocation();
  const { may, isKnown } = usePermissions('/permissions');
  const inbox = useInbox(may);
  const pages = pagesFor(may, setup);
  const [name = pages[0]?.name, id, item] = segments;
  const title = pages.find((page) => page.name === name)?.title;
  const waiting = inbox.value?.items.length;
  useEffect(() => {
    document.title = [waiting && `(${waiting})`, title, '· Reins'].filter(Boolean).join(' ');
  }, [title, waiting]);

  function page() {
    if (name === 'runs' && id) return <RunPage key={id} id={id} setup={setup} tab={item} />;
    if (name === 'inbox' && (id || title)) return <Inbox inbox={title ? inbox : undefined} runId={id} id={item} />;
    if (!title) {
      return (
        <>
          <h1 class="hidden">Reins</h1>
          {isKnown && (
            <Empty title="There is nothing here for you">Follow a link to a run, or choose a page above.</Empty>
          )}
        </>
      );
    }
    if (name === 'usage') return <UsagePage may={may} params={params} />;
    if (name === 'in-force') return <InForce may={may} />;
    return name === 'try' ? (
      <Playground agents={setup.agents ?? []} thread={id} />
    ) : (
      <Runs params={params} canStart={setup.agents !== undefined} />
    );
  }

  return (
    <>
      <header class="top">
        <span class="brand">Reins</span>
        <nav aria-label="Pages">
          {pages.map((it) => (
            <a key={it.name} href={`#/${it.name}`} aria-current={it.name === name ? 'page' : undefined}>
              {it.title}
              {it.name === 'inbox' && waiting ? (
                <span class="count">{`${waiting}${inbox.value?.hasMore ? '+' : ''}`}</span>
              ) : null}
            </a>
          ))}
        </nav>
        <span class="soft wide">
          {setup.actor} · {setup.tenant}
        </span>
        <Shortcuts pages={pages} />
        <Theme />
      </header>
      <main>
        <div role="status">
          {!isOnline.use() && (
            <p class="notice warn">
              The connection is lost, or the server is failing. This page may be out of date, and catches up by itself.
            </p>
          )}
        </div>
        {page()}
      </main>
    </>
  );
}

function Theme() {
  const [theme, setTheme] = useState(localStorage.getItem('reins-theme'));
  useEffect(() => {
    if (theme) document.documentElement.dataset.theme = theme;
  }, [theme]);
  const other = (theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches) ? 'light' : 'dark';
  const choose = () => {
    localStorage.setItem('reins-theme', other);
    setTheme(other);
  };
  return (
    <button type="button" class="icon" aria-label={`Use the ${other} theme`} onClick={choose}>
      ◐
    </button>
  );
}

function SignIn({ asksForToken }: { asksForToken: boolean }) {
  const [token, type] = useState('');
  const submit = (event: Event) => {
    event.preventDefault();
    setToken(token.trim());
    type('');
    refreshAll();
  };
  return (
    <main class="narrow">
      <h1>Reins</h1>
      {asksForToken ? (
        <form class="stack card" onSubmit={submit}>
          <label>
            The token of this server
            <input
              type="password"
              required
              pattern="\s*[!-~]+\s*"
              autocomplete="off"
              value={token}
              onInput={(event) => type(event.currentTarget.value)}
            />
          </label>
          <Problem text={hasToken() ? 'The server has not accepted that token.' : undefined} />
          <button type="submit" class="primary">
            Sign in
          </button>
        </form>
      ) : (
        <Empty title="You are signed out">Sign in to your application again. This page then goes on.</Empty>
      )}
    </main>
  );
}

render(<App />, document.body.appendChild(document.createElement('div')));
