import type { Registered } from '../../agent/agent-options.js';
import { hasLimits, limitsOn } from '../../agent/limits.js';
import { admitRequest, admitToWork } from '../../domain/limits/passing.js';
import { arrivedBy, correctCharges, withTokens } from '../../domain/limits/rates.js';
import type { Charge, Need } from '../../domain/limits/records.js';
import { isDormant } from '../../domain/limits/records.js';
import { missingOf } from '../../domain/limits/tickets.js';
import { ReinsError } from '../../protocol/errors.js';
import { MAX_KEY_LENGTH } from '../../protocol/limits.js';
import type { Delta, ModelRequest, ModelResponse } from '../../protocol/model.js';
import { clip, quote } from '../../protocol/text.js';
import { untilAborted } from '../../protocol/timers.js';
import { STEP } from '../../protocol/wire.js';
import { throttleNameOf } from '../../providers/model/account.js';
import { modelName } from '../../providers/model/model-table.js';
import { ProviderError } from '../../providers/model/provider-error.js';
import { needsOf, placeOf, tryTwice } from '../runtime/limits.js';
import type { Step } from './step.js';

/** What an answer is taken to need where `maxOutputTokens` does not say. */
const USUAL_ANSWER_TOKENS = 1000;

/** Takes the run's place among those of its agent, before any of its code runs. Returns false if it has to wait. */
export async function takePlace(step: Step): Promise<boolean> {
  const { attempt, agent, run } = step;
  if (run.state.place || !(agent.concurrency || run.state.hasTickets)) return true;
  const needs = await placeOf(attempt, await step.context(), agent);
  const { ticket } = await tryTwice(attempt, (parks) =>
    step.write((draft, current) => admitToWork(draft, current, { needs, parks })),
  );
  return ticket === undefined;
}

/**
 * Gets a request past the agent's limits and its provider's throttling. Returns nothing if it may not be made now: the
 * run is parked, or has gone on to a fallback.
 *
 * @param inputTokens An estimate, as is `answerTokens`.
 */
export async function permitRequest(
  step: Step,
  request: ModelRequest,
  inputTokens: () => number,
  answerTokens = USUAL_ANSWER_TOKENS,
) {
  const { attempt, agent, run } = step;
  const isLimited = hasLimits(agent) || run.state.hasTickets;
  const throttle = isLimited || step.throttles.length > 0 ? await throttleOver(step, request) : [];
  const isThrottled = !throttle.every(isDormant);
  if (!isLimited && !isThrottled) return new Permit(step, request, []);

  const limits = limitsOn('agent', agent.name, agent);
  const tokens = tokensToReserve(agent, request, inputTokens, answerTokens);
  const needs = [...(await needsOf(attempt, await step.context(), limits, { holder: run.id, tokens })), ...throttle];
  if (!run.state.waits[STEP] && missingOf(run, needs).length === 0) return new Permit(step, request, []);
  const rules = isThrottled ? await step.retryRules() : undefined;
  const passage = await tryTwice(attempt, (parks) =>
    step.write((draft, current) => admitRequest(draft, current, { needs, parks }, rules)),
  );
  return passage && passage.ticket === undefined ? new Permit(step, request, passage.charges) : undefined;
}

async function throttleOver({ throttles, run, attempt, agent }: Step, request: ModelRequest): Promise<Need[]> {
  const name = await untilAborted(attempt.signal, () => throttleNameOf(request, run.tenant));
  const limit = `throttle:${clip(modelName(request.model), MAX_KEY_LENGTH)}`;
  const throttling = throttles.find((it) => it.name === name);
  // A run with a fallback has to learn of a 429 when its turn comes. Waking any other would only put it back to sleep.
  return throttling || !agent.fallbacks ? [{ kind: 'throttle', name, limit, ...throttling }] : [];
}

function tokensToReserve(
  agent: Registered,
  request: ModelRequest,
  inputTokens: () => number,
  answerTokens: number,
): number {
  const most = agent.rateLimit?.tokens;
  if (most === undefined) return 0;
  const input = Math.ceil(inputTokens());
  assertFitsRateLimit(agent, request, input);
  return Math.min(input + (request.settings.maxOutputTokens ?? answerTokens), most);
}

export function assertFitsRateLimit({ name, rateLimit }: Registered, { settings }: ModelRequest, input: number): void {
  const [most, output] = [rateLimit?.tokens ?? Infinity, settings.maxOutputTokens];
  if (input + (output ?? 0) <= most) return;
  const size = `about ${input} tokens${output ? ` and a maxOutputTokens of ${output}` : ''}`;
  throw new ReinsError(
    'too_large',
    `The request has ${size}, and could never fit the ${most} tokens of the rateLimit of agent ${quote(name)}. Send less, or raise the limit.`,
  );
}

/** One request's leave to be sent. It corrects what the request was charged, with the step's next writes. */
export class Permit {
  constructor(
    private readonly step: Step,
    private readonly request: ModelRequest,
    private charges: Charge[],
  ) {}

  async stream(listeners: { onDelta?(delta: Delta): void; onSent?(): void } = {}): Promise<ModelResponse> {
    try {
      const response = await this.step.stream(this.request, { ...listeners, onBegun: () => this.arrived() });
      // A provider that reports no usage leaves the estimate standing.
      this.#used(response.usage.totalTokens || undefined);
      return response;
    } catch (error) {
      throw error instanceof ProviderError ? await this.failed(error) : error;
    }
  }

  arrived(): void {
    this.#recharge(arrivedBy(this.charges, Date.now()));
  }

  async failed(error: ProviderError): Promise<ProviderError> {
    this.arrived();
    this.#used(error.spent?.usage.totalTokens ?? (error.isRefusal ? 0 : undefined));
    if (error.isThrottling) error.throttle = await throttleNameOf(this.request, this.step.run.tenant);
    return error;
  }

  #used(tokens: number | undefined): void {
    if (tokens !== undefined) this.#recharge(withTokens(this.charges, tokens, Date.now()));
  }

  #recharge(after: Charge[]): void {
    const before = this.charges;
    this.charges = after;
    if (before.length > 0) this.step.withNextWrite((draft) => correctCharges(draft, before, after));
  }
}
