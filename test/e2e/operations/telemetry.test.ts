import { context, metrics, ProxyTracerProvider, SpanStatusCode, trace } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { beforeAll, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { defineAgent, defineTool } from '../../../src/index.js';
import { done } from '../../fixtures/job-agents.js';
import { startWorkerProcess } from '../../support/worker-process.js';
import { callsThenEchoes, logs, startWorld, untilStatus } from '../../support/world.js';

const exporter = new InMemorySpanExporter();
const reader = new (class extends MetricReader {
  async onShutdown() {}
  async onForceFlush() {}
})();
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }));
metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
const tracer = trace.getTracer('test');

let world: Awaited<ReturnType<typeof startWorld>>;
beforeAll(async () => {
  const inputSchema = z.object({});
  const tools = {
    lookup: defineTool({
      inputSchema,
      execute: () => tracer.startActiveSpan('query', (span) => span.end() ?? 'private'),
    }),
    broken: defineTool({ inputSchema, execute: () => Promise.reject(new TypeError('private')) }),
    refund: defineTool({ inputSchema, needsApproval: true, execute: () => 'Refunded.' }),
  };
  const agents = (model) => {
    const helper = defineAgent({ name: 'helper', model, instructions: 'helper' });
    const fail = () => Promise.reject(new Error('Down.'));
    const build = defineTool({ inputSchema, job: { start: (_, ctx) => ctx.onCleanup('fail'), cancel: fail } });
    return [
      ...['support', 'counted', 'refused'].map((name) =>
        defineAgent({ name, model, tools: { ...tools, helper: helper.asTool() } }),
      ),
      defineAgent({ name: 'builder', model, tools: { build }, cleanups: { fail } }),
      defineAgent({ name: 'batch', model, deferred: { submit: () => 1, poll: () => done('Done.'), cancel() {} } }),
    ];
  };
  world = await startWorld({ shared: true, agents });
});

const spansOf = (runId) => {
  const spans = exporter.getFinishedSpans();
  const { traceId } = spans.find(({ attributes }) => attributes['reins.run.id'] === runId).spanContext();
  return spans.filter((span) => span.spanContext().traceId === traceId);
};

const asked = { 'gen_ai.provider.name': 'test', 'gen_ai.request.model': 'test' };

async function points(name) {
  const { resourceMetrics } = await reader.collect();
  return resourceMetrics.scopeMetrics.flatMap((it) => it.metrics).find((it) => it.descriptor.name === name).dataPoints;
}

test("one trace runs from the caller through start to the model, the tools, a tool's own spans and a child", async () => {
  const script = callsThenEchoes('lookup', 'broken', { name: 'helper', input: { input: 'private' } });
  world.server.respond = (request) =>
    request.system ? { text: 'private', usage: { input: 7, output: 3 } } : script(request);
  const run = await tracer.startActiveSpan('request', (span) =>
    world.reins.start({ agent: 'support', input: 'private', thread: 'traced' }).finally(() => span.end()),
  );
  await run.result();

  const spans = spansOf(run.id);
  const parentOf = (span) => spans.find((it) => it.spanContext().spanId === span.parentSpanContext?.spanId)?.name;
  expect(spans.map((span) => `${parentOf(span)} > ${span.name}`).sort()).toEqual([
    'execute_tool lookup > query',
    ...Array(3).fill('invoke_agent support > chat test'),
    'invoke_agent support > execute_tool broken',
    'invoke_agent support > execute_tool lookup',
    'request > invoke_agent support',
    'undefined > request',
  ]);
  expect(spans.find(({ attributes }) => attributes['gen_ai.agent.name'] === 'helper').attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'test',
    'gen_ai.request.model': 'test',
    'gen_ai.usage.input_tokens': 7,
    'gen_ai.usage.output_tokens': 3,
    'gen_ai.response.finish_reasons': ['stop'],
  });
  for (const { attributes } of spans.filter(({ name }) => /^(invoke_agent|chat|execute_tool) /.test(name))) {
    const common = [
      'gen_ai.operation.name',
      'gen_ai.agent.name',
      'gen_ai.conversation.id',
      'reins.run.id',
      'reins.tenant',
    ];
    expect(Object.keys(attributes)).toEqual(expect.arrayContaining(common));
  }
  expect(spans.find(({ name }) => name === 'execute_tool broken')).toMatchObject({
    status: { code: SpanStatusCode.ERROR },
    attributes: {
      'error.type': 'TypeError',
      'gen_ai.tool.name': 'broken',
      'gen_ai.tool.call.id': expect.stringMatching(/^call_/),
      'gen_ai.conversation.id': 'traced',
    },
  });
  expect(JSON.stringify(spans.map(({ attributes, events, status }) => [attributes, events, status]))).not.toContain(
    'private',
  );
});

test('a worker in another process joins the trace, with a request that it has to repeat', async () => {
  const replies = [{ status: 503 }, 'Done.'];
  const own = await startWorld({ respond: () => replies.shift() });
  const worker = await startWorkerProcess(own, new URL('../../fixtures/traced-agents.ts', import.meta.url));
  const run = await own.reins.start({ agent: 'traced', input: 'Hello' });
  await run.result();
  const [started] = spansOf(run.id);
  const { traceId, spanId } = started.spanContext();
  const requests = () => worker.reports.filter(({ name }) => name === 'chat test').map(({ value }) => value);
  await expect.poll(requests).toMatchObject([
    { traceId, spanId },
    { traceId, spanId },
  ]);
});

