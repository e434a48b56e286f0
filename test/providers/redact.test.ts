import { randomBytes } from 'node:crypto';
import { afterEach, expect, test, vi } from 'vitest';
import { clip } from '../../src/protocol/text.js';
import { redact, redactArgument, redactContent, redactSettings, redactStart } from '../../src/providers/redact.js';

afterEach(() => vi.unstubAllEnvs());

test.each(['ACME_API_KEY', 'PGPASSWORD', 'GH_TOKEN', 'AWS_SECRET_ACCESS_KEY', 'DB_PASS'])(
  'removes the value of %s, also from JSON and from a URL',
  (name) => {
    vi.stubEnv(name, 'p$&ss/"wörd"');
    const text = `p$&ss/"wörd" p$&ss/\\"wörd\\" ${encodeURIComponent('p$&ss/"wörd"')}`;
    expect(redact(text)).toBe('[redacted] [redacted] [redacted]');
  },
);

test.each([
  [`key sk-ant-api03-${'a1'.repeat(20)}.`, 'key [redacted].'],
  [`AKIA${'A'.repeat(16)} ghp_${'b'.repeat(36)} AIza${'c'.repeat(35)}`, '[redacted] [redacted] [redacted]'],
  [`as eyJ${'a'.repeat(9)}.${'b'.repeat(9)}.c`, 'as [redacted]'],
  ['Authorization: Basic dTpw', 'Authorization: Basic [redacted]'],
  ['sent Bearer abc.def-123456', 'sent Bearer [redacted]'],
  ['postgres://app:p@ss@db:5432/app', 'postgres://app:[redacted]@db:5432/app'],
  ['redis://:hunter2@cache', 'redis://:[redacted]@cache'],
  ['GET /v1?key=abc123&alt=sse', 'GET /v1?key=[redacted]&alt=sse'],
  ['{"api_key": "abc123"}', '{"api_key": "[redacted]"}'],
  [
    `-----BEGIN PRIVATE KEY----- is the header. Refund order 7.\n${'MIIE'.repeat(16)}`,
    '-----BEGIN PRIVATE KEY----- is the header. Refund order 7.\n[redacted]',
  ],
  [`-----BEGIN PRIVATE KEY-----\n${'MIIE'.repeat(16)}\nAbc=\n退款`, '-----BEGIN PRIVATE KEY-----\n[redacted]\n退款'],
  ['-----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- end', '[redacted] end'],
])('removes the credential from %s', (text, expected) => {
  expect(redact(text)).toBe(expected);
  expect(redact(expected)).toBe(expected);
});

test('leaves ordinary text alone', () => {
  vi.stubEnv('TLS_KEY_PATH', '/etc/tls/key.pem');
  vi.stubEnv('GIT_AUTHOR_NAME', 'Build Robot');
  vi.stubEnv('MAX_TOKENS', '10000000');
  vi.stubEnv('USE_AUTH', 'true');
  const text =
    'Build Robot: /etc/tls/key.pem is true for 10000000 tokens. Use bearer authentication. ' +
    'See http://localhost:8080/a@b about task-0123456789abcdef0123.';
  expect(redact(text)).toBe(text);
});

test('leaves no half of a credential in the start of a text that masks have shortened', () => {
  const text = `Bearer ${'A1'.repeat(2105)} postgres://app:${'hunter2'.repeat(9)}@db/x`;
  expect(redactStart(text, 60, redact)).toBe('Bearer [redacted] postgres://app:[redacted]@db/x');
});

test.each([
  ['a token', `eyJhbGciOiJIUzI1.${'Qk'.repeat(5000)}.c2ln`, '[redacted]'],
  ['a header', `"${'Qk'.repeat(2000)}" is an invalid header value`, '[redacted] is an invalid header value'],
  ['a key of megabytes', `sk-${'a'.repeat(7e6)}`, '[redacted]'],
  [
    'key lines of megabytes',
    `-----BEGIN PRIVATE KEY----- is here ${'Q'.repeat(7e6)}`,
    '-----BEGIN PRIVATE KEY----- is here [redacted]',
  ],
])('masks the start of %s that ends far beyond what is shown', (_, text, shown) => {
  expect(redactStart(text, 60, redact)).toBe(shown);
});

test.each([
  ['sk-', 16],
  ['hf_', 30],
  ['npm_', 30],
  ['ya29.', 20],
  ['Bearer 1', 7],
])('masks all of a key that begins with %s and has at least %i characters more', (start, least) => {
  const isWhole = (length) => redact(`${start}${'X'.repeat(length)}`).endsWith('[redacted]');
  expect([least - 1, least, least + 50].map(isWhole)).toEqual([false, true, true]);
});

const RESETS = ['\u001b', '\\u001b', '\\u001B', '\\x1b', '\\033', '\\e', '^['].map((start) => `${start}[m`);

