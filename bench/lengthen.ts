import { inChunks } from '../src/store/chunks.js';
import { encodePlainly } from '../src/store/codec.js';
import { Store } from '../src/store/store.js';

/** Makes the one finished run of a store `times` as long, by putting copies of all its turns before them. */
export async function lengthen(location, times) {
  const store = await Store.open({ store: location }, 'default');
  const read = (table) => store.db.selectFrom(table).selectAll().execute();
  const [[run], events, calls, requests, entries] = await Promise.all(
    ['runs', 'events', 'calls', 'requests', 'entries'].map(read),
  );

  function rowsOfCopy(copy) {
    const [isFirst, isLast] = [copy === 0, copy === times - 1];
    const own = (id) => (id && !isLast ? `${id}-${copy}` : id);
    const later = (turn) => turn && turn + copy * run.state.turn;
    const toCopy = ({ cursor, body, ...event }) => ({
      ...event,
      cursor: cursor + copy * run.cursor,
      body: {
        ...body,
        turn: later(body.turn),
        toolCallId: own(body.toolCallId),
        entry: own(body.entry),
        entries: body.entries?.map(own),
      },
    });
    return {
      events: events.filter(({ type }) => ({ run_start: isFirst, run_end: isLast })[type] ?? true).map(toCopy),
      calls: calls.map((call) => ({ ...call, id: own(call.id), turn: later(call.turn) })),
      requests: requests.map((request) => ({ ...request, turn: later(request.turn) })),
      entries: entries.map((entry) => ({ ...entry, id: own(entry.id), parentId: own(entry.parentId) })),
    };
  }

  await store.transaction(async ({ db }) => {
    const copies = Array.from({ length: times }, (_, copy) => rowsOfCopy(copy));
    for (const table of Object.keys(copies[0])) {
      await db.deleteFrom(table).execute();
      for (const rows of inChunks(copies.flatMap((it) => it[table])))
        await db.insertInto(table).values(rows.map(encodePlainly)).execute();
    }
    const state = { ...run.state, turn: run.state.turn * times };
    await db
      .updateTable('runs')
      .set(encodePlainly({ state, cursor: run.cursor * times }))
      .execute();
  });
  await store.close();
}
