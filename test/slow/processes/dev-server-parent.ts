// Owns a dev server. On SIGINT it reports whether the server still answers, as a draining worker would need it to.
import { Connection } from '@temporalio/client';
import { startDevServer } from '../../../src/dev/dev-server.js';

const { address } = await startDevServer();
process.once('SIGINT', async () => {
  const connection = await Connection.connect({ address });
  const { namespaceInfo } = await connection.workflowService.describeNamespace({ namespace: 'default' });
  process.send?.(namespaceInfo?.name);
});
process.send?.(address);
