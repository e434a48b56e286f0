import type { Thread } from '../../domain/changes.js';
import type { Entry } from '../../protocol/entries.js';
import { readBranch } from '../../store/entries.js';
import { listEntries } from '../../store/lists.js';
import type { Db } from '../../store/tables.js';
import { entryNotFound, findEntryOf } from '../../store/threads.js';

/** A user's message in `uiMessages()` may have its page's id, and that names its entry too. */
export async function getNamedEntry(db: Db, thread: Thread, id: string): Promise<Entry> {
  const entry =
    (await findEntryOf(db, thread, id)) ??
    // An edit keeps its message's id, and then the version on the current branch is meant.
    (thread.tip ? await readBranch(db, thread.tip) : []).find(({ ui }) => ui?.id === id) ??
    (await findByPageId(db, thread, id));
  if (entry) return entry;
  throw entryNotFound(thread, id);
}

/** The latest entry, on any branch, of the message to which a page gave this id. It reads all of the thread. */
export async function findByPageId(db: Db, thread: Thread, id: string): Promise<Entry | undefined> {
  const isIt = ({ ui }: Entry) => ui?.id === id;
  let found: Entry | undefined;
  for (let after: string | undefined, isFirst = true; after || isFirst; isFirst = false) {
    const page = await listEntries(db, thread, { all: true, limit: 200, after });
    found = page.items.findLast(isIt) ?? found;
    after = page.next;
  }
  return found ?? (thread.base ? (await readBranch(db, thread.base)).find(isIt) : undefined);
}
