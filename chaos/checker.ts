// Judges a campaign by what the tools logged, what the provider saw and what users were told. It imports nothing of Reins.

const UNSAFE = new Set(['charge', 'stamp', 'refund', 'sandbox', 'job_start']);
const EXPECTED_ERRORS = new Set(['deadline_exceeded', 'provider_unavailable']);

const of = (log, what) => log.filter((line) => line.what === what);
const keysOf = (log, ...whats) => new Set(whats.flatMap((what) => of(log, what)).map(({ key }) => key));
const count = (texts, message) => texts.filter((text) => text === message).length;

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) groups.set(keyOf(item), [...(groups.get(keyOf(item)) ?? []), item]);
  return [...groups];
}

/** Each check yields a sentence for each violation. */
const CHECKS = {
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

  *'no effect is unapproved'({ log, approved }) {
    for (const { key, at } of of(log, 'refund')) if (!(approved.get(key) <= at)) yield `refund ${key} ran unapproved.`;
  },

  *'no accepted message is lost'({ plays, threads, provider }) {
    for (const { plan, thread, accepted, result } of plays) {
      const returned = result.returned.map(({ text }) => text);
      const { transcript, inbox } = threads.get(thread);
      for (const message of accepted) {
        const places = count(
          [...transcript, ...inbox, ...plays.flatMap((it) => it.result.returned.map(({ text }) => text))],
          message,
        );
        if (places !== 1) yield `${message} is in ${places} places.`;
        if (result.status === 'completed' && !provider.messages.has(message))
          yield `${plan} completed without ${message}.`;
        if (result.status !== 'aborted' && returned.includes(message))
          yield `${plan} returned ${message} with no abort.`;
      }
    }
    for (const [id, { transcript }] of threads) {
      if (new Set(transcript).size < transcript.length) yield `Thread ${id} has a message twice.`;
    }
  },

  *'no provider request is invalid'({ provider }) {
    yield* provider.violations;
  },

  *'no job is left open'({ log, events }) {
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

  *'no lock is shared or left'({ log, plays, resources }) {
    for (const { key, holder, waiters } of resources) {
      if (holder || waiters.length > 0) yield `Resource ${key} is still held or waited for.`;
    }
    const firstEffects = new Map(
      log
        .filter(({ what }) => UNSAFE.has(what))
        .reverse()
        .map((line) => [line.plan, line]),
    );
    const holds = plays
      .filter(({ plan }) => firstEffects.has(plan))
      .flatMap((play) =>
        [...new Set([play.thread, ...play.locks])].map((lock) => ({ ...play, ...firstEffects.get(play.plan), lock })),
      );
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
    for (const { plan, did, isAborted, result } of plays) {
      const { status, error } = result;
      if (isAborted && status !== 'aborted') yield `${plan} ended ${status} after its abort was accepted.`;
      if (status === 'aborted' && !did.some((name) => /abort|cancel/.test(name)))
        yield `${plan} was aborted by nobody.`;
      if (status === 'orphaned' && !did.includes('terminate')) yield `${plan} was taken for dead while it lived.`;
      if (error && !EXPECTED_ERRORS.has(error.code)) yield `${plan} failed ${error.code}: ${error.message}`;
    }
  },

  *'no worker crashes'({ workerProblems }) {
    yield* workerProblems;
  },
};

export function check(evidence) {
  return Object.entries(CHECKS).flatMap(([promise, find]) =>
    [...find(evidence)].map((finding) => ({ promise, finding })),
  );
}
