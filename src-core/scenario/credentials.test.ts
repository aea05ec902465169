import { expect, test } from 'vitest';
import { hostOf } from '../testing/hosts.ts';

const argumentsAfterLoading = (given) => hostOf({ queues: [{ name: 'q', arguments: given }] }).queues[0].arguments;

test.each([
  ['amqp://user:p/ss@host/%2f', 'amqp://host/%2f'],
  ['amqp://a:1@one,amqp://b:p@ss@two', 'amqp://one,amqp://two'],
  ['https://TOKEN@host/hook', 'https://host/hook'],
  ['amqps://host?verify=peer&password=hunter2&x=1', 'amqps://host?verify=peer&password=&x=1'],
  ['https://host:8080/people/a@b.example', 'https://host:8080/people/a@b.example'],
  ['ops@example.com', 'ops@example.com'],
])('%s is loaded as %s', (given, loaded) => {
  expect(argumentsAfterLoading({ uri: given, [given]: 1 })).toEqual({ uri: loaded, [loaded]: 1 });
});

test('a field named as a password is dropped, unless it is a header condition', () => {
  expect(argumentsAfterLoading({ 'x-password': 'p', nested: { password: 'p' }, passwords: 2 })).toEqual({
    nested: {},
    passwords: 2,
  });
  const { bindings } = hostOf({ bindings: [{ source: 'x', destination: 'q', arguments: { password: 'reset' } }] });
  expect(bindings[0].arguments).toEqual({ password: 'reset' });
});
