import { z } from 'zod';
import { ReinsError } from '../protocol/errors.js';
import type { UsageQuery } from '../protocol/usage-query.js';
import { periodShape, splitGroups, usageQuerySchema } from '../protocol/usage-query.js';
import { route } from './route.js';
import { schemas } from './schemas.js';

const usageParams = z.strictObject({
  ...periodShape,
  groupBy: z.string().optional().describe('Any of day, agent, model and label:<name>, with commas.'),
});

export const tenantRoutes = [
  route({
    id: 'getUsage',
    method: 'GET',
    path: '/usage',
    summary: "Read what the tenant's model requests have used",
    query: usageParams,
    replies: { 200: { description: 'One row for each group.', json: schemas.UsageRows } },
    async handle({ caller, query: { groupBy, ...period } }) {
      const given = { ...period, groupBy: groupBy === undefined ? undefined : splitGroups(groupBy) };
      const query = caller.scope.parse(usageQuerySchema, given, 'The query') as UsageQuery;
      await caller.permit({ type: 'usage.read', query });
      return { items: await caller.reins.usage(query) };
    },
  }),
  route({
    id: 'getBudget',
    method: 'GET',
    path: '/budgets/{key}',
    summary: "Read what has been spent under a budget's key",
    replies: { 200: { description: 'Zero for a key that has not been used.', json: schemas.BudgetTotal } },
    async handle({ caller, params: { key } }) {
      await caller.permit({ type: 'budget.read', key });
      return caller.reins.budgets.get(key);
    },
  }),
  route({
    id: 'eraseTenant',
    method: 'POST',
    path: '/tenant/erase',
    // Whoever names another tenant here must be refused, and not have their own erased.
    body: schemas.EraseRequest,
    summary: "Abort the tenant's runs, erase its content and destroy its key",
    replies: { 200: { description: 'The tenant is erased.', json: schemas.Erasure } },
    async handle({ caller, settings }) {
      // An `allow` that says yes to everything was not written with this in mind.
      if (!settings.allowErase) throw new ReinsError('forbidden', 'The handler was made without `allowErase`.');
      await caller.permit({ type: 'tenant.erase' });
      return caller.reins.eraseTenant();
    },
  }),
];
