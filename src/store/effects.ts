import { toApproval } from '../domain/approvals.js';
import { REPORTS, reportedEffects, toEffect } from '../domain/effects.js';
import type { Call } from '../domain/records.js';
import type { Run } from '../domain/run.js';
import type { ToolEffect } from '../protocol/effects.js';
import { CALL_COLUMNS } from './loading.js';
import { readEventsOfTypes } from './reads.js';
import type { Db } from './tables.js';

/** Each call is read with its result, which is then dropped. */
const TURNS_AT_ONCE = 100;

/** Every call of a run in the model's order, and those of a sub-agent right after the call that started it. */
export async function readEffects(db: Db, top: Run): Promise<ToolEffect[]> {
  const asked = await db.selectFrom('approvals').selectAll().where('rootId', '=', top.rootId).execute();
  const approvals = new Map(asked.map((record) => [record.callId, toApproval(record)]));
  const effects: ToolEffect[] = [];

  async function add(run: Run): Promise<void> {
    const children = await db.selectFrom('runs').selectAll().where('parentId', '=', run.id).execute();
    const calls = db
      .selectFrom('calls')
      .select(CALL_COLUMNS)
      .where('runId', '=', run.id)
      .orderBy('turn')
      .orderBy('position');
    const before = effects.length;
    for (let from = 1; from <= run.state.turn; from += TURNS_AT_ONCE) {
      const some: Call[] = await calls
        .where('turn', '>=', from)
        .where('turn', '<', from + TURNS_AT_ONCE)
        .execute();
      for (const call of some) {
        effects.push(toEffect(call, approvals));
        const child = call.detail.childId && children.find(({ id }) => id === call.detail.childId);
        if (child) await add(child);
      }
    }
    if (effects.length > before) return;
    const events = (await readEventsOfTypes(db, run, REPORTS, 0)).map(({ body }) => body);
    for (const effect of reportedEffects(run, events, approvals)) effects.push(effect);
  }

  await add(top);
  return effects;
}
