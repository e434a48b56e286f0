import assert from 'node:assert';

const PAIRS = { run_end: 'run_start', turn_end: 'turn_start', tool_end: 'tool_start', job_end: 'job_start' };
Object.assign(PAIRS, { approval_closed: 'approval_requested', compaction_end: 'compaction_start' });
Object.assign(PAIRS, { question_closed: 'question_asked', task_end: 'task_start' });
const STARTS = new Set(Object.values(PAIRS));
/** Whatever begins work. None may follow a run's ending. */
const BEGINNINGS = new Set([...STARTS, 'message']);

export const MAX_TURNS = 3;
export const GRACE_MS = 100;

const subjectOf = ({ type, approval, question, jobId, toolCallId, turn }) =>
  (approval ?? question)?.id ?? jobId ?? toolCallId ?? (type.startsWith('turn') ? turn : '');

/** The promises of docs/guarantees.md, checked from the stored rows and from what attempts were let do. It imports no rule. */
export class Guarantees {
  /** Per run: the row as of the commit before, and the starts that have no end yet. */
  #before = new Map();
  #unended = new Map();
  #cursors = new Map();
  /** What may never change again, by what it belongs to. */
  #final = new Map();
  #newestStep = new Map();
  #effects = new Map();
  /** The outside system of the tool that reconciles: the attempts that took effect, and the highest that it refuses. */
  #applied = new Set();
  #barred = new Map();
  #said = new Map();
  #fences = new Map();
  #callsBefore = [];

  constructor(store) {
    this.store = store;
  }

  stepBegan(runId, epoch) {
    assert.ok(!this.isStaleStep(runId, epoch), 'A step that was replaced does not begin.');
    this.#newestStep.set(runId, epoch);
  }

