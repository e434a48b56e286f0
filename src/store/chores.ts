import type { Store } from './store.js';
import type { Db } from './tables.js';

// A chore is something that one of a task queue's workers does now and then. Temporal would bill for each turn.

export type ChoreName = 'sweep' | 'locks';

/** How often the chore is due, if it has been set up. */
export function findChore(db: Db, taskQueue: string, name: ChoreName) {
  const chores = db.selectFrom('chores').select(['every', 'dueAt']).where('taskQueue', '=', taskQueue);
  return chores.where('name', '=', name).executeTakeFirst();
}

/** Sets a chore up. One that exists keeps its interval, unless this one `overrides` it. */
export async function setUpChore(store: Store, taskQueue: string, name: ChoreName, every: number, overrides: boolean) {
  const dueAt = Date.now() + every;
  await store.transaction(({ db }) =>
    db
      .insertInto('chores')
      .values({ taskQueue, name, every, dueAt })
      .onConflict((conflict) => {
        const existing = conflict.columns(['taskQueue', 'name']);
        return overrides
          ? existing.doUpdateSet({ every, dueAt }).where('chores.every', '!=', every)
          : existing.doNothing();
      })
      .execute(),
  );
}

/** Keeps a chore from being due while a worker is still at it. */
export async function postponeChore(store: Store, taskQueue: string, name: ChoreName, every: number): Promise<void> {
  const later = { dueAt: Date.now() + every };
  await store.transaction(({ db }) =>
    db.updateTable('chores').set(later).where('taskQueue', '=', taskQueue).where('name', '=', name).execute(),
  );
}

/** Returns true to the one worker whose turn it is. Moving the time on is what keeps the others from taking it too. */
export async function takeChore(store: Store, taskQueue: string, name: ChoreName, every: number): Promise<boolean> {
  const now = Date.now();
  const dueAt = now + every;
  const taken = await store.transaction(({ db }) =>
    db
      .insertInto('chores')
      .values({ taskQueue, name, every, dueAt })
      .onConflict((conflict) =>
        conflict
          .columns(['taskQueue', 'name'])
          .doUpdateSet({ dueAt })
          // A time far ahead was set by a clock that was wrong.
          .where((row) => row.or([row('chores.dueAt', '<=', now), row('chores.dueAt', '>', now + 3 * every)])),
      )
      .executeTakeFirst(),
  );
  return Boolean(taken.numInsertedOrUpdatedRows);
}
