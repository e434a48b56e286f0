import type { Json } from '../protocol/json.js';

const mask = '[redacted]';

/** Shorter values, such as "true" or "ollama", are too likely to be ordinary words. */
const shortestSecret = 8;
const mostRemembered = 256;
const remembered = new Set<string>();

const secretName = /(?:^|[_-])(?:\w*KEY|\w*TOKEN|\w*SECRET|\w*PASSWORD|PASSWD|PASS|PAT|CREDENTIALS?|AUTH)(?:[_-]|$)/i;
const pointerName = /[_-](?:FILE|PATH|DIR|SOCK|URL|URI|ENDPOINT|HOST|NAME|USER|TYPE|MODE|METHOD|PROVIDER)$/i;

// Every repetition is anchored by a fixed prefix or bounded, because the text may be megabytes of tool output.
const shapes: [pattern: RegExp, replacement: string][] = [
  [/-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g, mask],
  [/\b(?:sk-|xai-|gsk_|pplx-|[sr]k_(?:live|test)_|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)[\w*-]{16,}/g, mask],
  [/\b(?:(?:hf|npm)_[A-Za-z\d]{30,}|(?:AKIA|ASIA)[A-Z\d]{16}\b|ya29\.[\w.-]{20,})/g, mask],
  [/(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g, mask],
  [/(\bauthorization\\?["']?\s?[:=]\s?\\?["']?(?:bearer|basic|token) )[\w.~+/=-]+/gi, `$1${mask}`],
  [/(\bbearer )(?![a-z]{1,15}\b(?![.~+/=-]\w))[\w.~+/=-]{8,}/gi, `$1${mask}`],
  [/(:\/\/[^\s:/@]{0,256}:)[^\s/]{1,512}@/g, `$1${mask}@`],
  [/([?&](?:key|token|sig|signature|x-amz-signature|x-amz-security-token)=)[^\s&"']+/gi, `$1${mask}`],
  [/((?:api[_-]?key|access_token|client_secret|password)(?:=|\\?["']: ?\\?["']))[^\s&"'\\]+/gi, `$1${mask}`],
  [/(\bx-(?:goog-)?api-key: ?)[^\s"',]+/gi, `$1${mask}`],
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
  let result = text;
  for (const secret of knownSecrets()) result = result.replaceAll(secret, mask);
  for (const [pattern, replacement] of shapes) result = result.replace(pattern, replacement);
  return result;
}

const credentialField = /^(\w*(api_?key|token|secret|password|credentials?)|authorization|cookie)$/i;

/** For settings as JSON: masks every header, every field that is named like a credential, and what `redact` finds. */
export function redactSettings(value: Json | undefined, isSecret = false): Json | undefined {
  if (typeof value === 'string') return isSecret ? mask : redact(value);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => redactSettings(item, isSecret) ?? null);
  const hides = (name: string) => isSecret || /headers$/i.test(name) || credentialField.test(name.replaceAll('-', '_'));
  return Object.fromEntries(Object.entries(value).map(([name, field]) => [name, redactSettings(field, hides(name))]));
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
