import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { Inputs } from '../../src/cli/input.js';
import { tempFolder } from '../support/temp.js';
import { fileWith } from './harness.js';

const inputs = (stdin = '') => new Inputs({ stdin: Readable.from([Buffer.from(stdin)]) });
const utf16 = (text) => Buffer.from(text, 'utf16le');

describe.each([
  ['UTF-8', (text) => text],
  ['UTF-8 with a mark', (text) => `\ufeff${text}`],
  ['UTF-16LE', (text) => utf16(`\ufeff${text}`)],
  ['UTF-16BE', (text) => utf16(`\ufeff${text}`).swap16()],
])('in %s with CRLF', (_name, encode) => {
  test('a prompt is read from a file and from a pipe', async () => {
    const bytes = encode('返金して 😀\r\n  Привет\r\n');
    expect(await inputs().message(undefined, fileWith(bytes), 'it')).toBe('返金して 😀\n  Привет');
    expect(await inputs(bytes).message(undefined, undefined, 'it')).toBe('返金して 😀\n  Привет');
  });

  test('JSON is read', async () => {
    const file = fileWith(encode('{\r\n"名": "a\\r\\nб"\r\n}\r\n'));
    expect(await inputs().json(`@${file}`, '--context')).toEqual({ 名: 'a\r\nб' });
  });
});

test.each([
  ['Windows-1252', Buffer.from('one\ncaf\xe9', 'latin1'), 2],
  ['UTF-16 without a mark', utf16('hello'), 1],
  ['UTF-16 that is cut short', utf16('\ufeffa\nb\nc').subarray(0, -1), 3],
  ['UTF-32', Buffer.from('fffe000061000000', 'hex'), 1],
  ['an image', Buffer.from('89504e470d0a1a0a0000', 'hex'), 1],
])('%s is refused, with the line and the remedy', async (_name, bytes, line) => {
  await expect(inputs().text(fileWith(bytes))).rejects.toThrow(`(line ${line}). Save it as UTF-8.`);
});

test('what cannot be read is refused with the cause', async () => {
  await expect(inputs().text(`${tempFolder()}/none`)).rejects.toThrow('cannot be read: no such file or directory');
  await expect(inputs().text(tempFolder())).rejects.toThrow('on a directory');
  await expect(inputs().text(fileWith('12345'), 4)).rejects.toMatchObject({ code: 'too_large' });
  await expect(inputs(' \n').message('-', undefined, 'the prompt')).rejects.toThrow('no text in the prompt');
  await expect(inputs().message('a', 'b', 'the prompt')).rejects.toThrow('not both');
  await expect(inputs().json('{\n"a": 1,\n}', '--context')).rejects.toThrow('on line 3');
  await expect(inputs().json('ctx.json', '--context')).rejects.toThrow('write --context @file');
});

test('standard input is not given to two options', async () => {
  const both = inputs('{}');
  await both.text('-');
  await expect(both.json('@-', '--context')).rejects.toThrow('only once');
});

test('a number that JSON would round is refused, and the same digits in a string are kept', async () => {
  await expect(inputs().json('{"id": 9007199254740993}', '--input')).rejects.toThrow('9007199254740993');
  expect(await inputs().json('["\\"9007199254740993", 1e20]', '--input')).toEqual(['"9007199254740993', 1e20]);
});
