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
    value text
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
INSERT INTO reins.approvals VALUES ('default', 'run_23dff2ce62899ca69f856003', 1, 'run_23dff2ce62899ca69f856003', 'call_6dc64a0aba6ba6d7d9b9fb3c', 'support', 'refund', 'approved', 0, 1798228100863, NULL, 1798228100882, '{"input":{},"lineage":["run_23dff2ce62899ca69f856003"],"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 1, 'run_491d59ef226bab9d9c319506', 'call_d038726f91a53ab5832cc975', 'billing', 'refund', 'approved', 0, 1798228101490, NULL, 1798228101506, '{"input":{},"lineage":["run_491d59ef226bab9d9c319506","run_aaaef2ffec4e8089a7640286"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_21add517e29be707a17b8702', 1, 'run_21add517e29be707a17b8702', 'call_5b0357253f44e7980f66c0ba', 'support', 'refund', 'pending', 0, 1798228103226, NULL, NULL, '{"input":{},"lineage":["run_21add517e29be707a17b8702"]}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_5b0357253f44e7980f66c0ba', 'run_21add517e29be707a17b8702', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_fffb54ce30b640e98a8bc067","input":{}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_d2df02b87c31a1b4a93ed4b6', 'run_21add517e29be707a17b8702', 1, 0, 'slow', 'claimed', 1798228103255, 1, '{"agent":"support","transcriptId":"call_4c018db4332245e1afc44617","input":{},"leasedUntil":1798228113264,"progress":"Started.","progressId":"progress_c6336ee08cd81692b182028c"}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_b39d1235e3fec3cc5c89118d', 'run_23dff2ce62899ca69f856003', 1, 1, 'lookup', 'finished', 1798228100911, 1, '{"agent":"support","transcriptId":"call_fb57a626faeb4221bb8e599b","input":{},"leasedUntil":1798228110930}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_6dc64a0aba6ba6d7d9b9fb3c', 'run_23dff2ce62899ca69f856003', 1, 0, 'refund', 'finished', 1798228100976, 1, '{"agent":"support","transcriptId":"call_491a6cd5a4f743a085df8270","input":{},"leasedUntil":1798228110993}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_3fd693a6980cd9fbc6cc4680', 'run_0e421d0168de68672a4a9547', 1, 0, 'build', 'finished', 1798228101115, 1, '{"agent":"support","transcriptId":"call_9b49b2155f224d87945f4175","input":{},"leasedUntil":1798228111141,"jobId":"job_00d22213168782229a5d025b"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_d038726f91a53ab5832cc975', 'run_491d59ef226bab9d9c319506', 1, 0, 'refund', 'finished', 1798228101667, 1, '{"agent":"billing","transcriptId":"call_595d8523245c4992bab9e465","input":{},"leasedUntil":1798228111692}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_b26c29f372f63b36af796d39', 'run_aaaef2ffec4e8089a7640286', 1, 0, 'ask', 'finished', 1798228101213, 1, '{"agent":"support","transcriptId":"call_4a7f9a44e3994afcb4a9abc4","input":{"input":"call refund"},"leasedUntil":1798228111245,"childId":"run_491d59ef226bab9d9c319506"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_29486f32101143979b6322b0', 'run_632f9d348a528c92ec6fd8b6', 1, 0, 'lookup', 'finished', 1798228102098, 1, '{"agent":"support","transcriptId":"call_232ec894d0ec4490a8f73437","input":{},"leasedUntil":1798228112108}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_124fde65780b72fb98d1b900', 'run_21add517e29be707a17b8702', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_1b12fbbd470fe945a7ea1b2d', 'run_23dff2ce62899ca69f856003', NULL, 'run_23dff2ce62899ca69f856003', 1, 1, 1798228100826, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4ddbc38f797d32f866e848fb', 'run_23dff2ce62899ca69f856003', 'entry_1b12fbbd470fe945a7ea1b2d', 'run_23dff2ce62899ca69f856003', 2, 1, 1798228100853, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_491a6cd5a4f743a085df8270","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_fb57a626faeb4221bb8e599b","toolName":"lookup","input":{}}]},"origin":{"agent":"support","tokens":520,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_612fd2fa1cbeacd837f54bd4', 'run_0e421d0168de68672a4a9547', NULL, 'run_0e421d0168de68672a4a9547', 1, 1, 1798228101043, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e5004b7415938e5ac74786a6', 'run_0e421d0168de68672a4a9547', 'entry_612fd2fa1cbeacd837f54bd4', 'run_0e421d0168de68672a4a9547', 2, 1, 1798228101068, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_9b49b2155f224d87945f4175","toolName":"build","input":{}}]},"origin":{"agent":"support","tokens":516,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_bbb2cabbf3837a2b6aa18031', 'run_aaaef2ffec4e8089a7640286', NULL, 'run_aaaef2ffec4e8089a7640286', 1, 1, 1798228101090, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a2339b35a75a9a424c0a7111', 'run_23dff2ce62899ca69f856003', 'entry_4ddbc38f797d32f866e848fb', 'run_23dff2ce62899ca69f856003', 3, 1, 1798228101093, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_491a6cd5a4f743a085df8270","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_fb57a626faeb4221bb8e599b","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_60220aa7f18f6a12d1ca1df9', 'run_aaaef2ffec4e8089a7640286', 'entry_bbb2cabbf3837a2b6aa18031', 'run_aaaef2ffec4e8089a7640286', 2, 1, 1798228101144, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_4a7f9a44e3994afcb4a9abc4","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","tokens":520,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d89f12da0ecf4211c4eb3974', 'run_23dff2ce62899ca69f856003', 'entry_a2339b35a75a9a424c0a7111', 'run_23dff2ce62899ca69f856003', 4, 1, 1798228101143, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":623,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5cba4a09e3660bfbdf316c16', 'run_491d59ef226bab9d9c319506', NULL, 'run_491d59ef226bab9d9c319506', 1, 1, 1798228101437, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9f69b12b9114a8e0a8f98908', 'run_491d59ef226bab9d9c319506', 'entry_5cba4a09e3660bfbdf316c16', 'run_491d59ef226bab9d9c319506', 2, 1, 1798228101470, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_595d8523245c4992bab9e465","toolName":"refund","input":{}}]},"origin":{"agent":"billing","tokens":367,"prompt":"a035d02186b4af129ea9cfec"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f699314ef47067304c959a3d', 'run_0e421d0168de68672a4a9547', 'entry_e5004b7415938e5ac74786a6', 'run_0e421d0168de68672a4a9547', 3, 1, 1798228101528, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_9b49b2155f224d87945f4175","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_034892e1a0be987d4c5a6d12', 'run_0e421d0168de68672a4a9547', 'entry_f699314ef47067304c959a3d', 'run_0e421d0168de68672a4a9547', 4, 1, 1798228101581, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":575,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_bdca42ec4e065cb7f6a8c00f', 'run_e9c5143dec850995418879ef', NULL, 'run_e9c5143dec850995418879ef', 1, 1, 1798228101727, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_af3cfd8919d3500569c2f5c7', 'run_491d59ef226bab9d9c319506', 'entry_9f69b12b9114a8e0a8f98908', 'run_491d59ef226bab9d9c319506', 3, 1, 1798228101795, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_595d8523245c4992bab9e465","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f4c7bda03099cfbd4c03baa4', 'run_491d59ef226bab9d9c319506', 'entry_af3cfd8919d3500569c2f5c7', 'run_491d59ef226bab9d9c319506', 4, 1, 1798228101826, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","tokens":427,"prompt":"a035d02186b4af129ea9cfec"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9ae6df744fe2b05099edcf02', 'run_e9c5143dec850995418879ef', 'entry_bdca42ec4e065cb7f6a8c00f', 'run_e9c5143dec850995418879ef', 2, 1, 1798228101987, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_5bc92fbb55cc37b896615dc4', 'run_632f9d348a528c92ec6fd8b6', NULL, 'run_632f9d348a528c92ec6fd8b6', 1, 1, 1798228102020, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0b67fed306f4fe300ed6d22f', 'run_632f9d348a528c92ec6fd8b6', 'entry_5bc92fbb55cc37b896615dc4', 'run_632f9d348a528c92ec6fd8b6', 2, 1, 1798228102055, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_232ec894d0ec4490a8f73437","toolName":"lookup","input":{}}]},"origin":{"agent":"support","tokens":516,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_438c2235f062a0e09b3f866a', 'run_aaaef2ffec4e8089a7640286', 'entry_60220aa7f18f6a12d1ca1df9', 'run_aaaef2ffec4e8089a7640286', 3, 1, 1798228102118, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_4a7f9a44e3994afcb4a9abc4","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c7632159bb779c314234dd8b', 'run_aaaef2ffec4e8089a7640286', 'entry_438c2235f062a0e09b3f866a', 'run_aaaef2ffec4e8089a7640286', 4, 1, 1798228102146, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":581,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_047ac70b9b34fd32f08d53a5', 'run_632f9d348a528c92ec6fd8b6', 'entry_0b67fed306f4fe300ed6d22f', 'run_632f9d348a528c92ec6fd8b6', 3, 1, 1798228102164, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_232ec894d0ec4490a8f73437","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_3f151b295bfe51fd8c25bea6', 'run_632f9d348a528c92ec6fd8b6', 'entry_047ac70b9b34fd32f08d53a5', 'run_632f9d348a528c92ec6fd8b6', 4, 1, 1798228102189, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":576,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9f79353e9d889f32edae49f1', 'run_632f9d348a528c92ec6fd8b6', 'entry_3f151b295bfe51fd8c25bea6', 'run_a3a63645ce5e27d4f7840f49', 5, 4, 1798228102368, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_a854894ff4882ddf97bcf58d', 'run_632f9d348a528c92ec6fd8b6', 'entry_5bc92fbb55cc37b896615dc4', 'run_9af434d69714609892786dcf', 2, 1, 1798228102523, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_630ed338e09bfbf3c46e1f3e', 'kept', NULL, 'run_dfa606c750988e13795f6a7f', 1, 1, 1798228103032, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9e9bfbed3fa03e946f7f506f', 'kept', 'entry_630ed338e09bfbf3c46e1f3e', 'run_dfa606c750988e13795f6a7f', 2, 1, 1798228103052, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":516,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_046f6e2a5cc8807b52371a67', 'open', NULL, 'run_21add517e29be707a17b8702', 1, 1, 1798228103190, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_37f4176144190b7dd127aa27', 'open', 'entry_046f6e2a5cc8807b52371a67', 'run_21add517e29be707a17b8702', 2, 1, 1798228103210, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_4c018db4332245e1afc44617","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_fffb54ce30b640e98a8bc067","toolName":"refund","input":{}}]},"origin":{"agent":"support","tokens":519,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 1, 'run_23dff2ce62899ca69f856003', 'run_start', 1798228100611, '{"type":"run_start","agent":"support","thread":"run_23dff2ce62899ca69f856003"}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 2, 'run_23dff2ce62899ca69f856003', 'message', 1798228100826, '{"type":"message","kind":"input","text":"call refund lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 3, 'run_23dff2ce62899ca69f856003', 'turn_start', 1798228100826, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 4, 'run_23dff2ce62899ca69f856003', 'turn_end', 1798228100853, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 5, 'run_23dff2ce62899ca69f856003', 'tool_start', 1798228100853, '{"type":"tool_start","toolCallId":"call_6dc64a0aba6ba6d7d9b9fb3c","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 6, 'run_23dff2ce62899ca69f856003', 'tool_start', 1798228100853, '{"type":"tool_start","toolCallId":"call_b39d1235e3fec3cc5c89118d","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 7, 'run_23dff2ce62899ca69f856003', 'approval_requested', 1798228100863, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_23dff2ce62899ca69f856003","askedBy":"run_23dff2ce62899ca69f856003","agent":"support","tool":"refund","toolCallId":"call_6dc64a0aba6ba6d7d9b9fb3c","input":{},"status":"pending","requestedAt":"2026-12-25T19:48:20.863Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 8, 'run_23dff2ce62899ca69f856003', 'approval_closed', 1798228100882, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_23dff2ce62899ca69f856003","askedBy":"run_23dff2ce62899ca69f856003","agent":"support","tool":"refund","toolCallId":"call_6dc64a0aba6ba6d7d9b9fb3c","input":{},"status":"approved","requestedAt":"2026-12-25T19:48:20.863Z","closedAt":"2026-12-25T19:48:20.882Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 1, 'run_0e421d0168de68672a4a9547', 'run_start', 1798228100904, '{"type":"run_start","agent":"support","thread":"run_0e421d0168de68672a4a9547"}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 9, 'run_23dff2ce62899ca69f856003', 'tool_end', 1798228100935, '{"type":"tool_end","toolCallId":"call_b39d1235e3fec3cc5c89118d","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 1, 'run_aaaef2ffec4e8089a7640286', 'run_start', 1798228100969, '{"type":"run_start","agent":"support","thread":"run_aaaef2ffec4e8089a7640286"}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 10, 'run_23dff2ce62899ca69f856003', 'tool_end', 1798228101005, '{"type":"tool_end","toolCallId":"call_6dc64a0aba6ba6d7d9b9fb3c","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 2, 'run_0e421d0168de68672a4a9547', 'message', 1798228101043, '{"type":"message","kind":"input","text":"call build"}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 3, 'run_0e421d0168de68672a4a9547', 'turn_start', 1798228101043, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 4, 'run_0e421d0168de68672a4a9547', 'turn_end', 1798228101068, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 5, 'run_0e421d0168de68672a4a9547', 'tool_start', 1798228101068, '{"type":"tool_start","toolCallId":"call_3fd693a6980cd9fbc6cc4680","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 2, 'run_aaaef2ffec4e8089a7640286', 'message', 1798228101090, '{"type":"message","kind":"input","text":"call ask"}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 3, 'run_aaaef2ffec4e8089a7640286', 'turn_start', 1798228101090, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 11, 'run_23dff2ce62899ca69f856003', 'turn_start', 1798228101093, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 6, 'run_0e421d0168de68672a4a9547', 'job_start', 1798228101141, '{"type":"job_start","jobId":"job_00d22213168782229a5d025b","toolCallId":"call_3fd693a6980cd9fbc6cc4680"}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 12, 'run_23dff2ce62899ca69f856003', 'text_delta', 1798228101143, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 13, 'run_23dff2ce62899ca69f856003', 'turn_end', 1798228101143, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 4, 'run_aaaef2ffec4e8089a7640286', 'turn_end', 1798228101144, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 5, 'run_aaaef2ffec4e8089a7640286', 'tool_start', 1798228101144, '{"type":"tool_start","toolCallId":"call_b26c29f372f63b36af796d39","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_23dff2ce62899ca69f856003', 14, 'run_23dff2ce62899ca69f856003', 'run_end', 1798228101216, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 6, 'run_491d59ef226bab9d9c319506', 'run_start', 1798228101245, '{"type":"run_start","agent":"billing","thread":"run_491d59ef226bab9d9c319506","parentId":"run_aaaef2ffec4e8089a7640286"}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 7, 'run_0e421d0168de68672a4a9547', 'job_end', 1798228101363, '{"type":"job_end","jobId":"job_00d22213168782229a5d025b","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 7, 'run_491d59ef226bab9d9c319506', 'message', 1798228101437, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 8, 'run_491d59ef226bab9d9c319506', 'turn_start', 1798228101437, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 8, 'run_0e421d0168de68672a4a9547', 'tool_end', 1798228101467, '{"type":"tool_end","toolCallId":"call_3fd693a6980cd9fbc6cc4680","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 9, 'run_491d59ef226bab9d9c319506', 'turn_end', 1798228101470, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 10, 'run_491d59ef226bab9d9c319506', 'tool_start', 1798228101470, '{"type":"tool_start","toolCallId":"call_d038726f91a53ab5832cc975","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 12, 'run_0e421d0168de68672a4a9547', 'run_end', 1798228101681, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 11, 'run_491d59ef226bab9d9c319506', 'approval_requested', 1798228101490, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_aaaef2ffec4e8089a7640286","askedBy":"run_491d59ef226bab9d9c319506","agent":"billing","tool":"refund","toolCallId":"call_d038726f91a53ab5832cc975","input":{},"status":"pending","requestedAt":"2026-12-25T19:48:21.490Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 9, 'run_0e421d0168de68672a4a9547', 'turn_start', 1798228101528, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 10, 'run_0e421d0168de68672a4a9547', 'text_delta', 1798228101581, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_0e421d0168de68672a4a9547', 11, 'run_0e421d0168de68672a4a9547', 'turn_end', 1798228101581, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 13, 'run_491d59ef226bab9d9c319506', 'tool_end', 1798228101720, '{"type":"tool_end","toolCallId":"call_d038726f91a53ab5832cc975","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_e9c5143dec850995418879ef', 4, 'run_e9c5143dec850995418879ef', 'text_delta', 1798228101813, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 17, 'run_491d59ef226bab9d9c319506', 'run_end', 1798228101930, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_e9c5143dec850995418879ef', 6, 'run_e9c5143dec850995418879ef', 'turn_end', 1798228101987, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_e9c5143dec850995418879ef', 7, 'run_e9c5143dec850995418879ef', 'run_end', 1798228101987, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 18, 'run_aaaef2ffec4e8089a7640286', 'tool_end', 1798228102059, '{"type":"tool_end","toolCallId":"call_b26c29f372f63b36af796d39","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 6, 'run_632f9d348a528c92ec6fd8b6', 'tool_end', 1798228102117, '{"type":"tool_end","toolCallId":"call_29486f32101143979b6322b0","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 7, 'run_632f9d348a528c92ec6fd8b6', 'turn_start', 1798228102164, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 8, 'run_632f9d348a528c92ec6fd8b6', 'text_delta', 1798228102189, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 9, 'run_632f9d348a528c92ec6fd8b6', 'turn_end', 1798228102189, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 12, 'run_491d59ef226bab9d9c319506', 'approval_closed', 1798228101506, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_aaaef2ffec4e8089a7640286","askedBy":"run_491d59ef226bab9d9c319506","agent":"billing","tool":"refund","toolCallId":"call_d038726f91a53ab5832cc975","input":{},"status":"approved","requestedAt":"2026-12-25T19:48:21.490Z","closedAt":"2026-12-25T19:48:21.506Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_e9c5143dec850995418879ef', 1, 'run_e9c5143dec850995418879ef', 'run_start', 1798228101578, '{"type":"run_start","agent":"support","thread":"run_e9c5143dec850995418879ef"}');
INSERT INTO reins.events VALUES ('default', 'run_e9c5143dec850995418879ef', 5, 'run_e9c5143dec850995418879ef', 'abort', 1798228101832, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 1, 'run_632f9d348a528c92ec6fd8b6', 'run_start', 1798228101876, '{"type":"run_start","agent":"support","thread":"run_632f9d348a528c92ec6fd8b6"}');
INSERT INTO reins.events VALUES ('default', 'run_a3a63645ce5e27d4f7840f49', 1, 'run_a3a63645ce5e27d4f7840f49', 'run_start', 1798228102254, '{"type":"run_start","agent":"support","thread":"run_632f9d348a528c92ec6fd8b6"}');
INSERT INTO reins.events VALUES ('default', 'run_9af434d69714609892786dcf', 1, 'run_9af434d69714609892786dcf', 'run_start', 1798228102428, '{"type":"run_start","agent":"support","thread":"run_632f9d348a528c92ec6fd8b6"}');
INSERT INTO reins.events VALUES ('default', 'run_dfa606c750988e13795f6a7f', 1, 'run_dfa606c750988e13795f6a7f', 'run_start', 1798228102973, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_21add517e29be707a17b8702', 1, 'run_21add517e29be707a17b8702', 'run_start', 1798228103128, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.events VALUES ('default', 'run_e9c5143dec850995418879ef', 2, 'run_e9c5143dec850995418879ef', 'message', 1798228101727, '{"type":"message","kind":"input","text":"stall"}');
INSERT INTO reins.events VALUES ('default', 'run_e9c5143dec850995418879ef', 3, 'run_e9c5143dec850995418879ef', 'turn_start', 1798228101727, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 14, 'run_491d59ef226bab9d9c319506', 'turn_start', 1798228101795, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 15, 'run_491d59ef226bab9d9c319506', 'text_delta', 1798228101826, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 16, 'run_491d59ef226bab9d9c319506', 'turn_end', 1798228101826, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 2, 'run_632f9d348a528c92ec6fd8b6', 'message', 1798228102020, '{"type":"message","kind":"input","text":"call lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 3, 'run_632f9d348a528c92ec6fd8b6', 'turn_start', 1798228102020, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 4, 'run_632f9d348a528c92ec6fd8b6', 'turn_end', 1798228102055, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 5, 'run_632f9d348a528c92ec6fd8b6', 'tool_start', 1798228102055, '{"type":"tool_start","toolCallId":"call_29486f32101143979b6322b0","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 19, 'run_aaaef2ffec4e8089a7640286', 'turn_start', 1798228102118, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 20, 'run_aaaef2ffec4e8089a7640286', 'text_delta', 1798228102146, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 21, 'run_aaaef2ffec4e8089a7640286', 'turn_end', 1798228102146, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 22, 'run_aaaef2ffec4e8089a7640286', 'run_end', 1798228102199, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 10, 'run_632f9d348a528c92ec6fd8b6', 'run_end', 1798228102239, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_a3a63645ce5e27d4f7840f49', 2, 'run_a3a63645ce5e27d4f7840f49', 'compaction_start', 1798228102346, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_a3a63645ce5e27d4f7840f49', 3, 'run_a3a63645ce5e27d4f7840f49', 'compaction_end', 1798228102368, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_a3a63645ce5e27d4f7840f49', 4, 'run_a3a63645ce5e27d4f7840f49', 'run_end', 1798228102396, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_9af434d69714609892786dcf', 2, 'run_9af434d69714609892786dcf', 'navigation_start', 1798228102500, '{"type":"navigation_start","entry":"entry_5bc92fbb55cc37b896615dc4"}');
INSERT INTO reins.events VALUES ('default', 'run_9af434d69714609892786dcf', 3, 'run_9af434d69714609892786dcf', 'navigation_end', 1798228102523, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_9af434d69714609892786dcf', 4, 'run_9af434d69714609892786dcf', 'run_end', 1798228102549, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_dfa606c750988e13795f6a7f', 2, 'run_dfa606c750988e13795f6a7f', 'message', 1798228103032, '{"type":"message","kind":"input","text":"Héllo, 世界"}');
INSERT INTO reins.events VALUES ('default', 'run_dfa606c750988e13795f6a7f', 3, 'run_dfa606c750988e13795f6a7f', 'turn_start', 1798228103032, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_dfa606c750988e13795f6a7f', 4, 'run_dfa606c750988e13795f6a7f', 'text_delta', 1798228103052, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_dfa606c750988e13795f6a7f', 5, 'run_dfa606c750988e13795f6a7f', 'turn_end', 1798228103052, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_dfa606c750988e13795f6a7f', 6, 'run_dfa606c750988e13795f6a7f', 'run_end', 1798228103089, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_21add517e29be707a17b8702', 2, 'run_21add517e29be707a17b8702', 'message', 1798228103190, '{"type":"message","kind":"input","text":"call slow refund"}');
INSERT INTO reins.events VALUES ('default', 'run_21add517e29be707a17b8702', 3, 'run_21add517e29be707a17b8702', 'turn_start', 1798228103190, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_21add517e29be707a17b8702', 4, 'run_21add517e29be707a17b8702', 'turn_end', 1798228103210, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_21add517e29be707a17b8702', 5, 'run_21add517e29be707a17b8702', 'tool_start', 1798228103210, '{"type":"tool_start","toolCallId":"call_d2df02b87c31a1b4a93ed4b6","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_21add517e29be707a17b8702', 6, 'run_21add517e29be707a17b8702', 'tool_start', 1798228103210, '{"type":"tool_start","toolCallId":"call_5b0357253f44e7980f66c0ba","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_21add517e29be707a17b8702', 7, 'run_21add517e29be707a17b8702', 'approval_requested', 1798228103226, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_21add517e29be707a17b8702","askedBy":"run_21add517e29be707a17b8702","agent":"support","tool":"refund","toolCallId":"call_5b0357253f44e7980f66c0ba","input":{},"status":"pending","requestedAt":"2026-12-25T19:48:23.226Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_21add517e29be707a17b8702', 8, 'run_21add517e29be707a17b8702', 'tool_progress', 1798228103279, '{"type":"tool_progress","toolCallId":"call_d2df02b87c31a1b4a93ed4b6","progress":"Started."}');
INSERT INTO reins.inbox VALUES ('default', 'item_be0e45f2f7e07ae46ee53c52', 'kept', 1, 'nextRun', NULL, 'queued', 1798228103109, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_00d22213168782229a5d025b', 'run_0e421d0168de68672a4a9547', 'call_3fd693a6980cd9fbc6cc4680', '7OxA8GFDxtUlXusQEihHhQjo0ZunX_kA', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","polled":true,"expiresAt":1798318101141,"handle":1798228101355}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_dfa606c750988e13795f6a7f', 'team', 'a', 1798228102973);
INSERT INTO reins.locks VALUES ('default', 'run_21add517e29be707a17b8702', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_21add517e29be707a17b8702', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_e9c5143dec850995418879ef', 'arrived item_78100b010cb511924d727c7b', 1798228101926, '{"result":"01a2aebf-49de-7e6d-a9d8-52e3e884e757"}');
INSERT INTO reins.memos VALUES ('default', 'run_21add517e29be707a17b8702', 'sandbox', 1798228113267, '{"result":"box-1"}');
INSERT INTO reins.meta VALUES ('id', '4ad7f954-a0b8-4972-91d3-7137abee0347');
INSERT INTO reins.meta VALUES ('migrations_applied', '2');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.resources VALUES ('default', 'thread:run_23dff2ce62899ca69f856003', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_0e421d0168de68672a4a9547', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_aaaef2ffec4e8089a7640286', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_491d59ef226bab9d9c319506', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_e9c5143dec850995418879ef', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_632f9d348a528c92ec6fd8b6', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_23dff2ce62899ca69f856003', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_0e421d0168de68672a4a9547', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_491d59ef226bab9d9c319506', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_e9c5143dec850995418879ef', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_aaaef2ffec4e8089a7640286', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a3a63645ce5e27d4f7840f49', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_9af434d69714609892786dcf', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_dfa606c750988e13795f6a7f', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_21add517e29be707a17b8702', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_23dff2ce62899ca69f856003', 'agent', 'run_23dff2ce62899ca69f856003', 141625972725363, 'run_23dff2ce62899ca69f856003', NULL, 'store-postgres', 'support', 'completed', '01a2aebf-461b-721e-81ee-11f39303f47e', 9007199254740991, 14, 14, 1798228100611, 1798228101172, 1798228101216, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2aebf-461b-721e-81ee-11f39303f47e","lastWrite":"write_05e1942b8780e57b7edc0843","model":"test.chat/test","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 'agent', 'run_632f9d348a528c92ec6fd8b6', 9565419823487, 'run_632f9d348a528c92ec6fd8b6', NULL, 'store-postgres', 'support', 'completed', '01a2aebf-4b00-783b-a920-cea2b41b727d', 9007199254740991, 11, 10, 1798228101876, 1798228102203, 1798228102239, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2aebf-4b00-783b-a920-cea2b41b727d","lastWrite":"write_a1c574b33ac76918ecb82d7e","model":"test.chat/test"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_e9c5143dec850995418879ef', 'agent', 'run_e9c5143dec850995418879ef', 5417051277453, 'run_e9c5143dec850995418879ef', NULL, 'store-postgres', 'support', 'aborted', '01a2aebf-49de-7e6d-a9d8-52e3e884e757', 9007199254740991, 9, 7, 1798228101578, 1798228101832, 1798228101987, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2aebf-49de-7e6d-a9d8-52e3e884e757","lastWrite":"write_0f994246e4c95873e82e483a"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 'agent', 'run_aaaef2ffec4e8089a7640286', 159579804887251, 'run_aaaef2ffec4e8089a7640286', NULL, 'store-postgres', 'support', 'completed', '01a2aebf-4774-76fb-bc15-789eccd40108', 9007199254740991, 24, 22, 1798228100969, 1798228102154, 1798228102199, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2aebf-4774-76fb-bc15-789eccd40108","lastWrite":"write_1ab9d2fded832de00acf32aa","model":"test.chat/test","approvalsAsked":1,"busyWakes":{"epoch":1798228101060,"count":2}}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_9af434d69714609892786dcf', 'navigation', 'run_632f9d348a528c92ec6fd8b6', 9565419823487, 'run_9af434d69714609892786dcf', NULL, 'store-postgres', 'support', 'completed', '01a2aebf-4d25-7142-8057-bbb91401f9f2', 9007199254740991, 9, 4, 1798228102428, 1798228102523, 1798228102549, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2aebf-4d25-7142-8057-bbb91401f9f2","lastWrite":"write_176ddac06fa49755499c6b71"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"8c7fc4f89defd3bcc3c74b94","depth":0,"summary":{"entry":"entry_5bc92fbb55cc37b896615dc4","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_a3a63645ce5e27d4f7840f49', 'compaction', 'run_632f9d348a528c92ec6fd8b6', 9565419823487, 'run_a3a63645ce5e27d4f7840f49', NULL, 'store-postgres', 'support', 'completed', '01a2aebf-4c82-7607-b437-cf33f2a24883', 9007199254740991, 9, 4, 1798228102254, 1798228102368, 1798228102396, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2aebf-4c82-7607-b437-cf33f2a24883","lastWrite":"write_40313111a134d5568215e8b8"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"85835ac0b4b954aebc80fff4","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_dfa606c750988e13795f6a7f', 'agent', 'kept', 263152410249164, 'run_dfa606c750988e13795f6a7f', NULL, 'store-postgres', 'support', 'completed', '01a2aebf-4f44-7c2b-ba17-57fa8bd177be', 9007199254740991, 8, 6, 1798228102973, 1798228103061, 1798228103089, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2aebf-4f44-7c2b-ba17-57fa8bd177be","lastWrite":"write_96d278a3778152fbdd8f06fe","model":"test.chat/test"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_21add517e29be707a17b8702', 'agent', 'open', 249516274471596, 'run_21add517e29be707a17b8702', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2aebf-4fe0-74e5-9450-73c966ecec28', 1798228103179, 8, 8, 1798228103128, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{"call_5b0357253f44e7980f66c0ba":{"kind":"approval"}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2aebf-4fe0-74e5-9450-73c966ecec28","lastWrite":"write_6b4d0314a65f97d07e9c00ad","lastAnswer":"entry_37f4176144190b7dd127aa27","model":"test.chat/test","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_0e421d0168de68672a4a9547', 'agent', 'run_0e421d0168de68672a4a9547', 172729320692016, 'run_0e421d0168de68672a4a9547', NULL, 'store-postgres', 'support', 'completed', '01a2aebf-4741-7197-bb05-cabe60a4ff34', 9007199254740991, 14, 12, 1798228100904, 1798228101604, 1798228101681, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2aebf-4741-7197-bb05-cabe60a4ff34","lastWrite":"write_e4a577b11e7b257fdb6a5576","model":"test.chat/test"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_491d59ef226bab9d9c319506', 'agent', 'run_491d59ef226bab9d9c319506', 159579804887251, 'run_aaaef2ffec4e8089a7640286', 'run_aaaef2ffec4e8089a7640286', 'store-postgres', 'billing', 'completed', '01a2aebf-48b6-7910-9e1d-4e94f296b52b', 9007199254740991, 0, 0, 1798228101245, 1798228101860, 1798228101930, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2aebf-48b6-7910-9e1d-4e94f296b52b","lastWrite":"write_1560c440ebf97fa169ac1089","model":"test.chat/test"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_b26c29f372f63b36af796d39"}');
INSERT INTO reins.threads VALUES ('default', 'run_23dff2ce62899ca69f856003', 141625972725363, 'entry_d89f12da0ecf4211c4eb3974', NULL, 'support', NULL, 1798228100646, 1798228101143, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_0e421d0168de68672a4a9547', 172729320692016, 'entry_034892e1a0be987d4c5a6d12', NULL, 'support', NULL, 1798228100946, 1798228101581, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_491d59ef226bab9d9c319506', 159579804887251, 'entry_f4c7bda03099cfbd4c03baa4', NULL, 'billing', 'run_aaaef2ffec4e8089a7640286', 1798228101245, 1798228101826, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_e9c5143dec850995418879ef', 5417051277453, 'entry_9ae6df744fe2b05099edcf02', NULL, 'support', NULL, 1798228101618, 1798228101987, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_aaaef2ffec4e8089a7640286', 159579804887251, 'entry_c7632159bb779c314234dd8b', NULL, 'support', NULL, 1798228100992, 1798228102146, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_632f9d348a528c92ec6fd8b6', 9565419823487, 'entry_a854894ff4882ddf97bcf58d', NULL, 'support', NULL, 1798228101902, 1798228102523, NULL);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_9e9bfbed3fa03e946f7f506f', NULL, 'support', NULL, 1798228102990, 1798228103052, NULL);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_9e9bfbed3fa03e946f7f506f', 'entry_9e9bfbed3fa03e946f7f506f', 'support', NULL, 1798228103105, 1798228103105, NULL);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_37f4176144190b7dd127aa27', NULL, 'support', NULL, 1798228103143, 1798228103210, NULL);
ALTER TABLE ONLY reins.approvals
    ADD CONSTRAINT approvals_key PRIMARY KEY (root_id, number);
ALTER TABLE ONLY reins.budgets
    ADD CONSTRAINT budgets_key PRIMARY KEY (tenant, name);
ALTER TABLE ONLY reins.calls
    ADD CONSTRAINT calls_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.cleanups
    ADD CONSTRAINT cleanups_key PRIMARY KEY (id);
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
ALTER TABLE ONLY reins.resources
    ADD CONSTRAINT resources_key PRIMARY KEY (tenant, name);
ALTER TABLE ONLY reins.run_contents
    ADD CONSTRAINT run_contents_key PRIMARY KEY (run_id);
ALTER TABLE ONLY reins.runs
    ADD CONSTRAINT runs_key PRIMARY KEY (id);
ALTER TABLE ONLY reins.threads
    ADD CONSTRAINT threads_key PRIMARY KEY (tenant, id);
CREATE INDEX approvals_by_status ON reins.approvals USING btree (tenant, status, created_at, root_id, number);
CREATE UNIQUE INDEX calls_by_turn ON reins.calls USING btree (run_id, turn, "position");
CREATE INDEX cleanups_by_run ON reins.cleanups USING btree (run_id, "position");
CREATE INDEX cleanups_due ON reins.cleanups USING btree (task_queue, retry_at) WHERE (retry_at IS NOT NULL);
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
CREATE INDEX outbox_by_queue ON reins.outbox USING btree (task_queue, created_at);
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
