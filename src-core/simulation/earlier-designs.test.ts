import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeLink, encodeLink } from '../formats/permalink.ts';
import { toCompactFile } from '../scenario/compact.ts';
import { earlierOf } from '../scenario/earlier.ts';
import { addNode, updateNode } from '../scenario/edits/nodes.ts';
import { removeNodes } from '../scenario/edits/remove.ts';
import { renameNode } from '../scenario/edits/rename.ts';
import { loadScenario } from '../scenario/load.ts';
import { busyScenario, handStep } from '../testing/busy-scenario.ts';
import { hostOf } from '../testing/hosts.ts';
import { collectEarlier } from './earlier-designs.ts';
import { insertStep } from './insert-step.ts';
import { stateOf } from './node-state.ts';
import { totals } from './panels/index.ts';
import { Playback } from './playback.ts';
import { runScenario } from './run.ts';

const toStep = (step) =>
  hostOf({ consumers: [{ name: 'c0' }, { name: 'c1' }], producers: [{ name: 'p' }], steps: [step] }).steps[0]!;

/** A document and its run, kept in step as the page does. */
class Author {
  playback = new Playback();
  host;
  constructor(host, earlier?) {
    this.playback.load((this.host = host), 7, earlier ? 'end' : 'start', earlier);
  }
  edit(host, renamed?) {
    this.playback.update((this.host = host), renamed);
  }
  rename(kind, from, to) {
    this.edit(renameNode(this.host, { kind, from, to }), { kind, from, to });
  }
  play(step) {
    const { stepsPlayed, time } = this.playback.timeline.broker.now;
    this.edit({ ...this.host, steps: insertStep(this.host.steps, stepsPlayed, time, step) });
  }
  share() {
    const { host } = this;
    const { designs, leftOut } = collectEarlier(this.playback.timeline, host);
    const sent = { title: '', seed: 7, hosts: [host], earlier: { host, designs } };
    const { scenario } = decodeLink(encodeLink(sent));
    const earlier = earlierOf(scenario, scenario.hosts[0]);
    return { scenario, host: scenario.hosts[0], earlier, leftOut, file: toCompactFile(sent) };
  }
  /** Without the loop warning, whose count of laps starts again at any edit, even a rename that a link leaves out. */
  get states() {
    return new Map(
      [...this.playback.timeline.latest.specs.keys()].map((node) => [
        node.label.id,
        { ...stateOf(node), looping: undefined },
      ]),
    );
  }
}

const hosts = busyScenario.map(hostOf);
const action = fc.oneof(
  fc.record({ ms: fc.constantFrom(0, 30, 300) }),
  fc.record({ tick: fc.constant(true) }),
  { weight: 2, arbitrary: fc.record({ step: handStep }) },
  fc.record({ design: hosts, lists: fc.subarray(['queues', 'consumers', 'producers'], { minLength: 1 }) }),
  fc.record({ keys: fc.array(fc.constantFrom('q0', 'q1', 'nowhere'), { minLength: 1, maxLength: 3 }) }),
  fc.record({ swap: fc.constant(true) }),
);

function act(author: Author, { ms, tick, step, design, lists, keys, swap }) {
  if (ms !== undefined) author.playback.advance(ms);
  if (tick) author.playback.step();
  if (step) author.play(toStep(step));
  if (design) author.edit({ ...author.host, ...Object.fromEntries(lists.map((list) => [list, design[list]])) });
  for (const routing_key of keys ?? [])
    author.edit({
      ...author.host,
      bindings: author.host.bindings.with(2, { ...author.host.bindings[2], routing_key }),
    });
  if (swap)
    for (const [from, to] of [
      ['c0', 'spare'],
      ['c1', 'c0'],
      ['spare', 'c1'],
    ])
      author.rename('consumer', from, to);
}

function expectRunToEndWith(states, host, earlier) {
  const { queues } = runScenario(host, 7, earlier);
  for (const { name } of host.queues) {
    const { exists, ready, unacked } = states.get(`queue:${name}`);
    expect(queues[name] && [queues[name].ready, queues[name].unacked]).toEqual(exists ? [ready, unacked] : undefined);
  }
}

