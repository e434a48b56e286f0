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
    updated_at bigint NOT NULL
);
INSERT INTO reins.approvals VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 1, 'run_dabbe43f70ce640c48afb46e', 'call_139b08f4b25f1bf0247e335b', 'support', 'refund', 'approved', 0, 1798181273800, NULL, 1798181273812, '{"input":{},"lineage":["run_dabbe43f70ce640c48afb46e"],"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_105433eaac455610a65e6a52', 1, 'run_c239d565c2342ad7cb4739e0', 'call_1564e65e98ed0568fdb2fe89', 'billing', 'refund', 'approved', 0, 1798181274226, NULL, 1798181274237, '{"input":{},"lineage":["run_c239d565c2342ad7cb4739e0","run_105433eaac455610a65e6a52"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_8b971bafb57cc78276af6806', 1, 'run_8b971bafb57cc78276af6806', 'call_6903c519de46cf3295955149', 'support', 'refund', 'pending', 0, 1798181275696, NULL, NULL, '{"input":{},"lineage":["run_8b971bafb57cc78276af6806"]}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_6903c519de46cf3295955149', 'run_8b971bafb57cc78276af6806', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_533f205a70244363b1e54bdf","input":{}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_072c8709ff2e520bd39bbd4b', 'run_8b971bafb57cc78276af6806', 1, 0, 'slow', 'claimed', 1798181275719, 1, '{"agent":"support","transcriptId":"call_d1aa7df0869946829f8eccd5","input":{},"leasedUntil":1798181285730,"progress":"Started."}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_747d96efe35e13e188e91415', 'run_dabbe43f70ce640c48afb46e', 1, 1, 'lookup', 'finished', 1798181273830, 1, '{"agent":"support","transcriptId":"call_7602f104dd9549b1b52ba999","input":{},"leasedUntil":1798181283841}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_139b08f4b25f1bf0247e335b', 'run_dabbe43f70ce640c48afb46e', 1, 0, 'refund', 'finished', 1798181273879, 1, '{"agent":"support","transcriptId":"call_bd5cc23e5bed4887966a45cf","input":{},"leasedUntil":1798181283900}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_1564e65e98ed0568fdb2fe89', 'run_c239d565c2342ad7cb4739e0', 1, 0, 'refund', 'finished', 1798181274367, 1, '{"agent":"billing","transcriptId":"call_3aed1a95f10344838f6d8afb","input":{},"leasedUntil":1798181284384}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_1886e64ed8ff1505dab52fdf', 'run_e890a9dd471ff5af6e4e713b', 1, 0, 'build', 'finished', 1798181274070, 1, '{"agent":"support","transcriptId":"call_321c7686952c4893a48e32ff","input":{},"jobId":"job_746f9c9d26e1c9cf6c981793"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_57945408f31e57f7ab7bd009', 'run_105433eaac455610a65e6a52', 1, 0, 'ask', 'finished', 1798181274083, 1, '{"agent":"support","transcriptId":"call_77631d220c694cc48c5b5632","input":{"input":"call refund"},"childId":"run_c239d565c2342ad7cb4739e0"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_82fb750b5fa3fa1a79c6960c', 'run_c0a0f8af2dbf149716da7735', 1, 0, 'lookup', 'finished', 1798181274705, 1, '{"agent":"support","transcriptId":"call_aa058be09dc14434bba0b438","input":{},"leasedUntil":1798181284715}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_b345949a3b122f012a95e8ed', 'run_8b971bafb57cc78276af6806', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_ee3ccccc05549ada7284b0b6', 'run_dabbe43f70ce640c48afb46e', NULL, 'run_dabbe43f70ce640c48afb46e', 1, 1, 1798181273772, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_bff70040b567d51a1187d709', 'run_dabbe43f70ce640c48afb46e', 'entry_ee3ccccc05549ada7284b0b6', 'run_dabbe43f70ce640c48afb46e', 2, 1, 1798181273793, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_bd5cc23e5bed4887966a45cf","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_7602f104dd9549b1b52ba999","toolName":"lookup","input":{}}]},"origin":{"agent":"support","tokens":520,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_3b491413300f2e061e952177', 'run_e890a9dd471ff5af6e4e713b', NULL, 'run_e890a9dd471ff5af6e4e713b', 1, 1, 1798181273954, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1540a3a77a8856d56c5ab7a8', 'run_dabbe43f70ce640c48afb46e', 'entry_bff70040b567d51a1187d709', 'run_dabbe43f70ce640c48afb46e', 3, 1, 1798181273973, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_bd5cc23e5bed4887966a45cf","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_7602f104dd9549b1b52ba999","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_6325520dfc9f626f89dc8791', 'run_105433eaac455610a65e6a52', NULL, 'run_105433eaac455610a65e6a52', 1, 1, 1798181273999, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4f87cf745ba42377fb23dd0c', 'run_e890a9dd471ff5af6e4e713b', 'entry_3b491413300f2e061e952177', 'run_e890a9dd471ff5af6e4e713b', 2, 1, 1798181274000, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_321c7686952c4893a48e32ff","toolName":"build","input":{}}]},"origin":{"agent":"support","tokens":516,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9604f86d8ea5564bbddb72e5', 'run_dabbe43f70ce640c48afb46e', 'entry_1540a3a77a8856d56c5ab7a8', 'run_dabbe43f70ce640c48afb46e', 4, 1, 1798181274012, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":623,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8a49628f16de6bb166341fc8', 'run_105433eaac455610a65e6a52', 'entry_6325520dfc9f626f89dc8791', 'run_105433eaac455610a65e6a52', 2, 1, 1798181274036, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_77631d220c694cc48c5b5632","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","tokens":520,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4ca2742b5be8dfb63c9e9558', 'run_c239d565c2342ad7cb4739e0', NULL, 'run_c239d565c2342ad7cb4739e0', 1, 1, 1798181274197, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5faa6f35949e009abff66be6', 'run_c239d565c2342ad7cb4739e0', 'entry_4ca2742b5be8dfb63c9e9558', 'run_c239d565c2342ad7cb4739e0', 2, 1, 1798181274218, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_3aed1a95f10344838f6d8afb","toolName":"refund","input":{}}]},"origin":{"agent":"billing","tokens":367,"prompt":"a035d02186b4af129ea9cfec"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_52829c69743949f139b026dc', 'run_bf768d2aeb4b3a3abb1411f3', NULL, 'run_bf768d2aeb4b3a3abb1411f3', 1, 1, 1798181274383, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a6586fabe2509832a2124ec1', 'run_e890a9dd471ff5af6e4e713b', 'entry_4f87cf745ba42377fb23dd0c', 'run_e890a9dd471ff5af6e4e713b', 3, 1, 1798181274460, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_321c7686952c4893a48e32ff","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_86c18ef4184c8f80f8416be6', 'run_c239d565c2342ad7cb4739e0', 'entry_5faa6f35949e009abff66be6', 'run_c239d565c2342ad7cb4739e0', 3, 1, 1798181274463, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_3aed1a95f10344838f6d8afb","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_674b09ac19a36f4638c9da32', 'run_e890a9dd471ff5af6e4e713b', 'entry_a6586fabe2509832a2124ec1', 'run_e890a9dd471ff5af6e4e713b', 4, 1, 1798181274507, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":575,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2bca64791180945ade18ae7c', 'run_c239d565c2342ad7cb4739e0', 'entry_86c18ef4184c8f80f8416be6', 'run_c239d565c2342ad7cb4739e0', 4, 1, 1798181274525, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","tokens":427,"prompt":"a035d02186b4af129ea9cfec"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_83ff6651e11002bf59adba2e', 'run_bf768d2aeb4b3a3abb1411f3', 'entry_52829c69743949f139b026dc', 'run_bf768d2aeb4b3a3abb1411f3', 2, 1, 1798181274547, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_4bddf51798016f112c2d6861', 'run_c0a0f8af2dbf149716da7735', NULL, 'run_c0a0f8af2dbf149716da7735', 1, 1, 1798181274642, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_254a49a42be58921412bccc1', 'run_c0a0f8af2dbf149716da7735', 'entry_4bddf51798016f112c2d6861', 'run_c0a0f8af2dbf149716da7735', 2, 1, 1798181274663, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_aa058be09dc14434bba0b438","toolName":"lookup","input":{}}]},"origin":{"agent":"support","tokens":516,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c53d09a45ecbdc23d937a8ad', 'run_105433eaac455610a65e6a52', 'entry_8a49628f16de6bb166341fc8', 'run_105433eaac455610a65e6a52', 3, 1, 1798181274729, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_77631d220c694cc48c5b5632","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_dcb086797d31d5c0298f1235', 'run_105433eaac455610a65e6a52', 'entry_c53d09a45ecbdc23d937a8ad', 'run_105433eaac455610a65e6a52', 4, 1, 1798181274756, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":581,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7d47658d0cc433acaccd1e72', 'run_c0a0f8af2dbf149716da7735', 'entry_254a49a42be58921412bccc1', 'run_c0a0f8af2dbf149716da7735', 3, 1, 1798181274779, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_aa058be09dc14434bba0b438","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_52b79c98bda5b2da7f5e6554', 'run_c0a0f8af2dbf149716da7735', 'entry_7d47658d0cc433acaccd1e72', 'run_c0a0f8af2dbf149716da7735', 4, 1, 1798181274809, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":576,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0e0cd16a813c41111dbed1eb', 'run_c0a0f8af2dbf149716da7735', 'entry_52b79c98bda5b2da7f5e6554', 'run_b4976ad33a33ce8eb84ab210', 5, 4, 1798181274927, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_ff8a85305be1af1648f075b6', 'run_c0a0f8af2dbf149716da7735', 'entry_4bddf51798016f112c2d6861', 'run_221f9c06b0dbee6ca5dfc952', 2, 1, 1798181275035, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_d82532505ed77ac9e2a2aa70', 'kept', NULL, 'run_e75d07a4674cb1e8bcaf6fc8', 1, 1, 1798181275543, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_285a50c7ae8437d807a7784e', 'kept', 'entry_d82532505ed77ac9e2a2aa70', 'run_e75d07a4674cb1e8bcaf6fc8', 2, 1, 1798181275563, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","tokens":516,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ba536b0be942d736a86e7be4', 'open', NULL, 'run_8b971bafb57cc78276af6806', 1, 1, 1798181275674, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_91dd988382bf14876108f505', 'open', 'entry_ba536b0be942d736a86e7be4', 'run_8b971bafb57cc78276af6806', 2, 1, 1798181275690, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_d1aa7df0869946829f8eccd5","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_533f205a70244363b1e54bdf","toolName":"refund","input":{}}]},"origin":{"agent":"support","tokens":519,"prompt":"b0e36e9d0a62a9360738b741"}}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 1, 'run_dabbe43f70ce640c48afb46e', 'run_start', 1798181273629, '{"type":"run_start","agent":"support","thread":"run_dabbe43f70ce640c48afb46e"}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 2, 'run_dabbe43f70ce640c48afb46e', 'message', 1798181273772, '{"type":"message","kind":"input","text":"call refund lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 3, 'run_dabbe43f70ce640c48afb46e', 'turn_start', 1798181273772, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 4, 'run_dabbe43f70ce640c48afb46e', 'turn_end', 1798181273793, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 5, 'run_dabbe43f70ce640c48afb46e', 'tool_start', 1798181273793, '{"type":"tool_start","toolCallId":"call_139b08f4b25f1bf0247e335b","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 6, 'run_dabbe43f70ce640c48afb46e', 'tool_start', 1798181273793, '{"type":"tool_start","toolCallId":"call_747d96efe35e13e188e91415","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 7, 'run_dabbe43f70ce640c48afb46e', 'approval_requested', 1798181273800, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_dabbe43f70ce640c48afb46e","askedBy":"run_dabbe43f70ce640c48afb46e","agent":"support","tool":"refund","toolCallId":"call_139b08f4b25f1bf0247e335b","input":{},"status":"pending","requestedAt":"2026-12-25T06:47:53.800Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 8, 'run_dabbe43f70ce640c48afb46e', 'approval_closed', 1798181273812, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_dabbe43f70ce640c48afb46e","askedBy":"run_dabbe43f70ce640c48afb46e","agent":"support","tool":"refund","toolCallId":"call_139b08f4b25f1bf0247e335b","input":{},"status":"approved","requestedAt":"2026-12-25T06:47:53.800Z","closedAt":"2026-12-25T06:47:53.812Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 9, 'run_dabbe43f70ce640c48afb46e', 'tool_end', 1798181273843, '{"type":"tool_end","toolCallId":"call_747d96efe35e13e188e91415","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 1, 'run_e890a9dd471ff5af6e4e713b', 'run_start', 1798181273849, '{"type":"run_start","agent":"support","thread":"run_e890a9dd471ff5af6e4e713b"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 1, 'run_105433eaac455610a65e6a52', 'run_start', 1798181273889, '{"type":"run_start","agent":"support","thread":"run_105433eaac455610a65e6a52"}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 10, 'run_dabbe43f70ce640c48afb46e', 'tool_end', 1798181273908, '{"type":"tool_end","toolCallId":"call_139b08f4b25f1bf0247e335b","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 2, 'run_e890a9dd471ff5af6e4e713b', 'message', 1798181273954, '{"type":"message","kind":"input","text":"call build"}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 3, 'run_e890a9dd471ff5af6e4e713b', 'turn_start', 1798181273954, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 11, 'run_dabbe43f70ce640c48afb46e', 'turn_start', 1798181273973, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 2, 'run_105433eaac455610a65e6a52', 'message', 1798181273999, '{"type":"message","kind":"input","text":"call ask"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 3, 'run_105433eaac455610a65e6a52', 'turn_start', 1798181273999, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 4, 'run_e890a9dd471ff5af6e4e713b', 'turn_end', 1798181274000, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 5, 'run_e890a9dd471ff5af6e4e713b', 'tool_start', 1798181274000, '{"type":"tool_start","toolCallId":"call_1886e64ed8ff1505dab52fdf","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 12, 'run_dabbe43f70ce640c48afb46e', 'text_delta', 1798181274012, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 13, 'run_dabbe43f70ce640c48afb46e', 'turn_end', 1798181274012, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 4, 'run_105433eaac455610a65e6a52', 'turn_end', 1798181274036, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 5, 'run_105433eaac455610a65e6a52', 'tool_start', 1798181274036, '{"type":"tool_start","toolCallId":"call_57945408f31e57f7ab7bd009","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 14, 'run_dabbe43f70ce640c48afb46e', 'run_end', 1798181274069, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 6, 'run_e890a9dd471ff5af6e4e713b', 'job_start', 1798181274081, '{"type":"job_start","jobId":"job_746f9c9d26e1c9cf6c981793","toolCallId":"call_1886e64ed8ff1505dab52fdf"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 6, 'run_c239d565c2342ad7cb4739e0', 'run_start', 1798181274091, '{"type":"run_start","agent":"billing","thread":"run_c239d565c2342ad7cb4739e0","parentId":"run_105433eaac455610a65e6a52"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 7, 'run_c239d565c2342ad7cb4739e0', 'message', 1798181274197, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 8, 'run_c239d565c2342ad7cb4739e0', 'turn_start', 1798181274197, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 9, 'run_c239d565c2342ad7cb4739e0', 'turn_end', 1798181274218, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 10, 'run_c239d565c2342ad7cb4739e0', 'tool_start', 1798181274218, '{"type":"tool_start","toolCallId":"call_1564e65e98ed0568fdb2fe89","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 11, 'run_c239d565c2342ad7cb4739e0', 'approval_requested', 1798181274226, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_105433eaac455610a65e6a52","askedBy":"run_c239d565c2342ad7cb4739e0","agent":"billing","tool":"refund","toolCallId":"call_1564e65e98ed0568fdb2fe89","input":{},"status":"pending","requestedAt":"2026-12-25T06:47:54.226Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 7, 'run_e890a9dd471ff5af6e4e713b', 'job_end', 1798181274324, '{"type":"job_end","jobId":"job_746f9c9d26e1c9cf6c981793","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 2, 'run_bf768d2aeb4b3a3abb1411f3', 'message', 1798181274383, '{"type":"message","kind":"input","text":"stall"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 12, 'run_c239d565c2342ad7cb4739e0', 'approval_closed', 1798181274237, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_105433eaac455610a65e6a52","askedBy":"run_c239d565c2342ad7cb4739e0","agent":"billing","tool":"refund","toolCallId":"call_1564e65e98ed0568fdb2fe89","input":{},"status":"approved","requestedAt":"2026-12-25T06:47:54.226Z","closedAt":"2026-12-25T06:47:54.237Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 1, 'run_bf768d2aeb4b3a3abb1411f3', 'run_start', 1798181274259, '{"type":"run_start","agent":"support","thread":"run_bf768d2aeb4b3a3abb1411f3"}');
INSERT INTO reins.events VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 5, 'run_bf768d2aeb4b3a3abb1411f3', 'abort', 1798181274458, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 1, 'run_c0a0f8af2dbf149716da7735', 'run_start', 1798181274508, '{"type":"run_start","agent":"support","thread":"run_c0a0f8af2dbf149716da7735"}');
INSERT INTO reins.events VALUES ('default', 'run_b4976ad33a33ce8eb84ab210', 1, 'run_b4976ad33a33ce8eb84ab210', 'run_start', 1798181274859, '{"type":"run_start","agent":"support","thread":"run_c0a0f8af2dbf149716da7735"}');
INSERT INTO reins.events VALUES ('default', 'run_221f9c06b0dbee6ca5dfc952', 1, 'run_221f9c06b0dbee6ca5dfc952', 'run_start', 1798181274961, '{"type":"run_start","agent":"support","thread":"run_c0a0f8af2dbf149716da7735"}');
INSERT INTO reins.events VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', 1, 'run_e75d07a4674cb1e8bcaf6fc8', 'run_start', 1798181275499, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_8b971bafb57cc78276af6806', 1, 'run_8b971bafb57cc78276af6806', 'run_start', 1798181275618, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.events VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 3, 'run_bf768d2aeb4b3a3abb1411f3', 'turn_start', 1798181274383, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 9, 'run_e890a9dd471ff5af6e4e713b', 'turn_start', 1798181274460, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 10, 'run_e890a9dd471ff5af6e4e713b', 'text_delta', 1798181274507, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 11, 'run_e890a9dd471ff5af6e4e713b', 'turn_end', 1798181274507, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 12, 'run_e890a9dd471ff5af6e4e713b', 'run_end', 1798181274580, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 13, 'run_c239d565c2342ad7cb4739e0', 'tool_end', 1798181274389, '{"type":"tool_end","toolCallId":"call_1564e65e98ed0568fdb2fe89","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 14, 'run_c239d565c2342ad7cb4739e0', 'turn_start', 1798181274463, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 15, 'run_c239d565c2342ad7cb4739e0', 'text_delta', 1798181274525, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 16, 'run_c239d565c2342ad7cb4739e0', 'turn_end', 1798181274525, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 8, 'run_e890a9dd471ff5af6e4e713b', 'tool_end', 1798181274397, '{"type":"tool_end","toolCallId":"call_1886e64ed8ff1505dab52fdf","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 4, 'run_bf768d2aeb4b3a3abb1411f3', 'text_delta', 1798181274447, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 6, 'run_bf768d2aeb4b3a3abb1411f3', 'turn_end', 1798181274547, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 7, 'run_bf768d2aeb4b3a3abb1411f3', 'run_end', 1798181274547, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 17, 'run_c239d565c2342ad7cb4739e0', 'run_end', 1798181274630, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 2, 'run_c0a0f8af2dbf149716da7735', 'message', 1798181274642, '{"type":"message","kind":"input","text":"call lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 3, 'run_c0a0f8af2dbf149716da7735', 'turn_start', 1798181274642, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 4, 'run_c0a0f8af2dbf149716da7735', 'turn_end', 1798181274663, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 5, 'run_c0a0f8af2dbf149716da7735', 'tool_start', 1798181274663, '{"type":"tool_start","toolCallId":"call_82fb750b5fa3fa1a79c6960c","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 18, 'run_105433eaac455610a65e6a52', 'tool_end', 1798181274696, '{"type":"tool_end","toolCallId":"call_57945408f31e57f7ab7bd009","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 6, 'run_c0a0f8af2dbf149716da7735', 'tool_end', 1798181274717, '{"type":"tool_end","toolCallId":"call_82fb750b5fa3fa1a79c6960c","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 19, 'run_105433eaac455610a65e6a52', 'turn_start', 1798181274729, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 20, 'run_105433eaac455610a65e6a52', 'text_delta', 1798181274756, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 21, 'run_105433eaac455610a65e6a52', 'turn_end', 1798181274756, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 7, 'run_c0a0f8af2dbf149716da7735', 'turn_start', 1798181274779, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 8, 'run_c0a0f8af2dbf149716da7735', 'text_delta', 1798181274809, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 9, 'run_c0a0f8af2dbf149716da7735', 'turn_end', 1798181274809, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_105433eaac455610a65e6a52', 22, 'run_105433eaac455610a65e6a52', 'run_end', 1798181274819, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 10, 'run_c0a0f8af2dbf149716da7735', 'run_end', 1798181274846, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_b4976ad33a33ce8eb84ab210', 2, 'run_b4976ad33a33ce8eb84ab210', 'compaction_start', 1798181274913, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_b4976ad33a33ce8eb84ab210', 3, 'run_b4976ad33a33ce8eb84ab210', 'compaction_end', 1798181274927, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_b4976ad33a33ce8eb84ab210', 4, 'run_b4976ad33a33ce8eb84ab210', 'run_end', 1798181274943, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_221f9c06b0dbee6ca5dfc952', 2, 'run_221f9c06b0dbee6ca5dfc952', 'navigation_start', 1798181275015, '{"type":"navigation_start","entry":"entry_4bddf51798016f112c2d6861"}');
INSERT INTO reins.events VALUES ('default', 'run_221f9c06b0dbee6ca5dfc952', 3, 'run_221f9c06b0dbee6ca5dfc952', 'navigation_end', 1798181275035, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_221f9c06b0dbee6ca5dfc952', 4, 'run_221f9c06b0dbee6ca5dfc952', 'run_end', 1798181275052, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', 2, 'run_e75d07a4674cb1e8bcaf6fc8', 'message', 1798181275543, '{"type":"message","kind":"input","text":"Héllo, 世界"}');
INSERT INTO reins.events VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', 3, 'run_e75d07a4674cb1e8bcaf6fc8', 'turn_start', 1798181275543, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', 4, 'run_e75d07a4674cb1e8bcaf6fc8', 'text_delta', 1798181275563, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', 5, 'run_e75d07a4674cb1e8bcaf6fc8', 'turn_end', 1798181275563, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', 6, 'run_e75d07a4674cb1e8bcaf6fc8', 'run_end', 1798181275587, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_8b971bafb57cc78276af6806', 2, 'run_8b971bafb57cc78276af6806', 'message', 1798181275674, '{"type":"message","kind":"input","text":"call slow refund"}');
INSERT INTO reins.events VALUES ('default', 'run_8b971bafb57cc78276af6806', 3, 'run_8b971bafb57cc78276af6806', 'turn_start', 1798181275674, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_8b971bafb57cc78276af6806', 4, 'run_8b971bafb57cc78276af6806', 'turn_end', 1798181275690, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_8b971bafb57cc78276af6806', 5, 'run_8b971bafb57cc78276af6806', 'tool_start', 1798181275690, '{"type":"tool_start","toolCallId":"call_072c8709ff2e520bd39bbd4b","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_8b971bafb57cc78276af6806', 6, 'run_8b971bafb57cc78276af6806', 'tool_start', 1798181275690, '{"type":"tool_start","toolCallId":"call_6903c519de46cf3295955149","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_8b971bafb57cc78276af6806', 7, 'run_8b971bafb57cc78276af6806', 'approval_requested', 1798181275696, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_8b971bafb57cc78276af6806","askedBy":"run_8b971bafb57cc78276af6806","agent":"support","tool":"refund","toolCallId":"call_6903c519de46cf3295955149","input":{},"status":"pending","requestedAt":"2026-12-25T06:47:55.696Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_8b971bafb57cc78276af6806', 8, 'run_8b971bafb57cc78276af6806', 'tool_progress', 1798181275739, '{"type":"tool_progress","toolCallId":"call_072c8709ff2e520bd39bbd4b","progress":"Started."}');
INSERT INTO reins.inbox VALUES ('default', 'item_2c392f19d90f4d21809d8896', 'kept', 1, 'nextRun', NULL, 'queued', 1798181275607, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_746f9c9d26e1c9cf6c981793', 'run_e890a9dd471ff5af6e4e713b', 'call_1886e64ed8ff1505dab52fdf', 'nV2Yr8enyiedqg51KY6QNZqzY936iiCF', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","expiresAt":1798271274081,"polled":true,"handle":1798181274295}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', 'team', 'a', 1798181275499);
INSERT INTO reins.locks VALUES ('default', 'run_8b971bafb57cc78276af6806', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_8b971bafb57cc78276af6806', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_8b971bafb57cc78276af6806', 'sandbox', 1798181285731, '{"result":"box-1"}');
INSERT INTO reins.meta VALUES ('id', 'c4d4ea05-bbc5-4d65-b171-9b16f3bb5201');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.resources VALUES ('default', 'thread:run_dabbe43f70ce640c48afb46e', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_e890a9dd471ff5af6e4e713b', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_105433eaac455610a65e6a52', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_c239d565c2342ad7cb4739e0', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_bf768d2aeb4b3a3abb1411f3', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_c0a0f8af2dbf149716da7735', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_dabbe43f70ce640c48afb46e', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_c239d565c2342ad7cb4739e0', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_105433eaac455610a65e6a52', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_c0a0f8af2dbf149716da7735', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_b4976ad33a33ce8eb84ab210', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_221f9c06b0dbee6ca5dfc952', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_8b971bafb57cc78276af6806', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 'agent', 'run_dabbe43f70ce640c48afb46e', 138637964448801, 'run_dabbe43f70ce640c48afb46e', NULL, 'store-postgres', 'support', 'completed', '01a2abf4-c031-7bcb-84a7-0836681bdcd1', 9007199254740991, 15, 14, 1798181273629, 1798181274040, 1798181274069, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2abf4-c031-7bcb-84a7-0836681bdcd1","model":"test.chat/test","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_105433eaac455610a65e6a52', 'agent', 'run_105433eaac455610a65e6a52', 95735914960600, 'run_105433eaac455610a65e6a52', NULL, 'store-postgres', 'support', 'completed', '01a2abf4-c135-78c3-a1f0-60e609183aae', 9007199254740991, 25, 22, 1798181273889, 1798181274772, 1798181274819, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2abf4-c135-78c3-a1f0-60e609183aae","model":"test.chat/test","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 'agent', 'run_c0a0f8af2dbf149716da7735', 271179334166818, 'run_c0a0f8af2dbf149716da7735', NULL, 'store-postgres', 'support', 'completed', '01a2abf4-c3a3-7427-8d8c-a5b1173defc9', 9007199254740991, 12, 10, 1798181274508, 1798181274820, 1798181274846, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2abf4-c3a3-7427-8d8c-a5b1173defc9","model":"test.chat/test"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_c239d565c2342ad7cb4739e0', 'agent', 'run_c239d565c2342ad7cb4739e0', 95735914960600, 'run_105433eaac455610a65e6a52', 'run_105433eaac455610a65e6a52', 'store-postgres', 'billing', 'completed', '01a2abf4-c220-786d-a1f1-dea9bf7757fd', 9007199254740991, 0, 0, 1798181274091, 1798181274574, 1798181274630, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2abf4-c220-786d-a1f1-dea9bf7757fd","model":"test.chat/test"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_57945408f31e57f7ab7bd009"}');
INSERT INTO reins.runs VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 'agent', 'run_bf768d2aeb4b3a3abb1411f3', 45014200631743, 'run_bf768d2aeb4b3a3abb1411f3', NULL, 'store-postgres', 'support', 'aborted', '01a2abf4-c2a4-7c06-adc0-81df702a482d', 9007199254740991, 8, 7, 1798181274259, 1798181274458, 1798181274547, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2abf4-c2a4-7c06-adc0-81df702a482d"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_b4976ad33a33ce8eb84ab210', 'compaction', 'run_c0a0f8af2dbf149716da7735', 271179334166818, 'run_b4976ad33a33ce8eb84ab210', NULL, 'store-postgres', 'support', 'completed', '01a2abf4-c4f8-721f-8b56-1d759bcb699f', 9007199254740991, 8, 4, 1798181274859, 1798181274927, 1798181274943, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2abf4-c4f8-721f-8b56-1d759bcb699f"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"ae21b5596dd42f65d97a87f4","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_221f9c06b0dbee6ca5dfc952', 'navigation', 'run_c0a0f8af2dbf149716da7735', 271179334166818, 'run_221f9c06b0dbee6ca5dfc952', NULL, 'store-postgres', 'support', 'completed', '01a2abf4-c55b-77c0-9684-80b32fbf1d5c', 9007199254740991, 8, 4, 1798181274961, 1798181275035, 1798181275052, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2abf4-c55b-77c0-9684-80b32fbf1d5c"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"85eb9f231aaea7dbbf45f0b5","depth":0,"summary":{"entry":"entry_4bddf51798016f112c2d6861","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 'agent', 'run_e890a9dd471ff5af6e4e713b', 230708621814099, 'run_e890a9dd471ff5af6e4e713b', NULL, 'store-postgres', 'support', 'completed', '01a2abf4-c10b-71c2-bac5-6e06190fae21', 9007199254740991, 15, 12, 1798181273849, 1798181274535, 1798181274580, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2abf4-c10b-71c2-bac5-6e06190fae21","model":"test.chat/test"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_e75d07a4674cb1e8bcaf6fc8', 'agent', 'kept', 263152410249164, 'run_e75d07a4674cb1e8bcaf6fc8', NULL, 'store-postgres', 'support', 'completed', '01a2abf4-c772-7672-8e96-a477553a333c', 9007199254740991, 8, 6, 1798181275499, 1798181275572, 1798181275587, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2abf4-c772-7672-8e96-a477553a333c","model":"test.chat/test"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_8b971bafb57cc78276af6806', 'agent', 'open', 249516274471596, 'run_8b971bafb57cc78276af6806', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2abf4-c7ec-702d-b43d-16c662e8a865', 1798181275664, 8, 8, 1798181275618, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{"call_6903c519de46cf3295955149":{}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2abf4-c7ec-702d-b43d-16c662e8a865","lastAnswer":"entry_91dd988382bf14876108f505","model":"test.chat/test","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.threads VALUES ('default', 'run_dabbe43f70ce640c48afb46e', 138637964448801, 'entry_9604f86d8ea5564bbddb72e5', NULL, 'support', NULL, 1798181273657, 1798181274012);
INSERT INTO reins.threads VALUES ('default', 'run_e890a9dd471ff5af6e4e713b', 230708621814099, 'entry_674b09ac19a36f4638c9da32', NULL, 'support', NULL, 1798181273872, 1798181274507);
INSERT INTO reins.threads VALUES ('default', 'run_c239d565c2342ad7cb4739e0', 95735914960600, 'entry_2bca64791180945ade18ae7c', NULL, 'billing', 'run_105433eaac455610a65e6a52', 1798181274091, 1798181274525);
INSERT INTO reins.threads VALUES ('default', 'run_bf768d2aeb4b3a3abb1411f3', 45014200631743, 'entry_83ff6651e11002bf59adba2e', NULL, 'support', NULL, 1798181274297, 1798181274547);
INSERT INTO reins.threads VALUES ('default', 'run_105433eaac455610a65e6a52', 95735914960600, 'entry_dcb086797d31d5c0298f1235', NULL, 'support', NULL, 1798181273923, 1798181274756);
INSERT INTO reins.threads VALUES ('default', 'run_c0a0f8af2dbf149716da7735', 271179334166818, 'entry_ff8a85305be1af1648f075b6', NULL, 'support', NULL, 1798181274544, 1798181275035);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_285a50c7ae8437d807a7784e', NULL, 'support', NULL, 1798181275510, 1798181275563);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_285a50c7ae8437d807a7784e', 'entry_285a50c7ae8437d807a7784e', 'support', NULL, 1798181275602, 1798181275602);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_91dd988382bf14876108f505', NULL, 'support', NULL, 1798181275632, 1798181275690);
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
