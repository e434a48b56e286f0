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
INSERT INTO reins.approvals VALUES ('default', 'run_08cf8578489042aee856416c', 1, 'run_08cf8578489042aee856416c', 'call_c44a18dd6bdd9a98e151ec46', 'support', 'refund', 'approved', 0, 1798597380851, NULL, 1798597380863, '{"input":{},"lineage":["run_08cf8578489042aee856416c"],"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_d971637e734f139c84d22bfe', 1, 'run_688f1be689c272503636121c', 'call_cd6021e64e6492824d264dc8', 'billing', 'refund', 'approved', 0, 1798597381314, NULL, 1798597381323, '{"input":{},"lineage":["run_688f1be689c272503636121c","run_d971637e734f139c84d22bfe"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_a72e09fcc04ed200d6622098', 1, 'run_8d505faa66deb1118d28dcf8', 'call_4b53b75b16b911ff9ce8f31e', 'billing', 'refund', 'approved', 0, 1798597382643, NULL, 1798597382660, '{"input":{},"lineage":["run_8d505faa66deb1118d28dcf8","run_a72e09fcc04ed200d6622098"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 1, 'run_62664069dd72fb5708e1c6c3', 'call_70ffd305b92555dcd485fa03', 'support', 'refund', 'pending', 0, 1798597383430, NULL, NULL, '{"input":{},"lineage":["run_62664069dd72fb5708e1c6c3"]}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_84be1a79200014293e95363f', 'run_62664069dd72fb5708e1c6c3', 1, 0, 'slow', 'claimed', 1798597383457, 1, '{"agent":"support","transcriptId":"call_8405bf0b953348c783fa01c8","input":{},"leasedUntil":1798597393473,"progress":"Started.","progressId":"progress_01f140b3a7c0de653e384660"}', NULL, NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_4e8fd834209c41a5f59c91f2', 'run_08cf8578489042aee856416c', 1, 1, 'lookup', 'finished', 1798597380890, 1, '{"agent":"support","transcriptId":"call_9f93f35e540d43cfbcf2ac75","input":{},"leasedUntil":1798597390910}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_c44a18dd6bdd9a98e151ec46', 'run_08cf8578489042aee856416c', 1, 0, 'refund', 'finished', 1798597380978, 1, '{"agent":"support","transcriptId":"call_155c9125b2dd4170a99dc1b8","input":{},"leasedUntil":1798597391010}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_cd6021e64e6492824d264dc8', 'run_688f1be689c272503636121c', 1, 0, 'refund', 'finished', 1798597381408, 1, '{"agent":"billing","transcriptId":"call_78c7de196c284fec981564fe","input":{},"leasedUntil":1798597391419}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_9b10cb75919659fe60ef406a', 'run_d77e2df19ee051d483b3f597', 1, 0, 'build', 'finished', 1798597381102, 1, '{"agent":"support","transcriptId":"call_41ceec6a8b1f4e1eb735e74d","input":{},"leasedUntil":1798597391136,"jobId":"job_b615b371ea337d7472a97d49"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_94ce5c7673226f270cc6e3a5', 'run_d971637e734f139c84d22bfe', 1, 0, 'ask', 'finished', 1798597381104, 1, '{"agent":"support","transcriptId":"call_465466d5185a41229a829bbf","input":{"input":"call refund"},"leasedUntil":1798597391138,"childId":"run_688f1be689c272503636121c"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_4b53b75b16b911ff9ce8f31e', 'run_8d505faa66deb1118d28dcf8', 1, 0, 'refund', 'finished', 1798597382722, 1, '{"agent":"billing","transcriptId":"call_96b18efca2694150937f2f11","input":{},"leasedUntil":1798597392733}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_ff36528b4c5da65f4460678a', 'run_8f05d2f4f455d951e9a41c85', 1, 0, 'lookup', 'finished', 1798597381776, 1, '{"agent":"support","transcriptId":"call_c1cff25948b74715a02c995a","input":{},"leasedUntil":1798597391787}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_b9989c953f54c254bcad948f', 'run_a72e09fcc04ed200d6622098', 1, 0, 'build', 'finished', 1798597382493, 1, '{"agent":"waiting","transcriptId":"call_c88a2c3579a049cdb246a11f","input":{},"task":"t1","leasedUntil":1798597392508,"jobId":"job_859290d71da5545b715f956d"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_4ea845ae43edd7d0d0fa6b37', 'run_c11357bbaaf67cd6bae8743d', 1, 0, 'askUser', 'finished', 1798597382172, 1, '{"agent":"waiting","transcriptId":"call_83a4c577448b40119e3ee1fc","input":{"question":"Which order?"},"leasedUntil":1798597392204,"question":1}', '{"outcome":"ok","output":{"type":"text","value":"7"}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_442e1842edb031c3c5118c36', 'run_a72e09fcc04ed200d6622098', 1, 1, 'ask', 'finished', 1798597382496, 1, '{"agent":"waiting","transcriptId":"call_cedd034bef744660b712d799","input":{"input":"call refund"},"task":"t2","leasedUntil":1798597392520,"childId":"run_8d505faa66deb1118d28dcf8"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_70ffd305b92555dcd485fa03', 'run_62664069dd72fb5708e1c6c3', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_d5f0edfbb60d4111aaae71b5","input":{}}', NULL, NULL, NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_3022cbd1d6928cdfa015e5f2', 'run_62664069dd72fb5708e1c6c3', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_7a206eef9a679885fe6a0867', 'run_08cf8578489042aee856416c', NULL, 'run_08cf8578489042aee856416c', 1, 1, 1798597380818, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c37d86e0a4ca30d7555f8da4', 'run_08cf8578489042aee856416c', 'entry_7a206eef9a679885fe6a0867', 'run_08cf8578489042aee856416c', 2, 1, 1798597380840, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_155c9125b2dd4170a99dc1b8","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_9f93f35e540d43cfbcf2ac75","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e99af46c566b7c26d7aed357', 'run_d971637e734f139c84d22bfe', NULL, 'run_d971637e734f139c84d22bfe', 1, 1, 1798597381014, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_3c7568cf6a9ecb8f35d7c3af', 'run_d77e2df19ee051d483b3f597', NULL, 'run_d77e2df19ee051d483b3f597', 1, 1, 1798597381030, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_26e37b5a1fed27fe61b09399', 'run_d971637e734f139c84d22bfe', 'entry_e99af46c566b7c26d7aed357', 'run_d971637e734f139c84d22bfe', 2, 1, 1798597381045, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_465466d5185a41229a829bbf","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_49a4034fae471c93b186b04d', 'run_d77e2df19ee051d483b3f597', 'entry_3c7568cf6a9ecb8f35d7c3af', 'run_d77e2df19ee051d483b3f597', 2, 1, 1798597381054, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_41ceec6a8b1f4e1eb735e74d","toolName":"build","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8fcfb02681345378257597ec', 'run_08cf8578489042aee856416c', 'entry_c37d86e0a4ca30d7555f8da4', 'run_08cf8578489042aee856416c', 3, 1, 1798597381075, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_155c9125b2dd4170a99dc1b8","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_9f93f35e540d43cfbcf2ac75","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_127d0a281aec2d025297b050', 'run_08cf8578489042aee856416c', 'entry_8fcfb02681345378257597ec', 'run_08cf8578489042aee856416c', 4, 1, 1798597381101, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":623,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d840e9ed66d86eabc51e16ea', 'run_688f1be689c272503636121c', NULL, 'run_688f1be689c272503636121c', 1, 1, 1798597381283, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_6458268a7778e9464a6be750', 'run_688f1be689c272503636121c', 'entry_d840e9ed66d86eabc51e16ea', 'run_688f1be689c272503636121c', 2, 1, 1798597381302, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_78c7de196c284fec981564fe","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"a4c37902e8","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b5fe5f26b4242beeed7bb0d9', 'run_4bfadcedb7cf3feb71562ba5', NULL, 'run_4bfadcedb7cf3feb71562ba5', 1, 1, 1798597381463, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7c95293bedb165df5089e8d1', 'run_688f1be689c272503636121c', 'entry_6458268a7778e9464a6be750', 'run_688f1be689c272503636121c', 3, 1, 1798597381488, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_78c7de196c284fec981564fe","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f2cef6a8a5c8ecfb754ca5b6', 'run_688f1be689c272503636121c', 'entry_7c95293bedb165df5089e8d1', 'run_688f1be689c272503636121c', 4, 1, 1798597381502, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"a4c37902e8","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_6f0db5ad5827c295053b5659', 'run_4bfadcedb7cf3feb71562ba5', 'entry_b5fe5f26b4242beeed7bb0d9', 'run_4bfadcedb7cf3feb71562ba5', 2, 1, 1798597381654, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_d1efab93329bff1b159f110b', 'run_8f05d2f4f455d951e9a41c85', NULL, 'run_8f05d2f4f455d951e9a41c85', 1, 1, 1798597381722, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c1f2351eae7e2e3e8aaffc32', 'run_8f05d2f4f455d951e9a41c85', 'entry_d1efab93329bff1b159f110b', 'run_8f05d2f4f455d951e9a41c85', 2, 1, 1798597381743, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_c1cff25948b74715a02c995a","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f4d8ac2f4475d2e2503e4ba6', 'run_d77e2df19ee051d483b3f597', 'entry_49a4034fae471c93b186b04d', 'run_d77e2df19ee051d483b3f597', 3, 1, 1798597381745, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_41ceec6a8b1f4e1eb735e74d","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4b4545861e6fc7ac39e32906', 'run_d77e2df19ee051d483b3f597', 'entry_f4d8ac2f4475d2e2503e4ba6', 'run_d77e2df19ee051d483b3f597', 4, 1, 1798597381768, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":575,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8ce38d039033e804c54c6b6b', 'run_d971637e734f139c84d22bfe', 'entry_26e37b5a1fed27fe61b09399', 'run_d971637e734f139c84d22bfe', 3, 1, 1798597381786, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_465466d5185a41229a829bbf","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0f55468c85de9680d4046a48', 'run_d971637e734f139c84d22bfe', 'entry_8ce38d039033e804c54c6b6b', 'run_d971637e734f139c84d22bfe', 4, 1, 1798597381804, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":581,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_69b595764726a986ab50a581', 'run_8f05d2f4f455d951e9a41c85', 'entry_c1f2351eae7e2e3e8aaffc32', 'run_8f05d2f4f455d951e9a41c85', 3, 1, 1798597381837, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_c1cff25948b74715a02c995a","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5236c463205c154b3740cef2', 'run_8f05d2f4f455d951e9a41c85', 'entry_d1efab93329bff1b159f110b', 'run_8c85896bf93978943755827a', 2, 1, 1798597382167, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_26de8e41960b388870e2c427', 'run_8f05d2f4f455d951e9a41c85', 'entry_69b595764726a986ab50a581', 'run_8f05d2f4f455d951e9a41c85', 4, 1, 1798597381849, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_52c68c8e2c7a6f394a72ab06', 'run_8f05d2f4f455d951e9a41c85', 'entry_26de8e41960b388870e2c427', 'run_4eb5143458bc411ee6196522', 5, 4, 1798597381967, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_4f2b0b419249ef5109c2983d', 'run_c11357bbaaf67cd6bae8743d', NULL, 'run_c11357bbaaf67cd6bae8743d', 1, 1, 1798597382120, '{"kind":"message","message":{"role":"user","content":"call askUser"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_91660a6e5d750337629e9587', 'run_8d505faa66deb1118d28dcf8', NULL, 'run_8d505faa66deb1118d28dcf8', 1, 1, 1798597382619, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9e75abfe3c9a026cc981a213', 'run_8d505faa66deb1118d28dcf8', 'entry_91660a6e5d750337629e9587', 'run_8d505faa66deb1118d28dcf8', 2, 1, 1798597382633, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_96b18efca2694150937f2f11","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"a4c37902e8","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e9dd0c18bb1470f2ad612be3', 'run_8d505faa66deb1118d28dcf8', 'entry_9e75abfe3c9a026cc981a213', 'run_8d505faa66deb1118d28dcf8', 3, 1, 1798597382770, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_96b18efca2694150937f2f11","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7290b19799091249e7473e36', 'run_8d505faa66deb1118d28dcf8', 'entry_e9dd0c18bb1470f2ad612be3', 'run_8d505faa66deb1118d28dcf8', 4, 1, 1798597382786, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"a4c37902e8","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_faba42e4e003f7b4df7f63be', 'run_a72e09fcc04ed200d6622098', 'entry_4fcc659e1ceab60ed9555a56', 'run_a72e09fcc04ed200d6622098', 5, 1, 1798597382982, '{"kind":"message","message":{"role":"user","content":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"},"task":{"id":"t1","toolCallId":"call_b9989c953f54c254bcad948f","tool":"build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0225e36e0b8e23935c944ff6', 'run_a72e09fcc04ed200d6622098', 'entry_faba42e4e003f7b4df7f63be', 'run_a72e09fcc04ed200d6622098', 6, 1, 1798597382982, '{"kind":"message","message":{"role":"user","content":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"},"task":{"id":"t2","toolCallId":"call_442e1842edb031c3c5118c36","tool":"ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7e65b4f075df3715a6acc0eb', 'run_a72e09fcc04ed200d6622098', 'entry_0225e36e0b8e23935c944ff6', 'run_a72e09fcc04ed200d6622098', 7, 1, 1798597383005, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":986,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"a4c37902e8","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_6e29e50aa96ab013aa3d8959', 'kept', NULL, 'run_b4e5f57c234fc044020db279', 1, 1, 1798597383256, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5c2f8fe9ec1d8d85d7a6fe3b', 'kept', 'entry_6e29e50aa96ab013aa3d8959', 'run_b4e5f57c234fc044020db279', 2, 1, 1798597383271, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7b578cbc49444a675467991d', 'open', NULL, 'run_62664069dd72fb5708e1c6c3', 1, 1, 1798597383403, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8cb13ee0c4779baebbb82b7d', 'open', 'entry_7b578cbc49444a675467991d', 'run_62664069dd72fb5708e1c6c3', 2, 1, 1798597383420, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_8405bf0b953348c783fa01c8","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_d5f0edfbb60d4111aaae71b5","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":519,"prompt":"b0e36e9d0a62a9360738b741","maker":"a4c37902e8","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_299780ad898d5637524183f7', 'run_c11357bbaaf67cd6bae8743d', 'entry_4f2b0b419249ef5109c2983d', 'run_c11357bbaaf67cd6bae8743d', 2, 1, 1798597382142, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_83a4c577448b40119e3ee1fc","toolName":"askUser","input":{"question":"Which order?"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":754,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"a4c37902e8","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_cd05b54f7f29f73fdde5c454', 'run_a72e09fcc04ed200d6622098', NULL, 'run_a72e09fcc04ed200d6622098', 1, 1, 1798597382305, '{"kind":"message","message":{"role":"user","content":"call build ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4e7c3528cc0de3f079d151cc', 'run_a72e09fcc04ed200d6622098', 'entry_cd05b54f7f29f73fdde5c454', 'run_a72e09fcc04ed200d6622098', 2, 1, 1798597382329, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_c88a2c3579a049cdb246a11f","toolName":"build","input":{}},{"type":"tool-call","toolCallId":"call_cedd034bef744660b712d799","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":755,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"a4c37902e8","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5d0dc3f5a2b4407a84c16e61', 'run_c11357bbaaf67cd6bae8743d', 'entry_299780ad898d5637524183f7', 'run_c11357bbaaf67cd6bae8743d', 3, 1, 1798597382334, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_83a4c577448b40119e3ee1fc","toolName":"askUser","output":{"type":"text","value":"7"}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_015aace8c4c90fd348f73f19', 'run_c11357bbaaf67cd6bae8743d', 'entry_5d0dc3f5a2b4407a84c16e61', 'run_c11357bbaaf67cd6bae8743d', 4, 1, 1798597382354, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":814,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"a4c37902e8","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_bab192ca8b8d61e3bcae38fb', 'run_a72e09fcc04ed200d6622098', 'entry_4e7c3528cc0de3f079d151cc', 'run_a72e09fcc04ed200d6622098', 3, 1, 1798597382432, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_c88a2c3579a049cdb246a11f","toolName":"build","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}},{"type":"tool-result","toolCallId":"call_cedd034bef744660b712d799","toolName":"ask","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4fcc659e1ceab60ed9555a56', 'run_a72e09fcc04ed200d6622098', 'entry_bab192ca8b8d61e3bcae38fb', 'run_a72e09fcc04ed200d6622098', 4, 1, 1798597382456, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":906,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"a4c37902e8","overhead":616}}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 1, 'run_08cf8578489042aee856416c', 'run_start', 1798597380624, '{"type":"run_start","agent":"support","thread":"run_08cf8578489042aee856416c"}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 2, 'run_08cf8578489042aee856416c', 'message', 1798597380818, '{"type":"message","kind":"input","text":"call refund lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 3, 'run_08cf8578489042aee856416c', 'turn_start', 1798597380818, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 4, 'run_08cf8578489042aee856416c', 'turn_end', 1798597380840, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 5, 'run_08cf8578489042aee856416c', 'tool_start', 1798597380840, '{"type":"tool_start","toolCallId":"call_c44a18dd6bdd9a98e151ec46","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 6, 'run_08cf8578489042aee856416c', 'tool_start', 1798597380840, '{"type":"tool_start","toolCallId":"call_4e8fd834209c41a5f59c91f2","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 7, 'run_08cf8578489042aee856416c', 'approval_requested', 1798597380851, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_08cf8578489042aee856416c","askedBy":"run_08cf8578489042aee856416c","agent":"support","tool":"refund","toolCallId":"call_c44a18dd6bdd9a98e151ec46","input":{},"status":"pending","requestedAt":"2026-12-30T02:23:00.851Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 8, 'run_08cf8578489042aee856416c', 'approval_closed', 1798597380863, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_08cf8578489042aee856416c","askedBy":"run_08cf8578489042aee856416c","agent":"support","tool":"refund","toolCallId":"call_c44a18dd6bdd9a98e151ec46","input":{},"status":"approved","requestedAt":"2026-12-30T02:23:00.851Z","closedAt":"2026-12-30T02:23:00.863Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 1, 'run_d77e2df19ee051d483b3f597', 'run_start', 1798597380879, '{"type":"run_start","agent":"support","thread":"run_d77e2df19ee051d483b3f597"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 1, 'run_d971637e734f139c84d22bfe', 'run_start', 1798597380909, '{"type":"run_start","agent":"support","thread":"run_d971637e734f139c84d22bfe"}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 9, 'run_08cf8578489042aee856416c', 'tool_end', 1798597380917, '{"type":"tool_end","toolCallId":"call_4e8fd834209c41a5f59c91f2","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 2, 'run_d971637e734f139c84d22bfe', 'message', 1798597381014, '{"type":"message","kind":"input","text":"call ask"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 3, 'run_d971637e734f139c84d22bfe', 'turn_start', 1798597381014, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 10, 'run_08cf8578489042aee856416c', 'tool_end', 1798597381017, '{"type":"tool_end","toolCallId":"call_c44a18dd6bdd9a98e151ec46","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 2, 'run_d77e2df19ee051d483b3f597', 'message', 1798597381030, '{"type":"message","kind":"input","text":"call build"}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 3, 'run_d77e2df19ee051d483b3f597', 'turn_start', 1798597381030, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 4, 'run_d971637e734f139c84d22bfe', 'turn_end', 1798597381045, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 5, 'run_d971637e734f139c84d22bfe', 'tool_start', 1798597381045, '{"type":"tool_start","toolCallId":"call_94ce5c7673226f270cc6e3a5","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 4, 'run_d77e2df19ee051d483b3f597', 'turn_end', 1798597381054, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 5, 'run_d77e2df19ee051d483b3f597', 'tool_start', 1798597381054, '{"type":"tool_start","toolCallId":"call_9b10cb75919659fe60ef406a","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 11, 'run_08cf8578489042aee856416c', 'turn_start', 1798597381075, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 12, 'run_08cf8578489042aee856416c', 'text_delta', 1798597381101, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 13, 'run_08cf8578489042aee856416c', 'turn_end', 1798597381101, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 6, 'run_d77e2df19ee051d483b3f597', 'job_start', 1798597381136, '{"type":"job_start","jobId":"job_b615b371ea337d7472a97d49","toolCallId":"call_9b10cb75919659fe60ef406a"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 6, 'run_688f1be689c272503636121c', 'run_start', 1798597381138, '{"type":"run_start","agent":"billing","thread":"run_688f1be689c272503636121c","parentId":"run_d971637e734f139c84d22bfe"}');
INSERT INTO reins.events VALUES ('default', 'run_08cf8578489042aee856416c', 14, 'run_08cf8578489042aee856416c', 'run_end', 1798597381191, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 7, 'run_688f1be689c272503636121c', 'message', 1798597381283, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 8, 'run_688f1be689c272503636121c', 'turn_start', 1798597381283, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 9, 'run_688f1be689c272503636121c', 'turn_end', 1798597381302, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 10, 'run_688f1be689c272503636121c', 'tool_start', 1798597381302, '{"type":"tool_start","toolCallId":"call_cd6021e64e6492824d264dc8","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 11, 'run_688f1be689c272503636121c', 'approval_requested', 1798597381314, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_d971637e734f139c84d22bfe","askedBy":"run_688f1be689c272503636121c","agent":"billing","tool":"refund","toolCallId":"call_cd6021e64e6492824d264dc8","input":{},"status":"pending","requestedAt":"2026-12-30T02:23:01.314Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 12, 'run_688f1be689c272503636121c', 'approval_closed', 1798597381323, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_d971637e734f139c84d22bfe","askedBy":"run_688f1be689c272503636121c","agent":"billing","tool":"refund","toolCallId":"call_cd6021e64e6492824d264dc8","input":{},"status":"approved","requestedAt":"2026-12-30T02:23:01.314Z","closedAt":"2026-12-30T02:23:01.323Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 1, 'run_4bfadcedb7cf3feb71562ba5', 'run_start', 1798597381370, '{"type":"run_start","agent":"support","thread":"run_4bfadcedb7cf3feb71562ba5"}');
INSERT INTO reins.events VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 5, 'run_4bfadcedb7cf3feb71562ba5', 'abort', 1798597381509, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 1, 'run_8f05d2f4f455d951e9a41c85', 'run_start', 1798597381565, '{"type":"run_start","agent":"support","thread":"run_8f05d2f4f455d951e9a41c85"}');
INSERT INTO reins.events VALUES ('default', 'run_4eb5143458bc411ee6196522', 1, 'run_4eb5143458bc411ee6196522', 'run_start', 1798597381890, '{"type":"run_start","agent":"support","thread":"run_8f05d2f4f455d951e9a41c85"}');
INSERT INTO reins.events VALUES ('default', 'run_8c85896bf93978943755827a', 1, 'run_8c85896bf93978943755827a', 'run_start', 1798597382020, '{"type":"run_start","agent":"support","thread":"run_8f05d2f4f455d951e9a41c85"}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 1, 'run_c11357bbaaf67cd6bae8743d', 'run_start', 1798597382044, '{"type":"run_start","agent":"waiting","thread":"run_c11357bbaaf67cd6bae8743d"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 1, 'run_a72e09fcc04ed200d6622098', 'run_start', 1798597382223, '{"type":"run_start","agent":"waiting","thread":"run_a72e09fcc04ed200d6622098"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 21, 'run_8d505faa66deb1118d28dcf8', 'approval_closed', 1798597382660, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_a72e09fcc04ed200d6622098","askedBy":"run_8d505faa66deb1118d28dcf8","agent":"billing","tool":"refund","toolCallId":"call_4b53b75b16b911ff9ce8f31e","input":{},"status":"approved","requestedAt":"2026-12-30T02:23:02.643Z","closedAt":"2026-12-30T02:23:02.660Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_b4e5f57c234fc044020db279', 1, 'run_b4e5f57c234fc044020db279', 'run_start', 1798597383197, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 1, 'run_62664069dd72fb5708e1c6c3', 'run_start', 1798597383325, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 13, 'run_688f1be689c272503636121c', 'tool_end', 1798597381424, '{"type":"tool_end","toolCallId":"call_cd6021e64e6492824d264dc8","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 2, 'run_4bfadcedb7cf3feb71562ba5', 'message', 1798597381463, '{"type":"message","kind":"input","text":"stall"}');
INSERT INTO reins.events VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 3, 'run_4bfadcedb7cf3feb71562ba5', 'turn_start', 1798597381463, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 14, 'run_688f1be689c272503636121c', 'turn_start', 1798597381488, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 4, 'run_4bfadcedb7cf3feb71562ba5', 'text_delta', 1798597381494, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 15, 'run_688f1be689c272503636121c', 'text_delta', 1798597381502, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 16, 'run_688f1be689c272503636121c', 'turn_end', 1798597381502, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 6, 'run_4bfadcedb7cf3feb71562ba5', 'turn_end', 1798597381654, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"finishReason":"aborted","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 7, 'run_4bfadcedb7cf3feb71562ba5', 'run_end', 1798597381654, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 22, 'run_d971637e734f139c84d22bfe', 'run_end', 1798597381834, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4}}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 4, 'run_c11357bbaaf67cd6bae8743d', 'turn_end', 1798597382142, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":745,"outputTokens":9,"totalTokens":754,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 5, 'run_c11357bbaaf67cd6bae8743d', 'tool_start', 1798597382142, '{"type":"tool_start","toolCallId":"call_4ea845ae43edd7d0d0fa6b37","tool":"askUser","input":{"question":"Which order?"}}');
INSERT INTO reins.events VALUES ('default', 'run_8c85896bf93978943755827a', 4, 'run_8c85896bf93978943755827a', 'run_end', 1798597382190, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 8, 'run_c11357bbaaf67cd6bae8743d', 'tool_end', 1798597382286, '{"type":"tool_end","toolCallId":"call_4ea845ae43edd7d0d0fa6b37","tool":"askUser","outcome":"ok","output":{"type":"text","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 2, 'run_a72e09fcc04ed200d6622098', 'message', 1798597382305, '{"type":"message","kind":"input","text":"call build ask"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 3, 'run_a72e09fcc04ed200d6622098', 'turn_start', 1798597382305, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 4, 'run_a72e09fcc04ed200d6622098', 'turn_end', 1798597382329, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":746,"outputTokens":9,"totalTokens":755,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 5, 'run_a72e09fcc04ed200d6622098', 'tool_start', 1798597382329, '{"type":"tool_start","toolCallId":"call_b9989c953f54c254bcad948f","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 6, 'run_a72e09fcc04ed200d6622098', 'tool_start', 1798597382329, '{"type":"tool_start","toolCallId":"call_442e1842edb031c3c5118c36","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 7, 'run_d77e2df19ee051d483b3f597', 'job_end', 1798597381558, '{"type":"job_end","jobId":"job_b615b371ea337d7472a97d49","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 17, 'run_688f1be689c272503636121c', 'run_end', 1798597381617, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 8, 'run_d77e2df19ee051d483b3f597', 'tool_end', 1798597381686, '{"type":"tool_end","toolCallId":"call_9b10cb75919659fe60ef406a","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 2, 'run_8f05d2f4f455d951e9a41c85', 'message', 1798597381722, '{"type":"message","kind":"input","text":"call lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 3, 'run_8f05d2f4f455d951e9a41c85', 'turn_start', 1798597381722, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 18, 'run_d971637e734f139c84d22bfe', 'tool_end', 1798597381730, '{"type":"tool_end","toolCallId":"call_94ce5c7673226f270cc6e3a5","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 4, 'run_8f05d2f4f455d951e9a41c85', 'turn_end', 1798597381743, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 5, 'run_8f05d2f4f455d951e9a41c85', 'tool_start', 1798597381743, '{"type":"tool_start","toolCallId":"call_ff36528b4c5da65f4460678a","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 9, 'run_d77e2df19ee051d483b3f597', 'turn_start', 1798597381745, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 10, 'run_d77e2df19ee051d483b3f597', 'text_delta', 1798597381768, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 11, 'run_d77e2df19ee051d483b3f597', 'turn_end', 1798597381768, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 19, 'run_d971637e734f139c84d22bfe', 'turn_start', 1798597381786, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 6, 'run_8f05d2f4f455d951e9a41c85', 'tool_end', 1798597381793, '{"type":"tool_end","toolCallId":"call_ff36528b4c5da65f4460678a","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 20, 'run_d971637e734f139c84d22bfe', 'text_delta', 1798597381804, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_d971637e734f139c84d22bfe', 21, 'run_d971637e734f139c84d22bfe', 'turn_end', 1798597381804, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_d77e2df19ee051d483b3f597', 12, 'run_d77e2df19ee051d483b3f597', 'run_end', 1798597381805, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 7, 'run_8f05d2f4f455d951e9a41c85', 'turn_start', 1798597381837, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 8, 'run_8f05d2f4f455d951e9a41c85', 'text_delta', 1798597381849, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 9, 'run_8f05d2f4f455d951e9a41c85', 'turn_end', 1798597381849, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 10, 'run_8f05d2f4f455d951e9a41c85', 'run_end', 1798597381876, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_4eb5143458bc411ee6196522', 2, 'run_4eb5143458bc411ee6196522', 'compaction_start', 1798597381949, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_4eb5143458bc411ee6196522', 3, 'run_4eb5143458bc411ee6196522', 'compaction_end', 1798597381967, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_4eb5143458bc411ee6196522', 4, 'run_4eb5143458bc411ee6196522', 'run_end', 1798597381995, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 2, 'run_c11357bbaaf67cd6bae8743d', 'message', 1798597382120, '{"type":"message","kind":"input","text":"call askUser"}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 3, 'run_c11357bbaaf67cd6bae8743d', 'turn_start', 1798597382120, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_8c85896bf93978943755827a', 2, 'run_8c85896bf93978943755827a', 'navigation_start', 1798597382128, '{"type":"navigation_start","entry":"entry_d1efab93329bff1b159f110b"}');
INSERT INTO reins.events VALUES ('default', 'run_8c85896bf93978943755827a', 3, 'run_8c85896bf93978943755827a', 'navigation_end', 1798597382167, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 6, 'run_c11357bbaaf67cd6bae8743d', 'question_asked', 1798597382204, '{"type":"question_asked","question":{"id":"q1","runId":"run_c11357bbaaf67cd6bae8743d","askedBy":"run_c11357bbaaf67cd6bae8743d","agent":"waiting","tool":"askUser","toolCallId":"call_4ea845ae43edd7d0d0fa6b37","input":{"question":"Which order?"},"schema":{"type":"string","pattern":"\\S"},"status":"pending","askedAt":"2026-12-30T02:23:02.204Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 7, 'run_c11357bbaaf67cd6bae8743d', 'question_closed', 1798597382245, '{"type":"question_closed","question":{"id":"q1","runId":"run_c11357bbaaf67cd6bae8743d","askedBy":"run_c11357bbaaf67cd6bae8743d","agent":"waiting","tool":"askUser","toolCallId":"call_4ea845ae43edd7d0d0fa6b37","input":{"question":"Which order?"},"schema":{"type":"string","pattern":"\\S"},"status":"answered","askedAt":"2026-12-30T02:23:02.204Z","closedAt":"2026-12-30T02:23:02.245Z","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 9, 'run_c11357bbaaf67cd6bae8743d', 'turn_start', 1798597382334, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 10, 'run_c11357bbaaf67cd6bae8743d', 'text_delta', 1798597382354, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 11, 'run_c11357bbaaf67cd6bae8743d', 'turn_end', 1798597382354, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":811,"outputTokens":3,"totalTokens":814,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 15, 'run_8d505faa66deb1118d28dcf8', 'run_start', 1798597382520, '{"type":"run_start","agent":"billing","thread":"run_8d505faa66deb1118d28dcf8","parentId":"run_a72e09fcc04ed200d6622098"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 7, 'run_a72e09fcc04ed200d6622098', 'tool_end', 1798597382369, '{"type":"tool_end","toolCallId":"call_b9989c953f54c254bcad948f","tool":"build","outcome":"ok","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 8, 'run_a72e09fcc04ed200d6622098', 'task_start', 1798597382369, '{"type":"task_start","taskId":"t1","toolCallId":"call_b9989c953f54c254bcad948f","tool":"build"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 9, 'run_a72e09fcc04ed200d6622098', 'tool_end', 1798597382378, '{"type":"tool_end","toolCallId":"call_442e1842edb031c3c5118c36","tool":"ask","outcome":"ok","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 10, 'run_a72e09fcc04ed200d6622098', 'task_start', 1798597382378, '{"type":"task_start","taskId":"t2","toolCallId":"call_442e1842edb031c3c5118c36","tool":"ask"}');
INSERT INTO reins.events VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 12, 'run_c11357bbaaf67cd6bae8743d', 'run_end', 1798597382393, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 11, 'run_a72e09fcc04ed200d6622098', 'turn_start', 1798597382432, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 12, 'run_a72e09fcc04ed200d6622098', 'text_delta', 1798597382456, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 13, 'run_a72e09fcc04ed200d6622098', 'turn_end', 1798597382456, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":903,"outputTokens":3,"totalTokens":906,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 14, 'run_a72e09fcc04ed200d6622098', 'job_start', 1798597382508, '{"type":"job_start","jobId":"job_859290d71da5545b715f956d","toolCallId":"call_b9989c953f54c254bcad948f"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 16, 'run_8d505faa66deb1118d28dcf8', 'message', 1798597382619, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 17, 'run_8d505faa66deb1118d28dcf8', 'turn_start', 1798597382619, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 18, 'run_8d505faa66deb1118d28dcf8', 'turn_end', 1798597382633, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 19, 'run_8d505faa66deb1118d28dcf8', 'tool_start', 1798597382633, '{"type":"tool_start","toolCallId":"call_4b53b75b16b911ff9ce8f31e","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 20, 'run_8d505faa66deb1118d28dcf8', 'approval_requested', 1798597382643, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_a72e09fcc04ed200d6622098","askedBy":"run_8d505faa66deb1118d28dcf8","agent":"billing","tool":"refund","toolCallId":"call_4b53b75b16b911ff9ce8f31e","input":{},"status":"pending","requestedAt":"2026-12-30T02:23:02.643Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 22, 'run_8d505faa66deb1118d28dcf8', 'tool_end', 1798597382737, '{"type":"tool_end","toolCallId":"call_4b53b75b16b911ff9ce8f31e","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 23, 'run_8d505faa66deb1118d28dcf8', 'turn_start', 1798597382770, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 24, 'run_a72e09fcc04ed200d6622098', 'job_end', 1798597382778, '{"type":"job_end","jobId":"job_859290d71da5545b715f956d","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 25, 'run_8d505faa66deb1118d28dcf8', 'text_delta', 1798597382786, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 26, 'run_8d505faa66deb1118d28dcf8', 'turn_end', 1798597382786, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 27, 'run_8d505faa66deb1118d28dcf8', 'run_end', 1798597382843, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 28, 'run_a72e09fcc04ed200d6622098', 'task_end', 1798597382883, '{"type":"task_end","taskId":"t1","toolCallId":"call_b9989c953f54c254bcad948f","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 29, 'run_a72e09fcc04ed200d6622098', 'task_end', 1798597382941, '{"type":"task_end","taskId":"t2","toolCallId":"call_442e1842edb031c3c5118c36","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 30, 'run_a72e09fcc04ed200d6622098', 'message', 1798597382982, '{"type":"message","kind":"task","text":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 31, 'run_a72e09fcc04ed200d6622098', 'message', 1798597382982, '{"type":"message","kind":"task","text":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 32, 'run_a72e09fcc04ed200d6622098', 'turn_start', 1798597382982, '{"type":"turn_start","turn":3,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 33, 'run_a72e09fcc04ed200d6622098', 'text_delta', 1798597383005, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 34, 'run_a72e09fcc04ed200d6622098', 'turn_end', 1798597383005, '{"type":"turn_end","turn":3,"usage":{"requests":1,"inputTokens":983,"outputTokens":3,"totalTokens":986,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a72e09fcc04ed200d6622098', 35, 'run_a72e09fcc04ed200d6622098', 'run_end', 1798597383038, '{"type":"run_end","status":"completed","usage":{"requests":5,"inputTokens":3421,"outputTokens":20,"totalTokens":3441,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":5}}');
INSERT INTO reins.events VALUES ('default', 'run_b4e5f57c234fc044020db279', 2, 'run_b4e5f57c234fc044020db279', 'message', 1798597383256, '{"type":"message","kind":"input","text":"Héllo, 世界"}');
INSERT INTO reins.events VALUES ('default', 'run_b4e5f57c234fc044020db279', 3, 'run_b4e5f57c234fc044020db279', 'turn_start', 1798597383256, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_b4e5f57c234fc044020db279', 4, 'run_b4e5f57c234fc044020db279', 'text_delta', 1798597383271, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_b4e5f57c234fc044020db279', 5, 'run_b4e5f57c234fc044020db279', 'turn_end', 1798597383271, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_b4e5f57c234fc044020db279', 6, 'run_b4e5f57c234fc044020db279', 'run_end', 1798597383295, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 2, 'run_62664069dd72fb5708e1c6c3', 'message', 1798597383403, '{"type":"message","kind":"input","text":"call slow refund"}');
INSERT INTO reins.events VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 3, 'run_62664069dd72fb5708e1c6c3', 'turn_start', 1798597383403, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 4, 'run_62664069dd72fb5708e1c6c3', 'turn_end', 1798597383420, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 5, 'run_62664069dd72fb5708e1c6c3', 'tool_start', 1798597383420, '{"type":"tool_start","toolCallId":"call_84be1a79200014293e95363f","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 6, 'run_62664069dd72fb5708e1c6c3', 'tool_start', 1798597383420, '{"type":"tool_start","toolCallId":"call_70ffd305b92555dcd485fa03","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 7, 'run_62664069dd72fb5708e1c6c3', 'approval_requested', 1798597383430, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_62664069dd72fb5708e1c6c3","askedBy":"run_62664069dd72fb5708e1c6c3","agent":"support","tool":"refund","toolCallId":"call_70ffd305b92555dcd485fa03","input":{},"status":"pending","requestedAt":"2026-12-30T02:23:03.430Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 8, 'run_62664069dd72fb5708e1c6c3', 'tool_progress', 1798597383487, '{"type":"tool_progress","toolCallId":"call_84be1a79200014293e95363f","progress":"Started."}');
INSERT INTO reins.inbox VALUES ('default', 'item_1954ee424e900ef2ce725dc9', 'kept', 1, 'nextRun', NULL, 'queued', 1798597383312, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_b615b371ea337d7472a97d49', 'run_d77e2df19ee051d483b3f597', 'call_9b10cb75919659fe60ef406a', '4e2HfiOfmWduIXaogoljIn7M2nVcqwVW', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","polled":true,"expiresAt":1798687381136,"handle":1798597381344}', '{"result":"Built."}');
INSERT INTO reins.jobs VALUES ('default', 'job_859290d71da5545b715f956d', 'run_a72e09fcc04ed200d6622098', 'call_b9989c953f54c254bcad948f', 'G5n66dKWLwthdAagQXhupupAC24DPiZ9', 'store-postgres', 'done', NULL, '{"agent":"waiting","tool":"build","polled":true,"expiresAt":1798687382508,"handle":1798597382712}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_b4e5f57c234fc044020db279', 'team', 'a', 1798597383197);
INSERT INTO reins.locks VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 'arrived item_d2ef057e20978083b08129d4', 1798597381626, '{"result":"01a2c4c2-0d03-7e66-9d4d-85e4b095c551"}');
INSERT INTO reins.memos VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 'arrived item_a929ad1a6a2cc6dcc2e2b042', 1798597382245, '{"result":"01a2c4c2-0fa1-7aee-9edb-61f443872941"}');
INSERT INTO reins.memos VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 'sandbox', 1798597393477, '{"result":"box-1"}');
INSERT INTO reins.meta VALUES ('id', '929a60d7-e04e-4063-9437-8f7fb4b81df0');
INSERT INTO reins.meta VALUES ('migrations_applied', '2');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.meta VALUES ('needs_version_2', 'questions, sleep or background tasks');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.migrations VALUES (2);
INSERT INTO reins.questions VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 1, 'run_c11357bbaaf67cd6bae8743d', 'call_4ea845ae43edd7d0d0fa6b37', 'waiting', 'askUser', 'answered', 1798597382204, NULL, 1798597382245, '{"input":{"question":"Which order?"},"lineage":["run_c11357bbaaf67cd6bae8743d"],"schema":{"type":"string","pattern":"\\S"},"withdrawnBy":["run_c11357bbaaf67cd6bae8743d"],"value":"7","signal":"item_a929ad1a6a2cc6dcc2e2b042"}');
INSERT INTO reins.resources VALUES ('default', 'thread:run_08cf8578489042aee856416c', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_d77e2df19ee051d483b3f597', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_d971637e734f139c84d22bfe', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_688f1be689c272503636121c', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_4bfadcedb7cf3feb71562ba5', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_8f05d2f4f455d951e9a41c85', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_c11357bbaaf67cd6bae8743d', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_a72e09fcc04ed200d6622098', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_8d505faa66deb1118d28dcf8', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_08cf8578489042aee856416c', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_688f1be689c272503636121c', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_d77e2df19ee051d483b3f597', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_d971637e734f139c84d22bfe', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_4eb5143458bc411ee6196522', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_8c85896bf93978943755827a', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_8d505faa66deb1118d28dcf8', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a72e09fcc04ed200d6622098', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_b4e5f57c234fc044020db279', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_62664069dd72fb5708e1c6c3', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_08cf8578489042aee856416c', 'agent', 'run_08cf8578489042aee856416c', 182860683563040, 'run_08cf8578489042aee856416c', NULL, 'store-postgres', 'support', 'completed', '01a2c4c2-0a19-7993-a568-00d34fb63d00', 9007199254740991, 12, 14, 1798597380624, 1798597381101, 1798597381191, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-0a19-7993-a568-00d34fb63d00","lastWrite":"write_383d61c6c66ef2331fff52f6","input":[1,1],"model":"test.chat/test","finishReason":"stop","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_688f1be689c272503636121c', 'agent', 'run_688f1be689c272503636121c', 149761323953218, 'run_d971637e734f139c84d22bfe', 'run_d971637e734f139c84d22bfe', 'store-postgres', 'billing', 'completed', '01a2c4c2-0c50-7940-9339-e5946eb808ac', 9007199254740991, 0, 0, 1798597381138, 1798597381502, 1798597381617, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-0c50-7940-9339-e5946eb808ac","lastWrite":"write_1f63925a73a8a33cd702540b","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_94ce5c7673226f270cc6e3a5"}');
INSERT INTO reins.runs VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 'agent', 'run_4bfadcedb7cf3feb71562ba5', 90929670676493, 'run_4bfadcedb7cf3feb71562ba5', NULL, 'store-postgres', 'support', 'aborted', '01a2c4c2-0d03-7e66-9d4d-85e4b095c551', 9007199254740991, 8, 7, 1798597381370, 1798597381509, 1798597381654, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-0d03-7e66-9d4d-85e4b095c551","lastWrite":"write_521572d76b255ac54b772afd","input":[1,1],"model":"test.chat/test","finishReason":"aborted"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_d77e2df19ee051d483b3f597', 'agent', 'run_d77e2df19ee051d483b3f597', 148215726415723, 'run_d77e2df19ee051d483b3f597', NULL, 'store-postgres', 'support', 'completed', '01a2c4c2-0b14-7396-813c-448df9717308', 9007199254740991, 12, 12, 1798597380879, 1798597381768, 1798597381805, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-0b14-7396-813c-448df9717308","lastWrite":"write_758362267be6e7294942dcd5","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 'agent', 'run_8f05d2f4f455d951e9a41c85', 260012510769865, 'run_8f05d2f4f455d951e9a41c85', NULL, 'store-postgres', 'support', 'completed', '01a2c4c2-0dcc-7d44-8a74-4c92e494c19a', 9007199254740991, 9, 10, 1798597381565, 1798597381849, 1798597381876, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-0dcc-7d44-8a74-4c92e494c19a","lastWrite":"write_d3001d6b636e13e2307e537c","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_4eb5143458bc411ee6196522', 'compaction', 'run_8f05d2f4f455d951e9a41c85', 260012510769865, 'run_4eb5143458bc411ee6196522', NULL, 'store-postgres', 'support', 'completed', '01a2c4c2-0f0c-7b3c-93b7-7575470adb24', 9007199254740991, 9, 4, 1798597381890, 1798597381967, 1798597381995, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2c4c2-0f0c-7b3c-93b7-7575470adb24","lastWrite":"write_4f585cadfe41d2e1f5b9341d"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"02e70dbfd1c35cdc9839b5e7","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 'agent', 'run_c11357bbaaf67cd6bae8743d', 112393098599571, 'run_c11357bbaaf67cd6bae8743d', NULL, 'store-postgres', 'waiting', 'completed', '01a2c4c2-0fa1-7aee-9edb-61f443872941', 9007199254740991, 11, 12, 1798597382044, 1798597382354, 1798597382393, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-0fa1-7aee-9edb-61f443872941","lastWrite":"write_e066a192d16ec658fe542f25","input":[1,1],"model":"test.chat/test","finishReason":"stop","questionsAsked":1,"questions":0}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"c56ad3fb0934939507a5ebf7","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_b4e5f57c234fc044020db279', 'agent', 'kept', 263152410249164, 'run_b4e5f57c234fc044020db279', NULL, 'store-postgres', 'support', 'completed', '01a2c4c2-1423-7c43-bedb-0bd3c2467f28', 9007199254740991, 6, 6, 1798597383197, 1798597383271, 1798597383295, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-1423-7c43-bedb-0bd3c2467f28","lastWrite":"write_03b022ffaadd9391bd53186d","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_62664069dd72fb5708e1c6c3', 'agent', 'open', 249516274471596, 'run_62664069dd72fb5708e1c6c3', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2c4c2-14a4-7b53-8153-2a631be7a9dd', 1798597383393, 7, 8, 1798597383325, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{"call_70ffd305b92555dcd485fa03":{"kind":"approval"}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2c4c2-14a4-7b53-8153-2a631be7a9dd","lastWrite":"write_77477949a89a534c3906ae54","input":[1,1],"lastAnswer":"entry_8cb13ee0c4779baebbb82b7d","model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_d971637e734f139c84d22bfe', 'agent', 'run_d971637e734f139c84d22bfe', 149761323953218, 'run_d971637e734f139c84d22bfe', NULL, 'store-postgres', 'support', 'completed', '01a2c4c2-0b36-7786-a498-458cf2e62b81', 9007199254740991, 19, 22, 1798597380909, 1798597381804, 1798597381834, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-0b36-7786-a498-458cf2e62b81","lastWrite":"write_8c0d31ee920402a3ec9684c7","input":[1,1],"model":"test.chat/test","finishReason":"stop","approvalsAsked":1,"busyWakes":{"epoch":1798597380986,"count":2}}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_8c85896bf93978943755827a', 'navigation', 'run_8f05d2f4f455d951e9a41c85', 260012510769865, 'run_8c85896bf93978943755827a', NULL, 'store-postgres', 'support', 'completed', '01a2c4c2-0f8f-7e1a-87d1-b24637c4489d', 9007199254740991, 9, 4, 1798597382020, 1798597382167, 1798597382190, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2c4c2-0f8f-7e1a-87d1-b24637c4489d","lastWrite":"write_0b0be2c6372bfcbdf86b2be9"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"01b3bec01b1bf0513ab0321b","depth":0,"summary":{"entry":"entry_d1efab93329bff1b159f110b","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_8d505faa66deb1118d28dcf8', 'agent', 'run_8d505faa66deb1118d28dcf8', 108551049658170, 'run_a72e09fcc04ed200d6622098', 'run_a72e09fcc04ed200d6622098', 'store-postgres', 'billing', 'completed', '01a2c4c2-1197-7a64-8718-64d991951da8', 9007199254740991, 0, 0, 1798597382520, 1798597382786, 1798597382843, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-1197-7a64-8718-64d991951da8","lastWrite":"write_0ba0e0458c1bf82ebaaae46c","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_442e1842edb031c3c5118c36","isTask":true}');
INSERT INTO reins.runs VALUES ('default', 'run_a72e09fcc04ed200d6622098', 'agent', 'run_a72e09fcc04ed200d6622098', 108551049658170, 'run_a72e09fcc04ed200d6622098', NULL, 'store-postgres', 'waiting', 'completed', '01a2c4c2-1057-77ee-813d-b31d92fdf752', 9007199254740991, 31, 35, 1798597382223, 1798597383017, 1798597383038, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":3,"usage":{"requests":5,"inputTokens":3421,"outputTokens":20,"totalTokens":3441,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":5},"waits":{},"resumes":3,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c4c2-1057-77ee-813d-b31d92fdf752","lastWrite":"write_2ee47a74722b985ddb82c1d9","input":[1,1],"model":"test.chat/test","finishReason":"stop","tasksStarted":2,"approvalsAsked":1,"busyWakes":{"epoch":1798597382418,"count":2}}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"ec558c46ce21d4ae3d34d7aa","depth":0}');
INSERT INTO reins.threads VALUES ('default', 'run_08cf8578489042aee856416c', 182860683563040, 'entry_127d0a281aec2d025297b050', NULL, 'support', NULL, 1798597380648, 1798597381101, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_688f1be689c272503636121c', 149761323953218, 'entry_f2cef6a8a5c8ecfb754ca5b6', NULL, 'billing', 'run_d971637e734f139c84d22bfe', 1798597381138, 1798597381502, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_4bfadcedb7cf3feb71562ba5', 90929670676493, 'entry_6f0db5ad5827c295053b5659', NULL, 'support', NULL, 1798597381393, 1798597381654, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_d77e2df19ee051d483b3f597', 148215726415723, 'entry_4b4545861e6fc7ac39e32906', NULL, 'support', NULL, 1798597380896, 1798597381768, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_d971637e734f139c84d22bfe', 149761323953218, 'entry_0f55468c85de9680d4046a48', NULL, 'support', NULL, 1798597380929, 1798597381804, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_8f05d2f4f455d951e9a41c85', 260012510769865, 'entry_5236c463205c154b3740cef2', NULL, 'support', NULL, 1798597381603, 1798597382167, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_c11357bbaaf67cd6bae8743d', 112393098599571, 'entry_015aace8c4c90fd348f73f19', NULL, 'waiting', NULL, 1798597382058, 1798597382354, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_8d505faa66deb1118d28dcf8', 108551049658170, 'entry_7290b19799091249e7473e36', NULL, 'billing', 'run_a72e09fcc04ed200d6622098', 1798597382520, 1798597382786, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_a72e09fcc04ed200d6622098', 108551049658170, 'entry_7e65b4f075df3715a6acc0eb', NULL, 'waiting', NULL, 1798597382249, 1798597383005, NULL);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_5c2f8fe9ec1d8d85d7a6fe3b', NULL, 'support', NULL, 1798597383211, 1798597383271, NULL);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_5c2f8fe9ec1d8d85d7a6fe3b', 'entry_5c2f8fe9ec1d8d85d7a6fe3b', 'support', NULL, 1798597383305, 1798597383305, NULL);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_8cb13ee0c4779baebbb82b7d', NULL, 'support', NULL, 1798597383344, 1798597383420, NULL);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 0, 2, 2, 1136, 7, 1143, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 3, 2, 2, 1086, 5, 1091, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 2, 2, 2, 1091, 10, 1101, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 1, 4, 4, 1477, 11, 1488, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'waiting', 'test.chat/test', 3, 2, 2, 1556, 12, 1568, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'billing', 'test.chat/test', 2, 4, 4, 1578, 10, 1588, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'waiting', 'test.chat/test', 2, 3, 3, 2632, 15, 2647, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', 'team', 20817, 'a', 'support', 'test.chat/test', 4, 1, 1, 513, 3, 516, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 4, 2, 2, 1028, 7, 1035, 0, 0, 0, 0);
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
