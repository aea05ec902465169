/** The built site that the browser tests open. */
export const SITE_FOLDER = process.env.WARREN_SITE ?? 'dist/site';
export const PORT = Number(process.env.WARREN_PORT ?? 5681);
export const SUB_PATH = '/tools/warren/';
export const SITE_URL = `http://127.0.0.1:${PORT}${SUB_PATH}`;
