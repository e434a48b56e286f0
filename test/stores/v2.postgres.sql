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
INSERT INTO reins.approvals VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 1, 'run_732a3ffc54fd1b50e7d60095', 'call_94ff26b2c890b965629ecac7', 'support', 'refund', 'approved', 0, 1798699376576, NULL, 1798699377220, '{"input":{},"request":"call refund lookup","lineage":["run_732a3ffc54fd1b50e7d60095"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false},"by":"operator"}');
INSERT INTO reins.approvals VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 1, 'run_e1a72ddf9037a2dfced8c50f', 'call_b84ae7900e74a014e93ecae8', 'billing', 'refund', 'approved', 0, 1798699387987, NULL, 1798699388272, '{"input":{},"request":"call ask","lineage":["run_e1a72ddf9037a2dfced8c50f","run_547cb7e99d0d9a967f14bcb4"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 1, 'run_0a5002a2797b8ce7dde40d9c', 'call_f74f983ffd302bf093891e1e', 'billing', 'refund', 'approved', 0, 1798699417716, NULL, 1798699418029, '{"input":{},"request":"call build ask","lineage":["run_0a5002a2797b8ce7dde40d9c","run_b68e0f4298654dc577ab3d17"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 1, 'run_6ca8fc0386fc4ac0780e74cf', 'call_0499c3dc4b08366bc8a04dd2', 'support', 'refund', 'cancelled', 0, 1798699430739, NULL, 1798699431306, '{"input":{},"request":"call refund","lineage":["run_6ca8fc0386fc4ac0780e74cf"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.approvals VALUES ('default', 'run_acfe314e25d268641baa1abe', 1, 'run_acfe314e25d268641baa1abe', 'call_867b1b65fe6b440c007ed6ca', 'support', 'refund', 'pending', 0, 1798699442821, NULL, NULL, '{"input":{},"request":"call slow refund","lineage":["run_acfe314e25d268641baa1abe"],"schema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}');
INSERT INTO reins.budgets VALUES ('default', 'team', 516, 0);
INSERT INTO reins.calls VALUES ('default', 'call_67967d86786882ffbf649f8a', 'run_770a395eaed456aa36d2cca6', 1, 0, 'askUser', 'finished', 1798699405791, 1, '{"agent":"waiting","transcriptId":"call_139435baa430484e8cb2609b","input":{"question":"Which order?"},"startedAt":1798699406061,"leasedUntil":1798699416061,"question":1}', '{"outcome":"ok","output":{"type":"text","value":"7"}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_9942090aa6ba8242a6869b00', 'run_732a3ffc54fd1b50e7d60095', 1, 1, 'lookup', 'finished', 1798699377550, 1, '{"agent":"support","transcriptId":"call_4d4a251a8bf243ed9fed0e17","input":{},"startedAt":1798699377859,"leasedUntil":1798699387859}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_03afe6fa0526c361bf6a8308', 'run_b9499a1fa03d5ccb7f40f9d1', 1, 0, 'lookup', 'finished', 1798699428746, 1, '{"agent":"support","transcriptId":"call_90d6c951ac354b0b98b1fd4b","input":{},"startedAt":1798699429414,"leasedUntil":1798699439414}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_94ff26b2c890b965629ecac7', 'run_732a3ffc54fd1b50e7d60095', 1, 0, 'refund', 'finished', 1798699379315, 1, '{"agent":"support","transcriptId":"call_551b90ef511342aa880f5b77","input":{},"startedAt":1798699379622,"leasedUntil":1798699389622}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_dea8a9e79a6649ccaad2dc47', 'run_acfe314e25d268641baa1abe', 1, 0, 'slow', 'claimed', 1798699443124, 1, '{"agent":"support","transcriptId":"call_33b4deeeb83e4170b855e228","input":{},"startedAt":1798699443268,"leasedUntil":1798699460984,"progress":"Started.","progressId":"progress_ad3dbd15e75c927bf9ac3084"}', NULL, NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_0499c3dc4b08366bc8a04dd2', 'run_6ca8fc0386fc4ac0780e74cf', 1, 0, 'refund', 'finished', 0, 0, '{"agent":"support","transcriptId":"call_6cbd65a8e70043b992c0ab93","input":{}}', '{"outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_de846f0d72afadc9b204a6ef', 'run_321b1d68e1a69f9e286766db', 1, 0, 'build', 'finished', 1798699382014, 1, '{"agent":"support","transcriptId":"call_96e053f27d674a01976d434a","input":{},"startedAt":1798699382482,"leasedUntil":1798699392482,"jobId":"job_77da6a176adab506a5747e2c"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_0e54f4a9eb259081394140c9', 'run_b68e0f4298654dc577ab3d17', 1, 0, 'build', 'finished', 1798699410894, 1, '{"agent":"waiting","transcriptId":"call_2f63be161cf44ebeb609044c","input":{},"task":"t1","startedAt":1798699411535,"leasedUntil":1798699421535,"jobId":"job_30f712a4a030be4f197916ce"}', '{"outcome":"ok","output":{"type":"text","value":"Built."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_b84ae7900e74a014e93ecae8', 'run_e1a72ddf9037a2dfced8c50f', 1, 0, 'refund', 'finished', 1798699390959, 1, '{"agent":"billing","transcriptId":"call_ac4cb088a6564f3583e9c6b0","input":{},"startedAt":1798699391193,"leasedUntil":1798699401193}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_d94133f6c2627d41e102ec4d', 'run_547cb7e99d0d9a967f14bcb4', 1, 0, 'ask', 'finished', 1798699383839, 1, '{"agent":"support","transcriptId":"call_27e1f1b4ef534b0796aa2cee","input":{"input":"call refund"},"startedAt":1798699384308,"leasedUntil":1798699394308,"childId":"run_e1a72ddf9037a2dfced8c50f"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_fb5ba37796f9b27008f5671c', 'run_7b3e924284b1d43a76a30a30', 1, 0, 'lookup', 'finished', 1798699398292, 1, '{"agent":"support","transcriptId":"call_bcc98f69aa374e94ab4ae6e9","input":{},"startedAt":1798699398817,"leasedUntil":1798699408817}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_867b1b65fe6b440c007ed6ca', 'run_acfe314e25d268641baa1abe', 1, 1, 'refund', 'gated', 0, 0, '{"agent":"support","transcriptId":"call_dc7190efc99e4f0c8f44bbc7","input":{}}', NULL, NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_f74f983ffd302bf093891e1e', 'run_0a5002a2797b8ce7dde40d9c', 1, 0, 'refund', 'finished', 1798699421084, 1, '{"agent":"billing","transcriptId":"call_d0416486a83a4ee1a68147b7","input":{},"startedAt":1798699421553,"leasedUntil":1798699431553}', '{"outcome":"ok","output":{"type":"text","value":"Done."}}', NULL, NULL);
INSERT INTO reins.calls VALUES ('default', 'call_719e724a0905149e5d9f6549', 'run_b68e0f4298654dc577ab3d17', 1, 1, 'ask', 'finished', 1798699411873, 1, '{"agent":"waiting","transcriptId":"call_dd3c577d274b4c31bcd6b1f5","input":{"input":"call refund"},"task":"t2","startedAt":1798699412231,"leasedUntil":1798699422231,"childId":"run_0a5002a2797b8ce7dde40d9c"}', '{"outcome":"ok","output":{"type":"text","value":"All done."}}', NULL, NULL);
INSERT INTO reins.cleanups VALUES ('default', 'cleanup_b9112cc97cdf3582cc722b34', 'run_acfe314e25d268641baa1abe', 1, 'store-postgres', NULL, '{"agent":"support","name":"drop","data":"box-1"}');
INSERT INTO reins.entries VALUES ('default', 'entry_6fcb32982de80bed06c97e85', 'run_732a3ffc54fd1b50e7d60095', NULL, 'run_732a3ffc54fd1b50e7d60095', 1, 1, 1798699375309, '{"kind":"message","message":{"role":"user","content":"call refund lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5b04c8cbad67ffa348ceaeed', 'run_732a3ffc54fd1b50e7d60095', 'entry_6fcb32982de80bed06c97e85', 'run_732a3ffc54fd1b50e7d60095', 2, 1, 1798699376243, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_551b90ef511342aa880f5b77","toolName":"refund","input":{}},{"type":"tool-call","toolCallId":"call_4d4a251a8bf243ed9fed0e17","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_84f2589302213636bc99f58c', 'run_321b1d68e1a69f9e286766db', NULL, 'run_321b1d68e1a69f9e286766db', 1, 1, 1798699380017, '{"kind":"message","message":{"role":"user","content":"call build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_83e1bd683f65ee497a2b6f0a', 'run_321b1d68e1a69f9e286766db', 'entry_84f2589302213636bc99f58c', 'run_321b1d68e1a69f9e286766db', 2, 1, 1798699381046, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_96e053f27d674a01976d434a","toolName":"build","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c4681b23af5198fab426bd07', 'run_547cb7e99d0d9a967f14bcb4', NULL, 'run_547cb7e99d0d9a967f14bcb4', 1, 1, 1798699381357, '{"kind":"message","message":{"role":"user","content":"call ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_764f248a9bc24d170a1ce253', 'run_732a3ffc54fd1b50e7d60095', 'entry_5b04c8cbad67ffa348ceaeed', 'run_732a3ffc54fd1b50e7d60095', 3, 1, 1798699381366, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_551b90ef511342aa880f5b77","toolName":"refund","output":{"type":"text","value":"Done."}},{"type":"tool-result","toolCallId":"call_4d4a251a8bf243ed9fed0e17","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_8c8e2a807c6da65f9d4fe4d6', 'run_732a3ffc54fd1b50e7d60095', 'entry_764f248a9bc24d170a1ce253', 'run_732a3ffc54fd1b50e7d60095', 4, 1, 1798699382187, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":623,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_330ab4f54dd2f0c43a698ecb', 'run_547cb7e99d0d9a967f14bcb4', 'entry_c4681b23af5198fab426bd07', 'run_547cb7e99d0d9a967f14bcb4', 2, 1, 1798699382885, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_27e1f1b4ef534b0796aa2cee","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":520,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f53b461d98b7fd17b42792a9', 'run_e1a72ddf9037a2dfced8c50f', NULL, 'run_e1a72ddf9037a2dfced8c50f', 1, 1, 1798699386560, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_eaf1786546df65076199b94b', 'run_321b1d68e1a69f9e286766db', 'entry_83e1bd683f65ee497a2b6f0a', 'run_321b1d68e1a69f9e286766db', 3, 1, 1798699386972, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_96e053f27d674a01976d434a","toolName":"build","output":{"type":"text","value":"Built."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_63526b31bd46296d629ffb5a', 'run_e1a72ddf9037a2dfced8c50f', 'entry_f53b461d98b7fd17b42792a9', 'run_e1a72ddf9037a2dfced8c50f', 2, 1, 1798699387258, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_ac4cb088a6564f3583e9c6b0","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"ca4c11d7fb","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_69b50d152594507ad0ea2fa2', 'run_321b1d68e1a69f9e286766db', 'entry_eaf1786546df65076199b94b', 'run_321b1d68e1a69f9e286766db', 4, 1, 1798699387722, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":575,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f1d798e738824e97ba4ec0ef', 'run_5aacbae151a5490e98e36887', NULL, 'run_5aacbae151a5490e98e36887', 1, 1, 1798699391381, '{"kind":"message","message":{"role":"user","content":"stall"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d8fe616f4fc7a1e79652c1d3', 'run_e1a72ddf9037a2dfced8c50f', 'entry_63526b31bd46296d629ffb5a', 'run_e1a72ddf9037a2dfced8c50f', 3, 1, 1798699392439, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_ac4cb088a6564f3583e9c6b0","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_7d63f05de2d87070414de576', 'run_e1a72ddf9037a2dfced8c50f', 'entry_d8fe616f4fc7a1e79652c1d3', 'run_e1a72ddf9037a2dfced8c50f', 4, 1, 1798699393321, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"ca4c11d7fb","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_af74830dd08b266f56412f90', 'run_5aacbae151a5490e98e36887', 'entry_f1d798e738824e97ba4ec0ef', 'run_5aacbae151a5490e98e36887', 2, 1, 1798699396090, '{"kind":"partial","text":"Let me","aborted":true}');
INSERT INTO reins.entries VALUES ('default', 'entry_186829e25d9fab506536c582', 'run_7b3e924284b1d43a76a30a30', NULL, 'run_7b3e924284b1d43a76a30a30', 1, 1, 1798699396317, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_5c1f4f9a4e10422a5679f4ee', 'run_7b3e924284b1d43a76a30a30', 'entry_186829e25d9fab506536c582', 'run_7b3e924284b1d43a76a30a30', 2, 1, 1798699397439, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_bcc98f69aa374e94ab4ae6e9","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b0d9590d74e567fe97adcd32', 'run_547cb7e99d0d9a967f14bcb4', 'entry_330ab4f54dd2f0c43a698ecb', 'run_547cb7e99d0d9a967f14bcb4', 3, 1, 1798699398676, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_27e1f1b4ef534b0796aa2cee","toolName":"ask","output":{"type":"text","value":"All done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1843a916012069266773e238', 'run_547cb7e99d0d9a967f14bcb4', 'entry_b0d9590d74e567fe97adcd32', 'run_547cb7e99d0d9a967f14bcb4', 4, 1, 1798699399732, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":581,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_551fdbfb96348af3b755029c', 'run_7b3e924284b1d43a76a30a30', 'entry_5c1f4f9a4e10422a5679f4ee', 'run_7b3e924284b1d43a76a30a30', 3, 1, 1798699400176, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_bcc98f69aa374e94ab4ae6e9","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1db063a7787fb75ac83d2860', 'run_7b3e924284b1d43a76a30a30', 'entry_eeabbda36e6cd3e7f5dbd9ad', 'run_b8409ece90b6d24b6d897a6d', 5, 4, 1798699403072, '{"kind":"compaction","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_eeabbda36e6cd3e7f5dbd9ad', 'run_7b3e924284b1d43a76a30a30', 'entry_551fdbfb96348af3b755029c', 'run_7b3e924284b1d43a76a30a30', 4, 1, 1798699400896, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_ae22d31828ec3e025e9b3f91', 'run_770a395eaed456aa36d2cca6', NULL, 'run_770a395eaed456aa36d2cca6', 1, 1, 1798699405408, '{"kind":"message","message":{"role":"user","content":"call askUser"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_051ed4f20a0a610ef3cbb07e', 'run_770a395eaed456aa36d2cca6', 'entry_ae22d31828ec3e025e9b3f91', 'run_770a395eaed456aa36d2cca6', 2, 1, 1798699405719, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_139435baa430484e8cb2609b","toolName":"askUser","input":{"question":"Which order?"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":754,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"ca4c11d7fb","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_94e83387ba43c478388f499c', 'run_7b3e924284b1d43a76a30a30', 'entry_186829e25d9fab506536c582', 'run_f3ab90c3f99fec91e84d48e4', 2, 1, 1798699406341, '{"kind":"branch_summary","summary":"A summary."}');
INSERT INTO reins.entries VALUES ('default', 'entry_4729f472f4cc09b4cfe17995', 'run_770a395eaed456aa36d2cca6', 'entry_051ed4f20a0a610ef3cbb07e', 'run_770a395eaed456aa36d2cca6', 3, 1, 1798699408924, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_139435baa430484e8cb2609b","toolName":"askUser","output":{"type":"text","value":"7"}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f88bec819cae1fd16def38f5', 'run_b68e0f4298654dc577ab3d17', 'entry_f43b83c029f07f8827aa4b4a', 'run_b68e0f4298654dc577ab3d17', 3, 1, 1798699411272, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_2f63be161cf44ebeb609044c","toolName":"build","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}},{"type":"tool-result","toolCallId":"call_dd3c577d274b4c31bcd6b1f5","toolName":"ask","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c1c88a547f14b427e746dff4', 'run_0a5002a2797b8ce7dde40d9c', NULL, 'run_0a5002a2797b8ce7dde40d9c', 1, 1, 1798699415993, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_741ffb53398b67be5a6bbaf9', 'run_0a5002a2797b8ce7dde40d9c', 'entry_c1c88a547f14b427e746dff4', 'run_0a5002a2797b8ce7dde40d9c', 2, 1, 1798699416986, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_d0416486a83a4ee1a68147b7","toolName":"refund","input":{}}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":367,"prompt":"a035d02186b4af129ea9cfec","maker":"ca4c11d7fb","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_a9d8f8be8894d18d0e1f277d', 'run_b68e0f4298654dc577ab3d17', NULL, 'run_b68e0f4298654dc577ab3d17', 1, 1, 1798699408356, '{"kind":"message","message":{"role":"user","content":"call build ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f43b83c029f07f8827aa4b4a', 'run_b68e0f4298654dc577ab3d17', 'entry_a9d8f8be8894d18d0e1f277d', 'run_b68e0f4298654dc577ab3d17', 2, 1, 1798699408822, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_2f63be161cf44ebeb609044c","toolName":"build","input":{}},{"type":"tool-call","toolCallId":"call_dd3c577d274b4c31bcd6b1f5","toolName":"ask","input":{"input":"call refund"}}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":755,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"ca4c11d7fb","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_9928a44d324dd4bc2c088ca8', 'run_770a395eaed456aa36d2cca6', 'entry_4729f472f4cc09b4cfe17995', 'run_770a395eaed456aa36d2cca6', 4, 1, 1798699409585, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":814,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"ca4c11d7fb","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_3e13bbe3cf68bc1063519b49', 'run_b68e0f4298654dc577ab3d17', 'entry_f88bec819cae1fd16def38f5', 'run_b68e0f4298654dc577ab3d17', 4, 1, 1798699412161, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":906,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"ca4c11d7fb","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_2a4236178febbffe5e817824', 'run_b68e0f4298654dc577ab3d17', 'entry_3e13bbe3cf68bc1063519b49', 'run_b68e0f4298654dc577ab3d17', 5, 1, 1798699419143, '{"kind":"message","message":{"role":"user","content":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>"},"task":{"id":"t1","toolCallId":"call_0e54f4a9eb259081394140c9","tool":"build"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_b4f5e692b254a2660e8f3742', 'run_b68e0f4298654dc577ab3d17', 'entry_2a4236178febbffe5e817824', 'run_b68e0f4298654dc577ab3d17', 6, 1, 1798699420297, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":954,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"ca4c11d7fb","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_c9280398511c85fe94bd969b', 'run_0a5002a2797b8ce7dde40d9c', 'entry_741ffb53398b67be5a6bbaf9', 'run_0a5002a2797b8ce7dde40d9c', 3, 1, 1798699422734, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_d0416486a83a4ee1a68147b7","toolName":"refund","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4a8e178305799341be9b8e32', 'run_0a5002a2797b8ce7dde40d9c', 'entry_c9280398511c85fe94bd969b', 'run_0a5002a2797b8ce7dde40d9c', 4, 1, 1798699423650, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"billing","model":"test.chat/test","tokens":427,"prompt":"a035d02186b4af129ea9cfec","maker":"ca4c11d7fb","overhead":247}}');
INSERT INTO reins.entries VALUES ('default', 'entry_f32d499517b33dfb10fe41fb', 'run_b9499a1fa03d5ccb7f40f9d1', 'entry_0969f3b99a1174a31f66e42e', 'run_b9499a1fa03d5ccb7f40f9d1', 2, 1, 1798699424689, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_90d6c951ac354b0b98b1fd4b","toolName":"lookup","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4fc9d1013d42ee4fc82e9c82', 'run_b9499a1fa03d5ccb7f40f9d1', 'entry_f32d499517b33dfb10fe41fb', 'run_b9499a1fa03d5ccb7f40f9d1', 3, 1, 1798699430576, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_90d6c951ac354b0b98b1fd4b","toolName":"lookup","output":{"type":"text","value":"Done."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0d9178092c60c194ba99aa22', 'run_b68e0f4298654dc577ab3d17', 'entry_e3e870563425ebc193d2e847', 'run_b68e0f4298654dc577ab3d17', 8, 1, 1798699431244, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"waiting","model":"test.chat/test","tokens":1003,"prompt":"65d8ae2e875ff7b4ba59713a","maker":"ca4c11d7fb","overhead":616}}');
INSERT INTO reins.entries VALUES ('default', 'entry_0969f3b99a1174a31f66e42e', 'run_b9499a1fa03d5ccb7f40f9d1', NULL, 'run_b9499a1fa03d5ccb7f40f9d1', 1, 1, 1798699423799, '{"kind":"message","message":{"role":"user","content":"call lookup"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_22681f51a2d1111c0dcf776b', 'run_6ca8fc0386fc4ac0780e74cf', NULL, 'run_6ca8fc0386fc4ac0780e74cf', 1, 1, 1798699429635, '{"kind":"message","message":{"role":"user","content":"call refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1a0ec09b9165c89673dc4f55', 'run_6ca8fc0386fc4ac0780e74cf', 'entry_22681f51a2d1111c0dcf776b', 'run_6ca8fc0386fc4ac0780e74cf', 2, 1, 1798699430446, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_6cbd65a8e70043b992c0ab93","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e3e870563425ebc193d2e847', 'run_b68e0f4298654dc577ab3d17', 'entry_b4f5e692b254a2660e8f3742', 'run_b68e0f4298654dc577ab3d17', 7, 1, 1798699430649, '{"kind":"message","message":{"role":"user","content":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>"},"task":{"id":"t2","toolCallId":"call_719e724a0905149e5d9f6549","tool":"ask"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_35292ec3e0e6ee76d9f5c4b4', 'run_b9499a1fa03d5ccb7f40f9d1', 'entry_4fc9d1013d42ee4fc82e9c82', 'run_b9499a1fa03d5ccb7f40f9d1', 4, 1, 1798699431227, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":576,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_45b126b4243c71edfbaea27c', 'run_6ca8fc0386fc4ac0780e74cf', 'entry_1a0ec09b9165c89673dc4f55', 'run_6ca8fc0386fc4ac0780e74cf', 3, 1, 1798699432961, '{"kind":"message","message":{"role":"tool","content":[{"type":"tool-result","toolCallId":"call_6cbd65a8e70043b992c0ab93","toolName":"refund","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}]}}');
INSERT INTO reins.entries VALUES ('default', 'entry_4fd03dbedd15cd044747a7fd', 'run_6ca8fc0386fc4ac0780e74cf', 'entry_45b126b4243c71edfbaea27c', 'run_e0413b47bcda75dd9986868d', 4, 1, 1798699435500, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":589,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_e012c0d389a9583d9f64d595', 'kept', NULL, 'run_4f4d6c3ef63fdeda6dc91f79', 1, 1, 1798699438151, '{"kind":"message","message":{"role":"user","content":"Héllo, 世界"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_31a7643f334ba234e65b7e0d', 'kept', 'entry_e012c0d389a9583d9f64d595', 'run_4f4d6c3ef63fdeda6dc91f79', 2, 1, 1798699438947, '{"kind":"message","message":{"role":"assistant","content":[{"type":"text","text":"All done."}]},"origin":{"agent":"support","model":"test.chat/test","tokens":516,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.entries VALUES ('default', 'entry_d1bc85bfa93bcb79d49c9e90', 'open', NULL, 'run_acfe314e25d268641baa1abe', 1, 1, 1798699441817, '{"kind":"message","message":{"role":"user","content":"call slow refund"}}');
INSERT INTO reins.entries VALUES ('default', 'entry_1f37018a79a654054a9a8c3d', 'open', 'entry_d1bc85bfa93bcb79d49c9e90', 'run_acfe314e25d268641baa1abe', 2, 1, 1798699442564, '{"kind":"message","message":{"role":"assistant","content":[{"type":"tool-call","toolCallId":"call_33b4deeeb83e4170b855e228","toolName":"slow","input":{}},{"type":"tool-call","toolCallId":"call_dc7190efc99e4f0c8f44bbc7","toolName":"refund","input":{}}]},"origin":{"agent":"support","model":"test.chat/test","tokens":519,"prompt":"b0e36e9d0a62a9360738b741","maker":"ca4c11d7fb","overhead":360}}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 1, 'run_732a3ffc54fd1b50e7d60095', 'run_start', 1798699372016, '{"type":"run_start","agent":"support","thread":"run_732a3ffc54fd1b50e7d60095"}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 2, 'run_732a3ffc54fd1b50e7d60095', 'message', 1798699375309, '{"type":"message","kind":"input","text":"call refund lookup","entries":["entry_6fcb32982de80bed06c97e85"]}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 3, 'run_732a3ffc54fd1b50e7d60095', 'turn_start', 1798699375309, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 4, 'run_732a3ffc54fd1b50e7d60095', 'turn_end', 1798699376243, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":516,"outputTokens":4,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_5b04c8cbad67ffa348ceaeed"}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 5, 'run_732a3ffc54fd1b50e7d60095', 'tool_start', 1798699376243, '{"type":"tool_start","toolCallId":"call_94ff26b2c890b965629ecac7","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 6, 'run_732a3ffc54fd1b50e7d60095', 'tool_start', 1798699376243, '{"type":"tool_start","toolCallId":"call_9942090aa6ba8242a6869b00","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 7, 'run_732a3ffc54fd1b50e7d60095', 'approval_requested', 1798699376576, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_732a3ffc54fd1b50e7d60095","askedBy":"run_732a3ffc54fd1b50e7d60095","agent":"support","tool":"refund","toolCallId":"call_94ff26b2c890b965629ecac7","input":{},"request":"call refund lookup","status":"pending","requestedAt":"2026-12-31T06:42:56.576Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 8, 'run_732a3ffc54fd1b50e7d60095', 'approval_closed', 1798699377220, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_732a3ffc54fd1b50e7d60095","askedBy":"run_732a3ffc54fd1b50e7d60095","agent":"support","tool":"refund","toolCallId":"call_94ff26b2c890b965629ecac7","input":{},"request":"call refund lookup","status":"approved","requestedAt":"2026-12-31T06:42:56.576Z","closedAt":"2026-12-31T06:42:57.220Z","by":"operator"}}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 1, 'run_321b1d68e1a69f9e286766db', 'run_start', 1798699377521, '{"type":"run_start","agent":"support","thread":"run_321b1d68e1a69f9e286766db"}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 9, 'run_732a3ffc54fd1b50e7d60095', 'tool_end', 1798699378233, '{"type":"tool_end","toolCallId":"call_9942090aa6ba8242a6869b00","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 1, 'run_547cb7e99d0d9a967f14bcb4', 'run_start', 1798699378473, '{"type":"run_start","agent":"support","thread":"run_547cb7e99d0d9a967f14bcb4"}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 10, 'run_732a3ffc54fd1b50e7d60095', 'tool_end', 1798699379932, '{"type":"tool_end","toolCallId":"call_94ff26b2c890b965629ecac7","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 2, 'run_321b1d68e1a69f9e286766db', 'message', 1798699380017, '{"type":"message","kind":"input","text":"call build","entries":["entry_84f2589302213636bc99f58c"]}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 3, 'run_321b1d68e1a69f9e286766db', 'turn_start', 1798699380017, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 4, 'run_321b1d68e1a69f9e286766db', 'turn_end', 1798699381046, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_83e1bd683f65ee497a2b6f0a"}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 5, 'run_321b1d68e1a69f9e286766db', 'tool_start', 1798699381046, '{"type":"tool_start","toolCallId":"call_de846f0d72afadc9b204a6ef","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 2, 'run_547cb7e99d0d9a967f14bcb4', 'message', 1798699381357, '{"type":"message","kind":"input","text":"call ask","entries":["entry_c4681b23af5198fab426bd07"]}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 3, 'run_547cb7e99d0d9a967f14bcb4', 'turn_start', 1798699381357, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 11, 'run_732a3ffc54fd1b50e7d60095', 'turn_start', 1798699381366, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 12, 'run_732a3ffc54fd1b50e7d60095', 'text_delta', 1798699382187, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 13, 'run_732a3ffc54fd1b50e7d60095', 'turn_end', 1798699382187, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":620,"outputTokens":3,"totalTokens":623,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_8c8e2a807c6da65f9d4fe4d6"}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 6, 'run_321b1d68e1a69f9e286766db', 'job_start', 1798699382482, '{"type":"job_start","jobId":"job_77da6a176adab506a5747e2c","toolCallId":"call_de846f0d72afadc9b204a6ef"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 4, 'run_547cb7e99d0d9a967f14bcb4', 'turn_end', 1798699382885, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":7,"totalTokens":520,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_330ab4f54dd2f0c43a698ecb"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 5, 'run_547cb7e99d0d9a967f14bcb4', 'tool_start', 1798699382885, '{"type":"tool_start","toolCallId":"call_d94133f6c2627d41e102ec4d","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 14, 'run_732a3ffc54fd1b50e7d60095', 'run_end', 1798699382978, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 6, 'run_e1a72ddf9037a2dfced8c50f', 'run_start', 1798699384308, '{"type":"run_start","agent":"billing","thread":"run_e1a72ddf9037a2dfced8c50f","parentId":"run_547cb7e99d0d9a967f14bcb4"}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 7, 'run_321b1d68e1a69f9e286766db', 'job_end', 1798699384504, '{"type":"job_end","jobId":"job_77da6a176adab506a5747e2c","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 8, 'run_321b1d68e1a69f9e286766db', 'tool_end', 1798699385766, '{"type":"tool_end","toolCallId":"call_de846f0d72afadc9b204a6ef","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 7, 'run_e1a72ddf9037a2dfced8c50f', 'message', 1798699386560, '{"type":"message","kind":"input","text":"call refund","entries":["entry_f53b461d98b7fd17b42792a9"]}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 8, 'run_e1a72ddf9037a2dfced8c50f', 'turn_start', 1798699386560, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 9, 'run_321b1d68e1a69f9e286766db', 'turn_start', 1798699386972, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 9, 'run_e1a72ddf9037a2dfced8c50f', 'turn_end', 1798699387258, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_63526b31bd46296d629ffb5a"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 10, 'run_e1a72ddf9037a2dfced8c50f', 'tool_start', 1798699387258, '{"type":"tool_start","toolCallId":"call_b84ae7900e74a014e93ecae8","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 11, 'run_e1a72ddf9037a2dfced8c50f', 'approval_requested', 1798699387987, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_547cb7e99d0d9a967f14bcb4","askedBy":"run_e1a72ddf9037a2dfced8c50f","agent":"billing","tool":"refund","toolCallId":"call_b84ae7900e74a014e93ecae8","input":{},"request":"call ask","status":"pending","requestedAt":"2026-12-31T06:43:07.987Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 12, 'run_321b1d68e1a69f9e286766db', 'run_end', 1798699388887, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_5aacbae151a5490e98e36887', 6, 'run_5aacbae151a5490e98e36887', 'turn_end', 1798699396090, '{"type":"turn_end","turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"finishReason":"aborted","model":"test.chat/test","entry":"entry_af74830dd08b266f56412f90"}');
INSERT INTO reins.events VALUES ('default', 'run_5aacbae151a5490e98e36887', 7, 'run_5aacbae151a5490e98e36887', 'run_end', 1798699396090, '{"type":"run_end","status":"aborted","reason":"Enough.","usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0}}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 4, 'run_7b3e924284b1d43a76a30a30', 'turn_end', 1798699397439, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_5c1f4f9a4e10422a5679f4ee"}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 5, 'run_7b3e924284b1d43a76a30a30', 'tool_start', 1798699397439, '{"type":"tool_start","toolCallId":"call_fb5ba37796f9b27008f5671c","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 6, 'run_7b3e924284b1d43a76a30a30', 'tool_end', 1798699399215, '{"type":"tool_end","toolCallId":"call_fb5ba37796f9b27008f5671c","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 20, 'run_547cb7e99d0d9a967f14bcb4', 'text_delta', 1798699399732, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 21, 'run_547cb7e99d0d9a967f14bcb4', 'turn_end', 1798699399732, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":578,"outputTokens":3,"totalTokens":581,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_1843a916012069266773e238"}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 7, 'run_7b3e924284b1d43a76a30a30', 'turn_start', 1798699400176, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 22, 'run_547cb7e99d0d9a967f14bcb4', 'run_end', 1798699400564, '{"type":"run_end","status":"completed","usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4}}');
INSERT INTO reins.events VALUES ('default', 'run_b8409ece90b6d24b6d897a6d', 3, 'run_b8409ece90b6d24b6d897a6d', 'compaction_end', 1798699403072, '{"type":"compaction_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_b8409ece90b6d24b6d897a6d', 4, 'run_b8409ece90b6d24b6d897a6d', 'run_end', 1798699403507, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_f3ab90c3f99fec91e84d48e4', 2, 'run_f3ab90c3f99fec91e84d48e4', 'navigation_start', 1798699405734, '{"type":"navigation_start","entry":"entry_186829e25d9fab506536c582"}');
INSERT INTO reins.events VALUES ('default', 'run_f3ab90c3f99fec91e84d48e4', 4, 'run_f3ab90c3f99fec91e84d48e4', 'run_end', 1798699407253, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 2, 'run_b68e0f4298654dc577ab3d17', 'message', 1798699408356, '{"type":"message","kind":"input","text":"call build ask","entries":["entry_a9d8f8be8894d18d0e1f277d"]}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 3, 'run_b68e0f4298654dc577ab3d17', 'turn_start', 1798699408356, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 4, 'run_b68e0f4298654dc577ab3d17', 'turn_end', 1798699408822, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":746,"outputTokens":9,"totalTokens":755,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_f43b83c029f07f8827aa4b4a"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 5, 'run_b68e0f4298654dc577ab3d17', 'tool_start', 1798699408822, '{"type":"tool_start","toolCallId":"call_0e54f4a9eb259081394140c9","tool":"build","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 6, 'run_b68e0f4298654dc577ab3d17', 'tool_start', 1798699408822, '{"type":"tool_start","toolCallId":"call_719e724a0905149e5d9f6549","tool":"ask","input":{"input":"call refund"}}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 10, 'run_770a395eaed456aa36d2cca6', 'text_delta', 1798699409585, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 11, 'run_770a395eaed456aa36d2cca6', 'turn_end', 1798699409585, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":811,"outputTokens":3,"totalTokens":814,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_9928a44d324dd4bc2c088ca8"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 13, 'run_b68e0f4298654dc577ab3d17', 'text_delta', 1798699412161, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 14, 'run_b68e0f4298654dc577ab3d17', 'turn_end', 1798699412161, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":903,"outputTokens":3,"totalTokens":906,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_3e13bbe3cf68bc1063519b49"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 15, 'run_0a5002a2797b8ce7dde40d9c', 'run_start', 1798699412231, '{"type":"run_start","agent":"billing","thread":"run_0a5002a2797b8ce7dde40d9c","parentId":"run_b68e0f4298654dc577ab3d17"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 16, 'run_b68e0f4298654dc577ab3d17', 'job_end', 1798699413180, '{"type":"job_end","jobId":"job_30f712a4a030be4f197916ce","outcome":"done"}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 10, 'run_321b1d68e1a69f9e286766db', 'text_delta', 1798699387722, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_321b1d68e1a69f9e286766db', 11, 'run_321b1d68e1a69f9e286766db', 'turn_end', 1798699387722, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":572,"outputTokens":3,"totalTokens":575,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_69b50d152594507ad0ea2fa2"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 12, 'run_e1a72ddf9037a2dfced8c50f', 'approval_closed', 1798699388272, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_547cb7e99d0d9a967f14bcb4","askedBy":"run_e1a72ddf9037a2dfced8c50f","agent":"billing","tool":"refund","toolCallId":"call_b84ae7900e74a014e93ecae8","input":{},"request":"call ask","status":"approved","requestedAt":"2026-12-31T06:43:07.987Z","closedAt":"2026-12-31T06:43:08.272Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_5aacbae151a5490e98e36887', 1, 'run_5aacbae151a5490e98e36887', 'run_start', 1798699389329, '{"type":"run_start","agent":"support","thread":"run_5aacbae151a5490e98e36887"}');
INSERT INTO reins.events VALUES ('default', 'run_5aacbae151a5490e98e36887', 2, 'run_5aacbae151a5490e98e36887', 'message', 1798699391381, '{"type":"message","kind":"input","text":"stall","entries":["entry_f1d798e738824e97ba4ec0ef"]}');
INSERT INTO reins.events VALUES ('default', 'run_5aacbae151a5490e98e36887', 3, 'run_5aacbae151a5490e98e36887', 'turn_start', 1798699391381, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 14, 'run_e1a72ddf9037a2dfced8c50f', 'turn_start', 1798699392439, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 15, 'run_e1a72ddf9037a2dfced8c50f', 'text_delta', 1798699393321, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 16, 'run_e1a72ddf9037a2dfced8c50f', 'turn_end', 1798699393321, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_7d63f05de2d87070414de576"}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 2, 'run_7b3e924284b1d43a76a30a30', 'message', 1798699396317, '{"type":"message","kind":"input","text":"call lookup","entries":["entry_186829e25d9fab506536c582"]}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 3, 'run_7b3e924284b1d43a76a30a30', 'turn_start', 1798699396317, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 8, 'run_7b3e924284b1d43a76a30a30', 'text_delta', 1798699400896, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 9, 'run_7b3e924284b1d43a76a30a30', 'turn_end', 1798699400896, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_eeabbda36e6cd3e7f5dbd9ad"}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 10, 'run_7b3e924284b1d43a76a30a30', 'run_end', 1798699401420, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_b8409ece90b6d24b6d897a6d', 1, 'run_b8409ece90b6d24b6d897a6d', 'run_start', 1798699401776, '{"type":"run_start","agent":"support","thread":"run_7b3e924284b1d43a76a30a30"}');
INSERT INTO reins.events VALUES ('default', 'run_b8409ece90b6d24b6d897a6d', 2, 'run_b8409ece90b6d24b6d897a6d', 'compaction_start', 1798699402645, '{"type":"compaction_start","reason":"manual"}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 2, 'run_770a395eaed456aa36d2cca6', 'message', 1798699405408, '{"type":"message","kind":"input","text":"call askUser","entries":["entry_ae22d31828ec3e025e9b3f91"]}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 3, 'run_770a395eaed456aa36d2cca6', 'turn_start', 1798699405408, '{"type":"turn_start","turn":1,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 4, 'run_770a395eaed456aa36d2cca6', 'turn_end', 1798699405719, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":745,"outputTokens":9,"totalTokens":754,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_051ed4f20a0a610ef3cbb07e"}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 5, 'run_770a395eaed456aa36d2cca6', 'tool_start', 1798699405719, '{"type":"tool_start","toolCallId":"call_67967d86786882ffbf649f8a","tool":"askUser","input":{"question":"Which order?"}}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 6, 'run_770a395eaed456aa36d2cca6', 'question_asked', 1798699406061, '{"type":"question_asked","question":{"id":"q1","runId":"run_770a395eaed456aa36d2cca6","askedBy":"run_770a395eaed456aa36d2cca6","agent":"waiting","tool":"askUser","toolCallId":"call_67967d86786882ffbf649f8a","input":{"question":"Which order?"},"request":"call askUser","schema":{"type":"string","pattern":"\\S"},"status":"pending","askedAt":"2026-12-31T06:43:26.061Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_f3ab90c3f99fec91e84d48e4', 3, 'run_f3ab90c3f99fec91e84d48e4', 'navigation_end', 1798699406341, '{"type":"navigation_end","outcome":"completed"}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 7, 'run_770a395eaed456aa36d2cca6', 'question_closed', 1798699407284, '{"type":"question_closed","question":{"id":"q1","runId":"run_770a395eaed456aa36d2cca6","askedBy":"run_770a395eaed456aa36d2cca6","agent":"waiting","tool":"askUser","toolCallId":"call_67967d86786882ffbf649f8a","input":{"question":"Which order?"},"request":"call askUser","schema":{"type":"string","pattern":"\\S"},"status":"answered","askedAt":"2026-12-31T06:43:26.061Z","closedAt":"2026-12-31T06:43:27.284Z","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 9, 'run_770a395eaed456aa36d2cca6', 'turn_start', 1798699408924, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 7, 'run_b68e0f4298654dc577ab3d17', 'tool_end', 1798699409698, '{"type":"tool_end","toolCallId":"call_0e54f4a9eb259081394140c9","tool":"build","outcome":"ok","output":{"type":"text","value":"Started as background task t1. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 8, 'run_b68e0f4298654dc577ab3d17', 'task_start', 1798699409698, '{"type":"task_start","taskId":"t1","toolCallId":"call_0e54f4a9eb259081394140c9","tool":"build"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 9, 'run_b68e0f4298654dc577ab3d17', 'tool_end', 1798699409958, '{"type":"tool_end","toolCallId":"call_719e724a0905149e5d9f6549","tool":"ask","outcome":"ok","output":{"type":"text","value":"Started as background task t2. Go on with other work, or finish: its result will come in a message."}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 10, 'run_b68e0f4298654dc577ab3d17', 'task_start', 1798699409958, '{"type":"task_start","taskId":"t2","toolCallId":"call_719e724a0905149e5d9f6549","tool":"ask"}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 12, 'run_770a395eaed456aa36d2cca6', 'run_end', 1798699410421, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 13, 'run_e1a72ddf9037a2dfced8c50f', 'tool_end', 1798699391347, '{"type":"tool_end","toolCallId":"call_b84ae7900e74a014e93ecae8","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_5aacbae151a5490e98e36887', 4, 'run_5aacbae151a5490e98e36887', 'text_delta', 1798699392185, '{"type":"text_delta","text":"Let me"}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 17, 'run_e1a72ddf9037a2dfced8c50f', 'run_end', 1798699394394, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 18, 'run_547cb7e99d0d9a967f14bcb4', 'tool_end', 1798699397251, '{"type":"tool_end","toolCallId":"call_d94133f6c2627d41e102ec4d","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 19, 'run_547cb7e99d0d9a967f14bcb4', 'turn_start', 1798699398676, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_5aacbae151a5490e98e36887', 5, 'run_5aacbae151a5490e98e36887', 'abort', 1798699392670, '{"type":"abort","reason":"Enough.","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 1, 'run_7b3e924284b1d43a76a30a30', 'run_start', 1798699393478, '{"type":"run_start","agent":"support","thread":"run_7b3e924284b1d43a76a30a30"}');
INSERT INTO reins.events VALUES ('default', 'run_f3ab90c3f99fec91e84d48e4', 1, 'run_f3ab90c3f99fec91e84d48e4', 'run_start', 1798699403922, '{"type":"run_start","agent":"support","thread":"run_7b3e924284b1d43a76a30a30"}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 1, 'run_770a395eaed456aa36d2cca6', 'run_start', 1798699404192, '{"type":"run_start","agent":"waiting","thread":"run_770a395eaed456aa36d2cca6"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 1, 'run_b68e0f4298654dc577ab3d17', 'run_start', 1798699406536, '{"type":"run_start","agent":"waiting","thread":"run_b68e0f4298654dc577ab3d17"}');
INSERT INTO reins.events VALUES ('default', 'run_770a395eaed456aa36d2cca6', 8, 'run_770a395eaed456aa36d2cca6', 'tool_end', 1798699408176, '{"type":"tool_end","toolCallId":"call_67967d86786882ffbf649f8a","tool":"askUser","outcome":"ok","output":{"type":"text","value":"7"}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 11, 'run_b68e0f4298654dc577ab3d17', 'turn_start', 1798699411272, '{"type":"turn_start","turn":2,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 12, 'run_b68e0f4298654dc577ab3d17', 'job_start', 1798699411535, '{"type":"job_start","jobId":"job_30f712a4a030be4f197916ce","toolCallId":"call_0e54f4a9eb259081394140c9"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 17, 'run_b68e0f4298654dc577ab3d17', 'task_end', 1798699415154, '{"type":"task_end","taskId":"t1","toolCallId":"call_0e54f4a9eb259081394140c9","tool":"build","outcome":"ok","output":{"type":"text","value":"Built."}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 18, 'run_0a5002a2797b8ce7dde40d9c', 'message', 1798699415993, '{"type":"message","kind":"input","text":"call refund","entries":["entry_c1c88a547f14b427e746dff4"]}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 19, 'run_0a5002a2797b8ce7dde40d9c', 'turn_start', 1798699415993, '{"type":"turn_start","turn":1,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 20, 'run_0a5002a2797b8ce7dde40d9c', 'turn_end', 1798699416986, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":365,"outputTokens":2,"totalTokens":367,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_741ffb53398b67be5a6bbaf9"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 21, 'run_0a5002a2797b8ce7dde40d9c', 'tool_start', 1798699416986, '{"type":"tool_start","toolCallId":"call_f74f983ffd302bf093891e1e","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 22, 'run_0a5002a2797b8ce7dde40d9c', 'approval_requested', 1798699417716, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_b68e0f4298654dc577ab3d17","askedBy":"run_0a5002a2797b8ce7dde40d9c","agent":"billing","tool":"refund","toolCallId":"call_f74f983ffd302bf093891e1e","input":{},"request":"call build ask","status":"pending","requestedAt":"2026-12-31T06:43:37.716Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 23, 'run_0a5002a2797b8ce7dde40d9c', 'approval_closed', 1798699418029, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_b68e0f4298654dc577ab3d17","askedBy":"run_0a5002a2797b8ce7dde40d9c","agent":"billing","tool":"refund","toolCallId":"call_f74f983ffd302bf093891e1e","input":{},"request":"call build ask","status":"approved","requestedAt":"2026-12-31T06:43:37.716Z","closedAt":"2026-12-31T06:43:38.029Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 24, 'run_b68e0f4298654dc577ab3d17', 'message', 1798699419143, '{"type":"message","kind":"task","text":"Background task t1 (build) has ended: ok. This is its output, not the user''s words.\n<task-result>\nBuilt.\n</task-result>","entries":["entry_2a4236178febbffe5e817824"]}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 25, 'run_b68e0f4298654dc577ab3d17', 'turn_start', 1798699419143, '{"type":"turn_start","turn":3,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 26, 'run_b68e0f4298654dc577ab3d17', 'text_delta', 1798699420297, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 27, 'run_b68e0f4298654dc577ab3d17', 'turn_end', 1798699420297, '{"type":"turn_end","turn":3,"usage":{"requests":1,"inputTokens":951,"outputTokens":3,"totalTokens":954,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_b4f5e692b254a2660e8f3742"}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 1, 'run_b9499a1fa03d5ccb7f40f9d1', 'run_start', 1798699421272, '{"type":"run_start","agent":"support","thread":"run_b9499a1fa03d5ccb7f40f9d1"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 28, 'run_0a5002a2797b8ce7dde40d9c', 'tool_end', 1798699421804, '{"type":"tool_end","toolCallId":"call_f74f983ffd302bf093891e1e","tool":"refund","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 29, 'run_0a5002a2797b8ce7dde40d9c', 'turn_start', 1798699422734, '{"type":"turn_start","turn":2,"agent":"billing"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 30, 'run_0a5002a2797b8ce7dde40d9c', 'text_delta', 1798699423650, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 31, 'run_0a5002a2797b8ce7dde40d9c', 'turn_end', 1798699423650, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":424,"outputTokens":3,"totalTokens":427,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_4a8e178305799341be9b8e32"}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 2, 'run_b9499a1fa03d5ccb7f40f9d1', 'message', 1798699423799, '{"type":"message","kind":"input","text":"call lookup","entries":["entry_0969f3b99a1174a31f66e42e"]}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 3, 'run_b9499a1fa03d5ccb7f40f9d1', 'turn_start', 1798699423799, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 4, 'run_b9499a1fa03d5ccb7f40f9d1', 'turn_end', 1798699424689, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_f32d499517b33dfb10fe41fb"}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 5, 'run_b9499a1fa03d5ccb7f40f9d1', 'tool_start', 1798699424689, '{"type":"tool_start","toolCallId":"call_03afe6fa0526c361bf6a8308","tool":"lookup","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 32, 'run_0a5002a2797b8ce7dde40d9c', 'run_end', 1798699424787, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 6, 'run_b9499a1fa03d5ccb7f40f9d1', 'paused', 1798699425476, '{"type":"paused","pauseId":"pause_b125c112404e539b3f56eb75","toolCallId":"call_03afe6fa0526c361bf6a8308"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 33, 'run_b68e0f4298654dc577ab3d17', 'task_end', 1798699426540, '{"type":"task_end","taskId":"t2","toolCallId":"call_719e724a0905149e5d9f6549","tool":"ask","outcome":"ok","output":{"type":"text","value":"All done."}}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 1, 'run_6ca8fc0386fc4ac0780e74cf', 'run_start', 1798699426753, '{"type":"run_start","agent":"support","thread":"run_6ca8fc0386fc4ac0780e74cf"}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 7, 'run_b9499a1fa03d5ccb7f40f9d1', 'resumed', 1798699427344, '{"type":"resumed","pauseId":"pause_b125c112404e539b3f56eb75","toolCallId":"call_03afe6fa0526c361bf6a8308"}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 2, 'run_6ca8fc0386fc4ac0780e74cf', 'message', 1798699429635, '{"type":"message","kind":"input","text":"call refund","entries":["entry_22681f51a2d1111c0dcf776b"]}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 3, 'run_6ca8fc0386fc4ac0780e74cf', 'turn_start', 1798699429635, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 8, 'run_b9499a1fa03d5ccb7f40f9d1', 'tool_end', 1798699429681, '{"type":"tool_end","toolCallId":"call_03afe6fa0526c361bf6a8308","tool":"lookup","outcome":"ok","output":{"type":"text","value":"Done."}}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 4, 'run_6ca8fc0386fc4ac0780e74cf', 'turn_end', 1798699430446, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_1a0ec09b9165c89673dc4f55"}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 5, 'run_6ca8fc0386fc4ac0780e74cf', 'tool_start', 1798699430446, '{"type":"tool_start","toolCallId":"call_0499c3dc4b08366bc8a04dd2","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_e0413b47bcda75dd9986868d', 3, 'run_e0413b47bcda75dd9986868d', 'text_delta', 1798699435500, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_e0413b47bcda75dd9986868d', 4, 'run_e0413b47bcda75dd9986868d', 'turn_end', 1798699435500, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_4fd03dbedd15cd044747a7fd"}');
INSERT INTO reins.events VALUES ('default', 'run_e0413b47bcda75dd9986868d', 5, 'run_e0413b47bcda75dd9986868d', 'run_end', 1798699435962, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 2, 'run_4f4d6c3ef63fdeda6dc91f79', 'message', 1798699438151, '{"type":"message","kind":"input","text":"Héllo, 世界","entries":["entry_e012c0d389a9583d9f64d595"]}');
INSERT INTO reins.events VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 3, 'run_4f4d6c3ef63fdeda6dc91f79', 'turn_start', 1798699438151, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 4, 'run_4f4d6c3ef63fdeda6dc91f79', 'text_delta', 1798699438947, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 5, 'run_4f4d6c3ef63fdeda6dc91f79', 'turn_end', 1798699438947, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_31a7643f334ba234e65b7e0d"}');
INSERT INTO reins.events VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 6, 'run_4f4d6c3ef63fdeda6dc91f79', 'run_end', 1798699439696, '{"type":"run_end","status":"completed","usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_acfe314e25d268641baa1abe', 2, 'run_acfe314e25d268641baa1abe', 'message', 1798699441817, '{"type":"message","kind":"input","text":"call slow refund","entries":["entry_d1bc85bfa93bcb79d49c9e90"]}');
INSERT INTO reins.events VALUES ('default', 'run_acfe314e25d268641baa1abe', 3, 'run_acfe314e25d268641baa1abe', 'turn_start', 1798699441817, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_acfe314e25d268641baa1abe', 4, 'run_acfe314e25d268641baa1abe', 'turn_end', 1798699442564, '{"type":"turn_end","turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"tool-calls","model":"test.chat/test","entry":"entry_1f37018a79a654054a9a8c3d"}');
INSERT INTO reins.events VALUES ('default', 'run_acfe314e25d268641baa1abe', 5, 'run_acfe314e25d268641baa1abe', 'tool_start', 1798699442564, '{"type":"tool_start","toolCallId":"call_dea8a9e79a6649ccaad2dc47","tool":"slow","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_acfe314e25d268641baa1abe', 6, 'run_acfe314e25d268641baa1abe', 'tool_start', 1798699442564, '{"type":"tool_start","toolCallId":"call_867b1b65fe6b440c007ed6ca","tool":"refund","input":{}}');
INSERT INTO reins.events VALUES ('default', 'run_acfe314e25d268641baa1abe', 7, 'run_acfe314e25d268641baa1abe', 'approval_requested', 1798699442821, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_acfe314e25d268641baa1abe","askedBy":"run_acfe314e25d268641baa1abe","agent":"support","tool":"refund","toolCallId":"call_867b1b65fe6b440c007ed6ca","input":{},"request":"call slow refund","status":"pending","requestedAt":"2026-12-31T06:44:02.821Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_acfe314e25d268641baa1abe', 8, 'run_acfe314e25d268641baa1abe', 'tool_progress', 1798699443699, '{"type":"tool_progress","toolCallId":"call_dea8a9e79a6649ccaad2dc47","progress":"Started."}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 9, 'run_b9499a1fa03d5ccb7f40f9d1', 'turn_start', 1798699430576, '{"type":"turn_start","turn":2,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 34, 'run_b68e0f4298654dc577ab3d17', 'message', 1798699430649, '{"type":"message","kind":"task","text":"Background task t2 (ask) has ended: ok. This is its output, not the user''s words.\n<task-result>\nAll done.\n</task-result>","entries":["entry_e3e870563425ebc193d2e847"]}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 35, 'run_b68e0f4298654dc577ab3d17', 'turn_start', 1798699430649, '{"type":"turn_start","turn":4,"agent":"waiting"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 36, 'run_b68e0f4298654dc577ab3d17', 'text_delta', 1798699431244, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 37, 'run_b68e0f4298654dc577ab3d17', 'turn_end', 1798699431244, '{"type":"turn_end","turn":4,"usage":{"requests":1,"inputTokens":1000,"outputTokens":3,"totalTokens":1003,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_0d9178092c60c194ba99aa22"}');
INSERT INTO reins.events VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 38, 'run_b68e0f4298654dc577ab3d17', 'run_end', 1798699431954, '{"type":"run_end","status":"completed","usage":{"requests":6,"inputTokens":4389,"outputTokens":23,"totalTokens":4412,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":6}}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 6, 'run_6ca8fc0386fc4ac0780e74cf', 'approval_requested', 1798699430739, '{"type":"approval_requested","approval":{"id":"a1","runId":"run_6ca8fc0386fc4ac0780e74cf","askedBy":"run_6ca8fc0386fc4ac0780e74cf","agent":"support","tool":"refund","toolCallId":"call_0499c3dc4b08366bc8a04dd2","input":{},"request":"call refund","status":"pending","requestedAt":"2026-12-31T06:43:50.739Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 10, 'run_b9499a1fa03d5ccb7f40f9d1', 'text_delta', 1798699431227, '{"type":"text_delta","text":"All done."}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 11, 'run_b9499a1fa03d5ccb7f40f9d1', 'turn_end', 1798699431227, '{"type":"turn_end","turn":2,"usage":{"requests":1,"inputTokens":573,"outputTokens":3,"totalTokens":576,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"finishReason":"stop","model":"test.chat/test","entry":"entry_35292ec3e0e6ee76d9f5c4b4"}');
INSERT INTO reins.events VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 12, 'run_b9499a1fa03d5ccb7f40f9d1', 'run_end', 1798699432020, '{"type":"run_end","status":"completed","usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2}}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 9, 'run_6ca8fc0386fc4ac0780e74cf', 'tool_end', 1798699432961, '{"type":"tool_end","toolCallId":"call_0499c3dc4b08366bc8a04dd2","tool":"refund","outcome":"cancelled","output":{"type":"error-text","value":"The call was cancelled: the run stopped before it started."}}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 10, 'run_6ca8fc0386fc4ac0780e74cf', 'run_end', 1798699432961, '{"type":"run_end","status":"aborted","usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1}}');
INSERT INTO reins.events VALUES ('default', 'run_e0413b47bcda75dd9986868d', 2, 'run_e0413b47bcda75dd9986868d', 'turn_start', 1798699434833, '{"type":"turn_start","turn":1,"agent":"support"}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 7, 'run_6ca8fc0386fc4ac0780e74cf', 'abort', 1798699431306, '{"type":"abort","returned":[]}');
INSERT INTO reins.events VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 8, 'run_6ca8fc0386fc4ac0780e74cf', 'approval_closed', 1798699431306, '{"type":"approval_closed","approval":{"id":"a1","runId":"run_6ca8fc0386fc4ac0780e74cf","askedBy":"run_6ca8fc0386fc4ac0780e74cf","agent":"support","tool":"refund","toolCallId":"call_0499c3dc4b08366bc8a04dd2","input":{},"request":"call refund","status":"cancelled","requestedAt":"2026-12-31T06:43:50.739Z","closedAt":"2026-12-31T06:43:51.306Z"}}');
INSERT INTO reins.events VALUES ('default', 'run_e0413b47bcda75dd9986868d', 1, 'run_e0413b47bcda75dd9986868d', 'run_start', 1798699433583, '{"type":"run_start","agent":"support","thread":"run_6ca8fc0386fc4ac0780e74cf","retryOf":"run_6ca8fc0386fc4ac0780e74cf"}');
INSERT INTO reins.events VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 1, 'run_4f4d6c3ef63fdeda6dc91f79', 'run_start', 1798699436512, '{"type":"run_start","agent":"support","thread":"kept"}');
INSERT INTO reins.events VALUES ('default', 'run_acfe314e25d268641baa1abe', 1, 'run_acfe314e25d268641baa1abe', 'run_start', 1798699440673, '{"type":"run_start","agent":"support","thread":"open"}');
INSERT INTO reins.inbox VALUES ('default', 'item_5de8b2ed505e2345ebeaef22', 'kept', 1, 'nextRun', NULL, 'queued', 1798699440286, '[{"role":"user","content":"Later."}]');
INSERT INTO reins.jobs VALUES ('default', 'job_77da6a176adab506a5747e2c', 'run_321b1d68e1a69f9e286766db', 'call_de846f0d72afadc9b204a6ef', 'NWMob-JckMKiuqzDLkr66SkwEm9RROBo', 'store-postgres', 'done', NULL, '{"agent":"support","tool":"build","polled":true,"expiresAt":1798789382482,"handle":1798699382903}', '{"result":"Built."}');
INSERT INTO reins.jobs VALUES ('default', 'job_30f712a4a030be4f197916ce', 'run_b68e0f4298654dc577ab3d17', 'call_0e54f4a9eb259081394140c9', 'F8laPN_Vbs3VNNDMKLRpyGJtuh3Io-pF', 'store-postgres', 'done', NULL, '{"agent":"waiting","tool":"build","polled":true,"expiresAt":1798789411535,"handle":1798699411896}', '{"result":"Built."}');
INSERT INTO reins.labels VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 'team', 'a', 1798699436512);
INSERT INTO reins.locks VALUES ('default', 'run_acfe314e25d268641baa1abe', 'thread:open', 1, 1);
INSERT INTO reins.locks VALUES ('default', 'run_acfe314e25d268641baa1abe', 'resource:order:7', 1, 1);
INSERT INTO reins.memos VALUES ('default', 'run_5aacbae151a5490e98e36887', 'arrived item_236350a72a41aeaf7cafacdf', 1798699394362, '{"result":"01a2cad6-9227-79cc-93a2-adfeddb851fb"}');
INSERT INTO reins.memos VALUES ('default', 'run_770a395eaed456aa36d2cca6', 'arrived item_85e40310755915122ac01965', 1798699407284, '{"result":"01a2cad6-cbb8-715a-a27e-4fc833f9bd9a"}');
INSERT INTO reins.memos VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 'arrived item_ad3906ef03acc2829cd6ede5', 1798699432493, '{"result":"01a2cad7-2496-7072-b67d-db487f41596a"}');
INSERT INTO reins.memos VALUES ('default', 'run_acfe314e25d268641baa1abe', 'sandbox', 1798699453321, '{"result":"box-1","lasts":true}');
INSERT INTO reins.meta VALUES ('id', '819e24d6-b7e9-4a47-8fb4-a17a931748dc');
INSERT INTO reins.meta VALUES ('migrations_applied', '2');
INSERT INTO reins.meta VALUES ('namespace', 'default');
INSERT INTO reins.meta VALUES ('needs_version_2', 'pauses, retries or whenClosed');
INSERT INTO reins.migrations VALUES (1);
INSERT INTO reins.migrations VALUES (2);
INSERT INTO reins.pauses VALUES ('default', 'pause_b125c112404e539b3f56eb75', NULL, 'lookup', 1798699420974, 1798699425883, '{"caught":[]}');
INSERT INTO reins.piece_uses VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_321b1d68e1a69f9e286766db', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_321b1d68e1a69f9e286766db', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_e1a72ddf9037a2dfced8c50f', '29991762364b1387e15c5608');
INSERT INTO reins.piece_uses VALUES ('default', 'run_e1a72ddf9037a2dfced8c50f', '90fdbf2ce4868f2bc56ba4fa');
INSERT INTO reins.piece_uses VALUES ('default', 'run_5aacbae151a5490e98e36887', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_5aacbae151a5490e98e36887', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_7b3e924284b1d43a76a30a30', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_770a395eaed456aa36d2cca6', '92e2f54b67f48ee6c5da3ece');
INSERT INTO reins.piece_uses VALUES ('default', 'run_770a395eaed456aa36d2cca6', 'f7b1f92ede3d73584d0742f0');
INSERT INTO reins.piece_uses VALUES ('default', 'run_b68e0f4298654dc577ab3d17', '92e2f54b67f48ee6c5da3ece');
INSERT INTO reins.piece_uses VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 'f7b1f92ede3d73584d0742f0');
INSERT INTO reins.piece_uses VALUES ('default', 'run_0a5002a2797b8ce7dde40d9c', '29991762364b1387e15c5608');
INSERT INTO reins.piece_uses VALUES ('default', 'run_0a5002a2797b8ce7dde40d9c', '90fdbf2ce4868f2bc56ba4fa');
INSERT INTO reins.piece_uses VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_e0413b47bcda75dd9986868d', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_e0413b47bcda75dd9986868d', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.piece_uses VALUES ('default', 'run_acfe314e25d268641baa1abe', '54f34eb8fd01da80788224cf');
INSERT INTO reins.piece_uses VALUES ('default', 'run_acfe314e25d268641baa1abe', 'd14081d73aaa823621dc2c1b');
INSERT INTO reins.pieces VALUES ('default', '54f34eb8fd01da80788224cf', '[{"type":"function","name":"lookup","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"quick","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"refund","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"expiring","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"flaky","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"endless","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"ask","description":"Give a task to the billing agent.","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string","pattern":"\\S","description":"The task, with all that it takes to do it."}},"required":["input"],"additionalProperties":false}},{"type":"function","name":"transfer_to_billing","description":"Hand the conversation to the billing agent.","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}]');
INSERT INTO reins.pieces VALUES ('default', 'd14081d73aaa823621dc2c1b', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"54f34eb8fd01da80788224cf"}');
INSERT INTO reins.pieces VALUES ('default', '29991762364b1387e15c5608', '[{"type":"function","name":"lookup","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"quick","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"refund","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"expiring","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"flaky","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"endless","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}}]');
INSERT INTO reins.pieces VALUES ('default', '90fdbf2ce4868f2bc56ba4fa', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"29991762364b1387e15c5608"}');
INSERT INTO reins.pieces VALUES ('default', '92e2f54b67f48ee6c5da3ece', '[{"type":"function","name":"askUser","description":"Ask the user a question, and wait for the answer. Use it when you cannot go on without one.","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"question":{"type":"string","pattern":"\\S","description":"One question, which the user can answer without seeing anything else."},"choices":{"description":"The answers to pick from. Leave out for free text.","maxItems":50,"type":"array","items":{"type":"string","minLength":1}}},"required":["question"],"additionalProperties":false}},{"type":"function","name":"sleep","description":"Wait for some seconds or until a time, for at most 604800 seconds. The result has the current time.","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"seconds":{"description":"How long to sleep.","anyOf":[{"type":"number","minimum":0},{"type":"null"}]},"until":{"description":"When to wake, such as 2030-01-31T09:00:00+01:00.","anyOf":[{"type":"string","format":"date-time","pattern":"^(?:(?:\\d\\d[2468][048]|\\d\\d[13579][26]|\\d\\d0[48]|[02468][048]00|[13579][26]00)-02-29|\\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\\d|30)|(?:02)-(?:0[1-9]|1\\d|2[0-8])))T(?:(?:[01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(?:\\.\\d+)?(?:Z|([+-](?:[01]\\d|2[0-3]):[0-5]\\d)))$"},{"type":"null"}]}},"additionalProperties":false}},{"type":"function","name":"ask","description":"Give a task to the billing agent.","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"input":{"type":"string","pattern":"\\S","description":"The task, with all that it takes to do it."}},"required":["input"],"additionalProperties":false}},{"type":"function","name":"slow","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"build","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{},"additionalProperties":false}},{"type":"function","name":"wait_for_tasks","description":"Wait until background tasks have ended. Use it when you have nothing else to do without their results.","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"ids":{"description":"Wait for all of these. Leave out to wait for any one task.","anyOf":[{"maxItems":100,"type":"array","items":{"type":"string"}},{"type":"null"}]}},"additionalProperties":false}},{"type":"function","name":"cancel_task","description":"Cancel a background task. What it has done so far stays done.","inputSchema":{"$schema":"http://json-schema.org/draft-07/schema#","type":"object","properties":{"id":{"type":"string","description":"Such as t1."}},"required":["id"],"additionalProperties":false}}]');
INSERT INTO reins.pieces VALUES ('default', 'f7b1f92ede3d73584d0742f0', '{"model":"test.chat/test","settings":{"toolChoice":{"type":"auto"}},"tools":"92e2f54b67f48ee6c5da3ece"}');
INSERT INTO reins.questions VALUES ('default', 'run_770a395eaed456aa36d2cca6', 1, 'run_770a395eaed456aa36d2cca6', 'call_67967d86786882ffbf649f8a', 'waiting', 'askUser', 'answered', 1798699406061, NULL, 1798699407284, '{"input":{"question":"Which order?"},"request":"call askUser","lineage":["run_770a395eaed456aa36d2cca6"],"schema":{"type":"string","pattern":"\\S"},"withdrawnBy":["run_770a395eaed456aa36d2cca6"],"value":"7","signal":"item_85e40310755915122ac01965"}');
INSERT INTO reins.requests VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_6fcb32982de80bed06c97e85","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_321b1d68e1a69f9e286766db', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_84f2589302213636bc99f58c","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 2, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_764f248a9bc24d170a1ce253","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_c4681b23af5198fab426bd07","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_e1a72ddf9037a2dfced8c50f', 1, '{"setup":"90fdbf2ce4868f2bc56ba4fa","tip":"entry_f53b461d98b7fd17b42792a9","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_321b1d68e1a69f9e286766db', 2, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_eaf1786546df65076199b94b","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_5aacbae151a5490e98e36887', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_f1d798e738824e97ba4ec0ef","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_e1a72ddf9037a2dfced8c50f', 2, '{"setup":"90fdbf2ce4868f2bc56ba4fa","tip":"entry_d8fe616f4fc7a1e79652c1d3","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_186829e25d9fab506536c582","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 2, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_b0d9590d74e567fe97adcd32","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 2, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_551fdbfb96348af3b755029c","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_770a395eaed456aa36d2cca6', 1, '{"setup":"f7b1f92ede3d73584d0742f0","tip":"entry_ae22d31828ec3e025e9b3f91","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 1, '{"setup":"f7b1f92ede3d73584d0742f0","tip":"entry_a9d8f8be8894d18d0e1f277d","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_770a395eaed456aa36d2cca6', 2, '{"setup":"f7b1f92ede3d73584d0742f0","tip":"entry_4729f472f4cc09b4cfe17995","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 2, '{"setup":"f7b1f92ede3d73584d0742f0","tip":"entry_f88bec819cae1fd16def38f5","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_0a5002a2797b8ce7dde40d9c', 1, '{"setup":"90fdbf2ce4868f2bc56ba4fa","tip":"entry_c1c88a547f14b427e746dff4","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 3, '{"setup":"f7b1f92ede3d73584d0742f0","tip":"entry_2a4236178febbffe5e817824","shared":3,"messages":[[4,5]]}');
INSERT INTO reins.requests VALUES ('default', 'run_0a5002a2797b8ce7dde40d9c', 2, '{"setup":"90fdbf2ce4868f2bc56ba4fa","tip":"entry_c9280398511c85fe94bd969b","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_0969f3b99a1174a31f66e42e","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_22681f51a2d1111c0dcf776b","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 2, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_4fc9d1013d42ee4fc82e9c82","shared":1,"messages":[[2,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 4, '{"setup":"f7b1f92ede3d73584d0742f0","tip":"entry_e3e870563425ebc193d2e847","shared":5,"messages":[[6,7]]}');
INSERT INTO reins.requests VALUES ('default', 'run_e0413b47bcda75dd9986868d', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_45b126b4243c71edfbaea27c","shared":0,"messages":[[1,3]]}');
INSERT INTO reins.requests VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_e012c0d389a9583d9f64d595","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.requests VALUES ('default', 'run_acfe314e25d268641baa1abe', 1, '{"setup":"d14081d73aaa823621dc2c1b","tip":"entry_d1bc85bfa93bcb79d49c9e90","shared":0,"messages":[[1,1]]}');
INSERT INTO reins.resources VALUES ('default', 'thread:run_732a3ffc54fd1b50e7d60095', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_321b1d68e1a69f9e286766db', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_547cb7e99d0d9a967f14bcb4', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_e1a72ddf9037a2dfced8c50f', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_5aacbae151a5490e98e36887', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_7b3e924284b1d43a76a30a30', 3, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_770a395eaed456aa36d2cca6', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_b68e0f4298654dc577ab3d17', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_0a5002a2797b8ce7dde40d9c', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_b9499a1fa03d5ccb7f40f9d1', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:run_6ca8fc0386fc4ac0780e74cf', 2, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:kept', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:8', 0, 'done', NULL);
INSERT INTO reins.resources VALUES ('default', 'thread:open', 1, NULL, NULL);
INSERT INTO reins.resources VALUES ('default', 'resource:order:7', 1, NULL, NULL);
INSERT INTO reins.run_contents VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_321b1d68e1a69f9e286766db', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_e1a72ddf9037a2dfced8c50f', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_5aacbae151a5490e98e36887', NULL, '{"text":"Let me"}');
INSERT INTO reins.run_contents VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_7b3e924284b1d43a76a30a30', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_b8409ece90b6d24b6d897a6d', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_f3ab90c3f99fec91e84d48e4', NULL, '{"text":"A summary."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_770a395eaed456aa36d2cca6', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_0a5002a2797b8ce7dde40d9c', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_b68e0f4298654dc577ab3d17', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', NULL, '{"text":""}');
INSERT INTO reins.run_contents VALUES ('default', 'run_e0413b47bcda75dd9986868d', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', NULL, '{"text":"All done."}');
INSERT INTO reins.run_contents VALUES ('default', 'run_acfe314e25d268641baa1abe', NULL, NULL);
INSERT INTO reins.runs VALUES ('default', 'run_0a5002a2797b8ce7dde40d9c', 'agent', 'run_0a5002a2797b8ce7dde40d9c', 34265693830080, 'run_b68e0f4298654dc577ab3d17', 'run_b68e0f4298654dc577ab3d17', 'store-postgres', 'billing', 'completed', '01a2cad6-edfb-7029-8161-2a0f99b7b4e4', 9007199254740991, 0, 0, 1798699412231, 1798699423650, 1798699424787, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-edfb-7029-8161-2a0f99b7b4e4","lastWrite":"write_7aeb54ea98f78fa33ba6a70c","inputEntry":"entry_c1c88a547f14b427e746dff4","input":[1,1],"recorded":{"turn":2,"setup":"90fdbf2ce4868f2bc56ba4fa","from":"b367c92056988ef5930925ec","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_719e724a0905149e5d9f6549","taskOwners":["run_b68e0f4298654dc577ab3d17"]}');
INSERT INTO reins.runs VALUES ('default', 'run_acfe314e25d268641baa1abe', 'agent', 'open', 249516274471596, 'run_acfe314e25d268641baa1abe', NULL, 'store-postgres', 'support', 'awaiting_approval', '01a2cad7-5a81-761a-9de3-d94f7341c291', 1798699441634, 8, 8, 1798699440673, NULL, NULL, NULL, '{"phase":{"name":"tools"},"turn":1,"usage":{"requests":1,"inputTokens":515,"outputTokens":4,"totalTokens":519,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{"call_867b1b65fe6b440c007ed6ca":{"kind":"approval"}},"resumes":0,"resumesChecked":0,"approvals":1,"jobs":0,"fence":1,"execution":"01a2cad7-5a81-761a-9de3-d94f7341c291","lastWrite":"write_d404af1e65664f10245198a3","inputEntry":"entry_d1bc85bfa93bcb79d49c9e90","input":[1,1],"recorded":{"turn":1,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"43de3a417d75f4818c5a5532","count":1},"lastAnswer":"entry_1f37018a79a654054a9a8c3d","model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1,"hadCleanup":true}', '{"agent":"support","labels":{},"locks":["order:7"],"whenBusy":"queue","hash":"2bc747209ab09beecc4e53b9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_321b1d68e1a69f9e286766db', 'agent', 'run_321b1d68e1a69f9e286766db', 61803048163684, 'run_321b1d68e1a69f9e286766db', NULL, 'store-postgres', 'support', 'completed', '01a2cad6-640b-75b4-a308-52f994357a3f', 9007199254740991, 12, 12, 1798699377521, 1798699387722, 1798699388887, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1086,"outputTokens":5,"totalTokens":1091,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-640b-75b4-a308-52f994357a3f","lastWrite":"write_7ca441875e9efcc6185d22ba","inputEntry":"entry_84f2589302213636bc99f58c","input":[1,1],"recorded":{"turn":2,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"e2c9a3877ba4f746045d8cb5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_f3ab90c3f99fec91e84d48e4', 'navigation', 'run_7b3e924284b1d43a76a30a30', 118695950406134, 'run_f3ab90c3f99fec91e84d48e4', NULL, 'store-postgres', 'support', 'completed', '01a2cad6-cabc-7e09-9479-dad9c9b43c28', 9007199254740991, 9, 4, 1798699403922, 1798699406341, 1798699407253, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":194,"outputTokens":3,"totalTokens":197,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":3,"execution":"01a2cad6-cabc-7e09-9479-dad9c9b43c28","lastWrite":"write_65a0377cd72beb91233a8024"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"1d8105a54249f60202ded00b","depth":0,"summary":{"entry":"entry_186829e25d9fab506536c582","summarize":true}}');
INSERT INTO reins.runs VALUES ('default', 'run_770a395eaed456aa36d2cca6', 'agent', 'run_770a395eaed456aa36d2cca6', 129378944643188, 'run_770a395eaed456aa36d2cca6', NULL, 'store-postgres', 'waiting', 'completed', '01a2cad6-cbb8-715a-a27e-4fc833f9bd9a', 9007199254740991, 11, 12, 1798699404192, 1798699409585, 1798699410421, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1556,"outputTokens":12,"totalTokens":1568,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-cbb8-715a-a27e-4fc833f9bd9a","lastWrite":"write_b727d3ee1258b66ce5e059f5","inputEntry":"entry_ae22d31828ec3e025e9b3f91","input":[1,1],"recorded":{"turn":2,"setup":"f7b1f92ede3d73584d0742f0","from":"b75a78609f86b22c652856c9","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop","questionsAsked":1,"questions":0}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"c56ad3fb0934939507a5ebf7","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 'agent', 'run_732a3ffc54fd1b50e7d60095', 207998090293260, 'run_732a3ffc54fd1b50e7d60095', NULL, 'store-postgres', 'support', 'completed', '01a2cad6-4ed5-75a5-9d49-16f11c00ae8e', 9007199254740991, 12, 14, 1798699372016, 1798699382187, 1798699382978, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1136,"outputTokens":7,"totalTokens":1143,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-4ed5-75a5-9d49-16f11c00ae8e","lastWrite":"write_be180b8b7fbe3744ed9e0f37","inputEntry":"entry_6fcb32982de80bed06c97e85","input":[1,1],"recorded":{"turn":2,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop","approvalsAsked":1}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"dba0be380c0f3b72e6b8f1f0","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 'agent', 'run_547cb7e99d0d9a967f14bcb4', 15426571773627, 'run_547cb7e99d0d9a967f14bcb4', NULL, 'store-postgres', 'support', 'completed', '01a2cad6-6818-74d4-9098-5f47ff4fb67c', 9007199254740991, 19, 22, 1798699378473, 1798699399732, 1798699400564, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":4,"inputTokens":1880,"outputTokens":15,"totalTokens":1895,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":4},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-6818-74d4-9098-5f47ff4fb67c","lastWrite":"write_386a8e2ca128d03a3e362b8a","inputEntry":"entry_c4681b23af5198fab426bd07","input":[1,1],"recorded":{"turn":2,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop","approvalsAsked":1,"busyWakes":{"epoch":1798699380816,"count":2}}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"a9d33d1abb28549edbce487d","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_5aacbae151a5490e98e36887', 'agent', 'run_5aacbae151a5490e98e36887', 273510878931444, 'run_5aacbae151a5490e98e36887', NULL, 'store-postgres', 'support', 'aborted', '01a2cad6-9227-79cc-93a2-adfeddb851fb', 9007199254740991, 8, 7, 1798699389329, 1798699392670, 1798699396090, '{"status":"aborted","reason":"Enough."}', '{"phase":{"name":"requesting"},"turn":1,"usage":{"requests":0,"inputTokens":0,"outputTokens":0,"totalTokens":0,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-9227-79cc-93a2-adfeddb851fb","lastWrite":"write_3aacab5aa2a75529cfb4c730","inputEntry":"entry_f1d798e738824e97ba4ec0ef","input":[1,1],"recorded":{"turn":1,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"43de3a417d75f4818c5a5532","count":1},"model":"test.chat/test","finishReason":"aborted","leftAt":"entry_af74830dd08b266f56412f90"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"3ff813027f784bd751a0e6d5","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 'agent', 'run_7b3e924284b1d43a76a30a30', 118695950406134, 'run_7b3e924284b1d43a76a30a30', NULL, 'store-postgres', 'support', 'completed', '01a2cad6-a251-7987-9506-c0bf6e919d2c', 9007199254740991, 9, 10, 1798699393478, 1798699400896, 1798699401420, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-a251-7987-9506-c0bf6e919d2c","lastWrite":"write_485ea60d124c08e57292cdc9","inputEntry":"entry_186829e25d9fab506536c582","input":[1,1],"recorded":{"turn":2,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_b8409ece90b6d24b6d897a6d', 'compaction', 'run_7b3e924284b1d43a76a30a30', 118695950406134, 'run_b8409ece90b6d24b6d897a6d', NULL, 'store-postgres', 'support', 'completed', '01a2cad6-c2a1-7e85-be1f-c8abbdea22c2', 9007199254740991, 9, 4, 1798699401776, 1798699403072, 1798699403507, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":0,"usage":{"requests":1,"inputTokens":196,"outputTokens":3,"totalTokens":199,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":2,"execution":"01a2cad6-c2a1-7e85-be1f-c8abbdea22c2","lastWrite":"write_fab29fd530005ec586add43d"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"2ebe08a8ce93c4ef9f890a43","depth":0,"summary":{}}');
INSERT INTO reins.runs VALUES ('default', 'run_e1a72ddf9037a2dfced8c50f', 'agent', 'run_e1a72ddf9037a2dfced8c50f', 15426571773627, 'run_547cb7e99d0d9a967f14bcb4', 'run_547cb7e99d0d9a967f14bcb4', 'store-postgres', 'billing', 'completed', '01a2cad6-80ec-73df-92ef-7c96a9172e65', 9007199254740991, 0, 0, 1798699384308, 1798699393321, 1798699394394, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":789,"outputTokens":5,"totalTokens":794,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-80ec-73df-92ef-7c96a9172e65","lastWrite":"write_571dcb08ee0ea05dd7e69067","inputEntry":"entry_f53b461d98b7fd17b42792a9","input":[1,1],"recorded":{"turn":2,"setup":"90fdbf2ce4868f2bc56ba4fa","from":"b367c92056988ef5930925ec","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"billing","labels":{},"locks":[],"whenBusy":"queue","hash":"","depth":1,"callId":"call_d94133f6c2627d41e102ec4d"}');
INSERT INTO reins.runs VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 'agent', 'run_b9499a1fa03d5ccb7f40f9d1', 221469012338217, 'run_b9499a1fa03d5ccb7f40f9d1', NULL, 'store-postgres', 'support', 'completed', '01a2cad7-0f33-70cc-b0b7-648cb3c170e1', 9007199254740991, 11, 12, 1798699421272, 1798699431227, 1798699432020, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":2,"usage":{"requests":2,"inputTokens":1087,"outputTokens":5,"totalTokens":1092,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":2},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad7-0f33-70cc-b0b7-648cb3c170e1","lastWrite":"write_9ba0ede81094d1f3b6042a1a","inputEntry":"entry_0969f3b99a1174a31f66e42e","input":[1,1],"recorded":{"turn":2,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"0f65627e86fb0020100f11c9","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 'agent', 'run_b68e0f4298654dc577ab3d17', 34265693830080, 'run_b68e0f4298654dc577ab3d17', NULL, 'store-postgres', 'waiting', 'completed', '01a2cad6-d529-70a0-96c7-d60a1c5a4c6b', 9007199254740991, 36, 38, 1798699406536, 1798699431373, 1798699431954, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":4,"usage":{"requests":6,"inputTokens":4389,"outputTokens":23,"totalTokens":4412,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":6},"waits":{},"resumes":4,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad6-d529-70a0-96c7-d60a1c5a4c6b","lastWrite":"write_cf78a0356fe13d4ba092edee","inputEntry":"entry_a9d8f8be8894d18d0e1f277d","input":[1,1],"recorded":{"turn":4,"setup":"f7b1f92ede3d73584d0742f0","from":"b75a78609f86b22c652856c9","messages":"217cd3db556729db50b67066","count":7},"model":"test.chat/test","finishReason":"stop","tasksStarted":2,"approvalsAsked":1,"busyWakes":{"epoch":1798699410839,"count":2}}', '{"agent":"waiting","labels":{},"locks":[],"whenBusy":"queue","hash":"ec558c46ce21d4ae3d34d7aa","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 'agent', 'run_6ca8fc0386fc4ac0780e74cf', 163295996556073, 'run_6ca8fc0386fc4ac0780e74cf', NULL, 'store-postgres', 'support', 'aborted', '01a2cad7-2496-7072-b67d-db487f41596a', 9007199254740991, 8, 10, 1798699426753, 1798699431306, 1798699432961, '{"status":"aborted"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":514,"outputTokens":2,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":1,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad7-2496-7072-b67d-db487f41596a","lastWrite":"write_dcd4947ab67afffc63828558","inputEntry":"entry_22681f51a2d1111c0dcf776b","input":[1,1],"recorded":{"turn":1,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"43de3a417d75f4818c5a5532","count":1},"model":"test.chat/test","finishReason":"tool-calls","approvalsAsked":1,"leftAt":"entry_45b126b4243c71edfbaea27c"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"queue","hash":"964675e7c7666e6984e0398a","depth":0}');
INSERT INTO reins.runs VALUES ('default', 'run_e0413b47bcda75dd9986868d', 'agent', 'run_6ca8fc0386fc4ac0780e74cf', 163295996556073, 'run_e0413b47bcda75dd9986868d', NULL, 'store-postgres', 'support', 'completed', '01a2cad7-3ec9-79f4-ac85-7760f0848ae9', 9007199254740991, 6, 5, 1798699433583, 1798699435500, 1798699435962, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":586,"outputTokens":3,"totalTokens":589,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"input":[1,1],"inputEntry":"entry_22681f51a2d1111c0dcf776b","fence":2,"execution":"01a2cad7-3ec9-79f4-ac85-7760f0848ae9","lastWrite":"write_1fb630c7d8173a51d51fd78e","recorded":{"turn":1,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"151372bde1f7055a0c73b5ce","count":3},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{},"locks":[],"whenBusy":"reject","hash":"","depth":0,"retry":{"of":"run_6ca8fc0386fc4ac0780e74cf","tip":"entry_45b126b4243c71edfbaea27c","returners":["run_6ca8fc0386fc4ac0780e74cf"]}}');
INSERT INTO reins.runs VALUES ('default', 'run_4f4d6c3ef63fdeda6dc91f79', 'agent', 'kept', 263152410249164, 'run_4f4d6c3ef63fdeda6dc91f79', NULL, 'store-postgres', 'support', 'completed', '01a2cad7-4a63-7a8b-9a64-024856598887', 9007199254740991, 6, 6, 1798699436512, 1798699438947, 1798699439696, '{"status":"completed"}', '{"phase":{"name":"answered"},"turn":1,"usage":{"requests":1,"inputTokens":513,"outputTokens":3,"totalTokens":516,"cacheReadTokens":0,"cacheWriteTokens":0,"reasoningTokens":0,"costUsd":0,"unpricedRequests":1},"waits":{},"resumes":0,"resumesChecked":0,"approvals":0,"jobs":0,"fence":1,"execution":"01a2cad7-4a63-7a8b-9a64-024856598887","lastWrite":"write_1241614035ff5c083fc90103","inputEntry":"entry_e012c0d389a9583d9f64d595","input":[1,1],"recorded":{"turn":1,"setup":"d14081d73aaa823621dc2c1b","from":"2e51ef25fb1f47bc460e16a6","messages":"43de3a417d75f4818c5a5532","count":1},"model":"test.chat/test","finishReason":"stop"}', '{"agent":"support","labels":{"team":"a"},"locks":[],"whenBusy":"queue","budget":{"tokens":1000000,"key":"team"},"hash":"a22f54d7ba48549edb169d3c","depth":0}');
INSERT INTO reins.threads VALUES ('default', 'run_b9499a1fa03d5ccb7f40f9d1', 221469012338217, 'entry_35292ec3e0e6ee76d9f5c4b4', NULL, 'support', NULL, 1798699421746, 1798699431227, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_b68e0f4298654dc577ab3d17', 34265693830080, 'entry_0d9178092c60c194ba99aa22', NULL, 'waiting', NULL, 1798699406697, 1798699431244, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_6ca8fc0386fc4ac0780e74cf', 163295996556073, 'entry_4fd03dbedd15cd044747a7fd', NULL, 'support', NULL, 1798699427373, 1798699435500, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_732a3ffc54fd1b50e7d60095', 207998090293260, 'entry_8c8e2a807c6da65f9d4fe4d6', NULL, 'support', NULL, 1798699372486, 1798699382187, NULL);
INSERT INTO reins.threads VALUES ('default', 'kept', 263152410249164, 'entry_31a7643f334ba234e65b7e0d', NULL, 'support', NULL, 1798699436721, 1798699438947, NULL);
INSERT INTO reins.threads VALUES ('default', 'fork', 209408648241715, 'entry_31a7643f334ba234e65b7e0d', 'entry_31a7643f334ba234e65b7e0d', 'support', NULL, 1798699440082, 1798699440082, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_321b1d68e1a69f9e286766db', 61803048163684, 'entry_69b50d152594507ad0ea2fa2', NULL, 'support', NULL, 1798699378231, 1798699387722, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_e1a72ddf9037a2dfced8c50f', 15426571773627, 'entry_7d63f05de2d87070414de576', NULL, 'billing', 'run_547cb7e99d0d9a967f14bcb4', 1798699384308, 1798699393321, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_5aacbae151a5490e98e36887', 273510878931444, 'entry_af74830dd08b266f56412f90', NULL, 'support', NULL, 1798699389639, 1798699396090, NULL);
INSERT INTO reins.threads VALUES ('default', 'open', 249516274471596, 'entry_1f37018a79a654054a9a8c3d', NULL, 'support', NULL, 1798699440890, 1798699442564, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_547cb7e99d0d9a967f14bcb4', 15426571773627, 'entry_1843a916012069266773e238', NULL, 'support', NULL, 1798699378894, 1798699399732, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_7b3e924284b1d43a76a30a30', 118695950406134, 'entry_94e83387ba43c478388f499c', NULL, 'support', NULL, 1798699393871, 1798699406341, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_770a395eaed456aa36d2cca6', 129378944643188, 'entry_9928a44d324dd4bc2c088ca8', NULL, 'waiting', NULL, 1798699404267, 1798699409585, NULL);
INSERT INTO reins.threads VALUES ('default', 'run_0a5002a2797b8ce7dde40d9c', 34265693830080, 'entry_4a8e178305799341be9b8e32', NULL, 'billing', 'run_b68e0f4298654dc577ab3d17', 1798699412231, 1798699423650, NULL);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'billing', 'test.chat/test', 3, 2, 2, 789, 5, 794, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 3, 2, 2, 1091, 10, 1101, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 6, 4, 4, 1477, 11, 1488, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'waiting', 'test.chat/test', 4, 2, 2, 1556, 12, 1568, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'billing', 'test.chat/test', 0, 2, 2, 789, 5, 794, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'waiting', 'test.chat/test', 0, 4, 4, 3600, 18, 3618, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 1, 4, 4, 2187, 10, 2197, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', 'team', 20818, 'a', 'support', 'test.chat/test', 4, 1, 1, 513, 3, 516, 0, 0, 0, 0);
INSERT INTO reins.usage VALUES ('default', '', 20818, '', 'support', 'test.chat/test', 4, 6, 6, 3250, 19, 3269, 0, 0, 0, 0);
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
