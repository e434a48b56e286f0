import type { RunEvent } from '../protocol/events.js';
import { safeLine } from './escape.js';
import { byAndWhy, describeAnswer, describeDecision, describeUsage, preview, previewOutput } from './format.js';
import type { Output, Style } from './output.js';

export interface PrinterOptions {
  runId: string;
  /** Gets the run's answer. */
  text: Output;
  /** Gets a line for each other event that a person wants to know of. */
  notes: Output;
  /** Whether text shows as it comes. Otherwise a turn's text is held until it can no longer be withdrawn. */
  isLive: boolean;
  /** A log has times, and also says what whoever started the run knows already. */
  isLog?: boolean;
}

/** What may be the first half of a character or of a line end. */
const UNFINISHED = /[\r\uD800-\uDBFF]$/;

export class EventPrinter {
  readonly #children = new Map<string, { agent: string; depth: number }>();
  #held = '';
  #hasShownText = false;

  constructor(private readonly options: PrinterOptions) {}

  print(event: RunEvent): void {
    const isOwn = event.runId === this.options.runId;
    if (!isOwn && event.type === 'run_start') {
      const depth = (this.#children.get(event.parentId ?? '')?.depth ?? 0) + 1;
      this.#children.set(event.runId, { agent: event.agent, depth });
    }
    if (isOwn && event.type === 'text_delta') this.#add(event.text);
    if (isOwn && event.type === 'reset') this.#withdraw(event);
    if (isOwn && ['turn_end', 'tool_start', 'run_end'].includes(event.type)) this.flush();
    const note = noteOf(event, { isOwn, isLog: this.options.isLog === true });
    if (note) this.#note(event, ...note);
  }

  flush(): void {
    this.options.text.write(this.#held);
    this.options.text.endLine();
    this.#held = '';
    this.#hasShownText = false;
  }

  #add(text: string): void {
    this.#held += text;
    if (!this.options.isLive) return;
    const ready = this.#held.replace(UNFINISHED, '');
    this.options.text.write(ready);
    this.#held = this.#held.slice(ready.length);
    this.#hasShownText ||= ready !== '';
  }

  #withdraw(event: RunEvent): void {
    if (this.#hasShownText) this.#note(event, '↺ The unfinished answer above is withdrawn.', 'yellow');
    this.#held = '';
    this.#hasShownText = false;
  }

  #note(event: RunEvent, text: string, style: Style): void {
    const { notes, isLog } = this.options;
    const child = this.#children.get(event.runId);
    this.options.text.endLine();
    notes.endLine();
    if (isLog) notes.write(`${new Date(event.time).toTimeString().slice(0, 8)} `, 'dim');
    if (child) notes.write(`${'  '.repeat(child.depth)}${child.agent}: `, 'dim');
    notes.write(safeLine(text), style);
    notes.endLine();
  }
}

function noteOf(event: RunEvent, { isOwn, isLog }: { isOwn: boolean; isLog: boolean }): [string, Style] | undefined {
  switch (event.type) {
    case 'run_start':
      return isLog && isOwn ? [`Started: agent ${event.agent}, thread ${event.thread}`, 'dim'] : undefined;
    case 'message':
      if (event.kind === 'task') return undefined;
      return isLog || event.kind !== 'input' ? [`› ${event.kind}: ${preview(event.text, 300)}`, 'bold'] : undefined;
    case 'retry': {
      const next = event.fallback ? `Falling back to ${event.fallback}` : `Retry ${event.attempt}`;
      return [`↺ ${next}: ${preview(event.message, 300)}`, 'yellow'];
    }
    case 'tool_start':
      return [`→ ${preview(event.tool)} ${preview(event.input)}`, 'cyan'];
    case 'tool_progress':
      return [`… ${preview(event.progress)}`, 'dim'];
    case 'tool_data':
      return [`… ${preview(event.part.type)} ${preview(event.part.data)}`, 'dim'];
    case 'tool_end':
    case 'task_end': {
      const name = `${preview(event.tool)}${event.type === 'task_end' ? ` ${event.taskId}` : ''}`;
      return event.outcome === 'ok'
        ? [`← ${name}: ${previewOutput(event.output)}`, 'dim']
        : [`← ${name} (${event.outcome}): ${previewOutput(event.output)}`, 'yellow'];
    }
    case 'task_cancel':
      return [`Cancelling task ${event.taskId}`, 'dim'];
    case 'question_asked': {
      const { id, tool, input } = event.question;
      return isLog ? [`? ${id} (${tool}) awaits an answer: ${preview(input)}`, 'yellow'] : undefined;
    }
    case 'question_closed':
      return event.question.value === undefined
        ? [`✗ ${describeAnswer(event.question)}`, 'yellow']
        : [`✓ ${describeAnswer(event.question)}`, 'green'];
    case 'approval_requested': {
      const { id, tool, input } = event.approval;
      return isLog ? [`? ${id} (${tool}) awaits approval: ${preview(input)}`, 'yellow'] : undefined;
    }
    case 'approval_closed':
      return event.approval.status === 'approved'
        ? [`✓ ${describeDecision(event.approval)}`, 'green']
        : [`✗ ${describeDecision(event.approval)}`, 'yellow'];
    case 'job_start':
      return [`Waiting for job ${event.jobId}`, 'dim'];
    case 'job_end':
      return [`Job ${event.jobId}: ${event.outcome}`, 'dim'];
    case 'handoff':
      return [`${event.from} hands over to ${event.to}`, 'cyan'];
    case 'compaction_start':
      return [`Compacting the context (${event.reason})`, 'dim'];
    case 'compaction_end':
      return [`Compaction ${event.outcome}`, 'dim'];
    case 'navigation_start':
      return [`Moving to entry ${event.entry}`, 'dim'];
    case 'navigation_end':
      return [`Navigation ${event.outcome}`, 'dim'];
    case 'paused': {
      const why = event.error ? ` (${event.error.code}): ${event.error.message}` : byAndWhy(event);
      return [event.pauseId ? `Held by the emergency stop ${event.pauseId}` : `Paused${why}`, 'yellow'];
    }
    case 'resumed':
      return [`Resumed${byAndWhy(event)}`, 'green'];
    case 'abort': {
      const returned = event.returned.map(({ text }) => ` Not delivered: "${preview(text)}"`).join('');
      return isOwn ? [`Stopped${byAndWhy(event)}${returned}`, 'yellow'] : undefined;
    }
    case 'warning':
      return [`Warning (${event.code}): ${event.message}`, 'yellow'];
    case 'recovered':
      return [`Recovered: the workflow was ${event.workflowStatus}`, 'yellow'];
    case 'run_end': {
      const why = event.error ? ` (${event.error.code}): ${event.error.message}` : '';
      const style = event.status === 'completed' ? 'green' : event.status === 'aborted' ? 'yellow' : 'red';
      const usage = event.usage.requests > 0 ? ` · ${describeUsage(event.usage)}` : '';
      return isOwn ? [`Run ${event.status}${why}${usage}`, style] : undefined;
    }
    case 'task_start':
    case 'turn_start':
    case 'turn_end':
    case 'text_delta':
    case 'reasoning_delta':
    case 'part_delta':
    case 'reset':
      return undefined;
  }
}
