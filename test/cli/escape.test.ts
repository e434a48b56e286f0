import fc from 'fast-check';
import { expect, test } from 'vitest';
import { safeJson, safeLine, safeText } from '../../src/cli/escape.js';
import { EventPrinter } from '../../src/cli/event-printer.js';
import { Output } from '../../src/cli/output.js';

const DRIVES = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069\u2028\u2029]/u;
const pieces = [
  '\x1b[2J',
  '\x1b]52;c;x\x07',
  '\x9b',
  '\r',
  '\n',
  '\b',
  '\x7f',
  '\u202e',
  '\u2066',
  '\u2028',
  '😀',
  'é',
];
const awkward = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string({ unit: 'binary' }))).map((it) => it.join(''));
const settings = { seed: 7, numRuns: 200 };

test('streamed text prints the same, and cannot drive a terminal, wherever it is split', () => {
  const property = fc.property(awkward, fc.integer({ min: 1, max: 4 }), (text, size) => {
    const chunks = [];
    const out = new Output({ on() {}, write: (chunk) => chunks.push(Buffer.from(chunk)) });
    const printer = new EventPrinter({ runId: 'r', text: out, notes: out, isLive: true });
    for (let at = 0; at < text.length; at += size) {
      printer.print({ type: 'text_delta', runId: 'r', text: text.slice(at, at + size) });
    }
    printer.flush();
    const printed = Buffer.concat(chunks).toString();
    expect(printed).not.toMatch(DRIVES);
    expect(printed.replace(/\n$/, '')).toBe(safeText(text).replace(/\n$/, ''));
  });
  fc.assert(property, settings);
});

test('JSON keeps its value and cannot drive a terminal', () => {
  const property = fc.property(awkward, (text) => {
    expect(safeJson({ [text]: text }, 2)).not.toMatch(DRIVES);
    expect(Object.entries(JSON.parse(safeJson({ [text]: text }, 2)))).toEqual([[text, text]]);
  });
  fc.assert(property, settings);
});

test('JSON spells out what cannot be seen', () => {
  expect(safeJson('rm\u200b -r\u00a0x\u{e0041}\u3164')).toBe('"rm\\u200b -r\\u00a0x\\udb40\\udc41\\u3164"');
});

test('a field cannot pass for a further line', () => {
  expect(safeLine('a\r\nb\tc\x1b')).toBe('a\\nb\\tc\\u001b');
});

test('prose in any script is left as it is', () => {
  const prose = 'می\u200cخواهم שלום 日本語 👩\u200d👩\u200d👧\n\tнаконец';
  expect(safeText(prose)).toBe(prose);
});
