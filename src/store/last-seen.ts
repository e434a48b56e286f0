import type { Decided } from '../domain/decide.js';
import type { Call } from '../domain/records.js';
import type { Run } from '../domain/run.js';
import type { RecordQuery } from '../domain/snapshot.js';

const MOST_RECORDS = 5000;
const NO_OUTPUT = { type: 'text', value: '' } as const;

/**
 * The runs and calls that this process last saw, without their content. A transition is first tried on these, to learn
 * what it will ask for, so that all of it can be loaded in one round trip. Nothing is ever decided on them.
 */
export class LastSeen {
  readonly #records = new Map<string, Run | Call>();

  standInFor({ table, where }: RecordQuery): object[] {
    const ids = 'id' in where ? [where.id].flat() : [];
    return ids.flatMap((id) => this.#records.get(`${table} ${id}`) ?? []);
  }

  run(id: string): Run | undefined {
    return this.#records.get(`runs ${id}`) as Run | undefined;
  }

  noteAll({ runs, calls }: Decided['inHand']): void {
    for (const run of runs) this.noteRun(run);
    for (const { value, detail, answer, ...call } of calls) {
      const bare = { ...detail, input: null, progress: undefined };
      this.#note(`calls ${call.id}`, { ...call, detail: bare, answer: answer && { ...answer, output: NO_OUTPUT } });
    }
  }

  noteRun(run: Run): void {
    if (run.closedAt !== null) this.#records.delete(`runs ${run.id}`);
    else this.#note(`runs ${run.id}`, { ...run, spec: { ...run.spec, context: undefined } });
  }

  #note(key: string, record: Run | Call): void {
    this.#records.delete(key);
    this.#records.set(key, record);
    for (const [oldest] of this.#records) {
      if (this.#records.size <= MOST_RECORDS) break;
      this.#records.delete(oldest);
    }
  }
}
