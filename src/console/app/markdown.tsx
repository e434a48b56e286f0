import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import type { ComponentChildren } from 'preact';
import { useMemo } from 'preact/hooks';
import { visible } from './format.js';
import { Clipped } from './ui.js';

/** The lexer is slow on some texts that are made to be, so a long one is shown as it is. */
const LONGEST = 8000;

const MOST_CELLS = 10_000;

/** A table's short rows are filled up, so a small text can have millions of cells. */
function isAffordable(text: string): boolean {
  if (text.length > LONGEST) return false;
  const lines = text.split(/[\n\r]/);
  return lines.length * Math.max(...lines.map((line) => line.split('|').length)) <= MOST_CELLS;
}

/** Only the lexer is used, and its tokens become elements here. So no HTML is ever parsed, and no image loaded. */
export function Markdown({ text }: { text: string }) {
  const tokens = useMemo(() => {
    try {
      return isAffordable(text) ? new Lexer({ gfm: true, breaks: true }).lex(text) : undefined;
    } catch {
      return undefined;
    }
  }, [text]);
  if (tokens) return <div class="prose">{render(tokens, 0)}</div>;
  return (
    <Clipped text={text} length={2 * LONGEST}>
      {(shown) => <p class="plain">{shown}</p>}
    </Clipped>
  );
}

const DEEPEST = 20;

function render(tokens: Token[] = [], depth: number): ComponentChildren {
  return (tokens as MarkedToken[]).map((token) =>
    depth > DEEPEST ? token.raw : element(token, (inner) => render(inner, depth + 1)),
  );
}

function element(token: MarkedToken, inside: (tokens?: Token[]) => ComponentChildren): ComponentChildren {
  switch (token.type) {
    case 'space':
    case 'def':
      return token.type === 'def' ? <p>{token.raw}</p> : null;
    case 'paragraph':
      return <p>{inside(token.tokens)}</p>;
    case 'heading':
      // A model's headings are not the page's.
      return <p class="heading">{inside(token.tokens)}</p>;
    case 'text':
      return token.tokens ? inside(token.tokens) : visible(token.text);
    case 'escape':
      return token.text;
    case 'strong':
      return <strong>{inside(token.tokens)}</strong>;
    case 'em':
      return <em>{inside(token.tokens)}</em>;
    case 'del':
      return <del>{inside(token.tokens)}</del>;
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'blockquote':
      return <blockquote>{inside(token.tokens)}</blockquote>;
    case 'br':
      return <br />;
    case 'hr':
      return <hr />;
    case 'list': {
      const items = token.items.map((item) => <li>{inside(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return table(token, inside);
    case 'link':
      return <Outside url={token.href}>{inside(token.tokens)}</Outside>;
    case 'image':
      return <Outside url={token.href}>Image: {token.text}</Outside>;
    default:
      return token.raw;
  }
}

function table({ header, rows }: Tokens.Table, inside: (tokens?: Token[]) => ComponentChildren) {
  return (
    <table>
      <thead>
        <tr>{header.map((cell) => (cell.text ? <th scope="col">{inside(cell.tokens)}</th> : <td />))}</tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {row.map((cell) => (
              <td>{inside(cell.tokens)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A link that somebody else chose. It leads only to the web, and says where. */
export function Outside({ url, children }: { url: string; children: ComponentChildren }) {
  const target = URL.canParse(url) ? new URL(url) : undefined;
  if (!target || !/^https?:$/.test(target.protocol))
    return (
      <>
        {children} ({url})
      </>
    );
  return (
    <a href={target.href} target="_blank" rel="noopener noreferrer nofollow">
      <bdi>{children}</bdi> <span class="soft">({target.host})</span>
    </a>
  );
}
