import { ReinsError } from './errors.js';
import { wellFormed } from './text.js';

/** What would end a link in Markdown. */
const escapeMarks = (text: string) => text.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
const encode = (text: string) => escapeMarks(encodeURIComponent(wellFormed(text)));

/**
 * The address of a run's page in the console or, with an `id`, of one of its approvals or questions.
 *
 * @example onApprovalRequested: (approval) => slack.post(consoleLink('https://ops.example.com/agents', approval))
 */
export function consoleLink(consoleUrl: string, { runId, id }: { runId: string; id?: string }): string {
  const page = id === undefined ? `runs/${encode(runId)}` : `inbox/${encode(runId)}/${encode(id)}`;
  return `${consoleUrl.replace(/\/$/, '')}/#/${page}`;
}

/** Checks a setting that pages link to, and leaves nothing in it that would end a link. Throws `invalid_config`. */
export function webAddress(given: string | undefined, setting: string): string | undefined {
  if (given === undefined) return undefined;
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw new ReinsError(
      'invalid_config',
      `${setting} must be an http or https address without a password, a query or a fragment.`,
    );
  }
  return escapeMarks(`${url.origin}${url.pathname}`).replace(/\/$/, '');
}
