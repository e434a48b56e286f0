import { ReinsError } from '../protocol/errors.js';
import type { Pause, PauseReceipt } from '../protocol/pause.js';
import { quote } from '../protocol/text.js';
import { listPauses, readReceipt } from '../store/pauses.js';
import type { Scope } from './scope.js';

/** The record of a tenant's emergency stops. */
export class Pauses {
  constructor(private readonly scope: Scope) {}

  /** Those in force, oldest first. */
  async list(): Promise<Pause[]> {
    return (await listPauses(this.scope.store.db, this.scope.tenant)).map(({ tenant, ...pause }) => pause);
  }

  /** A pause's receipt, with how each thing that it caught in flight has ended so far. It outlasts the pause. */
  async get(id: string): Promise<PauseReceipt> {
    const { store, tenant } = this.scope;
    const receipt = await readReceipt(store, tenant, this.scope.key(id, 'The pause id'));
    if (receipt) return receipt;
    throw new ReinsError('pause_not_found', `There is no pause ${quote(id)}. Check the id, the tenant and the store.`);
  }
}
