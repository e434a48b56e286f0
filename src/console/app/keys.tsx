import { useEffect, useState } from 'preact/hooks';
import { go } from './data.js';
import { Dialog } from './ui.js';

/** Moves among the page's rows. No key decides anything: that takes a button. */
function step(by: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>('[data-row]')];
  const place = rows.indexOf(document.activeElement as HTMLElement);
  rows[Math.max(place + by, 0)]?.focus();
}

export function Shortcuts({ pages }: { pages: { name: string; title: string }[] }) {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const isTyping = (event.target as Element).closest('input, textarea, select, dialog');
      if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      const page = pages[Number(event.key) - 1];
      const actions: Record<string, () => unknown> = {
        j: () => step(1),
        k: () => step(-1),
        '/': () => document.querySelector<HTMLElement>('input[type=search], .composer textarea')?.focus(),
        '?': () => setOpen(true),
      };
      const action = page ? () => go(`/${page.name}`) : actions[event.key];
      if (action) event.preventDefault();
      action?.();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, [pages]);

  const keys = [
    ...pages.map(({ title }, place) => [`${place + 1}`, title]),
    ['j  k', 'The next row, the one before'],
    ['/', 'Search, or write a message'],
  ];
  return (
    <>
      <button type="button" class="icon wide" aria-label="Keys" onClick={() => setOpen(true)}>
        ?
      </button>
      {isOpen && (
        <Dialog title="Keys" onClose={() => setOpen(false)}>
          <dl class="fields">
            {keys.map(([key, does]) => (
              <div key={key}>
                <dt>
                  <kbd>{key}</kbd>
                </dt>
                <dd>{does}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
