import { useState } from 'preact/hooks';
import type { ModelMessage } from '../../protocol/ai-types.js';
import type { Turn, TurnCall, TurnPage, TurnRequest } from '../../protocol/turns.js';
import { path } from './api.js';
import { useData } from './data.js';
import { between, cost, count, duration, visible, words } from './format.js';
import { Outside } from './markdown.js';
import { Output, Parts, partsOf } from './messages.js';
import { Dialog, Fields, Loaded, RunLink, Status, Value } from './ui.js';

const SPEAKERS: Record<string, string> = {
  input: 'Input',
  steer: 'Steer',
  followUp: 'Follow-up',
  task: 'Result of a task',
  notice: 'Notice',
  repair: 'Repair',
  write: 'Note',
  nextRun: 'Note',
};

export function Conversation({
  id,
  page,
  isOpen,
  showsRequests,
}: {
  id: string;
  page: TurnPage;
  isOpen: boolean;
  showsRequests: boolean;
}) {
  const [shown, show] = useState<number>();
  return (
    <div class="conversation">
      {page.items.map((turn) => (
        <TurnView
          key={turn.turn}
          turn={turn}
          isOpen={isOpen}
          onRequest={showsRequests ? () => show(turn.turn) : undefined}
        />
      ))}
      {page.waiting.map(({ kind, messages }) => (
        <Told kind={kind} messages={messages} note={isOpen ? 'waiting for the model' : 'never delivered'} />
      ))}
      {shown !== undefined && <RequestView id={id} turn={shown} onClose={() => show(undefined)} />}
    </div>
  );
}

function Told({ kind, messages, note }: { kind: string; messages: ModelMessage[]; note?: string }) {
  return (
    <div class={note ? 'told waiting' : 'told'}>
      <p class="speaker">
        {SPEAKERS[kind] ?? kind} {note && <span class="soft">· {note}</span>}
      </p>
      <Parts of={messages.flatMap(partsOf)} />
    </div>
  );
}

function TurnView({ turn, isOpen, onRequest }: { turn: Turn; isOpen: boolean; onRequest?(): void }) {
  const { startedAt, answeredAt, usage, finishReason } = turn;
  const isUsual = finishReason === undefined || finishReason === 'stop' || finishReason === 'tool-calls';
  const facts = [
    turn.model,
    startedAt && answeredAt && duration(between(startedAt, answeredAt)),
    usage?.requests && `${count(usage.totalTokens)} tokens`,
    usage?.costUsd && cost(usage),
  ];
  return (
    <>
      {turn.told.map(({ kind, messages }) => (
        <Told kind={kind} messages={messages} />
      ))}
      <div class="turn">
        {startedAt && (
          <p class="speaker">
            {turn.agent} <span class="soft">· {[`turn ${turn.turn}`, ...facts].filter(Boolean).join(' · ')}</span>{' '}
            {!isUsual && <Status of={finishReason} />}
            {onRequest && (
              <button type="button" class="link" aria-label={`Request of turn ${turn.turn}`} onClick={onRequest}>
                Request
              </button>
            )}
          </p>
        )}
        <Parts of={turn.answer.filter((part) => part.type !== 'tool-call' || part.providerExecuted)} isModels />
        {startedAt && !answeredAt && isOpen && turn.answer.length === 0 && <p class="soft">Waiting for the model…</p>}
        {turn.sources?.map((source) => (
          <p class="file">
            {source.sourceType === 'url' ? (
              <Outside url={source.url}>{source.title ?? 'Source'}</Outside>
            ) : (
              source.title
            )}
          </p>
        ))}
        {turn.calls.map((call) => (
          <CallView key={call.toolCallId} call={call} />
        ))}
        {turn.notes.map(({ text }) => (
          <p class="note">{visible(text)}</p>
        ))}
      </div>
    </>
  );
}

function stateOf({ outcome, approval, question, attempts }: TurnCall): string {
  if (outcome) return outcome;
  if (approval?.status === 'pending') return 'awaiting_approval';
  return question?.status === 'pending' ? 'awaiting_answer' : attempts > 0 ? 'running' : 'queued';
}

function CallView({ call }: { call: TurnCall }) {
  const { approval, question, attempts, findings, output, startedAt, endedAt } = call;
  const [isOpen, setOpen] = useState(false);
  const by = (who?: string) => (who ? ` by ${who}` : '');
  const facts: [string, string | false | undefined][] = [
    [
      'Approval',
      approval &&
        `${approval.id} ${approval.status}${by(approval.by)}${approval.editedInput ? ', with edited arguments' : ''}${approval.reason ? `: ${approval.reason}` : ''}`,
    ],
    ['Question', question && `${question.id} ${question.status}${by(question.by)}`],
    [
      'Attempts',
      `${attempts}${findings.map((it) => `; attempt ${it.attempt}: ${words(it.verdict)}${by(it.by)}`).join('')}`,
    ],
    ['In the background', call.task],
    ['Job', call.jobId],
  ];
  return (
    <details class="call" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary data-row>
        <span class="mono name">{visible(call.tool)}</span>
        <span class="mono soft arguments">{visible(JSON.stringify(call.input).slice(0, 200))}</span>
        {startedAt && endedAt && <span class="soft wide">{duration(between(startedAt, endedAt))}</span>}
        <Status of={stateOf(call)} />
      </summary>
      {isOpen && (
        <dl class="facts">
          <dt>Arguments</dt>
          <dd>
            <Fields of={call.input} />
          </dd>
          {approval?.editedInput !== undefined && (
            <>
              <dt>Before the edit</dt>
              <dd>
                <Fields of={approval.input} />
              </dd>
            </>
          )}
          {facts.map(([name, text]) =>
            text ? (
              <>
                <dt>{name}</dt>
                <dd>{visible(text)}</dd>
              </>
            ) : null,
          )}
          {call.childId && (
            <>
              <dt>Sub-agent</dt>
              <dd>
                <RunLink id={call.childId} />
              </dd>
            </>
          )}
          {(output || call.progress !== undefined) && (
            <>
              <dt>{output ? 'Result' : 'Progress'}</dt>
              <dd>{output ? <Output of={output} /> : <Value of={call.progress} />}</dd>
            </>
          )}
        </dl>
      )}
    </details>
  );
}

function RequestView({ id, turn, onClose }: { id: string; turn: number; onClose(): void }) {
  const request = useData<TurnRequest>(path`/runs/${id}/requests/${turn}`);
  return (
    <Dialog title={`What the model was sent in turn ${turn}`} onClose={onClose} isWide>
      <Loaded data={request}>
        {({ model, settings, instructions, tools, messages }) => (
          <div class="stack">
            <Fields of={{ model, ...settings }} />
            <h3>Instructions</h3>
            {instructions === undefined ? <p class="soft">None</p> : <Value of={instructions} />}
            <h3>Tools ({tools.length})</h3>
            {tools.map((tool) => (
              <details>
                <summary class="mono">{visible(tool.name)}</summary>
                <Value of={tool} />
              </details>
            ))}
            <h3>Messages ({messages.length})</h3>
            {messages.map((message) => (
              <div class="told">
                <p class="speaker">{message.role}</p>
                <Parts of={partsOf(message)} />
              </div>
            ))}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
