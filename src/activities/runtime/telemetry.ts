import { type Attributes, metrics, type ObservableResult } from '@opentelemetry/api';
import type { Run } from '../../domain/run.js';
import type { Model, ModelResponse } from '../../protocol/model.js';
import type { SweepReport } from '../../protocol/wire.js';
import { countPendingApprovals } from '../../store/lists.js';
import type { Store } from '../../store/store.js';
import { INSTRUMENTATION, inSpan, markFailed, runAttributes, typeOf } from '../../temporal/tracing.js';

/** The AI SDK's names for providers, where the conventions have others. */
const PROVIDERS: Record<string, string> = {
  'amazon-bedrock': 'aws.bedrock',
  azure: 'azure.ai.openai',
  google: 'gcp.gen_ai',
  mistral: 'mistral_ai',
  xai: 'x_ai',
};

const buckets = (first: number, factor: number) => ({
  explicitBucketBoundaries: Array.from({ length: 14 }, (_, index) => first * factor ** index),
});

const spanOf = (run: Run, more: Attributes) => ({
  parent: run.state.trace,
  attributes: { ...runAttributes({ ...run, thread: run.threadId }), ...more },
});

/** A worker's spans and metrics, for the OpenTelemetry providers that are registered when it is created. */
export class Telemetry {
  readonly #meter = metrics.getMeter(INSTRUMENTATION);
  readonly #tokens = this.#meter.createHistogram('gen_ai.client.token.usage', {
    unit: '{token}',
    advice: buckets(1, 4),
  });
  readonly #requests = this.#meter.createHistogram('gen_ai.client.operation.duration', {
    unit: 's',
    advice: buckets(0.01, 2),
  });
  readonly #runs = this.#meter.createHistogram('reins.run.duration', { unit: 's', advice: buckets(0.25, 3) });
  readonly #sweeps = this.#meter.createCounter('reins.sweeps', { unit: '{pass}' });
  readonly #swept = this.#meter.createCounter('reins.sweep.runs', { unit: '{run}' });
  readonly #approvals = this.#meter.createObservableGauge('reins.approvals.pending', { unit: '{approval}' });
  readonly #queue: Attributes;
  readonly #observe: (result: ObservableResult) => Promise<void>;

  constructor(store: Store, taskQueue: string) {
    this.#queue = { 'reins.task_queue': taskQueue };
    this.#observe = async (result) => result.observe(await countPendingApprovals(store.db, taskQueue), this.#queue);
    this.#approvals.addCallback(this.#observe);
  }

  /** Covers a streamed request, or the moment at which a deferred one's answer is collected. */
  modelRequest(run: Run, model: Model, request: () => Promise<ModelResponse>): Promise<ModelResponse> {
    const [provider = ''] = model.provider.split('.');
    const named = { 'gen_ai.provider.name': PROVIDERS[provider] ?? provider, 'gen_ai.request.model': model.modelId };
    const measured: Attributes = { 'gen_ai.operation.name': 'chat', 'gen_ai.agent.name': run.agent, ...named };
    return inSpan({ operation: 'chat', subject: model.modelId, ...spanOf(run, named) }, async (span) => {
      const began = performance.now();
      try {
        const response = await request();
        const { usage } = response;
        span.setAttributes({
          'gen_ai.response.finish_reasons': [response.finishReason],
          'gen_ai.usage.input_tokens': usage.inputTokens,
          'gen_ai.usage.output_tokens': usage.outputTokens,
        });
        this.#tokens.record(usage.inputTokens, { ...measured, 'gen_ai.token.type': 'input' });
        this.#tokens.record(usage.outputTokens, { ...measured, 'gen_ai.token.type': 'output' });
        return response;
      } catch (error) {
        measured['error.type'] = typeOf(error);
        throw error;
      } finally {
        this.#requests.record((performance.now() - began) / 1000, measured);
      }
    });
  }

  /** The span is active while the tool runs, so what the tool calls joins the trace. */
  toolCall<Effect extends { ended: string; error?: unknown }>(
    run: Run,
    call: { id: string; tool: string },
    execute: () => Promise<Effect>,
  ): Promise<Effect> {
    const named = { 'gen_ai.tool.name': call.tool, 'gen_ai.tool.call.id': call.id };
    return inSpan({ operation: 'execute_tool', subject: call.tool, ...spanOf(run, named) }, async (span) => {
      const effect = await execute();
      if (effect.ended !== 'returned') markFailed(span, effect.ended === 'threw' ? typeOf(effect.error) : effect.ended);
      return effect;
    });
  }

  runClosed({ spec, kind, ending, createdAt, closedAt }: Run): void {
    const outcome = { 'reins.run.status': ending?.status, ...(ending?.error && { 'error.type': ending.error.code }) };
    // Anyone can start a run with any name, and each name would be a series of its own.
    const agent = ['unknown_agent', 'invalid_input'].includes(ending?.error?.code ?? '') ? '_OTHER' : spec.agent;
    const attributes = { ...this.#queue, 'gen_ai.agent.name': agent, 'reins.run.kind': kind, ...outcome };
    this.#runs.record(Math.max((closedAt ?? createdAt) - createdAt, 0) / 1000, attributes);
  }

  swept({ checked, recovered, unknown }: SweepReport): void {
    this.#sweeps.add(1, this.#queue);
    const findings = { alive: checked - recovered.length - unknown, recovered: recovered.length, unknown };
    for (const [finding, runs] of Object.entries(findings))
      this.#swept.add(runs, { ...this.#queue, 'reins.sweep.finding': finding });
  }

  close(): void {
    this.#approvals.removeCallback(this.#observe);
  }
}
