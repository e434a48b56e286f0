import fc from 'fast-check';
import { expect, test } from 'vitest';
import { planGrants } from '../../src/domain/limits/grants.js';
import { stricterOf } from '../../src/domain/limits/records.js';

const NOW = 1_000_000;
const place = (name, most) => ({ kind: 'place', limit: name, name, most });
const rate = (name, terms, tokens = 0) => ({ kind: 'rate', limit: name, name, windowMs: 1000, ...terms, tokens });

let arrivals = 0;
function ticket(tenant, needs, more = {}) {
  const id = `t${++arrivals}`;
  const lane = `${tenant} ${needs.map(({ name }) => name)}`;
  const detail = { needs: needs.map((need) => ({ holder: id, ...need })) };
  return { id, tenant, lane, priority: 3, arrivedAt: arrivals, stage: 'waiting', detail, ...more };
}

const plan = (heads, more) =>
  planGrants({ heads, perLane: 100, inUse: [], rateUse: [], throttles: [], turns: [], ...more }, NOW);

test('small requests do not starve a large one that is first', () => {
  const limit = (tokens) => [rate('r', { mostTokens: 100 }, tokens)];
  const rateUse = [{ name: 'r', expiresAt: NOW + 500, requests: 1, tokens: 50 }];
  expect(plan([ticket('a', limit(90)), ticket('b', limit(10))], { rateUse })).toMatchObject({
    granted: [],
    nextAt: NOW + 500,
  });
});

test('a low priority gains nothing by waiting', () => {
  const heads = [
    ticket('a', [place('p', 1)], { priority: 4, arrivedAt: NOW - 365 * 86_400_000 }),
    ticket('b', [place('p', 1)], { priority: 3, arrivedAt: NOW }),
  ];
  expect(plan(heads).granted).toEqual([heads[1]]);
});

test('a tenant that is at its own limit keeps nobody from a shared one', () => {
  const shared = rate('shared', { mostRequests: 5 });
  const heads = [ticket('a', [place('of a', 1), shared]), ticket('b', [place('of b', 1), shared])];
  expect(plan(heads, { inUse: [ticket('a', [place('of a', 1)], { stage: 'held' })] }).granted).toEqual([heads[1]]);
});

test('those who have a place do not use up the rate that the first in line for it needs', () => {
  const needs = (tokens, holder) => [{ ...place('p', 1), holder }, rate('r', { mostTokens: 100 }, tokens)];
  const inUse = [ticket('b', [{ ...place('p', 1), holder: 'small' }], { stage: 'held' })];
  const grantsTo = (tokens) => plan([ticket('a', needs(90, 'large')), ticket('b', needs(tokens, 'small'))], { inUse });
  expect(grantsTo(10).granted).toHaveLength(1);
  expect(grantsTo(11)).toMatchObject({ granted: [], inTheWay: inUse });
});

test("a call that lacks its agent's place keeps one of its tool's from lower priorities, and only from those", () => {
  const urgent = ticket('a', [{ ...place('agent', 1), holder: 'run' }, place('tool', 2)], {
    runId: 'run',
    priority: 2,
  });
  const inUse = [ticket('b', [place('agent', 1)], { stage: 'held' })];
  const grantsAt = (priority) =>
    plan([urgent, ...[1, 2].map(() => ticket('b', [place('tool', 2)], { priority }))], { inUse }).granted.length;
  expect([grantsAt(3), grantsAt(2)]).toEqual([1, 2]);
});

test('a tenant that one limit serves often does not lose its turn at another', () => {
  const needs = [place('p', 1), rate('shared', { mostRequests: 9 })];
  const turns = [
    { tenant: 'busy', name: 'p', served: 1 },
    { tenant: 'busy', name: 'shared', served: 9 },
    { tenant: 'other', name: 'p', served: 2 },
    { tenant: 'other', name: 'shared', served: 2 },
  ];
  expect(plan([ticket('other', needs), ticket('busy', needs)], { turns }).granted).toMatchObject([{ tenant: 'busy' }]);
});

test('a lane that has run out of heads ends the pass, so that its next ticket is not overtaken', () => {
  const heads = [1, 1, 3].map((priority, index) => ticket(index < 2 ? 'a' : 'b', [place('p', 9)], { priority }));
  expect(plan(heads, { perLane: 2 })).toMatchObject({ granted: heads.slice(0, 2), hasMore: true });
});

test('a grant that nobody takes is announced again, after pauses that double', () => {
  const isReminded = (grantedAgo, wokenAgo) =>
    plan([], { inUse: [ticket('a', [], { stage: 'granted', grantedAt: NOW - grantedAgo, wokenAt: NOW - wokenAgo })] })
      .reminded.length > 0;
  expect([
    isReminded(2000, 2000),
    isReminded(3000, 3000),
    isReminded(23_000, 11_000),
    isReminded(24_000, 12_000),
  ]).toEqual([false, true, false, true]);
});

test('whatever waits, no limit is passed, no room is wasted and tenants are served alike', () => {
  const asked = fc.record({ tenant: fc.constantFrom('a', 'b', 'c'), tokens: fc.integer({ min: 1, max: 40 }) });
  const limits = fc.record({ places: fc.integer({ min: 1, max: 12 }), mostTokens: fc.integer({ min: 40, max: 300 }) });
  const property = fc.property(
    fc.array(asked, { maxLength: 30, size: 'max' }),
    limits,
    (all, { places, mostTokens }) => {
      const heads = all.map(({ tenant, tokens }) =>
        ticket(tenant, [place('p', places), rate('r', { mostTokens }, tokens)]),
      );
      const { granted } = plan(heads);
      const tokens = granted.reduce((sum, { detail }) => sum + detail.needs[1].tokens, 0);
      expect(granted.length).toBeLessThanOrEqual(places);
      expect(tokens).toBeLessThanOrEqual(mostTokens);
      expect(granted.length === heads.length || granted.length === places || tokens + 40 > mostTokens).toBe(true);
      const of = (tickets, tenant) => tickets.filter((it) => it.tenant === tenant);
      const most = Math.max(...[...'abc'].map((tenant) => of(granted, tenant).length));
      for (const tenant of 'abc') {
        expect(of(granted, tenant)).toEqual(of(heads, tenant).slice(0, of(granted, tenant).length));
        expect(of(granted, tenant).length).toBeGreaterThanOrEqual(Math.min(most - 1, of(heads, tenant).length));
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('the stricter of two definitions has the lower of each number', () => {
  const rate = { kind: 'rate', tokens: 5, mostRequests: 10 };
  expect(stricterOf(rate, { ...rate, mostRequests: 20, mostTokens: 7 })).toEqual({ ...rate, mostTokens: 7 });
});
