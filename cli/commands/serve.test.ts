import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { get } from 'node:http';
import { text } from 'node:stream/consumers';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { decodeLink } from '../../src-core/formats/permalink.ts';
import { buildPackage } from '../testing/package.ts';

const { folder, bin, file, warren, remove } = await buildPackage();
afterAll(remove);

mkdirSync(`${folder}/dist/site`);
const page = '<html><head></head><body>app</body></html>';
file('dist/site/index.html', page);
file('dist/site/app.js', 'script');
const orders = file('orders.json', { title: 'Orders', users: [{ name: 'ops' }], queues: [{ name: 'billing' }] });

async function serve(...args) {
  const child = spawn(process.execPath, [bin, ...args, '--port', '0', '--json'], { cwd: folder });
  onTestFinished(() => void child.kill());
  const url = new URL(JSON.parse(String(await once(child.stdout, 'data'))).url);
  const request = async (path, headers = {}) => {
    const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response');
    return { status: response.statusCode, body: await text(response) };
  };
  return { url, request };
}

describe('warren', () => {
  it('serves the app on loopback', async () => {
    const { url, request } = await serve();
    expect(url.href).toBe(`http://127.0.0.1:${url.port}/`);
    expect(await request('/')).toEqual({ status: 200, body: page });
    expect(await request('/app.js', { range: 'bytes=4-1' })).toEqual({ status: 200, body: 'script' });
  });

  it('opens a file from the printed address and from the bare one', async () => {
    const { url, request } = await serve(orders);
    expect(decodeLink(url.hash).scenario.title).toBe('Orders');
    expect((await request('/')).body).toContain(`<meta name="warren-link" content="${url.hash.slice(1)}"></head>`);
    expect((await request('/index.html')).body).toBe(page);
  });

  it('serves nothing but the app', async () => {
    const { request } = await serve(orders);
    const paths = [
      '/orders.json',
      '/../../orders.json',
      '/%2e%2e/%2e%2e/orders.json',
      '/..%2fcli%2fwarren.js',
      '/%',
      '/%00',
    ];
    for (const path of paths) expect(await request(path)).toEqual({ status: 404, body: '' });
  });

  it('answers no other name', async () => {
    const { url, request } = await serve(orders);
    expect((await request('/', { host: `localhost.example.org:${url.port}` })).status).toBe(403);
    expect((await request('/', { host: `localhost:${url.port}` })).status).toBe(200);
  });

  it('says when the port is taken', async () => {
    const { url } = await serve();
    expect(await warren(['--port', url.port])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('is in use'),
    });
  });
});
