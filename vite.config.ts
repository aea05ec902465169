import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { offline } from './web/offline/plugin.ts';

// React Flow and the dialogs set style attributes and elements, hence 'unsafe-inline' for styles alone.
const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** For the built page only: the development server needs inline scripts. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(/<meta charset.*>/, `$&\n    <meta http-equiv="Content-Security-Policy" content="${POLICY}" />`),
};

export default defineConfig({
  base: './',
  plugins: [react(), tailwindcss(), contentSecurityPolicy, offline()],
  worker: { format: 'es' },
  build: { outDir: 'dist/site', target: 'es2023', modulePreload: { polyfill: false } },
});
