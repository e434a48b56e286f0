import { useRef, useState } from 'preact/hooks';
import type { Question } from '../../protocol/question.js';
import type { Approval } from '../../protocol/run.js';
import { path, post } from './api.js';
import { type May, useAction, useData } from './data.js';
import { pretty, readJson, visible } from './format.js';
import { useSteady } from './steady.js';
import { Clipped, Fields, Problem, RunLink, Status, Time, Value } from './ui.js';

export type Asked = Approval | Question;
export const isApproval = (asked: Asked): asked is Approval => 'requestedAt' in asked;
export const askedAt = (asked: Asked) => (isApproval(asked) ? asked.requestedAt : asked.askedAt);

export const routeOf = ({ runId, id }: { runId: string; id: string }) =>
  path`/runs/${runId}/${id.startsWith('q') ? 'questions' : 'approvals'}/${id}`;

/** One that closes keeps its place until all have closed and more come. So no other slides under a finger that is about to approve. */
export function Decisions({ pending, may }: { pending: Asked[]; may: May }) {
  const seen = useRef({ all: new Map<string, Asked>(), isQuiet: true }).current;
  if (seen.isQuiet && pending.length > 0) seen.all.clear();
  seen.isQuiet = pending.length === 0;
  for (const it of pending) seen.all.set(it.id, it);
  return (
    <>
      {[...seen.all.values()].map((it) => (
        <Kept key={it.id} asked={it} isPending={pending.includes(it)} may={may} />
      ))}
    </>
  );
}

function Kept({ asked, isPending, may }: { asked: Asked; isPending: boolean; may: May }) {
  const closed = useData<Asked>(isPending ? undefined : routeOf(asked));
  return <Decision asked={closed.value ?? asked} may={may} />;
}

/** An approval or a question, with what it takes to decide. */
export function Decision({ asked, may, linksToRun }: { asked: Asked; may: May; linksToRun?: boolean }) {
  const { id, agent, tool, input, note, request, said, status, by, expiresAt } = asked;
  const { ref, isSteady } = useSteady();
  const doing = useAction();
  const action = { ...doing, isBusy: doing.isBusy || !isSteady };
  // A key, whose click has no `detail`, goes to the button that has the focus, wherever that is.
  const dropStrayClick = (event: MouseEvent) =>
    event.detail > 0 && (event.target as Element).closest('[aria-disabled=true]') && event.stopPropagation();
  const context = Object.entries({ Note: note, 'The request': request, 'The model said': said }).filter(
    ([, text]) => text,
  );
  const closing = isApproval(asked) ? asked.reason : asked.error;
  return (
    <section
      ref={ref}
      onClickCapture={dropStrayClick}
      class="card decision stack"
      aria-label={`${isApproval(asked) ? 'Approval' : 'Question'} ${id}`}
    >
      <div class="bar">
        <h2>
          {visible(agent)}{' '}
          {isApproval(asked) ? 'asks to run' : note ? 'needs to know the outcome of' : 'waits for an answer to'}{' '}
          <span class="mono">{visible(tool)}</span>
        </h2>
        <span class="soft">
          {id} · <Time at={askedAt(asked)} />
          {expiresAt && status === 'pending' && ` · expires ${new Date(expiresAt).toLocaleString()}`}
        </span>
      </div>
      {(context.length > 0 || linksToRun) && (
        <dl class="facts">
          {context.map(([name, text = '']) => (
            <>
              <dt>{name}</dt>
              <dd>
                <Clipped text={visible(text)} length={400}>
                  {(shown) => <p class="plain">{shown}</p>}
                </Clipped>
              </dd>
            </>
          ))}
          {linksToRun && (
            <>
              <dt>Run</dt>
              <dd>
                <RunLink id={asked.askedBy} />
              </dd>
            </>
          )}
        </dl>
      )}
      <div class="inset">
        <Fields of={input} />
      </div>
      <Problem text={action.error} />
      {status !== 'pending' ? (
        <div class="stack" role="status">
          <p>
            <Status of={status} /> {visible(`${by ? `by ${by}` : ''}${closing ? `: ${closing}` : ''}`)}
          </p>
          {isApproval(asked)
            ? asked.editedInput !== undefined && <Fields of={{ 'edited to': asked.editedInput }} />
            : asked.value !== undefined && <Value of={asked.value} />}
        </div>
      ) : isApproval(asked) ? (
        <Approve approval={asked} may={may} action={action} />
      ) : (
        may(`question.answer ${id}`) && <Answer question={asked} action={action} />
      )}
    </section>
  );
}