test('a link replays a run with edits in it, and so does the link of someone who went on from there', () => {
  const actions = fc.array(action, { maxLength: 12, size: 'max' });
  let [withEdits, ranWhole] = [0, 0];
  fc.assert(
    fc.property(hosts, actions, actions, (start, ...turns) => {
      let author = new Author({ ...start, steps: [] });
      author.play(toStep({ do: 'start', producer: 'p' }));
      for (const turn of turns) {
        // A loop that takes no time has no end at which to compare.
        const isCalm = () => author.playback.timeline.log.end < 2000;
        for (const each of turn) {
          fc.pre(isCalm());
          act(author, each);
        }
        // A last step brings the steps up to the present.
        author.play(toStep({ do: 'publish', id: 'last', exchange: 'keyed', routing_key: 'q0' }));
        fc.pre(isCalm());
        const { host, earlier, leftOut } = author.share();
        const recipient = new Author(host, earlier);
        expect(leftOut).toBeUndefined();
        expect(recipient.states).toEqual(author.states);
        expect(totals(recipient.playback)).toEqual(totals(author.playback));
        withEdits += Number(earlier.length > 0);

        // The command line refuses what the page skips or shows as a loop.
        const { log } = author.playback.timeline;
        const kinds = Array.from({ length: log.end }, (_, at) => log.at(at).kind);
        if (!kinds.includes('skip') && !kinds.includes('loop')) {
          expectRunToEndWith(author.states, host, earlier);
          ranWhole++;
        }
        author = recipient;
      }
    }),
    { numRuns: 60, endOnFailure: true },
  );
  expect(Math.min(withEdits, ranWhole)).toBeGreaterThan(20);
});

const publish = toStep({ do: 'publish', id: 'm1', exchange: 'x', routing_key: 'a' });
const bound = (destination, routing_key = 'a') => ({ source: 'x', destination, routing_key });
const shop = { exchanges: [{ name: 'x' }], queues: [{ name: 'one' }, { name: 'two' }], bindings: [bound('one')] };

function published(more = {}) {
  const author = new Author(hostOf({ ...shop, ...more }));
  author.play(publish);
  return author;
}
const bindTwo = (author: Author, key = 'a') =>
  author.edit({ ...author.host, bindings: hostOf({ bindings: [bound('one'), bound('two', key)] }).bindings });

test('a link holds only the lists that differed, under the names of today, and nothing for a rename alone', () => {
  const author = published();
  author.rename('queue', 'two', 'other');
  author.rename('queue', 'other', 'two');
  expect(author.share().file).not.toHaveProperty('earlier');
  for (const key of ['', 'ab', 'a']) bindTwo(author, key);
  author.rename('queue', 'one', 'first');
  const { file, host, earlier } = author.share();
  expect(file.earlier).toEqual({ designs: [{ until: { ms: 0, steps: 1, tick: 1 }, bindings: [bound('first')] }] });
  expect(runScenario(host, 7, earlier).queues).toMatchObject({ first: { ready: 1 }, two: { ready: 0 } });
});

test('deleted nodes and passwords stay out of the earlier designs', () => {
  const author = published({
    queues: [...shop.queues, { name: 'pay.roll' }],
    bindings: [bound('one'), bound('pay.roll')],
    policies: [{ name: 'cap', pattern: '^pay\\.roll$', definition: { 'max-length': 5 } }],
    producers: [{ name: 'p', exchange: '', routing_keys: ['pay.roll'] }],
  });
  author.edit(updateNode(author.host, 'queue', 'two', { arguments: { uri: 'amqp://me:hunter2@mq' } }));
  author.edit(updateNode(author.host, 'queue', 'two', { arguments: {} }));
  author.edit(removeNodes(author.host, new Set(['queue:pay.roll'])));
  author.edit({ ...updateNode(author.host, 'producer', 'p', { routing_keys: ['one'] }), policies: [] });
  const { file, leftOut, earlier } = author.share();
  expect([leftOut, earlier.length > 0]).toEqual(['deleted', true]);
  expect(JSON.stringify(file)).not.toMatch(/roll|hunter2/);
});

test('edits that are too large are left out, and that is reported', () => {
  const author = published({ queues: Array.from({ length: 7000 }, (_, at) => ({ name: `q${at}` })) });
  for (const name of ['a', 'b', 'c']) author.edit(addNode(author.host, 'queue', { name }));
  expect(collectEarlier(author.playback.timeline, author.host)).toEqual({ designs: [], leftOut: 'edits' });
});

test('earlier designs never meet other steps or another design', () => {
  const author = published();
  bindTwo(author);
  const { scenario, host, file } = author.share();
  expect(earlierOf(scenario, { ...host, notes: [] })).toHaveLength(1);
  for (const change of [{ steps: [] }, { steps: [{ ...publish, routing_key: 'b' }] }, { queues: [] }]) {
    expect(earlierOf(scenario, { ...host, ...change })).toEqual([]);
    expect(toCompactFile({ ...scenario, hosts: [{ ...host, ...change }] })).not.toHaveProperty('earlier');
  }
  const until = { ms: 0, steps: 1 };
  const loading = (designs, vhost?) => () => loadScenario({ ...file, earlier: { vhost, designs } });
  expect(() => loadScenario({ ...file, steps: [] })).toThrow('earlier.designs[0].until does not fit the steps');
  expect(loading([{ until }, { until: { ms: 0, steps: 0 } }])).toThrow('earlier.designs[1].until is before');
  expect(loading([{ until, queues: [{}] }])).toThrow('In earlier.designs[0]: queues[0].name is missing');
  expect(loading([{}])).toThrow('earlier.designs[0].until is missing');
  expect(loading([], 'other')).toThrow('earlier.vhost is "other"');
});
