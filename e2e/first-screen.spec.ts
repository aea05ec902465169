import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from './support/app.ts';
import { SITE_FOLDER } from './support/site.ts';

test('the first screen takes under 220 kB of gzipped script and style, its worker included', async ({
  baseURL,
  browser,
}) => {
  const context = await browser.newContext({ serviceWorkers: 'block' });
  const paths = new Set<string>();
  context.on('request', (request) => paths.add(new URL(request.url()).pathname));
  const page = await context.newPage();
  await page.goto(baseURL!);
  await expect(page.getByText('reaches 3 queues')).toBeVisible();
  const sizes = [...paths]
    .filter((path) => /\.(js|css)$/.test(path))
    .map((path) => gzipSync(readFileSync(SITE_FOLDER + path.slice(path.indexOf('/assets/')))).length);
  expect(sizes.length).toBeGreaterThan(2);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(220_000);
  await context.close();
});
