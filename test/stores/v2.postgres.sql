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
INSERT INTO reins.approvals VALUES ('default', 'run_c677b593c1e194285a48d415', 1, 'run_c677b593c1e194285a48d415', 'call_9beb4ca12d6e04db5fc6c3f0', 'support', 'refund', 'approved', 0, 1798611159560, NULL, 1798611159575, '{"input":{},"lineage":["run_c677b593c1e194285a48d415"],"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 1, 'run_663b508c52a1c6d4639c74cc', 'call_8c7cfd9dd6181debbd3c2a42', 'billing', 'refund', 'approved', 0, 1798611160174, NULL, 1798611160217, '{"input":{},"lineage":["run_663b508c52a1c6d4639c74cc","run_64bf903d8f6d83fda5afcc8b"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 1, 'run_68a0fd1e289b63eed2104926', 'call_c8aa3f550dfe5ac05638b156', 'billing', 'refund', 'approved', 0, 1798611162161, NULL, 1798611162179, '{"input":{},"lineage":["run_68a0fd1e289b63eed2104926","run_7ef2bd97d81e11ac4e2b4a2c"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 1, 'run_5966ddbb85f4fed9e8a66bc0', 'call_3ae3c0440c1b5fac043c1461', 'support', 'refund', 'cancelled', 0, 1798611162913, NULL, 1798611162974, '{"input":{},"lineage":["run_5966ddbb85f4fed9e8a66bc0"]}');
INSERT INTO reins.approvals VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 1, 'run_81c1807e8e4e3a4832380c19', 'call_a8e03550ff81d3d78a59f69a', 'support', 'refund', 'pending', 0, 1798611163931, NULL, NULL, '{"input":{},"lineage":["run_81c1807e8e4e3a4832380c19"]}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_639145f320bfe350a35d917e', 'run_f070425b499fd85ff9df2bef', 1, 0, 'askUser', 'finished', 1798611161439, 1, '{"agent":"waiting","transcriptId":"call_6f57c509a965446ab1ce7498","input":{"question":"Which order?"},"startedAt":1798611161461,"leasedUntil":1798611171461,"question":1}', '{"outcome":"ok","output":{"type":"text","value":"7"}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_0e5f6ede8f657f3c78b892a9', 'run_c677b593c1e194285a48d415', 1, 1, 'lookup', 'finished', 1798611159608, 1, '{"agent":"support","transcriptId":"call_4b9d366b299a43c08afd7e13","input":{},"startedAt":1798611159641,"leasedUntil":1798611169641}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_438ed55f0c284b9def89af6e', 'run_720e2bac28200fff759342db', 1, 0, 'lookup', 'finished', 1798611162710, 1, '{"agent":"support","transcriptId":"call_bcf90739cd304d75b54d2162","input":{},"startedAt":1798611162775,"leasedUntil":1798611172775}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_9beb4ca12d6e04db5fc6c3f0', 'run_c677b593c1e194285a48d415', 1, 0, 'refund', 'finished', 1798611159752, 1, '{"agent":"support","transcriptId":"call_f8071e2b5da245aab48b0a81","input":{},"startedAt":1798611159793,"leasedUntil":1798611169793}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_3ae3c0440c1b5fac043c1461', 'run_5966ddbb85f4fed9e8a66bc0', 1, 0, 'refund', 'finished', 0, 0, '{"agent":"support","transcriptId":"call_8338aed58a2e40fb8e3cb16a","input":{}}', '{"outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_47a151cb1a0009a24bf095aa', 'run_0213e699bd7d981c63e8dacd', 1, 0, 'build', 'finished', 1798611159911, 1, '{"agent":"support","transcriptId":"call_9759e42c82ac48308b771401","input":{},"startedAt":1798611159947,"leasedUntil":1798611169947,"jobId":"job_810902e58da12a24435a2692"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_8c7cfd9dd6181debbd3c2a42', 'run_663b508c52a1c6d4639c74cc', 1, 0, 'refund', 'finished', 1798611160367, 1, '{"agent":"billing","transcriptId":"call_0b7afc5f65e942508c2d0914","input":{},"startedAt":1798611160400,"leasedUntil":1798611170400}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_5fa9d00936c0e78dce9d9bc6', 'run_64bf903d8f6d83fda5afcc8b', 1, 0, 'ask', 'finished', 1798611159912, 1, '{"agent":"support","transcriptId":"call_0a0635cf10074f28b6328873","input":{"input":"call refund"},"startedAt":1798611159934,"leasedUntil":1798611169934,"childId":"run_663b508c52a1c6d4639c74cc"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_c9cb034d4853e17208a1df01', 'run_365306121e16dc4dd3aaa254', 1, 0, 'lookup', 'finished', 1798611160858, 1, '{"agent":"support","transcriptId":"call_cfa8bcd7a14d41efbcd031ad","input":{},"startedAt":1798611160882,"leasedUntil":1798611170882}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_a8e03550ff81d3d78a59f69a', 'run_81c1807e8e4e3a4832380c19', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_642efa730c0347b89d720823","input":{}}', NULL, NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_c8aa3f550dfe5ac05638b156', 'run_68a0fd1e289b63eed2104926', 1, 0, 'refund', 'finished', 1798611162277, 1, '{"agent":"billing","transcriptId":"call_aea0a2b8f0d44ddcbbb4d35c","input":{},"startedAt":1798611162293,"leasedUntil":1798611172293}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_36ba86b37fda70e0f7b32517', 'run_7ef2bd97d81e11ac4e2b4a2c', 1, 0, 'build', 'finished', 1798611161928, 1, '{"agent":"waiting","transcriptId":"call_0c8d333cf9e14ebbbce7050f","input":{},"task":"t1","startedAt":1798611161964,"leasedUntil":1798611171964,"jobId":"job_1be6e6fc61f49783d09b8887"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_8c5a696282a210930de4e6a5', 'run_7ef2bd97d81e11ac4e2b4a2c', 1, 1, 'ask', 'finished', 1798611161928, 1, '{"agent":"waiting","transcriptId":"call_36f2ccb40652479e8f8786c5","input":{"input":"call refund"},"task":"t2","startedAt":1798611161946,"leasedUntil":1798611171946,"childId":"run_68a0fd1e289b63eed2104926"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_a62bce703aa58cd4dcd2c29b', 'run_81c1807e8e4e3a4832380c19', 1, 0, 'slow', 'claimed', 1798611163970, 1, '{"agent":"support","transcriptId":"call_3aab0ed8a5aa45af87b4ef5b","input":{},"startedAt":1798611163986,"leasedUntil":1798611173986,"progress":"Started.","progressId":"progress_49aab739beceabb99d901f6b"}', NULL, NULL, NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_d5726e295541f7fa2491667e', 'run_81c1807e8e4e3a4832380c19', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_2aceeb6f9588e8a809fcfdc3', 'run_c677b593c1e194285a48d415', NULL, 'run_c677b593c1e194285a48d415', 1, 1, 1798611159509, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_939edcbcc991f88d9cde7fa5', 'run_c677b593c1e194285a48d415', 'entry_2aceeb6f9588e8a809fcfdc3', 'run_c677b593c1e194285a48d415', 2, 1, 1798611159543, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_f8071e2b5da245aab48b0a81","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_4b9d366b299a43c08afd7e13","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a226bbc7a58a81014452952c', 'run_0213e699bd7d981c63e8dacd', NULL, 'run_0213e699bd7d981c63e8dacd', 1, 1, 1798611159796, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c06f0872f422911dcaeda671', 'run_64bf903d8f6d83fda5afcc8b', NULL, 'run_64bf903d8f6d83fda5afcc8b', 1, 1, 1798611159802, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_6917e00c8113e82f09e65466', 'run_0213e699bd7d981c63e8dacd', 'entry_a226bbc7a58a81014452952c', 'run_0213e699bd7d981c63e8dacd', 2, 1, 1798611159852, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_9759e42c82ac48308b771401","toolName":"build","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f8f17200d21ecd0b1af4a402', 'run_64bf903d8f6d83fda5afcc8b', 'entry_c06f0872f422911dcaeda671', 'run_64bf903d8f6d83fda5afcc8b', 2, 1, 1798611159857, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_0a0635cf10074f28b6328873","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2cc496753c1e6152bd8fba8c', 'run_c677b593c1e194285a48d415', 'entry_939edcbcc991f88d9cde7fa5', 'run_c677b593c1e194285a48d415', 3, 1, 1798611159899, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_f8071e2b5da245aab48b0a81","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_4b9d366b299a43c08afd7e13","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f6432befd29ef18a3cfe2b5a', 'run_c677b593c1e194285a48d415', 'entry_2cc496753c1e6152bd8fba8c', 'run_c677b593c1e194285a48d415', 4, 1, 1798611159926, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":623,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8d17791a3f92414a49b9cd25', 'run_663b508c52a1c6d4639c74cc', NULL, 'run_663b508c52a1c6d4639c74cc', 1, 1, 1798611160140, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_52f05364942c83a8aa5faa02', 'run_663b508c52a1c6d4639c74cc', 'entry_8d17791a3f92414a49b9cd25', 'run_663b508c52a1c6d4639c74cc', 2, 1, 1798611160161, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_0b7afc5f65e942508c2d0914","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"9dc4e3d5c5","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5cf330de85a95dcdf5969e17', 'run_0213e699bd7d981c63e8dacd', 'entry_6917e00c8113e82f09e65466', 'run_0213e699bd7d981c63e8dacd', 3, 1, 1798611160454, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_9759e42c82ac48308b771401","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_521eef9b7238bb8a66632ec5', 'run_663b508c52a1c6d4639c74cc', 'entry_52f05364942c83a8aa5faa02', 'run_663b508c52a1c6d4639c74cc', 3, 1, 1798611160473, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_0b7afc5f65e942508c2d0914","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_67bc5651b9e26c865905df8f', 'run_0213e699bd7d981c63e8dacd', 'entry_5cf330de85a95dcdf5969e17', 'run_0213e699bd7d981c63e8dacd', 4, 1, 1798611160489, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":575,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b35841db86d0dfa8c967a258', 'run_f10fe4b53737c951076f230e', NULL, 'run_f10fe4b53737c951076f230e', 1, 1, 1798611160512, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4e05d852e25ac11fa66d9ae4', 'run_663b508c52a1c6d4639c74cc', 'entry_521eef9b7238bb8a66632ec5', 'run_663b508c52a1c6d4639c74cc', 4, 1, 1798611160521, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"9dc4e3d5c5","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_6f43768e723281954f55571d', 'run_f10fe4b53737c951076f230e', 'entry_b35841db86d0dfa8c967a258', 'run_f10fe4b53737c951076f230e', 2, 1, 1798611160766, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_b7f92ab942b543c48daa4204', 'run_365306121e16dc4dd3aaa254', NULL, 'run_365306121e16dc4dd3aaa254', 1, 1, 1798611160789, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_aa2d09a33ad85124f6e0861e', 'run_365306121e16dc4dd3aaa254', 'entry_b7f92ab942b543c48daa4204', 'run_365306121e16dc4dd3aaa254', 2, 1, 1798611160816, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_cfa8bcd7a14d41efbcd031ad","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_10c2d8a357b25f2ee50b7c7c', 'run_64bf903d8f6d83fda5afcc8b', 'entry_f8f17200d21ecd0b1af4a402', 'run_64bf903d8f6d83fda5afcc8b', 3, 1, 1798611160857, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_0a0635cf10074f28b6328873","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_06b2d41d32394773ab01ad0b', 'run_64bf903d8f6d83fda5afcc8b', 'entry_10c2d8a357b25f2ee50b7c7c', 'run_64bf903d8f6d83fda5afcc8b', 4, 1, 1798611160883, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":581,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7b1cdd13c1b29533a9204a06', 'run_365306121e16dc4dd3aaa254', 'entry_aa2d09a33ad85124f6e0861e', 'run_365306121e16dc4dd3aaa254', 3, 1, 1798611160938, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_cfa8bcd7a14d41efbcd031ad","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7eaabe4fa016f630b29bc206', 'run_f070425b499fd85ff9df2bef', NULL, 'run_f070425b499fd85ff9df2bef', 1, 1, 1798611161361, '{"kind":"message","message":{"role":"user","content":"call askUser"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2dc2391f95140fb3b191f86c', 'run_365306121e16dc4dd3aaa254', 'entry_7b1cdd13c1b29533a9204a06', 'run_365306121e16dc4dd3aaa254', 4, 1, 1798611160958, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2df18787f5078e1c5f71f98a', 'run_365306121e16dc4dd3aaa254', 'entry_2dc2391f95140fb3b191f86c', 'run_1de7a951c5d252990abc47c7', 5, 4, 1798611161170, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_a4a43f46da7ce3b4642c5f02', 'run_365306121e16dc4dd3aaa254', 'entry_b7f92ab942b543c48daa4204', 'run_a066fd2eacbdd4bf10557865', 2, 1, 1798611161432, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_b66767257c9f02fbb0019161', 'run_7ef2bd97d81e11ac4e2b4a2c', 'entry_5aedbfb6efb253041fa6b789', 'run_7ef2bd97d81e11ac4e2b4a2c', 3, 1, 1798611161780, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_0c8d333cf9e14ebbbce7050f","toolName":"build","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}},{"type":"tool-result","toolCallId":"call_36f2ccb40652479e8f8786c5","toolName":"ask","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5780ae9e579a37c48c955dd6', 'run_7ef2bd97d81e11ac4e2b4a2c', 'entry_b66767257c9f02fbb0019161', 'run_7ef2bd97d81e11ac4e2b4a2c', 4, 1, 1798611161820, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":906,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"9dc4e3d5c5","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0a5276bfe290ebf8ee3e1323', 'run_68a0fd1e289b63eed2104926', NULL, 'run_68a0fd1e289b63eed2104926', 1, 1, 1798611162102, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1f2e9cf3aa65d67c66a8a37c', 'run_68a0fd1e289b63eed2104926', 'entry_0a5276bfe290ebf8ee3e1323', 'run_68a0fd1e289b63eed2104926', 2, 1, 1798611162135, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_aea0a2b8f0d44ddcbbb4d35c","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"9dc4e3d5c5","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b0601de3a4507eb77935a08e', 'run_68a0fd1e289b63eed2104926', 'entry_1f2e9cf3aa65d67c66a8a37c', 'run_68a0fd1e289b63eed2104926', 3, 1, 1798611162393, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_aea0a2b8f0d44ddcbbb4d35c","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_64f633d48c88183fbb73625b', 'run_7ef2bd97d81e11ac4e2b4a2c', 'entry_cec35f9b1dee90f29191f436', 'run_7ef2bd97d81e11ac4e2b4a2c', 6, 1, 1798611162696, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":954,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"9dc4e3d5c5","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9ffdbfd58597cd316e5f636f', 'run_7ef2bd97d81e11ac4e2b4a2c', 'entry_64f633d48c88183fbb73625b', 'run_7ef2bd97d81e11ac4e2b4a2c', 7, 1, 1798611162746, '{"kind":"message","message":{"role":"user","content":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"},"task":{"id":"t2","toolCallId":"call_8c5a696282a210930de4e6a5","tool":"ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5f618b39c39c92e9b18f491e', 'run_720e2bac28200fff759342db', 'entry_944a2e65396edceee0c8a577', 'run_720e2bac28200fff759342db', 3, 1, 1798611162920, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_bcf90739cd304d75b54d2162","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_48ad500867e229752affae02', 'run_f070425b499fd85ff9df2bef', 'entry_7eaabe4fa016f630b29bc206', 'run_f070425b499fd85ff9df2bef', 2, 1, 1798611161385, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_6f57c509a965446ab1ce7498","toolName":"askUser","input":{"question":"Which order?"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":754,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"9dc4e3d5c5","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d66e95f402fd665da0897e5d', 'run_7ef2bd97d81e11ac4e2b4a2c', NULL, 'run_7ef2bd97d81e11ac4e2b4a2c', 1, 1, 1798611161613, '{"kind":"message","message":{"role":"user","content":"call build ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5aedbfb6efb253041fa6b789', 'run_7ef2bd97d81e11ac4e2b4a2c', 'entry_d66e95f402fd665da0897e5d', 'run_7ef2bd97d81e11ac4e2b4a2c', 2, 1, 1798611161637, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_0c8d333cf9e14ebbbce7050f","toolName":"build","input":{}},{"type":"tool-call","toolCallId":"call_36f2ccb40652479e8f8786c5","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":755,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"9dc4e3d5c5","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c8a147a119fab251068b6d30', 'run_f070425b499fd85ff9df2bef', 'entry_48ad500867e229752affae02', 'run_f070425b499fd85ff9df2bef', 3, 1, 1798611161678, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_6f57c509a965446ab1ce7498","toolName":"askUser","output":{"type":"text","value":"7"}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d4af52d51d0075b0ebe95591', 'run_f070425b499fd85ff9df2bef', 'entry_c8a147a119fab251068b6d30', 'run_f070425b499fd85ff9df2bef', 4, 1, 1798611161705, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":814,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"9dc4e3d5c5","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ca25e3ab024cfe07f965d528', 'run_720e2bac28200fff759342db', NULL, 'run_720e2bac28200fff759342db', 1, 1, 1798611162434, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_cec35f9b1dee90f29191f436', 'run_7ef2bd97d81e11ac4e2b4a2c', 'entry_5780ae9e579a37c48c955dd6', 'run_7ef2bd97d81e11ac4e2b4a2c', 5, 1, 1798611162651, '{"kind":"message","message":{"role":"user","content":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"},"task":{"id":"t1","toolCallId":"call_36ba86b37fda70e0f7b32517","tool":"build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1e9a4756227075471cf697fe', 'run_5966ddbb85f4fed9e8a66bc0', NULL, 'run_5966ddbb85f4fed9e8a66bc0', 1, 1, 1798611162830, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c3199b44f1cfee83b6671c18', 'run_5966ddbb85f4fed9e8a66bc0', 'entry_1e9a4756227075471cf697fe', 'run_5966ddbb85f4fed9e8a66bc0', 2, 1, 1798611162881, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_8338aed58a2e40fb8e3cb16a","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d02b126ec9ffc1716a511464', 'run_7ef2bd97d81e11ac4e2b4a2c', 'entry_9ffdbfd58597cd316e5f636f', 'run_7ef2bd97d81e11ac4e2b4a2c', 8, 1, 1798611162909, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":1003,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"9dc4e3d5c5","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_81b24158f0a1409b732433d3', 'run_720e2bac28200fff759342db', 'entry_5f618b39c39c92e9b18f491e', 'run_720e2bac28200fff759342db', 4, 1, 1798611162957, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a356b985e5984be0a5447cb5', 'run_5966ddbb85f4fed9e8a66bc0', 'entry_c3199b44f1cfee83b6671c18', 'run_5966ddbb85f4fed9e8a66bc0', 3, 1, 1798611163057, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_8338aed58a2e40fb8e3cb16a","toolName":"refund","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_66e2cc2e6687b1da76826201', 'run_5966ddbb85f4fed9e8a66bc0', 'entry_a356b985e5984be0a5447cb5', 'run_a14e052d8d21b938c6b4881f', 4, 1, 1798611163163, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":589,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_87160f69fb938297c3c49eb2', 'kept', NULL, 'run_98a209e49ceb8fcce4df6cef', 1, 1, 1798611163692, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_21414a49f3eb808dc48faab2', 'kept', 'entry_87160f69fb938297c3c49eb2', 'run_98a209e49ceb8fcce4df6cef', 2, 1, 1798611163711, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_631886851998da5631157949', 'open', NULL, 'run_81c1807e8e4e3a4832380c19', 1, 1, 1798611163894, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_43d765f0d4680df2877ade89', 'open', 'entry_631886851998da5631157949', 'run_81c1807e8e4e3a4832380c19', 2, 1, 1798611163916, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_3aab0ed8a5aa45af87b4ef5b","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_642efa730c0347b89d720823","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":519,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f008a9faec4996456288598e', 'run_68a0fd1e289b63eed2104926', 'entry_b0601de3a4507eb77935a08e', 'run_68a0fd1e289b63eed2104926', 4, 1, 1798611162448, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"9dc4e3d5c5","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_944a2e65396edceee0c8a577', 'run_720e2bac28200fff759342db', 'entry_ca25e3ab024cfe07f965d528', 'run_720e2bac28200fff759342db', 2, 1, 1798611162468, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_bcf90739cd304d75b54d2162","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"9dc4e3d5c5","overhead":360}}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 1, 'run_c677b593c1e194285a48d415', 'run_start', 1798611159293, '{"type":"run_start","agent":"support","thread":"run_c677b593c1e194285a48d415"}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 2, 'run_c677b593c1e194285a48d415', 'message', 1798611159509, '{"type":"message","kind":"input","text":"call refund lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 3, 'run_c677b593c1e194285a48d415', 'turn_start', 1798611159509, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 4, 'run_c677b593c1e194285a48d415', 'turn_end', 1798611159543, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 5, 'run_c677b593c1e194285a48d415', 'tool_start', 1798611159543, '{"type":"tool_start","toolCallId":"call_9beb4ca12d6e04db5fc6c3f0","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 6, 'run_c677b593c1e194285a48d415', 'tool_start', 1798611159543, '{"type":"tool_start","toolCallId":"call_0e5f6ede8f657f3c78b892a9","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 7, 'run_c677b593c1e194285a48d415', 'approval_requested', 1798611159560, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_c677b593c1e194285a48d415","askedBy":"run_c677b593c1e194285a48d415","agent":"support","tool":"refund","toolCallId":"call_9beb4ca12d6e04db5fc6c3f0","input":{},"status":"pending","requestedAt":"2026-12-30T06:12:39.560Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 8, 'run_c677b593c1e194285a48d415', 'approval_closed', 1798611159575, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_c677b593c1e194285a48d415","askedBy":"run_c677b593c1e194285a48d415","agent":"support","tool":"refund","toolCallId":"call_9beb4ca12d6e04db5fc6c3f0","input":{},"status":"approved","requestedAt":"2026-12-30T06:12:39.560Z","closedAt":"2026-12-30T06:12:39.575Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 1, 'run_0213e699bd7d981c63e8dacd', 'run_start', 1798611159596, '{"type":"run_start","agent":"support","thread":"run_0213e699bd7d981c63e8dacd"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 1, 'run_64bf903d8f6d83fda5afcc8b', 'run_start', 1798611159634, '{"type":"run_start","agent":"support","thread":"run_64bf903d8f6d83fda5afcc8b"}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 9, 'run_c677b593c1e194285a48d415', 'tool_end', 1798611159660, '{"type":"tool_end","toolCallId":"call_0e5f6ede8f657f3c78b892a9","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 2, 'run_0213e699bd7d981c63e8dacd', 'message', 1798611159796, '{"type":"message","kind":"input","text":"call build"}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 3, 'run_0213e699bd7d981c63e8dacd', 'turn_start', 1798611159796, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 2, 'run_64bf903d8f6d83fda5afcc8b', 'message', 1798611159802, '{"type":"message","kind":"input","text":"call ask"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 3, 'run_64bf903d8f6d83fda5afcc8b', 'turn_start', 1798611159802, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 10, 'run_c677b593c1e194285a48d415', 'tool_end', 1798611159804, '{"type":"tool_end","toolCallId":"call_9beb4ca12d6e04db5fc6c3f0","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 4, 'run_0213e699bd7d981c63e8dacd', 'turn_end', 1798611159852, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 5, 'run_0213e699bd7d981c63e8dacd', 'tool_start', 1798611159852, '{"type":"tool_start","toolCallId":"call_47a151cb1a0009a24bf095aa","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 4, 'run_64bf903d8f6d83fda5afcc8b', 'turn_end', 1798611159857, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 5, 'run_64bf903d8f6d83fda5afcc8b', 'tool_start', 1798611159857, '{"type":"tool_start","toolCallId":"call_5fa9d00936c0e78dce9d9bc6","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 11, 'run_c677b593c1e194285a48d415', 'turn_start', 1798611159899, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 12, 'run_c677b593c1e194285a48d415', 'text_delta', 1798611159926, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 13, 'run_c677b593c1e194285a48d415', 'turn_end', 1798611159926, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 6, 'run_663b508c52a1c6d4639c74cc', 'run_start', 1798611159934, '{"type":"run_start","agent":"billing","thread":"run_663b508c52a1c6d4639c74cc","parentId":"run_64bf903d8f6d83fda5afcc8b"}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 6, 'run_0213e699bd7d981c63e8dacd', 'job_start', 1798611159947, '{"type":"job_start","jobId":"job_810902e58da12a24435a2692","toolCallId":"call_47a151cb1a0009a24bf095aa"}');
INSERT INTO reins.events VALUES ('default', 'run_c677b593c1e194285a48d415', 14, 'run_c677b593c1e194285a48d415', 'run_end', 1798611159999, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 7, 'run_663b508c52a1c6d4639c74cc', 'message', 1798611160140, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 8, 'run_663b508c52a1c6d4639c74cc', 'turn_start', 1798611160140, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 9, 'run_663b508c52a1c6d4639c74cc', 'turn_end', 1798611160161, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 10, 'run_663b508c52a1c6d4639c74cc', 'tool_start', 1798611160161, '{"type":"tool_start","toolCallId":"call_8c7cfd9dd6181debbd3c2a42","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 11, 'run_663b508c52a1c6d4639c74cc', 'approval_requested', 1798611160174, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_64bf903d8f6d83fda5afcc8b","askedBy":"run_663b508c52a1c6d4639c74cc","agent":"billing","tool":"refund","toolCallId":"call_8c7cfd9dd6181debbd3c2a42","input":{},"status":"pending","requestedAt":"2026-12-30T06:12:40.174Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 12, 'run_663b508c52a1c6d4639c74cc', 'approval_closed', 1798611160217, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_64bf903d8f6d83fda5afcc8b","askedBy":"run_663b508c52a1c6d4639c74cc","agent":"billing","tool":"refund","toolCallId":"call_8c7cfd9dd6181debbd3c2a42","input":{},"status":"approved","requestedAt":"2026-12-30T06:12:40.174Z","closedAt":"2026-12-30T06:12:40.217Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_f10fe4b53737c951076f230e', 1, 'run_f10fe4b53737c951076f230e', 'run_start', 1798611160289, '{"type":"run_start","agent":"support","thread":"run_f10fe4b53737c951076f230e"}');
INSERT INTO reins.events VALUES ('default', 'run_f10fe4b53737c951076f230e', 5, 'run_f10fe4b53737c951076f230e', 'abort', 1798611160561, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 1, 'run_365306121e16dc4dd3aaa254', 'run_start', 1798611160624, '{"type":"run_start","agent":"support","thread":"run_365306121e16dc4dd3aaa254"}');
INSERT INTO reins.events VALUES ('default', 'run_1de7a951c5d252990abc47c7', 1, 'run_1de7a951c5d252990abc47c7', 'run_start', 1798611161035, '{"type":"run_start","agent":"support","thread":"run_365306121e16dc4dd3aaa254"}');
INSERT INTO reins.events VALUES ('default', 'run_a066fd2eacbdd4bf10557865', 1, 'run_a066fd2eacbdd4bf10557865', 'run_start', 1798611161230, '{"type":"run_start","agent":"support","thread":"run_365306121e16dc4dd3aaa254"}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 1, 'run_f070425b499fd85ff9df2bef', 'run_start', 1798611161260, '{"type":"run_start","agent":"waiting","thread":"run_f070425b499fd85ff9df2bef"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 1, 'run_7ef2bd97d81e11ac4e2b4a2c', 'run_start', 1798611161509, '{"type":"run_start","agent":"waiting","thread":"run_7ef2bd97d81e11ac4e2b4a2c"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 21, 'run_68a0fd1e289b63eed2104926', 'approval_closed', 1798611162179, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_7ef2bd97d81e11ac4e2b4a2c","askedBy":"run_68a0fd1e289b63eed2104926","agent":"billing","tool":"refund","toolCallId":"call_c8aa3f550dfe5ac05638b156","input":{},"status":"approved","requestedAt":"2026-12-30T06:12:42.161Z","closedAt":"2026-12-30T06:12:42.179Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 1, 'run_720e2bac28200fff759342db', 'run_start', 1798611162251, '{"type":"run_start","agent":"support","thread":"run_720e2bac28200fff759342db"}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 1, 'run_5966ddbb85f4fed9e8a66bc0', 'run_start', 1798611162608, '{"type":"run_start","agent":"support","thread":"run_5966ddbb85f4fed9e8a66bc0"}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 7, 'run_5966ddbb85f4fed9e8a66bc0', 'abort', 1798611162974, '{"type":"abort","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 8, 'run_5966ddbb85f4fed9e8a66bc0', 'approval_closed', 1798611162974, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_5966ddbb85f4fed9e8a66bc0","askedBy":"run_5966ddbb85f4fed9e8a66bc0","agent":"support","tool":"refund","toolCallId":"call_3ae3c0440c1b5fac043c1461","input":{},"status":"cancelled","requestedAt":"2026-12-30T06:12:42.913Z","closedAt":"2026-12-30T06:12:42.974Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_a14e052d8d21b938c6b4881f', 1, 'run_a14e052d8d21b938c6b4881f', 'run_start', 1798611163082, '{"type":"run_start","agent":"support","thread":"run_5966ddbb85f4fed9e8a66bc0","retryOf":"run_5966ddbb85f4fed9e8a66bc0"}');
INSERT INTO reins.events VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', 1, 'run_98a209e49ceb8fcce4df6cef', 'run_start', 1798611163616, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 1, 'run_81c1807e8e4e3a4832380c19', 'run_start', 1798611163803, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 7, 'run_0213e699bd7d981c63e8dacd', 'job_end', 1798611160228, '{"type":"job_end","jobId":"job_810902e58da12a24435a2692","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 13, 'run_663b508c52a1c6d4639c74cc', 'tool_end', 1798611160408, '{"type":"tool_end","toolCallId":"call_8c7cfd9dd6181debbd3c2a42","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 14, 'run_663b508c52a1c6d4639c74cc', 'turn_start', 1798611160473, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_f10fe4b53737c951076f230e', 2, 'run_f10fe4b53737c951076f230e', 'message', 1798611160512, '{"type":"message","kind":"input","text":"stall"}');
INSERT INTO reins.events VALUES ('default', 'run_f10fe4b53737c951076f230e', 3, 'run_f10fe4b53737c951076f230e', 'turn_start', 1798611160512, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_f10fe4b53737c951076f230e', 4, 'run_f10fe4b53737c951076f230e', 'text_delta', 1798611160550, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 17, 'run_663b508c52a1c6d4639c74cc', 'run_end', 1798611160579, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 18, 'run_64bf903d8f6d83fda5afcc8b', 'tool_end', 1798611160788, '{"type":"tool_end","toolCallId":"call_5fa9d00936c0e78dce9d9bc6","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 4, 'run_365306121e16dc4dd3aaa254', 'turn_end', 1798611160816, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 5, 'run_365306121e16dc4dd3aaa254', 'tool_start', 1798611160816, '{"type":"tool_start","toolCallId":"call_c9cb034d4853e17208a1df01","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 19, 'run_64bf903d8f6d83fda5afcc8b', 'turn_start', 1798611160857, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 6, 'run_365306121e16dc4dd3aaa254', 'tool_end', 1798611160891, '{"type":"tool_end","toolCallId":"call_c9cb034d4853e17208a1df01","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 22, 'run_64bf903d8f6d83fda5afcc8b', 'run_end', 1798611160927, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4}}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 2, 'run_f070425b499fd85ff9df2bef', 'message', 1798611161361, '{"type":"message","kind":"input","text":"call askUser"}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 3, 'run_f070425b499fd85ff9df2bef', 'turn_start', 1798611161361, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 4, 'run_f070425b499fd85ff9df2bef', 'turn_end', 1798611161385, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":745,"outputTokens":9,"totalTokens":754,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 5, 'run_f070425b499fd85ff9df2bef', 'tool_start', 1798611161385, '{"type":"tool_start","toolCallId":"call_639145f320bfe350a35d917e","tool":"askUser","input":{"question":"Which order?"}}');
INSERT INTO reins.events VALUES ('default', 'run_a066fd2eacbdd4bf10557865', 4, 'run_a066fd2eacbdd4bf10557865', 'run_end', 1798611161470, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 7, 'run_f070425b499fd85ff9df2bef', 'question_closed', 1798611161564, '{"type":"question_closed","question":{"id":"q1","runId":"run_f070425b499fd85ff9df2bef","askedBy":"run_f070425b499fd85ff9df2bef","agent":"waiting","tool":"askUser","toolCallId":"call_639145f320bfe350a35d917e","input":{"question":"Which order?"},"schema":{"type":"string","pattern":"\\S"},"status":"answered","askedAt":"2026-12-30T06:12:41.461Z","closedAt":"2026-12-30T06:12:41.564Z","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 2, 'run_7ef2bd97d81e11ac4e2b4a2c', 'message', 1798611161613, '{"type":"message","kind":"input","text":"call build ask"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 3, 'run_7ef2bd97d81e11ac4e2b4a2c', 'turn_start', 1798611161613, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 4, 'run_7ef2bd97d81e11ac4e2b4a2c', 'turn_end', 1798611161637, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":746,"outputTokens":9,"totalTokens":755,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 5, 'run_7ef2bd97d81e11ac4e2b4a2c', 'tool_start', 1798611161637, '{"type":"tool_start","toolCallId":"call_36ba86b37fda70e0f7b32517","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 6, 'run_7ef2bd97d81e11ac4e2b4a2c', 'tool_start', 1798611161637, '{"type":"tool_start","toolCallId":"call_8c5a696282a210930de4e6a5","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 9, 'run_f070425b499fd85ff9df2bef', 'turn_start', 1798611161678, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 10, 'run_f070425b499fd85ff9df2bef', 'text_delta', 1798611161705, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 11, 'run_f070425b499fd85ff9df2bef', 'turn_end', 1798611161705, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":811,"outputTokens":3,"totalTokens":814,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 8, 'run_720e2bac28200fff759342db', 'tool_end', 1798611162791, '{"type":"tool_end","toolCallId":"call_438ed55f0c284b9def89af6e","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 2, 'run_5966ddbb85f4fed9e8a66bc0', 'message', 1798611162830, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 3, 'run_5966ddbb85f4fed9e8a66bc0', 'turn_start', 1798611162830, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 4, 'run_5966ddbb85f4fed9e8a66bc0', 'turn_end', 1798611162881, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 8, 'run_0213e699bd7d981c63e8dacd', 'tool_end', 1798611160389, '{"type":"tool_end","toolCallId":"call_47a151cb1a0009a24bf095aa","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 9, 'run_0213e699bd7d981c63e8dacd', 'turn_start', 1798611160454, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 10, 'run_0213e699bd7d981c63e8dacd', 'text_delta', 1798611160489, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 11, 'run_0213e699bd7d981c63e8dacd', 'turn_end', 1798611160489, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 15, 'run_663b508c52a1c6d4639c74cc', 'text_delta', 1798611160521, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 16, 'run_663b508c52a1c6d4639c74cc', 'turn_end', 1798611160521, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 12, 'run_0213e699bd7d981c63e8dacd', 'run_end', 1798611160545, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_f10fe4b53737c951076f230e', 6, 'run_f10fe4b53737c951076f230e', 'turn_end', 1798611160766, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"finishReason":"aborted","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_f10fe4b53737c951076f230e', 7, 'run_f10fe4b53737c951076f230e', 'run_end', 1798611160766, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 14, 'run_68a0fd1e289b63eed2104926', 'run_start', 1798611161946, '{"type":"run_start","agent":"billing","thread":"run_68a0fd1e289b63eed2104926","parentId":"run_7ef2bd97d81e11ac4e2b4a2c"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 15, 'run_7ef2bd97d81e11ac4e2b4a2c', 'job_start', 1798611161964, '{"type":"job_start","jobId":"job_1be6e6fc61f49783d09b8887","toolCallId":"call_36ba86b37fda70e0f7b32517"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 25, 'run_7ef2bd97d81e11ac4e2b4a2c', 'task_end', 1798611162420, '{"type":"task_end","taskId":"t1","toolCallId":"call_36ba86b37fda70e0f7b32517","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 26, 'run_68a0fd1e289b63eed2104926', 'text_delta', 1798611162448, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 27, 'run_68a0fd1e289b63eed2104926', 'turn_end', 1798611162448, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 4, 'run_720e2bac28200fff759342db', 'turn_end', 1798611162468, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 5, 'run_720e2bac28200fff759342db', 'tool_start', 1798611162468, '{"type":"tool_start","toolCallId":"call_438ed55f0c284b9def89af6e","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 28, 'run_68a0fd1e289b63eed2104926', 'run_end', 1798611162516, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 7, 'run_720e2bac28200fff759342db', 'resumed', 1798611162655, '{"type":"resumed","pauseId":"pause_55b55a9ce4247fc74a9e1935","toolCallId":"call_438ed55f0c284b9def89af6e"}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 2, 'run_365306121e16dc4dd3aaa254', 'message', 1798611160789, '{"type":"message","kind":"input","text":"call lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 3, 'run_365306121e16dc4dd3aaa254', 'turn_start', 1798611160789, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 20, 'run_64bf903d8f6d83fda5afcc8b', 'text_delta', 1798611160883, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 21, 'run_64bf903d8f6d83fda5afcc8b', 'turn_end', 1798611160883, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 7, 'run_365306121e16dc4dd3aaa254', 'turn_start', 1798611160938, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 8, 'run_365306121e16dc4dd3aaa254', 'text_delta', 1798611160958, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 9, 'run_365306121e16dc4dd3aaa254', 'turn_end', 1798611160958, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_365306121e16dc4dd3aaa254', 10, 'run_365306121e16dc4dd3aaa254', 'run_end', 1798611160997, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_1de7a951c5d252990abc47c7', 2, 'run_1de7a951c5d252990abc47c7', 'compaction_start', 1798611161129, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_1de7a951c5d252990abc47c7', 3, 'run_1de7a951c5d252990abc47c7', 'compaction_end', 1798611161170, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_1de7a951c5d252990abc47c7', 4, 'run_1de7a951c5d252990abc47c7', 'run_end', 1798611161206, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_a066fd2eacbdd4bf10557865', 2, 'run_a066fd2eacbdd4bf10557865', 'navigation_start', 1798611161373, '{"type":"navigation_start","entry":"entry_b7f92ab942b543c48daa4204"}');
INSERT INTO reins.events VALUES ('default', 'run_a066fd2eacbdd4bf10557865', 3, 'run_a066fd2eacbdd4bf10557865', 'navigation_end', 1798611161432, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 6, 'run_f070425b499fd85ff9df2bef', 'question_asked', 1798611161461, '{"type":"question_asked","question":{"id":"q1","runId":"run_f070425b499fd85ff9df2bef","askedBy":"run_f070425b499fd85ff9df2bef","agent":"waiting","tool":"askUser","toolCallId":"call_639145f320bfe350a35d917e","input":{"question":"Which order?"},"schema":{"type":"string","pattern":"\\S"},"status":"pending","askedAt":"2026-12-30T06:12:41.461Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 8, 'run_f070425b499fd85ff9df2bef', 'tool_end', 1798611161605, '{"type":"tool_end","toolCallId":"call_639145f320bfe350a35d917e","tool":"askUser","outcome":"ok","output":{"type":"text","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 7, 'run_7ef2bd97d81e11ac4e2b4a2c', 'tool_end', 1798611161712, '{"type":"tool_end","toolCallId":"call_36ba86b37fda70e0f7b32517","tool":"build","outcome":"ok","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 8, 'run_7ef2bd97d81e11ac4e2b4a2c', 'task_start', 1798611161712, '{"type":"task_start","taskId":"t1","toolCallId":"call_36ba86b37fda70e0f7b32517","tool":"build"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 9, 'run_7ef2bd97d81e11ac4e2b4a2c', 'tool_end', 1798611161722, '{"type":"tool_end","toolCallId":"call_8c5a696282a210930de4e6a5","tool":"ask","outcome":"ok","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 10, 'run_7ef2bd97d81e11ac4e2b4a2c', 'task_start', 1798611161722, '{"type":"task_start","taskId":"t2","toolCallId":"call_8c5a696282a210930de4e6a5","tool":"ask"}');
INSERT INTO reins.events VALUES ('default', 'run_f070425b499fd85ff9df2bef', 12, 'run_f070425b499fd85ff9df2bef', 'run_end', 1798611161761, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 11, 'run_7ef2bd97d81e11ac4e2b4a2c', 'turn_start', 1798611161780, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 12, 'run_7ef2bd97d81e11ac4e2b4a2c', 'text_delta', 1798611161820, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 13, 'run_7ef2bd97d81e11ac4e2b4a2c', 'turn_end', 1798611161820, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":903,"outputTokens":3,"totalTokens":906,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 16, 'run_68a0fd1e289b63eed2104926', 'message', 1798611162102, '{"type":"message","kind":"input","text":"call refund"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 17, 'run_68a0fd1e289b63eed2104926', 'turn_start', 1798611162102, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 18, 'run_68a0fd1e289b63eed2104926', 'turn_end', 1798611162135, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 19, 'run_68a0fd1e289b63eed2104926', 'tool_start', 1798611162135, '{"type":"tool_start","toolCallId":"call_c8aa3f550dfe5ac05638b156","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 20, 'run_68a0fd1e289b63eed2104926', 'approval_requested', 1798611162161, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_7ef2bd97d81e11ac4e2b4a2c","askedBy":"run_68a0fd1e289b63eed2104926","agent":"billing","tool":"refund","toolCallId":"call_c8aa3f550dfe5ac05638b156","input":{},"status":"pending","requestedAt":"2026-12-30T06:12:42.161Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 22, 'run_7ef2bd97d81e11ac4e2b4a2c', 'job_end', 1798611162229, '{"type":"job_end","jobId":"job_1be6e6fc61f49783d09b8887","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 23, 'run_68a0fd1e289b63eed2104926', 'tool_end', 1798611162300, '{"type":"tool_end","toolCallId":"call_c8aa3f550dfe5ac05638b156","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 24, 'run_68a0fd1e289b63eed2104926', 'turn_start', 1798611162393, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 2, 'run_720e2bac28200fff759342db', 'message', 1798611162434, '{"type":"message","kind":"input","text":"call lookup"}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 3, 'run_720e2bac28200fff759342db', 'turn_start', 1798611162434, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 6, 'run_720e2bac28200fff759342db', 'paused', 1798611162542, '{"type":"paused","pauseId":"pause_55b55a9ce4247fc74a9e1935","toolCallId":"call_438ed55f0c284b9def89af6e"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 29, 'run_7ef2bd97d81e11ac4e2b4a2c', 'message', 1798611162651, '{"type":"message","kind":"task","text":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 30, 'run_7ef2bd97d81e11ac4e2b4a2c', 'turn_start', 1798611162651, '{"type":"turn_start","turn":3,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 36, 'run_7ef2bd97d81e11ac4e2b4a2c', 'text_delta', 1798611162909, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 37, 'run_7ef2bd97d81e11ac4e2b4a2c', 'turn_end', 1798611162909, '{"type":"turn_end","turn":4,"usage":{"requests":1,"inputTokens":1000,"outputTokens":3,"totalTokens":1003,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 38, 'run_7ef2bd97d81e11ac4e2b4a2c', 'run_end', 1798611163031, '{"type":"run_end","status":"completed","usage":{"requests":6,"inputTokens":4389,"outputTokens":23,"totalTokens":4412,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":6}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 31, 'run_7ef2bd97d81e11ac4e2b4a2c', 'task_end', 1798611162683, '{"type":"task_end","taskId":"t2","toolCallId":"call_8c5a696282a210930de4e6a5","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 32, 'run_7ef2bd97d81e11ac4e2b4a2c', 'text_delta', 1798611162696, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 33, 'run_7ef2bd97d81e11ac4e2b4a2c', 'turn_end', 1798611162696, '{"type":"turn_end","turn":3,"usage":{"requests":1,"inputTokens":951,"outputTokens":3,"totalTokens":954,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 34, 'run_7ef2bd97d81e11ac4e2b4a2c', 'message', 1798611162746, '{"type":"message","kind":"task","text":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"}');
INSERT INTO reins.events VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 35, 'run_7ef2bd97d81e11ac4e2b4a2c', 'turn_start', 1798611162746, '{"type":"turn_start","turn":4,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 9, 'run_720e2bac28200fff759342db', 'turn_start', 1798611162920, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 5, 'run_5966ddbb85f4fed9e8a66bc0', 'tool_start', 1798611162881, '{"type":"tool_start","toolCallId":"call_3ae3c0440c1b5fac043c1461","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 6, 'run_5966ddbb85f4fed9e8a66bc0', 'approval_requested', 1798611162913, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_5966ddbb85f4fed9e8a66bc0","askedBy":"run_5966ddbb85f4fed9e8a66bc0","agent":"support","tool":"refund","toolCallId":"call_3ae3c0440c1b5fac043c1461","input":{},"status":"pending","requestedAt":"2026-12-30T06:12:42.913Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 10, 'run_720e2bac28200fff759342db', 'text_delta', 1798611162957, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 11, 'run_720e2bac28200fff759342db', 'turn_end', 1798611162957, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_720e2bac28200fff759342db', 12, 'run_720e2bac28200fff759342db', 'run_end', 1798611163036, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 9, 'run_5966ddbb85f4fed9e8a66bc0', 'tool_end', 1798611163057, '{"type":"tool_end","toolCallId":"call_3ae3c0440c1b5fac043c1461","tool":"refund","outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}');
INSERT INTO reins.events VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 10, 'run_5966ddbb85f4fed9e8a66bc0', 'run_end', 1798611163057, '{"type":"run_end","status":"aborted","usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_a14e052d8d21b938c6b4881f', 2, 'run_a14e052d8d21b938c6b4881f', 'turn_start', 1798611163149, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_a14e052d8d21b938c6b4881f', 3, 'run_a14e052d8d21b938c6b4881f', 'text_delta', 1798611163163, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_a14e052d8d21b938c6b4881f', 4, 'run_a14e052d8d21b938c6b4881f', 'turn_end', 1798611163163, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_a14e052d8d21b938c6b4881f', 5, 'run_a14e052d8d21b938c6b4881f', 'run_end', 1798611163200, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', 2, 'run_98a209e49ceb8fcce4df6cef', 'message', 1798611163692, '{"type":"message","kind":"input","text":"Héllo, 世界"}');
INSERT INTO reins.events VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', 3, 'run_98a209e49ceb8fcce4df6cef', 'turn_start', 1798611163692, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', 4, 'run_98a209e49ceb8fcce4df6cef', 'text_delta', 1798611163711, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', 5, 'run_98a209e49ceb8fcce4df6cef', 'turn_end', 1798611163711, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', 6, 'run_98a209e49ceb8fcce4df6cef', 'run_end', 1798611163750, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 2, 'run_81c1807e8e4e3a4832380c19', 'message', 1798611163894, '{"type":"message","kind":"input","text":"call slow refund"}');
INSERT INTO reins.events VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 3, 'run_81c1807e8e4e3a4832380c19', 'turn_start', 1798611163894, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 4, 'run_81c1807e8e4e3a4832380c19', 'turn_end', 1798611163916, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test"}');
INSERT INTO reins.events VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 5, 'run_81c1807e8e4e3a4832380c19', 'tool_start', 1798611163916, '{"type":"tool_start","toolCallId":"call_a62bce703aa58cd4dcd2c29b","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 6, 'run_81c1807e8e4e3a4832380c19', 'tool_start', 1798611163916, '{"type":"tool_start","toolCallId":"call_a8e03550ff81d3d78a59f69a","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 7, 'run_81c1807e8e4e3a4832380c19', 'approval_requested', 1798611163931, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_81c1807e8e4e3a4832380c19","askedBy":"run_81c1807e8e4e3a4832380c19","agent":"support","tool":"refund","toolCallId":"call_a8e03550ff81d3d78a59f69a","input":{},"status":"pending","requestedAt":"2026-12-30T06:12:43.931Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 8, 'run_81c1807e8e4e3a4832380c19', 'tool_progress', 1798611164008, '{"type":"tool_progress","toolCallId":"call_a62bce703aa58cd4dcd2c29b","progress":"Started."}');
INSERT INTO reins.inbox VALUES ('default', 'item_f8a86219c95aebb7a4826457', 'kept', 1, 'nextRun', NULL, 'queued', 1798611163776, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_810902e58da12a24435a2692', 'run_0213e699bd7d981c63e8dacd', 'call_47a151cb1a0009a24bf095aa', '0BdeJJmZ4Hwt21NOuQNhRorEieskMYUn', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","polled":true,"expiresAt":1798701159947,"handle":1798611160164}', '{"result":"Built."}');
INSERT INTO reins.jobs VALUES ('default', 'job_1be6e6fc61f49783d09b8887', 'run_7ef2bd97d81e11ac4e2b4a2c', 'call_36ba86b37fda70e0f7b32517', 'TK2crVn1PFw4HgcmwrqVk5N5D46gDIq6', 'store-postgres', 'done', NULL, '{"agent":"waiting","tool":"build","polled":true,"expiresAt":1798701161964,"handle":1798611162173}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', 'team', 'a', 1798611163616);
INSERT INTO reins.locks VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_f10fe4b53737c951076f230e', 'arrived item_9d86029dbbeb69785ad45fd0', 1798611160661, '{"result":"01a2c594-4cf4-7d4d-9216-47527b875069"}');
INSERT INTO reins.memos VALUES ('default', 'run_f070425b499fd85ff9df2bef', 'arrived item_befe409ba5e8618f87ed41e4', 1798611161564, '{"result":"01a2c594-50b3-7135-86c3-668f1dd20883"}');
INSERT INTO reins.memos VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 'arrived item_0f4710c56e874e7693d65980', 1798611163038, '{"result":"01a2c594-55fc-757e-b200-4340d7814650"}');
INSERT INTO reins.memos VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 'sandbox', 1798611173991, '{"result":"box-1","lasts":true}');
INSERT INTO reins.meta VALUES ('id', '9f5a96bc-398c-4ca8-bb9a-8f8417596834');
INSERT INTO reins.meta VALUES ('migrations_applied', '2');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.meta VALUES ('needs_version_2', 'pauses, retries or whenClosed');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.migrations VALUES (2);
INSERT INTO reins.pauses VALUES ('default', 'pause_55b55a9ce4247fc74a9e1935', NULL, 'lookup', 1798611162246, 1798611162568, '{"caught":[]}');
INSERT INTO reins.questions VALUES ('default', 'run_f070425b499fd85ff9df2bef', 1, 'run_f070425b499fd85ff9df2bef', 'call_639145f320bfe350a35d917e', 'waiting', 'askUser', 'answered', 1798611161461, NULL, 1798611161564, '{"input":{"question":"Which order?"},"lineage":["run_f070425b499fd85ff9df2bef"],"schema":{"type":"string","pattern":"\\S"},"withdrawnBy":["run_f070425b499fd85ff9df2bef"],"value":"7","signal":"item_befe409ba5e8618f87ed41e4"}');
INSERT INTO reins.resources VALUES ('default', 'thread:run_c677b593c1e194285a48d415', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_0213e699bd7d981c63e8dacd', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_64bf903d8f6d83fda5afcc8b', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_663b508c52a1c6d4639c74cc', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_f10fe4b53737c951076f230e', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_365306121e16dc4dd3aaa254', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_f070425b499fd85ff9df2bef', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_7ef2bd97d81e11ac4e2b4a2c', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_68a0fd1e289b63eed2104926', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_720e2bac28200fff759342db', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_5966ddbb85f4fed9e8a66bc0', 2, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_c677b593c1e194285a48d415', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_0213e699bd7d981c63e8dacd', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_663b508c52a1c6d4639c74cc', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_f10fe4b53737c951076f230e', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_365306121e16dc4dd3aaa254', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_1de7a951c5d252990abc47c7', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a066fd2eacbdd4bf10557865', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_f070425b499fd85ff9df2bef', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_68a0fd1e289b63eed2104926', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_720e2bac28200fff759342db', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', NULL, '{"text":""}');
INSERT INTO reins.run_contents VALUES ('default', 'run_a14e052d8d21b938c6b4881f', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_81c1807e8e4e3a4832380c19', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_c677b593c1e194285a48d415', 'agent', 'run_c677b593c1e194285a48d415', 204498745250254, 'run_c677b593c1e194285a48d415', NULL, 'store-postgres', 'support', 'completed', '01a2c594-4907-772a-a15c-db5b60bf421d', 9007199254740991, 12, 14, 1798611159293, 1798611159926, 1798611159999, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-4907-772a-a15c-db5b60bf421d","lastWrite":"write_7ec3b3c72e2583cf8e656824","input":[1,1],"model":"test.chat/test","finishReason":"stop","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_663b508c52a1c6d4639c74cc', 'agent', 'run_663b508c52a1c6d4639c74cc', 67767457028821, 'run_64bf903d8f6d83fda5afcc8b', 'run_64bf903d8f6d83fda5afcc8b', 'store-postgres', 'billing', 'completed', '01a2c594-4bc6-7895-9a4e-8c7957d6f3d2', 9007199254740991, 0, 0, 1798611159934, 1798611160521, 1798611160579, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-4bc6-7895-9a4e-8c7957d6f3d2","lastWrite":"write_5dfcc6fc6f9165a1ba5870db","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_5fa9d00936c0e78dce9d9bc6"}');
INSERT INTO reins.runs VALUES ('default', 'run_365306121e16dc4dd3aaa254', 'agent', 'run_365306121e16dc4dd3aaa254', 224217210402295, 'run_365306121e16dc4dd3aaa254', NULL, 'store-postgres', 'support', 'completed', '01a2c594-4e3b-70da-a716-e50864fb8e06', 9007199254740991, 9, 10, 1798611160624, 1798611160958, 1798611160997, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-4e3b-70da-a716-e50864fb8e06","lastWrite":"write_8e40634e4bc644a4323315e9","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_f10fe4b53737c951076f230e', 'agent', 'run_f10fe4b53737c951076f230e', 169978574627363, 'run_f10fe4b53737c951076f230e', NULL, 'store-postgres', 'support', 'aborted', '01a2c594-4cf4-7d4d-9216-47527b875069', 9007199254740991, 8, 7, 1798611160289, 1798611160561, 1798611160766, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-4cf4-7d4d-9216-47527b875069","lastWrite":"write_da3c2ab5ba1c85066bd8976c","input":[1,1],"model":"test.chat/test","finishReason":"aborted","leftAt":"entry_6f43768e723281954f55571d"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 'agent', 'run_64bf903d8f6d83fda5afcc8b', 67767457028821, 'run_64bf903d8f6d83fda5afcc8b', NULL, 'store-postgres', 'support', 'completed', '01a2c594-4a5f-7ec5-8207-857e063a687e', 9007199254740991, 19, 22, 1798611159634, 1798611160883, 1798611160927, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-4a5f-7ec5-8207-857e063a687e","lastWrite":"write_72dcf56d3c8d37d81c94a080","input":[1,1],"model":"test.chat/test","finishReason":"stop","approvalsAsked":1,"busyWakes":{"epoch":1798611159754,"count":2}}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_1de7a951c5d252990abc47c7', 'compaction', 'run_365306121e16dc4dd3aaa254', 224217210402295, 'run_1de7a951c5d252990abc47c7', NULL, 'store-postgres', 'support', 'completed', '01a2c594-4fd2-7817-bf77-2f683489ca35', 9007199254740991, 9, 4, 1798611161035, 1798611161170, 1798611161206, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2c594-4fd2-7817-bf77-2f683489ca35","lastWrite":"write_3c4f13af8dbc47c64f77bc52"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"4dc3f0d38e3531697998d147","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_a066fd2eacbdd4bf10557865', 'navigation', 'run_365306121e16dc4dd3aaa254', 224217210402295, 'run_a066fd2eacbdd4bf10557865', NULL, 'store-postgres', 'support', 'completed', '01a2c594-5095-7b09-9074-0d60becf3ecc', 9007199254740991, 9, 4, 1798611161230, 1798611161432, 1798611161470, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2c594-5095-7b09-9074-0d60becf3ecc","lastWrite":"write_cc6f40e55681fa084f3c1589"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"76623e5c2832bdcc4cdcbf0b","depth":0,"summary":{"entry":"entry_b7f92ab942b543c48daa4204","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_f070425b499fd85ff9df2bef', 'agent', 'run_f070425b499fd85ff9df2bef', 208600609337356, 'run_f070425b499fd85ff9df2bef', NULL, 'store-postgres', 'waiting', 'completed', '01a2c594-50b3-7135-86c3-668f1dd20883', 9007199254740991, 11, 12, 1798611161260, 1798611161705, 1798611161761, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-50b3-7135-86c3-668f1dd20883","lastWrite":"write_d99c93682d345a2423ad8c8b","input":[1,1],"model":"test.chat/test","finishReason":"stop","questionsAsked":1,"questions":0}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"c56ad3fb0934939507a5ebf7","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 'agent', 'run_0213e699bd7d981c63e8dacd', 181298747767530, 'run_0213e699bd7d981c63e8dacd', NULL, 'store-postgres', 'support', 'completed', '01a2c594-4a32-7d1b-a71c-72180a036211', 9007199254740991, 12, 12, 1798611159596, 1798611160489, 1798611160545, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-4a32-7d1b-a71c-72180a036211","lastWrite":"write_688077f883463bd979b1518a","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_720e2bac28200fff759342db', 'agent', 'run_720e2bac28200fff759342db', 81877147745741, 'run_720e2bac28200fff759342db', NULL, 'store-postgres', 'support', 'completed', '01a2c594-5494-7636-afe0-fe89601e9d1e', 9007199254740991, 11, 12, 1798611162251, 1798611162957, 1798611163036, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-5494-7636-afe0-fe89601e9d1e","lastWrite":"write_b4d5bc5ffee94be9d885321f","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 'agent', 'run_5966ddbb85f4fed9e8a66bc0', 146385915704771, 'run_5966ddbb85f4fed9e8a66bc0', NULL, 'store-postgres', 'support', 'aborted', '01a2c594-55fc-757e-b200-4340d7814650', 9007199254740991, 8, 10, 1798611162608, 1798611162974, 1798611163057, '{"status":"aborted"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-55fc-757e-b200-4340d7814650","lastWrite":"write_cfb2d2bda24451ea1bdd217c","input":[1,1],"model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1,"leftAt":"entry_a356b985e5984be0a5447cb5"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"964675e7c7666e6984e0398a","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_a14e052d8d21b938c6b4881f', 'agent', 'run_5966ddbb85f4fed9e8a66bc0', 146385915704771, 'run_a14e052d8d21b938c6b4881f', NULL, 'store-postgres', 'support', 'completed', '01a2c594-57d4-7910-9c88-070cf07561cd', 9007199254740991, 6, 5, 1798611163082, 1798611163163, 1798611163200, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"input":[1,1],"fence":2,"execution":"01a2c594-57d4-7910-9c88-070cf07561cd","lastWrite":"write_a10623e11592f70044e4c2b6","model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"reject","hash":"","depth":0,"retry":{"of":"run_5966ddbb85f4fed9e8a66bc0","tip":"entry_a356b985e5984be0a5447cb5","returners":["run_5966ddbb85f4fed9e8a66bc0"]}}');
INSERT INTO reins.runs VALUES ('default', 'run_98a209e49ceb8fcce4df6cef', 'agent', 'kept', 263152410249164, 'run_98a209e49ceb8fcce4df6cef', NULL, 'store-postgres', 'support', 'completed', '01a2c594-59e7-7c3c-9379-1ae364547551', 9007199254740991, 6, 6, 1798611163616, 1798611163711, 1798611163750, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-59e7-7c3c-9379-1ae364547551","lastWrite":"write_ebefe08769c8625230d1078c","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_81c1807e8e4e3a4832380c19', 'agent', 'open', 249516274471596, 'run_81c1807e8e4e3a4832380c19', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2c594-5aa2-7a4d-865c-d600715e1504', 1798611163874, 7, 8, 1798611163803, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{"call_a8e03550ff81d3d78a59f69a":{"kind":"approval"}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2c594-5aa2-7a4d-865c-d600715e1504","lastWrite":"write_d6018aafc0df156aea408633","input":[1,1],"lastAnswer":"entry_43d765f0d4680df2877ade89","model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_68a0fd1e289b63eed2104926', 'agent', 'run_68a0fd1e289b63eed2104926', 58827835996822, 'run_7ef2bd97d81e11ac4e2b4a2c', 'run_7ef2bd97d81e11ac4e2b4a2c', 'store-postgres', 'billing', 'completed', '01a2c594-538f-7c39-ad23-b79fda3c858b', 9007199254740991, 0, 0, 1798611161946, 1798611162448, 1798611162516, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-538f-7c39-ad23-b79fda3c858b","lastWrite":"write_1638c87c3bb24eaaea0f3ea5","input":[1,1],"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_8c5a696282a210930de4e6a5","taskOwners":["run_7ef2bd97d81e11ac4e2b4a2c"]}');
INSERT INTO reins.runs VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 'agent', 'run_7ef2bd97d81e11ac4e2b4a2c', 58827835996822, 'run_7ef2bd97d81e11ac4e2b4a2c', NULL, 'store-postgres', 'waiting', 'completed', '01a2c594-51b0-7bc2-a9a1-d037c78283d5', 9007199254740991, 34, 38, 1798611161509, 1798611162976, 1798611163031, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":4,"usage":{"requests":6,"inputTokens":4389,"outputTokens":23,"totalTokens":4412,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":6},"waits":{},"resumes":3,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2c594-51b0-7bc2-a9a1-d037c78283d5","lastWrite":"write_132a70842e77f92a889c46a2","input":[1,1],"model":"test.chat/test","finishReason":"stop","tasksStarted":2,"approvalsAsked":1,"busyWakes":{"epoch":1798611161756,"count":2}}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"ec558c46ce21d4ae3d34d7aa","depth":0}');
INSERT INTO reins.threads VALUES ('default', 'run_7ef2bd97d81e11ac4e2b4a2c', 58827835996822, 'entry_d02b126ec9ffc1716a511464', NULL, 'waiting', NULL, 1798611161530, 1798611162909, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_720e2bac28200fff759342db', 81877147745741, 'entry_81b24158f0a1409b732433d3', NULL, 'support', NULL, 1798611162287, 1798611162957, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_5966ddbb85f4fed9e8a66bc0', 146385915704771, 'entry_66e2cc2e6687b1da76826201', NULL, 'support', NULL, 1798611162653, 1798611163163, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_c677b593c1e194285a48d415', 204498745250254, 'entry_f6432befd29ef18a3cfe2b5a', NULL, 'support', NULL, 1798611159332, 1798611159926, NULL);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_21414a49f3eb808dc48faab2', NULL, 'support', NULL, 1798611163634, 1798611163711, NULL);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_21414a49f3eb808dc48faab2', 'entry_21414a49f3eb808dc48faab2', 'support', NULL, 1798611163765, 1798611163765, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_0213e699bd7d981c63e8dacd', 181298747767530, 'entry_67bc5651b9e26c865905df8f', NULL, 'support', NULL, 1798611159613, 1798611160489, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_663b508c52a1c6d4639c74cc', 67767457028821, 'entry_4e05d852e25ac11fa66d9ae4', NULL, 'billing', 'run_64bf903d8f6d83fda5afcc8b', 1798611159934, 1798611160521, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_f10fe4b53737c951076f230e', 169978574627363, 'entry_6f43768e723281954f55571d', NULL, 'support', NULL, 1798611160321, 1798611160766, NULL);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_43d765f0d4680df2877ade89', NULL, 'support', NULL, 1798611163829, 1798611163916, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_64bf903d8f6d83fda5afcc8b', 67767457028821, 'entry_06b2d41d32394773ab01ad0b', NULL, 'support', NULL, 1798611159667, 1798611160883, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_365306121e16dc4dd3aaa254', 224217210402295, 'entry_a4a43f46da7ce3b4642c5f02', NULL, 'support', NULL, 1798611160664, 1798611161432, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_f070425b499fd85ff9df2bef', 208600609337356, 'entry_d4af52d51d0075b0ebe95591', NULL, 'waiting', NULL, 1798611161282, 1798611161705, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_68a0fd1e289b63eed2104926', 58827835996822, 'entry_f008a9faec4996456288598e', NULL, 'billing', 'run_7ef2bd97d81e11ac4e2b4a2c', 1798611161946, 1798611162448, NULL);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 6, 2, 2, 1136, 7, 1143, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 2, 2, 2, 1086, 5, 1091, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'billing', 'test.chat/test', 5, 2, 2, 789, 5, 794, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 7, 4, 4, 1477, 11, 1488, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'waiting', 'test.chat/test', 4, 2, 2, 1556, 12, 1568, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'billing', 'test.chat/test', 6, 2, 2, 789, 5, 794, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'waiting', 'test.chat/test', 6, 4, 4, 3600, 18, 3618, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 5, 4, 4, 2178, 15, 2193, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20817, '', 'support', 'test.chat/test', 3, 2, 2, 1100, 5, 1105, 0, 0, 0, 0);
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
