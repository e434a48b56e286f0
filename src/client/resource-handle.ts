import { z } from 'zod';
import type { ResourceChange } from '../domain/resources.js';
import { changeResource, describeResource, stopIfResourcesClosed } from '../domain/resources.js';
import type { ResourceStatus } from '../protocol/run.js';
import type { Scope } from './scope.js';

const closingSchema = z.enum(['done', 'cancelled']);
const reasonSchema = z.string().max(10_000);

/** Something that runs name in their `locks`, such as an issue or a checkout. */
export class ResourceHandle {
  constructor(
    private readonly scope: Scope,
    readonly key: string,
  ) {}

  status(): Promise<ResourceStatus> {
    return this.scope.store.read((draft) => describeResource(draft, this.scope.tenant, this.key));
  }

  /**
   * Refuses waiters and newcomers `resource_closed`, and stops the holder unless it also holds an open resource. The
   * holder ends `completed` for `done` and `aborted` for `cancelled`, and unlocks once it has cleaned up.
   */
  async close(as: 'done' | 'cancelled'): Promise<void> {
    const queue = await this.#change({ closedAs: this.scope.parse(closingSchema, as, 'The closing') });
    // Each run is under its own thread's mutex. If this process dies first, the sweeper does the rest.
    for (const id of queue) await this.scope.store.withRun(id, stopIfResourcesClosed);
  }

  async reopen(): Promise<void> {
    await this.#change({ closedAs: null });
  }

  /** Keeps waiters and newcomers queued until `unblock()`. The holder goes on. */
  async block(reason = 'Blocked by hand.'): Promise<void> {
    await this.#change({ blocked: { reason: this.scope.parse(reasonSchema, reason, 'The reason') } });
  }

  async unblock(): Promise<void> {
    await this.#change({ blocked: null });
  }

  #change(change: ResourceChange) {
    return this.scope.store.apply((draft) => changeResource(draft, this.scope.tenant, this.key, change));
  }
}
