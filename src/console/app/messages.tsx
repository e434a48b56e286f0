import type { ModelMessage } from '../../protocol/ai-types.js';
import type { ToolOutput } from '../../protocol/events.js';
import { filesIn, textOfOutput } from '../../protocol/outputs.js';
import { visible } from './format.js';
import { Markdown, Outside } from './markdown.js';
import { Clipped, Fields, Value } from './ui.js';

type Part = Exclude<ModelMessage['content'], string>[number];

export const partsOf = ({ content }: ModelMessage): Part[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

/** @param isModels A model writes Markdown. Anybody else's text is shown as it is. */
export function Parts({ of, isModels }: { of: Part[]; isModels?: boolean }) {
  return (
    <>
      {of.map((part) => {
        switch (part.type) {
          case 'text':
            return isModels ? (
              <Markdown text={part.text} />
            ) : (
              <Clipped text={visible(part.text)}>{(text) => <p class="plain">{text}</p>}</Clipped>
            );
          case 'reasoning':
            return part.text ? (
              <details class="reasoning">
                <summary>Reasoning</summary>
                <Markdown text={part.text} />
              </details>
            ) : null;
          case 'file':
          case 'reasoning-file':
            return (
              <File data={part.data} mediaType={part.mediaType} name={'filename' in part ? part.filename : undefined} />
            );
          case 'image':
            return <File data={part.image} mediaType={part.mediaType ?? 'image/png'} />;
          case 'tool-call':
            return (
              <div class="inset">
                <span class="mono">{visible(part.toolName)}</span>{' '}
                {part.providerExecuted && <span class="soft">run by the provider</span>}
                <Fields of={part.input} />
              </div>
            );
          case 'tool-result':
            return (
              <div class="inset">
                <span class="soft">Result of {visible(part.toolName)}</span>
                <Output of={part.output} />
              </div>
            );
          default:
            return null;
        }
      })}
    </>
  );
}

export const Output = ({ of }: { of: ToolOutput }) => (
  <>
    <Value of={of.type === 'json' || of.type === 'error-json' ? of.value : textOfOutput(of)} length={1500} />
    <Parts of={filesIn(of)} />
  </>
);

/** A file at an address is a link, and is never loaded. One that the store has is shown if it is a picture, and else saved. */
function File({ data, mediaType, name }: { data: unknown; mediaType: string; name?: string }) {
  const { url, data: inner, text } = Object(data);
  const source = typeof data === 'string' ? data : (url ?? inner);
  const label = visible(`${name ?? 'A file'} · ${mediaType}`);
  if (typeof source !== 'string') return typeof text === 'string' ? <Value of={text} /> : <p class="file">{label}</p>;
  const base64 = source.includes(':') ? /^data:[^,]*;base64,(.*)$/s.exec(source)?.[1] : source;
  if (base64 === undefined) {
    return (
      <p class="file">
        <Outside url={source.slice(0, 2000)}>{label}</Outside>
      </p>
    );
  }
  if (/^image\/(png|jpeg|gif|webp|avif)$/.test(mediaType))
    return <img src={`data:${mediaType};base64,${base64}`} alt={label} />;
  return (
    <p class="file">
      <a href={`data:application/octet-stream;base64,${base64}`} download={name ?? 'file'}>
        {label}
      </a>
    </p>
  );
}
