import { describe, expect, it } from 'vitest';
import { toCompactFile } from '../scenario/compact.ts';
import { readScenario } from '../scenario/load.ts';
import { toFile } from '../scenario/to-file.ts';
import { EXPORT_FORMATS } from './exports/index.ts';
import { summarizeImport } from './import-summary.ts';
import { decodeLink, encodeLink } from './permalink.ts';

const uris = {
  plain: 'amqp://user:PLANTED1@upstream/shop',
  list: ['amqps://user:PLANTED2@a', { nested: 'see https://user:PLANTED3@b and amqp://:PLANTED4@c' }],
  awkward: 'amqp://me@example.org:p%2F@ss:PLANTED5@upstream',
};

const loaded = readScenario(
  JSON.stringify({
    users: [{ name: 'admin', password: 'PLANTED6', password_hash: 'PLANTED7' }],
    parameters: [{ component: 'shovel', vhost: 'shop', name: 'move', value: { ...uris, password: 'PLANTED8' } }],
    global_parameters: [{ name: 'upstream', value: { ...uris, secret: 'PLANTED9' } }],
    default_pass: 'PLANTED10',
    vhosts: [{ name: 'shop', description: uris.plain, metadata: { description: uris.plain, tags: [uris.plain] } }],
    exchanges: [{ name: 'x', type: 'headers', arguments: uris, unknown: uris }],
    queues: [{ name: 'q', arguments: uris, unknown: uris.plain }],
    bindings: [{ source: 'x', destination: 'q', arguments: uris, unknown: uris }],
    policies: [{ name: 'p', definition: uris, unknown: uris }],
  }),
);
const { scenario } = loaded;

describe('planted passwords', () => {
  it.each([
    ['the document', loaded],
    ['the file', toFile(scenario)],
    ['the compact file', toCompactFile(scenario)],
    ['the import summary', summarizeImport(loaded)],
    ...EXPORT_FORMATS.map((format) => [`the ${format.id} export`, format.write(scenario)]),
  ])('are not in %s', (_, output) => {
    expect(JSON.stringify(output)).not.toMatch(/planted/i);
  });

  it('are not in a link', () => {
    const { scenario: opened, report } = decodeLink(encodeLink(scenario));
    // Opening a link removes credentials too, so its report shows whether the link had any.
    expect(report).toMatchObject({ dropped: [], credentials: 0 });
    expect(opened).toEqual(scenario);
  });

  it('leave the rest of each URI', () => {
    expect(scenario.hosts[0].queues[0].arguments).toEqual({
      plain: 'amqp://upstream/shop',
      list: ['amqps://a', { nested: 'see https://b and amqp://c' }],
      awkward: 'amqp://upstream',
    });
  });
});
