import { afterFile } from './after-file.js';
import { query, startPostgres } from './postgres.js';
import { startPostgresProxy } from './postgres-proxy.js';
import { until } from './world.js';

/** A primary and its streaming replica, behind one address. */
export async function startCluster() {
  const primary = await startPostgres();
  afterFile(() => primary.stop());
  const replica = await startPostgres(undefined, { replicaOf: primary.url });
  afterFile(() => replica.stop());
  const proxy = await startPostgresProxy(primary.url);
  afterFile(() => proxy.close());
  return {
    url: proxy.url,
    /** The replica gets all that has been committed so far, and nothing more. */
    async cutOffReplica() {
      const [{ lsn }] = await query(primary.url, 'select pg_current_wal_flush_lsn() as lsn');
      await until(async () => (await query(replica.url, 'select where pg_last_wal_replay_lsn() >= $1', [lsn])).length);
      await query(replica.url, "alter system set primary_conninfo = ''");
      await query(replica.url, 'select pg_reload_conf()');
      await until(async () => (await query(primary.url, 'select from pg_stat_replication')).length === 0);
    },
    /** `beforeUse` is a statement for the new primary, before anybody else reaches it. */
    async failOver(beforeUse = '') {
      await primary.kill();
      await query(replica.url, 'select pg_promote()');
      if (beforeUse) await query(replica.url, beforeUse);
      proxy.redirect(replica.url);
    },
  };
}
