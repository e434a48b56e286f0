import {
  type Attributes,
  context,
  isSpanContextValid,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
} from '@opentelemetry/api';
import type { TraceParent } from '../domain/run.js';

export const INSTRUMENTATION = 'agent-reins';

export interface SpanOptions {
  /** A GenAI operation, and what it is done with: together they are the span's name. */
  operation: 'invoke_agent' | 'chat' | 'execute_tool';
  subject: string;
  attributes: Attributes;
  /** Default: the active span. */
  parent?: TraceParent;
}

/** Runs `work` in a span. Of an error it records only the type, since a message may quote the conversation. */
export async function inSpan<T>(options: SpanOptions, work: (span: Span) => Promise<T>): Promise<T> {
  const { operation, subject, parent } = options;
  const kind = operation === 'execute_tool' ? SpanKind.INTERNAL : SpanKind.CLIENT;
  const attributes = { 'gen_ai.operation.name': operation, ...options.attributes };
  const within = parent ? trace.setSpanContext(context.active(), { ...parent, isRemote: true }) : context.active();
  const tracer = trace.getTracer(INSTRUMENTATION);
  return tracer.startActiveSpan(`${operation} ${subject}`, { kind, attributes }, within, async (span) => {
    try {
      return await work(span);
    } catch (error) {
      markFailed(span, typeOf(error));
      throw error;
    } finally {
      span.end();
    }
  });
}

export function markFailed(span: Span, type: string): void {
  span.setAttribute('error.type', type).setStatus({ code: SpanStatusCode.ERROR });
}

export function typeOf(error: unknown): string {
  const { kind, code, name } = (error ?? {}) as Record<string, unknown>;
  return [kind, code, name].find((it): it is string => typeof it === 'string' && /^\w{1,50}$/.test(it)) ?? '_OTHER';
}

/**
 * The span that a run's trace hangs from. A run outlives every process, so this one covers only its admission, and
 * the store keeps its context for the workers.
 */
export function inAdmissionSpan<T>(
  run: { id: string; agent: string; thread: string; tenant: string },
  admit: (parent: TraceParent | undefined) => Promise<T>,
): Promise<T> {
  return inSpan({ operation: 'invoke_agent', subject: run.agent, attributes: runAttributes(run) }, (span) => {
    const { traceId, spanId, traceFlags } = span.spanContext();
    return admit(isSpanContextValid(span.spanContext()) ? { traceId, spanId, traceFlags } : undefined);
  });
}

export function runAttributes({ id, agent, thread, tenant }: Parameters<typeof inAdmissionSpan>[0]): Attributes {
  return { 'gen_ai.agent.name': agent, 'gen_ai.conversation.id': thread, 'reins.run.id': id, 'reins.tenant': tenant };
}
