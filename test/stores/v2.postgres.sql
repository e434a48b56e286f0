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
)
WITH (fillfactor='75');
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
INSERT INTO reins.approvals VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 1, 'run_5bdfee67aa5c6a0465796987', 'call_8dae52c24507acc24acf8805', 'support', 'refund', 'approved', 0, 1798710597815, NULL, 1798710597825, '{"input":{},"request":"call refund lookup","lineage":["run_5bdfee67aa5c6a0465796987"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false},"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_58e606c1fcec5247031c2714', 1, 'run_a59b9c942f16c4249b378178', 'call_40fc9e01d8536dcfb19fd136', 'billing', 'refund', 'approved', 0, 1798710598225, NULL, 1798710598241, '{"input":{},"request":"call ask","lineage":["run_a59b9c942f16c4249b378178","run_58e606c1fcec5247031c2714"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 1, 'run_1370d0ddc772c7cf3993ce94', 'call_f16c1cd3b311855cc7a658c6', 'billing', 'refund', 'approved', 0, 1798710599496, NULL, 1798710599506, '{"input":{},"request":"call build ask","lineage":["run_1370d0ddc772c7cf3993ce94","run_388e6397aa9a9ad1ae45ac1c"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 1, 'run_a87ca5f606b166bdbb86ef5a', 'call_327502c37227be985e534d6f', 'support', 'refund', 'cancelled', 0, 1798710600015, NULL, 1798710600038, '{"input":{},"request":"call refund","lineage":["run_a87ca5f606b166bdbb86ef5a"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 1, 'run_8d6c9bb76c57dffaef659cc4', 'call_73e6ebf62ab1b6f7ad9007ca', 'support', 'refund', 'pending', 0, 1798710600838, NULL, NULL, '{"input":{},"request":"call slow refund","lineage":["run_8d6c9bb76c57dffaef659cc4"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_0f24492954f94dee7dc818b7', 'run_f802b306f2ac812a803bbf5e', 1, 0, 'askUser', 'finished', 1798710599076, 1, '{"agent":"waiting","transcriptId":"call_041f0292a089442b909dd299","input":{"question":"Which order?"},"startedAt":1798710599088,"leasedUntil":1798710609088,"question":1}', '{"outcome":"ok","output":{"type":"text","value":"7"}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_802e5266a45156360a28b319', 'run_5bdfee67aa5c6a0465796987', 1, 1, 'lookup', 'finished', 1798710597865, 1, '{"agent":"support","transcriptId":"call_57b1e2cd8ecb48bdad59d855","input":{},"startedAt":1798710597880,"leasedUntil":1798710607880}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_54e4c03e9d3bf72757791c6b', 'run_56b8bd93a7f48880d4db9db6', 1, 0, 'lookup', 'finished', 1798710599896, 1, '{"agent":"support","transcriptId":"call_c064cbc4ee944bc1ae45b330","input":{},"startedAt":1798710599914,"leasedUntil":1798710609914}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_8dae52c24507acc24acf8805', 'run_5bdfee67aa5c6a0465796987', 1, 0, 'refund', 'finished', 1798710597929, 1, '{"agent":"support","transcriptId":"call_281d76263f7e4507b5dc73e1","input":{},"startedAt":1798710597952,"leasedUntil":1798710607952}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_327502c37227be985e534d6f', 'run_a87ca5f606b166bdbb86ef5a', 1, 0, 'refund', 'finished', 0, 0, '{"agent":"support","transcriptId":"call_d805f00e7ae3428cbf53fe67","input":{}}', '{"outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_40fc9e01d8536dcfb19fd136', 'run_a59b9c942f16c4249b378178', 1, 0, 'refund', 'finished', 1798710598359, 1, '{"agent":"billing","transcriptId":"call_17e8bfb5bc304bcab17943e3","input":{},"startedAt":1798710598373,"leasedUntil":1798710608373}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_1ba09a9387f30000af973719', 'run_3e998739cf0cc57eb431969b', 1, 0, 'build', 'finished', 1798710598027, 1, '{"agent":"support","transcriptId":"call_12ba5f06d14247a18c50e1c4","input":{},"startedAt":1798710598040,"leasedUntil":1798710608040,"jobId":"job_6a09c4b2d0b87d60db9e3eb1"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_55afddf052e019f18ae0ef67', 'run_58e606c1fcec5247031c2714', 1, 0, 'ask', 'finished', 1798710598024, 1, '{"agent":"support","transcriptId":"call_de302c3b87234519a11cecca","input":{"input":"call refund"},"startedAt":1798710598035,"leasedUntil":1798710608035,"childId":"run_a59b9c942f16c4249b378178"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_1e3bcdbc869660e149fa36a4', 'run_8fe9daab14f19ab0a8fe2117', 1, 0, 'lookup', 'finished', 1798710598684, 1, '{"agent":"support","transcriptId":"call_70dd7c3f5d084047b9328615","input":{},"startedAt":1798710598697,"leasedUntil":1798710608697}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_73e6ebf62ab1b6f7ad9007ca', 'run_8d6c9bb76c57dffaef659cc4', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_6970da186da74c35b8e79560","input":{}}', NULL, NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_f16c1cd3b311855cc7a658c6', 'run_1370d0ddc772c7cf3993ce94', 1, 0, 'refund', 'finished', 1798710599580, 1, '{"agent":"billing","transcriptId":"call_3cde026188fc472dbae69bf8","input":{},"startedAt":1798710599592,"leasedUntil":1798710609592}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_008f4a8cd91f21b6f8a85067', 'run_388e6397aa9a9ad1ae45ac1c', 1, 0, 'build', 'finished', 1798710599344, 1, '{"agent":"waiting","transcriptId":"call_f7ae51a2f3724931b1c809a9","input":{},"task":"t1","startedAt":1798710599372,"leasedUntil":1798710609372,"jobId":"job_799cfdadc4f0cc1c451bb91f"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_7fab2fa8272387dba83f8358', 'run_388e6397aa9a9ad1ae45ac1c', 1, 1, 'ask', 'finished', 1798710599344, 1, '{"agent":"waiting","transcriptId":"call_c99a34788c05488492d06b07","input":{"input":"call refund"},"task":"t2","startedAt":1798710599356,"leasedUntil":1798710609356,"childId":"run_1370d0ddc772c7cf3993ce94"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_c377a37d92e594680d5d2f53', 'run_8d6c9bb76c57dffaef659cc4', 1, 0, 'slow', 'claimed', 1798710600860, 1, '{"agent":"support","transcriptId":"call_ea84d4b2de704dd68dad5035","input":{},"startedAt":1798710600876,"leasedUntil":1798710610876,"progress":"Started.","progressId":"progress_6c9163988ce7613a666f106d"}', NULL, NULL, NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_bf77663d7542398493e52e5e', 'run_8d6c9bb76c57dffaef659cc4', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_3127d6ef206184a10ba23265', 'run_5bdfee67aa5c6a0465796987', NULL, 'run_5bdfee67aa5c6a0465796987', 1, 1, 1798710597780, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_97ebd9ec8df1c7fd3c9ce1b1', 'run_5bdfee67aa5c6a0465796987', 'entry_3127d6ef206184a10ba23265', 'run_5bdfee67aa5c6a0465796987', 2, 1, 1798710597801, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_281d76263f7e4507b5dc73e1","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_57b1e2cd8ecb48bdad59d855","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_65f1b5044b7569ec10e1819a', 'run_3e998739cf0cc57eb431969b', NULL, 'run_3e998739cf0cc57eb431969b', 1, 1, 1798710597953, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f5d259ccd1497fddf3963412', 'run_58e606c1fcec5247031c2714', NULL, 'run_58e606c1fcec5247031c2714', 1, 1, 1798710597971, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_72cb33afeb9ac62210b51503', 'run_3e998739cf0cc57eb431969b', 'entry_65f1b5044b7569ec10e1819a', 'run_3e998739cf0cc57eb431969b', 2, 1, 1798710597976, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_12ba5f06d14247a18c50e1c4","toolName":"build","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c6ae7e781864564028d0477d', 'run_58e606c1fcec5247031c2714', 'entry_f5d259ccd1497fddf3963412', 'run_58e606c1fcec5247031c2714', 2, 1, 1798710597989, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_de302c3b87234519a11cecca","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_51b096918748aba2e1c15a5a', 'run_5bdfee67aa5c6a0465796987', 'entry_97ebd9ec8df1c7fd3c9ce1b1', 'run_5bdfee67aa5c6a0465796987', 3, 1, 1798710598038, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_281d76263f7e4507b5dc73e1","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_57b1e2cd8ecb48bdad59d855","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_22e7cfe281c9bb7d5aca098b', 'run_5bdfee67aa5c6a0465796987', 'entry_51b096918748aba2e1c15a5a', 'run_5bdfee67aa5c6a0465796987', 4, 1, 1798710598069, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":623,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d966a917c3d081bf275ee86a', 'run_a59b9c942f16c4249b378178', NULL, 'run_a59b9c942f16c4249b378178', 1, 1, 1798710598199, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c732395725987014fdc5688e', 'run_a59b9c942f16c4249b378178', 'entry_d966a917c3d081bf275ee86a', 'run_a59b9c942f16c4249b378178', 2, 1, 1798710598214, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_17e8bfb5bc304bcab17943e3","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"6f00eb5fd1","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d31bd2cf9bdba1a527309578', 'run_a437e1d87598ed60348c6e34', NULL, 'run_a437e1d87598ed60348c6e34', 1, 1, 1798710598401, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e1e71ee2176def2ea693d3e8', 'run_a59b9c942f16c4249b378178', 'entry_c732395725987014fdc5688e', 'run_a59b9c942f16c4249b378178', 3, 1, 1798710598442, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_17e8bfb5bc304bcab17943e3","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8591f50f3add24cc4ebc9b9d', 'run_3e998739cf0cc57eb431969b', 'entry_72cb33afeb9ac62210b51503', 'run_3e998739cf0cc57eb431969b', 3, 1, 1798710598453, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_12ba5f06d14247a18c50e1c4","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_59389432cfa89d7787a3cce3', 'run_a59b9c942f16c4249b378178', 'entry_e1e71ee2176def2ea693d3e8', 'run_a59b9c942f16c4249b378178', 4, 1, 1798710598483, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"6f00eb5fd1","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b2d8943692edb4e045d166a3', 'run_3e998739cf0cc57eb431969b', 'entry_8591f50f3add24cc4ebc9b9d', 'run_3e998739cf0cc57eb431969b', 4, 1, 1798710598498, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":575,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0199b793af3d2f435152044b', 'run_a437e1d87598ed60348c6e34', 'entry_d31bd2cf9bdba1a527309578', 'run_a437e1d87598ed60348c6e34', 2, 1, 1798710598607, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_da5e80733b4e47cffb9c7357', 'run_8fe9daab14f19ab0a8fe2117', NULL, 'run_8fe9daab14f19ab0a8fe2117', 1, 1, 1798710598632, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_bea17fbeeb0265eb380b7f43', 'run_8fe9daab14f19ab0a8fe2117', 'entry_da5e80733b4e47cffb9c7357', 'run_8fe9daab14f19ab0a8fe2117', 2, 1, 1798710598650, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_70dd7c3f5d084047b9328615","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_85b710831e2b56c856ce4eb4', 'run_58e606c1fcec5247031c2714', 'entry_c6ae7e781864564028d0477d', 'run_58e606c1fcec5247031c2714', 3, 1, 1798710598726, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_de302c3b87234519a11cecca","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_69e75c5706f42e48630d65aa', 'run_8fe9daab14f19ab0a8fe2117', 'entry_bea17fbeeb0265eb380b7f43', 'run_8fe9daab14f19ab0a8fe2117', 3, 1, 1798710598732, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_70dd7c3f5d084047b9328615","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_010a1261a9125c57d9ddffa4', 'run_8fe9daab14f19ab0a8fe2117', 'entry_69e75c5706f42e48630d65aa', 'run_8fe9daab14f19ab0a8fe2117', 4, 1, 1798710598748, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_11cbf9a0aaadf04c22c5751e', 'run_8fe9daab14f19ab0a8fe2117', 'entry_010a1261a9125c57d9ddffa4', 'run_5de339e23ef2e733d93fbcbf', 5, 4, 1798710598886, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_fc518e378d02d085bf807fba', 'run_58e606c1fcec5247031c2714', 'entry_85b710831e2b56c856ce4eb4', 'run_58e606c1fcec5247031c2714', 4, 1, 1798710598747, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":581,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_3acd390d3f70d7314312a451', 'run_f802b306f2ac812a803bbf5e', NULL, 'run_f802b306f2ac812a803bbf5e', 1, 1, 1798710599021, '{"kind":"message","message":{"role":"user","content":"call askUser"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1644c0d783ffa3d428d53ff1', 'run_f802b306f2ac812a803bbf5e', 'entry_3acd390d3f70d7314312a451', 'run_f802b306f2ac812a803bbf5e', 2, 1, 1798710599038, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_041f0292a089442b909dd299","toolName":"askUser","input":{"question":"Which order?"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":754,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"6f00eb5fd1","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8db714cdb6d66691966cf98d', 'run_388e6397aa9a9ad1ae45ac1c', NULL, 'run_388e6397aa9a9ad1ae45ac1c', 1, 1, 1798710599168, '{"kind":"message","message":{"role":"user","content":"call build ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_894d192ba72fcc075e4877ea', 'run_388e6397aa9a9ad1ae45ac1c', 'entry_8db714cdb6d66691966cf98d', 'run_388e6397aa9a9ad1ae45ac1c', 2, 1, 1798710599182, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_f7ae51a2f3724931b1c809a9","toolName":"build","input":{}},{"type":"tool-call","toolCallId":"call_c99a34788c05488492d06b07","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":755,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"6f00eb5fd1","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_61688d59fe0e6aa706312cf2', 'run_f802b306f2ac812a803bbf5e', 'entry_1644c0d783ffa3d428d53ff1', 'run_f802b306f2ac812a803bbf5e', 3, 1, 1798710599206, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_041f0292a089442b909dd299","toolName":"askUser","output":{"type":"text","value":"7"}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_87c242429c939974ed6edcc0', 'run_f802b306f2ac812a803bbf5e', 'entry_61688d59fe0e6aa706312cf2', 'run_f802b306f2ac812a803bbf5e', 4, 1, 1798710599218, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":814,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"6f00eb5fd1","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_063a5c98c8e79880bc9a6ba3', 'run_388e6397aa9a9ad1ae45ac1c', 'entry_894d192ba72fcc075e4877ea', 'run_388e6397aa9a9ad1ae45ac1c', 3, 1, 1798710599300, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_f7ae51a2f3724931b1c809a9","toolName":"build","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}},{"type":"tool-result","toolCallId":"call_c99a34788c05488492d06b07","toolName":"ask","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e54b8ce900f9264b8434b34f', 'run_388e6397aa9a9ad1ae45ac1c', 'entry_063a5c98c8e79880bc9a6ba3', 'run_388e6397aa9a9ad1ae45ac1c', 4, 1, 1798710599324, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":906,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"6f00eb5fd1","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4057557298f07b2314fea1bc', 'run_1370d0ddc772c7cf3993ce94', NULL, 'run_1370d0ddc772c7cf3993ce94', 1, 1, 1798710599475, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_045a24fddedb4e43b8946daa', 'run_1370d0ddc772c7cf3993ce94', 'entry_4057557298f07b2314fea1bc', 'run_1370d0ddc772c7cf3993ce94', 2, 1, 1798710599489, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_3cde026188fc472dbae69bf8","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"6f00eb5fd1","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_77f416f133f433cd8942aaf6', 'run_1370d0ddc772c7cf3993ce94', 'entry_789b9cbc9ed49b746bcd5ccb', 'run_1370d0ddc772c7cf3993ce94', 4, 1, 1798710599662, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"6f00eb5fd1","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_69803da9a00a750bf9783e87', 'run_a87ca5f606b166bdbb86ef5a', 'entry_14fe425481937ebace81ad7e', 'run_a87ca5f606b166bdbb86ef5a', 2, 1, 1798710600000, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_d805f00e7ae3428cbf53fe67","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2d54065c1a2f912bf3bb0221', 'run_8fe9daab14f19ab0a8fe2117', 'entry_da5e80733b4e47cffb9c7357', 'run_b643b546ebf1f9d7ebd00328', 2, 1, 1798710599030, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_3626530395311af4e1d713e6', 'run_388e6397aa9a9ad1ae45ac1c', 'entry_e54b8ce900f9264b8434b34f', 'run_388e6397aa9a9ad1ae45ac1c', 5, 1, 1798710599985, '{"kind":"message","message":{"role":"user","content":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"},"task":{"id":"t1","toolCallId":"call_008f4a8cd91f21b6f8a85067","tool":"build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1df7b168619d543681b68344', 'run_388e6397aa9a9ad1ae45ac1c', 'entry_3626530395311af4e1d713e6', 'run_388e6397aa9a9ad1ae45ac1c', 6, 1, 1798710599985, '{"kind":"message","message":{"role":"user","content":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"},"task":{"id":"t2","toolCallId":"call_7fab2fa8272387dba83f8358","tool":"ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8c2aa22e5b6363a2a9b687b6', 'run_56b8bd93a7f48880d4db9db6', 'entry_b7546a75e7cfad5bba19cc22', 'run_56b8bd93a7f48880d4db9db6', 4, 1, 1798710600016, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a688f797b3616d233ab71afe', 'run_a87ca5f606b166bdbb86ef5a', 'entry_69803da9a00a750bf9783e87', 'run_a87ca5f606b166bdbb86ef5a', 3, 1, 1798710600108, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_d805f00e7ae3428cbf53fe67","toolName":"refund","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7dfb677da62e607181bc2f75', 'run_a87ca5f606b166bdbb86ef5a', 'entry_a688f797b3616d233ab71afe', 'run_19ffb7e13e19547db4082080', 4, 1, 1798710600197, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":589,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9f1175165b09c5fe0a87d732', 'kept', NULL, 'run_a5808518b0ade6b86d5a0f69', 1, 1, 1798710600705, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ebb49abc6edf0c4176908256', 'kept', 'entry_9f1175165b09c5fe0a87d732', 'run_a5808518b0ade6b86d5a0f69', 2, 1, 1798710600716, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_3cb8bb5eb64d47b1b8b3a6a1', 'open', NULL, 'run_8d6c9bb76c57dffaef659cc4', 1, 1, 1798710600817, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_16aae440c997430cad5f37ca', 'open', 'entry_3cb8bb5eb64d47b1b8b3a6a1', 'run_8d6c9bb76c57dffaef659cc4', 2, 1, 1798710600830, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_ea84d4b2de704dd68dad5035","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_6970da186da74c35b8e79560","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":519,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_789b9cbc9ed49b746bcd5ccb', 'run_1370d0ddc772c7cf3993ce94', 'entry_045a24fddedb4e43b8946daa', 'run_1370d0ddc772c7cf3993ce94', 3, 1, 1798710599649, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_3cde026188fc472dbae69bf8","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2216f8509fc85c7b7ec4c3b8', 'run_56b8bd93a7f48880d4db9db6', NULL, 'run_56b8bd93a7f48880d4db9db6', 1, 1, 1798710599696, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8df22b62148d931c9acbe52f', 'run_56b8bd93a7f48880d4db9db6', 'entry_2216f8509fc85c7b7ec4c3b8', 'run_56b8bd93a7f48880d4db9db6', 2, 1, 1798710599721, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_c064cbc4ee944bc1ae45b330","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"6f00eb5fd1","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f5dcdde484696c1a00a81eee', 'run_388e6397aa9a9ad1ae45ac1c', 'entry_1df7b168619d543681b68344', 'run_388e6397aa9a9ad1ae45ac1c', 7, 1, 1798710600013, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":986,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"6f00eb5fd1","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_14fe425481937ebace81ad7e', 'run_a87ca5f606b166bdbb86ef5a', NULL, 'run_a87ca5f606b166bdbb86ef5a', 1, 1, 1798710599948, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b7546a75e7cfad5bba19cc22', 'run_56b8bd93a7f48880d4db9db6', 'entry_8df22b62148d931c9acbe52f', 'run_56b8bd93a7f48880d4db9db6', 3, 1, 1798710599986, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_c064cbc4ee944bc1ae45b330","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 1, 'run_5bdfee67aa5c6a0465796987', 'run_start', 1798710597606, '{"type":"run_start","agent":"support","thread":"run_5bdfee67aa5c6a0465796987"}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 2, 'run_5bdfee67aa5c6a0465796987', 'message', 1798710597780, '{"type":"message","kind":"input","text":"call refund lookup","entries":["entry_3127d6ef206184a10ba23265"]}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 3, 'run_5bdfee67aa5c6a0465796987', 'turn_start', 1798710597780, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 4, 'run_5bdfee67aa5c6a0465796987', 'turn_end', 1798710597801, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_97ebd9ec8df1c7fd3c9ce1b1"}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 5, 'run_5bdfee67aa5c6a0465796987', 'tool_start', 1798710597801, '{"type":"tool_start","toolCallId":"call_8dae52c24507acc24acf8805","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 6, 'run_5bdfee67aa5c6a0465796987', 'tool_start', 1798710597801, '{"type":"tool_start","toolCallId":"call_802e5266a45156360a28b319","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 7, 'run_5bdfee67aa5c6a0465796987', 'approval_requested', 1798710597815, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_5bdfee67aa5c6a0465796987","askedBy":"run_5bdfee67aa5c6a0465796987","agent":"support","tool":"refund","toolCallId":"call_8dae52c24507acc24acf8805","input":{},"request":"call refund lookup","status":"pending","requestedAt":"2026-12-31T09:49:57.815Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 8, 'run_5bdfee67aa5c6a0465796987', 'approval_closed', 1798710597825, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_5bdfee67aa5c6a0465796987","askedBy":"run_5bdfee67aa5c6a0465796987","agent":"support","tool":"refund","toolCallId":"call_8dae52c24507acc24acf8805","input":{},"request":"call refund lookup","status":"approved","requestedAt":"2026-12-31T09:49:57.815Z","closedAt":"2026-12-31T09:49:57.825Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 1, 'run_3e998739cf0cc57eb431969b', 'run_start', 1798710597836, '{"type":"run_start","agent":"support","thread":"run_3e998739cf0cc57eb431969b"}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 1, 'run_58e606c1fcec5247031c2714', 'run_start', 1798710597871, '{"type":"run_start","agent":"support","thread":"run_58e606c1fcec5247031c2714"}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 9, 'run_5bdfee67aa5c6a0465796987', 'tool_end', 1798710597889, '{"type":"tool_end","toolCallId":"call_802e5266a45156360a28b319","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 2, 'run_3e998739cf0cc57eb431969b', 'message', 1798710597953, '{"type":"message","kind":"input","text":"call build","entries":["entry_65f1b5044b7569ec10e1819a"]}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 3, 'run_3e998739cf0cc57eb431969b', 'turn_start', 1798710597953, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 10, 'run_5bdfee67aa5c6a0465796987', 'tool_end', 1798710597956, '{"type":"tool_end","toolCallId":"call_8dae52c24507acc24acf8805","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 2, 'run_58e606c1fcec5247031c2714', 'message', 1798710597971, '{"type":"message","kind":"input","text":"call ask","entries":["entry_f5d259ccd1497fddf3963412"]}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 3, 'run_58e606c1fcec5247031c2714', 'turn_start', 1798710597971, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 4, 'run_3e998739cf0cc57eb431969b', 'turn_end', 1798710597976, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_72cb33afeb9ac62210b51503"}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 5, 'run_3e998739cf0cc57eb431969b', 'tool_start', 1798710597976, '{"type":"tool_start","toolCallId":"call_1ba09a9387f30000af973719","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 4, 'run_58e606c1fcec5247031c2714', 'turn_end', 1798710597989, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_c6ae7e781864564028d0477d"}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 5, 'run_58e606c1fcec5247031c2714', 'tool_start', 1798710597989, '{"type":"tool_start","toolCallId":"call_55afddf052e019f18ae0ef67","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 6, 'run_a59b9c942f16c4249b378178', 'run_start', 1798710598035, '{"type":"run_start","agent":"billing","thread":"run_a59b9c942f16c4249b378178","parentId":"run_58e606c1fcec5247031c2714"}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 11, 'run_5bdfee67aa5c6a0465796987', 'turn_start', 1798710598038, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 6, 'run_3e998739cf0cc57eb431969b', 'job_start', 1798710598040, '{"type":"job_start","jobId":"job_6a09c4b2d0b87d60db9e3eb1","toolCallId":"call_1ba09a9387f30000af973719"}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 12, 'run_5bdfee67aa5c6a0465796987', 'text_delta', 1798710598069, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 13, 'run_5bdfee67aa5c6a0465796987', 'turn_end', 1798710598069, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_22e7cfe281c9bb7d5aca098b"}');
INSERT INTO reins.events VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 14, 'run_5bdfee67aa5c6a0465796987', 'run_end', 1798710598145, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 7, 'run_a59b9c942f16c4249b378178', 'message', 1798710598199, '{"type":"message","kind":"input","text":"call refund","entries":["entry_d966a917c3d081bf275ee86a"]}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 8, 'run_a59b9c942f16c4249b378178', 'turn_start', 1798710598199, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 9, 'run_a59b9c942f16c4249b378178', 'turn_end', 1798710598214, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_c732395725987014fdc5688e"}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 10, 'run_a59b9c942f16c4249b378178', 'tool_start', 1798710598214, '{"type":"tool_start","toolCallId":"call_40fc9e01d8536dcfb19fd136","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 11, 'run_a59b9c942f16c4249b378178', 'approval_requested', 1798710598225, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_58e606c1fcec5247031c2714","askedBy":"run_a59b9c942f16c4249b378178","agent":"billing","tool":"refund","toolCallId":"call_40fc9e01d8536dcfb19fd136","input":{},"request":"call ask","status":"pending","requestedAt":"2026-12-31T09:49:58.225Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 13, 'run_a59b9c942f16c4249b378178', 'tool_end', 1798710598381, '{"type":"tool_end","toolCallId":"call_40fc9e01d8536dcfb19fd136","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_a437e1d87598ed60348c6e34', 2, 'run_a437e1d87598ed60348c6e34', 'message', 1798710598401, '{"type":"message","kind":"input","text":"stall","entries":["entry_d31bd2cf9bdba1a527309578"]}');
INSERT INTO reins.events VALUES ('default', 'run_a437e1d87598ed60348c6e34', 3, 'run_a437e1d87598ed60348c6e34', 'turn_start', 1798710598401, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_a437e1d87598ed60348c6e34', 4, 'run_a437e1d87598ed60348c6e34', 'text_delta', 1798710598429, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 12, 'run_3e998739cf0cc57eb431969b', 'run_end', 1798710598557, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 23, 'run_1370d0ddc772c7cf3993ce94', 'turn_start', 1798710599649, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 2, 'run_56b8bd93a7f48880d4db9db6', 'message', 1798710599696, '{"type":"message","kind":"input","text":"call lookup","entries":["entry_2216f8509fc85c7b7ec4c3b8"]}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 3, 'run_56b8bd93a7f48880d4db9db6', 'turn_start', 1798710599696, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 4, 'run_56b8bd93a7f48880d4db9db6', 'turn_end', 1798710599721, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_8df22b62148d931c9acbe52f"}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 5, 'run_56b8bd93a7f48880d4db9db6', 'tool_start', 1798710599721, '{"type":"tool_start","toolCallId":"call_54e4c03e9d3bf72757791c6b","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 33, 'run_388e6397aa9a9ad1ae45ac1c', 'text_delta', 1798710600013, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 34, 'run_388e6397aa9a9ad1ae45ac1c', 'turn_end', 1798710600013, '{"type":"turn_end","turn":3,"usage":{"requests":1,"inputTokens":983,"outputTokens":3,"totalTokens":986,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_f5dcdde484696c1a00a81eee"}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 12, 'run_56b8bd93a7f48880d4db9db6', 'run_end', 1798710600062, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 12, 'run_a59b9c942f16c4249b378178', 'approval_closed', 1798710598241, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_58e606c1fcec5247031c2714","askedBy":"run_a59b9c942f16c4249b378178","agent":"billing","tool":"refund","toolCallId":"call_40fc9e01d8536dcfb19fd136","input":{},"request":"call ask","status":"approved","requestedAt":"2026-12-31T09:49:58.225Z","closedAt":"2026-12-31T09:49:58.241Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_a437e1d87598ed60348c6e34', 1, 'run_a437e1d87598ed60348c6e34', 'run_start', 1798710598277, '{"type":"run_start","agent":"support","thread":"run_a437e1d87598ed60348c6e34"}');
INSERT INTO reins.events VALUES ('default', 'run_a437e1d87598ed60348c6e34', 5, 'run_a437e1d87598ed60348c6e34', 'abort', 1798710598454, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 1, 'run_8fe9daab14f19ab0a8fe2117', 'run_start', 1798710598500, '{"type":"run_start","agent":"support","thread":"run_8fe9daab14f19ab0a8fe2117"}');
INSERT INTO reins.events VALUES ('default', 'run_5de339e23ef2e733d93fbcbf', 1, 'run_5de339e23ef2e733d93fbcbf', 'run_start', 1798710598794, '{"type":"run_start","agent":"support","thread":"run_8fe9daab14f19ab0a8fe2117"}');
INSERT INTO reins.events VALUES ('default', 'run_b643b546ebf1f9d7ebd00328', 1, 'run_b643b546ebf1f9d7ebd00328', 'run_start', 1798710598919, '{"type":"run_start","agent":"support","thread":"run_8fe9daab14f19ab0a8fe2117"}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 1, 'run_f802b306f2ac812a803bbf5e', 'run_start', 1798710598948, '{"type":"run_start","agent":"waiting","thread":"run_f802b306f2ac812a803bbf5e"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 1, 'run_388e6397aa9a9ad1ae45ac1c', 'run_start', 1798710599100, '{"type":"run_start","agent":"waiting","thread":"run_388e6397aa9a9ad1ae45ac1c"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 21, 'run_1370d0ddc772c7cf3993ce94', 'approval_closed', 1798710599506, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_388e6397aa9a9ad1ae45ac1c","askedBy":"run_1370d0ddc772c7cf3993ce94","agent":"billing","tool":"refund","toolCallId":"call_f16c1cd3b311855cc7a658c6","input":{},"request":"call build ask","status":"approved","requestedAt":"2026-12-31T09:49:59.496Z","closedAt":"2026-12-31T09:49:59.506Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 1, 'run_56b8bd93a7f48880d4db9db6', 'run_start', 1798710599568, '{"type":"run_start","agent":"support","thread":"run_56b8bd93a7f48880d4db9db6"}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 1, 'run_a87ca5f606b166bdbb86ef5a', 'run_start', 1798710599824, '{"type":"run_start","agent":"support","thread":"run_a87ca5f606b166bdbb86ef5a"}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 7, 'run_a87ca5f606b166bdbb86ef5a', 'abort', 1798710600038, '{"type":"abort","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 8, 'run_a87ca5f606b166bdbb86ef5a', 'approval_closed', 1798710600038, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_a87ca5f606b166bdbb86ef5a","askedBy":"run_a87ca5f606b166bdbb86ef5a","agent":"support","tool":"refund","toolCallId":"call_327502c37227be985e534d6f","input":{},"request":"call refund","status":"cancelled","requestedAt":"2026-12-31T09:50:00.015Z","closedAt":"2026-12-31T09:50:00.038Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_19ffb7e13e19547db4082080', 1, 'run_19ffb7e13e19547db4082080', 'run_start', 1798710600123, '{"type":"run_start","agent":"support","thread":"run_a87ca5f606b166bdbb86ef5a","retryOf":"run_a87ca5f606b166bdbb86ef5a"}');
INSERT INTO reins.events VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 1, 'run_a5808518b0ade6b86d5a0f69', 'run_start', 1798710600663, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 1, 'run_8d6c9bb76c57dffaef659cc4', 'run_start', 1798710600761, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 7, 'run_3e998739cf0cc57eb431969b', 'job_end', 1798710598279, '{"type":"job_end","jobId":"job_6a09c4b2d0b87d60db9e3eb1","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 8, 'run_3e998739cf0cc57eb431969b', 'tool_end', 1798710598382, '{"type":"tool_end","toolCallId":"call_1ba09a9387f30000af973719","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 14, 'run_a59b9c942f16c4249b378178', 'turn_start', 1798710598442, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 10, 'run_3e998739cf0cc57eb431969b', 'text_delta', 1798710598498, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 11, 'run_3e998739cf0cc57eb431969b', 'turn_end', 1798710598498, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_b2d8943692edb4e045d166a3"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 28, 'run_388e6397aa9a9ad1ae45ac1c', 'task_end', 1798710599776, '{"type":"task_end","taskId":"t1","toolCallId":"call_008f4a8cd91f21b6f8a85067","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 6, 'run_56b8bd93a7f48880d4db9db6', 'paused', 1798710599793, '{"type":"paused","pauseId":"pause_96f9347caf6b9c528e65ac9d","toolCallId":"call_54e4c03e9d3bf72757791c6b"}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 2, 'run_a87ca5f606b166bdbb86ef5a', 'message', 1798710599948, '{"type":"message","kind":"input","text":"call refund","entries":["entry_14fe425481937ebace81ad7e"]}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 3, 'run_a87ca5f606b166bdbb86ef5a', 'turn_start', 1798710599948, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 9, 'run_56b8bd93a7f48880d4db9db6', 'turn_start', 1798710599986, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_3e998739cf0cc57eb431969b', 9, 'run_3e998739cf0cc57eb431969b', 'turn_start', 1798710598453, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 15, 'run_a59b9c942f16c4249b378178', 'text_delta', 1798710598483, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 16, 'run_a59b9c942f16c4249b378178', 'turn_end', 1798710598483, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_59389432cfa89d7787a3cce3"}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 17, 'run_a59b9c942f16c4249b378178', 'run_end', 1798710598549, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_a437e1d87598ed60348c6e34', 6, 'run_a437e1d87598ed60348c6e34', 'turn_end', 1798710598607, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"finishReason":"aborted","model":"test.chat/test","entry":"entry_0199b793af3d2f435152044b"}');
INSERT INTO reins.events VALUES ('default', 'run_a437e1d87598ed60348c6e34', 7, 'run_a437e1d87598ed60348c6e34', 'run_end', 1798710598607, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 2, 'run_8fe9daab14f19ab0a8fe2117', 'message', 1798710598632, '{"type":"message","kind":"input","text":"call lookup","entries":["entry_da5e80733b4e47cffb9c7357"]}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 3, 'run_8fe9daab14f19ab0a8fe2117', 'turn_start', 1798710598632, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 4, 'run_8fe9daab14f19ab0a8fe2117', 'turn_end', 1798710598650, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_bea17fbeeb0265eb380b7f43"}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 5, 'run_8fe9daab14f19ab0a8fe2117', 'tool_start', 1798710598650, '{"type":"tool_start","toolCallId":"call_1e3bcdbc869660e149fa36a4","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 18, 'run_58e606c1fcec5247031c2714', 'tool_end', 1798710598697, '{"type":"tool_end","toolCallId":"call_55afddf052e019f18ae0ef67","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 6, 'run_8fe9daab14f19ab0a8fe2117', 'tool_end', 1798710598701, '{"type":"tool_end","toolCallId":"call_1e3bcdbc869660e149fa36a4","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 19, 'run_58e606c1fcec5247031c2714', 'turn_start', 1798710598726, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 7, 'run_8fe9daab14f19ab0a8fe2117', 'turn_start', 1798710598732, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 8, 'run_8fe9daab14f19ab0a8fe2117', 'text_delta', 1798710598748, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 9, 'run_8fe9daab14f19ab0a8fe2117', 'turn_end', 1798710598748, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_010a1261a9125c57d9ddffa4"}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 20, 'run_58e606c1fcec5247031c2714', 'text_delta', 1798710598747, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 21, 'run_58e606c1fcec5247031c2714', 'turn_end', 1798710598747, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_fc518e378d02d085bf807fba"}');
INSERT INTO reins.events VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 10, 'run_8fe9daab14f19ab0a8fe2117', 'run_end', 1798710598779, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_58e606c1fcec5247031c2714', 22, 'run_58e606c1fcec5247031c2714', 'run_end', 1798710598787, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4}}');
INSERT INTO reins.events VALUES ('default', 'run_5de339e23ef2e733d93fbcbf', 2, 'run_5de339e23ef2e733d93fbcbf', 'compaction_start', 1798710598871, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_5de339e23ef2e733d93fbcbf', 3, 'run_5de339e23ef2e733d93fbcbf', 'compaction_end', 1798710598886, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_5de339e23ef2e733d93fbcbf', 4, 'run_5de339e23ef2e733d93fbcbf', 'run_end', 1798710598905, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_b643b546ebf1f9d7ebd00328', 2, 'run_b643b546ebf1f9d7ebd00328', 'navigation_start', 1798710599001, '{"type":"navigation_start","entry":"entry_da5e80733b4e47cffb9c7357"}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 2, 'run_f802b306f2ac812a803bbf5e', 'message', 1798710599021, '{"type":"message","kind":"input","text":"call askUser","entries":["entry_3acd390d3f70d7314312a451"]}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 3, 'run_f802b306f2ac812a803bbf5e', 'turn_start', 1798710599021, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_b643b546ebf1f9d7ebd00328', 3, 'run_b643b546ebf1f9d7ebd00328', 'navigation_end', 1798710599030, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 4, 'run_f802b306f2ac812a803bbf5e', 'turn_end', 1798710599038, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":745,"outputTokens":9,"totalTokens":754,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_1644c0d783ffa3d428d53ff1"}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 5, 'run_f802b306f2ac812a803bbf5e', 'tool_start', 1798710599038, '{"type":"tool_start","toolCallId":"call_0f24492954f94dee7dc818b7","tool":"askUser","input":{"question":"Which order?"}}');
INSERT INTO reins.events VALUES ('default', 'run_b643b546ebf1f9d7ebd00328', 4, 'run_b643b546ebf1f9d7ebd00328', 'run_end', 1798710599064, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 6, 'run_f802b306f2ac812a803bbf5e', 'question_asked', 1798710599088, '{"type":"question_asked","question":{"id":"q1","runId":"run_f802b306f2ac812a803bbf5e","askedBy":"run_f802b306f2ac812a803bbf5e","agent":"waiting","tool":"askUser","toolCallId":"call_0f24492954f94dee7dc818b7","input":{"question":"Which order?"},"request":"call askUser","schema":{"type":"string","pattern":"\\S"},"status":"pending","askedAt":"2026-12-31T09:49:59.088Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 7, 'run_f802b306f2ac812a803bbf5e', 'question_closed', 1798710599121, '{"type":"question_closed","question":{"id":"q1","runId":"run_f802b306f2ac812a803bbf5e","askedBy":"run_f802b306f2ac812a803bbf5e","agent":"waiting","tool":"askUser","toolCallId":"call_0f24492954f94dee7dc818b7","input":{"question":"Which order?"},"request":"call askUser","schema":{"type":"string","pattern":"\\S"},"status":"answered","askedAt":"2026-12-31T09:49:59.088Z","closedAt":"2026-12-31T09:49:59.121Z","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 8, 'run_f802b306f2ac812a803bbf5e', 'tool_end', 1798710599151, '{"type":"tool_end","toolCallId":"call_0f24492954f94dee7dc818b7","tool":"askUser","outcome":"ok","output":{"type":"text","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 2, 'run_388e6397aa9a9ad1ae45ac1c', 'message', 1798710599168, '{"type":"message","kind":"input","text":"call build ask","entries":["entry_8db714cdb6d66691966cf98d"]}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 3, 'run_388e6397aa9a9ad1ae45ac1c', 'turn_start', 1798710599168, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 4, 'run_388e6397aa9a9ad1ae45ac1c', 'turn_end', 1798710599182, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":746,"outputTokens":9,"totalTokens":755,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_894d192ba72fcc075e4877ea"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 5, 'run_388e6397aa9a9ad1ae45ac1c', 'tool_start', 1798710599182, '{"type":"tool_start","toolCallId":"call_008f4a8cd91f21b6f8a85067","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 6, 'run_388e6397aa9a9ad1ae45ac1c', 'tool_start', 1798710599182, '{"type":"tool_start","toolCallId":"call_7fab2fa8272387dba83f8358","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 9, 'run_f802b306f2ac812a803bbf5e', 'turn_start', 1798710599206, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 10, 'run_f802b306f2ac812a803bbf5e', 'text_delta', 1798710599218, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 11, 'run_f802b306f2ac812a803bbf5e', 'turn_end', 1798710599218, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":811,"outputTokens":3,"totalTokens":814,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_87c242429c939974ed6edcc0"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 7, 'run_388e6397aa9a9ad1ae45ac1c', 'tool_end', 1798710599235, '{"type":"tool_end","toolCallId":"call_008f4a8cd91f21b6f8a85067","tool":"build","outcome":"ok","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 8, 'run_388e6397aa9a9ad1ae45ac1c', 'task_start', 1798710599235, '{"type":"task_start","taskId":"t1","toolCallId":"call_008f4a8cd91f21b6f8a85067","tool":"build"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 9, 'run_388e6397aa9a9ad1ae45ac1c', 'tool_end', 1798710599241, '{"type":"tool_end","toolCallId":"call_7fab2fa8272387dba83f8358","tool":"ask","outcome":"ok","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 10, 'run_388e6397aa9a9ad1ae45ac1c', 'task_start', 1798710599241, '{"type":"task_start","taskId":"t2","toolCallId":"call_7fab2fa8272387dba83f8358","tool":"ask"}');
INSERT INTO reins.events VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 12, 'run_f802b306f2ac812a803bbf5e', 'run_end', 1798710599256, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 11, 'run_388e6397aa9a9ad1ae45ac1c', 'turn_start', 1798710599300, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 12, 'run_388e6397aa9a9ad1ae45ac1c', 'text_delta', 1798710599324, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 13, 'run_388e6397aa9a9ad1ae45ac1c', 'turn_end', 1798710599324, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":903,"outputTokens":3,"totalTokens":906,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_e54b8ce900f9264b8434b34f"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 16, 'run_1370d0ddc772c7cf3993ce94', 'message', 1798710599475, '{"type":"message","kind":"input","text":"call refund","entries":["entry_4057557298f07b2314fea1bc"]}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 17, 'run_1370d0ddc772c7cf3993ce94', 'turn_start', 1798710599475, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 18, 'run_1370d0ddc772c7cf3993ce94', 'turn_end', 1798710599489, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_045a24fddedb4e43b8946daa"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 19, 'run_1370d0ddc772c7cf3993ce94', 'tool_start', 1798710599489, '{"type":"tool_start","toolCallId":"call_f16c1cd3b311855cc7a658c6","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 20, 'run_1370d0ddc772c7cf3993ce94', 'approval_requested', 1798710599496, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_388e6397aa9a9ad1ae45ac1c","askedBy":"run_1370d0ddc772c7cf3993ce94","agent":"billing","tool":"refund","toolCallId":"call_f16c1cd3b311855cc7a658c6","input":{},"request":"call build ask","status":"pending","requestedAt":"2026-12-31T09:49:59.496Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 24, 'run_1370d0ddc772c7cf3993ce94', 'text_delta', 1798710599662, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 25, 'run_1370d0ddc772c7cf3993ce94', 'turn_end', 1798710599662, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_77f416f133f433cd8942aaf6"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 26, 'run_388e6397aa9a9ad1ae45ac1c', 'job_end', 1798710599673, '{"type":"job_end","jobId":"job_799cfdadc4f0cc1c451bb91f","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 14, 'run_1370d0ddc772c7cf3993ce94', 'run_start', 1798710599356, '{"type":"run_start","agent":"billing","thread":"run_1370d0ddc772c7cf3993ce94","parentId":"run_388e6397aa9a9ad1ae45ac1c"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 15, 'run_388e6397aa9a9ad1ae45ac1c', 'job_start', 1798710599372, '{"type":"job_start","jobId":"job_799cfdadc4f0cc1c451bb91f","toolCallId":"call_008f4a8cd91f21b6f8a85067"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 22, 'run_1370d0ddc772c7cf3993ce94', 'tool_end', 1798710599597, '{"type":"tool_end","toolCallId":"call_f16c1cd3b311855cc7a658c6","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 29, 'run_388e6397aa9a9ad1ae45ac1c', 'task_end', 1798710599842, '{"type":"task_end","taskId":"t2","toolCallId":"call_7fab2fa8272387dba83f8358","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 7, 'run_56b8bd93a7f48880d4db9db6', 'resumed', 1798710599875, '{"type":"resumed","pauseId":"pause_96f9347caf6b9c528e65ac9d","toolCallId":"call_54e4c03e9d3bf72757791c6b"}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 8, 'run_56b8bd93a7f48880d4db9db6', 'tool_end', 1798710599916, '{"type":"tool_end","toolCallId":"call_54e4c03e9d3bf72757791c6b","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 30, 'run_388e6397aa9a9ad1ae45ac1c', 'message', 1798710599985, '{"type":"message","kind":"task","text":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>","entries":["entry_3626530395311af4e1d713e6"]}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 31, 'run_388e6397aa9a9ad1ae45ac1c', 'message', 1798710599985, '{"type":"message","kind":"task","text":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>","entries":["entry_1df7b168619d543681b68344"]}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 32, 'run_388e6397aa9a9ad1ae45ac1c', 'turn_start', 1798710599985, '{"type":"turn_start","turn":3,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 10, 'run_56b8bd93a7f48880d4db9db6', 'text_delta', 1798710600016, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 11, 'run_56b8bd93a7f48880d4db9db6', 'turn_end', 1798710600016, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_8c2aa22e5b6363a2a9b687b6"}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 35, 'run_388e6397aa9a9ad1ae45ac1c', 'run_end', 1798710600089, '{"type":"run_end","status":"completed","usage":{"requests":5,"inputTokens":3421,"outputTokens":20,"totalTokens":3441,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":5}}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 9, 'run_a87ca5f606b166bdbb86ef5a', 'tool_end', 1798710600108, '{"type":"tool_end","toolCallId":"call_327502c37227be985e534d6f","tool":"refund","outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 10, 'run_a87ca5f606b166bdbb86ef5a', 'run_end', 1798710600108, '{"type":"run_end","status":"aborted","usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_19ffb7e13e19547db4082080', 2, 'run_19ffb7e13e19547db4082080', 'turn_start', 1798710600183, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_19ffb7e13e19547db4082080', 3, 'run_19ffb7e13e19547db4082080', 'text_delta', 1798710600197, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_19ffb7e13e19547db4082080', 4, 'run_19ffb7e13e19547db4082080', 'turn_end', 1798710600197, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_7dfb677da62e607181bc2f75"}');
INSERT INTO reins.events VALUES ('default', 'run_19ffb7e13e19547db4082080', 5, 'run_19ffb7e13e19547db4082080', 'run_end', 1798710600222, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 2, 'run_a5808518b0ade6b86d5a0f69', 'message', 1798710600705, '{"type":"message","kind":"input","text":"Héllo, 世界","entries":["entry_9f1175165b09c5fe0a87d732"]}');
INSERT INTO reins.events VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 3, 'run_a5808518b0ade6b86d5a0f69', 'turn_start', 1798710600705, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 4, 'run_a5808518b0ade6b86d5a0f69', 'text_delta', 1798710600716, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 5, 'run_a5808518b0ade6b86d5a0f69', 'turn_end', 1798710600716, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_ebb49abc6edf0c4176908256"}');
INSERT INTO reins.events VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 6, 'run_a5808518b0ade6b86d5a0f69', 'run_end', 1798710600738, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 2, 'run_8d6c9bb76c57dffaef659cc4', 'message', 1798710600817, '{"type":"message","kind":"input","text":"call slow refund","entries":["entry_3cb8bb5eb64d47b1b8b3a6a1"]}');
INSERT INTO reins.events VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 3, 'run_8d6c9bb76c57dffaef659cc4', 'turn_start', 1798710600817, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 4, 'run_8d6c9bb76c57dffaef659cc4', 'turn_end', 1798710600830, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_16aae440c997430cad5f37ca"}');
INSERT INTO reins.events VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 5, 'run_8d6c9bb76c57dffaef659cc4', 'tool_start', 1798710600830, '{"type":"tool_start","toolCallId":"call_c377a37d92e594680d5d2f53","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 6, 'run_8d6c9bb76c57dffaef659cc4', 'tool_start', 1798710600830, '{"type":"tool_start","toolCallId":"call_73e6ebf62ab1b6f7ad9007ca","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 27, 'run_1370d0ddc772c7cf3993ce94', 'run_end', 1798710599725, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 4, 'run_a87ca5f606b166bdbb86ef5a', 'turn_end', 1798710600000, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_69803da9a00a750bf9783e87"}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 5, 'run_a87ca5f606b166bdbb86ef5a', 'tool_start', 1798710600000, '{"type":"tool_start","toolCallId":"call_327502c37227be985e534d6f","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 6, 'run_a87ca5f606b166bdbb86ef5a', 'approval_requested', 1798710600015, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_a87ca5f606b166bdbb86ef5a","askedBy":"run_a87ca5f606b166bdbb86ef5a","agent":"support","tool":"refund","toolCallId":"call_327502c37227be985e534d6f","input":{},"request":"call refund","status":"pending","requestedAt":"2026-12-31T09:50:00.015Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 7, 'run_8d6c9bb76c57dffaef659cc4', 'approval_requested', 1798710600838, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_8d6c9bb76c57dffaef659cc4","askedBy":"run_8d6c9bb76c57dffaef659cc4","agent":"support","tool":"refund","toolCallId":"call_73e6ebf62ab1b6f7ad9007ca","input":{},"request":"call slow refund","status":"pending","requestedAt":"2026-12-31T09:50:00.838Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 8, 'run_8d6c9bb76c57dffaef659cc4', 'tool_progress', 1798710600893, '{"type":"tool_progress","toolCallId":"call_c377a37d92e594680d5d2f53","progress":"Started."}');
INSERT INTO reins.inbox VALUES ('default', 'item_b54ad0163d3055f94cf2c940', 'kept', 1, 'nextRun', NULL, 'queued', 1798710600750, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_6a09c4b2d0b87d60db9e3eb1', 'run_3e998739cf0cc57eb431969b', 'call_1ba09a9387f30000af973719', 'O0OBSeUh1hysHum6KjMZC2jgCYQemHLL', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","polled":true,"expiresAt":1798800598040,"handle":1798710598248}', '{"result":"Built."}');
INSERT INTO reins.jobs VALUES ('default', 'job_799cfdadc4f0cc1c451bb91f', 'run_388e6397aa9a9ad1ae45ac1c', 'call_008f4a8cd91f21b6f8a85067', 'RxO2zCPyGj73m2Ds-CwgFX8zLN8P1w_X', 'store-postgres', 'done', NULL, '{"agent":"waiting","tool":"build","polled":true,"expiresAt":1798800599372,"handle":1798710599581}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 'team', 'a', 1798710600663);
INSERT INTO reins.locks VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_a437e1d87598ed60348c6e34', 'arrived item_a4b793fe7646ec47823cdfa1', 1798710598546, '{"result":"01a2cb81-9a8f-7e39-aa2b-2361da431afc"}');
INSERT INTO reins.memos VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 'arrived item_7a0bca360f51be900a26dd62', 1798710599121, '{"result":"01a2cb81-9d2a-7767-8258-cb1c043ef058"}');
INSERT INTO reins.memos VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 'arrived item_9ca2b9131fa3f61afc991daa', 1798710600088, '{"result":"01a2cb81-a097-761f-af44-d0cb11af1b7a"}');
INSERT INTO reins.memos VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 'sandbox', 1798710610879, '{"result":"box-1","lasts":true}');
INSERT INTO reins.meta VALUES ('id', '2e46fc46-d010-4665-85c2-d076aa43ebb9');
INSERT INTO reins.meta VALUES ('migrations_applied', '2');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.meta VALUES ('needs_version_2', 'pauses, retries or whenClosed');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.migrations VALUES (2);
INSERT INTO reins.pauses VALUES ('default', 'pause_96f9347caf6b9c528e65ac9d', NULL, 'lookup', 1798710599564, 1798710599807, '{"caught":[]}');
INSERT INTO reins.piece_uses VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_3e998739cf0cc57eb431969b', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_3e998739cf0cc57eb431969b', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_58e606c1fcec5247031c2714', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_58e606c1fcec5247031c2714', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a59b9c942f16c4249b378178', 'c2a3b6224b4d957cb8d89e74');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a59b9c942f16c4249b378178', 'df237c09048531e37c8636ab');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a437e1d87598ed60348c6e34', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a437e1d87598ed60348c6e34', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_f802b306f2ac812a803bbf5e', '67ea8736ea7d3c39aca6f231');
INSERT INTO reins.piece_uses VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 'c5f9fb74c1c0d6d696faa995');
INSERT INTO reins.piece_uses VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', '67ea8736ea7d3c39aca6f231');
INSERT INTO reins.piece_uses VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 'c5f9fb74c1c0d6d696faa995');
INSERT INTO reins.piece_uses VALUES ('default', 'run_1370d0ddc772c7cf3993ce94', 'c2a3b6224b4d957cb8d89e74');
INSERT INTO reins.piece_uses VALUES ('default', 'run_1370d0ddc772c7cf3993ce94', 'df237c09048531e37c8636ab');
INSERT INTO reins.piece_uses VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', '830606d0e8151813778b2337');
INSERT INTO reins.piece_uses VALUES ('default', 'run_19ffb7e13e19547db4082080', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_19ffb7e13e19547db4082080', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.piece_uses VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 'ed61de6be079efe5dbb0c24b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 'eebacf35b6b3096f3dc0ac6d');
INSERT INTO reins.pieces VALUES ('default', 'ed61de6be079efe5dbb0c24b', '[{"type":"function","name":"lookup","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"quick","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"refund","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"expiring","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"flaky","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"endless","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"ask","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string","pattern":"\\S","description":"The task, with all that it takes to do it."}},"required":["input"],"additionalProperties":false},"description":"Give a task to the billing agent."},{"type":"function","name":"transfer_to_billing","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false},"description":"Hand the conversation to the billing agent."}]');
INSERT INTO reins.pieces VALUES ('default', 'eebacf35b6b3096f3dc0ac6d', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"ed61de6be079efe5dbb0c24b"}');
INSERT INTO reins.pieces VALUES ('default', 'c2a3b6224b4d957cb8d89e74', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"df237c09048531e37c8636ab"}');
INSERT INTO reins.pieces VALUES ('default', 'df237c09048531e37c8636ab', '[{"type":"function","name":"lookup","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"quick","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"refund","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"expiring","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"flaky","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"endless","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}]');
INSERT INTO reins.pieces VALUES ('default', '67ea8736ea7d3c39aca6f231', '[{"type":"function","name":"askUser","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"question":{"type":"string","pattern":"\\S","description":"One question, which the user can answer without seeing anything else."},"choices":{"description":"The answers to pick from. Leave out for free text.","maxItems":50,"type":"array","items":{"type":"string","minLength":1}}},"required":["question"],"additionalProperties":false},"description":"Ask the user a question, and wait for the answer. Use it when you cannot go on without one."},{"type":"function","name":"sleep","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"seconds":{"description":"How long to sleep.","anyOf":[{"type":"number","minimum":0},{"type":"null"}]},"until":{"description":"When to wake, such as 2030-01-31T09:00:00+01:00.","anyOf":[{"type":"string","format":"date-time","pattern":"^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$"},{"type":"null"}]}},"additionalProperties":false},"description":"Wait for some seconds or until a time, for at most 604800 seconds. The result has the current time."},{"type":"function","name":"ask","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string","pattern":"\\S","description":"The task, with all that it takes to do it."}},"required":["input"],"additionalProperties":false},"description":"Give a task to the billing agent."},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"wait_for_tasks","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"ids":{"description":"Wait for all of these. Leave out to wait for any one task.","anyOf":[{"maxItems":100,"type":"array","items":{"type":"string"}},{"type":"null"}]}},"additionalProperties":false},"description":"Wait until background tasks have ended. Use it when you have nothing else to do without their results."},{"type":"function","name":"cancel_task","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string","description":"Such as t1."}},"required":["id"],"additionalProperties":false},"description":"Cancel a background task. What it has done so far stays done."}]');
INSERT INTO reins.pieces VALUES ('default', 'c5f9fb74c1c0d6d696faa995', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"67ea8736ea7d3c39aca6f231"}');
INSERT INTO reins.pieces VALUES ('default', '830606d0e8151813778b2337', '{"role":"user","content":[{"type":"text","text":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>\n\nBackground task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"}]}');
INSERT INTO reins.questions VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 1, 'run_f802b306f2ac812a803bbf5e', 'call_0f24492954f94dee7dc818b7', 'waiting', 'askUser', 'answered', 1798710599088, NULL, 1798710599121, '{"input":{"question":"Which order?"},"request":"call askUser","lineage":["run_f802b306f2ac812a803bbf5e"],"schema":{"type":"string","pattern":"\\S"},"withdrawnBy":["run_f802b306f2ac812a803bbf5e"],"value":"7","signal":"item_7a0bca360f51be900a26dd62"}');
INSERT INTO reins.requests VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_3127d6ef206184a10ba23265","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_3e998739cf0cc57eb431969b', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_65f1b5044b7569ec10e1819a","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_58e606c1fcec5247031c2714', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_f5d259ccd1497fddf3963412","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_51b096918748aba2e1c15a5a","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_a59b9c942f16c4249b378178', 1, '{"setup":"c2a3b6224b4d957cb8d89e74","tip":"entry_d966a917c3d081bf275ee86a","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_a437e1d87598ed60348c6e34', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_d31bd2cf9bdba1a527309578","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_a59b9c942f16c4249b378178', 2, '{"setup":"c2a3b6224b4d957cb8d89e74","tip":"entry_e1e71ee2176def2ea693d3e8","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_3e998739cf0cc57eb431969b', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_8591f50f3add24cc4ebc9b9d","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_da5e80733b4e47cffb9c7357","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_69e75c5706f42e48630d65aa","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_58e606c1fcec5247031c2714', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_85b710831e2b56c856ce4eb4","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 1, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_3acd390d3f70d7314312a451","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 1, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_8db714cdb6d66691966cf98d","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 2, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_61688d59fe0e6aa706312cf2","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 2, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_063a5c98c8e79880bc9a6ba3","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_1370d0ddc772c7cf3993ce94', 1, '{"setup":"c2a3b6224b4d957cb8d89e74","tip":"entry_4057557298f07b2314fea1bc","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_1370d0ddc772c7cf3993ce94', 2, '{"setup":"c2a3b6224b4d957cb8d89e74","tip":"entry_789b9cbc9ed49b746bcd5ccb","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_2216f8509fc85c7b7ec4c3b8","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_14fe425481937ebace81ad7e","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 3, '{"setup":"c5f9fb74c1c0d6d696faa995","tip":"entry_1df7b168619d543681b68344","shared":3,"messages":[[4,4],"830606d0e8151813778b2337"]}');
INSERT INTO reins.requests VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 2, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_b7546a75e7cfad5bba19cc22","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_19ffb7e13e19547db4082080', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_a688f797b3616d233ab71afe","shared":0,"messages":[[1,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_9f1175165b09c5fe0a87d732","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 1, '{"setup":"eebacf35b6b3096f3dc0ac6d","tip":"entry_3cb8bb5eb64d47b1b8b3a6a1","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.resources VALUES ('default', 'thread:run_5bdfee67aa5c6a0465796987', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_3e998739cf0cc57eb431969b', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_58e606c1fcec5247031c2714', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_a59b9c942f16c4249b378178', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_a437e1d87598ed60348c6e34', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_8fe9daab14f19ab0a8fe2117', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_f802b306f2ac812a803bbf5e', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_388e6397aa9a9ad1ae45ac1c', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_1370d0ddc772c7cf3993ce94', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_56b8bd93a7f48880d4db9db6', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_a87ca5f606b166bdbb86ef5a', 2, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_5bdfee67aa5c6a0465796987', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a59b9c942f16c4249b378178', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_3e998739cf0cc57eb431969b', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a437e1d87598ed60348c6e34', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_58e606c1fcec5247031c2714', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_5de339e23ef2e733d93fbcbf', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_b643b546ebf1f9d7ebd00328', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_f802b306f2ac812a803bbf5e', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_1370d0ddc772c7cf3993ce94', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', NULL, '{"text":""}');
INSERT INTO reins.run_contents VALUES ('default', 'run_19ffb7e13e19547db4082080', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 'agent', 'run_5bdfee67aa5c6a0465796987', 57165237420482, 'run_5bdfee67aa5c6a0465796987', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-97ef-7af0-80eb-d5becc063a41', 9007199254740991, 12, 14, 1798710597606, 1798710598069, 1798710598145, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-97ef-7af0-80eb-d5becc063a41","lastWrite":"write_390955b28c4c3cf75aa7e629","inputEntry":"entry_3127d6ef206184a10ba23265","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_3e998739cf0cc57eb431969b', 'agent', 'run_3e998739cf0cc57eb431969b', 281233972420162, 'run_3e998739cf0cc57eb431969b', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-98d0-7a65-b596-1fd07537b4c5', 9007199254740991, 12, 12, 1798710597836, 1798710598498, 1798710598557, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-98d0-7a65-b596-1fd07537b4c5","lastWrite":"write_d7c21b8ee95ade87fff12cf0","inputEntry":"entry_65f1b5044b7569ec10e1819a","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_a59b9c942f16c4249b378178', 'agent', 'run_a59b9c942f16c4249b378178', 259966484291337, 'run_58e606c1fcec5247031c2714', 'run_58e606c1fcec5247031c2714', 'store-postgres', 'billing', 'completed', '01a2cb81-99c6-7300-876d-be499f1465c1', 9007199254740991, 0, 0, 1798710598035, 1798710598483, 1798710598549, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-99c6-7300-876d-be499f1465c1","lastWrite":"write_9b62e3ecd88145127f370126","inputEntry":"entry_d966a917c3d081bf275ee86a","input":[1,1],"recorded":{"turn":2,"setup":"c2a3b6224b4d957cb8d89e74","from":"0a955f123da2c4a596c14fee","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop","endCursor":17}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_55afddf052e019f18ae0ef67"}');
INSERT INTO reins.runs VALUES ('default', 'run_a437e1d87598ed60348c6e34', 'agent', 'run_a437e1d87598ed60348c6e34', 177746812345673, 'run_a437e1d87598ed60348c6e34', NULL, 'store-postgres', 'support', 'aborted', '01a2cb81-9a8f-7e39-aa2b-2361da431afc', 9007199254740991, 8, 7, 1798710598277, 1798710598454, 1798710598607, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-9a8f-7e39-aa2b-2361da431afc","lastWrite":"write_52118d116f9638338916fadf","inputEntry":"entry_d31bd2cf9bdba1a527309578","input":[1,1],"recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["43de3a417d75f4818c5a5532","055539df4a0b804c58caf46c","055539df4a0b804c58caf46c"],"count":1},"model":"test.chat/test","finishReason":"aborted","leftAt":"entry_0199b793af3d2f435152044b"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 'agent', 'run_8fe9daab14f19ab0a8fe2117', 32344426954794, 'run_8fe9daab14f19ab0a8fe2117', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-9b6c-71d0-a5d7-e333d4a9fd80', 9007199254740991, 9, 10, 1798710598500, 1798710598748, 1798710598779, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-9b6c-71d0-a5d7-e333d4a9fd80","lastWrite":"write_fdab47e5645d54f6942442b3","inputEntry":"entry_da5e80733b4e47cffb9c7357","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_58e606c1fcec5247031c2714', 'agent', 'run_58e606c1fcec5247031c2714', 259966484291337, 'run_58e606c1fcec5247031c2714', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-98f8-7273-9209-9dd4ffb6399a', 9007199254740991, 19, 22, 1798710597871, 1798710598747, 1798710598787, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-98f8-7273-9209-9dd4ffb6399a","lastWrite":"write_3630e3a1f94a17f20b3639e4","inputEntry":"entry_f5d259ccd1497fddf3963412","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop","approvalsAsked":1,"busyWakes":{"epoch":1798710597943,"count":2}}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_5de339e23ef2e733d93fbcbf', 'compaction', 'run_8fe9daab14f19ab0a8fe2117', 32344426954794, 'run_5de339e23ef2e733d93fbcbf', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-9c8f-7449-abf3-0c95322b9ee8', 9007199254740991, 9, 4, 1798710598794, 1798710598886, 1798710598905, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2cb81-9c8f-7449-abf3-0c95322b9ee8","lastWrite":"write_ac9ae5ea78a4a2b4aae55298"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"9fed71cea4cbe09b517afa93","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_b643b546ebf1f9d7ebd00328', 'navigation', 'run_8fe9daab14f19ab0a8fe2117', 32344426954794, 'run_b643b546ebf1f9d7ebd00328', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-9d0b-7bdb-888d-5008bbf62431', 9007199254740991, 9, 4, 1798710598919, 1798710599030, 1798710599064, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2cb81-9d0b-7bdb-888d-5008bbf62431","lastWrite":"write_5ba194518e2fb47428a81bdc"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"8a864af3654fcdfe9dc49136","depth":0,"summary":{"entry":"entry_da5e80733b4e47cffb9c7357","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 'agent', 'run_f802b306f2ac812a803bbf5e', 173431672752504, 'run_f802b306f2ac812a803bbf5e', NULL, 'store-postgres', 'waiting', 'completed', '01a2cb81-9d2a-7767-8258-cb1c043ef058', 9007199254740991, 11, 12, 1798710598948, 1798710599218, 1798710599256, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-9d2a-7767-8258-cb1c043ef058","lastWrite":"write_5be3b7c6c64f7ef8b78d0342","inputEntry":"entry_3acd390d3f70d7314312a451","input":[1,1],"recorded":{"turn":2,"setup":"c5f9fb74c1c0d6d696faa995","from":"320a5491221ede752f7d3757","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop","questionsAsked":1,"questions":0}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"c56ad3fb0934939507a5ebf7","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 'agent', 'run_388e6397aa9a9ad1ae45ac1c', 79971794696407, 'run_388e6397aa9a9ad1ae45ac1c', NULL, 'store-postgres', 'waiting', 'completed', '01a2cb81-9dc0-77b9-b0ac-4cc58f625e09', 9007199254740991, 31, 35, 1798710599100, 1798710600039, 1798710600089, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":3,"usage":{"requests":5,"inputTokens":3421,"outputTokens":20,"totalTokens":3441,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":5},"waits":{},"resumes":3,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-9dc0-77b9-b0ac-4cc58f625e09","lastWrite":"write_8caa6e13f0083e51af8b51bf","inputEntry":"entry_8db714cdb6d66691966cf98d","input":[1,1],"recorded":{"turn":3,"setup":"c5f9fb74c1c0d6d696faa995","from":"320a5491221ede752f7d3757","starts":["34888c51088335181b22249e","8e6529178d14e85c36b0124b","151372bde1f7055a0c73b5ce"],"count":5},"model":"test.chat/test","finishReason":"stop","tasksStarted":2,"approvalsAsked":1,"busyWakes":{"epoch":1798710599286,"count":2}}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"ec558c46ce21d4ae3d34d7aa","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_1370d0ddc772c7cf3993ce94', 'agent', 'run_1370d0ddc772c7cf3993ce94', 79971794696407, 'run_388e6397aa9a9ad1ae45ac1c', 'run_388e6397aa9a9ad1ae45ac1c', 'store-postgres', 'billing', 'completed', '01a2cb81-9ee3-7c52-8809-3909af05a075', 9007199254740991, 0, 0, 1798710599356, 1798710599662, 1798710599725, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-9ee3-7c52-8809-3909af05a075","lastWrite":"write_014029e2109c5c8918a2087c","inputEntry":"entry_4057557298f07b2314fea1bc","input":[1,1],"recorded":{"turn":2,"setup":"c2a3b6224b4d957cb8d89e74","from":"0a955f123da2c4a596c14fee","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop","endCursor":27}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_7fab2fa8272387dba83f8358","taskOwners":["run_388e6397aa9a9ad1ae45ac1c"]}');
INSERT INTO reins.runs VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 'agent', 'run_56b8bd93a7f48880d4db9db6', 167559588848483, 'run_56b8bd93a7f48880d4db9db6', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-9f97-78d4-889e-687778086218', 9007199254740991, 11, 12, 1798710599568, 1798710600016, 1798710600062, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-9f97-78d4-889e-687778086218","lastWrite":"write_798ca170d3cde893abdaac88","inputEntry":"entry_2216f8509fc85c7b7ec4c3b8","input":[1,1],"recorded":{"turn":2,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 'agent', 'run_a87ca5f606b166bdbb86ef5a', 110742877689446, 'run_a87ca5f606b166bdbb86ef5a', NULL, 'store-postgres', 'support', 'aborted', '01a2cb81-a097-761f-af44-d0cb11af1b7a', 9007199254740991, 8, 10, 1798710599824, 1798710600038, 1798710600108, '{"status":"aborted"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-a097-761f-af44-d0cb11af1b7a","lastWrite":"write_8916a50d3710ef0b40a61489","inputEntry":"entry_14fe425481937ebace81ad7e","input":[1,1],"recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["43de3a417d75f4818c5a5532","055539df4a0b804c58caf46c","055539df4a0b804c58caf46c"],"count":1},"model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1,"leftAt":"entry_a688f797b3616d233ab71afe"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"964675e7c7666e6984e0398a","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_19ffb7e13e19547db4082080', 'agent', 'run_a87ca5f606b166bdbb86ef5a', 110742877689446, 'run_19ffb7e13e19547db4082080', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-a1bf-7765-8a13-6db7c28d7f82', 9007199254740991, 6, 5, 1798710600123, 1798710600197, 1798710600222, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"input":[1,1],"inputEntry":"entry_14fe425481937ebace81ad7e","fence":2,"execution":"01a2cb81-a1bf-7765-8a13-6db7c28d7f82","lastWrite":"write_e80978aa790d5ef11fdb7aa9","recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["151372bde1f7055a0c73b5ce","6241db2d4ff02f212b449709","43de3a417d75f4818c5a5532"],"count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"reject","hash":"","depth":0,"retry":{"of":"run_a87ca5f606b166bdbb86ef5a","tip":"entry_a688f797b3616d233ab71afe","returners":["run_a87ca5f606b166bdbb86ef5a"]}}');
INSERT INTO reins.runs VALUES ('default', 'run_a5808518b0ade6b86d5a0f69', 'agent', 'kept', 263152410249164, 'run_a5808518b0ade6b86d5a0f69', NULL, 'store-postgres', 'support', 'completed', '01a2cb81-a3db-704f-b3f6-e8d9168f86aa', 9007199254740991, 6, 6, 1798710600663, 1798710600716, 1798710600738, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cb81-a3db-704f-b3f6-e8d9168f86aa","lastWrite":"write_81f460db8308705915a097c7","inputEntry":"entry_9f1175165b09c5fe0a87d732","input":[1,1],"recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["43de3a417d75f4818c5a5532","055539df4a0b804c58caf46c","055539df4a0b804c58caf46c"],"count":1},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_8d6c9bb76c57dffaef659cc4', 'agent', 'open', 249516274471596, 'run_8d6c9bb76c57dffaef659cc4', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2cb81-a440-7781-ac0b-d4ff42423e50', 1798710600808, 8, 8, 1798710600761, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{"call_73e6ebf62ab1b6f7ad9007ca":{"kind":"approval"}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2cb81-a440-7781-ac0b-d4ff42423e50","lastWrite":"write_5e7a3b58bd727d0ef16a8fa6","inputEntry":"entry_3cb8bb5eb64d47b1b8b3a6a1","input":[1,1],"recorded":{"turn":1,"setup":"eebacf35b6b3096f3dc0ac6d","from":"be0ff004b90acf6be8c259ac","starts":["43de3a417d75f4818c5a5532","055539df4a0b804c58caf46c","055539df4a0b804c58caf46c"],"count":1},"lastAnswer":"entry_16aae440c997430cad5f37ca","model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1,"hadCleanup":true}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.threads VALUES ('default', 'run_388e6397aa9a9ad1ae45ac1c', 79971794696407, 'entry_f5dcdde484696c1a00a81eee', NULL, 'waiting', NULL, 1798710599113, 1798710600013, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_56b8bd93a7f48880d4db9db6', 167559588848483, 'entry_8c2aa22e5b6363a2a9b687b6', NULL, 'support', NULL, 1798710599585, 1798710600016, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_a87ca5f606b166bdbb86ef5a', 110742877689446, 'entry_7dfb677da62e607181bc2f75', NULL, 'support', NULL, 1798710599851, 1798710600197, NULL);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_ebb49abc6edf0c4176908256', NULL, 'support', NULL, 1798710600672, 1798710600716, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_5bdfee67aa5c6a0465796987', 57165237420482, 'entry_22e7cfe281c9bb7d5aca098b', NULL, 'support', NULL, 1798710597625, 1798710598069, NULL);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_ebb49abc6edf0c4176908256', 'entry_ebb49abc6edf0c4176908256', 'support', NULL, 1798710600745, 1798710600745, NULL);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_16aae440c997430cad5f37ca', NULL, 'support', NULL, 1798710600776, 1798710600830, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_a59b9c942f16c4249b378178', 259966484291337, 'entry_59389432cfa89d7787a3cce3', NULL, 'billing', 'run_58e606c1fcec5247031c2714', 1798710598035, 1798710598483, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_3e998739cf0cc57eb431969b', 281233972420162, 'entry_b2d8943692edb4e045d166a3', NULL, 'support', NULL, 1798710597861, 1798710598498, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_a437e1d87598ed60348c6e34', 177746812345673, 'entry_0199b793af3d2f435152044b', NULL, 'support', NULL, 1798710598301, 1798710598607, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_58e606c1fcec5247031c2714', 259966484291337, 'entry_fc518e378d02d085bf807fba', NULL, 'support', NULL, 1798710597894, 1798710598747, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_8fe9daab14f19ab0a8fe2117', 32344426954794, 'entry_2d54065c1a2f912bf3bb0221', NULL, 'support', NULL, 1798710598517, 1798710599030, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_f802b306f2ac812a803bbf5e', 173431672752504, 'entry_87c242429c939974ed6edcc0', NULL, 'waiting', NULL, 1798710598961, 1798710599218, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_1370d0ddc772c7cf3993ce94', 79971794696407, 'entry_77f416f133f433cd8942aaf6', NULL, 'billing', 'run_388e6397aa9a9ad1ae45ac1c', 1798710599356, 1798710599662, NULL);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'billing', 'test.chat/test', 1, 2, 2, 789, 5, 794, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 1, 2, 2, 1091, 10, 1101, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 2, 8, 8, 3699, 23, 3722, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'waiting', 'test.chat/test', 0, 2, 2, 1556, 12, 1568, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'billing', 'test.chat/test', 7, 2, 2, 789, 5, 794, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'waiting', 'test.chat/test', 7, 3, 3, 2632, 15, 2647, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 3, 2, 2, 1087, 5, 1092, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 6, 2, 2, 1100, 5, 1105, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', 'team', 20818, 'a', 'support', 'test.chat/test', 4, 1, 1, 513, 3, 516, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 4, 2, 2, 1028, 7, 1035, 0, 0, 0, 0);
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
