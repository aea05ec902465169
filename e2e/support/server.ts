// A plain static host that has the site under a sub-path and nothing anywhere else.
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { PORT, SITE_FOLDER, SUB_PATH } from './site.ts';

if (!existsSync(`${SITE_FOLDER}/index.html`)) throw new Error(`${SITE_FOLDER} has no site. Run "npm run build" first.`);

const serveFile = sirv(SITE_FOLDER, { dev: true, etag: true });

createServer((request, response) => {
  if (!request.url?.startsWith(SUB_PATH)) return void response.writeHead(404).end();
  request.url = request.url.slice(SUB_PATH.length - 1);
  serveFile(request, response);
}).listen(PORT, '127.0.0.1');
