import { expect, test } from 'vitest';
import { plainText } from '../../explain/sentence.ts';
import { hostOf } from '../../testing/hosts.ts';
import { recordings } from '../../testing/recordings.ts';
import { Playback } from '../playback.ts';
import { messageLife } from './life.ts';

function lifeIn(name, serial) {
  const playback = new Playback();
  playback.load(hostOf(recordings('surprises').find((recording) => recording.name === name).scenario), 0, 'end');
  return messageLife(playback, serial).copies;
}

test.each([
  ['expiry-loop-drops', 1, 'it died in "work" before, and nothing has rejected it since'],
  ['shared-dead-letter-exchange', 1, 'sent the dead letter "m1" to "dead" with the key "signup"'],
  ['short-ttl-behind-long', 2, 'expires messages only at its head'],
  ['consumers-take-turns', 2, 'each message goes to only one of them'],
  ['policies-do-not-merge', 1, 'only "p2" applies: policies never merge'],
  ['quorum-default-limit', 1, 'passed the delivery limit of "orders"'],
])('the life of a message names the cause of %s', (name, serial, cause) => {
  const told = lifeIn(name, serial).flatMap(({ events, remarks }) => [
    ...events.map(({ sentence }) => sentence),
    ...remarks,
  ]);
  expect(told.map(plainText).join(' ')).toContain(cause);
});

test('a message that is simply waiting gets no remark', () => {
  expect(lifeIn('short-ttl-behind-long', 1).map(({ remarks }) => remarks)).toEqual([[]]);
});