test('a run that is started through Temporal alone has one trace too', async () => {
  world.server.respond = callsThenEchoes('lookup');
  const options = { taskQueue: world.options.taskQueue, workflowId: crypto.randomUUID() };
  await world.temporal.workflow.execute('agentRun', { ...options, args: [{ agent: 'support', input: 'Hello' }] });
  const names = spansOf(options.workflowId).map(({ name }) => name);
  expect(names).toEqual(['invoke_agent support', 'chat test', 'query', 'execute_tool lookup', 'chat test']);
});

test('metrics count waiting approvals, tokens, runs and sweeps, and logs carry the run id', async () => {
  world.server.respond = () => ({ calls: [{ name: 'refund' }], usage: { input: 11, output: 5 } });
  const run = await world.reins.start({ agent: 'counted', input: 'Refund' });
  await untilStatus(run, 'awaiting_approval');
  expect(await points('reins.approvals.pending')).toMatchObject([{ value: 1 }]);

  await world.workflow(run).terminate();
  await world.sweep();
  await run.result();
  const own = async (name) =>
    (await points(name)).filter(({ attributes }) => attributes['gen_ai.agent.name'] === 'counted');
  expect(await points('reins.approvals.pending')).toMatchObject([{ value: 0 }]);
  expect((await own('gen_ai.client.token.usage')).map(({ value }) => value.sum)).toEqual([11, 5]);
  expect(await own('reins.run.duration')).toMatchObject([
    { attributes: { 'reins.run.status': 'orphaned' }, value: { count: 1 } },
  ]);
  const attributes = { 'reins.task_queue': world.options.taskQueue };
  expect(await points('reins.sweeps')).toMatchObject([{ value: 1, attributes }]);
  expect(await points('reins.approvals.pending')).toMatchObject([{ attributes }]);
  expect(await points('reins.sweep.runs')).toMatchObject(
    ['alive', 'recovered', 'unknown'].map((it) => ({ attributes: { ...attributes, 'reins.sweep.finding': it } })),
  );
  expect(await own('gen_ai.client.token.usage')).toMatchObject(
    ['input', 'output'].map((it) => ({ attributes: { ...asked, 'gen_ai.token.type': it } })),
  );
  expect(
    (await points('reins.sweep.runs')).find((it) => it.attributes['reins.sweep.finding'] === 'recovered').value,
  ).toBe(1);
  await expect
    .poll(() => logs.filter(({ meta }) => meta?.reinsRunId === run.id))
    .toMatchObject([
      { level: 'INFO', message: 'Run opened', meta: { agent: 'counted', tenant: 'default' } },
      { level: 'INFO', message: 'Run closed', meta: { status: 'orphaned' } },
    ]);
});

test('a failure is measured by its type', async () => {
  world.server.respond = () => ({ status: 401 });
  await (await world.reins.start({ agent: 'refused', input: 'Hello' })).result();
  const own = async (name) => (await points(name)).filter((it) => it.attributes['gen_ai.agent.name'] === 'refused');
  expect(await own('gen_ai.client.operation.duration')).toMatchObject([
    { attributes: { ...asked, 'error.type': 'auth' }, value: { count: 1 } },
  ]);
  const attributes = {
    'reins.task_queue': world.options.taskQueue,
    'reins.run.kind': 'agent',
    'error.type': 'provider_auth',
  };
  await expect.poll(() => own('reins.run.duration')).toMatchObject([{ attributes }]);
});

test("a deferred answer and a summary each have a span, and the summary's request is not stored", async () => {
  world.server.respond = () => 'So far.';
  const { id, thread } = await (await world.reins.start({ agent: 'batch', input: 'Hello' })).result();
  const compaction = await world.reins.thread(thread).compact();
  await compaction.result();
  for (const runId of [id, compaction.id]) {
    // The worker may have its answer before the client has confirmed the start.
    const names = spansOf(runId).map(({ name }) => name);
    expect(names.sort()).toEqual(['chat test', 'invoke_agent batch']);
  }
  await expect(compaction.request(1)).rejects.toMatchObject({ code: 'request_not_found' });
});

test("a job's start has a span, and a failed cancel or cleanup is logged as a warning", async () => {
  world.server.respond = callsThenEchoes('build');
  const run = await world.reins.start({ agent: 'builder', input: 'Build' });
  await untilStatus(run, 'awaiting_job');
  await run.abort();
  await run.result();
  expect(spansOf(run.id).map(({ name }) => name)).toContain('execute_tool build');
  await expect
    .poll(() => logs.filter(({ level, meta }) => level === 'WARN' && meta?.reinsRunId === run.id))
    .toMatchObject([
      { message: expect.stringContaining('could not be cancelled') },
      { message: 'Cleanup "fail" failed: Down.' },
    ]);
});

test('the worker starts the trace of a client that has no tracer', async () => {
  world.server.respond = () => 'Done.';
  vi.spyOn(trace, 'getTracer').mockReturnValueOnce(new ProxyTracerProvider().getTracer('none'));
  const { id } = await (await world.reins.start({ agent: 'support', input: 'Hello' })).result();
  expect(spansOf(id).map(({ name }) => name)).toEqual(['invoke_agent support', 'chat test']);
});
