import renderer from 'mermaid';
import { describe, expect, it } from 'vitest';
import { mermaid } from './mermaid.ts';
import { exported } from './testing/exported.ts';
import { AWKWARD_NAMES, inHosts, shopFile } from './testing/scenarios.ts';

const ENTITIES = { quot: '"', lt: '<', gt: '>', amp: '&', '#39': "'", apos: "'" };
const unspaced = (text) => text.replaceAll(' ', '');

/** The texts that Mermaid draws, without spaces, since it wraps lines at them. */
async function drawnTexts(file) {
  const { svg } = await renderer.render('diagram', exported(mermaid, file).text);
  return svg
    .match(/<text[^]*?<\/text>/g)
    .map((text) => unspaced(text.replace(/<[^>]*>/g, '').replace(/&(#?\w+);/g, (_, name) => ENTITIES[name])));
}

describe('mermaid', () => {
  it('draws each virtual host with its clients, keys and policy routes', async () => {
    const texts = await drawnTexts({
      ...inHosts({ '/': shopFile, other: shopFile }),
      notes: [{ name: 'note', text: 'Read\nme' }, { name: 'blank' }],
    });
    for (const text of ['orderstopic', 'billingquorum', 'order.*', 'order.#', 'deadletters', 'web', 'biller'])
      expect(texts.filter((drawn) => drawn === text)).toHaveLength(2);
    expect(texts).toEqual(expect.arrayContaining(['virtualhost/', 'virtualhostother', 'Readme']));
  });

  it('shows awkward names as they are, with control characters spelled out', async () => {
    const names = AWKWARD_NAMES.filter((name) => !/[\p{Cc}\u2028]/u.test(name));
    const texts = await drawnTexts({ queues: AWKWARD_NAMES.map((name) => ({ name })) });
    expect(texts).toHaveLength(AWKWARD_NAMES.length);
    expect(texts).toEqual(expect.arrayContaining([...names.map(unspaced), 'two\\nlines\\r', 'sep\\u2028\\u202eevil']));
  });

  it('says when a diagram is past Mermaid’s limits', () => {
    const bindings = Array.from({ length: 501 }, (_, at) => ({ source: 'amq.fanout', destination: `q${at}` }));
    expect(exported(mermaid, { bindings }).omitted).toContain('maxEdges');
    expect(exported(mermaid, { bindings: bindings.slice(1) }).omitted).toBe('');
  });
});
