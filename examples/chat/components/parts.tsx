import { getToolName, isToolUIPart } from 'ai';
import type { Shop, ShopMessage } from './use-shop-chat';

type AnyPart = ShopMessage['parts'][number];
type ToolPart = Extract<AnyPart, { toolCallId: string }>;

export const textOf = (parts: AnyPart[]) => parts.map((part) => (part.type === 'text' ? part.text : '')).join('');

const dollars = (cents: number) => `$${(cents / 100).toFixed(2)}`;

/** React makes text of whatever a model or a user wrote. Addresses are checked, since a model can choose those too. */
export function Part({ part, shop }: { part: AnyPart; shop: Shop }) {
  switch (part.type) {
    case 'text':
    case 'reasoning':
      return <p className={part.type}>{part.text}</p>;
    case 'steering-message':
      return <p className="bubble">{textOf(part.parts)}</p>;
    case 'source-url':
      return (
        <a className="note" href={/^https?:/.test(part.url) ? part.url : undefined} target="_blank" rel="noreferrer">
          {part.title ?? part.url}
        </a>
      );
    case 'file':
      return part.url.startsWith('data:image/') ? (
        <img src={part.url} alt="Made by the assistant" />
      ) : (
        <p className="note">A file</p>
      );
    case 'data-chart':
      return <Chart bars={part.data} />;
    default:
      return isToolUIPart(part) ? <Tool part={part} shop={shop} /> : null;
  }
}

function Chart({ bars }: { bars: { label: string; value: number }[] }) {
  const max = Math.max(...bars.map(({ value }) => value));
  return (
    <figure className="card" aria-label="Chart">
      {bars.map(({ label, value }) => (
        <label key={label}>
          {label} <meter value={value} max={max} />
        </label>
      ))}
    </figure>
  );
}

function Tool({ part, shop: { chat, state } }: { part: ToolPart; shop: Shop }) {
  if (part.type === 'tool-orders' && Array.isArray(part.output)) {
    return (
      <table className="card">
        <tbody>
          {part.output.map(({ id, item, cents }) => (
            <tr key={id}>
              <td>Order {id}</td>
              <td>{item}</td>
              <td>{dollars(cents)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    );
  }
  if (part.type === 'tool-ask' && part.state === 'input-available') {
    const { question, choices } = part.input;
    const answer = (output: string) => chat.addToolOutput({ tool: 'ask', toolCallId: part.toolCallId, output });
    return (
      <form className="card" action={(form) => void answer(String(form.get('answer')))}>
        <p>{question}</p>
        <div className="row">
          {!choices && <input name="answer" aria-label="Your answer" required />}
          {(choices ?? ['Answer']).map((choice) => (
            <button key={choice} type={choices ? 'button' : 'submit'} onClick={choices && (() => answer(choice))}>
              {choice}
            </button>
          ))}
        </div>
      </form>
    );
  }
  const decide = (approved: boolean) => () =>
    part.approval && chat.addToolApprovalResponse({ id: part.approval.id, approved });
  return (
    <section className="card">
      <p>{titleOf(part)}</p>
      {part.state === 'approval-requested' ? (
        <div className="row">
          <button type="button" className="primary" onClick={decide(true)}>
            Approve
          </button>
          <button type="button" onClick={decide(false)}>
            Deny
          </button>
        </div>
      ) : (
        <p className="note">{noteOn(part, state.awaited.includes(part.toolCallId))}</p>
      )}
    </section>
  );
}

function titleOf(part: ToolPart): string {
  if (part.type === 'tool-refund') return `Refund ${dollars(part.input?.cents ?? 0)} on order ${part.input?.orderId}`;
  if (part.type === 'tool-ask') return part.input?.question ?? '';
  return { 'tool-orders': 'Your orders', 'tool-timeZone': 'Your time zone' }[part.type as string] ?? getToolName(part);
}

/** @param isAwaited The server has yet to get what the page has said about the call. */
function noteOn(part: ToolPart, isAwaited: boolean): string {
  if (isAwaited) return 'Sending…';
  if (part.state === 'output-denied' || part.approval?.approved === false) return 'Did not run';
  if (part.state === 'output-error') return part.type === 'tool-ask' ? 'Not answered' : 'Did not work';
  if (part.state === 'output-available') return typeof part.output === 'string' ? part.output : 'Done';
  return part.state === 'approval-responded' ? 'Running…' : 'One moment…';
}
