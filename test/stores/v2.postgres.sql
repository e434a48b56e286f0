CREATE SCHEMA reins;
CREATE TABLE reins.approvals (
    tenant text NOT NULL,
    root_id text NOT NULL,
    number bigint NOT NULL,
    run_id text NOT NULL,
    call_id text NOT NULL,
    agent text NOT NULL,
    tool text NOT NULL,
    status text NOT NULL,
    remember bigint NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint,
    closed_at bigint,
    detail text NOT NULL
);
CREATE TABLE reins.budgets (
    tenant text NOT NULL,
    name text NOT NULL,
    tokens bigint NOT NULL,
    usd double precision NOT NULL
);
CREATE TABLE reins.calls (
    tenant text NOT NULL,
    id text NOT NULL,
    run_id text NOT NULL,
    turn bigint NOT NULL,
    "position" bigint NOT NULL,
    tool text NOT NULL,
    stage text NOT NULL,
    epoch bigint NOT NULL,
    attempts bigint NOT NULL,
    detail text NOT NULL,
    answer text,
    value text,
    unclipped text
);
CREATE TABLE reins.chores (
    task_queue text NOT NULL,
    name text NOT NULL,
    every bigint NOT NULL,
    due_at bigint NOT NULL
);
CREATE TABLE reins.cleanups (
    tenant text NOT NULL,
    id text NOT NULL,
    run_id text NOT NULL,
    "position" bigint NOT NULL,
    task_queue text NOT NULL,
    retry_at bigint,
    detail text NOT NULL
);
CREATE TABLE reins.data_keys (
    id text NOT NULL,
    tenant text NOT NULL,
    wrapped_by text NOT NULL,
    wrapped text NOT NULL,
    created_at bigint NOT NULL,
    retired_at bigint
);
CREATE TABLE reins.entries (
    tenant text NOT NULL,
    id text NOT NULL,
    thread_id text,
    parent_id text,
    run_id text NOT NULL,
    depth bigint NOT NULL,
    floor bigint NOT NULL,
    created_at bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE reins.events (
    tenant text NOT NULL,
    root_id text NOT NULL,
    cursor bigint NOT NULL,
    run_id text NOT NULL,
    type text NOT NULL,
    created_at bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE reins.inbox (
    tenant text NOT NULL,
    id text NOT NULL,
    thread_id text NOT NULL,
    "position" bigint NOT NULL,
    kind text NOT NULL,
    run_id text,
    status text NOT NULL,
    created_at bigint NOT NULL,
    messages text NOT NULL
);
CREATE TABLE reins.jobs (
    tenant text NOT NULL,
    id text NOT NULL,
    run_id text NOT NULL,
    call_id text,
    token text NOT NULL,
    task_queue text NOT NULL,
    stage text NOT NULL,
    retry_at bigint,
    detail text NOT NULL,
    answer text
);
CREATE TABLE reins.labels (
    tenant text NOT NULL,
    run_id text NOT NULL,
    name text NOT NULL,
    label text NOT NULL,
    created_at bigint NOT NULL
);
CREATE TABLE reins.locks (
    tenant text NOT NULL,
    run_id text NOT NULL,
    name text NOT NULL,
    ticket bigint NOT NULL,
    held bigint NOT NULL
);
CREATE TABLE reins.memos (
    tenant text NOT NULL,
    root_id text NOT NULL,
    name text NOT NULL,
    leased_until bigint NOT NULL,
    value text
);
CREATE TABLE reins.meta (
    name text NOT NULL,
    setting text NOT NULL
);
CREATE TABLE reins.migrations (
    version integer NOT NULL
);
CREATE TABLE reins.outbox (
    tenant text NOT NULL,
    id text NOT NULL,
    task_queue text NOT NULL,
    created_at bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE reins.pauses (
    tenant text NOT NULL,
    id text NOT NULL,
    agent text,
    tool_name text,
    created_at bigint NOT NULL,
    lifted_at bigint,
    detail text NOT NULL
);
CREATE TABLE reins.questions (
    tenant text NOT NULL,
    root_id text NOT NULL,
    number bigint NOT NULL,
    run_id text NOT NULL,
    call_id text NOT NULL,
    agent text NOT NULL,
    tool text NOT NULL,
    status text NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint,
    closed_at bigint,
    detail text NOT NULL
);
CREATE TABLE reins.rate_use (
    name text NOT NULL,
    expires_at bigint NOT NULL,
    requests bigint NOT NULL,
    tokens bigint NOT NULL
);
CREATE TABLE reins.resources (
    tenant text NOT NULL,
    name text NOT NULL,
    fence bigint NOT NULL,
    closed_as text,
    detail text
);
CREATE TABLE reins.run_contents (
    tenant text NOT NULL,
    run_id text NOT NULL,
    messages text,
    answer text
);
CREATE TABLE reins.runs (
    tenant text NOT NULL,
    id text NOT NULL,
    kind text NOT NULL,
    thread_id text NOT NULL,
    mutex bigint NOT NULL,
    root_id text NOT NULL,
    parent_id text,
    task_queue text NOT NULL,
    agent text NOT NULL,
    status text NOT NULL,
    first_execution text,
    epoch bigint NOT NULL,
    revision bigint NOT NULL,
    cursor bigint NOT NULL,
    created_at bigint NOT NULL,
    stopped_at bigint,
    closed_at bigint,
    ending text,
    state text NOT NULL,
    spec text NOT NULL
);
CREATE TABLE reins.tenant_turns (
    tenant text NOT NULL,
    name text NOT NULL,
    served bigint NOT NULL
);
CREATE TABLE reins.threads (
    tenant text NOT NULL,
    id text NOT NULL,
    mutex bigint NOT NULL,
    tip text,
    base text,
    agent text,
    owner_thread text,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL,
    parent_thread text
);
CREATE TABLE reins.throttles (
    name text NOT NULL,
    since bigint NOT NULL,
    until bigint NOT NULL,
    step_ms bigint NOT NULL,
    released bigint NOT NULL,
    ends_at bigint NOT NULL
);
CREATE TABLE reins.tickets (
    tenant text NOT NULL,
    id text NOT NULL,
    run_id text NOT NULL,
    task_queue text NOT NULL,
    wait_key text NOT NULL,
    lane text NOT NULL,
    priority bigint NOT NULL,
    arrived_at bigint NOT NULL,
    stage text NOT NULL,
    granted_at bigint,
    woken_at bigint,
    detail text NOT NULL
);
CREATE TABLE reins.usage (
    tenant text NOT NULL,
    label_name text NOT NULL,
    day bigint NOT NULL,
    label text NOT NULL,
    agent text NOT NULL,
    model text NOT NULL,
    shard bigint NOT NULL,
    requests bigint NOT NULL,
    unpriced_requests bigint NOT NULL,
    input_tokens bigint NOT NULL,
    output_tokens bigint NOT NULL,
    total_tokens bigint NOT NULL,
    cache_read_tokens bigint NOT NULL,
    cache_write_tokens bigint NOT NULL,
    reasoning_tokens bigint NOT NULL,
    cost_usd double precision NOT NULL
);
INSERT INTO reins.approvals VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 1, 'run_0f8cb8e727c4ba58822b4777', 'call_c7e412de7a47c10acffef71d', 'support', 'refund', 'approved', 0, 1798610329804, NULL, 1798610329815, '{"input":{},"lineage":["run_0f8cb8e727c4ba58822b4777"],"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 1, 'run_c0a82abc1130c41f96ab7783', 'call_13df2de57160a900c5738afc', 'billing', 'refund', 'approved', 0, 1798610330248, NULL, 1798610330256, '{"input":{},"lineage":["run_c0a82abc1130c41f96ab7783","run_a3e4fc71db8e083f812947bf"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 1, 'run_f60229d4d4de7d34c85d2dac', 'call_5602cdfcb07b74fe7662715e', 'billing', 'refund', 'approved', 0, 1798610331407, NULL, 1798610331419, '{"input":{},"lineage":["run_f60229d4d4de7d34c85d2dac","run_1efe58c78f4ff17dd3207fb9"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 1, 'run_563c4a4df6cc86b98f4e9d59', 'call_bc7d2ee9335dc530c2eacc5e', 'support', 'refund', 'cancelled', 0, 1798610331832, NULL, 1798610331880, '{"input":{},"lineage":["run_563c4a4df6cc86b98f4e9d59"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_659429611dfad1e77027ee6f', 1, 'run_659429611dfad1e77027ee6f', 'call_9477474dfe09cbbd10944abc', 'support', 'refund', 'pending', 0, 1798610332762, NULL, NULL, '{"input":{},"lineage":["run_659429611dfad1e77027ee6f"]}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_11c8e892c297791f2f9ce782', 'run_b1b0e6dd765742cf615206ee', 1, 0, 'askUser', 'finished', 1798610330936, 1, '{"agent":"waiting","transcriptId":"call_6948246e4aad4fa389ad5a5e","input":{"question":"Which order?"},"startedAt":1798610330953,"leasedUntil":1798610340953,"question":1}', '{"outcome":"ok","output":{"type":"text","value":"7"}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_34dd58b2cfd931f9f8fb5760', 'run_833b858ef68b3553530b8b01', 1, 0, 'lookup', 'finished', 1798610331757, 1, '{"agent":"support","transcriptId":"call_3c375243c1e44732bc2a737f","input":{},"startedAt":1798610331774,"leasedUntil":1798610341774}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_34109b263a7480368557dbf5', 'run_0f8cb8e727c4ba58822b4777', 1, 1, 'lookup', 'finished', 1798610329847, 1, '{"agent":"support","transcriptId":"call_ceec1d30fe1845a5ab14e2ba","input":{},"startedAt":1798610329873,"leasedUntil":1798610339873}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_c7e412de7a47c10acffef71d', 'run_0f8cb8e727c4ba58822b4777', 1, 0, 'refund', 'finished', 1798610329913, 1, '{"agent":"support","transcriptId":"call_2018e8f354354f1789b1809d","input":{},"startedAt":1798610329929,"leasedUntil":1798610339929}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_b423390ae49a565de5a5bb6c', 'run_1efe58c78f4ff17dd3207fb9', 1, 1, 'ask', 'finished', 1798610331239, 1, '{"agent":"waiting","transcriptId":"call_45f7fd42023944509e1b94d6","input":{"input":"call refund"},"task":"t2","startedAt":1798610331267,"leasedUntil":1798610341267,"childId":"run_f60229d4d4de7d34c85d2dac"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_bc7d2ee9335dc530c2eacc5e', 'run_563c4a4df6cc86b98f4e9d59', 1, 0, 'refund', 'finished', 0, 0, '{"agent":"support","transcriptId":"call_d6354cb01f0d4faa8a3384aa","input":{}}', '{"outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_13df2de57160a900c5738afc', 'run_c0a82abc1130c41f96ab7783', 1, 0, 'refund', 'finished', 1798610330317, 1, '{"agent":"billing","transcriptId":"call_9a2b559fdf304b568d92eb53","input":{},"startedAt":1798610330342,"leasedUntil":1798610340342}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_973cdf64bcc598bc81713383', 'run_09aa1cdb168892bd82a3d5f7', 1, 0, 'build', 'finished', 1798610330024, 1, '{"agent":"support","transcriptId":"call_0aa664c09d394d69bfbf8887","input":{},"startedAt":1798610330034,"leasedUntil":1798610340034,"jobId":"job_b81f54d71004582ad568d393"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_8eb294d948ee87af1291d956', 'run_a3e4fc71db8e083f812947bf', 1, 0, 'ask', 'finished', 1798610330068, 1, '{"agent":"support","transcriptId":"call_b1ccea6127614bafbfef9a70","input":{"input":"call refund"},"startedAt":1798610330082,"leasedUntil":1798610340082,"childId":"run_c0a82abc1130c41f96ab7783"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_5a03637e17d4ee0dabea901b', 'run_c565ad1b334104c7d9f494b6', 1, 0, 'lookup', 'finished', 1798610330623, 1, '{"agent":"support","transcriptId":"call_0fbbf1cd684f415ca496b2fc","input":{},"startedAt":1798610330636,"leasedUntil":1798610340636}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_5602cdfcb07b74fe7662715e', 'run_f60229d4d4de7d34c85d2dac', 1, 0, 'refund', 'finished', 1798610331534, 1, '{"agent":"billing","transcriptId":"call_d545360b01c44c67b4bf775d","input":{},"startedAt":1798610331560,"leasedUntil":1798610341560}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_b79c11f7987999aaedb3c2e6', 'run_1efe58c78f4ff17dd3207fb9', 1, 0, 'build', 'finished', 1798610331246, 1, '{"agent":"waiting","transcriptId":"call_f2aea01f58884f3389a73ba2","input":{},"task":"t1","startedAt":1798610331273,"leasedUntil":1798610341273,"jobId":"job_b19eb6e16287aa32206299db"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_9477474dfe09cbbd10944abc', 'run_659429611dfad1e77027ee6f', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_40c092bb32e04e59924b779d","input":{}}', NULL, NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_170a75eee09597d245f8a226', 'run_659429611dfad1e77027ee6f', 1, 0, 'slow', 'claimed', 1798610332785, 1, '{"agent":"support","transcriptId":"call_47a004e4aad94775882454e0","input":{},"startedAt":1798610332796,"leasedUntil":1798610342796,"progress":"Started.","progressId":"progress_69c4e2e689e2ee6a235bf987"}', NULL, NULL, NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_53207cf6589a2d06b94f7334', 'run_659429611dfad1e77027ee6f', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_83389fa706596295f3052b9e', 'run_0f8cb8e727c4ba58822b4777', NULL, 'run_0f8cb8e727c4ba58822b4777', 1, 1, 1798610329768, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_89ff50ff578b1d7350779b49', 'run_0f8cb8e727c4ba58822b4777', 'entry_83389fa706596295f3052b9e', 'run_0f8cb8e727c4ba58822b4777', 2, 1, 1798610329794, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_2018e8f354354f1789b1809d","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_ceec1d30fe1845a5ab14e2ba","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_6f489add4b66904ae540ca55', 'run_09aa1cdb168892bd82a3d5f7', NULL, 'run_09aa1cdb168892bd82a3d5f7', 1, 1, 1798610329951, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_6ca8a4d504bf1c8cf02ceed5', 'run_09aa1cdb168892bd82a3d5f7', 'entry_6f489add4b66904ae540ca55', 'run_09aa1cdb168892bd82a3d5f7', 2, 1, 1798610329970, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_0aa664c09d394d69bfbf8887","toolName":"build","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_686e51ba6f3b13476f577d7a', 'run_0f8cb8e727c4ba58822b4777', 'entry_89ff50ff578b1d7350779b49', 'run_0f8cb8e727c4ba58822b4777', 3, 1, 1798610329985, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_2018e8f354354f1789b1809d","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_ceec1d30fe1845a5ab14e2ba","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_374b7ea883675a7289a309f2', 'run_0f8cb8e727c4ba58822b4777', 'entry_686e51ba6f3b13476f577d7a', 'run_0f8cb8e727c4ba58822b4777', 4, 1, 1798610330005, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":623,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1846001834d20e84dfb02867', 'run_a3e4fc71db8e083f812947bf', NULL, 'run_a3e4fc71db8e083f812947bf', 1, 1, 1798610330010, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1860cf78b6484c44130822a8', 'run_a3e4fc71db8e083f812947bf', 'entry_1846001834d20e84dfb02867', 'run_a3e4fc71db8e083f812947bf', 2, 1, 1798610330030, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_b1ccea6127614bafbfef9a70","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_98e1a7075e9925dbf166fcac', 'run_c0a82abc1130c41f96ab7783', NULL, 'run_c0a82abc1130c41f96ab7783', 1, 1, 1798610330228, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0ec57bac7374b97ebd005f1b', 'run_c0a82abc1130c41f96ab7783', 'entry_98e1a7075e9925dbf166fcac', 'run_c0a82abc1130c41f96ab7783', 2, 1, 1798610330241, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_9a2b559fdf304b568d92eb53","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"92d6859040","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f9ddd211fca9b4d6774ebdc6', 'run_447fdba08826fd8f9dbb1e32', NULL, 'run_447fdba08826fd8f9dbb1e32', 1, 1, 1798610330392, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7f6e4be948d5c1bce13d5bcb', 'run_c0a82abc1130c41f96ab7783', 'entry_0ec57bac7374b97ebd005f1b', 'run_c0a82abc1130c41f96ab7783', 3, 1, 1798610330414, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_9a2b559fdf304b568d92eb53","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4c03d5c52eb7dd458021a7b6', 'run_c0a82abc1130c41f96ab7783', 'entry_7f6e4be948d5c1bce13d5bcb', 'run_c0a82abc1130c41f96ab7783', 4, 1, 1798610330434, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"92d6859040","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_37531372752d39d6ad10287a', 'run_09aa1cdb168892bd82a3d5f7', 'entry_6ca8a4d504bf1c8cf02ceed5', 'run_09aa1cdb168892bd82a3d5f7', 3, 1, 1798610330501, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_0aa664c09d394d69bfbf8887","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_fe329164d1848ff393913814', 'run_09aa1cdb168892bd82a3d5f7', 'entry_37531372752d39d6ad10287a', 'run_09aa1cdb168892bd82a3d5f7', 4, 1, 1798610330513, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":575,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ce02a2b0bd1cf3c050f33172', 'run_447fdba08826fd8f9dbb1e32', 'entry_f9ddd211fca9b4d6774ebdc6', 'run_447fdba08826fd8f9dbb1e32', 2, 1, 1798610330550, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_f3a2884514af398439b7d5fa', 'run_c565ad1b334104c7d9f494b6', NULL, 'run_c565ad1b334104c7d9f494b6', 1, 1, 1798610330583, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d4c067ad03eb8543ecc6f2d9', 'run_c565ad1b334104c7d9f494b6', 'entry_f3a2884514af398439b7d5fa', 'run_c565ad1b334104c7d9f494b6', 2, 1, 1798610330602, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_0fbbf1cd684f415ca496b2fc","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9f995b2bc11b9c1172bdc63b', 'run_a3e4fc71db8e083f812947bf', 'entry_1860cf78b6484c44130822a8', 'run_a3e4fc71db8e083f812947bf', 3, 1, 1798610330628, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_b1ccea6127614bafbfef9a70","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2ebb7de4654a1005e7e6fe62', 'run_a3e4fc71db8e083f812947bf', 'entry_9f995b2bc11b9c1172bdc63b', 'run_a3e4fc71db8e083f812947bf', 4, 1, 1798610330644, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":581,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7f318dc3d5e8aa5a17d5d418', 'run_c565ad1b334104c7d9f494b6', 'entry_d4c067ad03eb8543ecc6f2d9', 'run_c565ad1b334104c7d9f494b6', 3, 1, 1798610330669, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_0fbbf1cd684f415ca496b2fc","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_06c32a13ba92f1d321a9160e', 'run_c565ad1b334104c7d9f494b6', 'entry_f3a2884514af398439b7d5fa', 'run_f67c11590d1a1f6683878bb5', 2, 1, 1798610330924, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_ee2379765879dfbf84f9fbc6', 'run_c565ad1b334104c7d9f494b6', 'entry_7f318dc3d5e8aa5a17d5d418', 'run_c565ad1b334104c7d9f494b6', 4, 1, 1798610330684, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5dfc65f5c7678eec45a805cf', 'run_c565ad1b334104c7d9f494b6', 'entry_ee2379765879dfbf84f9fbc6', 'run_25bd9b2c828f21e07ddae399', 5, 4, 1798610330782, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_aac55e7939258946e4b64ccb', 'run_b1b0e6dd765742cf615206ee', NULL, 'run_b1b0e6dd765742cf615206ee', 1, 1, 1798610330898, '{"kind":"message","message":{"role":"user","content":"call askUser"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1a9c8465ecce2d2e8e1e1a70', 'run_b1b0e6dd765742cf615206ee', 'entry_aac55e7939258946e4b64ccb', 'run_b1b0e6dd765742cf615206ee', 2, 1, 1798610330910, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_6948246e4aad4fa389ad5a5e","toolName":"askUser","input":{"question":"Which order?"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":754,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"92d6859040","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_48780867174e4a03e1350310', 'run_1efe58c78f4ff17dd3207fb9', NULL, 'run_1efe58c78f4ff17dd3207fb9', 1, 1, 1798610331059, '{"kind":"message","message":{"role":"user","content":"call build ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_06e800801d5f062711f25bd2', 'run_1efe58c78f4ff17dd3207fb9', 'entry_48780867174e4a03e1350310', 'run_1efe58c78f4ff17dd3207fb9', 2, 1, 1798610331081, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_f2aea01f58884f3389a73ba2","toolName":"build","input":{}},{"type":"tool-call","toolCallId":"call_45f7fd42023944509e1b94d6","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":755,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"92d6859040","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7522e332453e746011c2e9b5', 'run_b1b0e6dd765742cf615206ee', 'entry_1a9c8465ecce2d2e8e1e1a70', 'run_b1b0e6dd765742cf615206ee', 3, 1, 1798610331101, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_6948246e4aad4fa389ad5a5e","toolName":"askUser","output":{"type":"text","value":"7"}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_af786d32875903b5c6ab530f', 'run_b1b0e6dd765742cf615206ee', 'entry_7522e332453e746011c2e9b5', 'run_b1b0e6dd765742cf615206ee', 4, 1, 1798610331118, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":814,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"92d6859040","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b732da03ac2a57f134136c07', 'run_f60229d4d4de7d34c85d2dac', NULL, 'run_f60229d4d4de7d34c85d2dac', 1, 1, 1798610331369, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0dd65a18695a0861d1a20152', 'run_f60229d4d4de7d34c85d2dac', 'entry_b732da03ac2a57f134136c07', 'run_f60229d4d4de7d34c85d2dac', 2, 1, 1798610331393, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_d545360b01c44c67b4bf775d","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"92d6859040","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_808896827fc288574dbe36b3', 'run_833b858ef68b3553530b8b01', NULL, 'run_833b858ef68b3553530b8b01', 1, 1, 1798610331561, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_952e86e48b63e8959cb35def', 'run_f60229d4d4de7d34c85d2dac', 'entry_0dd65a18695a0861d1a20152', 'run_f60229d4d4de7d34c85d2dac', 3, 1, 1798610331626, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_d545360b01c44c67b4bf775d","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5ac7c5f29ef080bcb2b972c9', 'run_f60229d4d4de7d34c85d2dac', 'entry_952e86e48b63e8959cb35def', 'run_f60229d4d4de7d34c85d2dac', 4, 1, 1798610331664, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"92d6859040","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_780e1ca519c260f7611df8d6', 'run_563c4a4df6cc86b98f4e9d59', NULL, 'run_563c4a4df6cc86b98f4e9d59', 1, 1, 1798610331805, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c542d9c6be625f6bce9ff67c', 'run_563c4a4df6cc86b98f4e9d59', 'entry_780e1ca519c260f7611df8d6', 'run_563c4a4df6cc86b98f4e9d59', 2, 1, 1798610331820, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_d6354cb01f0d4faa8a3384aa","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_51e2fe809c80cc771c8a41a8', 'run_1efe58c78f4ff17dd3207fb9', 'entry_f89e213f021fd6f10da8f18e', 'run_1efe58c78f4ff17dd3207fb9', 5, 1, 1798610331956, '{"kind":"message","message":{"role":"user","content":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"},"task":{"id":"t1","toolCallId":"call_b79c11f7987999aaedb3c2e6","tool":"build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d0199737f895acde54e20501', 'run_1efe58c78f4ff17dd3207fb9', 'entry_51e2fe809c80cc771c8a41a8', 'run_1efe58c78f4ff17dd3207fb9', 6, 1, 1798610331956, '{"kind":"message","message":{"role":"user","content":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"},"task":{"id":"t2","toolCallId":"call_b423390ae49a565de5a5bb6c","tool":"ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2820cd01e33dfd16d77bdee9', 'run_563c4a4df6cc86b98f4e9d59', 'entry_c542d9c6be625f6bce9ff67c', 'run_563c4a4df6cc86b98f4e9d59', 3, 1, 1798610331972, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_d6354cb01f0d4faa8a3384aa","toolName":"refund","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_abb9fe4aa98ecc878393870c', 'run_1efe58c78f4ff17dd3207fb9', 'entry_06e800801d5f062711f25bd2', 'run_1efe58c78f4ff17dd3207fb9', 3, 1, 1798610331189, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_f2aea01f58884f3389a73ba2","toolName":"build","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}},{"type":"tool-result","toolCallId":"call_45f7fd42023944509e1b94d6","toolName":"ask","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_351ae4ca095af68def8c6647', 'run_833b858ef68b3553530b8b01', 'entry_3533d0e07df8127c8300e7fc', 'run_833b858ef68b3553530b8b01', 3, 1, 1798610331858, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_3c375243c1e44732bc2a737f","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_037e00fc2dda79fbc6e23bcf', 'run_833b858ef68b3553530b8b01', 'entry_351ae4ca095af68def8c6647', 'run_833b858ef68b3553530b8b01', 4, 1, 1798610331886, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0bdb8eb45fcfff4be25f505a', 'run_1efe58c78f4ff17dd3207fb9', 'entry_d0199737f895acde54e20501', 'run_1efe58c78f4ff17dd3207fb9', 7, 1, 1798610331981, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":986,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"92d6859040","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c9b393d24855ea9fcfdb4ee1', 'run_563c4a4df6cc86b98f4e9d59', 'entry_2820cd01e33dfd16d77bdee9', 'run_2df578dcb0ba3f9b16499201', 4, 1, 1798610332132, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":589,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8578abd7813d66624abadad2', 'kept', NULL, 'run_98fb861980a958ffca622a81', 1, 1, 1798610332624, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_853dfa5445a09440c94b7424', 'kept', 'entry_8578abd7813d66624abadad2', 'run_98fb861980a958ffca622a81', 2, 1, 1798610332637, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_96f5aebbb81a4a43ed421497', 'open', NULL, 'run_659429611dfad1e77027ee6f', 1, 1, 1798610332738, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9cd0558ba39ee965b8d81c52', 'open', 'entry_96f5aebbb81a4a43ed421497', 'run_659429611dfad1e77027ee6f', 2, 1, 1798610332753, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_47a004e4aad94775882454e0","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_40c092bb32e04e59924b779d","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":519,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f89e213f021fd6f10da8f18e', 'run_1efe58c78f4ff17dd3207fb9', 'entry_abb9fe4aa98ecc878393870c', 'run_1efe58c78f4ff17dd3207fb9', 4, 1, 1798610331232, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":906,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"92d6859040","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_3533d0e07df8127c8300e7fc', 'run_833b858ef68b3553530b8b01', 'entry_808896827fc288574dbe36b3', 'run_833b858ef68b3553530b8b01', 2, 1, 1798610331589, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_3c375243c1e44732bc2a737f","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"92d6859040","overhead":360}}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 1, 'run_0f8cb8e727c4ba58822b4777', 'run_start', 1798610329600, '{"type":"run_start","agent":"support","thread":"run_0f8cb8e727c4ba58822b4777"}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 2, 'run_0f8cb8e727c4ba58822b4777', 'message', 1798610329768, '{"type":"message","kind":"input","text":"call refund lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 3, 'run_0f8cb8e727c4ba58822b4777', 'turn_start', 1798610329768, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 4, 'run_0f8cb8e727c4ba58822b4777', 'turn_end', 1798610329794, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 5, 'run_0f8cb8e727c4ba58822b4777', 'tool_start', 1798610329794, '{"type":"tool_start","toolCallId":"call_c7e412de7a47c10acffef71d","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 6, 'run_0f8cb8e727c4ba58822b4777', 'tool_start', 1798610329794, '{"type":"tool_start","toolCallId":"call_34109b263a7480368557dbf5","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 7, 'run_0f8cb8e727c4ba58822b4777', 'approval_requested', 1798610329804, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_0f8cb8e727c4ba58822b4777","askedBy":"run_0f8cb8e727c4ba58822b4777","agent":"support","tool":"refund","toolCallId":"call_c7e412de7a47c10acffef71d","input":{},"status":"pending","requestedAt":"2026-12-30T05:58:49.804Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 8, 'run_0f8cb8e727c4ba58822b4777', 'approval_closed', 1798610329815, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_0f8cb8e727c4ba58822b4777","askedBy":"run_0f8cb8e727c4ba58822b4777","agent":"support","tool":"refund","toolCallId":"call_c7e412de7a47c10acffef71d","input":{},"status":"approved","requestedAt":"2026-12-30T05:58:49.804Z","closedAt":"2026-12-30T05:58:49.815Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 1, 'run_09aa1cdb168892bd82a3d5f7', 'run_start', 1798610329840, '{"type":"run_start","agent":"support","thread":"run_09aa1cdb168892bd82a3d5f7"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 1, 'run_a3e4fc71db8e083f812947bf', 'run_start', 1798610329882, '{"type":"run_start","agent":"support","thread":"run_a3e4fc71db8e083f812947bf"}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 9, 'run_0f8cb8e727c4ba58822b4777', 'tool_end', 1798610329888, '{"type":"tool_end","toolCallId":"call_34109b263a7480368557dbf5","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 10, 'run_0f8cb8e727c4ba58822b4777', 'tool_end', 1798610329935, '{"type":"tool_end","toolCallId":"call_c7e412de7a47c10acffef71d","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 2, 'run_09aa1cdb168892bd82a3d5f7', 'message', 1798610329951, '{"type":"message","kind":"input","text":"call build"}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 3, 'run_09aa1cdb168892bd82a3d5f7', 'turn_start', 1798610329951, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 4, 'run_09aa1cdb168892bd82a3d5f7', 'turn_end', 1798610329970, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 5, 'run_09aa1cdb168892bd82a3d5f7', 'tool_start', 1798610329970, '{"type":"tool_start","toolCallId":"call_973cdf64bcc598bc81713383","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 11, 'run_0f8cb8e727c4ba58822b4777', 'turn_start', 1798610329985, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 12, 'run_0f8cb8e727c4ba58822b4777', 'text_delta', 1798610330005, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 13, 'run_0f8cb8e727c4ba58822b4777', 'turn_end', 1798610330005, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 2, 'run_a3e4fc71db8e083f812947bf', 'message', 1798610330010, '{"type":"message","kind":"input","text":"call ask"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 3, 'run_a3e4fc71db8e083f812947bf', 'turn_start', 1798610330010, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 4, 'run_a3e4fc71db8e083f812947bf', 'turn_end', 1798610330030, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 5, 'run_a3e4fc71db8e083f812947bf', 'tool_start', 1798610330030, '{"type":"tool_start","toolCallId":"call_8eb294d948ee87af1291d956","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 6, 'run_09aa1cdb168892bd82a3d5f7', 'job_start', 1798610330034, '{"type":"job_start","jobId":"job_b81f54d71004582ad568d393","toolCallId":"call_973cdf64bcc598bc81713383"}');
INSERT INTO reins.events VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 14, 'run_0f8cb8e727c4ba58822b4777', 'run_end', 1798610330069, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 6, 'run_c0a82abc1130c41f96ab7783', 'run_start', 1798610330082, '{"type":"run_start","agent":"billing","thread":"run_c0a82abc1130c41f96ab7783","parentId":"run_a3e4fc71db8e083f812947bf"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 7, 'run_c0a82abc1130c41f96ab7783', 'message', 1798610330228, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 8, 'run_c0a82abc1130c41f96ab7783', 'turn_start', 1798610330228, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 9, 'run_c0a82abc1130c41f96ab7783', 'turn_end', 1798610330241, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 10, 'run_c0a82abc1130c41f96ab7783', 'tool_start', 1798610330241, '{"type":"tool_start","toolCallId":"call_13df2de57160a900c5738afc","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 11, 'run_c0a82abc1130c41f96ab7783', 'approval_requested', 1798610330248, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_a3e4fc71db8e083f812947bf","askedBy":"run_c0a82abc1130c41f96ab7783","agent":"billing","tool":"refund","toolCallId":"call_13df2de57160a900c5738afc","input":{},"status":"pending","requestedAt":"2026-12-30T05:58:50.248Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 12, 'run_c0a82abc1130c41f96ab7783', 'approval_closed', 1798610330256, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_a3e4fc71db8e083f812947bf","askedBy":"run_c0a82abc1130c41f96ab7783","agent":"billing","tool":"refund","toolCallId":"call_13df2de57160a900c5738afc","input":{},"status":"approved","requestedAt":"2026-12-30T05:58:50.248Z","closedAt":"2026-12-30T05:58:50.256Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 1, 'run_447fdba08826fd8f9dbb1e32', 'run_start', 1798610330270, '{"type":"run_start","agent":"support","thread":"run_447fdba08826fd8f9dbb1e32"}');
INSERT INTO reins.events VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 5, 'run_447fdba08826fd8f9dbb1e32', 'abort', 1798610330443, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 1, 'run_c565ad1b334104c7d9f494b6', 'run_start', 1798610330467, '{"type":"run_start","agent":"support","thread":"run_c565ad1b334104c7d9f494b6"}');
INSERT INTO reins.events VALUES ('default', 'run_25bd9b2c828f21e07ddae399', 1, 'run_25bd9b2c828f21e07ddae399', 'run_start', 1798610330718, '{"type":"run_start","agent":"support","thread":"run_c565ad1b334104c7d9f494b6"}');
INSERT INTO reins.events VALUES ('default', 'run_f67c11590d1a1f6683878bb5', 1, 'run_f67c11590d1a1f6683878bb5', 'run_start', 1798610330822, '{"type":"run_start","agent":"support","thread":"run_c565ad1b334104c7d9f494b6"}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 1, 'run_b1b0e6dd765742cf615206ee', 'run_start', 1798610330838, '{"type":"run_start","agent":"waiting","thread":"run_b1b0e6dd765742cf615206ee"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 1, 'run_1efe58c78f4ff17dd3207fb9', 'run_start', 1798610330979, '{"type":"run_start","agent":"waiting","thread":"run_1efe58c78f4ff17dd3207fb9"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 21, 'run_f60229d4d4de7d34c85d2dac', 'approval_closed', 1798610331419, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_1efe58c78f4ff17dd3207fb9","askedBy":"run_f60229d4d4de7d34c85d2dac","agent":"billing","tool":"refund","toolCallId":"call_5602cdfcb07b74fe7662715e","input":{},"status":"approved","requestedAt":"2026-12-30T05:58:51.407Z","closedAt":"2026-12-30T05:58:51.419Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 1, 'run_833b858ef68b3553530b8b01', 'run_start', 1798610331468, '{"type":"run_start","agent":"support","thread":"run_833b858ef68b3553530b8b01"}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 1, 'run_563c4a4df6cc86b98f4e9d59', 'run_start', 1798610331710, '{"type":"run_start","agent":"support","thread":"run_563c4a4df6cc86b98f4e9d59"}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 7, 'run_563c4a4df6cc86b98f4e9d59', 'abort', 1798610331880, '{"type":"abort","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 8, 'run_563c4a4df6cc86b98f4e9d59', 'approval_closed', 1798610331880, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_563c4a4df6cc86b98f4e9d59","askedBy":"run_563c4a4df6cc86b98f4e9d59","agent":"support","tool":"refund","toolCallId":"call_bc7d2ee9335dc530c2eacc5e","input":{},"status":"cancelled","requestedAt":"2026-12-30T05:58:51.832Z","closedAt":"2026-12-30T05:58:51.880Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_2df578dcb0ba3f9b16499201', 1, 'run_2df578dcb0ba3f9b16499201', 'run_start', 1798610332016, '{"type":"run_start","agent":"support","thread":"run_563c4a4df6cc86b98f4e9d59","retryOf":"run_563c4a4df6cc86b98f4e9d59"}');
INSERT INTO reins.events VALUES ('default', 'run_98fb861980a958ffca622a81', 1, 'run_98fb861980a958ffca622a81', 'run_start', 1798610332576, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_659429611dfad1e77027ee6f', 1, 'run_659429611dfad1e77027ee6f', 'run_start', 1798610332686, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 13, 'run_c0a82abc1130c41f96ab7783', 'tool_end', 1798610330357, '{"type":"tool_end","toolCallId":"call_13df2de57160a900c5738afc","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 2, 'run_447fdba08826fd8f9dbb1e32', 'message', 1798610330392, '{"type":"message","kind":"input","text":"stall"}');
INSERT INTO reins.events VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 3, 'run_447fdba08826fd8f9dbb1e32', 'turn_start', 1798610330392, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 14, 'run_c0a82abc1130c41f96ab7783', 'turn_start', 1798610330414, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 4, 'run_447fdba08826fd8f9dbb1e32', 'text_delta', 1798610330422, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 15, 'run_c0a82abc1130c41f96ab7783', 'text_delta', 1798610330434, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 16, 'run_c0a82abc1130c41f96ab7783', 'turn_end', 1798610330434, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 2, 'run_c565ad1b334104c7d9f494b6', 'message', 1798610330583, '{"type":"message","kind":"input","text":"call lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 3, 'run_c565ad1b334104c7d9f494b6', 'turn_start', 1798610330583, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 4, 'run_c565ad1b334104c7d9f494b6', 'turn_end', 1798610330602, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 5, 'run_c565ad1b334104c7d9f494b6', 'tool_start', 1798610330602, '{"type":"tool_start","toolCallId":"call_5a03637e17d4ee0dabea901b","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 19, 'run_a3e4fc71db8e083f812947bf', 'turn_start', 1798610330628, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 20, 'run_a3e4fc71db8e083f812947bf', 'text_delta', 1798610330644, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 21, 'run_a3e4fc71db8e083f812947bf', 'turn_end', 1798610330644, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 22, 'run_a3e4fc71db8e083f812947bf', 'run_end', 1798610330665, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4}}');
INSERT INTO reins.events VALUES ('default', 'run_f67c11590d1a1f6683878bb5', 2, 'run_f67c11590d1a1f6683878bb5', 'navigation_start', 1798610330878, '{"type":"navigation_start","entry":"entry_f3a2884514af398439b7d5fa"}');
INSERT INTO reins.events VALUES ('default', 'run_f67c11590d1a1f6683878bb5', 3, 'run_f67c11590d1a1f6683878bb5', 'navigation_end', 1798610330924, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 6, 'run_b1b0e6dd765742cf615206ee', 'question_asked', 1798610330953, '{"type":"question_asked","question":{"id":"q1","runId":"run_b1b0e6dd765742cf615206ee","askedBy":"run_b1b0e6dd765742cf615206ee","agent":"waiting","tool":"askUser","toolCallId":"call_11c8e892c297791f2f9ce782","input":{"question":"Which order?"},"schema":{"type":"string","pattern":"\\S"},"status":"pending","askedAt":"2026-12-30T05:58:50.953Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 8, 'run_b1b0e6dd765742cf615206ee', 'tool_end', 1798610331060, '{"type":"tool_end","toolCallId":"call_11c8e892c297791f2f9ce782","tool":"askUser","outcome":"ok","output":{"type":"text","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 7, 'run_1efe58c78f4ff17dd3207fb9', 'tool_end', 1798610331123, '{"type":"tool_end","toolCallId":"call_b79c11f7987999aaedb3c2e6","tool":"build","outcome":"ok","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 8, 'run_1efe58c78f4ff17dd3207fb9', 'task_start', 1798610331123, '{"type":"task_start","taskId":"t1","toolCallId":"call_b79c11f7987999aaedb3c2e6","tool":"build"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 11, 'run_1efe58c78f4ff17dd3207fb9', 'turn_start', 1798610331189, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 9, 'run_833b858ef68b3553530b8b01', 'turn_start', 1798610331858, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 10, 'run_833b858ef68b3553530b8b01', 'text_delta', 1798610331886, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 11, 'run_833b858ef68b3553530b8b01', 'turn_end', 1798610331886, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 12, 'run_833b858ef68b3553530b8b01', 'run_end', 1798610331934, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 33, 'run_1efe58c78f4ff17dd3207fb9', 'text_delta', 1798610331981, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 34, 'run_1efe58c78f4ff17dd3207fb9', 'turn_end', 1798610331981, '{"type":"turn_end","turn":3,"usage":{"requests":1,"inputTokens":983,"outputTokens":3,"totalTokens":986,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 35, 'run_1efe58c78f4ff17dd3207fb9', 'run_end', 1798610332056, '{"type":"run_end","status":"completed","usage":{"requests":5,"inputTokens":3421,"outputTokens":20,"totalTokens":3441,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":5}}');
INSERT INTO reins.events VALUES ('default', 'run_2df578dcb0ba3f9b16499201', 2, 'run_2df578dcb0ba3f9b16499201', 'turn_start', 1798610332118, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_2df578dcb0ba3f9b16499201', 3, 'run_2df578dcb0ba3f9b16499201', 'text_delta', 1798610332132, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_2df578dcb0ba3f9b16499201', 4, 'run_2df578dcb0ba3f9b16499201', 'turn_end', 1798610332132, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 7, 'run_09aa1cdb168892bd82a3d5f7', 'job_end', 1798610330365, '{"type":"job_end","jobId":"job_b81f54d71004582ad568d393","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 8, 'run_09aa1cdb168892bd82a3d5f7', 'tool_end', 1798610330442, '{"type":"tool_end","toolCallId":"call_973cdf64bcc598bc81713383","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 17, 'run_c0a82abc1130c41f96ab7783', 'run_end', 1798610330478, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 18, 'run_a3e4fc71db8e083f812947bf', 'tool_end', 1798610330595, '{"type":"tool_end","toolCallId":"call_8eb294d948ee87af1291d956","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 6, 'run_c565ad1b334104c7d9f494b6', 'tool_end', 1798610330642, '{"type":"tool_end","toolCallId":"call_5a03637e17d4ee0dabea901b","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 7, 'run_c565ad1b334104c7d9f494b6', 'turn_start', 1798610330669, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 8, 'run_c565ad1b334104c7d9f494b6', 'text_delta', 1798610330684, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 9, 'run_c565ad1b334104c7d9f494b6', 'turn_end', 1798610330684, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 10, 'run_c565ad1b334104c7d9f494b6', 'run_end', 1798610330710, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_25bd9b2c828f21e07ddae399', 2, 'run_25bd9b2c828f21e07ddae399', 'compaction_start', 1798610330769, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_25bd9b2c828f21e07ddae399', 3, 'run_25bd9b2c828f21e07ddae399', 'compaction_end', 1798610330782, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_25bd9b2c828f21e07ddae399', 4, 'run_25bd9b2c828f21e07ddae399', 'run_end', 1798610330807, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 2, 'run_b1b0e6dd765742cf615206ee', 'message', 1798610330898, '{"type":"message","kind":"input","text":"call askUser"}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 3, 'run_b1b0e6dd765742cf615206ee', 'turn_start', 1798610330898, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 4, 'run_b1b0e6dd765742cf615206ee', 'turn_end', 1798610330910, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":745,"outputTokens":9,"totalTokens":754,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 5, 'run_b1b0e6dd765742cf615206ee', 'tool_start', 1798610330910, '{"type":"tool_start","toolCallId":"call_11c8e892c297791f2f9ce782","tool":"askUser","input":{"question":"Which order?"}}');
INSERT INTO reins.events VALUES ('default', 'run_f67c11590d1a1f6683878bb5', 4, 'run_f67c11590d1a1f6683878bb5', 'run_end', 1798610330957, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 7, 'run_b1b0e6dd765742cf615206ee', 'question_closed', 1798610331024, '{"type":"question_closed","question":{"id":"q1","runId":"run_b1b0e6dd765742cf615206ee","askedBy":"run_b1b0e6dd765742cf615206ee","agent":"waiting","tool":"askUser","toolCallId":"call_11c8e892c297791f2f9ce782","input":{"question":"Which order?"},"schema":{"type":"string","pattern":"\\S"},"status":"answered","askedAt":"2026-12-30T05:58:50.953Z","closedAt":"2026-12-30T05:58:51.024Z","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 2, 'run_1efe58c78f4ff17dd3207fb9', 'message', 1798610331059, '{"type":"message","kind":"input","text":"call build ask"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 3, 'run_1efe58c78f4ff17dd3207fb9', 'turn_start', 1798610331059, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 4, 'run_1efe58c78f4ff17dd3207fb9', 'turn_end', 1798610331081, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":746,"outputTokens":9,"totalTokens":755,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 5, 'run_1efe58c78f4ff17dd3207fb9', 'tool_start', 1798610331081, '{"type":"tool_start","toolCallId":"call_b79c11f7987999aaedb3c2e6","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 6, 'run_1efe58c78f4ff17dd3207fb9', 'tool_start', 1798610331081, '{"type":"tool_start","toolCallId":"call_b423390ae49a565de5a5bb6c","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 9, 'run_b1b0e6dd765742cf615206ee', 'turn_start', 1798610331101, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 10, 'run_b1b0e6dd765742cf615206ee', 'text_delta', 1798610331118, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 11, 'run_b1b0e6dd765742cf615206ee', 'turn_end', 1798610331118, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":811,"outputTokens":3,"totalTokens":814,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 16, 'run_f60229d4d4de7d34c85d2dac', 'message', 1798610331369, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 17, 'run_f60229d4d4de7d34c85d2dac', 'turn_start', 1798610331369, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 18, 'run_f60229d4d4de7d34c85d2dac', 'turn_end', 1798610331393, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 19, 'run_f60229d4d4de7d34c85d2dac', 'tool_start', 1798610331393, '{"type":"tool_start","toolCallId":"call_5602cdfcb07b74fe7662715e","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 9, 'run_09aa1cdb168892bd82a3d5f7', 'turn_start', 1798610330501, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 10, 'run_09aa1cdb168892bd82a3d5f7', 'text_delta', 1798610330513, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 11, 'run_09aa1cdb168892bd82a3d5f7', 'turn_end', 1798610330513, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 6, 'run_447fdba08826fd8f9dbb1e32', 'turn_end', 1798610330550, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"finishReason":"aborted","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 7, 'run_447fdba08826fd8f9dbb1e32', 'run_end', 1798610330550, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 12, 'run_09aa1cdb168892bd82a3d5f7', 'run_end', 1798610330573, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 9, 'run_1efe58c78f4ff17dd3207fb9', 'tool_end', 1798610331133, '{"type":"tool_end","toolCallId":"call_b423390ae49a565de5a5bb6c","tool":"ask","outcome":"ok","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 10, 'run_1efe58c78f4ff17dd3207fb9', 'task_start', 1798610331133, '{"type":"task_start","taskId":"t2","toolCallId":"call_b423390ae49a565de5a5bb6c","tool":"ask"}');
INSERT INTO reins.events VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 12, 'run_b1b0e6dd765742cf615206ee', 'run_end', 1798610331170, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 12, 'run_1efe58c78f4ff17dd3207fb9', 'text_delta', 1798610331232, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 13, 'run_1efe58c78f4ff17dd3207fb9', 'turn_end', 1798610331232, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":903,"outputTokens":3,"totalTokens":906,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 14, 'run_f60229d4d4de7d34c85d2dac', 'run_start', 1798610331267, '{"type":"run_start","agent":"billing","thread":"run_f60229d4d4de7d34c85d2dac","parentId":"run_1efe58c78f4ff17dd3207fb9"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 15, 'run_1efe58c78f4ff17dd3207fb9', 'job_start', 1798610331273, '{"type":"job_start","jobId":"job_b19eb6e16287aa32206299db","toolCallId":"call_b79c11f7987999aaedb3c2e6"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 22, 'run_f60229d4d4de7d34c85d2dac', 'tool_end', 1798610331571, '{"type":"tool_end","toolCallId":"call_5602cdfcb07b74fe7662715e","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 4, 'run_833b858ef68b3553530b8b01', 'turn_end', 1798610331589, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 5, 'run_833b858ef68b3553530b8b01', 'tool_start', 1798610331589, '{"type":"tool_start","toolCallId":"call_34dd58b2cfd931f9f8fb5760","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 6, 'run_833b858ef68b3553530b8b01', 'paused', 1798610331645, '{"type":"paused","pauseId":"pause_6aa0b59f7128a4f00aa6f96c","toolCallId":"call_34dd58b2cfd931f9f8fb5760"}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 7, 'run_833b858ef68b3553530b8b01', 'resumed', 1798610331723, '{"type":"resumed","pauseId":"pause_6aa0b59f7128a4f00aa6f96c","toolCallId":"call_34dd58b2cfd931f9f8fb5760"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 20, 'run_f60229d4d4de7d34c85d2dac', 'approval_requested', 1798610331407, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_1efe58c78f4ff17dd3207fb9","askedBy":"run_f60229d4d4de7d34c85d2dac","agent":"billing","tool":"refund","toolCallId":"call_5602cdfcb07b74fe7662715e","input":{},"status":"pending","requestedAt":"2026-12-30T05:58:51.407Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 2, 'run_833b858ef68b3553530b8b01', 'message', 1798610331561, '{"type":"message","kind":"input","text":"call lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 3, 'run_833b858ef68b3553530b8b01', 'turn_start', 1798610331561, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 23, 'run_1efe58c78f4ff17dd3207fb9', 'job_end', 1798610331604, '{"type":"job_end","jobId":"job_b19eb6e16287aa32206299db","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 24, 'run_f60229d4d4de7d34c85d2dac', 'turn_start', 1798610331626, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 25, 'run_f60229d4d4de7d34c85d2dac', 'text_delta', 1798610331664, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 26, 'run_f60229d4d4de7d34c85d2dac', 'turn_end', 1798610331664, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 27, 'run_1efe58c78f4ff17dd3207fb9', 'task_end', 1798610331709, '{"type":"task_end","taskId":"t1","toolCallId":"call_b79c11f7987999aaedb3c2e6","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 28, 'run_f60229d4d4de7d34c85d2dac', 'run_end', 1798610331721, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_833b858ef68b3553530b8b01', 8, 'run_833b858ef68b3553530b8b01', 'tool_end', 1798610331777, '{"type":"tool_end","toolCallId":"call_34dd58b2cfd931f9f8fb5760","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 2, 'run_563c4a4df6cc86b98f4e9d59', 'message', 1798610331805, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 3, 'run_563c4a4df6cc86b98f4e9d59', 'turn_start', 1798610331805, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 4, 'run_563c4a4df6cc86b98f4e9d59', 'turn_end', 1798610331820, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 5, 'run_563c4a4df6cc86b98f4e9d59', 'tool_start', 1798610331820, '{"type":"tool_start","toolCallId":"call_bc7d2ee9335dc530c2eacc5e","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 6, 'run_563c4a4df6cc86b98f4e9d59', 'approval_requested', 1798610331832, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_563c4a4df6cc86b98f4e9d59","askedBy":"run_563c4a4df6cc86b98f4e9d59","agent":"support","tool":"refund","toolCallId":"call_bc7d2ee9335dc530c2eacc5e","input":{},"status":"pending","requestedAt":"2026-12-30T05:58:51.832Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 29, 'run_1efe58c78f4ff17dd3207fb9', 'task_end', 1798610331900, '{"type":"task_end","taskId":"t2","toolCallId":"call_b423390ae49a565de5a5bb6c","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 30, 'run_1efe58c78f4ff17dd3207fb9', 'message', 1798610331956, '{"type":"message","kind":"task","text":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 31, 'run_1efe58c78f4ff17dd3207fb9', 'message', 1798610331956, '{"type":"message","kind":"task","text":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"}');
INSERT INTO reins.events VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 32, 'run_1efe58c78f4ff17dd3207fb9', 'turn_start', 1798610331956, '{"type":"turn_start","turn":3,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 9, 'run_563c4a4df6cc86b98f4e9d59', 'tool_end', 1798610331972, '{"type":"tool_end","toolCallId":"call_bc7d2ee9335dc530c2eacc5e","tool":"refund","outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}');
INSERT INTO reins.events VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 10, 'run_563c4a4df6cc86b98f4e9d59', 'run_end', 1798610331972, '{"type":"run_end","status":"aborted","usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_2df578dcb0ba3f9b16499201', 5, 'run_2df578dcb0ba3f9b16499201', 'run_end', 1798610332155, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_98fb861980a958ffca622a81', 2, 'run_98fb861980a958ffca622a81', 'message', 1798610332624, '{"type":"message","kind":"input","text":"Héllo, 世界"}');
INSERT INTO reins.events VALUES ('default', 'run_98fb861980a958ffca622a81', 3, 'run_98fb861980a958ffca622a81', 'turn_start', 1798610332624, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_98fb861980a958ffca622a81', 4, 'run_98fb861980a958ffca622a81', 'text_delta', 1798610332637, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_98fb861980a958ffca622a81', 5, 'run_98fb861980a958ffca622a81', 'turn_end', 1798610332637, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_98fb861980a958ffca622a81', 6, 'run_98fb861980a958ffca622a81', 'run_end', 1798610332660, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_659429611dfad1e77027ee6f', 2, 'run_659429611dfad1e77027ee6f', 'message', 1798610332738, '{"type":"message","kind":"input","text":"call slow refund"}');
INSERT INTO reins.events VALUES ('default', 'run_659429611dfad1e77027ee6f', 3, 'run_659429611dfad1e77027ee6f', 'turn_start', 1798610332738, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_659429611dfad1e77027ee6f', 4, 'run_659429611dfad1e77027ee6f', 'turn_end', 1798610332753, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_659429611dfad1e77027ee6f', 5, 'run_659429611dfad1e77027ee6f', 'tool_start', 1798610332753, '{"type":"tool_start","toolCallId":"call_170a75eee09597d245f8a226","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_659429611dfad1e77027ee6f', 6, 'run_659429611dfad1e77027ee6f', 'tool_start', 1798610332753, '{"type":"tool_start","toolCallId":"call_9477474dfe09cbbd10944abc","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_659429611dfad1e77027ee6f', 7, 'run_659429611dfad1e77027ee6f', 'approval_requested', 1798610332762, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_659429611dfad1e77027ee6f","askedBy":"run_659429611dfad1e77027ee6f","agent":"support","tool":"refund","toolCallId":"call_9477474dfe09cbbd10944abc","input":{},"status":"pending","requestedAt":"2026-12-30T05:58:52.762Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_659429611dfad1e77027ee6f', 8, 'run_659429611dfad1e77027ee6f', 'tool_progress', 1798610332810, '{"type":"tool_progress","toolCallId":"call_170a75eee09597d245f8a226","progress":"Started."}');
INSERT INTO reins.inbox VALUES ('default', 'item_9f83ab2dd2635192651a71a0', 'kept', 1, 'nextRun', NULL, 'queued', 1798610332674, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_b81f54d71004582ad568d393', 'run_09aa1cdb168892bd82a3d5f7', 'call_973cdf64bcc598bc81713383', 'z7ikYZii7HNR4ogGkLVqWfJENdx7i9lp', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","polled":true,"expiresAt":1798700330034,"handle":1798610330243}', '{"result":"Built."}');
INSERT INTO reins.jobs VALUES ('default', 'job_b19eb6e16287aa32206299db', 'run_1efe58c78f4ff17dd3207fb9', 'call_b79c11f7987999aaedb3c2e6', 'xmGtvx69H5_8VlOxHtoU2_8nt3yDX7Vd', 'store-postgres', 'done', NULL, '{"agent":"waiting","tool":"build","polled":true,"expiresAt":1798700331273,"handle":1798610331477}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_98fb861980a958ffca622a81', 'team', 'a', 1798610332576);
INSERT INTO reins.locks VALUES ('default', 'run_659429611dfad1e77027ee6f', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_659429611dfad1e77027ee6f', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 'arrived item_d407fa396fee10eef7946ca8', 1798610330489, '{"result":"01a2c587-a2a6-77ee-aead-a952c615dfb2"}');
INSERT INTO reins.memos VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 'arrived item_bc1bdaba0c79f2645f63dd9d', 1798610331024, '{"result":"01a2c587-a4da-7c93-84ac-91595cd021dc"}');
INSERT INTO reins.memos VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 'arrived item_48d423caa4c0b80edcfac370', 1798610331936, '{"result":"01a2c587-a84a-7b53-91f9-31275ed84cb4"}');
INSERT INTO reins.memos VALUES ('default', 'run_659429611dfad1e77027ee6f', 'sandbox', 1798610342799, '{"result":"box-1"}');
INSERT INTO reins.meta VALUES ('id', 'c9f3e5f8-db92-4158-a529-d9d55f8c0df7');
INSERT INTO reins.meta VALUES ('migrations_applied', '2');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.meta VALUES ('needs_version_2', 'pauses, retries or whenClosed');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.migrations VALUES (2);
INSERT INTO reins.pauses VALUES ('default', 'pause_6aa0b59f7128a4f00aa6f96c', NULL, 'lookup', 1798610331457, 1798610331671, '{"caught":[]}');
INSERT INTO reins.questions VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 1, 'run_b1b0e6dd765742cf615206ee', 'call_11c8e892c297791f2f9ce782', 'waiting', 'askUser', 'answered', 1798610330953, NULL, 1798610331024, '{"input":{"question":"Which order?"},"lineage":["run_b1b0e6dd765742cf615206ee"],"schema":{"type":"string","pattern":"\\S"},"withdrawnBy":["run_b1b0e6dd765742cf615206ee"],"value":"7","signal":"item_bc1bdaba0c79f2645f63dd9d"}');
INSERT INTO reins.resources VALUES ('default', 'thread:run_0f8cb8e727c4ba58822b4777', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_09aa1cdb168892bd82a3d5f7', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_a3e4fc71db8e083f812947bf', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_c0a82abc1130c41f96ab7783', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_447fdba08826fd8f9dbb1e32', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_c565ad1b334104c7d9f494b6', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_b1b0e6dd765742cf615206ee', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_1efe58c78f4ff17dd3207fb9', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_f60229d4d4de7d34c85d2dac', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_833b858ef68b3553530b8b01', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_563c4a4df6cc86b98f4e9d59', 2, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_c0a82abc1130c41f96ab7783', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a3e4fc71db8e083f812947bf', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_c565ad1b334104c7d9f494b6', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_25bd9b2c828f21e07ddae399', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_f67c11590d1a1f6683878bb5', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_b1b0e6dd765742cf615206ee', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_f60229d4d4de7d34c85d2dac', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_833b858ef68b3553530b8b01', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', NULL, '{"text":""}');
INSERT INTO reins.run_contents VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_2df578dcb0ba3f9b16499201', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_98fb861980a958ffca622a81', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_659429611dfad1e77027ee6f', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 'agent', 'run_0f8cb8e727c4ba58822b4777', 243111348543605, 'run_0f8cb8e727c4ba58822b4777', NULL, 'store-postgres', 'support', 'completed', '01a2c587-a008-70d8-ba6b-17e32f815bd8', 9007199254740991, 12, 14, 1798610329600, 1798610330005, 1798610330069, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a008-70d8-ba6b-17e32f815bd8","lastWrite":"write_655967dabdd6f89eaba9029f","input":[1,1],"model":"test.chat/test","finishReason":"stop","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 'agent', 'run_09aa1cdb168892bd82a3d5f7', 243321796914446, 'run_09aa1cdb168892bd82a3d5f7', NULL, 'store-postgres', 'support', 'completed', '01a2c587-a0f7-7815-b6fd-7c81e6e95ce5', 9007199254740991, 12, 12, 1798610329840, 1798610330513, 1798610330573, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a0f7-7815-b6fd-7c81e6e95ce5","lastWrite":"write_42f819a8ff2b1a07734aca91","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_c0a82abc1130c41f96ab7783', 'agent', 'run_c0a82abc1130c41f96ab7783', 150699420328995, 'run_a3e4fc71db8e083f812947bf', 'run_a3e4fc71db8e083f812947bf', 'store-postgres', 'billing', 'completed', '01a2c587-a21f-767a-b654-f701b9369aed', 9007199254740991, 0, 0, 1798610330082, 1798610330434, 1798610330478, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a21f-767a-b654-f701b9369aed","lastWrite":"write_1c35091779ca7f67237e8a06","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_8eb294d948ee87af1291d956"}');
INSERT INTO reins.runs VALUES ('default', 'run_98fb861980a958ffca622a81', 'agent', 'kept', 263152410249164, 'run_98fb861980a958ffca622a81', NULL, 'store-postgres', 'support', 'completed', '01a2c587-aba4-7e49-a5ad-0d5a414b45c3', 9007199254740991, 6, 6, 1798610332576, 1798610332637, 1798610332660, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-aba4-7e49-a5ad-0d5a414b45c3","lastWrite":"write_d50c446331afe372f2a10238","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_659429611dfad1e77027ee6f', 'agent', 'open', 249516274471596, 'run_659429611dfad1e77027ee6f', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2c587-ac12-7f2e-aa4e-9f6341be2bab', 1798610332727, 7, 8, 1798610332686, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{"call_9477474dfe09cbbd10944abc":{"kind":"approval"}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2c587-ac12-7f2e-aa4e-9f6341be2bab","lastWrite":"write_af4b7bbecd4e6a5738b3d8c5","input":[1,1],"lastAnswer":"entry_9cd0558ba39ee965b8d81c52","model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 'agent', 'run_a3e4fc71db8e083f812947bf', 150699420328995, 'run_a3e4fc71db8e083f812947bf', NULL, 'store-postgres', 'support', 'completed', '01a2c587-a123-792c-b677-ba60620828f2', 9007199254740991, 19, 22, 1798610329882, 1798610330644, 1798610330665, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a123-792c-b677-ba60620828f2","lastWrite":"write_0ae3d029f23e1be183fc51f2","input":[1,1],"model":"test.chat/test","finishReason":"stop","approvalsAsked":1,"busyWakes":{"epoch":1798610329990,"count":2}}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 'agent', 'run_c565ad1b334104c7d9f494b6', 59993695372858, 'run_c565ad1b334104c7d9f494b6', NULL, 'store-postgres', 'support', 'completed', '01a2c587-a368-7991-831b-3f92952f0c5e', 9007199254740991, 9, 10, 1798610330467, 1798610330684, 1798610330710, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a368-7991-831b-3f92952f0c5e","lastWrite":"write_ffb9c8f197dbfb8a5031d7d2","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 'agent', 'run_447fdba08826fd8f9dbb1e32', 187288269995679, 'run_447fdba08826fd8f9dbb1e32', NULL, 'store-postgres', 'support', 'aborted', '01a2c587-a2a6-77ee-aead-a952c615dfb2', 9007199254740991, 8, 7, 1798610330270, 1798610330443, 1798610330550, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a2a6-77ee-aead-a952c615dfb2","lastWrite":"write_b124803abbcbd08a202b8333","input":[1,1],"model":"test.chat/test","finishReason":"aborted","leftAt":"entry_ce02a2b0bd1cf3c050f33172"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_25bd9b2c828f21e07ddae399', 'compaction', 'run_c565ad1b334104c7d9f494b6', 59993695372858, 'run_25bd9b2c828f21e07ddae399', NULL, 'store-postgres', 'support', 'completed', '01a2c587-a464-78c5-a32e-12d610a9d329', 9007199254740991, 9, 4, 1798610330718, 1798610330782, 1798610330807, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2c587-a464-78c5-a32e-12d610a9d329","lastWrite":"write_0f5e2eb2429547672c118ddd"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0c1f72a093b3a3db7b2ce513","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_f67c11590d1a1f6683878bb5', 'navigation', 'run_c565ad1b334104c7d9f494b6', 59993695372858, 'run_f67c11590d1a1f6683878bb5', NULL, 'store-postgres', 'support', 'completed', '01a2c587-a4ca-7d44-8582-1607ad460213', 9007199254740991, 9, 4, 1798610330822, 1798610330924, 1798610330957, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2c587-a4ca-7d44-8582-1607ad460213","lastWrite":"write_84075438e994eac879b58ba3"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"86ac7919854b4ef1bef14f7c","depth":0,"summary":{"entry":"entry_f3a2884514af398439b7d5fa","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 'agent', 'run_b1b0e6dd765742cf615206ee', 249413432057614, 'run_b1b0e6dd765742cf615206ee', NULL, 'store-postgres', 'waiting', 'completed', '01a2c587-a4da-7c93-84ac-91595cd021dc', 9007199254740991, 11, 12, 1798610330838, 1798610331118, 1798610331170, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a4da-7c93-84ac-91595cd021dc","lastWrite":"write_e8a94f88104a7a01dc97669d","input":[1,1],"model":"test.chat/test","finishReason":"stop","questionsAsked":1,"questions":0}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"c56ad3fb0934939507a5ebf7","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 'agent', 'run_563c4a4df6cc86b98f4e9d59', 180075901429715, 'run_563c4a4df6cc86b98f4e9d59', NULL, 'store-postgres', 'support', 'aborted', '01a2c587-a84a-7b53-91f9-31275ed84cb4', 9007199254740991, 8, 10, 1798610331710, 1798610331880, 1798610331972, '{"status":"aborted"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a84a-7b53-91f9-31275ed84cb4","lastWrite":"write_80aed53d04aa8d481d05b8f2","input":[1,1],"model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1,"leftAt":"entry_2820cd01e33dfd16d77bdee9"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"964675e7c7666e6984e0398a","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_2df578dcb0ba3f9b16499201', 'agent', 'run_563c4a4df6cc86b98f4e9d59', 180075901429715, 'run_2df578dcb0ba3f9b16499201', NULL, 'store-postgres', 'support', 'completed', '01a2c587-a976-72d5-8f58-e8a4350e1605', 9007199254740991, 6, 5, 1798610332016, 1798610332132, 1798610332155, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"input":[1,1],"fence":2,"execution":"01a2c587-a976-72d5-8f58-e8a4350e1605","lastWrite":"write_34cb8a10ff12df95f25d6a15","model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"reject","hash":"","depth":0,"retry":{"of":"run_563c4a4df6cc86b98f4e9d59","tip":"entry_2820cd01e33dfd16d77bdee9"}}');
INSERT INTO reins.runs VALUES ('default', 'run_f60229d4d4de7d34c85d2dac', 'agent', 'run_f60229d4d4de7d34c85d2dac', 242432758853395, 'run_1efe58c78f4ff17dd3207fb9', 'run_1efe58c78f4ff17dd3207fb9', 'store-postgres', 'billing', 'completed', '01a2c587-a6b3-723b-8f38-b50862a905ea', 9007199254740991, 0, 0, 1798610331267, 1798610331664, 1798610331721, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a6b3-723b-8f38-b50862a905ea","lastWrite":"write_a1954d98ffbd5faec3068cb3","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_b423390ae49a565de5a5bb6c","taskOwners":["run_1efe58c78f4ff17dd3207fb9"]}');
INSERT INTO reins.runs VALUES ('default', 'run_833b858ef68b3553530b8b01', 'agent', 'run_833b858ef68b3553530b8b01', 27485615031932, 'run_833b858ef68b3553530b8b01', NULL, 'store-postgres', 'support', 'completed', '01a2c587-a754-7be6-964a-62416ce54f75', 9007199254740991, 11, 12, 1798610331468, 1798610331886, 1798610331934, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a754-7be6-964a-62416ce54f75","lastWrite":"write_e3f6d6bdbacf89091be3ca6f","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 'agent', 'run_1efe58c78f4ff17dd3207fb9', 242432758853395, 'run_1efe58c78f4ff17dd3207fb9', NULL, 'store-postgres', 'waiting', 'completed', '01a2c587-a569-7251-a563-605d90a394f7', 9007199254740991, 31, 35, 1798610330979, 1798610331994, 1798610332056, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":3,"usage":{"requests":5,"inputTokens":3421,"outputTokens":20,"totalTokens":3441,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":5},"waits":{},"resumes":3,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c587-a569-7251-a563-605d90a394f7","lastWrite":"write_246329d0aac52957f7e0a52b","input":[1,1],"model":"test.chat/test","finishReason":"stop","tasksStarted":2,"approvalsAsked":1,"busyWakes":{"epoch":1798610331163,"count":2}}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"ec558c46ce21d4ae3d34d7aa","depth":0}');
INSERT INTO reins.threads VALUES ('default', 'run_1efe58c78f4ff17dd3207fb9', 242432758853395, 'entry_0bdb8eb45fcfff4be25f505a', NULL, 'waiting', NULL, 1798610330994, 1798610331981, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_563c4a4df6cc86b98f4e9d59', 180075901429715, 'entry_c9b393d24855ea9fcfdb4ee1', NULL, 'support', NULL, 1798610331740, 1798610332132, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_0f8cb8e727c4ba58822b4777', 243111348543605, 'entry_374b7ea883675a7289a309f2', NULL, 'support', NULL, 1798610329618, 1798610330005, NULL);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_853dfa5445a09440c94b7424', NULL, 'support', NULL, 1798610332587, 1798610332637, NULL);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_853dfa5445a09440c94b7424', 'entry_853dfa5445a09440c94b7424', 'support', NULL, 1798610332670, 1798610332670, NULL);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_9cd0558ba39ee965b8d81c52', NULL, 'support', NULL, 1798610332698, 1798610332753, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_c0a82abc1130c41f96ab7783', 150699420328995, 'entry_4c03d5c52eb7dd458021a7b6', NULL, 'billing', 'run_a3e4fc71db8e083f812947bf', 1798610330082, 1798610330434, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_09aa1cdb168892bd82a3d5f7', 243321796914446, 'entry_fe329164d1848ff393913814', NULL, 'support', NULL, 1798610329864, 1798610330513, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_447fdba08826fd8f9dbb1e32', 187288269995679, 'entry_ce02a2b0bd1cf3c050f33172', NULL, 'support', NULL, 1798610330290, 1798610330550, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_a3e4fc71db8e083f812947bf', 150699420328995, 'entry_2ebb7de4654a1005e7e6fe62', NULL, 'support', NULL, 1798610329902, 1798610330644, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_c565ad1b334104c7d9f494b6', 59993695372858, 'entry_06c32a13ba92f1d321a9160e', NULL, 'support', NULL, 1798610330492, 1798610330924, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_b1b0e6dd765742cf615206ee', 249413432057614, 'entry_af786d32875903b5c6ab530f', NULL, 'waiting', NULL, 1798610330854, 1798610331118, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_f60229d4d4de7d34c85d2dac', 242432758853395, 'entry_5ac7c5f29ef080bcb2b972c9', NULL, 'billing', 'run_1efe58c78f4ff17dd3207fb9', 1798610331267, 1798610331664, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_833b858ef68b3553530b8b01', 27485615031932, 'entry_037e00fc2dda79fbc6e23bcf', NULL, 'support', NULL, 1798610331487, 1798610331886, NULL);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 5, 2, 2, 1136, 7, 1143, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 6, 2, 2, 1086, 5, 1091, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 2, 4, 4, 1477, 11, 1488, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'waiting', 'test.chat/test', 6, 2, 2, 1556, 12, 1568, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'billing', 'test.chat/test', 3, 4, 4, 1578, 10, 1588, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'waiting', 'test.chat/test', 3, 3, 3, 2632, 15, 2647, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 3, 4, 4, 2191, 15, 2206, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', 'team', 20817, 'a', 'support', 'test.chat/test', 4, 1, 1, 513, 3, 516, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 4, 4, 4, 2115, 12, 2127, 0, 0, 0, 0);
ALTER TABLE ONLY reins.approvals
    ADD CONSTRAINT approvals_key PRIMARY KEY (root_id, number);
ALTER TABLE ONLY reins.budgets
    ADD CONSTRAINT budgets_key PRIMARY KEY (tenant, name);
ALTER TABLE ONLY reins.calls
    ADD CONSTRAINT calls_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.chores
    ADD CONSTRAINT chores_key PRIMARY KEY (task_queue, name);
ALTER TABLE ONLY reins.cleanups
    ADD CONSTRAINT cleanups_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.data_keys
    ADD CONSTRAINT data_keys_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.entries
    ADD CONSTRAINT entries_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.events
    ADD CONSTRAINT events_key PRIMARY KEY (root_id, cursor);
ALTER TABLE ONLY reins.inbox
    ADD CONSTRAINT inbox_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.jobs
    ADD CONSTRAINT jobs_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.labels
    ADD CONSTRAINT labels_key PRIMARY KEY (run_id, name);
ALTER TABLE ONLY reins.locks
    ADD CONSTRAINT locks_key PRIMARY KEY (run_id, name);
ALTER TABLE ONLY reins.memos
    ADD CONSTRAINT memos_key PRIMARY KEY (root_id, name);
ALTER TABLE ONLY reins.meta
    ADD CONSTRAINT meta_key PRIMARY KEY (name);
ALTER TABLE ONLY reins.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY reins.outbox
    ADD CONSTRAINT outbox_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.pauses
    ADD CONSTRAINT pauses_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.questions
    ADD CONSTRAINT questions_key PRIMARY KEY (root_id, number);
ALTER TABLE ONLY reins.rate_use
    ADD CONSTRAINT rate_use_key PRIMARY KEY (name, expires_at);
ALTER TABLE ONLY reins.resources
    ADD CONSTRAINT resources_key PRIMARY KEY (tenant, name);
ALTER TABLE ONLY reins.run_contents
    ADD CONSTRAINT run_contents_key PRIMARY KEY (run_id);
ALTER TABLE ONLY reins.runs
    ADD CONSTRAINT runs_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.tenant_turns
    ADD CONSTRAINT tenant_turns_key PRIMARY KEY (tenant, name);
ALTER TABLE ONLY reins.threads
    ADD CONSTRAINT threads_key PRIMARY KEY (tenant, id);
ALTER TABLE ONLY reins.throttles
    ADD CONSTRAINT throttles_key PRIMARY KEY (name);
ALTER TABLE ONLY reins.tickets
    ADD CONSTRAINT tickets_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.usage
    ADD CONSTRAINT usage_key PRIMARY KEY (tenant, label_name, day, label, agent, model, shard);
CREATE INDEX approvals_by_status ON reins.approvals USING btree (tenant, status, created_at, root_id, number);
CREATE UNIQUE INDEX calls_by_turn ON reins.calls USING btree (run_id, turn, "position");
CREATE INDEX cleanups_by_run ON reins.cleanups USING btree (run_id, "position");
CREATE INDEX cleanups_due ON reins.cleanups USING btree (task_queue, retry_at) WHERE (retry_at IS NOT NULL);
CREATE UNIQUE INDEX data_keys_current ON reins.data_keys USING btree (tenant) WHERE (retired_at IS NULL);
CREATE INDEX entries_by_thread ON reins.entries USING btree (tenant, thread_id, depth, id);
CREATE INDEX events_deltas ON reins.events USING btree (created_at) WHERE (type = ANY (ARRAY['text_delta'::text, 'reasoning_delta'::text]));
CREATE INDEX events_warnings ON reins.events USING btree (run_id, cursor) WHERE (type = 'warning'::text);
CREATE INDEX inbox_by_thread ON reins.inbox USING btree (tenant, thread_id, status, "position");
CREATE INDEX jobs_by_run ON reins.jobs USING btree (run_id, stage);
CREATE UNIQUE INDEX jobs_by_token ON reins.jobs USING btree (token);
CREATE INDEX jobs_due ON reins.jobs USING btree (task_queue, retry_at) WHERE (retry_at IS NOT NULL);
CREATE INDEX labels_by_label ON reins.labels USING btree (tenant, name, label, created_at, run_id);
CREATE UNIQUE INDEX locks_one_holder ON reins.locks USING btree (tenant, name) WHERE (held = 1);
CREATE INDEX locks_queue ON reins.locks USING btree (tenant, name, ticket);
CREATE INDEX locks_waiting ON reins.locks USING btree (tenant, name) WHERE (held = 0);
CREATE INDEX outbox_by_queue ON reins.outbox USING btree (task_queue, created_at);
CREATE INDEX pauses_in_force ON reins.pauses USING btree (tenant, lifted_at);
CREATE INDEX questions_by_status ON reins.questions USING btree (tenant, status, created_at, root_id, number);
CREATE INDEX rate_use_by_expiry ON reins.rate_use USING btree (expires_at);
CREATE INDEX runs_by_age ON reins.runs USING btree (tenant, created_at, id);
CREATE INDEX runs_by_agent ON reins.runs USING btree (tenant, agent, created_at, id);
CREATE INDEX runs_by_parent ON reins.runs USING btree (parent_id, created_at, id) WHERE (parent_id IS NOT NULL);
CREATE INDEX runs_by_status ON reins.runs USING btree (tenant, status, created_at, id);
CREATE INDEX runs_by_thread ON reins.runs USING btree (tenant, thread_id, created_at, id);
CREATE INDEX runs_closed ON reins.runs USING btree (task_queue, closed_at) WHERE (closed_at IS NOT NULL);
CREATE INDEX runs_open ON reins.runs USING btree (task_queue, id) WHERE (closed_at IS NULL);
CREATE INDEX threads_by_age ON reins.threads USING btree (tenant, created_at, id) WHERE (owner_thread IS NULL);
CREATE INDEX threads_by_base ON reins.threads USING btree (tenant, base) WHERE (base IS NOT NULL);
CREATE INDEX threads_by_owner ON reins.threads USING btree (tenant, owner_thread) WHERE (owner_thread IS NOT NULL);
CREATE INDEX threads_by_parent ON reins.threads USING btree (tenant, parent_thread) WHERE (parent_thread IS NOT NULL);
CREATE INDEX throttles_by_end ON reins.throttles USING btree (ends_at);
CREATE INDEX tickets_by_run ON reins.tickets USING btree (run_id);
CREATE INDEX tickets_in_order ON reins.tickets USING btree (stage, lane, priority, arrived_at, id);
