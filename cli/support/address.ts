export const DEFAULT_PORT = 5680;

/** Where `warren` serves the app. It listens nowhere else. */
export const LOOPBACK = '127.0.0.1';

export function localUrl(port: number): string {
  return `http://${LOOPBACK}:${port}/`;
}
