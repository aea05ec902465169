import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createBuilder } from 'vite';

export interface Result {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

export interface BuiltPackage {
  readonly folder: string;
  readonly bin: string;
  /** Writes a file in the folder, as JSON unless it is text or bytes already, and returns its name. */
  readonly file: (name: string, content: unknown) => string;
  /** Runs `warren` in the folder with a 1 GB heap. */
  readonly warren: (args: readonly string[], input?: string) => Promise<Result>;
  readonly remove: () => void;
}

/** Builds the command line and the library into a temporary folder, as they are shipped but without the site. */
export async function buildPackage(): Promise<BuiltPackage> {
  const folder = mkdtempSync(join(tmpdir(), 'warren-'));
  const into = (name: string): object => ({ build: { outDir: join(folder, 'dist', name), emptyOutDir: false } });
  const environments = { ssr: into('cli'), client: into('library') };
  await (await createBuilder({ configFile: 'package.config.ts', environments })).buildApp();

  const file: BuiltPackage['file'] = (name, content) => {
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
    return name;
  };
  file('package.json', { type: 'module' });
  const bin = join(folder, 'dist/cli/warren.js');
  const warren: BuiltPackage['warren'] = (args, input = '') =>
    new Promise((resolve) => {
      const options = { cwd: folder, maxBuffer: Infinity };
      const child = execFile(
        process.execPath,
        ['--max-old-space-size=1024', bin, ...args],
        options,
        (_, stdout, stderr) => resolve({ status: child.exitCode, stdout, stderr }),
      );
      child.stdin?.end(input);
    });
  return { folder, bin, file, warren, remove: () => rmSync(folder, { recursive: true }) };
}
