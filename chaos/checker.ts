// Judges a campaign by what the tools logged, what the provider saw and what users were told. It imports nothing of Reins.

/** Those of the agent `limited`. */
export const LIMITS = { runs: 2, requests: 5, windowMs: 2000 };
const UNSAFE = new Set(['charge', 'stamp', 'refund', 'audit', 'report', 'lookUp', 'hog', 'sandbox', 'job_start']);
const EXPECTED_ERRORS = {
  lead: ['deadline_exceeded', 'provider_unavailable', 'guardrail_tripped'],
  deferred: ['deadline_exceeded', 'provider_unavailable', 'provider_lost', 'guardrail_tripped'],
  limited: ['deadline_exceeded', 'provider_unavailable', 'guardrail_tripped'],
  external: ['deadline_exceeded', 'provider_lost'],
  poison: ['crash_loop'],
};

const ANSWERED = ['stop', 'tool-calls'];
const WHOLE_ANSWER = /^(Now|EMBARGOED\.) 1 2 3 4 (task|sub):\w+\/\d+$/;
const START_OF_ANSWER = /^(|Let me|(Now|EMBARGOED\.) (1 (2 (3 (4 )?)?)?)?)$/;

const of = (log, what) => log.filter((line) => line.what === what);
const keysOf = (log, ...whats) => new Set(whats.flatMap((what) => of(log, what)).map(({ key }) => key));
const count = (texts, message) => texts.filter((text) => text === message).length;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

/** Whether the request for the next answer held a task's message. A paused turn takes one even after its `turn_start`. */
function wasHeard(message, events, provider) {
  const later = events.filter(({ cursor }) => cursor > message.cursor);
  const end = later.findIndex(({ type, finishReason }) => type === 'turn_end' && ANSWERED.includes(finishReason));
  if (end < 0) return false;
  const turn = later.slice(0, end);
  // A summary may have taken its place.
  if (turn.some(({ type }) => type === 'compaction_end')) return true;
  const streamed = turn.map(({ type, text }) => (type === 'text_delta' ? text : '')).join('');
  return provider.tasks.has(`${streamed.split(' ').at(-1)} ${message.text}`);
}

