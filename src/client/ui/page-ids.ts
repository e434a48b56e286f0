import type { Thread } from '../../domain/changes.js';
import type { Entry } from '../../protocol/entries.js';
import { readBranch } from '../../store/entries.js';
import { listEntries } from '../../store/lists.js';
import type { Db } from '../../store/tables.js';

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
