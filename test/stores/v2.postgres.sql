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
INSERT INTO reins.approvals VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 1, 'run_d8c592ed07eafb2d26a5c009', 'call_3a082cf366b0a526c02e49e3', 'support', 'refund', 'approved', 0, 1798277976150, NULL, 1798277976182, '{"input":{},"lineage":["run_d8c592ed07eafb2d26a5c009"],"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 1, 'run_7bece65ddc99750b16001286', 'call_94ddd71bdcb2c6b38b1794f0', 'billing', 'refund', 'approved', 0, 1798277978257, NULL, 1798277978337, '{"input":{},"lineage":["run_7bece65ddc99750b16001286","run_fcd80177a7ace426934c8e0d"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 1, 'run_733adffab49e8bff1fc90a3a', 'call_561e756885bacaf58d72c9ed', 'support', 'refund', 'pending', 0, 1798277982246, NULL, NULL, '{"input":{},"lineage":["run_733adffab49e8bff1fc90a3a"]}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_561e756885bacaf58d72c9ed', 'run_733adffab49e8bff1fc90a3a', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_fb77639778a2414da79830a9","input":{}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_736586790c66f4652df3aea6', 'run_733adffab49e8bff1fc90a3a', 1, 0, 'slow', 'claimed', 1798277982334, 1, '{"agent":"support","transcriptId":"call_128ccaf729e14ccda4c5e95e","input":{},"leasedUntil":1798277992376,"progress":"Started.","progressId":"progress_79be72f6d0a168900064048a"}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_e4e00ef6ac045991be532c55', 'run_d8c592ed07eafb2d26a5c009', 1, 1, 'lookup', 'finished', 1798277976330, 1, '{"agent":"support","transcriptId":"call_5a0f97bc5d8140889051a6a2","input":{},"leasedUntil":1798277986483}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_3a082cf366b0a526c02e49e3', 'run_d8c592ed07eafb2d26a5c009', 1, 0, 'refund', 'finished', 1798277976749, 1, '{"agent":"support","transcriptId":"call_fabd9d095b2844b9b4ee02aa","input":{},"leasedUntil":1798277986846}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_7ff167b354c1982be2ee3de9', 'run_bce84a8bfec41b127cd664d8', 1, 0, 'build', 'finished', 1798277977122, 1, '{"agent":"support","transcriptId":"call_ee1632c161b044bd94255839","input":{},"leasedUntil":1798277987209,"jobId":"job_5758dec40a2b9eb166c68305"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_94ddd71bdcb2c6b38b1794f0', 'run_7bece65ddc99750b16001286', 1, 0, 'refund', 'finished', 1798277978788, 1, '{"agent":"billing","transcriptId":"call_90cf0ebebe16412bbcf1101c","input":{},"leasedUntil":1798277988875}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_ca25227977acc06d65f3e72d', 'run_fcd80177a7ace426934c8e0d', 1, 0, 'ask', 'finished', 1798277977198, 1, '{"agent":"support","transcriptId":"call_b63b40fba3e84e729fa7a1be","input":{"input":"call refund"},"leasedUntil":1798277987404,"childId":"run_7bece65ddc99750b16001286"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL);
INSERT INTO reins.calls VALUES ('default', 'call_d8b4519461a06ea33a5b03f0', 'run_65b3f44978e10346e70e184d', 1, 0, 'lookup', 'finished', 1798277980127, 1, '{"agent":"support","transcriptId":"call_c6f4a481de4f4c988bec412b","input":{},"leasedUntil":1798277990177}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_fca1d86884643110d42a44c5', 'run_733adffab49e8bff1fc90a3a', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_5cdb1f6e3dd912f53ba05477', 'run_d8c592ed07eafb2d26a5c009', NULL, 'run_d8c592ed07eafb2d26a5c009', 1, 1, 1798277976012, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a88bf8a8c1655168f5cbb01a', 'run_d8c592ed07eafb2d26a5c009', 'entry_5cdb1f6e3dd912f53ba05477', 'run_d8c592ed07eafb2d26a5c009', 2, 1, 1798277976121, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_fabd9d095b2844b9b4ee02aa","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_5a0f97bc5d8140889051a6a2","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d4e2bc2070f62e096a7bf419', 'run_bce84a8bfec41b127cd664d8', NULL, 'run_bce84a8bfec41b127cd664d8', 1, 1, 1798277976860, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ed07cf8b7b2495b026cbdfd2', 'run_bce84a8bfec41b127cd664d8', 'entry_d4e2bc2070f62e096a7bf419', 'run_bce84a8bfec41b127cd664d8', 2, 1, 1798277976965, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_ee1632c161b044bd94255839","toolName":"build","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a112dbbbb864c53860369e0f', 'run_fcd80177a7ace426934c8e0d', NULL, 'run_fcd80177a7ace426934c8e0d', 1, 1, 1798277976954, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_035f46e119e2cd106d078ad4', 'run_fcd80177a7ace426934c8e0d', 'entry_a112dbbbb864c53860369e0f', 'run_fcd80177a7ace426934c8e0d', 2, 1, 1798277977058, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_b63b40fba3e84e729fa7a1be","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_85b2a9731182ff4aa2cb859d', 'run_d8c592ed07eafb2d26a5c009', 'entry_a88bf8a8c1655168f5cbb01a', 'run_d8c592ed07eafb2d26a5c009', 3, 1, 1798277977227, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_fabd9d095b2844b9b4ee02aa","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_5a0f97bc5d8140889051a6a2","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e06b95bedce9f3b09d6f4964', 'run_d8c592ed07eafb2d26a5c009', 'entry_85b2a9731182ff4aa2cb859d', 'run_d8c592ed07eafb2d26a5c009', 4, 1, 1798277977398, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":623,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f65ff837a5a4d48bcb0cba35', 'run_7bece65ddc99750b16001286', NULL, 'run_7bece65ddc99750b16001286', 1, 1, 1798277978079, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_cf249396d936d76c32f4fe8b', 'run_7bece65ddc99750b16001286', 'entry_f65ff837a5a4d48bcb0cba35', 'run_7bece65ddc99750b16001286', 2, 1, 1798277978196, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_90cf0ebebe16412bbcf1101c","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"0ea59b5378","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8fe37a199496c3b905fc7d56', 'run_bce84a8bfec41b127cd664d8', 'entry_ed07cf8b7b2495b026cbdfd2', 'run_bce84a8bfec41b127cd664d8', 3, 1, 1798277978208, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_ee1632c161b044bd94255839","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8633658b5871343573e36076', 'run_bce84a8bfec41b127cd664d8', 'entry_8fe37a199496c3b905fc7d56', 'run_bce84a8bfec41b127cd664d8', 4, 1, 1798277978314, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":575,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0b175c459ff63c11b97fb128', 'run_427231d010a0864df36b12c2', NULL, 'run_427231d010a0864df36b12c2', 1, 1, 1798277978987, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_eaf42c1c2df9e76258765bb5', 'run_7bece65ddc99750b16001286', 'entry_cf249396d936d76c32f4fe8b', 'run_7bece65ddc99750b16001286', 3, 1, 1798277979201, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_90cf0ebebe16412bbcf1101c","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9e7912c31b9a7bdda649b75b', 'run_7bece65ddc99750b16001286', 'entry_eaf42c1c2df9e76258765bb5', 'run_7bece65ddc99750b16001286', 4, 1, 1798277979379, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"0ea59b5378","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ce2af77fc35c5e6eb552c0eb', 'run_427231d010a0864df36b12c2', 'entry_0b175c459ff63c11b97fb128', 'run_427231d010a0864df36b12c2', 2, 1, 1798277979779, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_55360e7dac4f08276f39d317', 'run_65b3f44978e10346e70e184d', NULL, 'run_65b3f44978e10346e70e184d', 1, 1, 1798277979881, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9b15344600ea27d533183ec8', 'run_65b3f44978e10346e70e184d', 'entry_55360e7dac4f08276f39d317', 'run_65b3f44978e10346e70e184d', 2, 1, 1798277980009, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_c6f4a481de4f4c988bec412b","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1b4f1aa31a516eb36d7f8543', 'run_fcd80177a7ace426934c8e0d', 'entry_035f46e119e2cd106d078ad4', 'run_fcd80177a7ace426934c8e0d', 3, 1, 1798277980174, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_b63b40fba3e84e729fa7a1be","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_73a4c85104a8a08fe339d761', 'run_fcd80177a7ace426934c8e0d', 'entry_1b4f1aa31a516eb36d7f8543', 'run_fcd80177a7ace426934c8e0d', 4, 1, 1798277980226, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":581,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_cde8166f27eef2d80fb0d6e2', 'run_65b3f44978e10346e70e184d', 'entry_9b15344600ea27d533183ec8', 'run_65b3f44978e10346e70e184d', 3, 1, 1798277980407, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_c6f4a481de4f4c988bec412b","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a1676eddd6d619992b27b9e5', 'run_65b3f44978e10346e70e184d', 'entry_cde8166f27eef2d80fb0d6e2', 'run_65b3f44978e10346e70e184d', 4, 1, 1798277980504, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_bff10580e3951cc6040ef2bb', 'run_65b3f44978e10346e70e184d', 'entry_a1676eddd6d619992b27b9e5', 'run_45655a4288f4955159111fd0', 5, 4, 1798277980988, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_e52e318a82addf5f87c21982', 'run_65b3f44978e10346e70e184d', 'entry_55360e7dac4f08276f39d317', 'run_d37ecf8d354e629e25b2685c', 2, 1, 1798277981321, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_080a85a4cec39f4c634f93e8', 'kept', NULL, 'run_72ff3a515d22c0ac2956dfc3', 1, 1, 1798277981841, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_79633ea720cb6be22fcda433', 'kept', 'entry_080a85a4cec39f4c634f93e8', 'run_72ff3a515d22c0ac2956dfc3', 2, 1, 1798277981874, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_945f82860e4708d77ebf1d79', 'open', NULL, 'run_733adffab49e8bff1fc90a3a', 1, 1, 1798277982193, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_07ab481972899d7e52104c70', 'open', 'entry_945f82860e4708d77ebf1d79', 'run_733adffab49e8bff1fc90a3a', 2, 1, 1798277982226, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_128ccaf729e14ccda4c5e95e","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_fb77639778a2414da79830a9","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":519,"prompt":"b0e36e9d0a62a9360738b741","maker":"0ea59b5378","overhead":360}}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 1, 'run_d8c592ed07eafb2d26a5c009', 'run_start', 1798277975283, '{"type":"run_start","agent":"support","thread":"run_d8c592ed07eafb2d26a5c009"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 2, 'run_d8c592ed07eafb2d26a5c009', 'message', 1798277976012, '{"type":"message","kind":"input","text":"call refund lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 3, 'run_d8c592ed07eafb2d26a5c009', 'turn_start', 1798277976012, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 4, 'run_d8c592ed07eafb2d26a5c009', 'turn_end', 1798277976121, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 5, 'run_d8c592ed07eafb2d26a5c009', 'tool_start', 1798277976121, '{"type":"tool_start","toolCallId":"call_3a082cf366b0a526c02e49e3","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 6, 'run_d8c592ed07eafb2d26a5c009', 'tool_start', 1798277976121, '{"type":"tool_start","toolCallId":"call_e4e00ef6ac045991be532c55","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 7, 'run_d8c592ed07eafb2d26a5c009', 'approval_requested', 1798277976150, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_d8c592ed07eafb2d26a5c009","askedBy":"run_d8c592ed07eafb2d26a5c009","agent":"support","tool":"refund","toolCallId":"call_3a082cf366b0a526c02e49e3","input":{},"status":"pending","requestedAt":"2026-12-26T09:39:36.150Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 8, 'run_d8c592ed07eafb2d26a5c009', 'approval_closed', 1798277976182, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_d8c592ed07eafb2d26a5c009","askedBy":"run_d8c592ed07eafb2d26a5c009","agent":"support","tool":"refund","toolCallId":"call_3a082cf366b0a526c02e49e3","input":{},"status":"approved","requestedAt":"2026-12-26T09:39:36.150Z","closedAt":"2026-12-26T09:39:36.182Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 1, 'run_bce84a8bfec41b127cd664d8', 'run_start', 1798277976253, '{"type":"run_start","agent":"support","thread":"run_bce84a8bfec41b127cd664d8"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 1, 'run_fcd80177a7ace426934c8e0d', 'run_start', 1798277976389, '{"type":"run_start","agent":"support","thread":"run_fcd80177a7ace426934c8e0d"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 9, 'run_d8c592ed07eafb2d26a5c009', 'tool_end', 1798277976560, '{"type":"tool_end","toolCallId":"call_e4e00ef6ac045991be532c55","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 2, 'run_bce84a8bfec41b127cd664d8', 'message', 1798277976860, '{"type":"message","kind":"input","text":"call build"}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 3, 'run_bce84a8bfec41b127cd664d8', 'turn_start', 1798277976860, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 10, 'run_d8c592ed07eafb2d26a5c009', 'tool_end', 1798277976924, '{"type":"tool_end","toolCallId":"call_3a082cf366b0a526c02e49e3","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 4, 'run_bce84a8bfec41b127cd664d8', 'turn_end', 1798277976965, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 5, 'run_bce84a8bfec41b127cd664d8', 'tool_start', 1798277976965, '{"type":"tool_start","toolCallId":"call_7ff167b354c1982be2ee3de9","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 2, 'run_fcd80177a7ace426934c8e0d', 'message', 1798277976954, '{"type":"message","kind":"input","text":"call ask"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 3, 'run_fcd80177a7ace426934c8e0d', 'turn_start', 1798277976954, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 4, 'run_fcd80177a7ace426934c8e0d', 'turn_end', 1798277977058, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 5, 'run_fcd80177a7ace426934c8e0d', 'tool_start', 1798277977058, '{"type":"tool_start","toolCallId":"call_ca25227977acc06d65f3e72d","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 6, 'run_bce84a8bfec41b127cd664d8', 'job_start', 1798277977209, '{"type":"job_start","jobId":"job_5758dec40a2b9eb166c68305","toolCallId":"call_7ff167b354c1982be2ee3de9"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 11, 'run_d8c592ed07eafb2d26a5c009', 'turn_start', 1798277977227, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 12, 'run_d8c592ed07eafb2d26a5c009', 'text_delta', 1798277977398, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 13, 'run_d8c592ed07eafb2d26a5c009', 'turn_end', 1798277977398, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 6, 'run_7bece65ddc99750b16001286', 'run_start', 1798277977404, '{"type":"run_start","agent":"billing","thread":"run_7bece65ddc99750b16001286","parentId":"run_fcd80177a7ace426934c8e0d"}');
INSERT INTO reins.events VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 14, 'run_d8c592ed07eafb2d26a5c009', 'run_end', 1798277977606, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 7, 'run_bce84a8bfec41b127cd664d8', 'job_end', 1798277977657, '{"type":"job_end","jobId":"job_5758dec40a2b9eb166c68305","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 8, 'run_bce84a8bfec41b127cd664d8', 'tool_end', 1798277977971, '{"type":"tool_end","toolCallId":"call_7ff167b354c1982be2ee3de9","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 7, 'run_7bece65ddc99750b16001286', 'message', 1798277978079, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 8, 'run_7bece65ddc99750b16001286', 'turn_start', 1798277978079, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 9, 'run_7bece65ddc99750b16001286', 'turn_end', 1798277978196, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 10, 'run_7bece65ddc99750b16001286', 'tool_start', 1798277978196, '{"type":"tool_start","toolCallId":"call_94ddd71bdcb2c6b38b1794f0","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 9, 'run_bce84a8bfec41b127cd664d8', 'turn_start', 1798277978208, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 13, 'run_7bece65ddc99750b16001286', 'tool_end', 1798277978918, '{"type":"tool_end","toolCallId":"call_94ddd71bdcb2c6b38b1794f0","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_427231d010a0864df36b12c2', 2, 'run_427231d010a0864df36b12c2', 'message', 1798277978987, '{"type":"message","kind":"input","text":"stall"}');
INSERT INTO reins.events VALUES ('default', 'run_427231d010a0864df36b12c2', 3, 'run_427231d010a0864df36b12c2', 'turn_start', 1798277978987, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_427231d010a0864df36b12c2', 4, 'run_427231d010a0864df36b12c2', 'text_delta', 1798277979096, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 14, 'run_7bece65ddc99750b16001286', 'turn_start', 1798277979201, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 15, 'run_7bece65ddc99750b16001286', 'text_delta', 1798277979379, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 16, 'run_7bece65ddc99750b16001286', 'turn_end', 1798277979379, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 17, 'run_7bece65ddc99750b16001286', 'run_end', 1798277979598, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 4, 'run_65b3f44978e10346e70e184d', 'turn_end', 1798277980009, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 5, 'run_65b3f44978e10346e70e184d', 'tool_start', 1798277980009, '{"type":"tool_start","toolCallId":"call_d8b4519461a06ea33a5b03f0","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 19, 'run_fcd80177a7ace426934c8e0d', 'turn_start', 1798277980174, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 11, 'run_7bece65ddc99750b16001286', 'approval_requested', 1798277978257, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_fcd80177a7ace426934c8e0d","askedBy":"run_7bece65ddc99750b16001286","agent":"billing","tool":"refund","toolCallId":"call_94ddd71bdcb2c6b38b1794f0","input":{},"status":"pending","requestedAt":"2026-12-26T09:39:38.257Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 10, 'run_bce84a8bfec41b127cd664d8', 'text_delta', 1798277978314, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 11, 'run_bce84a8bfec41b127cd664d8', 'turn_end', 1798277978314, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 12, 'run_bce84a8bfec41b127cd664d8', 'run_end', 1798277978614, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_427231d010a0864df36b12c2', 6, 'run_427231d010a0864df36b12c2', 'turn_end', 1798277979779, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"finishReason":"aborted","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_427231d010a0864df36b12c2', 7, 'run_427231d010a0864df36b12c2', 'run_end', 1798277979779, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 2, 'run_65b3f44978e10346e70e184d', 'message', 1798277979881, '{"type":"message","kind":"input","text":"call lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 3, 'run_65b3f44978e10346e70e184d', 'turn_start', 1798277979881, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 18, 'run_fcd80177a7ace426934c8e0d', 'tool_end', 1798277980017, '{"type":"tool_end","toolCallId":"call_ca25227977acc06d65f3e72d","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 6, 'run_65b3f44978e10346e70e184d', 'tool_end', 1798277980186, '{"type":"tool_end","toolCallId":"call_d8b4519461a06ea33a5b03f0","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 7, 'run_65b3f44978e10346e70e184d', 'turn_start', 1798277980407, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 8, 'run_65b3f44978e10346e70e184d', 'text_delta', 1798277980504, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 9, 'run_65b3f44978e10346e70e184d', 'turn_end', 1798277980504, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 10, 'run_65b3f44978e10346e70e184d', 'run_end', 1798277980608, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_45655a4288f4955159111fd0', 2, 'run_45655a4288f4955159111fd0', 'compaction_start', 1798277980920, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_45655a4288f4955159111fd0', 3, 'run_45655a4288f4955159111fd0', 'compaction_end', 1798277980988, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_45655a4288f4955159111fd0', 4, 'run_45655a4288f4955159111fd0', 'run_end', 1798277981047, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_d37ecf8d354e629e25b2685c', 2, 'run_d37ecf8d354e629e25b2685c', 'navigation_start', 1798277981266, '{"type":"navigation_start","entry":"entry_55360e7dac4f08276f39d317"}');
INSERT INTO reins.events VALUES ('default', 'run_d37ecf8d354e629e25b2685c', 3, 'run_d37ecf8d354e629e25b2685c', 'navigation_end', 1798277981321, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_d37ecf8d354e629e25b2685c', 4, 'run_d37ecf8d354e629e25b2685c', 'run_end', 1798277981355, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', 2, 'run_72ff3a515d22c0ac2956dfc3', 'message', 1798277981841, '{"type":"message","kind":"input","text":"Héllo, 世界"}');
INSERT INTO reins.events VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', 3, 'run_72ff3a515d22c0ac2956dfc3', 'turn_start', 1798277981841, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', 4, 'run_72ff3a515d22c0ac2956dfc3', 'text_delta', 1798277981874, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', 5, 'run_72ff3a515d22c0ac2956dfc3', 'turn_end', 1798277981874, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', 6, 'run_72ff3a515d22c0ac2956dfc3', 'run_end', 1798277981933, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 2, 'run_733adffab49e8bff1fc90a3a', 'message', 1798277982193, '{"type":"message","kind":"input","text":"call slow refund"}');
INSERT INTO reins.events VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 3, 'run_733adffab49e8bff1fc90a3a', 'turn_start', 1798277982193, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 4, 'run_733adffab49e8bff1fc90a3a', 'turn_end', 1798277982226, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 5, 'run_733adffab49e8bff1fc90a3a', 'tool_start', 1798277982226, '{"type":"tool_start","toolCallId":"call_736586790c66f4652df3aea6","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 6, 'run_733adffab49e8bff1fc90a3a', 'tool_start', 1798277982226, '{"type":"tool_start","toolCallId":"call_561e756885bacaf58d72c9ed","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 12, 'run_7bece65ddc99750b16001286', 'approval_closed', 1798277978337, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_fcd80177a7ace426934c8e0d","askedBy":"run_7bece65ddc99750b16001286","agent":"billing","tool":"refund","toolCallId":"call_94ddd71bdcb2c6b38b1794f0","input":{},"status":"approved","requestedAt":"2026-12-26T09:39:38.257Z","closedAt":"2026-12-26T09:39:38.337Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_427231d010a0864df36b12c2', 1, 'run_427231d010a0864df36b12c2', 'run_start', 1798277978470, '{"type":"run_start","agent":"support","thread":"run_427231d010a0864df36b12c2"}');
INSERT INTO reins.events VALUES ('default', 'run_427231d010a0864df36b12c2', 5, 'run_427231d010a0864df36b12c2', 'abort', 1798277979157, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_65b3f44978e10346e70e184d', 1, 'run_65b3f44978e10346e70e184d', 'run_start', 1798277979340, '{"type":"run_start","agent":"support","thread":"run_65b3f44978e10346e70e184d"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 20, 'run_fcd80177a7ace426934c8e0d', 'text_delta', 1798277980226, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 21, 'run_fcd80177a7ace426934c8e0d', 'turn_end', 1798277980226, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 22, 'run_fcd80177a7ace426934c8e0d', 'run_end', 1798277980346, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4}}');
INSERT INTO reins.events VALUES ('default', 'run_45655a4288f4955159111fd0', 1, 'run_45655a4288f4955159111fd0', 'run_start', 1798277980661, '{"type":"run_start","agent":"support","thread":"run_65b3f44978e10346e70e184d"}');
INSERT INTO reins.events VALUES ('default', 'run_d37ecf8d354e629e25b2685c', 1, 'run_d37ecf8d354e629e25b2685c', 'run_start', 1798277981106, '{"type":"run_start","agent":"support","thread":"run_65b3f44978e10346e70e184d"}');
INSERT INTO reins.events VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', 1, 'run_72ff3a515d22c0ac2956dfc3', 'run_start', 1798277981664, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 1, 'run_733adffab49e8bff1fc90a3a', 'run_start', 1798277982018, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.events VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 7, 'run_733adffab49e8bff1fc90a3a', 'approval_requested', 1798277982246, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_733adffab49e8bff1fc90a3a","askedBy":"run_733adffab49e8bff1fc90a3a","agent":"support","tool":"refund","toolCallId":"call_561e756885bacaf58d72c9ed","input":{},"status":"pending","requestedAt":"2026-12-26T09:39:42.246Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 8, 'run_733adffab49e8bff1fc90a3a', 'tool_progress', 1798277982445, '{"type":"tool_progress","toolCallId":"call_736586790c66f4652df3aea6","progress":"Started."}');
INSERT INTO reins.inbox VALUES ('default', 'item_429e123107d44774e37d57ba', 'kept', 1, 'nextRun', NULL, 'queued', 1798277981992, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_5758dec40a2b9eb166c68305', 'run_bce84a8bfec41b127cd664d8', 'call_7ff167b354c1982be2ee3de9', 't4MYFFuQqOy91ZO4jav2VW1xmBC-xdEi', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","polled":true,"expiresAt":1798367977209,"handle":1798277977449}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', 'team', 'a', 1798277981664);
INSERT INTO reins.locks VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_427231d010a0864df36b12c2', 'arrived item_9b43ad9adf9ba98a43e242b9', 1798277979446, '{"result":"01a2b1b8-5995-70f7-946d-c658e641ee54"}');
INSERT INTO reins.memos VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 'sandbox', 1798277992397, '{"result":"box-1"}');
INSERT INTO reins.meta VALUES ('id', '29110c43-9efb-4f6e-8f08-b0bdf3c8efb8');
INSERT INTO reins.meta VALUES ('migrations_applied', '2');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.resources VALUES ('default', 'thread:run_d8c592ed07eafb2d26a5c009', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_bce84a8bfec41b127cd664d8', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_fcd80177a7ace426934c8e0d', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_7bece65ddc99750b16001286', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_427231d010a0864df36b12c2', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_65b3f44978e10346e70e184d', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_bce84a8bfec41b127cd664d8', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_7bece65ddc99750b16001286', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_427231d010a0864df36b12c2', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_fcd80177a7ace426934c8e0d', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_65b3f44978e10346e70e184d', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_45655a4288f4955159111fd0', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_d37ecf8d354e629e25b2685c', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_733adffab49e8bff1fc90a3a', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 'agent', 'run_d8c592ed07eafb2d26a5c009', 119359157706606, 'run_d8c592ed07eafb2d26a5c009', NULL, 'store-postgres', 'support', 'completed', '01a2b1b8-4d14-787c-9ef0-bfc3bc418b5e', 9007199254740991, 12, 14, 1798277975283, 1798277977398, 1798277977606, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2b1b8-4d14-787c-9ef0-bfc3bc418b5e","lastWrite":"write_b3414dae16ca99614f5da580","input":[1,1],"model":"test.chat/test","finishReason":"stop","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 'agent', 'run_bce84a8bfec41b127cd664d8', 278215753217995, 'run_bce84a8bfec41b127cd664d8', NULL, 'store-postgres', 'support', 'completed', '01a2b1b8-50d8-7cbd-aebd-9b0a4db6a888', 9007199254740991, 12, 12, 1798277976253, 1798277978314, 1798277978614, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2b1b8-50d8-7cbd-aebd-9b0a4db6a888","lastWrite":"write_4388fba4135980312526f0bc","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_7bece65ddc99750b16001286', 'agent', 'run_7bece65ddc99750b16001286', 133404582212813, 'run_fcd80177a7ace426934c8e0d', 'run_fcd80177a7ace426934c8e0d', 'store-postgres', 'billing', 'completed', '01a2b1b8-5604-7301-8778-3478afe6c533', 9007199254740991, 0, 0, 1798277977404, 1798277979379, 1798277979598, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2b1b8-5604-7301-8778-3478afe6c533","lastWrite":"write_032ed7705914555f876d1809","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_ca25227977acc06d65f3e72d"}');
INSERT INTO reins.runs VALUES ('default', 'run_65b3f44978e10346e70e184d', 'agent', 'run_65b3f44978e10346e70e184d', 10671906915942, 'run_65b3f44978e10346e70e184d', NULL, 'store-postgres', 'support', 'completed', '01a2b1b8-5cf5-797d-ab79-a6531a1a3317', 9007199254740991, 9, 10, 1798277979340, 1798277980504, 1798277980608, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2b1b8-5cf5-797d-ab79-a6531a1a3317","lastWrite":"write_a66c658ed6fefd82e60aeb17","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_427231d010a0864df36b12c2', 'agent', 'run_427231d010a0864df36b12c2', 195603580050124, 'run_427231d010a0864df36b12c2', NULL, 'store-postgres', 'support', 'aborted', '01a2b1b8-5995-70f7-946d-c658e641ee54', 9007199254740991, 8, 7, 1798277978470, 1798277979157, 1798277979779, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2b1b8-5995-70f7-946d-c658e641ee54","lastWrite":"write_7c098a04965368acb26cf9d0","input":[1,1],"model":"test.chat/test","finishReason":"aborted"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 'agent', 'run_fcd80177a7ace426934c8e0d', 133404582212813, 'run_fcd80177a7ace426934c8e0d', NULL, 'store-postgres', 'support', 'completed', '01a2b1b8-5195-7c1f-bdab-2e0edc6eba6b', 9007199254740991, 19, 22, 1798277976389, 1798277980226, 1798277980346, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2b1b8-5195-7c1f-bdab-2e0edc6eba6b","lastWrite":"write_a82dd365790650974a01e090","input":[1,1],"model":"test.chat/test","finishReason":"stop","approvalsAsked":1,"busyWakes":{"epoch":1798277976873,"count":2}}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_45655a4288f4955159111fd0', 'compaction', 'run_65b3f44978e10346e70e184d', 10671906915942, 'run_45655a4288f4955159111fd0', NULL, 'store-postgres', 'support', 'completed', '01a2b1b8-621f-7e9f-b8fe-18e140eb888c', 9007199254740991, 9, 4, 1798277980661, 1798277980988, 1798277981047, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2b1b8-621f-7e9f-b8fe-18e140eb888c","lastWrite":"write_c181f1318931586d847e399b"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"7fd58b94edcd603869abe572","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_d37ecf8d354e629e25b2685c', 'navigation', 'run_65b3f44978e10346e70e184d', 10671906915942, 'run_d37ecf8d354e629e25b2685c', NULL, 'store-postgres', 'support', 'completed', '01a2b1b8-63bc-74af-8a7e-a656a378270d', 9007199254740991, 9, 4, 1798277981106, 1798277981321, 1798277981355, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2b1b8-63bc-74af-8a7e-a656a378270d","lastWrite":"write_1a57ed76a4e754bad794d482"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"453e35e2207faece12222b2c","depth":0,"summary":{"entry":"entry_55360e7dac4f08276f39d317","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_72ff3a515d22c0ac2956dfc3', 'agent', 'kept', 263152410249164, 'run_72ff3a515d22c0ac2956dfc3', NULL, 'store-postgres', 'support', 'completed', '01a2b1b8-65eb-7107-ada5-f7c646729ade', 9007199254740991, 6, 6, 1798277981664, 1798277981874, 1798277981933, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2b1b8-65eb-7107-ada5-f7c646729ade","lastWrite":"write_1860ef0bd0cb3d62038f344e","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_733adffab49e8bff1fc90a3a', 'agent', 'open', 249516274471596, 'run_733adffab49e8bff1fc90a3a', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2b1b8-674d-7508-9a51-d8cf296396d9', 1798277982165, 7, 8, 1798277982018, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{"call_561e756885bacaf58d72c9ed":{"kind":"approval"}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2b1b8-674d-7508-9a51-d8cf296396d9","lastWrite":"write_7bf739edfd0b3df675b0240b","input":[1,1],"lastAnswer":"entry_07ab481972899d7e52104c70","model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.threads VALUES ('default', 'run_d8c592ed07eafb2d26a5c009', 119359157706606, 'entry_e06b95bedce9f3b09d6f4964', NULL, 'support', NULL, 1798277975355, 1798277977398, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_bce84a8bfec41b127cd664d8', 278215753217995, 'entry_8633658b5871343573e36076', NULL, 'support', NULL, 1798277976323, 1798277978314, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_7bece65ddc99750b16001286', 133404582212813, 'entry_9e7912c31b9a7bdda649b75b', NULL, 'billing', 'run_fcd80177a7ace426934c8e0d', 1798277977404, 1798277979379, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_427231d010a0864df36b12c2', 195603580050124, 'entry_ce2af77fc35c5e6eb552c0eb', NULL, 'support', NULL, 1798277978605, 1798277979779, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_fcd80177a7ace426934c8e0d', 133404582212813, 'entry_73a4c85104a8a08fe339d761', NULL, 'support', NULL, 1798277976517, 1798277980226, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_65b3f44978e10346e70e184d', 10671906915942, 'entry_e52e318a82addf5f87c21982', NULL, 'support', NULL, 1798277979425, 1798277981321, NULL);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_79633ea720cb6be22fcda433', NULL, 'support', NULL, 1798277981697, 1798277981874, NULL);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_79633ea720cb6be22fcda433', 'entry_79633ea720cb6be22fcda433', 'support', NULL, 1798277981968, 1798277981968, NULL);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_07ab481972899d7e52104c70', NULL, 'support', NULL, 1798277982064, 1798277982226, NULL);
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
CREATE INDEX locks_waiting ON reins.locks USING btree (tenant, name) WHERE (held = 0);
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
