import { cpus } from 'node:os';

export function quantile(values, q) {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (sorted.length - 1) * q;
  const [below, above] = [sorted[Math.floor(at)], sorted[Math.ceil(at)]];
  return below + (above - below) * (at % 1);
}

export const median = (values) => quantile(values, 0.5);

/** A measured value with the range of its samples. `q` is the quantile that stands for them. */
export function figure(name, unit, samples, q = 0.5) {
  // Not by spreading: the tokens of many streams are more than a call can take as arguments.
  const [min, max] = [quantile(samples, 0), quantile(samples, 1)];
  return { name, unit, value: quantile(samples, q), min, max, samples: samples.length };
}

export const atMost = (name, value, limit) => ({ name, value, target: `≤ ${limit}`, met: value <= limit });
export const atLeast = (name, value, limit) => ({ name, value, target: `≥ ${limit}`, met: value >= limit });

export async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** What `work` gives, and for what share of its time the machine's cores were busy. */
export async function withBusyShare(work) {
  const read = () => {
    const total = (ms) => cpus().reduce((sum, { times }) => sum + ms(times), 0);
    return { busy: total(({ user, nice, sys, irq }) => user + nice + sys + irq), idle: total(({ idle }) => idle) };
  };
  const before = read();
  const value = await work();
  const after = read();
  const [busy, idle] = [after.busy - before.busy, after.idle - before.idle];
  return { value, busy: busy / (busy + idle) };
}

/** Measures each contender once a round, starting with another each time, so that drift favours none. */
export async function inTurns(rounds, contenders, measure) {
  const samples = new Map(contenders.map((contender) => [contender, []]));
  for (let round = 0; round < rounds; round++) {
    for (const index of contenders.keys()) {
      const contender = contenders[(index + round) % contenders.length];
      samples.get(contender).push(await measure(contender));
    }
  }
  return contenders.map((contender) => samples.get(contender));
}

/** Calls `work` for 0 to `count - 1`, with at most `width` calls at a time. */
export async function forEach(count, width, work) {
  let next = 0;
  const lane = async () => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: width }, lane));
}
