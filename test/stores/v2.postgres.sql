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
CREATE TABLE reins.piece_uses (
    tenant text NOT NULL,
    run_id text NOT NULL,
    piece_id text NOT NULL
);
CREATE TABLE reins.pieces (
    tenant text NOT NULL,
    id text NOT NULL,
    body text NOT NULL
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
CREATE TABLE reins.requests (
    tenant text NOT NULL,
    run_id text NOT NULL,
    turn bigint NOT NULL,
    body text NOT NULL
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
INSERT INTO reins.approvals VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 1, 'run_5bee5c0c2545fe9df1688460', 'call_e97a056f13ce003946df4501', 'support', 'refund', 'approved', 0, 1798701509243, NULL, 1798701509256, '{"input":{},"request":"call refund lookup","lineage":["run_5bee5c0c2545fe9df1688460"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false},"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_a26ed971f75fc918f421e785', 1, 'run_99b701efc81c2b298dc42a22', 'call_b8e99cc2bf1e5a391cbb8b2d', 'billing', 'refund', 'approved', 0, 1798701509645, NULL, 1798701509661, '{"input":{},"request":"call ask","lineage":["run_99b701efc81c2b298dc42a22","run_a26ed971f75fc918f421e785"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_5569b7475deb500193a64366', 1, 'run_52e240eaa296f9d4b7ad0679', 'call_10fcb67626bd3084b6f06316', 'billing', 'refund', 'approved', 0, 1798701511041, NULL, 1798701511054, '{"input":{},"request":"call build ask","lineage":["run_52e240eaa296f9d4b7ad0679","run_5569b7475deb500193a64366"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 1, 'run_79b9f5f09365eafc1ced2784', 'call_608430ceb9b55f9d5842a625', 'support', 'refund', 'cancelled', 0, 1798701511605, NULL, 1798701511639, '{"input":{},"request":"call refund","lineage":["run_79b9f5f09365eafc1ced2784"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 1, 'run_90ee7ac146c5da4dd44a07a2', 'call_8e7165614809ebc939e239fc', 'support', 'refund', 'pending', 0, 1798701512456, NULL, NULL, '{"input":{},"request":"call slow refund","lineage":["run_90ee7ac146c5da4dd44a07a2"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_50eae9eedc1e4cc110bdd7c2', 'run_1c55721266c88315becc7dfe', 1, 0, 'askUser', 'finished', 1798701510543, 1, '{"agent":"waiting","transcriptId":"call_d8fb77cdda364f5a802b3cc8","input":{"question":"Which order?"},"startedAt":1798701510557,"leasedUntil":1798701520557,"question":1}', '{"outcome":"ok","output":{"type":"text","value":"7"}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_164190b8a3108a147d8d766e', 'run_5569b7475deb500193a64366', 1, 1, 'ask', 'finished', 1798701510904, 1, '{"agent":"waiting","transcriptId":"call_16f23d0a518246e3bc8cf28f","input":{"input":"call refund"},"task":"t2","startedAt":1798701510920,"leasedUntil":1798701520920,"childId":"run_52e240eaa296f9d4b7ad0679"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_b42d932f3d61ba2d7b3dfcce', 'run_5bee5c0c2545fe9df1688460', 1, 1, 'lookup', 'finished', 1798701509277, 1, '{"agent":"support","transcriptId":"call_1d21683191dc48448b743696","input":{},"startedAt":1798701509301,"leasedUntil":1798701519301}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_7fffb8d9d27602540e5819fd', 'run_17c145571eba3c922d02364c', 1, 0, 'lookup', 'finished', 1798701511514, 1, '{"agent":"support","transcriptId":"call_52f4bdc84b734705af9cc5ba","input":{},"startedAt":1798701511555,"leasedUntil":1798701521555}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_e97a056f13ce003946df4501', 'run_5bee5c0c2545fe9df1688460', 1, 0, 'refund', 'finished', 1798701509360, 1, '{"agent":"support","transcriptId":"call_41a45e76bac0432d9d8c0976","input":{},"startedAt":1798701509400,"leasedUntil":1798701519400}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_608430ceb9b55f9d5842a625', 'run_79b9f5f09365eafc1ced2784', 1, 0, 'refund', 'finished', 0, 0, '{"agent":"support","transcriptId":"call_e75638325d924c19bb34cddb","input":{}}', '{"outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_4a1f89dfefed5067077475be', 'run_e4c9ba62e57b337e0949a1e0', 1, 0, 'build', 'finished', 1798701509460, 1, '{"agent":"support","transcriptId":"call_ca8bd901753044839c631e08","input":{},"startedAt":1798701509468,"leasedUntil":1798701519468,"jobId":"job_15f34ae9a94f17c500f0cb4b"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_b8e99cc2bf1e5a391cbb8b2d', 'run_99b701efc81c2b298dc42a22', 1, 0, 'refund', 'finished', 1798701509784, 1, '{"agent":"billing","transcriptId":"call_674950d7db454809922859b5","input":{},"startedAt":1798701509816,"leasedUntil":1798701519816}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_a5672320dfdb9a8cb8fbf9d4', 'run_a26ed971f75fc918f421e785', 1, 0, 'ask', 'finished', 1798701509486, 1, '{"agent":"support","transcriptId":"call_df46111346cb4824ae4213c1","input":{"input":"call refund"},"startedAt":1798701509507,"leasedUntil":1798701519507,"childId":"run_99b701efc81c2b298dc42a22"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_816765d4735717a64c876e92', 'run_b44dbb75ef44374d5922894a', 1, 0, 'lookup', 'finished', 1798701510178, 1, '{"agent":"support","transcriptId":"call_5cbe3ea762dd4628ba5f307a","input":{},"startedAt":1798701510191,"leasedUntil":1798701520191}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_10fcb67626bd3084b6f06316', 'run_52e240eaa296f9d4b7ad0679', 1, 0, 'refund', 'finished', 1798701511157, 1, '{"agent":"billing","transcriptId":"call_d3a112400c4c4f49993b0cc5","input":{},"startedAt":1798701511177,"leasedUntil":1798701521177}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_1a309e212d465aa4e15d993e', 'run_5569b7475deb500193a64366', 1, 0, 'build', 'finished', 1798701510869, 1, '{"agent":"waiting","transcriptId":"call_ea9b83c6257c4673955c9186","input":{},"task":"t1","startedAt":1798701510890,"leasedUntil":1798701520890,"jobId":"job_cd1393208c9ac1490be057dd"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_8e7165614809ebc939e239fc', 'run_90ee7ac146c5da4dd44a07a2', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_6596b965fc2d451480223da9","input":{}}', NULL, NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_0307062e2ca968c1e22cdffe', 'run_90ee7ac146c5da4dd44a07a2', 1, 0, 'slow', 'claimed', 1798701512484, 1, '{"agent":"support","transcriptId":"call_0eceb75542e341ff924aafe0","input":{},"startedAt":1798701512493,"leasedUntil":1798701522493,"progress":"Started.","progressId":"progress_6cdda99b552e995a52f7f43a"}', NULL, NULL, NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_662400d1b0fe30a082ce5354', 'run_90ee7ac146c5da4dd44a07a2', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_e227b7438392e57a4dc83db3', 'run_5bee5c0c2545fe9df1688460', NULL, 'run_5bee5c0c2545fe9df1688460', 1, 1, 1798701509197, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_60df837ba6ade3389a83fb5f', 'run_5bee5c0c2545fe9df1688460', 'entry_e227b7438392e57a4dc83db3', 'run_5bee5c0c2545fe9df1688460', 2, 1, 1798701509229, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_41a45e76bac0432d9d8c0976","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_1d21683191dc48448b743696","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4da4e79f57bf32d82ed41b7c', 'run_e4c9ba62e57b337e0949a1e0', NULL, 'run_e4c9ba62e57b337e0949a1e0', 1, 1, 1798701509366, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a46b2066655e9992d9cdffad', 'run_e4c9ba62e57b337e0949a1e0', 'entry_4da4e79f57bf32d82ed41b7c', 'run_e4c9ba62e57b337e0949a1e0', 2, 1, 1798701509402, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_ca8bd901753044839c631e08","toolName":"build","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a2b65ad1b39e85439837d1b5', 'run_a26ed971f75fc918f421e785', NULL, 'run_a26ed971f75fc918f421e785', 1, 1, 1798701509416, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_55305c2261501d95e99d03a6', 'run_a26ed971f75fc918f421e785', 'entry_a2b65ad1b39e85439837d1b5', 'run_a26ed971f75fc918f421e785', 2, 1, 1798701509444, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_df46111346cb4824ae4213c1","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_061c2c945a730644554fafe6', 'run_5bee5c0c2545fe9df1688460', 'entry_60df837ba6ade3389a83fb5f', 'run_5bee5c0c2545fe9df1688460', 3, 1, 1798701509469, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_41a45e76bac0432d9d8c0976","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_1d21683191dc48448b743696","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5ff36db32080df46b3fc55de', 'run_5bee5c0c2545fe9df1688460', 'entry_061c2c945a730644554fafe6', 'run_5bee5c0c2545fe9df1688460', 4, 1, 1798701509483, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":623,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f4e5e9311a18ed977f1a658c', 'run_99b701efc81c2b298dc42a22', NULL, 'run_99b701efc81c2b298dc42a22', 1, 1, 1798701509612, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b4dd17fc290a88d51ce3135e', 'run_99b701efc81c2b298dc42a22', 'entry_f4e5e9311a18ed977f1a658c', 'run_99b701efc81c2b298dc42a22', 2, 1, 1798701509630, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_674950d7db454809922859b5","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"53432fe5a6","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1b93d3aeb854a478f7f92cf2', 'run_22d1ed0ed7dcb2fc73161c67', NULL, 'run_22d1ed0ed7dcb2fc73161c67', 1, 1, 1798701509852, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8b6ac42a4dfba34ba1f53537', 'run_e4c9ba62e57b337e0949a1e0', 'entry_a46b2066655e9992d9cdffad', 'run_e4c9ba62e57b337e0949a1e0', 3, 1, 1798701509900, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_ca8bd901753044839c631e08","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e92e8eb4f75575179d05bec1', 'run_99b701efc81c2b298dc42a22', 'entry_b4dd17fc290a88d51ce3135e', 'run_99b701efc81c2b298dc42a22', 3, 1, 1798701509901, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_674950d7db454809922859b5","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8e45e9d399def4b6002ae87b', 'run_e4c9ba62e57b337e0949a1e0', 'entry_8b6ac42a4dfba34ba1f53537', 'run_e4c9ba62e57b337e0949a1e0', 4, 1, 1798701509919, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":575,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_67f3a82d47a80366973fba8e', 'run_99b701efc81c2b298dc42a22', 'entry_e92e8eb4f75575179d05bec1', 'run_99b701efc81c2b298dc42a22', 4, 1, 1798701509926, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"53432fe5a6","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_cd13c2ceb309be7fdf0e8e9e', 'run_22d1ed0ed7dcb2fc73161c67', 'entry_1b93d3aeb854a478f7f92cf2', 'run_22d1ed0ed7dcb2fc73161c67', 2, 1, 1798701510040, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_15614020d10625f9c42efd34', 'run_b44dbb75ef44374d5922894a', NULL, 'run_b44dbb75ef44374d5922894a', 1, 1, 1798701510094, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8e3b9a6f2cef7f3007354cfe', 'run_b44dbb75ef44374d5922894a', 'entry_15614020d10625f9c42efd34', 'run_b44dbb75ef44374d5922894a', 2, 1, 1798701510144, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_5cbe3ea762dd4628ba5f307a","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_844057d97cbf403e165f1949', 'run_a26ed971f75fc918f421e785', 'entry_55305c2261501d95e99d03a6', 'run_a26ed971f75fc918f421e785', 3, 1, 1798701510186, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_df46111346cb4824ae4213c1","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_800d13ab9bd9d1d9c5e79703', 'run_a26ed971f75fc918f421e785', 'entry_844057d97cbf403e165f1949', 'run_a26ed971f75fc918f421e785', 4, 1, 1798701510197, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":581,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_01170f19503c87e0b0ffb6f1', 'run_b44dbb75ef44374d5922894a', 'entry_8e3b9a6f2cef7f3007354cfe', 'run_b44dbb75ef44374d5922894a', 3, 1, 1798701510225, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_5cbe3ea762dd4628ba5f307a","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_318f5d341531af8067cbc7f6', 'run_b44dbb75ef44374d5922894a', 'entry_15614020d10625f9c42efd34', 'run_56a9ecc4f1c22da090e42bf8', 2, 1, 1798701510532, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_9b013a165423c0d051b4aa9b', 'run_b44dbb75ef44374d5922894a', 'entry_01170f19503c87e0b0ffb6f1', 'run_b44dbb75ef44374d5922894a', 4, 1, 1798701510240, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ce15070f2d33567a989eec6d', 'run_b44dbb75ef44374d5922894a', 'entry_9b013a165423c0d051b4aa9b', 'run_1b6f3d781257f5d569b44a79', 5, 4, 1798701510349, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_2caa3e09a09b6bb1d1c20e36', 'run_1c55721266c88315becc7dfe', NULL, 'run_1c55721266c88315becc7dfe', 1, 1, 1798701510476, '{"kind":"message","message":{"role":"user","content":"call askUser"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5e193f7c7599a9e347fb2ac1', 'run_1c55721266c88315becc7dfe', 'entry_2caa3e09a09b6bb1d1c20e36', 'run_1c55721266c88315becc7dfe', 2, 1, 1798701510498, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_d8fb77cdda364f5a802b3cc8","toolName":"askUser","input":{"question":"Which order?"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":754,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"53432fe5a6","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_bb06a39e9323c0b8de7a0bb1', 'run_1c55721266c88315becc7dfe', 'entry_632c9c2a083b5aed552c1fc7', 'run_1c55721266c88315becc7dfe', 4, 1, 1798701510774, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":814,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"53432fe5a6","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a90080c3f10a73d131621e7b', 'run_5569b7475deb500193a64366', 'entry_52c1e44b9b210841a25d4188', 'run_5569b7475deb500193a64366', 3, 1, 1798701510846, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_ea9b83c6257c4673955c9186","toolName":"build","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}},{"type":"tool-result","toolCallId":"call_16f23d0a518246e3bc8cf28f","toolName":"ask","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ece3ede7b09c5ce1604de756', 'run_5569b7475deb500193a64366', 'entry_a90080c3f10a73d131621e7b', 'run_5569b7475deb500193a64366', 4, 1, 1798701510869, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":906,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"53432fe5a6","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_271a8249c832f76612845830', 'run_5569b7475deb500193a64366', 'entry_659b9c9721ed354dbeb1992e', 'run_5569b7475deb500193a64366', 6, 1, 1798701511607, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":954,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"53432fe5a6","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_62969bdb626b2f88e9ae2d5f', 'run_5569b7475deb500193a64366', 'entry_271a8249c832f76612845830', 'run_5569b7475deb500193a64366', 7, 1, 1798701511630, '{"kind":"message","message":{"role":"user","content":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"},"task":{"id":"t2","toolCallId":"call_164190b8a3108a147d8d766e","tool":"ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_56c65ee05426efa353eb0ac7', 'run_17c145571eba3c922d02364c', 'entry_306c26d626d6753478d02753', 'run_17c145571eba3c922d02364c', 4, 1, 1798701511663, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8874ac97240a13ec98b2488f', 'run_79b9f5f09365eafc1ced2784', 'entry_20103e993ae7d3bc115e9c08', 'run_79b9f5f09365eafc1ced2784', 3, 1, 1798701511725, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_e75638325d924c19bb34cddb","toolName":"refund","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_77f168df738059f91ff62ed8', 'run_79b9f5f09365eafc1ced2784', 'entry_8874ac97240a13ec98b2488f', 'run_a67f24dbda89318c54b0f16a', 4, 1, 1798701511870, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":589,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ecf5892246097d9e51a93d87', 'kept', NULL, 'run_78c2f332a83ab89a42c2d172', 1, 1, 1798701512336, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_87bb8d18eb170014822aab84', 'kept', 'entry_ecf5892246097d9e51a93d87', 'run_78c2f332a83ab89a42c2d172', 2, 1, 1798701512346, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4902c549ddd9b1c15f92fb79', 'open', NULL, 'run_90ee7ac146c5da4dd44a07a2', 1, 1, 1798701512436, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1003c7f086bc0cbadb25155c', 'open', 'entry_4902c549ddd9b1c15f92fb79', 'run_90ee7ac146c5da4dd44a07a2', 2, 1, 1798701512447, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_0eceb75542e341ff924aafe0","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_6596b965fc2d451480223da9","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":519,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_725b5c476e09c4f02d0ff68f', 'run_5569b7475deb500193a64366', NULL, 'run_5569b7475deb500193a64366', 1, 1, 1798701510676, '{"kind":"message","message":{"role":"user","content":"call build ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_52c1e44b9b210841a25d4188', 'run_5569b7475deb500193a64366', 'entry_725b5c476e09c4f02d0ff68f', 'run_5569b7475deb500193a64366', 2, 1, 1798701510699, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_ea9b83c6257c4673955c9186","toolName":"build","input":{}},{"type":"tool-call","toolCallId":"call_16f23d0a518246e3bc8cf28f","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":755,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"53432fe5a6","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_632c9c2a083b5aed552c1fc7', 'run_1c55721266c88315becc7dfe', 'entry_5e193f7c7599a9e347fb2ac1', 'run_1c55721266c88315becc7dfe', 3, 1, 1798701510743, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_d8fb77cdda364f5a802b3cc8","toolName":"askUser","output":{"type":"text","value":"7"}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_eaa0608935cf8030d9738808', 'run_52e240eaa296f9d4b7ad0679', NULL, 'run_52e240eaa296f9d4b7ad0679', 1, 1, 1798701511015, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_3ed9b2ddbdebd0ffcbf25acf', 'run_52e240eaa296f9d4b7ad0679', 'entry_eaa0608935cf8030d9738808', 'run_52e240eaa296f9d4b7ad0679', 2, 1, 1798701511032, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_d3a112400c4c4f49993b0cc5","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"53432fe5a6","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8ec2bb791ae9b31993bc1d6b', 'run_17c145571eba3c922d02364c', NULL, 'run_17c145571eba3c922d02364c', 1, 1, 1798701511292, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_dcc3ae05ad9ea3863e08e20c', 'run_52e240eaa296f9d4b7ad0679', 'entry_3ed9b2ddbdebd0ffcbf25acf', 'run_52e240eaa296f9d4b7ad0679', 3, 1, 1798701511328, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_d3a112400c4c4f49993b0cc5","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f1f7c0483e0ec4286084d0b3', 'run_17c145571eba3c922d02364c', 'entry_8ec2bb791ae9b31993bc1d6b', 'run_17c145571eba3c922d02364c', 2, 1, 1798701511336, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_52f4bdc84b734705af9cc5ba","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_fb11aea001f325bf225999a8', 'run_52e240eaa296f9d4b7ad0679', 'entry_dcc3ae05ad9ea3863e08e20c', 'run_52e240eaa296f9d4b7ad0679', 4, 1, 1798701511349, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"53432fe5a6","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c31524dc0659f2893b2c8c49', 'run_79b9f5f09365eafc1ced2784', NULL, 'run_79b9f5f09365eafc1ced2784', 1, 1, 1798701511541, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_659b9c9721ed354dbeb1992e', 'run_5569b7475deb500193a64366', 'entry_ece3ede7b09c5ce1604de756', 'run_5569b7475deb500193a64366', 5, 1, 1798701511556, '{"kind":"message","message":{"role":"user","content":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"},"task":{"id":"t1","toolCallId":"call_1a309e212d465aa4e15d993e","tool":"build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_20103e993ae7d3bc115e9c08', 'run_79b9f5f09365eafc1ced2784', 'entry_c31524dc0659f2893b2c8c49', 'run_79b9f5f09365eafc1ced2784', 2, 1, 1798701511578, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_e75638325d924c19bb34cddb","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"53432fe5a6","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_306c26d626d6753478d02753', 'run_17c145571eba3c922d02364c', 'entry_f1f7c0483e0ec4286084d0b3', 'run_17c145571eba3c922d02364c', 3, 1, 1798701511631, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_52f4bdc84b734705af9cc5ba","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_93851c3fa93d620b7aea6114', 'run_5569b7475deb500193a64366', 'entry_62969bdb626b2f88e9ae2d5f', 'run_5569b7475deb500193a64366', 8, 1, 1798701511742, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":1003,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"53432fe5a6","overhead":616}}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 1, 'run_5bee5c0c2545fe9df1688460', 'run_start', 1798701509002, '{"type":"run_start","agent":"support","thread":"run_5bee5c0c2545fe9df1688460"}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 2, 'run_5bee5c0c2545fe9df1688460', 'message', 1798701509197, '{"type":"message","kind":"input","text":"call refund lookup","entries":["entry_e227b7438392e57a4dc83db3"]}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 3, 'run_5bee5c0c2545fe9df1688460', 'turn_start', 1798701509197, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 4, 'run_5bee5c0c2545fe9df1688460', 'turn_end', 1798701509229, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_60df837ba6ade3389a83fb5f"}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 5, 'run_5bee5c0c2545fe9df1688460', 'tool_start', 1798701509229, '{"type":"tool_start","toolCallId":"call_e97a056f13ce003946df4501","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 6, 'run_5bee5c0c2545fe9df1688460', 'tool_start', 1798701509229, '{"type":"tool_start","toolCallId":"call_b42d932f3d61ba2d7b3dfcce","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 7, 'run_5bee5c0c2545fe9df1688460', 'approval_requested', 1798701509243, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_5bee5c0c2545fe9df1688460","askedBy":"run_5bee5c0c2545fe9df1688460","agent":"support","tool":"refund","toolCallId":"call_e97a056f13ce003946df4501","input":{},"request":"call refund lookup","status":"pending","requestedAt":"2026-12-31T07:18:29.243Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 8, 'run_5bee5c0c2545fe9df1688460', 'approval_closed', 1798701509256, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_5bee5c0c2545fe9df1688460","askedBy":"run_5bee5c0c2545fe9df1688460","agent":"support","tool":"refund","toolCallId":"call_e97a056f13ce003946df4501","input":{},"request":"call refund lookup","status":"approved","requestedAt":"2026-12-31T07:18:29.243Z","closedAt":"2026-12-31T07:18:29.256Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 1, 'run_e4c9ba62e57b337e0949a1e0', 'run_start', 1798701509274, '{"type":"run_start","agent":"support","thread":"run_e4c9ba62e57b337e0949a1e0"}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 9, 'run_5bee5c0c2545fe9df1688460', 'tool_end', 1798701509307, '{"type":"tool_end","toolCallId":"call_b42d932f3d61ba2d7b3dfcce","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 1, 'run_a26ed971f75fc918f421e785', 'run_start', 1798701509310, '{"type":"run_start","agent":"support","thread":"run_a26ed971f75fc918f421e785"}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 2, 'run_e4c9ba62e57b337e0949a1e0', 'message', 1798701509366, '{"type":"message","kind":"input","text":"call build","entries":["entry_4da4e79f57bf32d82ed41b7c"]}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 3, 'run_e4c9ba62e57b337e0949a1e0', 'turn_start', 1798701509366, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 4, 'run_e4c9ba62e57b337e0949a1e0', 'turn_end', 1798701509402, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_a46b2066655e9992d9cdffad"}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 5, 'run_e4c9ba62e57b337e0949a1e0', 'tool_start', 1798701509402, '{"type":"tool_start","toolCallId":"call_4a1f89dfefed5067077475be","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 2, 'run_a26ed971f75fc918f421e785', 'message', 1798701509416, '{"type":"message","kind":"input","text":"call ask","entries":["entry_a2b65ad1b39e85439837d1b5"]}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 3, 'run_a26ed971f75fc918f421e785', 'turn_start', 1798701509416, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 10, 'run_5bee5c0c2545fe9df1688460', 'tool_end', 1798701509427, '{"type":"tool_end","toolCallId":"call_e97a056f13ce003946df4501","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 4, 'run_a26ed971f75fc918f421e785', 'turn_end', 1798701509444, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_55305c2261501d95e99d03a6"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 5, 'run_a26ed971f75fc918f421e785', 'tool_start', 1798701509444, '{"type":"tool_start","toolCallId":"call_a5672320dfdb9a8cb8fbf9d4","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 6, 'run_e4c9ba62e57b337e0949a1e0', 'job_start', 1798701509468, '{"type":"job_start","jobId":"job_15f34ae9a94f17c500f0cb4b","toolCallId":"call_4a1f89dfefed5067077475be"}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 11, 'run_5bee5c0c2545fe9df1688460', 'turn_start', 1798701509469, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 12, 'run_5bee5c0c2545fe9df1688460', 'text_delta', 1798701509483, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 13, 'run_5bee5c0c2545fe9df1688460', 'turn_end', 1798701509483, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_5ff36db32080df46b3fc55de"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 6, 'run_99b701efc81c2b298dc42a22', 'run_start', 1798701509507, '{"type":"run_start","agent":"billing","thread":"run_99b701efc81c2b298dc42a22","parentId":"run_a26ed971f75fc918f421e785"}');
INSERT INTO reins.events VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 14, 'run_5bee5c0c2545fe9df1688460', 'run_end', 1798701509528, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 7, 'run_99b701efc81c2b298dc42a22', 'message', 1798701509612, '{"type":"message","kind":"input","text":"call refund","entries":["entry_f4e5e9311a18ed977f1a658c"]}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 8, 'run_99b701efc81c2b298dc42a22', 'turn_start', 1798701509612, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 9, 'run_99b701efc81c2b298dc42a22', 'turn_end', 1798701509630, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_b4dd17fc290a88d51ce3135e"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 10, 'run_99b701efc81c2b298dc42a22', 'tool_start', 1798701509630, '{"type":"tool_start","toolCallId":"call_b8e99cc2bf1e5a391cbb8b2d","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 11, 'run_99b701efc81c2b298dc42a22', 'approval_requested', 1798701509645, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_a26ed971f75fc918f421e785","askedBy":"run_99b701efc81c2b298dc42a22","agent":"billing","tool":"refund","toolCallId":"call_b8e99cc2bf1e5a391cbb8b2d","input":{},"request":"call ask","status":"pending","requestedAt":"2026-12-31T07:18:29.645Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 8, 'run_e4c9ba62e57b337e0949a1e0', 'tool_end', 1798701509820, '{"type":"tool_end","toolCallId":"call_4a1f89dfefed5067077475be","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 2, 'run_22d1ed0ed7dcb2fc73161c67', 'message', 1798701509852, '{"type":"message","kind":"input","text":"stall","entries":["entry_1b93d3aeb854a478f7f92cf2"]}');
INSERT INTO reins.events VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 3, 'run_22d1ed0ed7dcb2fc73161c67', 'turn_start', 1798701509852, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 9, 'run_e4c9ba62e57b337e0949a1e0', 'turn_start', 1798701509900, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 10, 'run_e4c9ba62e57b337e0949a1e0', 'text_delta', 1798701509919, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 11, 'run_e4c9ba62e57b337e0949a1e0', 'turn_end', 1798701509919, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_8e45e9d399def4b6002ae87b"}');
INSERT INTO reins.events VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 6, 'run_22d1ed0ed7dcb2fc73161c67', 'turn_end', 1798701510040, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"finishReason":"aborted","model":"test.chat/test","entry":"entry_cd13c2ceb309be7fdf0e8e9e"}');
INSERT INTO reins.events VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 7, 'run_22d1ed0ed7dcb2fc73161c67', 'run_end', 1798701510040, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 18, 'run_a26ed971f75fc918f421e785', 'tool_end', 1798701510121, '{"type":"tool_end","toolCallId":"call_a5672320dfdb9a8cb8fbf9d4","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 6, 'run_b44dbb75ef44374d5922894a', 'tool_end', 1798701510198, '{"type":"tool_end","toolCallId":"call_816765d4735717a64c876e92","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 22, 'run_a26ed971f75fc918f421e785', 'run_end', 1798701510221, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4}}');
INSERT INTO reins.events VALUES ('default', 'run_56a9ecc4f1c22da090e42bf8', 2, 'run_56a9ecc4f1c22da090e42bf8', 'navigation_start', 1798701510477, '{"type":"navigation_start","entry":"entry_15614020d10625f9c42efd34"}');
INSERT INTO reins.events VALUES ('default', 'run_56a9ecc4f1c22da090e42bf8', 3, 'run_56a9ecc4f1c22da090e42bf8', 'navigation_end', 1798701510532, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 6, 'run_1c55721266c88315becc7dfe', 'question_asked', 1798701510557, '{"type":"question_asked","question":{"id":"q1","runId":"run_1c55721266c88315becc7dfe","askedBy":"run_1c55721266c88315becc7dfe","agent":"waiting","tool":"askUser","toolCallId":"call_50eae9eedc1e4cc110bdd7c2","input":{"question":"Which order?"},"request":"call askUser","schema":{"type":"string","pattern":"\\S"},"status":"pending","askedAt":"2026-12-31T07:18:30.557Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_56a9ecc4f1c22da090e42bf8', 4, 'run_56a9ecc4f1c22da090e42bf8', 'run_end', 1798701510575, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 7, 'run_1c55721266c88315becc7dfe', 'question_closed', 1798701510634, '{"type":"question_closed","question":{"id":"q1","runId":"run_1c55721266c88315becc7dfe","askedBy":"run_1c55721266c88315becc7dfe","agent":"waiting","tool":"askUser","toolCallId":"call_50eae9eedc1e4cc110bdd7c2","input":{"question":"Which order?"},"request":"call askUser","schema":{"type":"string","pattern":"\\S"},"status":"answered","askedAt":"2026-12-31T07:18:30.557Z","closedAt":"2026-12-31T07:18:30.634Z","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 2, 'run_5569b7475deb500193a64366', 'message', 1798701510676, '{"type":"message","kind":"input","text":"call build ask","entries":["entry_725b5c476e09c4f02d0ff68f"]}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 3, 'run_5569b7475deb500193a64366', 'turn_start', 1798701510676, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 4, 'run_5569b7475deb500193a64366', 'turn_end', 1798701510699, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":746,"outputTokens":9,"totalTokens":755,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_52c1e44b9b210841a25d4188"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 5, 'run_5569b7475deb500193a64366', 'tool_start', 1798701510699, '{"type":"tool_start","toolCallId":"call_1a309e212d465aa4e15d993e","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 6, 'run_5569b7475deb500193a64366', 'tool_start', 1798701510699, '{"type":"tool_start","toolCallId":"call_164190b8a3108a147d8d766e","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 9, 'run_1c55721266c88315becc7dfe', 'turn_start', 1798701510743, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 14, 'run_5569b7475deb500193a64366', 'job_start', 1798701510890, '{"type":"job_start","jobId":"job_cd1393208c9ac1490be057dd","toolCallId":"call_1a309e212d465aa4e15d993e"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 15, 'run_52e240eaa296f9d4b7ad0679', 'run_start', 1798701510920, '{"type":"run_start","agent":"billing","thread":"run_52e240eaa296f9d4b7ad0679","parentId":"run_5569b7475deb500193a64366"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 16, 'run_52e240eaa296f9d4b7ad0679', 'message', 1798701511015, '{"type":"message","kind":"input","text":"call refund","entries":["entry_eaa0608935cf8030d9738808"]}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 17, 'run_52e240eaa296f9d4b7ad0679', 'turn_start', 1798701511015, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 18, 'run_52e240eaa296f9d4b7ad0679', 'turn_end', 1798701511032, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_3ed9b2ddbdebd0ffcbf25acf"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 12, 'run_99b701efc81c2b298dc42a22', 'approval_closed', 1798701509661, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_a26ed971f75fc918f421e785","askedBy":"run_99b701efc81c2b298dc42a22","agent":"billing","tool":"refund","toolCallId":"call_b8e99cc2bf1e5a391cbb8b2d","input":{},"request":"call ask","status":"approved","requestedAt":"2026-12-31T07:18:29.645Z","closedAt":"2026-12-31T07:18:29.661Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 1, 'run_22d1ed0ed7dcb2fc73161c67', 'run_start', 1798701509713, '{"type":"run_start","agent":"support","thread":"run_22d1ed0ed7dcb2fc73161c67"}');
INSERT INTO reins.events VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 5, 'run_22d1ed0ed7dcb2fc73161c67', 'abort', 1798701509931, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 1, 'run_b44dbb75ef44374d5922894a', 'run_start', 1798701509964, '{"type":"run_start","agent":"support","thread":"run_b44dbb75ef44374d5922894a"}');
INSERT INTO reins.events VALUES ('default', 'run_1b6f3d781257f5d569b44a79', 1, 'run_1b6f3d781257f5d569b44a79', 'run_start', 1798701510283, '{"type":"run_start","agent":"support","thread":"run_b44dbb75ef44374d5922894a"}');
INSERT INTO reins.events VALUES ('default', 'run_56a9ecc4f1c22da090e42bf8', 1, 'run_56a9ecc4f1c22da090e42bf8', 'run_start', 1798701510385, '{"type":"run_start","agent":"support","thread":"run_b44dbb75ef44374d5922894a"}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 1, 'run_1c55721266c88315becc7dfe', 'run_start', 1798701510406, '{"type":"run_start","agent":"waiting","thread":"run_1c55721266c88315becc7dfe"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 1, 'run_5569b7475deb500193a64366', 'run_start', 1798701510588, '{"type":"run_start","agent":"waiting","thread":"run_5569b7475deb500193a64366"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 21, 'run_52e240eaa296f9d4b7ad0679', 'approval_closed', 1798701511054, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_5569b7475deb500193a64366","askedBy":"run_52e240eaa296f9d4b7ad0679","agent":"billing","tool":"refund","toolCallId":"call_10fcb67626bd3084b6f06316","input":{},"request":"call build ask","status":"approved","requestedAt":"2026-12-31T07:18:31.041Z","closedAt":"2026-12-31T07:18:31.054Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 1, 'run_17c145571eba3c922d02364c', 'run_start', 1798701511109, '{"type":"run_start","agent":"support","thread":"run_17c145571eba3c922d02364c"}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 1, 'run_79b9f5f09365eafc1ced2784', 'run_start', 1798701511430, '{"type":"run_start","agent":"support","thread":"run_79b9f5f09365eafc1ced2784"}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 7, 'run_79b9f5f09365eafc1ced2784', 'abort', 1798701511639, '{"type":"abort","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 8, 'run_79b9f5f09365eafc1ced2784', 'approval_closed', 1798701511639, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_79b9f5f09365eafc1ced2784","askedBy":"run_79b9f5f09365eafc1ced2784","agent":"support","tool":"refund","toolCallId":"call_608430ceb9b55f9d5842a625","input":{},"request":"call refund","status":"cancelled","requestedAt":"2026-12-31T07:18:31.605Z","closedAt":"2026-12-31T07:18:31.639Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 1, 'run_a67f24dbda89318c54b0f16a', 'run_start', 1798701511763, '{"type":"run_start","agent":"support","thread":"run_79b9f5f09365eafc1ced2784","retryOf":"run_79b9f5f09365eafc1ced2784"}');
INSERT INTO reins.events VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 1, 'run_78c2f332a83ab89a42c2d172', 'run_start', 1798701512288, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 1, 'run_90ee7ac146c5da4dd44a07a2', 'run_start', 1798701512384, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 7, 'run_e4c9ba62e57b337e0949a1e0', 'job_end', 1798701509689, '{"type":"job_end","jobId":"job_15f34ae9a94f17c500f0cb4b","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 13, 'run_99b701efc81c2b298dc42a22', 'tool_end', 1798701509821, '{"type":"tool_end","toolCallId":"call_b8e99cc2bf1e5a391cbb8b2d","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 14, 'run_99b701efc81c2b298dc42a22', 'turn_start', 1798701509901, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 17, 'run_99b701efc81c2b298dc42a22', 'run_end', 1798701509973, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 2, 'run_b44dbb75ef44374d5922894a', 'message', 1798701510094, '{"type":"message","kind":"input","text":"call lookup","entries":["entry_15614020d10625f9c42efd34"]}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 3, 'run_b44dbb75ef44374d5922894a', 'turn_start', 1798701510094, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 4, 'run_b44dbb75ef44374d5922894a', 'turn_end', 1798701510144, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_8e3b9a6f2cef7f3007354cfe"}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 5, 'run_b44dbb75ef44374d5922894a', 'tool_start', 1798701510144, '{"type":"tool_start","toolCallId":"call_816765d4735717a64c876e92","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 19, 'run_a26ed971f75fc918f421e785', 'turn_start', 1798701510186, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 20, 'run_a26ed971f75fc918f421e785', 'text_delta', 1798701510197, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 21, 'run_a26ed971f75fc918f421e785', 'turn_end', 1798701510197, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_800d13ab9bd9d1d9c5e79703"}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 7, 'run_b44dbb75ef44374d5922894a', 'turn_start', 1798701510225, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 8, 'run_b44dbb75ef44374d5922894a', 'text_delta', 1798701510240, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 9, 'run_b44dbb75ef44374d5922894a', 'turn_end', 1798701510240, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_9b013a165423c0d051b4aa9b"}');
INSERT INTO reins.events VALUES ('default', 'run_b44dbb75ef44374d5922894a', 10, 'run_b44dbb75ef44374d5922894a', 'run_end', 1798701510275, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_1b6f3d781257f5d569b44a79', 2, 'run_1b6f3d781257f5d569b44a79', 'compaction_start', 1798701510330, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_1b6f3d781257f5d569b44a79', 3, 'run_1b6f3d781257f5d569b44a79', 'compaction_end', 1798701510349, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_1b6f3d781257f5d569b44a79', 4, 'run_1b6f3d781257f5d569b44a79', 'run_end', 1798701510369, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 2, 'run_1c55721266c88315becc7dfe', 'message', 1798701510476, '{"type":"message","kind":"input","text":"call askUser","entries":["entry_2caa3e09a09b6bb1d1c20e36"]}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 3, 'run_1c55721266c88315becc7dfe', 'turn_start', 1798701510476, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 4, 'run_1c55721266c88315becc7dfe', 'turn_end', 1798701510498, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":745,"outputTokens":9,"totalTokens":754,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_5e193f7c7599a9e347fb2ac1"}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 5, 'run_1c55721266c88315becc7dfe', 'tool_start', 1798701510498, '{"type":"tool_start","toolCallId":"call_50eae9eedc1e4cc110bdd7c2","tool":"askUser","input":{"question":"Which order?"}}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 8, 'run_1c55721266c88315becc7dfe', 'tool_end', 1798701510692, '{"type":"tool_end","toolCallId":"call_50eae9eedc1e4cc110bdd7c2","tool":"askUser","outcome":"ok","output":{"type":"text","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 7, 'run_5569b7475deb500193a64366', 'tool_end', 1798701510745, '{"type":"tool_end","toolCallId":"call_1a309e212d465aa4e15d993e","tool":"build","outcome":"ok","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 8, 'run_5569b7475deb500193a64366', 'task_start', 1798701510745, '{"type":"task_start","taskId":"t1","toolCallId":"call_1a309e212d465aa4e15d993e","tool":"build"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 9, 'run_5569b7475deb500193a64366', 'tool_end', 1798701510760, '{"type":"tool_end","toolCallId":"call_164190b8a3108a147d8d766e","tool":"ask","outcome":"ok","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 10, 'run_5569b7475deb500193a64366', 'task_start', 1798701510760, '{"type":"task_start","taskId":"t2","toolCallId":"call_164190b8a3108a147d8d766e","tool":"ask"}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 10, 'run_1c55721266c88315becc7dfe', 'text_delta', 1798701510774, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 11, 'run_1c55721266c88315becc7dfe', 'turn_end', 1798701510774, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":811,"outputTokens":3,"totalTokens":814,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_bb06a39e9323c0b8de7a0bb1"}');
INSERT INTO reins.events VALUES ('default', 'run_1c55721266c88315becc7dfe', 12, 'run_1c55721266c88315becc7dfe', 'run_end', 1798701510821, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 4, 'run_22d1ed0ed7dcb2fc73161c67', 'text_delta', 1798701509897, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 15, 'run_99b701efc81c2b298dc42a22', 'text_delta', 1798701509926, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a26ed971f75fc918f421e785', 16, 'run_99b701efc81c2b298dc42a22', 'turn_end', 1798701509926, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_67f3a82d47a80366973fba8e"}');
INSERT INTO reins.events VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 12, 'run_e4c9ba62e57b337e0949a1e0', 'run_end', 1798701509961, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 8, 'run_17c145571eba3c922d02364c', 'tool_end', 1798701511577, '{"type":"tool_end","toolCallId":"call_7fffb8d9d27602540e5819fd","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 11, 'run_5569b7475deb500193a64366', 'turn_start', 1798701510846, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 12, 'run_5569b7475deb500193a64366', 'text_delta', 1798701510869, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 13, 'run_5569b7475deb500193a64366', 'turn_end', 1798701510869, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":903,"outputTokens":3,"totalTokens":906,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_ece3ede7b09c5ce1604de756"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 22, 'run_5569b7475deb500193a64366', 'job_end', 1798701511185, '{"type":"job_end","jobId":"job_cd1393208c9ac1490be057dd","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 23, 'run_52e240eaa296f9d4b7ad0679', 'tool_end', 1798701511196, '{"type":"tool_end","toolCallId":"call_10fcb67626bd3084b6f06316","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 32, 'run_5569b7475deb500193a64366', 'text_delta', 1798701511607, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 33, 'run_5569b7475deb500193a64366', 'turn_end', 1798701511607, '{"type":"turn_end","turn":3,"usage":{"requests":1,"inputTokens":951,"outputTokens":3,"totalTokens":954,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_271a8249c832f76612845830"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 34, 'run_5569b7475deb500193a64366', 'message', 1798701511630, '{"type":"message","kind":"task","text":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>","entries":["entry_62969bdb626b2f88e9ae2d5f"]}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 35, 'run_5569b7475deb500193a64366', 'turn_start', 1798701511630, '{"type":"turn_start","turn":4,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 10, 'run_17c145571eba3c922d02364c', 'text_delta', 1798701511663, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 11, 'run_17c145571eba3c922d02364c', 'turn_end', 1798701511663, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_56c65ee05426efa353eb0ac7"}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 9, 'run_79b9f5f09365eafc1ced2784', 'tool_end', 1798701511725, '{"type":"tool_end","toolCallId":"call_608430ceb9b55f9d5842a625","tool":"refund","outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 10, 'run_79b9f5f09365eafc1ced2784', 'run_end', 1798701511725, '{"type":"run_end","status":"aborted","usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 2, 'run_a67f24dbda89318c54b0f16a', 'turn_start', 1798701511853, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 3, 'run_a67f24dbda89318c54b0f16a', 'text_delta', 1798701511870, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 4, 'run_a67f24dbda89318c54b0f16a', 'turn_end', 1798701511870, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_77f168df738059f91ff62ed8"}');
INSERT INTO reins.events VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 5, 'run_a67f24dbda89318c54b0f16a', 'run_end', 1798701511893, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 2, 'run_78c2f332a83ab89a42c2d172', 'message', 1798701512336, '{"type":"message","kind":"input","text":"Héllo, 世界","entries":["entry_ecf5892246097d9e51a93d87"]}');
INSERT INTO reins.events VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 3, 'run_78c2f332a83ab89a42c2d172', 'turn_start', 1798701512336, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 4, 'run_78c2f332a83ab89a42c2d172', 'text_delta', 1798701512346, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 5, 'run_78c2f332a83ab89a42c2d172', 'turn_end', 1798701512346, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_87bb8d18eb170014822aab84"}');
INSERT INTO reins.events VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 6, 'run_78c2f332a83ab89a42c2d172', 'run_end', 1798701512366, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 2, 'run_90ee7ac146c5da4dd44a07a2', 'message', 1798701512436, '{"type":"message","kind":"input","text":"call slow refund","entries":["entry_4902c549ddd9b1c15f92fb79"]}');
INSERT INTO reins.events VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 3, 'run_90ee7ac146c5da4dd44a07a2', 'turn_start', 1798701512436, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 4, 'run_90ee7ac146c5da4dd44a07a2', 'turn_end', 1798701512447, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_1003c7f086bc0cbadb25155c"}');
INSERT INTO reins.events VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 5, 'run_90ee7ac146c5da4dd44a07a2', 'tool_start', 1798701512447, '{"type":"tool_start","toolCallId":"call_0307062e2ca968c1e22cdffe","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 6, 'run_90ee7ac146c5da4dd44a07a2', 'tool_start', 1798701512447, '{"type":"tool_start","toolCallId":"call_8e7165614809ebc939e239fc","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 7, 'run_90ee7ac146c5da4dd44a07a2', 'approval_requested', 1798701512456, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_90ee7ac146c5da4dd44a07a2","askedBy":"run_90ee7ac146c5da4dd44a07a2","agent":"support","tool":"refund","toolCallId":"call_8e7165614809ebc939e239fc","input":{},"request":"call slow refund","status":"pending","requestedAt":"2026-12-31T07:18:32.456Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 8, 'run_90ee7ac146c5da4dd44a07a2', 'tool_progress', 1798701512502, '{"type":"tool_progress","toolCallId":"call_0307062e2ca968c1e22cdffe","progress":"Started."}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 19, 'run_52e240eaa296f9d4b7ad0679', 'tool_start', 1798701511032, '{"type":"tool_start","toolCallId":"call_10fcb67626bd3084b6f06316","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 20, 'run_52e240eaa296f9d4b7ad0679', 'approval_requested', 1798701511041, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_5569b7475deb500193a64366","askedBy":"run_52e240eaa296f9d4b7ad0679","agent":"billing","tool":"refund","toolCallId":"call_10fcb67626bd3084b6f06316","input":{},"request":"call build ask","status":"pending","requestedAt":"2026-12-31T07:18:31.041Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 2, 'run_17c145571eba3c922d02364c', 'message', 1798701511292, '{"type":"message","kind":"input","text":"call lookup","entries":["entry_8ec2bb791ae9b31993bc1d6b"]}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 3, 'run_17c145571eba3c922d02364c', 'turn_start', 1798701511292, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 24, 'run_52e240eaa296f9d4b7ad0679', 'turn_start', 1798701511328, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 4, 'run_17c145571eba3c922d02364c', 'turn_end', 1798701511336, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_f1f7c0483e0ec4286084d0b3"}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 5, 'run_17c145571eba3c922d02364c', 'tool_start', 1798701511336, '{"type":"tool_start","toolCallId":"call_7fffb8d9d27602540e5819fd","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 25, 'run_52e240eaa296f9d4b7ad0679', 'text_delta', 1798701511349, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 26, 'run_52e240eaa296f9d4b7ad0679', 'turn_end', 1798701511349, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_fb11aea001f325bf225999a8"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 27, 'run_5569b7475deb500193a64366', 'task_end', 1798701511364, '{"type":"task_end","taskId":"t1","toolCallId":"call_1a309e212d465aa4e15d993e","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 6, 'run_17c145571eba3c922d02364c', 'paused', 1798701511384, '{"type":"paused","pauseId":"pause_57cea5dc7db95336970127ff","toolCallId":"call_7fffb8d9d27602540e5819fd"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 28, 'run_52e240eaa296f9d4b7ad0679', 'run_end', 1798701511404, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 7, 'run_17c145571eba3c922d02364c', 'resumed', 1798701511469, '{"type":"resumed","pauseId":"pause_57cea5dc7db95336970127ff","toolCallId":"call_7fffb8d9d27602540e5819fd"}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 2, 'run_79b9f5f09365eafc1ced2784', 'message', 1798701511541, '{"type":"message","kind":"input","text":"call refund","entries":["entry_c31524dc0659f2893b2c8c49"]}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 3, 'run_79b9f5f09365eafc1ced2784', 'turn_start', 1798701511541, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 29, 'run_5569b7475deb500193a64366', 'message', 1798701511556, '{"type":"message","kind":"task","text":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>","entries":["entry_659b9c9721ed354dbeb1992e"]}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 30, 'run_5569b7475deb500193a64366', 'turn_start', 1798701511556, '{"type":"turn_start","turn":3,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 31, 'run_5569b7475deb500193a64366', 'task_end', 1798701511575, '{"type":"task_end","taskId":"t2","toolCallId":"call_164190b8a3108a147d8d766e","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 4, 'run_79b9f5f09365eafc1ced2784', 'turn_end', 1798701511578, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_20103e993ae7d3bc115e9c08"}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 5, 'run_79b9f5f09365eafc1ced2784', 'tool_start', 1798701511578, '{"type":"tool_start","toolCallId":"call_608430ceb9b55f9d5842a625","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 6, 'run_79b9f5f09365eafc1ced2784', 'approval_requested', 1798701511605, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_79b9f5f09365eafc1ced2784","askedBy":"run_79b9f5f09365eafc1ced2784","agent":"support","tool":"refund","toolCallId":"call_608430ceb9b55f9d5842a625","input":{},"request":"call refund","status":"pending","requestedAt":"2026-12-31T07:18:31.605Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 9, 'run_17c145571eba3c922d02364c', 'turn_start', 1798701511631, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_17c145571eba3c922d02364c', 12, 'run_17c145571eba3c922d02364c', 'run_end', 1798701511701, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 36, 'run_5569b7475deb500193a64366', 'text_delta', 1798701511742, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 37, 'run_5569b7475deb500193a64366', 'turn_end', 1798701511742, '{"type":"turn_end","turn":4,"usage":{"requests":1,"inputTokens":1000,"outputTokens":3,"totalTokens":1003,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_93851c3fa93d620b7aea6114"}');
INSERT INTO reins.events VALUES ('default', 'run_5569b7475deb500193a64366', 38, 'run_5569b7475deb500193a64366', 'run_end', 1798701511802, '{"type":"run_end","status":"completed","usage":{"requests":6,"inputTokens":4389,"outputTokens":23,"totalTokens":4412,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":6}}');
INSERT INTO reins.inbox VALUES ('default', 'item_9b9688b50c04510576c10eb8', 'kept', 1, 'nextRun', NULL, 'queued', 1798701512379, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_15f34ae9a94f17c500f0cb4b', 'run_e4c9ba62e57b337e0949a1e0', 'call_4a1f89dfefed5067077475be', 'VxpMm-e_M58N8DWiHerNZLepgDYtYh_-', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","polled":true,"expiresAt":1798791509468,"handle":1798701509674}', '{"result":"Built."}');
INSERT INTO reins.jobs VALUES ('default', 'job_cd1393208c9ac1490be057dd', 'run_5569b7475deb500193a64366', 'call_1a309e212d465aa4e15d993e', 'MPKGLrcNnNcltbRDTwi7LfF3-WAQsE9n', 'store-postgres', 'done', NULL, '{"agent":"waiting","tool":"build","polled":true,"expiresAt":1798791510890,"handle":1798701511093}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 'team', 'a', 1798701512288);
INSERT INTO reins.locks VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 'arrived item_56714f6cd772df0a00a872df', 1798701509982, '{"result":"01a2caf6-ec5b-725d-9e02-2901bd28081a"}');
INSERT INTO reins.memos VALUES ('default', 'run_1c55721266c88315becc7dfe', 'arrived item_4531a9ba8fea17d9c69c2c27', 1798701510634, '{"result":"01a2caf6-ef0d-7adc-a7f4-0f83c0e16449"}');
INSERT INTO reins.memos VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 'arrived item_cbed0b896f28dbec2f57af5f', 1798701511696, '{"result":"01a2caf6-f30a-7240-afa2-443fab63245f"}');
INSERT INTO reins.memos VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 'sandbox', 1798701522495, '{"result":"box-1","lasts":true}');
INSERT INTO reins.meta VALUES ('id', 'eec95d3b-7fb9-4342-ac20-acbcc4c312b1');
INSERT INTO reins.meta VALUES ('migrations_applied', '2');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.meta VALUES ('needs_version_2', 'pauses, retries or whenClosed');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.migrations VALUES (2);
INSERT INTO reins.pauses VALUES ('default', 'pause_57cea5dc7db95336970127ff', NULL, 'lookup', 1798701511104, 1798701511403, '{"caught":[]}');
INSERT INTO reins.piece_uses VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a26ed971f75fc918f421e785', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a26ed971f75fc918f421e785', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_99b701efc81c2b298dc42a22', 'c2a3b6224b4d957cb8d89e74');
INSERT INTO reins.piece_uses VALUES ('default', 'run_99b701efc81c2b298dc42a22', 'df237c09048531e37c8636ab');
INSERT INTO reins.piece_uses VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_b44dbb75ef44374d5922894a', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_b44dbb75ef44374d5922894a', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_1c55721266c88315becc7dfe', '67ea8736ea7d3c39aca6f231');
INSERT INTO reins.piece_uses VALUES ('default', 'run_1c55721266c88315becc7dfe', 'c5f9fb74c1c0d6d696faa995');
INSERT INTO reins.piece_uses VALUES ('default', 'run_5569b7475deb500193a64366', '67ea8736ea7d3c39aca6f231');
INSERT INTO reins.piece_uses VALUES ('default', 'run_5569b7475deb500193a64366', 'c5f9fb74c1c0d6d696faa995');
INSERT INTO reins.piece_uses VALUES ('default', 'run_52e240eaa296f9d4b7ad0679', 'c2a3b6224b4d957cb8d89e74');
INSERT INTO reins.piece_uses VALUES ('default', 'run_52e240eaa296f9d4b7ad0679', 'df237c09048531e37c8636ab');
INSERT INTO reins.piece_uses VALUES ('default', 'run_17c145571eba3c922d02364c', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_17c145571eba3c922d02364c', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.pieces VALUES ('default', 'ed61de6be079efe5dbb0c24b', '[{"type":"function","name":"lookup","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"quick","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"refund","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"expiring","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"flaky","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"endless","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"ask","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string","pattern":"\\S","description":"The task, with all that it takes to do it."}},"required":["input"],"additionalProperties":false},"description":"Give a task to the billing agent."},{"type":"function","name":"transfer_to_billing","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false},"description":"Hand the conversation to the billing agent."}]');
INSERT INTO reins.pieces VALUES ('default', 'eebacf35b6b3096f3dc0ac6d', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"ed61de6be079efe5dbb0c24b"}');
INSERT INTO reins.pieces VALUES ('default', 'c2a3b6224b4d957cb8d89e74', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"df237c09048531e37c8636ab"}');
INSERT INTO reins.pieces VALUES ('default', 'df237c09048531e37c8636ab', '[{"type":"function","name":"lookup","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"quick","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"refund","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"expiring","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"flaky","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"endless","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}]');
INSERT INTO reins.pieces VALUES ('default', '67ea8736ea7d3c39aca6f231', '[{"type":"function","name":"askUser","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"question":{"type":"string","pattern":"\\S","description":"One question, which the user can answer without seeing anything else."},"choices":{"description":"The answers to pick from. Leave out for free text.","maxItems":50,"type":"array","items":{"type":"string","minLength":1}}},"required":["question"],"additionalProperties":false},"description":"Ask the user a question, and wait for the answer. Use it when you cannot go on without one."},{"type":"function","name":"sleep","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"seconds":{"description":"How long to sleep.","anyOf":[{"type":"number","minimum":0},{"type":"null"}]},"until":{"description":"When to wake, such as 2030-01-31T09:00:00+01:00.","anyOf":[{"type":"string","format":"date-time","pattern":"^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$"},{"type":"null"}]}},"additionalProperties":false},"description":"Wait for some seconds or until a time, for at most 604800 seconds. The result has the current time."},{"type":"function","name":"ask","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string","pattern":"\\S","description":"The task, with all that it takes to do it."}},"required":["input"],"additionalProperties":false},"description":"Give a task to the billing agent."},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"wait_for_tasks","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"ids":{"description":"Wait for all of these. Leave out to wait for any one task.","anyOf":[{"maxItems":100,"type":"array","items":{"type":"string"}},{"type":"null"}]}},"additionalProperties":false},"description":"Wait until background tasks have ended. Use it when you have nothing else to do without their results."},{"type":"function","name":"cancel_task","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string","description":"Such as t1."}},"required":["id"],"additionalProperties":false},"description":"Cancel a background task. What it has done so far stays done."}]');
INSERT INTO reins.pieces VALUES ('default', 'c5f9fb74c1c0d6d696faa995', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"67ea8736ea7d3c39aca6f231"}');
INSERT INTO reins.questions VALUES ('default', 'run_1c55721266c88315becc7dfe', 1, 'run_1c55721266c88315becc7dfe', 'call_50eae9eedc1e4cc110bdd7c2', 'waiting', 'askUser', 'answered', 1798701510557, NULL, 1798701510634, '{"input":{"question":"Which order?"},"request":"call askUser","lineage":["run_1c55721266c88315becc7dfe"],"schema":{"type":"string","pattern":"\\S"},"withdrawnBy":["run_1c55721266c88315becc7dfe"],"value":"7","signal":"item_4531a9ba8fea17d9c69c2c27"}');
INSERT INTO reins.requests VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_e227b7438392e57a4dc83db3","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_4da4e79f57bf32d82ed41b7c","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_a26ed971f75fc918f421e785', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_a2b65ad1b39e85439837d1b5","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_061c2c945a730644554fafe6","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_99b701efc81c2b298dc42a22', 1, '{"setup":"c2a3b6224b4d957cb8d89e74","tip":"entry_f4e5e9311a18ed977f1a658c","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_1b93d3aeb854a478f7f92cf2","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_8b6ac42a4dfba34ba1f53537","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_99b701efc81c2b298dc42a22', 2, '{"setup":"c2a3b6224b4d957cb8d89e74","tip":"entry_e92e8eb4f75575179d05bec1","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_b44dbb75ef44374d5922894a', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_15614020d10625f9c42efd34","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_a26ed971f75fc918f421e785', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_844057d97cbf403e165f1949","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_b44dbb75ef44374d5922894a', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_01170f19503c87e0b0ffb6f1","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_1c55721266c88315becc7dfe', 1, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_2caa3e09a09b6bb1d1c20e36","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_5569b7475deb500193a64366', 1, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_725b5c476e09c4f02d0ff68f","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_1c55721266c88315becc7dfe', 2, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_632c9c2a083b5aed552c1fc7","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_5569b7475deb500193a64366', 2, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_a90080c3f10a73d131621e7b","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_52e240eaa296f9d4b7ad0679', 1, '{"setup":"c2a3b6224b4d957cb8d89e74","tip":"entry_eaa0608935cf8030d9738808","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_17c145571eba3c922d02364c', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_8ec2bb791ae9b31993bc1d6b","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_52e240eaa296f9d4b7ad0679', 2, '{"setup":"c2a3b6224b4d957cb8d89e74","tip":"entry_dcc3ae05ad9ea3863e08e20c","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_c31524dc0659f2893b2c8c49","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_5569b7475deb500193a64366', 3, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_659b9c9721ed354dbeb1992e","shared":3,"messages":[[4,5]]}');
INSERT INTO reins.requests VALUES ('default', 'run_17c145571eba3c922d02364c', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_306c26d626d6753478d02753","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_5569b7475deb500193a64366', 4, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_62969bdb626b2f88e9ae2d5f","shared":5,"messages":[[6,7]]}');
INSERT INTO reins.requests VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_8874ac97240a13ec98b2488f","shared":0,"messages":[[1,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_ecf5892246097d9e51a93d87","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_4902c549ddd9b1c15f92fb79","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.resources VALUES ('default', 'thread:run_5bee5c0c2545fe9df1688460', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_e4c9ba62e57b337e0949a1e0', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_a26ed971f75fc918f421e785', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_99b701efc81c2b298dc42a22', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_22d1ed0ed7dcb2fc73161c67', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_b44dbb75ef44374d5922894a', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_1c55721266c88315becc7dfe', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_5569b7475deb500193a64366', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_52e240eaa296f9d4b7ad0679', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_17c145571eba3c922d02364c', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_79b9f5f09365eafc1ced2784', 2, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_5bee5c0c2545fe9df1688460', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_99b701efc81c2b298dc42a22', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a26ed971f75fc918f421e785', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_b44dbb75ef44374d5922894a', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_1b6f3d781257f5d569b44a79', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_56a9ecc4f1c22da090e42bf8', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_1c55721266c88315becc7dfe', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_52e240eaa296f9d4b7ad0679', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_17c145571eba3c922d02364c', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_79b9f5f09365eafc1ced2784', NULL, '{"text":""}');
INSERT INTO reins.run_contents VALUES ('default', 'run_5569b7475deb500193a64366', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a67f24dbda89318c54b0f16a', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_78c2f332a83ab89a42c2d172', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 'agent', 'run_5bee5c0c2545fe9df1688460', 21778728857403, 'run_5bee5c0c2545fe9df1688460', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-e995-713f-9eea-14084f212012', 9007199254740991, 12, 14, 1798701509002, 1798701509483, 1798701509528, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-e995-713f-9eea-14084f212012","lastWrite":"write_31cf3b60368387935a8d74a9","inputEntry":"entry_e227b7438392e57a4dc83db3","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_99b701efc81c2b298dc42a22', 'agent', 'run_99b701efc81c2b298dc42a22', 224118024422996, 'run_a26ed971f75fc918f421e785', 'run_a26ed971f75fc918f421e785', 'store-postgres', 'billing', 'completed', '01a2caf6-ebaa-7d45-8cf5-bff08a1fe23e', 9007199254740991, 0, 0, 1798701509507, 1798701509926, 1798701509973, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-ebaa-7d45-8cf5-bff08a1fe23e","lastWrite":"write_7974fecead6091a1901d5019","inputEntry":"entry_f4e5e9311a18ed977f1a658c","input":[1,1],"recorded":{"turn":2,"setup":"c2a3b6224b4d957cb8d89e74","from":"0a955f123da2c4a596c14fee","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_a5672320dfdb9a8cb8fbf9d4"}');
INSERT INTO reins.runs VALUES ('default', 'run_a26ed971f75fc918f421e785', 'agent', 'run_a26ed971f75fc918f421e785', 224118024422996, 'run_a26ed971f75fc918f421e785', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-eac4-7483-8757-57de0aeb38e0', 9007199254740991, 19, 22, 1798701509310, 1798701510197, 1798701510221, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-eac4-7483-8757-57de0aeb38e0","lastWrite":"write_a14499e9f53f741f1953553e","inputEntry":"entry_a2b65ad1b39e85439837d1b5","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop","approvalsAsked":1,"busyWakes":{"epoch":1798701509388,"count":2}}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 'agent', 'run_e4c9ba62e57b337e0949a1e0', 114504430867270, 'run_e4c9ba62e57b337e0949a1e0', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-eaa6-761e-adbf-a589885541e6', 9007199254740991, 12, 12, 1798701509274, 1798701509919, 1798701509961, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-eaa6-761e-adbf-a589885541e6","lastWrite":"write_d0e9691f2ab9c46cdd95e712","inputEntry":"entry_4da4e79f57bf32d82ed41b7c","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_1c55721266c88315becc7dfe', 'agent', 'run_1c55721266c88315becc7dfe', 1138421390094, 'run_1c55721266c88315becc7dfe', NULL, 'store-postgres', 'waiting', 'completed', '01a2caf6-ef0d-7adc-a7f4-0f83c0e16449', 9007199254740991, 11, 12, 1798701510406, 1798701510774, 1798701510821, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-ef0d-7adc-a7f4-0f83c0e16449","lastWrite":"write_6f5301f02edd0a4afd203404","inputEntry":"entry_2caa3e09a09b6bb1d1c20e36","input":[1,1],"recorded":{"turn":2,"setup":"c5f9fb74c1c0d6d696faa995","from":"320a5491221ede752f7d3757","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop","questionsAsked":1,"questions":0}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"c56ad3fb0934939507a5ebf7","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_a67f24dbda89318c54b0f16a', 'agent', 'run_79b9f5f09365eafc1ced2784', 202239037502418, 'run_a67f24dbda89318c54b0f16a', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-f457-7c18-af5d-31e13c8855da', 9007199254740991, 6, 5, 1798701511763, 1798701511870, 1798701511893, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"input":[1,1],"inputEntry":"entry_c31524dc0659f2893b2c8c49","fence":2,"execution":"01a2caf6-f457-7c18-af5d-31e13c8855da","lastWrite":"write_d363843535693f782746d7d9","recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"reject","hash":"","depth":0,"retry":{"of":"run_79b9f5f09365eafc1ced2784","tip":"entry_8874ac97240a13ec98b2488f","returners":["run_79b9f5f09365eafc1ced2784"]}}');
INSERT INTO reins.runs VALUES ('default', 'run_78c2f332a83ab89a42c2d172', 'agent', 'kept', 263152410249164, 'run_78c2f332a83ab89a42c2d172', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-f665-7342-8396-4b34a91ce91e', 9007199254740991, 6, 6, 1798701512288, 1798701512346, 1798701512366, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-f665-7342-8396-4b34a91ce91e","lastWrite":"write_503d4794ee08c0bf98b26a8b","inputEntry":"entry_ecf5892246097d9e51a93d87","input":[1,1],"recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["43de3a417d75f4818c5a5532","055539df4a0b804c58caf46c","055539df4a0b804c58caf46c"],"count":1},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_90ee7ac146c5da4dd44a07a2', 'agent', 'open', 249516274471596, 'run_90ee7ac146c5da4dd44a07a2', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2caf6-f6c4-76ab-bd36-53c71899cedc', 1798701512426, 8, 8, 1798701512384, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{"call_8e7165614809ebc939e239fc":{"kind":"approval"}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2caf6-f6c4-76ab-bd36-53c71899cedc","lastWrite":"write_dacadb9dd411c0d42ef5e851","inputEntry":"entry_4902c549ddd9b1c15f92fb79","input":[1,1],"recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["43de3a417d75f4818c5a5532","055539df4a0b804c58caf46c","055539df4a0b804c58caf46c"],"count":1},"lastAnswer":"entry_1003c7f086bc0cbadb25155c","model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1,"hadCleanup":true}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 'agent', 'run_22d1ed0ed7dcb2fc73161c67', 85972251365183, 'run_22d1ed0ed7dcb2fc73161c67', NULL, 'store-postgres', 'support', 'aborted', '01a2caf6-ec5b-725d-9e02-2901bd28081a', 9007199254740991, 8, 7, 1798701509713, 1798701509931, 1798701510040, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-ec5b-725d-9e02-2901bd28081a","lastWrite":"write_0614748b4cbd3c017e202431","inputEntry":"entry_1b93d3aeb854a478f7f92cf2","input":[1,1],"recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["43de3a417d75f4818c5a5532","055539df4a0b804c58caf46c","055539df4a0b804c58caf46c"],"count":1},"model":"test.chat/test","finishReason":"aborted","leftAt":"entry_cd13c2ceb309be7fdf0e8e9e"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_1b6f3d781257f5d569b44a79', 'compaction', 'run_b44dbb75ef44374d5922894a', 153962905535767, 'run_1b6f3d781257f5d569b44a79', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-ee92-7d5e-86ae-dfcfc50932cd', 9007199254740991, 9, 4, 1798701510283, 1798701510349, 1798701510369, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2caf6-ee92-7d5e-86ae-dfcfc50932cd","lastWrite":"write_e74dde1540f4f73af183ff4f"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"ed5f1e1687e846d4751e07d3","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_b44dbb75ef44374d5922894a', 'agent', 'run_b44dbb75ef44374d5922894a', 153962905535767, 'run_b44dbb75ef44374d5922894a', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-ed55-72f6-936d-b3d195f72c7e', 9007199254740991, 9, 10, 1798701509964, 1798701510240, 1798701510275, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-ed55-72f6-936d-b3d195f72c7e","lastWrite":"write_59f2d0f6162e47c4f0a955ed","inputEntry":"entry_15614020d10625f9c42efd34","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_56a9ecc4f1c22da090e42bf8', 'navigation', 'run_b44dbb75ef44374d5922894a', 153962905535767, 'run_56a9ecc4f1c22da090e42bf8', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-eef6-7c2f-b2e4-cd1d56a823e3', 9007199254740991, 9, 4, 1798701510385, 1798701510532, 1798701510575, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2caf6-eef6-7c2f-b2e4-cd1d56a823e3","lastWrite":"write_127e5026747b0dcbd474c97a"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"2f2bdc980a70c45928d6c82e","depth":0,"summary":{"entry":"entry_15614020d10625f9c42efd34","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_52e240eaa296f9d4b7ad0679', 'agent', 'run_52e240eaa296f9d4b7ad0679', 65785152761160, 'run_5569b7475deb500193a64366', 'run_5569b7475deb500193a64366', 'store-postgres', 'billing', 'completed', '01a2caf6-f125-7c7b-8a55-b182a52f911a', 9007199254740991, 0, 0, 1798701510920, 1798701511349, 1798701511404, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-f125-7c7b-8a55-b182a52f911a","lastWrite":"write_73e6859c668333cd57ef99c6","inputEntry":"entry_eaa0608935cf8030d9738808","input":[1,1],"recorded":{"turn":2,"setup":"c2a3b6224b4d957cb8d89e74","from":"0a955f123da2c4a596c14fee","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_164190b8a3108a147d8d766e","taskOwners":["run_5569b7475deb500193a64366"]}');
INSERT INTO reins.runs VALUES ('default', 'run_5569b7475deb500193a64366', 'agent', 'run_5569b7475deb500193a64366', 65785152761160, 'run_5569b7475deb500193a64366', NULL, 'store-postgres', 'waiting', 'completed', '01a2caf6-efc2-77e1-9320-5567faffbf10', 9007199254740991, 34, 38, 1798701510588, 1798701511752, 1798701511802, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":4,"usage":{"requests":6,"inputTokens":4389,"outputTokens":23,"totalTokens":4412,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":6},"waits":{},"resumes":3,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-efc2-77e1-9320-5567faffbf10","lastWrite":"write_cac3fcdff9055e5bc35850e3","inputEntry":"entry_725b5c476e09c4f02d0ff68f","input":[1,1],"recorded":{"turn":4,"setup":"c5f9fb74c1c0d6d696faa995","from":"320a5491221ede752f7d3757","starts":["217cd3db556729db50b67066","1ff96472e730583cc2389199","ece4f5fc4de749cd8d7219db"],"count":7},"model":"test.chat/test","finishReason":"stop","tasksStarted":2,"approvalsAsked":1,"busyWakes":{"epoch":1798701510833,"count":2}}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"ec558c46ce21d4ae3d34d7aa","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_17c145571eba3c922d02364c', 'agent', 'run_17c145571eba3c922d02364c', 58437197769035, 'run_17c145571eba3c922d02364c', NULL, 'store-postgres', 'support', 'completed', '01a2caf6-f1cc-71d5-97e0-e52ef5002ea4', 9007199254740991, 11, 12, 1798701511109, 1798701511663, 1798701511701, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-f1cc-71d5-97e0-e52ef5002ea4","lastWrite":"write_72b72663b0fad4d01729c185","inputEntry":"entry_8ec2bb791ae9b31993bc1d6b","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 'agent', 'run_79b9f5f09365eafc1ced2784', 202239037502418, 'run_79b9f5f09365eafc1ced2784', NULL, 'store-postgres', 'support', 'aborted', '01a2caf6-f30a-7240-afa2-443fab63245f', 9007199254740991, 8, 10, 1798701511430, 1798701511639, 1798701511725, '{"status":"aborted"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2caf6-f30a-7240-afa2-443fab63245f","lastWrite":"write_0d000b58f0c2f16165d8dd64","inputEntry":"entry_c31524dc0659f2893b2c8c49","input":[1,1],"recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["43de3a417d75f4818c5a5532","055539df4a0b804c58caf46c","055539df4a0b804c58caf46c"],"count":1},"model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1,"leftAt":"entry_8874ac97240a13ec98b2488f"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"964675e7c7666e6984e0398a","depth":0}');
INSERT INTO reins.threads VALUES ('default', 'run_17c145571eba3c922d02364c', 58437197769035, 'entry_56c65ee05426efa353eb0ac7', NULL, 'support', NULL, 1798701511124, 1798701511663, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_5569b7475deb500193a64366', 65785152761160, 'entry_93851c3fa93d620b7aea6114', NULL, 'waiting', NULL, 1798701510608, 1798701511742, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_79b9f5f09365eafc1ced2784', 202239037502418, 'entry_77f168df738059f91ff62ed8', NULL, 'support', NULL, 1798701511445, 1798701511870, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_5bee5c0c2545fe9df1688460', 21778728857403, 'entry_5ff36db32080df46b3fc55de', NULL, 'support', NULL, 1798701509023, 1798701509483, NULL);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_87bb8d18eb170014822aab84', NULL, 'support', NULL, 1798701512302, 1798701512346, NULL);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_87bb8d18eb170014822aab84', 'entry_87bb8d18eb170014822aab84', 'support', NULL, 1798701512375, 1798701512375, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_e4c9ba62e57b337e0949a1e0', 114504430867270, 'entry_8e45e9d399def4b6002ae87b', NULL, 'support', NULL, 1798701509299, 1798701509919, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_99b701efc81c2b298dc42a22', 224118024422996, 'entry_67f3a82d47a80366973fba8e', NULL, 'billing', 'run_a26ed971f75fc918f421e785', 1798701509507, 1798701509926, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_22d1ed0ed7dcb2fc73161c67', 85972251365183, 'entry_cd13c2ceb309be7fdf0e8e9e', NULL, 'support', NULL, 1798701509741, 1798701510040, NULL);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_1003c7f086bc0cbadb25155c', NULL, 'support', NULL, 1798701512396, 1798701512447, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_a26ed971f75fc918f421e785', 224118024422996, 'entry_800d13ab9bd9d1d9c5e79703', NULL, 'support', NULL, 1798701509328, 1798701510197, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_b44dbb75ef44374d5922894a', 153962905535767, 'entry_318f5d341531af8067cbc7f6', NULL, 'support', NULL, 1798701509997, 1798701510532, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_1c55721266c88315becc7dfe', 1138421390094, 'entry_bb06a39e9323c0b8de7a0bb1', NULL, 'waiting', NULL, 1798701510425, 1798701510774, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_52e240eaa296f9d4b7ad0679', 65785152761160, 'entry_fb11aea001f325bf225999a8', NULL, 'billing', 'run_5569b7475deb500193a64366', 1798701510920, 1798701511349, NULL);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 6, 2, 2, 1086, 5, 1091, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'billing', 'test.chat/test', 4, 2, 2, 789, 5, 794, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 7, 4, 4, 1477, 11, 1488, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'waiting', 'test.chat/test', 6, 2, 2, 1556, 12, 1568, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'billing', 'test.chat/test', 0, 2, 2, 789, 5, 794, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 3, 4, 4, 2223, 12, 2235, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'waiting', 'test.chat/test', 0, 4, 4, 3600, 18, 3618, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 2, 2, 2, 1100, 5, 1105, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', 'team', 20818, 'a', 'support', 'test.chat/test', 4, 1, 1, 513, 3, 516, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 4, 4, 4, 2119, 17, 2136, 0, 0, 0, 0);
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
ALTER TABLE ONLY reins.piece_uses
    ADD CONSTRAINT piece_uses_key PRIMARY KEY (run_id, piece_id);
ALTER TABLE ONLY reins.pieces
    ADD CONSTRAINT pieces_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.questions
    ADD CONSTRAINT questions_key PRIMARY KEY (root_id, number);
ALTER TABLE ONLY reins.rate_use
    ADD CONSTRAINT rate_use_key PRIMARY KEY (name, expires_at);
ALTER TABLE ONLY reins.requests
    ADD CONSTRAINT requests_key PRIMARY KEY (run_id, turn);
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
CREATE INDEX piece_uses_by_piece ON reins.piece_uses USING btree (piece_id);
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