  isStaleStep(runId, epoch) {
    return epoch < (this.#newestStep.get(runId) ?? 0);
  }

  /** Returns whether the attempt is let take effect. */
  reachOutside({ id, attempts }) {
    if (attempts <= (this.#barred.get(id) ?? 0)) return false;
    assert.ok(!this.#applied.has(id), 'A tool that reconciles takes effect once.');
    return this.#applied.add(id);
  }

  /** Returns whether the call has taken effect. */
  barAttempts(id, attempt) {
    this.#barred.set(id, Math.max(attempt, this.#barred.get(id) ?? 0));
    return this.#applied.has(id);
  }

  #isPaused(runId, tool) {
    const lineage = [];
    for (let run = this.store.run(runId); run; run = this.store.run(run.parentId)) lineage.push(run);
    const holds = ({ liftedAt, agent, toolName }) =>
      liftedAt === null && [null, tool].includes(toolName) && (!agent || lineage.some((run) => run.agent === agent));
    return lineage.some(({ state }) => state.pause) || this.store.tables.pauses.some(holds);
  }

  effectBegan(call, epoch) {
    assert.ok(!this.#isPaused(call.runId, call.tool), 'No effect begins under a pause, at any depth.');
    const epochs = [...(this.#effects.get(call.id) ?? []), epoch];
    this.#effects.set(call.id, epochs);
    const allowed = this.store.tables.questions.filter(
      (it) => it.callId === call.id && it.detail.value?.runAgain,
    ).length;
    const most = /^(idempotent|reconciled)/.test(call.tool) ? 3 : 1 + allowed;
    assert.ok(epochs.length <= most, 'A tool runs again only if that is safe, or a person has said so.');
    assert.ok(!call.detail.isCancelled, 'A cancelled task does not begin.');
    for (let run = this.store.run(call.runId); run; run = this.store.run(run.parentId)) {
      assert.equal(run.ending, null, 'No effect begins after a stop, at any depth.');
      assert.ok(!(run.spec.deadline <= this.store.now), 'No effect begins after a deadline.');
    }
    assert.notEqual(call.tool, 'blocked');
    if (!call.tool.startsWith('gated')) return;
    const { rootId } = this.store.run(call.runId);
    const asked = this.store.tables.approvals.filter((it) => it.rootId === rootId && it.tool === call.tool);
    const own = asked.find(({ callId }) => callId === call.id);
    assert.ok(own ? own.status === 'approved' : asked.some(({ remember }) => remember), 'A gated call was approved.');
    assert.deepEqual(call.detail.input, own?.detail.editedInput ?? {}, 'It runs on the arguments that were approved.');
  }

  tookForDead(call, time) {
    assert.ok(call.stage !== 'claimed' || call.detail.leasedUntil <= time, 'An attempt with a lease is waited for.');
  }

  check(changes, woken) {
    const { runs } = this.store.tables;
    for (const { body } of changes.added.entries ?? []) {
      const text = body.message?.role === 'user' && body.message.content;
      if (text) this.#said.set(text, (this.#said.get(text) ?? 0) + 1);
    }
    for (const event of changes.added.events ?? []) this.#checkEvent(event);
    this.#checkRecords();
    this.#checkLocks(woken);
    this.#checkPauses(woken);
    const changed = runs.filter((run) => run !== this.#before.get(run.id));
    for (const run of changed) this.#checkRun(run);
    for (const run of changed) this.#checkSignals(run, changes.added.outbox ?? []);
    this.#callsBefore = [...this.store.tables.calls];
    for (const run of changed) this.#before.set(run.id, run);
  }

  #stays(key, value, message) {
    if (!this.#final.has(key) && value) this.#final.set(key, value);
    const first = this.#final.get(key);
    if (first && first !== value) assert.deepEqual(value, first, message);
  }

  #checkEvent({ rootId, runId, cursor, body }) {
    assert.equal(cursor, (this.#cursors.get(rootId) ?? 0) + 1, 'Cursors have no gap and no repeat.');
    this.#cursors.set(rootId, cursor);
    if (body.type === 'run_start') this.#unended.set(runId, new Set());
    const unended = this.#unended.get(runId);
    assert.ok(body.type === 'run_start' || unended.has('run_start '), 'run_end comes once, last.');
    const isBeginning = BEGINNINGS.has(body.type) && body.kind !== 'task';
    assert.ok(!(isBeginning && this.#before.get(runId)?.ending), 'Nothing begins after a stop.');
    const key = `${PAIRS[body.type] ?? body.type} ${subjectOf(body)}`;
    if (STARTS.has(body.type)) assert.ok(!unended.has(key) && unended.add(key), 'A start comes once.');
    if (body.type in PAIRS) assert.ok(unended.delete(key), 'An end has its start.');
    if (body.type === 'run_end') assert.equal(unended.size, 0, 'Each start has its end.');
    if (body.type === 'turn_start') this.#checkLimits(this.store.run(runId));
    if (body.itemId) this.#checkOrder(body.itemId, runId);
    if (/^(tool|task)_end$/.test(body.type) && /^The run stopped before the tool/.test(body.output.value)) {
      const wasAtWork = this.#callsBefore.find(({ id }) => id === body.toolCallId).stage === 'claimed';
      const isGraceOver = this.store.now >= this.store.run(runId).stoppedAt + GRACE_MS;
      assert.ok(!wasAtWork || isGraceOver, 'A running tool is awaited for the grace time.');
    }
  }

  #checkLimits(run) {
    assert.ok(!this.#isPaused(run.id), 'No turn begins under a pause.');
    assert.ok(run.state.turn <= MAX_TURNS, 'A run has no more than its turns.');
    const shared = this.store.tables.budgets.reduce((sum, { tokens }) => sum + tokens, 0);
    for (let over = run; over; over = this.store.run(over.parentId)) {
      const { tokens = Infinity, key } = over.state.budget ?? over.spec.budget ?? {};
      assert.ok((key ? shared : over.state.usage.totalTokens) < tokens, 'No turn begins on a budget that is used up.');
    }
  }

  /** An item overtakes only those of another kind, and those that are kept for another run. */
  #checkOrder(itemId, runId) {
    const { inbox } = this.store.tables;
    const index = inbox.findIndex(({ id }) => id === itemId);
    const { kind, threadId, messages } = inbox[index];
    const earlier = inbox.slice(0, index).filter((item) => item.kind === kind && item.threadId === threadId);
    const texts = [...this.#said.keys()];
    for (const item of earlier.filter((it) => (it.runId ?? runId) === runId)) {
      const isLater =
        item.status === 'delivered' && texts.indexOf(item.messages[0].content) > texts.indexOf(messages[0].content);
      assert.ok(item.status !== 'queued' && !isLater, 'Items are delivered in order.');
    }
  }

  /** A parked workflow would otherwise sleep through what has happened. */
  #checkSignals({ id, ending, state }, outbox) {
    const before = this.#before.get(id);
    const isSignalled = outbox.some(({ body }) => body.signal && body.runId === id);
    if (ending && !before?.ending) assert.ok(isSignalled || ending.status === 'orphaned', 'A stop is signalled.');
    for (const [key, { kind, until }] of Object.entries(before?.state.waits ?? {})) {
      const endsItself =
        !['approval', 'job', 'question', 'sleep', 'task'].includes(kind) ||
        (kind === 'sleep' && until <= this.store.now);
      if (ending || state.waits[key] || endsItself) continue;
      const parked = before.state.tasks?.some(({ callId }) => callId === key) ? `reins-task-${key}` : id;
      assert.ok(
        outbox.some(({ body }) => body.signal && body.runId === parked),
        'What is parked is woken.',
      );
    }
  }

  #checkRecords() {
    const { calls, approvals, inbox, jobs } = this.store.tables;
    for (const { stage, detail } of jobs) {
      assert.ok(stage !== 'unknown' || !detail.handle, 'A job whose handle comes late is cancelled.');
    }
    for (const { id, answer, stage } of calls) {
      this.#stays(id, answer, 'A call has one result.');
      assert.equal(stage === 'finished', answer !== null);
      assert.notEqual(
        answer?.output.value,
        'Refused as stale.',
        'An attempt that was shut out does not give the result.',
      );
      const by = answer?.output.value?.epoch;
      if (by) assert.equal(by, this.#effects.get(id).at(-1), 'A result is that of the attempt which claimed last.');
    }
    for (const { rootId, number, status, closedAt, expiresAt } of approvals) {
      assert.ok(status !== 'approved' || closedAt < (expiresAt ?? Infinity), 'An expiry denies.');
      this.#stays(`${rootId} ${number}`, status !== 'pending' && status, 'A request closes once.');
    }
    for (const { rootId, number, status, closedAt, expiresAt, detail } of this.store.tables.questions) {
      assert.ok(status !== 'answered' || closedAt < (expiresAt ?? Infinity), 'No answer counts after the expiry.');
      assert.notEqual(detail.value, 7, 'No answer counts that does not fit.');
      this.#stays(`${rootId} q${number}`, status !== 'pending' && status, 'A question closes once.');
    }
    for (const { id, status, messages } of inbox) {
      this.#stays(id, status !== 'queued' && status, 'An item has one fate.');
      // A retry has copies of those that were returned.
      const delivered = inbox.filter(
        (it) => it.messages[0].content === messages[0].content && it.status === 'delivered',
      );
      assert.ok(
        delivered.length <= 1 && delivered.length === (this.#said.get(messages[0].content) ?? 0),
        'It is delivered once.',
      );
    }
  }

  #checkPauses(woken) {
    const open = this.store.tables.runs.filter(({ ending }) => !ending);
    const heldBy = ({ state }) => Object.values(state.waits).filter(({ kind }) => kind === 'pause');
    const isStill = (run) =>
      run.state.pause || heldBy(run).length > 0 || open.some((it) => it.parentId === run.id && isStill(it));
    for (const run of open) {
      assert.equal(run.status === 'paused', Boolean(isStill(run)), 'A pause shows, up to the root, while it lasts.');
      for (const { call } of heldBy(run)) {
        const isByAgent = this.store.tables.pauses.some(
          ({ liftedAt, agent }) => !liftedAt && agent && agent === call?.agent,
        );
        assert.ok(
          this.#isPaused(run.id, call?.tool) || isByAgent || woken.has(run.id),
          'A run whose pause is over is woken.',
        );
      }
    }
  }

  #checkLocks(woken) {
    const { locks, resources, runs } = this.store.tables;
    const held = locks.filter((lock) => lock.held).map(({ name }) => name);
    assert.equal(new Set(held).size, held.length, 'A lock has one holder.');
    for (const run of runs) {
      if (run.state.waits.step?.poll !== 'locks' || run.ending || woken.has(run.id)) continue;
      const isHeldUp = ({ name, ticket }) =>
        locks.some((other) => other.name === name && other.ticket < ticket) ||
        resources.some((resource) => resource.name === name && resource.detail);
      assert.ok(locks.filter(({ runId }) => runId === run.id).some(isHeldUp), 'A run whose turn has come is woken.');
    }
  }

  #checkRun(run) {
    const { id, state, ending, closedAt } = run;
    const { runs, approvals, jobs, locks, inbox } = this.store.tables;
    const before = this.#before.get(id);
    const own = (rows) => rows.filter(({ runId }) => runId === id);
    this.#stays(id, ending, 'An ending is written once.');
    assert.ok(this.store.run(run.rootId).revision > (this.#before.get(run.rootId)?.revision ?? 0), 'A change shows.');

    const pending = approvals.filter(({ status, detail }) => status === 'pending' && detail.lineage.includes(id));
    const running = own(jobs).filter(({ stage }) => stage === 'running');
    assert.deepEqual([state.approvals, state.jobs], [pending.length, running.length]);
    const waitsOf = (kind) => Object.keys(state.waits).filter((key) => state.waits[key].kind === kind);
    assert.deepEqual(
      waitsOf('approval').sort(),
      own(pending)
        .map(({ callId }) => callId)
        .sort(),
    );
    assert.deepEqual(waitsOf('job').sort(), running.map(({ callId }) => callId ?? 'step').sort());
    if (pending.length > 0) assert.match(run.status, /^(awaiting_approval|paused)$/);

    this.#checkWaits(run, own, waitsOf);

    if (state.turn > 0 && closedAt === null)
      assert.ok(
        own(locks).every(({ held }) => held),
        'Work needs the locks.',
      );
    if (state.fence !== undefined && before?.state.fence === undefined && !run.parentId) {
      for (const { name } of own(locks)) {
        assert.ok(state.fence > (this.#fences.get(name) ?? 0), 'Fence numbers rise.');
        this.#fences.set(name, state.fence);
        const { detail, closedAs } = this.store.tables.resources.find((resource) => resource.name === name);
        const mayGoOn = closedAs === 'done' && run.spec.whenClosed === 'continue';
        assert.ok(!detail && (!closedAs || mayGoOn), 'Nobody takes a resource that is blocked or closed.');
      }
    }
    const children = runs.filter(({ parentId }) => parentId === id);
    if (ending)
      assert.ok(
        children.every((child) => child.ending),
        'A stop reaches every sub-agent.',
      );
    if (ending?.status === 'aborted' || (ending?.status === 'completed' && !ending.reason)) {
      assert.ok(
        own(inbox).every(({ status }) => status !== 'queued'),
        'A message is answered or returned.',
      );
    }
    if (closedAt !== null && before?.closedAt === null) this.#checkClosed(run, children, own);
  }

  #checkWaits({ id, state, ending, closedAt, threadId }, own, waitsOf) {
    const { questions, calls, entries, inbox } = this.store.tables;
    const pending = questions.filter(({ status, detail }) => status === 'pending' && detail.lineage.includes(id));
    assert.equal(state.questions ?? 0, pending.length);
    assert.deepEqual(
      waitsOf('question').sort(),
      own(pending)
        .map(({ callId }) => callId)
        .sort(),
    );
    assert.ok(!ending || pending.length === 0, 'A stop closes every question.');
    const isSteered = inbox.some(
      (it) => it.kind === 'steer' && it.status === 'queued' && (it.runId ?? it.threadId) === (it.runId ? id : threadId),
    );
    assert.ok(!isSteered || [...waitsOf('sleep'), ...waitsOf('task')].length === 0, 'No steer is slept through.');

    const tasks = own(calls).filter(({ detail }) => detail.task);
    for (const task of tasks) {
      const told = entries.filter(({ body }) => body.task?.toolCallId === task.id).length;
      const isOwed = (state.tasks ?? []).some(({ callId }) => callId === task.id);
      assert.equal(told + Number(isOwed), 1, "A task's result is told once, or is still to be.");
      assert.ok(!isOwed || closedAt === null, 'A run that has closed has told every result.');
      assert.ok(!isOwed || ending?.status !== 'completed' || ending.reason, 'No run completes before its tasks.');
    }
  }

  #checkClosed(run, children, own) {
    const { jobs, locks, cleanups, entries, calls } = this.store.tables;
    assert.equal(run.status, run.ending.status);
    assert.deepEqual([own(locks), own(cleanups), run.state.waits], [[], [], {}], 'A run leaves nothing behind.');
    assert.ok(
      children.every(({ closedAt }) => closedAt !== null),
      'A parent unlocks after its children.',
    );
    for (const { stage, retryAt } of own(jobs)) {
      assert.ok(stage !== 'intended' && stage !== 'running' && (stage !== 'cancelling' || retryAt), 'No job is left.');
    }
    const parts = own(entries).flatMap(({ body }) =>
      Array.isArray(body.message?.content) ? body.message.content : [],
    );
    const idsOf = (type) => parts.filter((part) => part.type === type).map(({ toolCallId }) => toolCallId);
    assert.deepEqual(idsOf('tool-result'), idsOf('tool-call'), 'Every call has one result, in call order.');
    for (const { id, answer } of own(calls)) {
      const isSaidNotToHaveRun = answer.outcome === 'denied' || /before it started/.test(answer.output.value);
      assert.ok(!(isSaidNotToHaveRun && this.#effects.has(id)), 'The model is not told that an effect did not happen.');
    }
  }
}
