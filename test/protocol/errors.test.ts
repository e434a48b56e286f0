import { expect, test, vi } from 'vitest';
import { ReinsError, RetryableError } from '../../src/protocol/errors.js';

vi.resetModules();
const copy = await import('../../src/protocol/errors.js');

test('errors are recognised across two copies of Reins', () => {
  expect(copy.ReinsError).not.toBe(ReinsError);
  expect(new copy.ReinsError('run_closed', 'Closed.')).toBeInstanceOf(ReinsError);
  expect(new copy.RetryableError('Busy.')).toBeInstanceOf(RetryableError);
});

test('nothing else is taken for one', () => {
  const lookalike = Object.assign(new Error('Closed.'), { name: 'ReinsError', code: 'run_closed' });
  for (const other of [null, undefined, 'text', lookalike, new RetryableError('Busy.')]) {
    expect(other instanceof ReinsError).toBe(false);
  }
});

test('a subclass has only its own instances', () => {
  class Special extends ReinsError {}
  expect(new Special('forbidden', 'No.')).toBeInstanceOf(Special);
  expect(new Special('forbidden', 'No.')).toBeInstanceOf(copy.ReinsError);
  expect(new ReinsError('forbidden', 'No.')).not.toBeInstanceOf(Special);
});