type Action = ReturnType<typeof useAction>;

function Approve({ approval: { runId, id, input }, may, action }: { approval: Approval; may: May; action: Action }) {
  const [edit, setEdit] = useState<string>();
  const [reason, setReason] = useState('');
  const [unchecked, setUnchecked] = useState<string>();
  const [mayApprove, mayDeny] = [may(`approval.approve ${id}`), may(`approval.deny ${id}`)];
  if (!mayApprove && !mayDeny) return null;
  const route = path`/runs/${runId}/approvals/${id}`;
  const why = { reason: reason.trim() || undefined };

  // An approval is used up even by arguments that turn out invalid, so they are checked first.
  async function approve(): Promise<unknown> {
    if (edit === undefined || edit === pretty(input)) return post(`${route}/approve`, why);
    const edited = { input: readJson(edit) };
    const { isChecked, problem } = await post<{ isChecked: boolean; problem?: string }>(`${route}/check`, edited);
    if (problem) throw new Error(`These arguments do not fit, so nothing was sent. ${problem}`);
    if (isChecked || unchecked === edit) return post(`${route}/approve`, { ...why, ...edited });
    setUnchecked(edit);
    throw new Error('This request has no schema to check an edit against. Approve again to send it unchecked.');
  }
  return (
    <>
      {edit !== undefined && (
        <label>
          Edited arguments
          <textarea
            class="mono"
            rows={6}
            spellcheck={false}
            value={edit}
            onInput={(event) => setEdit(event.currentTarget.value)}
          />
        </label>
      )}
      <div class="row actions">
        <input
          aria-label="Reason"
          placeholder="Reason (optional)"
          value={reason}
          onInput={(event) => setReason(event.currentTarget.value)}
        />
        {mayApprove && (
          <button type="button" onClick={() => setEdit(edit === undefined ? pretty(input) : undefined)}>
            {edit === undefined ? 'Edit' : 'Undo edit'}
          </button>
        )}
        {mayDeny && (
          <button
            type="button"
            aria-disabled={action.isBusy}
            onClick={() => action.run(() => post(`${route}/deny`, why))}
          >
            Deny
          </button>
        )}
        {mayApprove && (
          <button type="button" class="primary" aria-disabled={action.isBusy} onClick={() => action.run(approve)}>
            Approve
          </button>
        )}
      </div>
    </>
  );
}

function Answer({ question: { runId, id, schema, note }, action }: { question: Question; action: Action }) {
  const [text, setText] = useState('');
  const send = (answer: () => object) =>
    action.run(async () => post(path`/runs/${runId}/questions/${id}/answer`, answer()));
  const isText = schema?.type === 'string';
  const choices = Array.isArray(schema?.enum) ? schema.enum : undefined;
  const answer = () => (isText ? text : note ? { result: readJson(text) } : readJson(text));
  return (
    <>
      {!choices && (
        <label>
          {isText ? 'Your answer' : note ? 'Its result, as JSON, if it took effect' : 'Your answer, as JSON'}
          <textarea
            class={isText ? '' : 'mono'}
            rows={2}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
      )}
      {schema && !isText && !choices && !note && (
        <details>
          <summary>What it has to fit</summary>
          <Value of={schema} />
        </details>
      )}
      <div class="row actions">
        <button
          type="button"
          aria-disabled={action.isBusy}
          onClick={() => send(() => ({ error: 'A person has declined to answer.' }))}
        >
          {note ? 'Cannot tell' : 'Decline'}
        </button>
        {note && (
          <button
            type="button"
            aria-disabled={action.isBusy}
            onClick={() => send(() => ({ value: { runAgain: true } }))}
          >
            It had no effect: run it again
          </button>
        )}
        {(choices ?? [undefined]).map((choice) => (
          <button
            type="button"
            class="primary"
            aria-disabled={action.isBusy}
            onClick={() => send(() => ({ value: choices ? choice : answer() }))}
          >
            {choices ? visible(typeof choice === 'string' ? choice : JSON.stringify(choice)) : 'Answer'}
          </button>
        ))}
      </div>
    </>
  );
}
