import { clip } from './text.js';

/** Shows anyone's text on one line of Markdown. Inside a code span nothing is a link, an image, HTML or emphasis. */
export function code(text: string, length = 200): string {
  const line = clip(text, length).replace(/[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069]/gu, ' ');
  const longestRun = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${line} ${fence}` : `${fence}${line || ' '}${fence}`;
}
