import type { Thread } from '../../domain/changes.js';
import type { Fork } from '../../protocol/chat.js';
import type { Entry } from '../../protocol/entries.js';
import { textOf } from '../../protocol/messages.js';
import { clip } from '../../protocol/text.js';
import { branchIds, findEntry, type Link, readLinks } from '../../store/entries.js';
import { findThread, getEntry, getThread } from '../../store/threads.js';
import type { Scope } from '../scope.js';

const PREVIEW_LENGTH = 200;

/** A thread's tree from where it first branches. */
class Tree {
  readonly #children = new Map<string | null, Link[]>();

  constructor(
    private readonly scope: Scope,
    readonly links: Link[],
  ) {
    for (const link of links.toSorted((a, b) => a.createdAt - b.createdAt)) {
      if (!this.#children.get(link.parentId)?.push(link)) this.#children.set(link.parentId, [link]);
    }
  }

  /** Oldest first. */
  childrenOf(id: string | null): Link[] {
    return this.#children.get(id) ?? [];
  }

  /** The first entries of the branches that begin at `link`, below any notices and summaries. */
  async openings(link: Link): Promise<Entry[]> {
    const entry = await findEntry(this.scope.store.db, this.scope.tenant, link.id);
    if (!entry || !isAside(entry)) return entry ? [entry] : [];
    const below: Entry[] = [];
    for (const child of this.childrenOf(link.id)) below.push(...(await this.openings(child)));
    return below;
  }

  /** The end of the branch below `link` that was added to last. */
  latestBelow(link: Link): Link {
    const found = [link];
    for (const each of found) found.push(...this.childrenOf(each.id));
    const leaves = found.filter(({ id }) => this.childrenOf(id).length === 0);
    return leaves.reduce((latest, leaf) => (leaf.createdAt >= latest.createdAt ? leaf : latest));
  }
}

/** What a navigation has left at the start of a branch, and no page shows. */
export const isAside = (entry: Entry) =>
  entry.kind === 'branch_summary' || (entry.kind === 'message' && entry.effects !== undefined);

/** The places along the current branch at which others part from it, oldest first. */
export async function listForks(scope: Scope, threadId: string): Promise<Fork[]> {
  const { db } = scope.store;
  const thread = await findThread(db, scope.tenant, threadId);
  if (!thread) return [];
  const tree = new Tree(scope, await readLinks(db, thread));
  const top = tree.links.reduce((depth, link) => Math.min(depth, link.depth), Infinity);
  const current = thread.tip && tree.links.length > 0 ? await branchIds(db, thread.tip, top) : new Set<string>();
  const parents = tree.links
    .filter(({ id }) => current.has(id))
    .sort((a, b) => a.depth - b.depth)
    .map(({ parentId }) => parentId);

  const forks: Fork[] = [];
  const listed = new Set<string>();
  for (const parent of parents.filter((id) => tree.childrenOf(id).length > 1)) {
    const openings: Entry[] = [];
    for (const link of tree.childrenOf(parent)) openings.push(...(await tree.openings(link)));
    const own = openings.find(({ id }) => current.has(id));
    if (openings.length < (own ? 2 : 1) || openings.some(({ id }) => listed.has(id))) continue;
    for (const { id } of openings) listed.add(id);
    forks.push({
      messageId: own && messageIdOf(own),
      branches: openings.map((entry) => branchOf(entry, entry === own)),
    });
  }
  return forks.some(({ messageId }) => messageId === undefined)
    ? forks
    : [...forks, ...(await belowTheTip(scope, thread))];
}

/** After a navigation that no run has followed, the branch that was left is still within reach. */
async function belowTheTip(scope: Scope, thread: Thread): Promise<Fork[]> {
  const { db } = scope.store;
  const tip = thread.tip ? await findEntry(db, scope.tenant, thread.tip) : undefined;
  const tree = new Tree(scope, await readLinks(db, thread, (tip?.depth ?? 0) + 1));
  const openings: Entry[] = [];
  for (const link of tree.childrenOf(thread.tip)) openings.push(...(await tree.openings(link)));
  return openings.length > 0 ? [{ branches: openings.map((entry) => branchOf(entry, false)) }] : [];
}

const messageIdOf = (entry: Entry) =>
  entry.ui?.id ?? (entry.kind === 'message' && entry.message.role === 'user' ? entry.id : entry.runId);

function branchOf(entry: Entry, isCurrent: boolean): Fork['branches'][number] {
  const text = entry.kind === 'message' ? clip(textOf([entry.message]), PREVIEW_LENGTH) : '';
  return { id: entry.id, text, createdAt: entry.createdAt, isCurrent };
}

/** The entry to navigate to, in order to show a branch that `listForks` has named. */
export async function endOfBranch(scope: Scope, threadId: string, id: string): Promise<string> {
  const { db } = scope.store;
  const thread = await getThread(db, scope.tenant, threadId);
  const { depth } = await getEntry(db, thread, id);
  const tree = new Tree(scope, await readLinks(db, thread, depth));
  const start = tree.links.find((link) => link.id === id);
  return start ? tree.latestBelow(start).id : id;
}