/** Each check yields a sentence for each violation. */
export const CHECKS = {
  *'every run ends'({ unended, openWorkflows }) {
    for (const { plan, status } of unended) yield `${plan} has no result: ${JSON.stringify(status)}`;
    for (const id of openWorkflows) yield `Workflow ${id} is still running.`;
  },

  *'a run stops while every slot is taken'({ plays }) {
    for (const { plan, wasStarved, wereSlotsFree } of plays) {
      if (wasStarved) yield `${plan} settled only once slots were free.`;
      if (wereSlotsFree) yield `${plan} proves nothing: the slots were not full.`;
    }
  },

  *'runs go on after connections go silent'({ plays }) {
    for (const { plan, hung } of plays) if (hung) yield `${plan} did not end after the silence.`;
  },

  // A redacted result is nowhere. A forbidden message may only go back to its sender. Answers stream before they are judged.
  *'nothing withheld comes out'({ plays, events, threads, provider }) {
    const found = (pattern, where, value) =>
      (JSON.stringify(value).match(pattern) ?? []).map((text) => `${text} is in ${where}.`);
    for (const text of provider.withheld) yield `${text} is in a request.`;
    for (const { plan, result } of plays) {
      yield* found(/SECRET-\w+/g, `the result of ${plan}`, result);
      yield* found(/FORBIDDEN-\w+|EMBARGOED/g, `the result of ${plan}`, { ...result, returned: [] });
    }
    for (const event of events) {
      const where = `a ${event.type} event`;
      yield* found(/SECRET-\w+/g, where, event);
      yield* found(/FORBIDDEN-\w+/g, where, { ...event, returned: [] });
      // This is where a sub-agent's result goes.
      if (/^(tool|task)_end$/.test(event.type)) yield* found(/EMBARGOED/g, where, event);
    }
    for (const [id, { messages }] of threads) yield* found(/(SECRET|FORBIDDEN)-\w+/g, `thread ${id}`, messages);
  },

  *'no limit is exceeded'({ provider: { limited } }) {
    for (const { at } of limited) {
      const inWindow = limited.filter((it) => it.at >= at && it.at < at + LIMITS.windowMs).length;
      if (inWindow > LIMITS.requests) yield `The window from ${at} has ${inWindow} requests.`;
      const atWork = new Set(limited.filter((it) => it.plan && it.at <= at && at < it.endedAt).map(({ plan }) => plan));
      if (atWork.size > LIMITS.runs) yield `${[...atWork]} were all at work at ${at}.`;
    }
  },

  *'no run begins before its time'({ plays, events }) {
    for (const { id, plan, startAt } of plays.filter((play) => play.startAt)) {
      const first = events.find(({ type, runId }) => type === 'turn_start' && runId === id);
      if (first && new Date(first.time) < startAt) yield `${plan} began at ${first.time}.`;
    }
  },

  *'two versions serve one run'({ events }) {
    for (const { type, runId, output } of events) {
      if (type === 'tool_end' && /There is no tool|unknown_agent/.test(JSON.stringify(output)))
        yield `Run ${runId} was told ${JSON.stringify(output)}`;
    }
  },

  *'no unsafe tool runs twice'({ log }) {
    for (const [key, lines] of groupBy(
      log.filter(({ what }) => UNSAFE.has(what)),
      ({ key }) => key,
    )) {
      if (lines.length > 1) yield `${lines[0].what} ${key} ran ${lines.length} times.`;
    }
    for (const [key, lines] of groupBy(of(log, 'read'), ({ key }) => key)) {
      if (lines.some(({ toolCallId }) => toolCallId !== lines[0].toolCallId))
        yield `read ${key} was repeated with another id.`;
    }
  },

  *'a tool that reconciles takes effect exactly once, or is known not to have'({ ledger, effects, events }) {
    for (const { toolCallId, tool, outcome, jobId } of effects.filter(({ tool }) =>
      ['transfer', 'release'].includes(tool),
    )) {
      const applied = ledger.filter((it) => it.toolCallId === toolCallId && it.word === 'applied').length;
      // A job that was made and then cancelled has been started once too.
      const wasMade = events.some((it) => it.type === 'job_end' && it.jobId === jobId && it.outcome !== 'failed');
      const isRight = outcome !== 'unknown' && applied === Number(outcome === 'ok' || wasMade);
      if (!isRight) yield `${tool} ${toolCallId} took effect ${applied} times, and ended ${outcome}.`;
      if (jobId && events.some(({ code, message }) => code === 'possible_orphan' && message.includes(jobId)))
        yield `The job of ${toolCallId} was reported as a possible orphan.`;
    }
  },

  *'nothing starts under a pause'({ stops, log, events }) {
    for (const { id, tool, inFlight, from, to } of stops) {
      for (const { what, at, toolCallId } of log.filter((line) => line.toolCallId && from < line.at && line.at < to)) {
        const isHeld =
          tool === undefined ||
          (what === tool && !events.some((it) => it.tool === 'release' && it.toolCallId === toolCallId));
        if (isHeld && !inFlight.some((it) => it.toolCallId === toolCallId))
          yield `${what} ${toolCallId} began at ${at}, and is not in ${id}.`;
      }
    }
    for (const [runId, own] of groupBy(events, ({ runId }) => runId)) {
      let isPaused = false;
      for (const { type, pauseId, agent } of own) {
        if (/^(paused|resumed)$/.test(type) && !pauseId) isPaused = type === 'paused';
        if (isPaused && /^(turn|job)_start$/.test(type) && agent !== 'external')
          yield `${runId} had a ${type} while it was paused.`;
      }
    }
  },

  *'two retries at once give one run'({ plays }) {
    for (const { plan, ids = [] } of plays) if (new Set(ids).size > 1) yield `${plan} was retried as ${ids}.`;
  },

  *'no effect is unapproved'({ log, approved, external }) {
    for (const path of external.written) if (!approved.has(path)) yield `An external agent wrote ${path} unapproved.`;
    for (const { key, at } of of(log, 'refund')) if (!(approved.get(key) <= at)) yield `refund ${key} ran unapproved.`;
  },

  *'no accepted message is lost'({ plays, threads, provider, external }) {
    const prompted = new Set(external.prompts.flatMap((text) => text.match(/steer-\w+/g) ?? []));
    // What a run has handed back is its retry's from then on.
    const kept = plays.filter(({ isRetried }) => !isRetried);
    for (const { plan, thread, input, accepted, result, isRetried } of plays) {
      const returned = result.returned.map(({ text }) => text);
      const { transcript, inbox } = threads.get(thread);
      const given = count([...transcript, ...(result.undeliveredInput ?? []).map(({ content }) => content)], input);
      if (given !== 1 && !isRetried) yield `The input of ${plan} is in ${given} places.`;
      for (const message of accepted) {
        const places = count(
          [...transcript, ...inbox, ...kept.flatMap((it) => it.result.returned.map(({ text }) => text))],
          message,
        );
        if (places !== 1) yield `${message} is in ${places} places.`;
        if (result.status === 'completed' && !provider.messages.has(message) && !prompted.has(message))
          yield `${plan} completed without ${message}.`;
        if (result.status !== 'aborted' && returned.includes(message))
          yield `${plan} returned ${message} with no abort.`;
      }
    }
    for (const [id, { transcript }] of threads) {
      if (new Set(transcript).size < transcript.length) yield `Thread ${id} has a message twice.`;
    }
  },

  *'readers get each token once, in order'({ events }) {
    for (const [runId, own] of groupBy(events, ({ runId }) => runId)) {
      let [text, isStreamed] = ['', false];
      for (const event of own) {
        if (event.type === 'text_delta') text += event.text;
        if (!['turn_start', 'reset', 'turn_end', 'run_end'].includes(event.type)) continue;
        const isAnswered = ANSWERED.includes(event.finishReason);
        const isRight = WHOLE_ANSWER.test(text) || (!isAnswered && START_OF_ANSWER.test(text));
        if (isStreamed && !isRight) yield `Run ${runId} streamed "${text}" before its ${event.type}.`;
        if (event.type === 'turn_start') isStreamed = !['deferred', 'external'].includes(event.agent);
        text = '';
      }
    }
  },

  *'a question closes once, and the model gets that answer'({ events }) {
    for (const { question } of events.filter(({ type }) => type === 'question_asked')) {
      const { toolCallId } = question;
      const closed = events.filter((it) => it.type === 'question_closed' && it.question.toolCallId === toolCallId);
      const { outcome, output } = events.find((it) => it.type === 'tool_end' && it.toolCallId === toolCallId) ?? {};
      if (closed.length !== 1) yield `The question of ${toolCallId} closed ${closed.length} times.`;
      else if (outcome === 'ok' && output.value !== closed[0].question.value)
        yield `${toolCallId} got ${output.value}.`;
    }
  },

  *"a task's result is told once, before its run ends"({ events, provider }) {
    for (const [runId, own] of groupBy(events, ({ runId }) => runId)) {
      for (const { taskId } of own.filter(({ type }) => type === 'task_start')) {
        const told = own.filter(({ kind, text }) => kind === 'task' && text.startsWith(`Background task ${taskId} `));
        if (told.length !== 1) yield `Task ${taskId} of ${runId} was told ${told.length} times.`;
        else if (own.at(-1).status === 'completed' && !wasHeard(told[0], own, provider))
          yield `${runId} completed without hearing of ${taskId}.`;
      }
    }
  },

  *'no provider request is invalid'({ provider }) {
    yield* provider.violations;
  },

  *'no job is left open'({ log, events, plays, deferredJobs }) {
    for (const [plan, open] of groupBy(
      deferredJobs.filter(({ isOpen }) => isOpen),
      ({ plan }) => plan,
    )) {
      const warnings = plays.flatMap((play) => (play.plan === plan ? play.result.warnings : []));
      if (open.length > warnings.filter(({ code }) => code === 'possible_orphan').length)
        yield `${plan} has a deferred request open, and it was not reported as a possible orphan.`;
    }
    const ended = keysOf(log, 'job_done', 'job_cancel');
    for (const { key, toolCallId } of of(log, 'job_start')) {
      if (ended.has(key)) continue;
      const { jobId } = events.find((event) => event.type === 'job_start' && event.toolCallId === toolCallId) ?? {};
      const isReported = events.some(({ code, message }) => code === 'possible_orphan' && message.includes(jobId));
      if (!isReported) yield `Job ${key} is open, and was not reported as a possible orphan.`;
    }
  },

  *'every cleanup runs'({ log }) {
    const cleaned = keysOf(log, 'cleanup');
    for (const { key } of of(log, 'sandbox')) if (!cleaned.has(key)) yield `Sandbox ${key} was not dropped.`;
  },

  *'no process is left'({ external }) {
    yield* external.running;
  },

  *'no lock is shared or left'({ log, plays, resources }) {
    for (const { key, holder, waiters } of resources) {
      if (holder || waiters.length > 0) yield `Resource ${key} is still held or waited for.`;
    }
    const holds = plays.flatMap((play) => {
      const isOwn = ({ at }) => (play.earlier ? at > play.earlier.closedAt : !play.isRetried || at <= play.closedAt);
      const first = log.find((line) => UNSAFE.has(line.what) && line.plan === play.plan && isOwn(line));
      return first ? [...new Set([play.thread, ...play.locks])].map((lock) => ({ ...play, ...first, lock })) : [];
    });
    for (const [lock, holders] of groupBy(holds, ({ lock }) => lock)) {
      for (const [index, next] of holders.sort((a, b) => a.fence - b.fence).entries()) {
        const before = holders[index - 1];
        if (before && (before.fence === next.fence || next.at < before.closedAt)) {
          yield `${next.plan} acted on ${lock} while ${before.plan} held it.`;
        }
      }
    }
  },

  *'each run has exactly one result'({ log, plays, events }) {
    const notified = new Map(groupBy(of(log, 'run_end'), ({ runId }) => runId));
    for (const [runId, own] of groupBy(events, ({ runId }) => runId)) {
      const ends = own.filter(({ type }) => type === 'run_end');
      if (ends.length !== 1 || own.at(-1) !== ends[0])
        yield `Run ${runId} has ${ends.length} ends, or events after it.`;
      const told = new Set(notified.get(runId)?.map(({ status }) => status));
      if (told.size !== 1 || !told.has(ends[0]?.status)) yield `onRunEnd of ${runId} was told [${[...told]}].`;
    }
    const roots = new Set(plays.map(({ id }) => id));
    for (const { type, runId, error } of events) {
      if (type === 'run_end' && error && !roots.has(runId) && !EXPECTED_ERRORS.lead.includes(error.code))
        yield `Sub-agent ${runId} failed ${error.code}: ${error.message}`;
    }
    for (const { plan, agent, did, isAborted, result } of plays) {
      const { status, error } = result;
      if (isAborted && status !== 'aborted') yield `${plan} ended ${status} after its abort was accepted.`;
      if (
        status === 'aborted' &&
        !result.reason?.startsWith('Interrupted by') &&
        !did.some((name) => /abort|cancel/.test(name))
      )
        yield `${plan} was aborted by nobody.`;
      if (status === 'orphaned' && !did.includes('terminate')) yield `${plan} was taken for dead while it lived.`;
      if (error && !EXPECTED_ERRORS[agent].includes(error.code)) yield `${plan} failed ${error.code}: ${error.message}`;
    }
  },

  *'only a poison run crashes workers, and five at most'({ crashes, log }) {
    const kills = of(log, 'poison');
    for (const { pid, how } of crashes) if (!kills.some((it) => it.pid === pid)) yield `A worker ended with ${how}.`;
    for (const [plan, { length }] of groupBy(kills, ({ plan }) => plan)) {
      if (length > 5) yield `${plan} killed ${length} workers.`;
    }
  },
};

export function check(evidence) {
  return Object.entries(CHECKS).flatMap(([promise, find]) =>
    [...find(evidence)].map((finding) => ({ promise, finding })),
  );
}
