import type { Json } from '../protocol/json.js';
import { clip } from '../protocol/text.js';

const mask = '[redacted]';

/** Shorter values, such as "true" or "ollama", are too likely to be ordinary words. */
const shortestSecret = 8;
const mostRemembered = 256;
const remembered = new Set<string>();

const secretName = /(?:^|[_-])(?:\w*KEY|\w*TOKEN|\w*SECRET|\w*PASSWORD|PASSWD|PASS|PAT|CREDENTIALS?|AUTH)(?:[_-]|$)/i;
const pointerName = /[_-](?:FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|HOST|NAME|USER|TYPE|MODE|METHOD|PROVIDER)$/i;

const privateKey = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([\s\S]*?)(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g;
/** A long run of base64, and a short line that follows one. */
const keyLines =
  /[A-Za-z\d+/=]{20}[A-Za-z\d+/=]*(?:(?:\r?\n|\\n| (?![a-z]+(?![A-Za-z\d+/=])))[A-Za-z\d+/=]{1,19}(?=$|[\r\n\\…]| ?-----END))?/g;

/** Words after a key's first line are kept, or that line could hide anything from a reader. */
const maskKey = (block: string, body: string) =>
  /\s[a-z]{2,15} [a-z]{2,15}\s|\P{ASCII}/iu.test(body) ? block.replace(keyLines, mask) : mask;

/** What comes before a word. That includes escapes which end in a letter or a digit: `\n` in JSON, `%20`, a colour. */
const beforeWord =
  /^|\W|\\[bfnrt]|\\u[\dA-Fa-f]{4}|%[\dA-Fa-f]{2}|\[[\d;]{1,20}m|(?:[^\s!-~]|\\u001[bB]|\\x1[bB]|\\033|\\e|\^\[)\[[mK]/;

/** A word that begins with `start`, which is `$1`. Looking back only once that is found is several times quicker. */
const word = (start: RegExp, rest: RegExp) =>
  new RegExp(`(${start.source})(?<=(?:${beforeWord.source})(?:${start.source}))${rest.source}`, `g${start.flags}`);

// Every repetition is anchored by a fixed prefix or bounded, because the text may be megabytes of tool output.
// `x{8}x*` stands for `x{8,}`, which overflows V8's stack on a run of some megabytes.
const shapes: [pattern: RegExp, replacement: string][] = [
  [
    word(
      /sk-|xai-|gsk_|pplx-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza/,
      /[\w*-]{16}[\w*-]*/,
    ),
    mask,
  ],
  [word(/hf_|npm_/, /[A-Za-z\d]{30}[A-Za-z\d]*/), mask],
  [word(/AKIA|ASIA/, /[A-Z\d]{16}\b/), mask],
  [word(/ya29\./, /[\w.-]{20}[\w.-]*/), mask],
  // A signed token has three parts. An encrypted one has five, of which the second may be empty.
  [word(/(?<!-)eyJ/, /[\w-]{8}[\w-]*\.\.?[\w-]{8}[\w-]*(?:\.[\w-]*(?:\.(?!eyJ)[\w-]{8}[\w-]*){0,2}|$)/), mask],
  [/((?<!pre)authorization\\?["']?\s?[:=]\s?\\?["']?(?:bearer|basic|token) )[\w.~+/=-]+/gi, `$1${mask}`],
  [word(/bearer /i, /(?![a-z]{1,15}\b(?![.~+/=-]\w))[\w.~+/=-]{8}[\w.~+/=-]*/), `$1${mask}`],
  // In compact JSON, a URL's port must not hide everything up to an e-mail address. A long password has no quote.
  [/(:\/\/[^\s:/@]{0,256}:)(?!\d{1,5}\\*"[,:}\]"\\>])(?:[^\s/"]{513}[^\s/"]*|[^\s/]{1,512})@/g, `$1${mask}@`],
  [/([?&](?:key|token|sig|signature|x-amz-signature|x-amz-security-token)=)[^\s&"']+/gi, `$1${mask}`],
  [/((?:api[_-]?key|access_token|client_secret|password)(?:=|\\?["']: ?\\?["']))[^\s&"'\\]+/gi, `$1${mask}`],
  [/(x-(?:goog-)?api-key: ?)[^\s"',]+/gi, `$1${mask}`],
  [/"[^"]{1,4096}"( is an invalid header value)/g, `${mask}$1`],
];

/** Makes `redact` remove this value from now on. Only the most recent few hundred are kept. */
export function rememberSecret(secret: string): void {
  if (secret.length < shortestSecret) return;
  remembered.delete(secret);
  remembered.add(secret);
  if (remembered.size > mostRemembered) remembered.delete(remembered.values().next().value as string);
}

/** Remembers the credentials among a request's headers. */
export function rememberHeaders(headers: Record<string, string | undefined> | undefined): void {
  for (const [name, value] of Object.entries(headers ?? {})) {
    if (typeof value !== 'string' || !/auth|key|token|secret|cookie/i.test(name)) continue;
    rememberSecret(value.replace(/^(?:bearer|basic|token) /i, '').trim());
  }
}

/**
 * Removes credentials from a message: the values of this process's secret-looking environment variables, the keys
 * that providers were given, well-known key shapes, bearer tokens and passwords in URLs.
 */
export function redact(text: string): string {
  return redactor()(text);
}

export type Redactor = (text: string) => string;

/** `redact` for many texts, or none: it looks the known secrets up once, for the first. */
export function redactor(): Redactor {
  let secrets: Set<string> | undefined;
  return (text) => {
    secrets ??= new Set(knownSecrets());
    let result = text;
    for (const secret of secrets) result = maskSecret(result, secret);
    result = result.replace(privateKey, maskKey);
    for (const [pattern, replacement] of shapes) result = result.replace(pattern, replacement);
    return result;
  };
}

/** Enough to recognise a credential that begins within what is shown. */
const searchedBeyond = 4200;

/** Also masks a secret that is longer than a search, where the text ends in the middle of it. */
function maskSecret(text: string, secret: string): string {
  const masked = text.replaceAll(secret, mask);
  const cut =
    secret.length > searchedBeyond
      ? masked.indexOf(secret.slice(0, searchedBeyond), masked.length - secret.length)
      : -1;
  return cut >= 0 && secret.startsWith(masked.slice(cut)) ? masked.slice(0, cut) + mask : masked;
}

/** The first `length` characters, in which no credential is left, not even one that is cut in two. */
export function redactStart(text: string, length: number, clean: Redactor): string {
  const wanted = length + searchedBeyond;
  // A mask can be much shorter than what it hides, which brings the end of the search into view.
  for (let end = wanted; ; end *= 2) {
    const start = clean(text.slice(0, end));
    if (start.length >= wanted || end >= text.length) return clip(start, length);
  }
}

const credentialField =
  /^(\w*((api|access|secret|private|ssh|signing|encryption|master)key|token|secret|pass(word|phrase)|credentials?)|.*(headers|_key)|(\w*_)?(pass|passwd|jwt|bearer|auth)|authorization|cookie)$/is;
const isCredential = (name: string) => credentialField.test(name.replaceAll('-', '_'));

/** `redactStart` for a text among a call's arguments, with the names of the fields around it. */
export const redactArgument = (text: string, length: number, names: string[], clean: Redactor) =>
  names.some(isCredential) ? mask : redactStart(text, length, clean);

/** In content, "key" and "token" are as often no secret. */
const plainCredential = /^(\w*(api_?key|access_?token|client_?secret|password))$/i;

/** For settings as JSON: masks every header, every field that is named like a credential, and what `clean` finds. */
export function redactSettings(value: Json, clean: Redactor, isSecret = false): Json {
  if (typeof value === 'string') return isSecret ? mask : clean(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => redactSettings(item, clean, isSecret));
  const hides = (name: string) => isSecret || isCredential(name) || /^key$/i.test(name);
  return Object.fromEntries(
    Object.entries(value).map(([name, field]) => [name, field && redactSettings(field, clean, hides(name))]),
  );
}

/** A file in base64 can look like a key anywhere, and masking would break it. */
const isFile = (name: string, text: string) =>
  (name === 'data' || name === 'image') && text.length > 256 && /^(data:[^,]*,)?[A-Za-z\d+/=]{256}/.test(text);

/** For a message or a schema, in which a field may well be named "token". Returns `value` itself if it has no credential. */
export function redactContent(value: Json, clean: Redactor, name = ''): Json {
  if (typeof value === 'string' && plainCredential.test(name.replaceAll('-', '_'))) return mask;
  if (typeof value === 'string') return isFile(name, value) ? value : clean(value);
  if (typeof value !== 'object' || value === null) return value;
  if (name === 'providerOptions') {
    const masked = redactSettings(value, clean);
    return JSON.stringify(masked) === JSON.stringify(value) ? value : masked;
  }
  const before = Object.entries(value);
  // No credential is shorter, and most names are.
  const cleanName = (key: string) => (key.length < shortestSecret ? key : clean(key));
  const after = before.map(([key, field]) => [cleanName(key), field && redactContent(field, clean, key)] as const);
  if (after.every(([key, field], place) => key === before[place]?.[0] && field === before[place]?.[1])) return value;
  return Array.isArray(value) ? after.map(([, item]) => item ?? null) : Object.fromEntries(after);
}

/** Longest first, so that a secret which contains another is removed whole. */
function knownSecrets(): string[] {
  const secrets = [...remembered];
  for (const [name, raw] of Object.entries(process.env)) {
    const value = raw?.trim() ?? '';
    if (value.length >= shortestSecret && secretName.test(name) && !pointerName.test(name)) secrets.push(value);
  }
  return secrets
    .flatMap((secret) => [secret, JSON.stringify(secret).slice(1, -1), percentEncoded(secret)])
    .sort((a, b) => b.length - a.length);
}

function percentEncoded(text: string): string {
  return new URLSearchParams({ v: text }).toString().slice('v='.length);
}
