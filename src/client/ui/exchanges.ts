import { retryIdOf } from '../../domain/retrying.js';
import type { Run } from '../../domain/run.js';
import type { Entry } from '../../protocol/entries.js';
import type { SentMessage } from '../../protocol/ui.js';
import { readBranch } from '../../store/entries.js';
import { findRuns, runsAtTheEnd } from '../../store/runs.js';
import type { Scope } from '../scope.js';

const ENTRIES_AT_ONCE = 200;

/** A run's input and its answer, which its retries go on with. */
export interface Exchange {
  /** The first run's. */
  id: string;
  entries: Entry[];
  /** The input, if it is not in the transcript. */
  input?: SentMessage[];
  /** Oldest first. There are none once they are pruned, and none for what was imported. */
  runs: Run[];
  /** It is another thread's, which this one was forked from. */
  isShared?: true;
}

/** Runs together with those that they retry and that retry them. */
export class RetryChains {
  readonly #runs = new Map<string, Run | undefined>();

  constructor(private readonly scope: Scope) {}

  async load(ids: string[]): Promise<this> {
    for (let wanted = ids; ; ) {
      wanted = [...new Set(wanted)].filter((id) => !this.#runs.has(id));
      if (wanted.length === 0) return this;
      for (const id of wanted) this.#runs.set(id, undefined);
      const found = (await findRuns(this.scope.store.db, this.scope.tenant, wanted)).filter(counts);
      for (const run of found) this.#runs.set(run.id, run);
      wanted = found.flatMap((run) => [...(run.spec.retry ? [run.spec.retry.of] : []), ...nextIdOf(run)]);
    }
  }

  /** The chain that a loaded run is in, oldest first. */
  of(id: string): Run[] {
    const get = (other: string | undefined) => (other === undefined ? undefined : this.#runs.get(other));
    let run = get(id);
    while (get(run?.spec.retry?.of)) run = get(run?.spec.retry?.of);
    const chain: Run[] = [];
    for (; run; run = get(nextIdOf(run)[0])) chain.push(run);
    return chain;
  }
}

const nextIdOf = (run: Run) => (run.closedAt === null || run.status === 'completed' ? [] : [retryIdOf(run)]);

/** A start that lost its thread to another was refused to its caller, although it has a record. */
export const wasRefused = ({ state, ending }: Run) =>
  state.fence === undefined && ['thread_busy', 'retry_refused'].includes(ending?.error?.code ?? '');

const counts = (run: Run) => run.kind === 'agent' && !run.state.erased && !wasRefused(run);

/** The exchanges of a branch, newest first, from `last` up to the entry at `fromDepth`. It reads only as far as it is asked. */
export async function* exchangesUpFrom(scope: Scope, last: Entry, fromDepth = 1): AsyncGenerator<Exchange> {
  const chains = new RetryChains(scope);
  let open: Exchange | undefined;
  let next: string | undefined = last.id;
  for (let depth = last.depth; next && depth >= fromDepth; depth -= ENTRIES_AT_ONCE) {
    const entries = await readBranch(scope.store.db, next, Math.max(depth - ENTRIES_AT_ONCE + 1, fromDepth));
    next = entries[0]?.parentId;
    await chains.load(entries.map(({ runId }) => runId));
    for (const entry of entries.reverse()) {
      const runs = chains.of(entry.runId);
      const id = runs[0]?.id ?? entry.runId;
      if (open && open.id !== id) yield { ...open, entries: open.entries.reverse() };
      if (open?.id !== id) open = { id, runs, entries: [] };
      open.entries.push(entry);
    }
  }
  if (open) yield { ...open, entries: open.entries.reverse() };
}

/**
 * The exchanges at the end of a thread whose input is not in the transcript, oldest first. An input moves there in one
 * transaction, so read these before the tip: then one can be found twice, but not missed.
 */
export async function unbegunExchanges(scope: Scope, threadId: string): Promise<Exchange[]> {
  const unbegun = (await runsAtTheEnd(scope.store.db, scope.tenant, threadId)).filter(({ messages }) => messages);
  const chains = await new RetryChains(scope).load(unbegun.map(({ id }) => id));
  // A message that is sent again under its id replaces itself.
  const exchanges = new Map<string, Exchange>();
  for (const { id: runId, messages } of unbegun) {
    const runs = chains.of(runId);
    const id = runs[0]?.id;
    const input = runs.at(-1)?.ending?.error?.code === 'guardrail_tripped' ? [] : (messages ?? []);
    if (id) exchanges.set(messages?.[0]?.ui?.id ?? id, { id, entries: [], input, runs });
  }
  return [...exchanges.values()];
}
