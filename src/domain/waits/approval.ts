import { cancelApprovals, expireApprovals, pendingApprovals, toApproval } from '../approvals.js';
import type { WaitKind } from './kind.js';

/** A call waits for a person. Every ancestor of its run shows the request. */
export const approvalWait: WaitKind = {
  status: (run) => (run.state.approvals > 0 ? 'awaiting_approval' : undefined),
  describe(draft, run, status) {
    status.approvals = pendingApprovals(draft, run).map(toApproval);
  },
  expire: (draft, run) => expireApprovals(draft, run),
  onStop: (draft, run) => cancelApprovals(draft, run),
};