test.each(['\\n', '\\t', '\\u001b', '%20', '\u001b[1;32m', '\u001b[K', ...RESETS])(
  'masks a key that follows the escape %j',
  (before) => {
    const keys = ['ghp_', 'hf_', 'ya29.', 'eyJhbGciOiJIUzI1.e30e30e30.'].map((start) => start + 'A1b2'.repeat(9));
    for (const key of [...keys, 'AKIA0123456789ABCDEF'])
      expect(redact(`ok${before}${key}`)).toBe(`ok${before}[redacted]`);
    for (const name of ['Bearer ', 'Authorization: Basic ', 'x-api-key: '])
      expect(redact(`ok${before}${name}A1b2A1b2`)).toBe(`ok${before}${name}[redacted]`);
  },
);

test('leaves text alone that only looks like a colour, a header or a password', () => {
  const json = JSON.stringify({ url: 'http://localhost:3000', ids: Array(300).fill(1), owner: 'ann@example.com' });
  const short = JSON.stringify({ url: 'http://localhost:3000', owner: 'ann@example.com' });
  const texts = ['x\n[msk-cluster-production-eu-west-1]', 'Preauthorization: basic plan', json, short];
  texts.push('{"m":"at \\"http://h:80\\"","e":"a@b.c"}', '<a href="http://host:3000">ops@x.com</a>');
  for (const text of [...texts, JSON.stringify(short)]) expect(redact(text)).toBe(text);
});

test.each(['HTTP_AUTHORIZATION=', '"proxyAuthorization":"', 'proxy_authorization: '])(
  'masks what follows %s',
  (name) => {
    expect(redact(`${name}Basic dXNlcjpwYXNz`)).toBe(`${name}Basic [redacted]`);
  },
);

test('masks all five parts of an encrypted token, two tokens in a row, and a long password in a URL', () => {
  const signed = 'eyJhbGciOiJIUzI1.eyJzdWIiOiIxMjMifQ.c2lnbmF0dXJl';
  expect(redact(`${signed}.${signed}`)).toBe('[redacted].[redacted]');
  for (const key of ['', 'Qk'.repeat(8)])
    expect(redact(`eyJhbGciOiJkaXIi.${key}.aXZpdml2aXY.Y2lwaGVydGV4dA.dGFndGFndGFn.`)).toBe('[redacted].');
  for (const password of ['Qk'.repeat(4e6), '1234"abc'])
    expect(redact(`postgres://app:${password}@db/x`)).toBe('postgres://app:[redacted]@db/x');
});

test.each([4200, 4201, 20_000])('shows nothing of a known secret of %i characters', (length) => {
  const secret = randomBytes(length).toString('hex').slice(0, length);
  vi.stubEnv('LONG_TOKEN', secret);
  for (const before of ['', 'x'.repeat(59)])
    expect(redactStart(`${before}${secret} and on`, 60, redact)).toBe(clip(`${before}[redacted] and on`, 60));
});

test("masks a private key's last line, also if it begins like a word", () => {
  const key = (lines) => `-----BEGIN PRIVATE KEY----- is this one: ${lines} -----END PRIVATE KEY-----`;
  expect(redact(key(`${'Qk'.repeat(32)} abc/Xy9Zq1Lm==`))).toBe(key('[redacted]'));
});

test('gets through megabytes of text that almost matches', () => {
  for (const unit of ['a', 'eyJ-', 'eyJ', '%20eyJ', '[1;', '://a:', '"', 'bearer ']) {
    const text = unit.repeat(2_000_000 / unit.length);
    expect(redact(text) === text).toBe(true);
  }
});

test('masks an argument by any of the names around it, but not one that is only called "key"', () => {
  const shown = (...names) => redactArgument('a', 10, names, redact);
  expect([shown('ssh_key'), shown('sshKey'), shown('Subscription-Key'), shown('http.headers', 'x')]).toEqual(
    Array(4).fill('[redacted]'),
  );
  expect(shown('key')).toBe('a');
});

test('masks settings and content by their names, and a key that is used as a name', () => {
  const named = { key: 'a', DB_PASS: 'b', jwt: 'c', bearer: 'd', monkey: 'e' };
  expect(Object.values(redactSettings(named, redact))).toEqual([...Array(4).fill('[redacted]'), 'e']);
  const result = { password: 'a', 'api-key': 'b', key: 'c', [`sk-${'x'.repeat(20)}`]: 1 };
  expect(redactContent(result, redact)).toEqual({
    password: '[redacted]',
    'api-key': '[redacted]',
    key: 'c',
    '[redacted]': 1,
  });
});

test("misses a variable's value that is shorter than eight characters", () => {
  vi.stubEnv('ONE_KEY', 'sevench');
  vi.stubEnv('TWO_KEY', 'eightcha');
  expect(redact('sevench eightcha')).toBe('sevench [redacted]');
});
